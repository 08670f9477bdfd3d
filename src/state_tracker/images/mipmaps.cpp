#include "state_tracker/images/texture.h"

#include <algorithm>
#include <cmath>

namespace eka::gl {
namespace {

bool decodes_srgb(const Texture& texture)
{
    return texture.sampler.parameters().srgb_decode == GL_DECODE_EXT;
}

void decode_srgb(PixelRun& run)
{
    for (u32 c = 0; c < 3; ++c) {
        for (double& x : std::span(run.channels[c], run.count))
            x = x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
    }
}

void encode_srgb(PixelRun& run)
{
    for (u32 c = 0; c < 3; ++c) {
        for (double& x : std::span(run.channels[c], run.count))
            x = x < 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
    }
}

// Averages 2x2x2 texels, repeating the last along any axis that does not shrink.
PixelBuffer shrink(const PixelBuffer& from, Extent from_size, Extent size)
{
    PixelBuffer to(from.layout, size);
    const auto source = [](u32 position, u32 length, u32 from_length, u32 second) {
        return length == from_length ? position : 2 * position + (second != 0);
    };
    auto* out = reinterpret_cast<Vec4*>(to.data);
    for (u64 i = 0; i < size.pixels(); ++i) {
        const auto x = static_cast<u32>(i % size.width), y = static_cast<u32>(i / size.width % size.height);
        const auto z = static_cast<u32>(i / size.width / size.height);
        for (u32 corner = 0; corner < 8; ++corner) {
            const std::byte* row = from.row(source(y, size.height, from_size.height, corner & 2),
                                            source(z, size.depth, from_size.depth, corner & 4));
            const Vec4& texel = reinterpret_cast<const Vec4*>(row)[source(x, size.width, from_size.width, corner & 1)];
            for (u32 c = 0; c < 4; ++c)
                out[i][c] += texel[c] / 8;
        }
    }
    return to;
}

// For formats that the device cannot render or filter. Each level comes from unrounded values.
void filter_on_host(Context& ctx, Texture& texture, u32 face, LevelRange levels)
{
    const Image& base = texture.image(face, levels.first);
    const Aspect aspect = base.format->aspects();
    const bool is_srgb = base.format->layout().srgb && decodes_srgb(texture);
    static constexpr auto decoder = &decode_srgb, encoder = &encode_srgb;
    const PixelOperation decode = decoder, encode = encoder;

    Extent size = base.size;
    PixelBuffer texels(layout_of(Format::rgba32_sfloat), size);
    read_image(ctx, base, box_at(0, 0, 0, size), aspect, [&](const ConstPixels& from) {
        convert_pixels(texels, from, size, identity_swizzle, is_srgb ? &decode : nullptr);
    });
    for (u32 level = levels.first + 1; level <= levels.last; ++level) {
        Image& image = texture.defined_image(face, level);
        texels = shrink(texels, std::exchange(size, image.size), image.size);
        write_image(ctx, image, box_at(0, 0, 0, size), aspect, [&](const Pixels& to) {
            convert_pixels(to, texels, size, identity_swizzle, is_srgb ? &encode : nullptr);
        });
    }
}

void filter_on_device(Context& ctx, const Texture& texture, LevelRange levels)
{
    const auto whole = [&](const Image& image) {
        return box_at(0, 0, 0, {image.size.width, image.size.height, image.size.depth * texture.target.faces()});
    };
    for (u32 level = levels.first; level < levels.last; ++level) {
        const Image& from = texture.image(0, level);
        const Image& to = texture.image(0, level + 1);
        pipe::Blit blit = plain_blit(to, whole(to), from, whole(from), Aspect::color);
        if (decodes_srgb(texture))
            blit.source.format = blit.destination.format = from.stored;
        blit.filter = pipe::Filter::linear;
        ctx.pipe->blit(blit);
    }
}

} // namespace

void generate_mipmaps(Context& ctx, Texture& texture)
{
    const LevelRange levels = texture.level_range();
    if (levels.last <= levels.first || !texture.faces_match(levels.first))
        return;
    const Image base = texture.image(0, levels.first);
    if (has_any(base.format->aspects(), Aspect::stencil) || base.format->is_integer())
        return;
    texture.define_mipmaps(ctx, levels);

    const bool device_filters =
        base.format->aspects() == Aspect::color && !base.format->is_compressed() &&
        has_all(ctx.screen.format_uses(base.stored), pipe::FormatUse::render | pipe::FormatUse::filter);
    if (device_filters)
        return filter_on_device(ctx, texture, levels);
    for (u32 face = 0; face < texture.target.faces(); ++face)
        filter_on_host(ctx, texture, face, levels);
}

} // namespace eka::gl
