// The commands that give textures their images from client memory.

#include "gl_api/images/texture_checks.h"
#include "util/format/compression.h"

#include <algorithm>

namespace eka::gl::api {
namespace {

void check_source_format(const Context& ctx, const InternalFormat& format, const ClientFormat& client)
{
    const auto holds_depth = [](Aspect aspects) { return has_any(aspects, Aspect::depth); };
    require_operation(holds_depth(format.aspects()) == holds_depth(client.aspects) &&
                          (format.aspects() == Aspect::color) == (client.aspects == Aspect::color),
                      "the format does not match the internal format");
    require_operation(format.is_integer() == client.integer, "only one of the formats is an integer format");
    require_operation(!format.is_compressed() || can_encode(format.format), "GL does not compress to this format");
    if (ctx.is_desktop())
        return;

    const GLenum base = format.name == GL_BGRA8_EXT ? GL_BGRA : format.base;
    const GLenum type = client.type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : client.type;
    require_operation(format.is_compressed() || (client.base == base && std::ranges::count(format.es_types, type) > 0),
                      "the format and type do not match the internal format");
}

const InternalFormat& image_format(const Context& ctx, GLenum name, const ClientFormat& client)
{
    const InternalFormat* format = find_internal_format(ctx, name);
    require_value(format && format->aspects() != Aspect::stencil, "invalid internal format");
    if (ctx.is_es() && format->is(FormatTrait::unsized)) {
        format = effective_es_format(name, client.type);
        require_operation(format, "the type does not match the internal format");
    }
    return *format;
}

ClientImage source_image(Context& ctx, const TextureLevel& at, const ClientFormat& client, Extent size,
                         const void* pixels)
{
    ClientImage source(ctx, Direction::unpack, client, at.target().dimensions, size, pixels);
    if (at.target().name == GL_TEXTURE_1D_ARRAY)
        source.take_rows_as_slices();
    return source;
}

void tex_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLenum internalformat, Extent size,
               GLint border, GLenum format, GLenum type, const void* pixels)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::allowed);
    const Extent inner = size_within_border(ctx, at.target(), size, border);
    const ClientFormat client = client_format(ctx, format, type);
    Image image = describe_image(ctx, image_format(ctx, internalformat, client), inner);
    image.requested = internalformat;
    check_source_format(ctx, *image.format, client);
    check_format_for_target(at.target(), *image.format);
    require_operation(border == 0 || !image.format->is_compressed(), "a compressed image has no border");
    if (!accept_image(ctx, at, image))
        return;

    ClientImage source = source_image(ctx, at, client, size, pixels);
    const Extent outer = source.extent();
    source.crop(border, (outer.height - inner.height) / 2, (outer.depth - inner.depth) / 2, inner);
    at.texture.define_image(ctx, at.face, at.level, std::move(image));
    upload_pixels(ctx, at.defined_image(), 0, 0, 0, source);
    update_mipmaps(ctx, at);
}

void tex_sub_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLint x, GLint y, GLint z, Extent size,
                   GLenum format, GLenum type, const void* pixels)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::refused);
    const ClientFormat client = client_format(ctx, format, type);
    const pipe::Box box = checked_region(at, x, y, z, size);
    // On ES an unsized image takes any type that it could have been made from.
    check_source_format(ctx, ctx.is_es() ? image_format(ctx, at.image().requested, client) : *at.image().format,
                        client);
    upload_pixels(ctx, at.defined_image(), box.x, box.y, box.z, source_image(ctx, at, client, size, pixels));
    update_mipmaps(ctx, at);
}

const InternalFormat& compressed_format(const Context& ctx, GLenum name)
{
    const InternalFormat* format = find_internal_format(ctx, name);
    require_enum(format && format->is_compressed(), "not a specific compressed format");
    return *format;
}

void check_data_size(const InternalFormat& format, Extent size, GLsizei bytes)
{
    require_value(bytes >= 0 &&
                      blocks_in(format.layout(), size).pixels() * format.layout().bytes == static_cast<u64>(bytes),
                  "imageSize does not match the format and size");
}

void upload_blocks(Context& ctx, const TextureLevel& at, const pipe::Box& box, const ClientImage& source)
{
    source.read([&](const ConstPixels& blocks) { write_blocks(ctx, at.defined_image(), box, blocks); });
    update_mipmaps(ctx, at);
}

void compressed_tex_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLenum internalformat, Extent size,
                          GLint border, GLsizei bytes, const void* data)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::allowed);
    const InternalFormat& format = compressed_format(ctx, internalformat);
    check_format_for_target(at.target(), format);
    require(border == 0, ctx.is_es() ? GL_INVALID_VALUE : GL_INVALID_OPERATION, "a compressed image has no border");
    check_data_size(format, size, bytes);
    Image image = describe_image(ctx, format, size);
    if (!accept_image(ctx, at, image))
        return;
    const ClientImage source(ctx, Direction::unpack, format.layout(), dimensions, size, data);
    at.texture.define_image(ctx, at.face, at.level, std::move(image));
    upload_blocks(ctx, at, box_at(0, 0, 0, size), source);
}

void compressed_tex_sub_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLint x, GLint y, GLint z,
                              Extent size, GLenum format_name, GLsizei bytes, const void* data)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::refused);
    const InternalFormat& format = compressed_format(ctx, format_name);
    check_format_for_target(at.target(), format);
    check_data_size(format, size, bytes);
    require_operation(at.image().format == &format && format_name != GL_ETC1_RGB8_OES,
                      "the image does not have this format");
    const pipe::Box box = checked_region(at, x, y, z, size);
    upload_blocks(ctx, at, box, ClientImage(ctx, Direction::unpack, format.layout(), dimensions, size, data));
}

void tex_storage(Context& ctx, u32 dimensions, GLenum target, GLsizei levels, GLenum internalformat, Extent size)
{
    require_enum(target - GL_TEXTURE_CUBE_MAP_POSITIVE_X >= 6, "invalid target");
    const GLenum first_image = target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
    const TextureLevel at = texture_level(ctx, dimensions, first_image, 0, Proxies::allowed);
    const InternalFormat* format = find_internal_format(ctx, internalformat);
    require_enum(format && !format->is(FormatTrait::unsized) && format->aspects() != Aspect::stencil,
                 "not a sized internal format");
    require_value(levels > 0 && !size.empty(), "there must be at least one level and one texel");
    check_format_for_target(at.target(), *format);
    Image base = describe_image(ctx, *format, at.target().swap_layers(size));
    require_operation(static_cast<u32>(levels) <= at.target().level_count(base.size), "too many levels for the size");
    require_operation(at.is_proxy || at.texture.name != 0, "the default texture cannot be immutable");
    if (accept_image(ctx, at, base))
        return at.texture.define_immutable(ctx, levels, base);

    const u32 accepted_levels = at.image().format ? levels : 0;
    for (u32 level = 1; level < at.target().max_levels(ctx.caps); ++level) {
        base.size = at.target().minify(base.size, 1);
        at.texture.describe_only(level, level < accepted_levels ? base : Image{});
    }
}

void tex_image_multisample(Context& ctx, u32 dimensions, GLenum target, GLsizei samples, GLenum internalformat,
                           Extent size, bool fixed_locations, bool immutable)
{
    const ImageTarget found = find_image_target(ctx, target);
    require_enum(found.target && found.target->is_multisample() && found.target->dimensions == dimensions,
                 "invalid target");
    require_value(samples > 0, "there must be at least one sample");
    const InternalFormat* format = find_internal_format(ctx, internalformat);
    require_enum(format && is_renderable(ctx, *format), "the format is not renderable");
    require_enum(!immutable || !format->is(FormatTrait::unsized), "not a sized internal format");
    require_value(!immutable || !size.empty(), "there must be at least one texel");

    const TextureLevel at{texture_for(ctx, found), 0, 0, found.is_proxy};
    if (at.is_proxy && static_cast<u32>(samples) > std::bit_floor(multisample_counts(ctx, *format))) {
        at.texture.describe_only(0, {});
        at.texture.proxy_samples = 0;
        return;
    }
    const u32 chosen = choose_samples(ctx, *format, samples);
    Image image = describe_image(ctx, *format, size);
    image.fixed_sample_locations = fixed_locations;
    require_operation(!immutable || at.is_proxy || at.texture.name != 0, "the default texture cannot be immutable");
    if (!accept_image(ctx, at, image, chosen))
        return;
    if (immutable)
        at.texture.define_immutable(ctx, 1, image, chosen);
    else
        at.texture.define_image(ctx, 0, 0, std::move(image), chosen);
}

} // namespace

void TexImage1D(Context& ctx, GLenum target, GLint level, GLint internalformat, GLsizei width, GLint border,
                GLenum format, GLenum type, const void* pixels)
{
    tex_image(ctx, 1, target, level, internalformat, checked_extent(width, 1, 1), border, format, type, pixels);
}

void TexSubImage1D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLsizei width, GLenum format, GLenum type,
                   const void* pixels)
{
    tex_sub_image(ctx, 1, target, level, xoffset, 0, 0, checked_extent(width, 1, 1), format, type, pixels);
}

void CompressedTexImage1D(Context& ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width, GLint border,
                          GLsizei bytes, const void* data)
{
    compressed_tex_image(ctx, 1, target, level, internalformat, checked_extent(width, 1, 1), border, bytes, data);
}

void CompressedTexSubImage1D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLsizei width, GLenum format,
                             GLsizei bytes, const void* data)
{
    compressed_tex_sub_image(ctx, 1, target, level, xoffset, 0, 0, checked_extent(width, 1, 1), format, bytes, data);
}

void TexStorage1D(Context& ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width)
{
    tex_storage(ctx, 1, target, levels, internalformat, checked_extent(width, 1, 1));
}

void TexImage2D(Context& ctx, GLenum target, GLint level, GLint internalformat, GLsizei width, GLsizei height,
                GLint border, GLenum format, GLenum type, const void* pixels)
{
    tex_image(ctx, 2, target, level, internalformat, checked_extent(width, height, 1), border, format, type, pixels);
}

void TexSubImage2D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                   GLsizei height, GLenum format, GLenum type, const void* pixels)
{
    tex_sub_image(ctx, 2, target, level, xoffset, yoffset, 0, checked_extent(width, height, 1), format, type, pixels);
}

void CompressedTexImage2D(Context& ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width,
                          GLsizei height, GLint border, GLsizei bytes, const void* data)
{
    compressed_tex_image(ctx, 2, target, level, internalformat, checked_extent(width, height, 1), border, bytes, data);
}

void CompressedTexSubImage2D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                             GLsizei height, GLenum format, GLsizei bytes, const void* data)
{
    compressed_tex_sub_image(ctx, 2, target, level, xoffset, yoffset, 0, checked_extent(width, height, 1), format,
                             bytes, data);
}

void TexStorage2D(Context& ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width, GLsizei height)
{
    tex_storage(ctx, 2, target, levels, internalformat, checked_extent(width, height, 1));
}

void TexImage2DMultisample(Context& ctx, GLenum target, GLsizei samples, GLenum internalformat, GLsizei width,
                           GLsizei height, GLboolean fixed_locations)
{
    tex_image_multisample(ctx, 2, target, samples, internalformat, checked_extent(width, height, 1), fixed_locations,
                          false);
}

void TexStorage2DMultisample(Context& ctx, GLenum target, GLsizei samples, GLenum internalformat, GLsizei width,
                             GLsizei height, GLboolean fixed_locations)
{
    tex_image_multisample(ctx, 2, target, samples, internalformat, checked_extent(width, height, 1), fixed_locations,
                          true);
}

void TexImage3D(Context& ctx, GLenum target, GLint level, GLint internalformat, GLsizei width, GLsizei height,
                GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels)
{
    tex_image(ctx, 3, target, level, internalformat, checked_extent(width, height, depth), border, format, type,
              pixels);
}

void TexSubImage3D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset, GLsizei width,
                   GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels)
{
    tex_sub_image(ctx, 3, target, level, xoffset, yoffset, zoffset, checked_extent(width, height, depth), format, type,
                  pixels);
}

void CompressedTexImage3D(Context& ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width,
                          GLsizei height, GLsizei depth, GLint border, GLsizei bytes, const void* data)
{
    compressed_tex_image(ctx, 3, target, level, internalformat, checked_extent(width, height, depth), border, bytes,
                         data);
}

void CompressedTexSubImage3D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset,
                             GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei bytes,
                             const void* data)
{
    compressed_tex_sub_image(ctx, 3, target, level, xoffset, yoffset, zoffset, checked_extent(width, height, depth),
                             format, bytes, data);
}

void TexStorage3D(Context& ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width, GLsizei height,
                  GLsizei depth)
{
    tex_storage(ctx, 3, target, levels, internalformat, checked_extent(width, height, depth));
}

void TexImage3DMultisample(Context& ctx, GLenum target, GLsizei samples, GLenum internalformat, GLsizei width,
                           GLsizei height, GLsizei depth, GLboolean fixed_locations)
{
    tex_image_multisample(ctx, 3, target, samples, internalformat, checked_extent(width, height, depth),
                          fixed_locations, false);
}

void TexStorage3DMultisample(Context& ctx, GLenum target, GLsizei samples, GLenum internalformat, GLsizei width,
                             GLsizei height, GLsizei depth, GLboolean fixed_locations)
{
    tex_image_multisample(ctx, 3, target, samples, internalformat, checked_extent(width, height, depth),
                          fixed_locations, true);
}

void GenerateMipmap(Context& ctx, GLenum name)
{
    const TextureTarget* target = find_texture_target(ctx, name);
    require_enum(target && target->has_mipmaps(), "invalid target");
    Texture& texture = bound_texture(ctx, *target);
    const u32 base_level = texture.level_range().first;
    require_operation(target->faces() == 1 || texture.faces_match(base_level), "the cube map is not complete");
    const Image& base = texture.image(0, base_level);
    if (!base.storage)
        return;
    const InternalFormat& format = *base.format;
    const bool is_filterable = !format.is_integer() && !has_any(format.aspects(), Aspect::stencil) &&
                               (!format.is_compressed() || can_encode(format.format));
    const bool suits_es =
        format.aspects() == Aspect::color && (base.requested != format.name || is_renderable(ctx, format));
    require_operation(is_filterable && (ctx.is_desktop() || suits_es), "mipmaps cannot be generated in this format");
    generate_mipmaps(ctx, texture);
}

} // namespace eka::gl::api
