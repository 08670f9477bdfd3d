// glCopyTexImage and glCopyTexSubImage.

#include "gl_api/images/texture_checks.h"
#include "util/format/compression.h"

namespace eka::gl::api {
namespace {

Framebuffer& checked_read_framebuffer(Context& ctx)
{
    Framebuffer& framebuffer = *ctx.images->read_framebuffer;
    framebuffer.require_complete(ctx);
    require_operation(framebuffer.samples() == 0 || framebuffer.is_window(), "the read framebuffer is multisampled");
    return framebuffer;
}

// ES 3.2, "Alternate Texture Image Specification Commands": a copy may drop channels but neither adds nor converts.
void check_es_copy(const InternalFormat& to, const InternalFormat& from)
{
    const Swizzle wanted = reading_swizzle(to.base), present = reading_swizzle(from.base);
    for (u32 c = 0; c < 4; ++c)
        require_operation(wanted[c] > Channel::a || present[c] == wanted[c], "the read buffer lacks a channel");
    require_operation(to.aspects() == Aspect::color && !to.is_compressed() && to.name != GL_RGB9_E5 &&
                          to.component_type() == from.component_type() && to.layout().srgb == from.layout().srgb,
                      "the read buffer's format does not convert to the texture's");
}

void check_copy(const Context& ctx, const Framebuffer& framebuffer, const InternalFormat& to)
{
    require_operation(!to.is_compressed() || can_encode(to.format), "GL does not compress to this format");
    for (const Aspect aspect : each_aspect)
        require_operation(!has_any(to.aspects(), aspect) || framebuffer.source(aspect), "there is no buffer to read");
    if (to.aspects() == Aspect::color) {
        require_operation(to.is_integer() == framebuffer.source(Aspect::color)->image().format->is_integer(),
                          "only one of the formats is an integer format");
    }
    if (ctx.is_es())
        check_es_copy(
            to, *framebuffer.source(to.aspects() == Aspect::color ? Aspect::color : Aspect::depth)->image().format);
}

// The images to read, held so that they survive the redefinition of the texture that they belong to.
struct Source {
    Source(const Framebuffer& framebuffer, Aspect aspects) : bounds{0, 0, framebuffer.width(), framebuffer.height()}
    {
        const Attachment& attachment = *framebuffer.source(aspects == Aspect::color ? Aspect::color : Aspect::depth);
        image = attachment.image();
        layer = attachment.layer;
    }

    pipe::Rect bounds;
    Image image;
    u32 layer;
};

void copy_on_host(Context& ctx, Image& to, const pipe::Box& to_box, const Image& from, const pipe::Box& from_box)
{
    const Extent size = extent_of(from_box);
    for (const Aspect aspect : each_aspect) {
        if (!has_any(to.format->aspects(), aspect))
            continue;
        const PixelBuffer held(channel_layout(plane_format(from.stored, aspect)), size);
        read_image(ctx, from, from_box, aspect, [&](const ConstPixels& pixels) { copy_pixels(held, pixels, size); });
        write_image(ctx, to, to_box, aspect, [&](Pixels pixels) {
            if (to_box.height != from_box.height)
                pixels.row_pitch = pixels.slice_pitch;
            transfer_pixels(ctx, aspect, pixels, held, size, reading_swizzle(from.format->base));
        });
    }
}

void copy_region(Context& ctx, const TextureLevel& at, pipe::Box box, const Source& source, i64 x, i64 y)
{
    Image& image = at.defined_image();
    const bool rows_are_layers = at.target().name == GL_TEXTURE_1D_ARRAY;
    const pipe::Rect rect =
        clip_rect(x, y, x + box.width, y + (rows_are_layers ? box.depth : box.height), source.bounds);
    if (rect.width == 0)
        return;
    box.x += static_cast<i32>(rect.x - x);
    box.width = static_cast<i32>(rect.width);
    (rows_are_layers ? box.z : box.y) += static_cast<i32>(rect.y - y);
    (rows_are_layers ? box.depth : box.height) = static_cast<i32>(rect.height);
    const u32 block = image.format->layout().block_size;
    if (box.x % block != 0 || box.y % block != 0)
        return; // Clipping left part of a block, whose other texels GL leaves undefined; so are these, then.

    const Aspect aspects = image.format->aspects();
    const InternalFormat& from = *source.image.format;
    const bool device_converts = !rows_are_layers && !image.format->is_compressed() &&
                                 has_any(ctx.screen.format_uses(image.stored), pipe::FormatUse::render) &&
                                 (!from.is_integer() || from.component_type() == image.format->component_type());
    if (device_converts && !ctx.images->transfer.changes(aspects)) {
        pipe::Blit blit = plain_blit(image, box, source.image, box_of(rect, source.layer), aspects);
        if (aspects == Aspect::color)
            blit.swizzle = copying_swizzle(from, *image.format);
        ctx.pipe->blit(blit);
    } else {
        copy_on_host(ctx, image, box, source.image, box_of(rect, source.layer));
    }
    update_mipmaps(ctx, at);
}

const InternalFormat& copy_format(const Context& ctx, const Framebuffer& framebuffer, GLenum name)
{
    const InternalFormat* format = name > 4 ? find_internal_format(ctx, name) : nullptr;
    require_enum(format && format->aspects() != Aspect::stencil, "invalid internal format");
    if (ctx.is_desktop() || !format->is(FormatTrait::unsized) || format->aspects() != Aspect::color)
        return *format;
    const Attachment* source = framebuffer.source(Aspect::color);
    if (source && source->image().format->base == name && !source->image().format->is_integer())
        return *source->image().format;
    return *effective_es_format(name, GL_UNSIGNED_BYTE);
}

void copy_tex_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                    Extent size, GLint border)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::refused);
    const Framebuffer& framebuffer = checked_read_framebuffer(ctx);
    const Extent inner = size_within_border(ctx, at.target(), size, border);
    Image image = describe_image(ctx, copy_format(ctx, framebuffer, internalformat), inner);
    image.requested = internalformat;
    check_format_for_target(at.target(), *image.format);
    check_copy(ctx, framebuffer, *image.format);
    accept_image(ctx, at, image);

    const Source source(framebuffer, image.format->aspects());
    at.texture.define_image(ctx, at.face, at.level, std::move(image));
    const i64 row_border = at.target().dim == nir::TextureDim::d1 ? 0 : border;
    copy_region(ctx, at, box_at(0, 0, 0, inner), source, i64{x} + border, y + row_border);
}

void copy_tex_sub_image(Context& ctx, u32 dimensions, GLenum target, GLint level, GLint xoffset, GLint yoffset,
                        GLint zoffset, GLint x, GLint y, Extent size)
{
    const TextureLevel at = texture_level(ctx, dimensions, target, level, Proxies::refused);
    const Framebuffer& framebuffer = checked_read_framebuffer(ctx);
    const pipe::Box box = checked_region(at, xoffset, yoffset, zoffset, size);
    check_copy(ctx, framebuffer, *at.image().format);
    copy_region(ctx, at, box, Source(framebuffer, at.image().format->aspects()), x, y);
}

} // namespace

void CopyTexImage1D(Context& ctx, GLenum target, GLint level, GLenum internalformat, GLint x, GLint y, GLsizei width,
                    GLint border)
{
    copy_tex_image(ctx, 1, target, level, internalformat, x, y, checked_extent(width, 1, 1), border);
}

void CopyTexImage2D(Context& ctx, GLenum target, GLint level, GLenum internalformat, GLint x, GLint y, GLsizei width,
                    GLsizei height, GLint border)
{
    copy_tex_image(ctx, 2, target, level, internalformat, x, y, checked_extent(width, height, 1), border);
}

void CopyTexSubImage1D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint x, GLint y, GLsizei width)
{
    copy_tex_sub_image(ctx, 1, target, level, xoffset, 0, 0, x, y, checked_extent(width, 1, 1));
}

void CopyTexSubImage2D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
                       GLsizei width, GLsizei height)
{
    copy_tex_sub_image(ctx, 2, target, level, xoffset, yoffset, 0, x, y, checked_extent(width, height, 1));
}

void CopyTexSubImage3D(Context& ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset, GLint x,
                       GLint y, GLsizei width, GLsizei height)
{
    copy_tex_sub_image(ctx, 3, target, level, xoffset, yoffset, zoffset, x, y, checked_extent(width, height, 1));
}

} // namespace eka::gl::api
