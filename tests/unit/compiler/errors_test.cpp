// What the front end refuses, and what it says.
#include "unit/compiler/compiler_testing.h"

namespace eka::glsl {
namespace {

std::string errors_of(const std::string& text, Stage stage = Stage::fragment)
{
    const CompileResult result = compile({stage, text});
    EXPECT_EQ(result.unit, nullptr) << text.substr(0, 200);
    return result.log;
}

std::string repeat(const std::string& text, u32 count)
{
    std::string repeated;
    while (count-- > 0)
        repeated += text;
    return repeated;
}

TEST(CompileErrors, GiveSourceLineAndColumn)
{
    EXPECT_EQ(errors_of("void main()\n{\n  x = 1;\n}"), "0:3(3): error: `x' is not declared\n");
    EXPECT_THAT(errors_of("#version 330\n#line 20 4\nint a = true;"), testing::StartsWith("4:20(9): error: "));
}

TEST(CompileErrors, OneCompileReportsSeveralWithoutEchoes)
{
    EXPECT_EQ(errors_of("void main() {\nfloat a = b;\nif (1) { a = 2.0; }\na = 1.0;\nbreak;\n}"),
              "0:2(11): error: `b' is not declared\n"
              "0:3(5): error: a condition must be `bool', not `int'\n"
              "0:5(1): error: `break' can only be used in a loop\n");
}

TEST(CompileErrors, NameWhatAFeatureNeeds)
{
    EXPECT_THAT(errors_of("#version 150\nfloat a[2][2];"), HasSubstr("GLSL 4.30 or GL_ARB_arrays_of_arrays"));
}

TEST(CompileErrors, EachRuleHasItsMessage)
{
    const std::pair<std::string, std::string> cases[] = {
        {"#version 460", "the highest version is GLSL 3.30"},
        {"#if 1\n", "#if without #endif"},
        {"#define A 1\n#define A 2", "redefined"},
        {"#extension GL_none : require", "not supported"},
        {"/* open", "unterminated comment"},
        {"int class;", "reserved word"},
        {"float a = 1;", "cannot convert `int' to `float'"},
        {"#version 100\nfloat a;", "needs a precision"},
        {"#version 130\nin int a;", "must be `flat'"},
        {"#version 130\nuniform sampler2D s[2]; uniform int i; vec4 c = texture(s[i], vec2(0));", "not constant"},
        {"#version 130\nuniform sampler2D s; vec4 c = textureOffset(s, vec2(0), ivec2(8));", "outside the range"},
        {"#version 150\nvec4 c = gl_Color;", "not declared"},
        {"uniform float u; void main() { u = 1.0; }", "read-only"},
        {"void main() { vec2 v; v.xx = v; }", "repeat a component"},
        {"float a[2]; float b = a[2];", "outside the bounds"},
        {"void main() { gl_FragColor = gl_FragData[0] = vec4(0); }", "writes both"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(errors_of(text), HasSubstr(message)) << text;
}

TEST(CompileErrors, InputPastALimitIsRefused)
{
    EXPECT_THAT(errors_of("float a = " + repeat("(", 100000)), HasSubstr("limit"));
    EXPECT_THAT(errors_of("float a = 1.0" + repeat(" + 1.0", 100000) + ";"), HasSubstr("limit"));
    EXPECT_THAT(errors_of("void main() " + repeat("{", 100000)), HasSubstr("limit"));
    EXPECT_THAT(errors_of("#if " + repeat("!", 100000) + "1\n#endif"), HasSubstr("limit"));
    EXPECT_THAT(errors_of("#define D(x) x x\n" + repeat("D(", 60) + "1" + repeat(")", 60)), HasSubstr("limit"));
    EXPECT_THAT(errors_of("vec4 a[2000000000];"), HasSubstr("limit"));
    EXPECT_THAT(errors_of("#version 120\nvec4 a[60000], b[60000]; void main() {" + repeat("a = b;", 1000) + "}"),
                HasSubstr("limit"));
}

TEST(CompileErrors, EveryPrefixOfAShaderEndsCleanly)
{
    const std::string text =
        "#version 330\n#define F(a) a * 2\nstruct S { vec2 v[2]; }; uniform B { S s; } b; out vec4 c;\n"
        "float f(inout int i) { do { switch (i) { case 1: continue; default: return F(1.0); } } while (i-- > 0); "
        "return 0.0; }\n"
        "void main() { for (int i = 0; i < 2; ++i) c += i > 0 ? b.s.v[i].xyxy : vec4(f(i)); }";
    for (std::size_t length = 0; length < text.size(); ++length) {
        const CompileResult result = compile(fragment(text.substr(0, length)));
        EXPECT_EQ(result.unit == nullptr, result.log.find("error") != std::string::npos) << length;
    }
    EXPECT_NE(compile(fragment(text)).unit, nullptr);
}

} // namespace
} // namespace eka::glsl
