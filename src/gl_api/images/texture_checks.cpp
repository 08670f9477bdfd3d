#include "gl_api/images/texture_checks.h"

namespace eka::gl {

TextureLevel texture_level(Context& ctx, u32 dimensions, GLenum target, GLint level, Proxies proxies)
{
    const ImageTarget found = find_image_target(ctx, target);
    require_enum(found.target && found.target->dimensions == dimensions && !found.target->is_multisample() &&
                     (!found.is_proxy || proxies == Proxies::allowed),
                 "invalid target");
    require_value(static_cast<u32>(level) < found.target->max_levels(ctx.caps), "the level is out of range");
    return {texture_for(ctx, found), found.face, static_cast<u32>(level), found.is_proxy};
}

Extent checked_extent(GLsizei width, GLsizei height, GLsizei depth)
{
    require_value(width >= 0 && height >= 0 && depth >= 0, "a size is negative");
    return {static_cast<u32>(width), static_cast<u32>(height), static_cast<u32>(depth)};
}

Extent size_within_border(const Context& ctx, const TextureTarget& target, Extent size, GLint border)
{
    require_value(border == 0 || (border == 1 && ctx.is_compatibility() && target.has_mipmaps()), "invalid border");
    const auto strip = [&](u32 length, bool has_border) {
        require_value(!has_border || length >= 2u * border, "the image is smaller than its border");
        return has_border ? length - 2 * border : length;
    };
    size = target.swap_layers(size);
    return {strip(size.width, true), strip(size.height, target.dim != nir::TextureDim::d1),
            strip(size.depth, target.dim == nir::TextureDim::d3)};
}

void check_format_for_target(const TextureTarget& target, const InternalFormat& format)
{
    require_operation(format.aspects() == Aspect::color || target.dim != nir::TextureDim::d3,
                      "a 3D texture cannot hold depth or stencil");
    if (!format.is_compressed())
        return;
    require_enum(target.dim != nir::TextureDim::d1 && target.dim != nir::TextureDim::rect,
                 "the target cannot be compressed");
    require_operation(target.dim != nir::TextureDim::d3, "a 3D texture cannot have this compressed format");
}

bool accept_image(Context& ctx, const TextureLevel& at, const Image& image, u32 samples)
{
    // Below what any device refuses for one allocation, and above what programs use.
    constexpr u64 max_image_bytes = u64{1} << 31;
    const TextureTarget& target = at.target();
    const Extent size = image.size;
    const Extent limit = target.minify(target.max_size(ctx.caps), at.level);
    const bool is_cube = target.dim == nir::TextureDim::cube;
    const bool is_shaped = !is_cube || (size.width == size.height && (!target.arrayed || size.depth % 6 == 0));
    const bool fits = size.width <= limit.width && size.height <= limit.height && size.depth <= limit.depth;
    const PixelLayout& layout = layout_of(image.stored);
    const bool is_affordable = fits && blocks_in(layout, size).pixels() * layout.bytes * samples <= max_image_bytes;

    require_value(is_shaped, "a cube map needs square faces, six to a layer");
    if (at.is_proxy) {
        at.texture.describe_only(at.level, is_affordable ? image : Image{});
        at.texture.proxy_samples = is_affordable && samples > 1 ? samples : 0;
        return false;
    }
    require_value(fits, "the image is larger than the target allows");
    require_operation(at.texture.immutable_levels == 0, "the texture is immutable");
    require(is_affordable, GL_OUT_OF_MEMORY, "the image is larger than 2 GiB");
    return true;
}

pipe::Box checked_region(const TextureLevel& at, GLint x, GLint y, GLint z, Extent size)
{
    const Image& image = at.image();
    require_operation(image.format, "the level has no image");
    if (at.target().name == GL_TEXTURE_1D_ARRAY)
        std::swap(y, z);
    size = at.target().swap_layers(size);
    const auto within = [](i64 offset, u32 length, u32 limit) { return offset >= 0 && offset + length <= limit; };
    require_value(within(x, size.width, image.size.width) && within(y, size.height, image.size.height) &&
                      within(z, size.depth, image.size.depth),
                  "the region is outside the image");

    const u32 block = image.format->layout().block_size;
    const auto aligned = [&](u32 offset, u32 length, u32 limit) {
        return offset % block == 0 && (length % block == 0 || offset + length == limit);
    };
    require_operation(aligned(x, size.width, image.size.width) && aligned(y, size.height, image.size.height),
                      "the region is not made of whole blocks");
    return box_at(x, y, z, size);
}

void update_mipmaps(Context& ctx, const TextureLevel& at)
{
    if (at.texture.parameters.generate_mipmap && at.level == at.texture.parameters.base_level)
        generate_mipmaps(ctx, at.texture);
}

} // namespace eka::gl
