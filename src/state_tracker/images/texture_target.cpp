#include "state_tracker/images/texture_target.h"

#include <algorithm>

namespace eka::gl {
namespace {

using enum nir::TextureDim;
using Storage = pipe::TextureTarget;

constexpr TextureTarget targets[] = {
    {GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D, GL_TEXTURE_BINDING_2D, d2, false, 2, Storage::tex_2d, everywhere},
    {GL_TEXTURE_CUBE_MAP, GL_PROXY_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, cube, false, 2, Storage::cube,
     everywhere},
    {GL_TEXTURE_2D_ARRAY, GL_PROXY_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, d2, true, 3, Storage::tex_2d_array,
     everywhere},
    {GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D, GL_TEXTURE_BINDING_3D, d3, false, 3, Storage::tex_3d, everywhere},
    {GL_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, rect, false, 2, Storage::tex_2d,
     desktop_only},
    {GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D, GL_TEXTURE_BINDING_1D, d1, false, 1, Storage::tex_1d, desktop_only},
    {GL_TEXTURE_1D_ARRAY, GL_PROXY_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, d1, true, 2, Storage::tex_1d_array,
     desktop_only},
    {GL_TEXTURE_CUBE_MAP_ARRAY,
     GL_PROXY_TEXTURE_CUBE_MAP_ARRAY,
     GL_TEXTURE_BINDING_CUBE_MAP_ARRAY,
     cube,
     true,
     3,
     Storage::cube_array,
     {0, 0, 32}},
    {GL_TEXTURE_BUFFER, GL_NONE, GL_TEXTURE_BINDING_BUFFER, buffer, false, 0, Storage::tex_1d, {0, 0, 32}},
    {GL_TEXTURE_2D_MULTISAMPLE,
     GL_PROXY_TEXTURE_2D_MULTISAMPLE,
     GL_TEXTURE_BINDING_2D_MULTISAMPLE,
     multisample,
     false,
     2,
     Storage::tex_2d,
     {0, 0, 31}},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
     GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY,
     GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY,
     multisample,
     true,
     3,
     Storage::tex_2d_array,
     {0, 0, 32}},
};

} // namespace

Extent TextureTarget::minify(Extent size, u32 levels) const
{
    const auto shrink = [&](u32 length) { return std::max(levels < 32 ? length >> levels : 0, 1u); };
    return {shrink(size.width), shrink(size.height), dim == d3 ? shrink(size.depth) : size.depth};
}

u32 TextureTarget::level_count(Extent size) const
{
    return has_mipmaps() ? std::bit_width(size.width | size.height | (dim == d3 ? size.depth : 1)) : 1;
}

Extent TextureTarget::max_size(const pipe::Capabilities& caps) const
{
    const u32 side = dim == d3 ? caps.max_3d_texture_size : dim == cube ? caps.max_cube_size : caps.max_texture_size;
    return {side, dim == d1 ? 1 : side, dim == d3 ? side : arrayed ? caps.max_array_layers : 1};
}

std::span<const TextureTarget> texture_targets()
{
    return targets;
}

const TextureTarget* find_texture_target(const Context& ctx, GLenum name)
{
    const TextureTarget* target = std::ranges::find(targets, name, &TextureTarget::name);
    return target != std::end(targets) && ctx.has(target->since) ? target : nullptr;
}

ImageTarget find_image_target(const Context& ctx, GLenum name)
{
    if (const u32 face = name - GL_TEXTURE_CUBE_MAP_POSITIVE_X; face < 6)
        return {find_texture_target(ctx, GL_TEXTURE_CUBE_MAP), face};
    const TextureTarget* proxied = std::ranges::find(targets, name, &TextureTarget::proxy);
    if (name != GL_NONE && proxied != std::end(targets) && ctx.is_desktop())
        return {proxied, 0, true};
    return {name == GL_TEXTURE_CUBE_MAP ? nullptr : find_texture_target(ctx, name)};
}

} // namespace eka::gl
