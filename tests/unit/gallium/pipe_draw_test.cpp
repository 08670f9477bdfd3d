#include "gallium/zink_compat/zink_compat.h"
#include "unit/gallium/pipe_testing.h"

#include <gmock/gmock.h>

namespace eka::pipe {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr std::string_view paint_green = R"(fragment {
    %green = f32x4 constant 0, 1, 0, 1
    store_output %green, location=0
})";

TEST(Device, AnUnknownNameListsTheDevices)
{
    EXPECT_THAT([] { zink::create_screen({.device = "no such device"}); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(zink::list_devices().front().name)));
}

TEST(Device, NamesWhatIsMissing)
{
    EXPECT_THAT([] { zink::create_screen({.hide_vulkan = "VK_EXT_transform_feedback"}); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("lacks VK_EXT_transform_feedback")));
}

TEST_P(PipeTest, WindingAndRowsAreGLs)
{
    use_program(paint_green);
    state.raster.cull = CullMode::back;
    state.viewport.height = 1;
    cover(Dirty::all);
    EXPECT_EQ(read(*target).front(), green);
    EXPECT_EQ(read(*target).back(), 0);
}

TEST_P(PipeTest, DepthRunsFromMinusOneToOne)
{
    draw_to(make_texture(Format::d32_sfloat));
    use_program({});
    const auto near = make_buffer<float>({-1, -1, -0.5, 1, 3, -1, -0.5, 1, -1, 3, -0.5, 1});
    state.vertex_buffers[0].buffer = near.get();
    state.depth_stencil = {true, true, CompareFunc::always};
    cover(Dirty::all);
    EXPECT_THAT(read(*target, Aspect::depth), Each(std::bit_cast<u32>(0.25f)));
}

TEST_P(PipeTest, EachDrawSeesItsBufferAsItWas)
{
    use_program(R"(fragment {
        %zero = u32 constant 0
        %color = f32x4 load_ubo offset=%zero, base=1, slots=1
        store_output %color, location=0
    })");
    // One is small enough to be renamed, and the other is written by the device.
    for (const u32 floats : {64, 1 << 16}) {
        const auto colors = make_buffer(std::vector<float>(floats, 1));
        fragment.uniform_buffers[1] = {colors.get(), 0, 16};
        for (i32 x = 0; x < 3; ++x) {
            const float color[3] = {x == 0 ? 1.0f : 0, x == 1 ? 1.0f : 0, x == 2 ? 1.0f : 0};
            context->write_buffer(*colors, 0, std::as_bytes(std::span(color)));
            state.scissor = {x, 0, 1, 1};
            cover(x == 0 ? Dirty::all : Dirty::scissor);
        }
        EXPECT_THAT(std::span<const u32>(read(*target)).first<3>(), ElementsAre(red, green, blue));
    }
}

TEST_P(PipeTest, SamplesWhatWasJustDrawn)
{
    use_program(paint_green);
    cover(Dirty::all);
    const auto view = screen->create_view(target, {.format = Format::rgba8_unorm});
    const auto sampler = screen->create_sampler({});
    fragment.textures[3] = {view.get(), sampler.get()};
    draw_to(make_texture(Format::rgba8_unorm));
    use_program(R"(fragment {
        %coord = f32x2 load_input location=32
        %texel = f32x4 tex_sample coord=%coord, kind=sampler2D, base=3, slots=1
        store_output %texel, location=0
    })");
    cover(Dirty::program | Dirty::framebuffer | Dirty::textures);
    EXPECT_THAT(read(*target), Each(green));
}

TEST_P(PipeTest, CountersMayBeBoundAtAnyWord)
{
    use_program(R"(fragment {
        %zero = u32 constant 0
        %old = u32 counter_atomic offset=%zero, base=0, range_base=4, atomic=increment
    })");
    const auto counters = make_buffer<u32>({0, 0, 0, 0, 0});
    fragment.counter_buffers[0] = {counters.get(), 4, 8};
    cover(Dirty::all);
    cover(Dirty::none);
    fragment.counter_buffers[0].offset = 12;
    cover(Dirty::counter_buffers);
    EXPECT_THAT(read(*counters), ElementsAre(0, 0, 32, 0, 16));
}

TEST_P(PipeTest, QueriesSpanPassesAndIgnoreClears)
{
    use_program(paint_green);
    const auto indices = make_buffer<u8>({2, 0xff, 0, 1, 2, 0, 0, 0});
    const Draw indexed{Topology::triangle_strip, 1, true, indices.get(), 0, 5};
    const auto query = context->create_query(QueryType::samples_passed);
    cover(Dirty::all);
    context->begin_query(*query);
    context->draw(state, Dirty::none, indexed);
    context->draw(state, Dirty::none, indexed);
    context->clear(state.framebuffer, {.color_masks = {1}, .rect = state.scissor});
    context->flush();
    cover(Dirty::none);
    context->end_query(*query);
    cover(Dirty::none);
    EXPECT_EQ(context->query_result(*query, true), 3 * size * size);
}

TEST_P(PipeTest, TimeGoesForward)
{
    const u64 before = screen->timestamp();
    const auto query = context->create_query(QueryType::timestamp);
    context->end_query(*query);
    const std::optional<u64> during = context->query_result(*query, true);
    EXPECT_LE(before, during);
    EXPECT_LE(during, screen->timestamp());
}

TEST_P(PipeTest, CaptureResumesAfterAPause)
{
    use_program({}, {{{.slot = 32, .first_component = 1, .components = 1}}, {4}});
    const auto captured = make_buffer(std::vector<u32>(7));
    const auto position = context->create_stream_out();
    const auto written = context->create_query(QueryType::primitives_written);
    context->begin_query(*written);
    state.stream_out.buffers[0] = {captured.get(), 4, 24};
    for (StreamOut* active : {position.get(), static_cast<StreamOut*>(nullptr), position.get()}) {
        state.stream_out.position = active;
        cover(Dirty::stream_out);
    }
    context->end_query(*written);
    const u32 low = std::bit_cast<u32>(-1.0f), high = std::bit_cast<u32>(3.0f);
    EXPECT_THAT(read(*captured), ElementsAre(0, low, low, high, low, low, high));
    EXPECT_EQ(context->query_result(*written, true), 2);
}

TEST_P(PipeTest, ADiscardEndsAnEndlessLoop)
{
    use_program(R"(fragment {
        %coord = f32x4 load_frag_coord
        %x = f32 swizzle %coord, channels=x
        %two = f32 constant 2
        %left = bool flt %x, %two
        loop
            if %left
                break
            else
            end_if
            discard
        latch
        end_loop
        %green = f32x4 constant 0, 1, 0, 1
        store_output %green, location=0
    })");
    cover(Dirty::all);
    EXPECT_THAT(std::span<const u32>(read(*target)).first<4>(), ElementsAre(green, green, 0, 0));
}

} // namespace
} // namespace eka::pipe
