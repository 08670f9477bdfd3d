#include "unit/gallium/pipe_testing.h"

#include <cstring>
#include <gmock/gmock.h>
#include <utility>

namespace eka::pipe {
namespace {

using testing::Each;
using testing::ElementsAre;

Blit whole_blit(Texture& destination, Texture& source, Aspect aspects = Aspect::color)
{
    const Box all{.width = 4, .height = 4};
    return {
        {&source, source.desc.format, 0, all}, {&destination, destination.desc.format, 0, all}, {0, 0, 4, 4}, aspects};
}

std::vector<u32> first_row(std::vector<u32> texels)
{
    texels.resize(4);
    return texels;
}

TEST_P(PipeTest, NewResourcesAreZeroEvenInUsedMemory)
{
    write(*make_texture(Format::rgba8_unorm), {red});
    make_buffer<u32>({1, 2, 3, 4});
    context->flush()->wait(UINT64_MAX);
    context->flush();
    EXPECT_THAT(read(*make_texture(Format::rgba8_unorm)), Each(0));
    EXPECT_THAT(read(*screen->create_buffer(16, BufferUsage::dynamic)), Each(0));
}

TEST_P(PipeTest, ATooLargeTextureIsRefused)
{
    const u32 most = screen->caps.max_texture_size;
    EXPECT_THROW(screen->create_texture({TextureTarget::tex_2d_array, Format::rgba32_sfloat, most, most, 256}),
                 std::bad_alloc);
}

TEST_P(PipeTest, AMapThatDropsABusyRangeKeepsTheRest)
{
    const auto source = make_buffer<u32>({1, 2, 3}), buffer = make_buffer<u32>({0, 0, 0}),
               before = make_buffer<u32>({0, 0, 0});
    context->copy_buffer(*buffer, 0, {source.get(), 0, 12});
    context->copy_buffer(*before, 0, {buffer.get(), 0, 12});
    const BufferRange middle{buffer.get(), 4, 4};
    std::memset(context->map_buffer(middle, MapFlags::write | MapFlags::discard_range), 0, 4);
    context->unmap_buffer(middle, MapFlags::write | MapFlags::discard_range);
    EXPECT_THAT(read(*buffer), ElementsAre(1, 0, 3));
    EXPECT_THAT(read(*before), ElementsAre(1, 2, 3));
}

TEST_P(PipeTest, MasksProtectChannelsAndStencilBitsFromAClear)
{
    write(*target, {blue});
    context->clear(state.framebuffer, {.color_masks = {1}, .colors = {{{{1, 1, 0, 0}}}}, .rect = {1, 0, 2, 1}});
    EXPECT_THAT(first_row(read(*target)), ElementsAre(blue, blue | red, blue | red, blue));

    draw_to(make_texture(Format::d32_sfloat_s8_uint));
    write(*target, {0x55}, Aspect::stencil);
    context->clear(state.framebuffer, {.depth = 1, .stencil_mask = 0xf0, .stencil = 0xaa, .rect = state.scissor});
    EXPECT_THAT(read(*target, Aspect::stencil), Each(0xa5));
    EXPECT_THAT(read(*target, Aspect::depth), Each(std::bit_cast<u32>(1.0f)));
}

TEST_P(PipeTest, BlitsMirrorClampClipAndSwizzle)
{
    const auto source = make_texture(Format::rgba8_unorm);
    write(*source, {red, red, green, blue});
    Blit blit = whole_blit(*target, *source);
    blit.source.box = {.x = 5, .width = -4, .height = 4};
    blit.clip.width = 3;
    blit.swizzle = {Channel::b, Channel::g, Channel::r, Channel::one};
    context->blit(blit);
    EXPECT_THAT(first_row(read(*target)), ElementsAre(red, red, green, 0));
}

TEST_P(PipeTest, BlitsScaleIntegersAndStencil)
{
    for (const auto& [format, aspect] :
         {std::pair(Format::r32_sint, Aspect::color), std::pair(Format::d32_sfloat_s8_uint, Aspect::stencil)}) {
        const auto source = make_texture(format), destination = make_texture(format);
        write(*source, {0x81, 0x7e, 3, 4}, aspect);
        Blit blit = whole_blit(*destination, *source, aspect);
        blit.source.box.width = 2;
        context->blit(blit);
        EXPECT_THAT(first_row(read(*destination, aspect)), ElementsAre(0x81, 0x81, 0x7e, 0x7e));
    }
}

TEST_P(PipeTest, BlitsConvertSrgbAsTheirFormatsSay)
{
    const auto source = make_texture(Format::rgba8_srgb);
    write(*source, {188});
    Blit blit = whole_blit(*target, *source);
    context->blit(blit);
    EXPECT_THAT(read(*target), Each(128));
    blit.source.format = Format::rgba8_unorm;
    context->blit(blit);
    EXPECT_THAT(read(*target), Each(188));
}

TEST_P(PipeTest, AResolveAveragesSamplesWithOrWithoutConversion)
{
    draw_to(make_texture(Format::rgba8_unorm, 4));
    use_program(R"(fragment {
        %dim = f32x4 constant 0, 0.4, 0, 0
        store_output %dim, location=0
    })");
    state.multisample.sample_mask = 0b0110;
    cover(Dirty::all);
    for (const Format format : {Format::rgba8_unorm, Format::bgra8_unorm}) {
        const auto resolved = make_texture(format);
        context->blit(whole_blit(*resolved, *target));
        EXPECT_THAT(read(*resolved), Each(51 << 8));
    }
}

TEST_P(PipeTest, RepeatedReadsSeeEachChange)
{
    for (const u32 color : {red, green}) {
        write(*target, {blue, blue, blue, blue, blue, color, blue});
        for (int repeat = 0; repeat < 40; ++repeat) {
            u32 texel = 0;
            context->read_texture({target.get(), 0, {1, 1}}, Aspect::color,
                                  [&](MappedImage image) { std::memcpy(&texel, image.data, 4); });
            ASSERT_EQ(texel, color);
        }
    }
}

TEST_P(PipeTest, AnotherContextSeesFlushedWork)
{
    write(*target, {green});
    context->flush();
    const auto writer = std::exchange(context, screen->create_context());
    EXPECT_THAT(read(*target), Each(green));
}

} // namespace
} // namespace eka::pipe
