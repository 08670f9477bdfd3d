#include "state_tracker/images/pixel_modes.h"

#include "gl_api/images/families.h"

namespace eka::gl::api {
namespace {

std::vector<float>& pixel_map(Context& ctx, GLenum name)
{
    require_enum(name - GL_PIXEL_MAP_I_TO_I < pixel_map_count, "invalid map");
    return ctx.images->maps[name - GL_PIXEL_MAP_I_TO_I];
}

// A map travels like a row of pixels, through the pixel buffer but without the storage modes.
PixelLayout entry_layout(GLenum map, Format format)
{
    PixelLayout layout = layout_of(format);
    if (layout.kind != ChannelKind::sfloat)
        layout.kind = map <= GL_PIXEL_MAP_S_TO_S ? ChannelKind::uint : ChannelKind::unorm;
    return layout;
}

Pixels entries_of(std::vector<float>& map)
{
    return {reinterpret_cast<std::byte*>(map.data()), 0, 0, layout_of(Format::r32_sfloat)};
}

void write_map(Context& ctx, GLenum name, GLsizei size, Format format, const void* values)
{
    std::vector<float>& map = pixel_map(ctx, name);
    const Extent extent{static_cast<u32>(size)};
    require_value(extent.width - 1 < max_pixel_map_size, "the size is out of range");
    require_value(name > GL_PIXEL_MAP_I_TO_A || std::has_single_bit(extent.width), "the size is not a power of two");
    ClientImage(ctx, Direction::unpack, entry_layout(name, format), 0, extent, values)
        .read([&](const ConstPixels& from) {
            map.resize(size);
            convert_pixels(entries_of(map), from, extent);
        });
    for (float& entry : map)
        entry = name > GL_PIXEL_MAP_S_TO_S ? std::clamp(entry, 0.0F, 1.0F) : entry;
}

void read_map(Context& ctx, GLenum name, Format format, void* values)
{
    std::vector<float>& map = pixel_map(ctx, name);
    const Extent extent{static_cast<u32>(map.size())};
    ClientImage(ctx, Direction::pack, entry_layout(name, format), 0, extent, values).write([&](const Pixels& to) {
        convert_pixels(to, entries_of(map), extent);
    });
}

} // namespace

void set_pixel_store(Context& ctx, GLenum name, Parameters value)
{
    i32* setting = find_pixel_store(ctx, name);
    require_enum(setting, "invalid parameter name");
    if (name == GL_PACK_SWAP_BYTES || name == GL_UNPACK_SWAP_BYTES || name == GL_PACK_LSB_FIRST ||
        name == GL_UNPACK_LSB_FIRST) {
        *setting = value.number() != 0;
        return;
    }
    const auto number = static_cast<i32>(value.enumerant());
    const bool is_alignment = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT;
    require_value(number >= 0, "the value is negative");
    require_value(!is_alignment || (number <= 8 && std::has_single_bit(static_cast<u32>(number))),
                  "the alignment must be 1, 2, 4 or 8");
    *setting = number;
}

void set_pixel_transfer(Context& ctx, GLenum name, Parameters value)
{
    float* setting = find_pixel_transfer(ctx, name);
    require_enum(setting, "invalid parameter name");
    if (name == GL_MAP_COLOR || name == GL_MAP_STENCIL)
        *setting = value.number() != 0;
    else if (name == GL_INDEX_SHIFT || name == GL_INDEX_OFFSET)
        *setting = static_cast<float>(static_cast<i32>(value.enumerant()));
    else
        *setting = value.number();
}

void PixelZoom(Context& ctx, GLfloat x, GLfloat y)
{
    ctx.images->transfer.zoom_x = x;
    ctx.images->transfer.zoom_y = y;
}

void PixelMapfv(Context& ctx, GLenum map, GLsizei size, const GLfloat* values)
{
    write_map(ctx, map, size, Format::r32_sfloat, values);
}

void PixelMapuiv(Context& ctx, GLenum map, GLsizei size, const GLuint* values)
{
    write_map(ctx, map, size, Format::r32_uint, values);
}

void PixelMapusv(Context& ctx, GLenum map, GLsizei size, const GLushort* values)
{
    write_map(ctx, map, size, Format::r16_uint, values);
}

void GetPixelMapfv(Context& ctx, GLenum map, GLfloat* values)
{
    read_map(ctx, map, Format::r32_sfloat, values);
}

void GetPixelMapuiv(Context& ctx, GLenum map, GLuint* values)
{
    read_map(ctx, map, Format::r32_uint, values);
}

void GetPixelMapusv(Context& ctx, GLenum map, GLushort* values)
{
    read_map(ctx, map, Format::r16_uint, values);
}

} // namespace eka::gl::api
