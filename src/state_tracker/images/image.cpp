#include "state_tracker/images/image.h"

#include "util/format/compression.h"

namespace eka::gl {
namespace {

Pixels pixels_of(pipe::MappedImage mapped, Format format)
{
    return {mapped.data, mapped.row_pitch, mapped.slice_pitch, channel_layout(format)};
}

Pixels kept_blocks_at(const Image& image, const pipe::Box& box)
{
    Pixels part = *image.blocks;
    const u32 side = part.layout.block_size;
    part.data = part.row(box.y / side, box.z) + std::size_t{box.x / side} * part.layout.bytes;
    return part;
}

// A single-sampled image as large as the box, in the same device format.
Image staging_image(Context& ctx, const Image& like, const pipe::Box& box)
{
    Image staging{.format = like.format, .stored = like.stored, .size = extent_of(box)};
    staging.storage =
        ctx.screen.create_texture({.format = like.stored, .width = staging.size.width, .height = staging.size.height});
    return staging;
}

} // namespace

Image describe_image(const Context& ctx, const InternalFormat& format, Extent size)
{
    return {.format = &format, .requested = format.name, .stored = choose_storage(ctx.screen, format), .size = size};
}

Image create_image(Context& ctx, const InternalFormat& format, Extent size, u32 samples)
{
    Image image = describe_image(ctx, format, size);
    if (!size.empty()) {
        image.storage = ctx.screen.create_texture(
            {.format = image.stored, .width = size.width, .height = size.height, .samples = samples});
    }
    return image;
}

pipe::Blit plain_blit(const Image& to, const pipe::Box& to_box, const Image& from, const pipe::Box& from_box,
                      Aspect aspects)
{
    return {.source = {from.storage.get(), linear_format(from.stored), from.level, from.region(from_box).box},
            .destination = {to.storage.get(), linear_format(to.stored), to.level, to.region(to_box).box},
            .clip = {0, 0, to.size.width, to.size.height},
            .aspects = aspects};
}

void write_blocks(Context& ctx, Image& image, const pipe::Box& box, const ConstPixels& blocks)
{
    const Extent extent = extent_of(box);
    const bool is_decoded = !layout_of(image.stored).is_compressed();
    if (is_decoded) {
        if (!image.blocks)
            image.blocks = std::make_shared<PixelBuffer>(image.format->layout(), image.size);
        copy_pixels(kept_blocks_at(image, box), blocks, extent);
    }
    ctx.pipe->write_texture(image.region(box), Aspect::color, [&](pipe::MappedImage mapped) {
        const Pixels to = pixels_of(mapped, image.stored);
        if (!is_decoded)
            return copy_pixels(to, blocks, extent);
        const PixelBuffer decoded(layout_of(decoded_format(image.format->format)), extent);
        decode_blocks(image.format->format, decoded, blocks, extent);
        convert_pixels(to, decoded, extent);
    });
}

void read_blocks(Context& ctx, const Image& image, const pipe::Box& box, const Pixels& blocks)
{
    if (layout_of(image.stored).is_compressed()) {
        ctx.pipe->read_texture(image.region(box), Aspect::color, [&](pipe::MappedImage mapped) {
            copy_pixels(blocks, pixels_of(mapped, image.stored), extent_of(box));
        });
    } else if (image.blocks) {
        copy_pixels(blocks, kept_blocks_at(image, box), extent_of(box));
    }
}

void write_image(Context& ctx, Image& image, const pipe::Box& box, Aspect aspect, FunctionRef<void(const Pixels&)> fill)
{
    const Extent extent = extent_of(box);
    if (image.format->is_compressed()) {
        const PixelBuffer plain(layout_of(decoded_format(image.format->format)), extent);
        const PixelBuffer blocks(image.format->layout(), extent);
        fill(plain);
        encode_blocks(image.format->format, blocks, plain, extent);
        write_blocks(ctx, image, box, blocks);
    } else if (image.samples()) {
        Image staging = staging_image(ctx, image, box);
        write_image(ctx, staging, box_at(0, 0, 0, extent), aspect, fill);
        ctx.pipe->blit(plain_blit(image, box, staging, box_at(0, 0, 0, extent), aspect));
    } else {
        ctx.pipe->write_texture(image.region(box), aspect, [&](pipe::MappedImage mapped) {
            fill(pixels_of(mapped, plane_format(image.stored, aspect)));
        });
    }
}

void read_image(Context& ctx, const Image& image, const pipe::Box& box, Aspect aspect,
                FunctionRef<void(const ConstPixels&)> use)
{
    const Extent extent = extent_of(box);
    if (layout_of(image.stored).is_compressed()) {
        const pipe::Box slices = box_at(0, 0, box.z, {image.size.width, image.size.height, extent.depth});
        const PixelBuffer blocks(layout_of(image.stored), extent_of(slices));
        PixelBuffer plain(layout_of(decoded_format(image.stored)), extent_of(slices));
        read_blocks(ctx, image, slices, blocks);
        decode_blocks(image.stored, plain, blocks, extent_of(slices));
        plain.data = plain.row(box.y, 0) + static_cast<std::size_t>(box.x) * plain.layout.bytes;
        use(plain);
    } else if (image.samples()) {
        const Image staging = staging_image(ctx, image, box);
        ctx.pipe->blit(plain_blit(staging, box_at(0, 0, 0, extent), image, box, aspect));
        read_image(ctx, staging, box_at(0, 0, 0, extent), aspect, use);
    } else {
        ctx.pipe->read_texture(image.region(box), aspect, [&](pipe::MappedImage mapped) {
            use(pixels_of(mapped, plane_format(image.stored, aspect)));
        });
    }
}

} // namespace eka::gl
