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
    const u32 present = texture.source.buffer ? 1 : 0;
    return describe_image(ctx, *texture.buffer_format, {texture.buffer_texels(ctx), present, present});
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
    case GL_TEXTURE_INTERNAL_FORMAT:
        // A generic compressed format is stored plainly, and is then reported as its base format.
        return image.format && image.format->is(FormatTrait::generic_compressed) ? image.format->base : image.requested;
    case GL_TEXTURE_SHARED_SIZE: return image.format && image.format->name == GL_RGB9_E5 ? 5 : 0;
    case GL_TEXTURE_COMPRESSED: return is_compressed;
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
        require_operation(is_compressed && !at.is_proxy, "the image is not compressed");
        return static_cast<i64>(blocks_in(image.format->layout(), image.size).pixels() * image.format->layout().bytes);
    case GL_TEXTURE_SAMPLES: return at.is_proxy ? at.texture.proxy_samples : image.samples();
    case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return image.fixed_sample_locations;
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return at.texture.source.buffer.name();
    case GL_TEXTURE_BUFFER_OFFSET: return static_cast<i64>(at.texture.source.offset);
    case GL_TEXTURE_BUFFER_SIZE:
        return static_cast<i64>(at.texture.source.size ? at.texture.source.size : at.texture.source.range().size);
    default: require_enum(name == GL_TEXTURE_BORDER && ctx.is_compatibility(), "invalid parameter name"); return 0;
    }
}

// A box of one image, or the same box of several faces of a cube map.
struct Region {
    TextureLevel at;
    pipe::Box box;
    std::optional<u32> faces = {};

    u32 dimensions() const { return faces ? 3 : at.target().dimensions; }
    Extent extent() const { return {extent_of(box).width, extent_of(box).height, faces.value_or(box.depth)}; }

    template <typename Read>
    void for_each_image(Pixels to, const Read& read) const
    {
        for (u32 i = 0; i < faces.value_or(1); ++i, to.data += to.slice_pitch)
            read(at.texture.image(at.face + i, at.level), to);
    }
};

constexpr i64 unlimited = INT64_MAX;

Region named_region(Context& ctx, GLuint name, GLint level, GLint x, GLint y, GLint z, Extent size)
{
    Texture* texture = ctx.shared->images->textures.find(name);
    require_operation(texture, "there is no such texture");
    const TextureTarget& target = texture->target;
    require_operation(!target.is_multisample() && target.name != GL_TEXTURE_BUFFER,
                      "the texture's images cannot be read");
    require_value(static_cast<u32>(level) < target.max_levels(ctx.caps), "the level is out of range");
    TextureLevel at{*texture, 0, static_cast<u32>(level), false};
    if (!at.image().format) {
        require_value(x == 0 && y == 0 && z == 0 && size == Extent{0, 0, 0}, "the region is outside the image");
        return {at, box_at(0, 0, 0, size)};
    }
    if (target.faces() == 1)
        return {at, checked_region(at, x, y, z, size)};
    require_value(z >= 0 && i64{z} + size.depth <= 6, "the region is outside the cube map");
    require_operation(texture->faces_match(at.level), "the cube map is not complete");
    const pipe::Box box = checked_region(at, x, y, 0, {size.width, size.height});
    at.face = std::min(z, 5);
    return {at, box, size.depth};
}

void get_pixels(Context& ctx, const Region& region, GLenum format, GLenum type, i64 capacity, void* pixels)
{
    const ClientFormat client = client_format(ctx, format, type);
    require_enum(client.base != GL_COLOR_INDEX && client.base != GL_STENCIL_INDEX, "invalid format");
    const InternalFormat* stored = region.at.image().format;
    if (!stored)
        return;
    require_operation(has_all(stored->aspects(), client.aspects) && stored->is_integer() == client.integer,
                      "the format does not match the image's");

    const TextureTarget& target = region.at.target();
    ClientImage destination(ctx, Direction::pack, client, region.dimensions(), target.swap_layers(region.extent()),
                            pixels);
    destination.require_within(capacity);
    if (target.name == GL_TEXTURE_1D_ARRAY)
        destination.take_rows_as_slices();
    destination.write([&](const Pixels& all) {
        region.for_each_image(all, [&](const Image& image, const Pixels& to) {
            for (const Aspect aspect : each_aspect) {
                if (has_any(client.aspects, aspect))
                    download_pixels(ctx, image, aspect, region.box, client, to, Download::get_tex_image);
            }
        });
    });
}

void get_blocks(Context& ctx, const Region& region, i64 capacity, void* pixels)
{
    const InternalFormat* format = region.at.image().format;
    require_operation(format && format->is_compressed(), "the image is not compressed");
    const ClientImage destination(ctx, Direction::pack, format->layout(), region.dimensions(), region.extent(), pixels);
    destination.require_within(capacity);
    destination.write([&](const Pixels& all) {
        region.for_each_image(all,
                              [&](const Image& image, const Pixels& to) { read_blocks(ctx, image, region.box, to); });
    });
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
    get_pixels(ctx, {at, box_at(0, 0, 0, at.image().size)}, format, type, unlimited, pixels);
}

void GetTextureSubImage(Context& ctx, GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                        GLsizei height, GLsizei depth, GLenum format, GLenum type, GLsizei capacity, void* pixels)
{
    get_pixels(ctx, named_region(ctx, texture, level, x, y, z, checked_extent(width, height, depth)), format, type,
               capacity, pixels);
}

void GetCompressedTexImage(Context& ctx, GLenum target, GLint level, void* pixels)
{
    const TextureLevel at = readable_level(ctx, target, level);
    get_blocks(ctx, {at, box_at(0, 0, 0, at.image().size)}, unlimited, pixels);
}

void GetCompressedTextureSubImage(Context& ctx, GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                                  GLsizei height, GLsizei depth, GLsizei capacity, void* pixels)
{
    get_blocks(ctx, named_region(ctx, texture, level, x, y, z, checked_extent(width, height, depth)), capacity, pixels);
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
