#include "state_tracker/images/raster_images.h"

#include "state_tracker/draw/window_rectangle.h"

#include <algorithm>
#include <cmath>

namespace eka::gl {
namespace {

struct Placement {
    float x, y, zoom_x, zoom_y;
};

Pixels pixels_of(std::vector<Vec4>& texels, const pipe::Rect& rect)
{
    return tight_pixels(reinterpret_cast<std::byte*>(texels.data()), layout_of(Format::rgba32_sfloat),
                        {rect.width, rect.height});
}

std::vector<Vec4> read_rect(Context& ctx, const Attachment& attachment, Aspect aspect, const pipe::Rect& rect)
{
    std::vector<Vec4> texels(u64{rect.width} * rect.height);
    const Image& image = attachment.image();
    read_image(ctx, image, box_of(rect, attachment.layer), aspect, [&](const ConstPixels& from) {
        convert_pixels(pixels_of(texels, rect), from, {rect.width, rect.height}, reading_swizzle(image.format->base));
    });
    return texels;
}

// For writes that bypass the fragment pipeline: `change` sees each pixel, by its place in the rectangle.
void modify_rect(Context& ctx, const Attachment& attachment, Aspect aspect, const pipe::Rect& rect,
                 FunctionRef<void(Vec4& pixel, u32 x, u32 y)> change)
{
    std::vector<Vec4> texels = read_rect(ctx, attachment, aspect, rect);
    for (u32 i = 0; i < texels.size(); ++i)
        change(texels[i], i % rect.width, i / rect.width);
    write_image(ctx, attachment.writable_image(), box_of(rect, attachment.layer), aspect,
                [&](const Pixels& to) { convert_pixels(to, pixels_of(texels, rect), {rect.width, rect.height}); });
}

// Draws through the fragment pipeline, in tiles that a texture can hold.
void draw_fragments(Context& ctx, WindowRectangle::Source source, GLenum format, const ConstPixels& pixels, Extent size,
                    const Placement& at, FunctionRef<void(const Pixels&, const ConstPixels&, Extent)> convert)
{
    const u32 step = ctx.caps.max_texture_size;
    const std::shared_ptr<pipe::Sampler> sampler =
        ctx.screen.create_sampler({.wrap = {pipe::Wrap::clamp_to_edge, pipe::Wrap::clamp_to_edge}});
    for (u32 y = 0; y < size.height; y += step) {
        for (u32 x = 0; x < size.width; x += step) {
            const Extent tile{std::min(size.width - x, step), std::min(size.height - y, step)};
            ConstPixels part = pixels;
            part.data = pixels.row(y, 0) + std::size_t{x} * pixels.layout.bytes;
            Image image = create_image(ctx, internal_format(format), tile);
            write_image(ctx, image, box_at(0, 0, 0, tile), Aspect::color,
                        [&](const Pixels& to) { convert(to, part, tile); });

            const auto view = ctx.screen.create_view(image.storage, {.format = image.stored});
            const auto window = [](float start, float zoom, u32 offset) {
                return start + zoom * static_cast<float>(offset);
            };
            draw_window_rectangle(ctx, {source,
                                        {view.get(), sampler.get()},
                                        window(at.x, at.zoom_x, x),
                                        window(at.y, at.zoom_y, y),
                                        window(at.x, at.zoom_x, x + tile.width),
                                        window(at.y, at.zoom_y, y + tile.height)});
        }
    }
}

// Stencil indices, and depths that come with them, are only scissored and masked.
void write_directly(Context& ctx, const RasterImage& image, const Placement& at)
{
    const Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    const auto covered = [](double start, double zoom, u32 length) {
        const auto [low, high] = std::minmax({start, start + zoom * length});
        return std::pair(std::llround(std::ceil(low - 0.5)), std::llround(std::ceil(high - 0.5)));
    };
    const auto [left, right] = covered(at.x, at.zoom_x, image.size.width);
    const auto [bottom, top] = covered(at.y, at.zoom_y, image.size.height);
    const pipe::Rect rect = clip_rect(left, bottom, right, top, writable_rect(ctx, framebuffer));
    if (rect.width == 0 || (image.aspect == Aspect::depth && !ctx.state.depth.write) ||
        ctx.state.enabled.rasterizer_discard || !ctx.should_render())
        return;

    const PixelBuffer values(layout_of(Format::r32_sfloat), image.size);
    transfer_pixels(ctx, image.aspect, values, image.pixels, image.size, identity_swizzle);
    const auto source = [](i32 pixel, double start, double zoom, u32 length) {
        return static_cast<u32>(std::clamp((pixel + 0.5 - start) / zoom, 0.0, length - 1.0));
    };
    const u32 mask = ctx.state.stencil.front.write_mask;
    modify_rect(ctx, *framebuffer.source(image.aspect), image.aspect, rect, [&](Vec4& pixel, u32 x, u32 y) {
        const auto* row =
            reinterpret_cast<const float*>(values.row(source(rect.y + y, at.y, at.zoom_y, image.size.height), 0));
        const float value = row[source(rect.x + x, at.x, at.zoom_x, image.size.width)];
        pixel[0] = image.aspect == Aspect::depth
                       ? value
                       : static_cast<float>((static_cast<u32>(value) & mask) | (static_cast<u32>(pixel[0]) & ~mask));
    });
}

Vec4& accumulated(Context& ctx, const pipe::Rect& rect, u32 x, u32 y)
{
    Accumulation& buffer = ctx.images->accumulation;
    return buffer.pixels[u64{rect.y + y} * buffer.size.width + rect.x + x];
}

void change_accumulation(Context& ctx, const pipe::Rect& rect,
                         FunctionRef<float(float old, u64 pixel, u32 channel)> change)
{
    for (u64 i = 0; i < u64{rect.width} * rect.height; ++i) {
        Vec4& sum = accumulated(ctx, rect, i % rect.width, i / rect.width);
        for (u32 c = 0; c < 4; ++c)
            sum[c] = change(sum[c], i, c);
    }
}

void size_accumulation(Context& ctx, const Framebuffer& framebuffer)
{
    const Extent size{framebuffer.width(), framebuffer.height()};
    if (ctx.images->accumulation.size != size)
        ctx.images->accumulation = {size, std::vector<Vec4>(size.pixels())};
}

} // namespace

void draw_image(Context& ctx, const RasterImage& image)
{
    const PixelTransfer& transfer = ctx.images->transfer;
    const RasterPosition& raster = ctx.state.raster;
    const Placement at{raster.window[0] + transfer.zoom_x * static_cast<float>(image.skipped_x),
                       raster.window[1] + transfer.zoom_y * static_cast<float>(image.skipped_y), transfer.zoom_x,
                       transfer.zoom_y};
    if (!raster.valid || !std::isfinite(at.x + at.y + at.zoom_x + at.zoom_y))
        return;
    if (has_any(image.all_aspects, Aspect::stencil))
        return write_directly(ctx, image, at);

    const bool is_depth = image.aspect == Aspect::depth;
    const bool fits_bytes =
        image.pixels.layout.kind == ChannelKind::unorm && !transfer.changes(Aspect::color) &&
        std::ranges::all_of(image.pixels.layout.bits, [](u8 bits) { return bits == 0 || bits == 8; });
    draw_fragments(ctx, is_depth ? WindowRectangle::Source::depth : WindowRectangle::Source::color,
                   is_depth     ? GL_R32F
                   : fits_bytes ? GL_RGBA8
                                : GL_RGBA32F,
                   image.pixels, image.size, at, [&](const Pixels& to, const ConstPixels& from, Extent size) {
                       transfer_pixels(ctx, image.aspect, to, from, size, image.swizzle, image.is_index);
                   });
}

void draw_bitmap(Context& ctx, ConstPixels bits, Extent size, float x, float y)
{
    // Taken as an integer, a set bit converts to 1.0.
    bits.layout = layout_of(Format::r8_uint);
    draw_fragments(ctx, WindowRectangle::Source::bitmap, GL_R8, bits, size, {x, y, 1, 1},
                   [](const Pixels& to, const ConstPixels& from, Extent tile) { convert_pixels(to, from, tile); });
}

void accumulate(Context& ctx, GLenum operation, float value, const pipe::Rect& rect)
{
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    size_accumulation(ctx, framebuffer);
    if (operation == GL_ADD || operation == GL_MULT) {
        change_accumulation(ctx, rect,
                            [&](float old, u64, u32) { return operation == GL_ADD ? old + value : old * value; });
    } else if (operation == GL_RETURN) {
        const u8 mask = ctx.state.color.write_masks[0];
        for (const u32 target : SetBits(framebuffer.targets().bound)) {
            modify_rect(ctx, *framebuffer.color_target(target), Aspect::color, rect, [&](Vec4& pixel, u32 x, u32 y) {
                for (const u32 c : SetBits(mask))
                    pixel[c] = accumulated(ctx, rect, x, y)[c] * value;
            });
        }
        framebuffer.note_drawing(ctx);
    } else if (const Attachment* source = framebuffer.source(Aspect::color)) {
        const std::vector<Vec4> colors = read_rect(ctx, *source, Aspect::color, rect);
        change_accumulation(ctx, rect, [&](float old, u64 pixel, u32 c) {
            return (operation == GL_ACCUM ? old : 0) + colors[pixel][c] * value;
        });
    }
}

void clear_accumulation(Context& ctx, const pipe::Rect& rect)
{
    const Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    if (!framebuffer.drawable || !framebuffer.drawable->visual.accum_bits)
        return;
    size_accumulation(ctx, framebuffer);
    change_accumulation(ctx, rect, [&](float, u64, u32 c) { return ctx.images->clear.accumulation[c]; });
}

} // namespace eka::gl
