// glReadPixels, and the compatibility profile's commands that draw images.

#include "gl_api/images/texture_checks.h"
#include "state_tracker/images/raster_images.h"

#include <cmath>

namespace eka::gl::api {
namespace {

// ES reads one fixed pair for each class of format, and the pair that glGet reports.
bool is_es_read_pair(const Context& ctx, const InternalFormat& source, const ClientFormat& client)
{
    const std::pair pair(client.format, client.type);
    const GLenum type = source.component_type();
    if (pair == natural_format_and_type(ctx, source))
        return true;
    if (source.is_integer())
        return client.format == GL_RGBA_INTEGER && client.type == type;
    if (client.format == GL_BGRA)
        return client.type == GL_UNSIGNED_BYTE && type == GL_UNSIGNED_NORMALIZED;
    return client.format == GL_RGBA && client.type == (type == GL_FLOAT ? GL_FLOAT : GL_UNSIGNED_BYTE);
}

void require_sources(Context& ctx, Framebuffer& framebuffer, Aspect aspects)
{
    framebuffer.require_complete(ctx);
    require_operation(framebuffer.samples() == 0 || framebuffer.is_window(), "the read framebuffer is multisampled");
    for (const Aspect aspect : each_aspect)
        require_operation(!has_any(aspects, aspect) || framebuffer.source(aspect), "there is no buffer to read");
}

void require_targets(Context& ctx, Aspect aspects)
{
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    framebuffer.require_complete(ctx);
    for (const Aspect aspect : {Aspect::depth, Aspect::stencil})
        require_operation(!has_any(aspects, aspect) || framebuffer.source(aspect), "there is no buffer to draw to");
}

pipe::Rect readable_rect(const Framebuffer& framebuffer, i64 x, i64 y, Extent size)
{
    return clip_rect(x, y, x + size.width, y + size.height, {0, 0, framebuffer.width(), framebuffer.height()});
}

} // namespace

void ReadPixels(Context& ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels)
{
    const Extent size = checked_extent(width, height, 1);
    Framebuffer& framebuffer = *ctx.images->read_framebuffer;
    framebuffer.require_complete(ctx);
    const ClientFormat client = client_format(ctx, format, type);
    require_operation(client.base != GL_COLOR_INDEX, "there is no colour index buffer");
    require_sources(ctx, framebuffer, client.aspects);
    require_enum(ctx.is_desktop() || client.aspects == Aspect::color, "invalid format");
    if (client.aspects == Aspect::color) {
        const InternalFormat& source = *framebuffer.source(Aspect::color)->image().format;
        require_operation(source.is_integer() == client.integer, "only one of the formats is an integer format");
        require_operation(ctx.is_desktop() || is_es_read_pair(ctx, source, client),
                          "the format and type do not suit the read buffer");
    }

    ClientImage destination(ctx, Direction::pack, client, 2, size, pixels);
    const pipe::Rect rect = readable_rect(framebuffer, x, y, size);
    if (rect.width == 0)
        return;
    destination.crop(static_cast<u32>(i64{rect.x} - x), static_cast<u32>(i64{rect.y} - y), 0,
                     {rect.width, rect.height});
    destination.write([&](const Pixels& to) {
        for (const Aspect aspect : each_aspect) {
            if (const Attachment* source = has_any(client.aspects, aspect) ? framebuffer.source(aspect) : nullptr)
                download_pixels(ctx, source->image(), aspect, box_of(rect, source->layer), client, to,
                                Download::read_pixels);
        }
    });
}

void DrawPixels(Context& ctx, GLsizei width, GLsizei height, GLenum format, GLenum type, const void* pixels)
{
    const Extent size = checked_extent(width, height, 1);
    require_operation(!is_integer_format(format), "integer pixels cannot be drawn");
    const ClientFormat client = client_format(ctx, format, type);
    require_targets(ctx, client.aspects);
    ClientImage(ctx, Direction::unpack, client, 2, size, pixels).read([&](ConstPixels from) {
        for (const Aspect aspect : each_aspect) {
            from.layout = client.layout_for(aspect);
            if (has_any(client.aspects, aspect))
                draw_image(ctx, {from, size, aspect, client.aspects, client.expand, client.base == GL_COLOR_INDEX});
        }
    });
}

void CopyPixels(Context& ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type)
{
    const Extent size = checked_extent(width, height, 1);
    require_enum(type == GL_COLOR || type == GL_DEPTH || type == GL_STENCIL || type == GL_DEPTH_STENCIL,
                 "invalid type");
    const Aspect aspects = type == GL_DEPTH_STENCIL ? Aspect::depth_stencil : each_aspect[type - GL_COLOR];
    Framebuffer& framebuffer = *ctx.images->read_framebuffer;
    require_sources(ctx, framebuffer, aspects);
    require_targets(ctx, aspects);
    require_operation(aspects != Aspect::color || !framebuffer.source(aspects)->image().format->is_integer(),
                      "integer pixels cannot be drawn");
    const pipe::Rect rect = readable_rect(framebuffer, x, y, size);
    for (const Aspect aspect : each_aspect) {
        if (rect.width == 0 || !has_any(aspects, aspect))
            continue;
        const Attachment& source = *framebuffer.source(aspect);
        const Extent extent{rect.width, rect.height};
        const PixelBuffer held(channel_layout(plane_format(source.image().stored, aspect)), extent);
        read_image(ctx, source.image(), box_of(rect, source.layer), aspect,
                   [&](const ConstPixels& from) { copy_pixels(held, from, extent); });
        draw_image(ctx, {held, extent, aspect, aspects, reading_swizzle(source.image().format->base), false,
                         static_cast<u32>(i64{rect.x} - x), static_cast<u32>(i64{rect.y} - y)});
    }
}

void Bitmap(Context& ctx, GLsizei width, GLsizei height, GLfloat x_origin, GLfloat y_origin, GLfloat x_move,
            GLfloat y_move, const GLubyte* bitmap)
{
    const Extent size = checked_extent(width, height, 1);
    require_targets(ctx, Aspect::color);
    RasterPosition& raster = ctx.state.raster;
    if (!raster.valid)
        return;
    // The margin keeps a position that rounding left just short of a whole number on that number.
    constexpr float margin = 1e-4F;
    const float x = std::floor(raster.window[0] - x_origin + margin),
                y = std::floor(raster.window[1] - y_origin + margin);
    ClientImage(ctx, Direction::unpack, client_format(ctx, GL_COLOR_INDEX, GL_BITMAP), 2, size, bitmap)
        .read([&](const ConstPixels& bits) { draw_bitmap(ctx, bits, size, x, y); });
    raster.window[0] += x_move;
    raster.window[1] += y_move;
}

void Accum(Context& ctx, GLenum operation, GLfloat value)
{
    require_enum(operation >= GL_ACCUM && operation <= GL_ADD, "invalid operation");
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    require_operation(framebuffer.drawable && framebuffer.drawable->visual.accum_bits,
                      "there is no accumulation buffer");
    require_operation(framebuffer.drawable == ctx.images->read_framebuffer->drawable,
                      "the read and draw framebuffers differ");
    framebuffer.require_complete(ctx);
    const pipe::Rect rect = writable_rect(ctx, framebuffer);
    if (rect.width != 0 && !ctx.state.enabled.rasterizer_discard && ctx.should_render())
        accumulate(ctx, operation, value, rect);
}

} // namespace eka::gl::api
