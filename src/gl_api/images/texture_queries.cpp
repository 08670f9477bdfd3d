#include "gl_api/images/families.h"
#include "gl_api/images/texture_checks.h"

namespace eka::gl::api {
namespace {

TextureLevel queried_level(Context& ctx, GLenum target, GLint level)
{
    const ImageTarget found = find_image_target(ctx, target);
    require_enum(found.target, "invalid target");
    require_value(static_cast<u32>(level) < found.target->max_levels(ctx.caps), "the level is out of range");
    return {texture_for(ctx, found), found.face, static_cast<u32>(level), found.is_proxy};
}

TextureLevel readable_level(Context& ctx, GLenum target, GLint level)
{
    const TextureLevel at = queried_level(ctx, target, level);
    require_enum(!at.is_proxy && !at.target().is_multisample() && target != GL_TEXTURE_BUFFER, "invalid target");
    return at;
}

Image buffer_image(const Context& ctx, const Texture& texture)
{
    Image image = describe_image(ctx, *texture.buffer_format, {0, 0, 0});
    if (texture.buffer) {
        const u64 texels = texture.buffer->size / layout_of(texel_buffer_format(*image.format)).bytes;
        image.size = {static_cast<u32>(std::min<u64>(texels, ctx.caps.max_texel_buffer_elements)), 1, 1};
    }
    return image;
}

struct ComponentNames {
    GLenum size, type;
    Component component;
    Since since;
};

constexpr ComponentNames component_names[] = {
    {GL_TEXTURE_RED_SIZE, GL_TEXTURE_RED_TYPE, Component::red, everywhere},
    {GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_GREEN_TYPE, Component::green, everywhere},
    {GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_BLUE_TYPE, Component::blue, everywhere},
    {GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_ALPHA_TYPE, Component::alpha, everywhere},
    {GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_DEPTH_TYPE, Component::depth, everywhere},
    {GL_TEXTURE_STENCIL_SIZE, GL_TEXTURE_STENCIL_SIZE, Component::stencil, everywhere},
    {GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_LUMINANCE_TYPE, Component::luminance, compatibility_only},
    {GL_TEXTURE_INTENSITY_SIZE, GL_TEXTURE_INTENSITY_TYPE, Component::intensity, compatibility_only},
};

// A generic compressed format is stored plainly, and is then reported as its base format.
GLenum reported_format(const Image& image)
{
    if (!image.format || !image.format->is(FormatTrait::generic_compressed))
        return image.requested;
    switch (image.requested) {
    case GL_COMPRESSED_SRGB: return GL_SRGB;
    case GL_COMPRESSED_SRGB_ALPHA: return GL_SRGB_ALPHA;
    case GL_COMPRESSED_SLUMINANCE: return GL_SLUMINANCE;
    case GL_COMPRESSED_SLUMINANCE_ALPHA: return GL_SLUMINANCE_ALPHA;
    default: return image.format->base;
    }
}

i64 level_parameter(const Context& ctx, const TextureLevel& at, const Image& image, GLenum name)
{
    for (const ComponentNames& names : component_names) {
        if (name == names.size && ctx.has(names.since))
            return image.bits(names.component);
        if (name == names.type && ctx.has(names.since))
            return image.bits(names.component) ? image.format->component_type() : GL_NONE;
    }
    const Extent size = at.target().swap_layers(image.size);
    const bool is_compressed = image.format && image.format->is_compressed();
    switch (name) {
    case GL_TEXTURE_WIDTH: return size.width;
    case GL_TEXTURE_HEIGHT: return size.height;
    case GL_TEXTURE_DEPTH: return size.depth;
    case GL_TEXTURE_INTERNAL_FORMAT: return reported_format(image);
    case GL_TEXTURE_SHARED_SIZE: return image.format && image.format->name == GL_RGB9_E5 ? 5 : 0;
    case GL_TEXTURE_COMPRESSED: return is_compressed;
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
        require_operation(is_compressed && !at.is_proxy, "the image is not compressed");
        return static_cast<i64>(blocks_in(image.format->layout(), image.size).pixels() * image.format->layout().bytes);
    case GL_TEXTURE_SAMPLES: return at.is_proxy ? at.texture.proxy_samples : image.samples();
    case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return image.fixed_sample_locations;
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return at.texture.buffer.name();
    default: require_enum(name == GL_TEXTURE_BORDER && ctx.is_compatibility(), "invalid parameter name"); return 0;
    }
}

} // namespace

void get_tex_level_parameter(Context& ctx, GLenum target, GLint level, GLenum name, Results results)
{
    const TextureLevel at = queried_level(ctx, target, level);
    results.integer(
        level_parameter(ctx, at, target == GL_TEXTURE_BUFFER ? buffer_image(ctx, at.texture) : at.image(), name));
}

void GetTexImage(Context& ctx, GLenum target, GLint level, GLenum format, GLenum type, void* pixels)
{
    const TextureLevel at = readable_level(ctx, target, level);
    const ClientFormat client = client_format(ctx, format, type);
    require_enum(client.base != GL_COLOR_INDEX && client.base != GL_STENCIL_INDEX, "invalid format");
    const Image& image = at.image();
    if (!image.format)
        return;
    require_operation(has_all(image.format->aspects(), client.aspects) && image.format->is_integer() == client.integer,
                      "the format does not match the image's");

    ClientImage destination(ctx, Direction::pack, client, at.target().dimensions, at.target().swap_layers(image.size),
                            pixels);
    if (target == GL_TEXTURE_1D_ARRAY)
        destination.take_rows_as_slices();
    destination.write([&](const Pixels& to) {
        for (const Aspect aspect : each_aspect) {
            if (has_any(client.aspects, aspect))
                download_pixels(ctx, image, aspect, box_at(0, 0, 0, image.size), client, to, Download::get_tex_image);
        }
    });
}

void GetCompressedTexImage(Context& ctx, GLenum target, GLint level, void* pixels)
{
    const Image& image = readable_level(ctx, target, level).image();
    require_operation(image.format && image.format->is_compressed(), "the image is not compressed");
    ClientImage(ctx, Direction::pack, image.format->layout(), image.size, pixels).write([&](const Pixels& to) {
        read_blocks(ctx, image, box_at(0, 0, 0, image.size), to);
    });
}

void GetInternalformativ(Context& ctx, GLenum target, GLenum internalformat, GLenum pname, GLsizei count, GLint* params)
{
    const TextureTarget* texture = find_texture_target(ctx, target);
    require_enum(target == GL_RENDERBUFFER || (texture && texture->is_multisample()), "invalid target");
    const InternalFormat* format = find_internal_format(ctx, internalformat);
    require_enum(format && is_renderable(ctx, *format), "the format is not renderable");
    require_enum(pname == GL_SAMPLES || pname == GL_NUM_SAMPLE_COUNTS, "invalid parameter name");
    require_value(count >= 0, "the count is negative");

    u32 counts = format->is_integer() && !ctx.has(Since{0, 0, 31}) ? 0 : multisample_counts(ctx, *format);
    if (pname == GL_NUM_SAMPLE_COUNTS && count > 0)
        params[0] = std::popcount(counts);
    for (GLsizei i = 0; pname == GL_SAMPLES && i < count && counts != 0; ++i) {
        params[i] = static_cast<GLint>(std::bit_floor(counts));
        counts -= params[i];
    }
}

} // namespace eka::gl::api
