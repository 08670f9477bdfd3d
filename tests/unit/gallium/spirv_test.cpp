#include "gallium/zink_compat/compiler/compiler.h"
#include "gallium/zink_compat/compiler/lower.h"
#include "unit/gallium/pipe_testing.h"
#include "unit/nir_core/nir_testing.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

namespace eka::zink {
namespace {

using testing::HasSubstr;
using testing::Not;

// The disassembly of the last shader; every one must be valid.
std::string translate(std::initializer_list<std::string_view> texts, pipe::StreamOutLayout stream_out = {})
{
    pipe::ProgramDesc program{.stream_out = std::move(stream_out)};
    for (const std::string_view text : texts) {
        const auto shader = pipe::parse_shader(text);
        program.shaders[shader->stage] = shader;
    }
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    tools.SetMessageConsumer([](auto, const char*, const auto&, const char* message) { ADD_FAILURE() << message; });
    std::string listing;
    for (const Spirv& module : compile_to_spirv(program)) {
        if (!module.empty()) {
            EXPECT_TRUE(tools.Validate(module));
            tools.Disassemble(module, &listing);
        }
    }
    return listing;
}

TEST(Lowering, InstanceIdSubtractsTheBase)
{
    nir::expect_rewrite(lower_instance_id, R"(vertex {
        output_slot 32 kind=uint
        %id = u32 load_instance_id
        store_output %id, location=32
    })",
                        R"(vertex {
        output_slot 32 kind=uint
        %index = u32 load_instance_index
        %base = u32 load_base_instance
        %id = u32 isub %index, %base
        store_output %id, location=32
    })");
}

TEST(Lowering, RectangleCoordinatesAreNormalised)
{
    nir::expect_rewrite(lower_rectangle_textures, R"(fragment {
        %coord = f32x2 load_input location=32
        %texel = f32x4 tex_sample coord=%coord, kind=sampler2DRect, base=1, slots=1
        store_output %texel, location=0
    })",
                        R"(fragment {
        %coord = f32x2 load_input location=32
        %zero = u32 constant 0
        %size = u32x2 tex_size lod=%zero, kind=sampler2D, base=1, slots=1
        %divisor = f32x2 u2f32 %size
        %scaled = f32x2 fdiv %coord, %divisor
        %texel = f32x4 tex_sample coord=%scaled, kind=sampler2D, base=1, slots=1
        store_output %texel, location=0
    })");
}

TEST(Lowering, AComputedSlotBecomesBranches)
{
    nir::expect_rewrite(lower_computed_slots, R"(vertex {
        %slot = u32 load_vertex_id
        %value = f32 load_ubo slot=%slot, offset=%slot, base=2, slots=2
        store_output %value, location=32
    })",
                        R"(vertex {
        %slot = u32 load_vertex_id
        %one = u32 constant 1
        %first = bool ult %slot, %one
        if %first
            %low = f32 load_ubo offset=%slot, base=2, slots=1
        else %low
            %high = f32 load_ubo offset=%slot, base=3, slots=1
        end_if %high
        %value = f32 phi
        store_output %value, location=32
    })");
}

TEST(Spirv, LoopsCarryPhisOverEveryEdge)
{
    EXPECT_THAT(translate({R"(vertex {
        %limit = u32 load_vertex_id
        %zero = u32 constant 0
        %one = u32 constant 1
        loop %zero
            %count = u32 phi
            %done = bool uge %count, %limit
            if %done
                break %count
            else
                continue %one
            end_if
        latch
            %step = u32 phi
            %next = u32 iadd %count, %step
        end_loop %next
        %total = u32 phi
        %size = f32 u2f32 %total
        store_output %size, location=1
    })"}),
                HasSubstr("OpUnreachable"));
}

TEST(Spirv, AnInputThatNothingWritesIsZero)
{
    const std::string listing = translate({"vertex {\n}", R"(fragment {
        %color = f32x4 load_input location=40
        store_output %color, location=0
    })"});
    EXPECT_THAT(listing, HasSubstr("OpConstantNull"));
    EXPECT_THAT(listing, Not(HasSubstr(" Input")));
}

TEST(Spirv, CaptureSplitsASlot)
{
    const std::string listing = translate({R"(vertex {
        %value = f32x4 load_input location=5
        store_output %value, location=0
        store_output %value, location=40
    })"},
                                          {{{0, 0, 4, 0, 0}, {40, 1, 2, 1, 8}}, {16, 32}});
    EXPECT_THAT(listing, HasSubstr("Component 1"));
    EXPECT_THAT(listing, HasSubstr("XfbStride 32"));
    EXPECT_THAT(listing, HasSubstr("Offset 8"));
}

} // namespace
} // namespace eka::zink
