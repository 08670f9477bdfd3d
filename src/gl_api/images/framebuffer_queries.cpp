#include "gl_api/images/framebuffer_checks.h"

namespace eka::gl::api {
namespace {

const Attachment& window_attachment(Context& ctx, Framebuffer& window, GLenum name)
{
    static const Attachment absent;
    window.status(ctx);
    if (name == GL_DEPTH || name == GL_STENCIL)
        return window.attachments[name == GL_DEPTH ? depth_attachment : stencil_attachment];
    require_enum(ctx.is_es() ? name == GL_BACK : name >= GL_FRONT_LEFT && name <= GL_BACK_RIGHT, "invalid attachment");
    if (window.attachments_named(name) == 0)
        return absent;
    // The front buffer is made on demand, and is just like the back one.
    return window.attachments[window.attachments[window_back] ? window_back : window_front];
}

const Attachment& object_attachment(const Framebuffer& framebuffer, GLenum name)
{
    const Attachment& first = framebuffer.attachments[std::countr_zero(attachment_points(name))];
    require_operation(name != GL_DEPTH_STENCIL_ATTACHMENT || first == framebuffer.attachments[stencil_attachment],
                      "depth and stencil are different images");
    return first;
}

u32 texture_parameter(const Context& ctx, const Attachment& attachment, GLenum name)
{
    switch (attachment.texture ? name : GL_NONE) {
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL: return attachment.level;
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER: return attachment.layer;
    case GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE:
        return attachment.texture->target.faces() > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment.face : GL_NONE;
    case GL_FRAMEBUFFER_ATTACHMENT_LAYERED:
        require_enum(ctx.has(Since{0, 0, 32}), "invalid parameter name");
        return attachment.layered;
    default: fail(GL_INVALID_ENUM, "invalid parameter name");
    }
}

u32 attachment_parameter(Context& ctx, Framebuffer& framebuffer, GLenum point, GLenum name)
{
    const bool is_window = framebuffer.is_window();
    const Attachment& attachment =
        is_window ? window_attachment(ctx, framebuffer, point) : object_attachment(framebuffer, point);
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        return !attachment          ? GL_NONE
               : is_window          ? GL_FRAMEBUFFER_DEFAULT
               : attachment.texture ? GL_TEXTURE
                                    : GL_RENDERBUFFER;
    }
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) {
        require_enum(!is_window || !attachment, "the default framebuffer's buffers have no names");
        return attachment.texture.name() + attachment.renderbuffer.name();
    }
    require_operation(static_cast<bool>(attachment), "nothing is attached");

    const Image& image = attachment.image();
    switch (name) {
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE: return image.bits(Component::red);
    case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE: return image.bits(Component::green);
    case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE: return image.bits(Component::blue);
    case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE: return image.bits(Component::alpha);
    case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE: return image.bits(Component::depth);
    case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE: return image.bits(Component::stencil);
    case GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING:
        return image.format && image.format->layout().srgb ? GL_SRGB : GL_LINEAR;
    case GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE:
        require_operation(point != GL_DEPTH_STENCIL_ATTACHMENT, "depth and stencil have different types");
        if (point == GL_STENCIL_ATTACHMENT || point == GL_STENCIL)
            return ctx.is_compatibility() ? GL_INDEX : GL_UNSIGNED_INT;
        return image.format ? image.format->component_type() : GL_NONE;
    default: return texture_parameter(ctx, attachment, name);
    }
}

} // namespace

void GetFramebufferAttachmentParameteriv(Context& ctx, GLenum target, GLenum attachment, GLenum pname, GLint* params)
{
    *params = static_cast<GLint>(attachment_parameter(ctx, framebuffer_at(ctx, target), attachment, pname));
}

void GetMultisamplefv(Context& ctx, GLenum pname, GLuint index, GLfloat* values)
{
    require_enum(pname == GL_SAMPLE_POSITION, "the parameter must be GL_SAMPLE_POSITION");
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    framebuffer.status(ctx);
    require_value(index < framebuffer.samples(), "there is no such sample");
    const auto [x, y] = ctx.screen.sample_position(framebuffer.samples(), index);
    values[0] = x;
    values[1] = y;
}

} // namespace eka::gl::api
