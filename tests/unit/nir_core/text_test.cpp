#include "nir_core/text.h"
#include "nir_core/validate.h"

#include <gmock/gmock.h>

namespace eka::nir {
namespace {

using testing::HasSubstr;

constexpr std::string_view sample = R"(geometry {
    declare output_primitive=points max_vertices=3
    output_slot 32 kind=int interpolation=flat
    temporary struct Light (vec3 at precision=medium, float[2] power)[4] @lights
    temporary uint[2] @table = 1, 0x3f800000
    uniform sampler2DShadow @depths binding=2
    function @set (float) {
        %1 = deref deref_param parameter=0
        %2 = f32 constant 0x7f800000
        store_deref %1, %2, write_mask=1
    }
    %1 = f32x2 constant 0.1, -2.5e-07
    %2 = f32 swizzle %1, channels=y
    %3 = deref deref_var @depths
    %4 = f32 tex_sample texture=%3, coord=%1, compare=%2, kind=sampler2DShadow, base=0
    %5 = bool flt %4, %2
    if %5
        emit_vertex stream=0
    else %2
    end_if %4
    %10 = f32 phi
    store_output %10, location=33, component=2
}
)";

std::string parse_error(std::string_view text)
{
    try {
        parse(text);
    } catch (const ParseError& error) {
        return error.what();
    }
    return "";
}

TEST(Text, PrintsWhatItParsed)
{
    const Shader shader = parse(sample);
    EXPECT_EQ(validate(shader), "");
    EXPECT_EQ(print(shader), sample);
    EXPECT_EQ(print(shader.clone()), sample);
}

TEST(Text, TakesFilesAsEditorsSaveThem)
{
    EXPECT_EQ(print(parse("\xef\xbb\xbfvertex { // \xc3\xa9\r\n\t%a = u32 load_vertex_id\r\n}")),
              "vertex {\n    %1 = u32 load_vertex_id\n}\n");
}

TEST(Text, ErrorsNameTheLine)
{
    EXPECT_EQ(parse_error("vertex {\n\n%a = u32 iadd %b, %b\n}"), "line 3: '%b' is not defined");
    EXPECT_EQ(parse_error("vertex {\n%a = u32 frob\n}"), "line 2: there is no operation 'frob'");
    EXPECT_THAT(parse_error("vertex {\ndiscard\n"), HasSubstr("ends before"));
}

TEST(Validate, FindsBrokenRules)
{
    const auto fault = [](const std::string& body) {
        return validate(parse("fragment {\n%c = bool load_front_face\n%n = u32 load_sample_id\n" + body + "\n}"));
    };
    EXPECT_THAT(fault("%x = u32 fadd %n, %n"), HasSubstr("wrong type"));
    EXPECT_THAT(fault("if %c\n%x = u32 ineg %n\nelse\n%y = u32 ineg %x\nend_if"), HasSubstr("not visible"));
    EXPECT_THAT(fault("if %c\nelse %n\nend_if\n%x = u32 phi"), HasSubstr("do not match"));
    EXPECT_THAT(fault("loop\nlatch\nbreak\nend_loop"), HasSubstr("body of a loop"));
    EXPECT_THAT(fault("if %c"), HasSubstr("not closed"));
}

} // namespace
} // namespace eka::nir
