#include "gl_api/images/framebuffer_checks.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl::api {
namespace {

void bind_for_drawing(Context& ctx, Framebuffer* framebuffer)
{
    ctx.set(ctx.images->draw_framebuffer, framebuffer ? framebuffer : ctx.images->draw_window.get(),
            Dirty::framebuffer);
}

void bind_for_reading(Context& ctx, Framebuffer* framebuffer)
{
    ctx.images->read_framebuffer = framebuffer ? framebuffer : ctx.images->read_window.get();
}

void attach(Context& ctx, GLenum target, GLenum name, const Attachment& attachment)
{
    Framebuffer& framebuffer = framebuffer_at(ctx, target);
    require_operation(!framebuffer.is_window(), "the default framebuffer is bound");
    for (const u32 point : SetBits(attachment_points(name)))
        framebuffer.attach(ctx, point, attachment);
}

// An empty attachment for texture 0.
Attachment texture_attachment(Context& ctx, GLenum target, GLuint name, GLint level, GLenum error_if_absent)
{
    framebuffer_at(ctx, target);
    if (name == 0)
        return {};
    Texture* texture = ctx.shared->images->textures.find(name);
    require(texture, error_if_absent, "there is no such texture");
    require_operation(texture->target.name != GL_TEXTURE_BUFFER, "a buffer texture cannot be attached");
    return {.texture = texture, .level = static_cast<u32>(level)};
}

void attach_texture(Context& ctx, GLenum target, GLenum name, const Attachment& attachment)
{
    if (const Texture* texture = attachment.texture.get()) {
        const TextureTarget& kind = texture->target;
        require_value(attachment.layer < kind.max_size(ctx.caps).depth, "the layer is out of range");
        require_value(attachment.level <
                          (texture->immutable_levels ? texture->immutable_levels : kind.max_levels(ctx.caps)),
                      "the level is out of range");
    }
    attach(ctx, target, name, attachment);
}

void attach_image(Context& ctx, u32 dimensions, GLenum target, GLenum name, GLenum image_target, GLuint texture,
                  GLint level, GLint layer)
{
    Attachment attachment = texture_attachment(ctx, target, texture, level, GL_INVALID_OPERATION);
    if (attachment) {
        const ImageTarget found = find_image_target(ctx, image_target);
        require(found.target && !found.is_proxy,
                image_target == GL_TEXTURE_CUBE_MAP ? GL_INVALID_OPERATION : GL_INVALID_ENUM, "invalid texture target");
        require_operation(found.target->dimensions == dimensions && !found.target->arrayed,
                          "the texture target does not suit the command");
        require_operation(found.target == &attachment.texture->target, "the texture has another target");
        attachment.face = found.face;
        attachment.layer = layer;
    }
    attach_texture(ctx, target, name, attachment);
}

bool is_window_buffer(const Context& ctx, GLenum buffer)
{
    if (ctx.is_es())
        return buffer == GL_BACK;
    return buffer >= GL_FRONT_LEFT && buffer <= (ctx.is_core() ? GL_FRONT_AND_BACK : GL_AUX3);
}

void check_buffer(const Context& ctx, const Framebuffer& framebuffer, GLenum buffer)
{
    if (buffer == GL_NONE)
        return;
    require_enum(is_window_buffer(ctx, buffer) || buffer - GL_COLOR_ATTACHMENT0 < color_attachment_names,
                 "invalid buffer");
    const bool lacks_back = ctx.is_desktop() && framebuffer.drawable && !framebuffer.drawable->visual.double_buffered;
    require_operation(framebuffer.attachments_named(buffer) != 0 && !(buffer == GL_BACK && lacks_back),
                      "the framebuffer has no such buffer");
}

struct DefaultParameter {
    u32& value;
    u32 limit;
};

DefaultParameter default_parameter(Context& ctx, GLenum target, GLenum name)
{
    Framebuffer& framebuffer = framebuffer_at(ctx, target);
    FramebufferDefaults& defaults = framebuffer.defaults;
    require_enum(name >= GL_FRAMEBUFFER_DEFAULT_WIDTH && name <= GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS,
                 "invalid parameter name");
    require_operation(!framebuffer.is_window(), "the default framebuffer is bound");
    switch (name) {
    case GL_FRAMEBUFFER_DEFAULT_WIDTH: return {defaults.width, ctx.caps.max_framebuffer_size};
    case GL_FRAMEBUFFER_DEFAULT_HEIGHT: return {defaults.height, ctx.caps.max_framebuffer_size};
    case GL_FRAMEBUFFER_DEFAULT_LAYERS: return {defaults.layers, ctx.caps.max_array_layers};
    case GL_FRAMEBUFFER_DEFAULT_SAMPLES: return {defaults.samples, max_samples(ctx)};
    default: return {defaults.fixed_sample_locations, GL_TRUE};
    }
}

} // namespace

void FramebufferParameteri(Context& ctx, GLenum target, GLenum name, GLint param)
{
    const auto [value, limit] = default_parameter(ctx, target, name);
    const u32 wanted = name == GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS ? param != 0 : param;
    require_value(wanted <= limit, "the value is out of range");
    value = wanted;
    framebuffer_at(ctx, target).invalidate(ctx);
}

void GetFramebufferParameteriv(Context& ctx, GLenum target, GLenum name, GLint* params)
{
    *params = static_cast<GLint>(default_parameter(ctx, target, name).value);
}

void GenFramebuffers(Context& ctx, GLsizei n, GLuint* framebuffers)
{
    ctx.images->framebuffers.reserve(n, framebuffers);
}

GLboolean IsFramebuffer(Context& ctx, GLuint framebuffer)
{
    return ctx.images->framebuffers.find(framebuffer) != nullptr;
}

void BindFramebuffer(Context& ctx, GLenum target, GLuint name)
{
    framebuffer_at(ctx, target);
    Framebuffer* framebuffer = object_to_bind(ctx.images->framebuffers, name, ctx.is_core());
    if (target != GL_READ_FRAMEBUFFER)
        bind_for_drawing(ctx, framebuffer);
    if (target != GL_DRAW_FRAMEBUFFER)
        bind_for_reading(ctx, framebuffer);
}

void BindFramebufferEXT(Context& ctx, GLenum target, GLuint name)
{
    BindFramebuffer(ctx, target, name);
}

void DeleteFramebuffers(Context& ctx, GLsizei n, const GLuint* framebuffers)
{
    delete_objects(ctx.images->framebuffers, n, framebuffers, [&](Framebuffer& framebuffer) {
        if (ctx.images->draw_framebuffer == &framebuffer)
            bind_for_drawing(ctx, nullptr);
        if (ctx.images->read_framebuffer == &framebuffer)
            bind_for_reading(ctx, nullptr);
    });
}

GLenum CheckFramebufferStatus(Context& ctx, GLenum target)
{
    return framebuffer_at(ctx, target).status(ctx);
}

void FramebufferRenderbuffer(Context& ctx, GLenum target, GLenum attachment, GLenum renderbuffer_target, GLuint name)
{
    require_enum(renderbuffer_target == GL_RENDERBUFFER, "the renderbuffer target must be GL_RENDERBUFFER");
    framebuffer_at(ctx, target);
    Renderbuffer* renderbuffer = ctx.shared->images->renderbuffers.find(name);
    require_operation(renderbuffer || name == 0, "there is no such renderbuffer");
    attach(ctx, target, attachment, {.renderbuffer = renderbuffer});
}

void FramebufferTexture1D(Context& ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture, GLint level)
{
    attach_image(ctx, 1, target, attachment, textarget, texture, level, 0);
}

void FramebufferTexture2D(Context& ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture, GLint level)
{
    attach_image(ctx, 2, target, attachment, textarget, texture, level, 0);
}

void FramebufferTexture3D(Context& ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture, GLint level,
                          GLint zoffset)
{
    attach_image(ctx, 3, target, attachment, textarget, texture, level, zoffset);
}

void FramebufferTextureLayer(Context& ctx, GLenum target, GLenum name, GLuint texture, GLint level, GLint layer)
{
    Attachment attachment = texture_attachment(ctx, target, texture, level, GL_INVALID_OPERATION);
    if (attachment) {
        const TextureTarget& kind = attachment.texture->target;
        require_operation(kind.is_layered() && (kind.faces() == 1 || ctx.is_desktop()), "the texture has no layers");
        require_value(kind.faces() == 1 || static_cast<u32>(layer) < kind.faces(), "there is no such face");
        (kind.faces() == 1 ? attachment.layer : attachment.face) = layer;
    }
    attach_texture(ctx, target, name, attachment);
}

void FramebufferTexture(Context& ctx, GLenum target, GLenum name, GLuint texture, GLint level)
{
    Attachment attachment = texture_attachment(ctx, target, texture, level, GL_INVALID_VALUE);
    attachment.layered = attachment && attachment.texture->target.is_layered();
    attach_texture(ctx, target, name, attachment);
}

void DrawBuffer(Context& ctx, GLenum buffer)
{
    check_buffer(ctx, *ctx.images->draw_framebuffer, buffer);
    set_draw_buffers(ctx, *ctx.images->draw_framebuffer, {buffer});
}

void DrawBuffers(Context& ctx, GLsizei n, const GLenum* names)
{
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    require_value(static_cast<u32>(n) <= max_draw_buffers, "the count is out of range");
    require_operation(ctx.is_desktop() || !framebuffer.is_window() || n == 1,
                      "the default framebuffer takes one buffer");
    std::array<GLenum, max_draw_buffers> buffers{};
    u32 used = 0;
    for (GLsizei i = 0; i < n; ++i) {
        const GLenum buffer = buffers[i] = names[i];
        const bool names_several = buffer >= GL_FRONT && buffer <= GL_FRONT_AND_BACK;
        require_enum(!names_several || (buffer == GL_BACK && ctx.has(Since{45, 45, 0})),
                     "a name means several buffers");
        check_buffer(ctx, framebuffer, buffer);
        const u32 named = framebuffer.attachments_named(buffer);
        require_operation(!(used & named), "a buffer is named twice");
        require_operation(ctx.is_desktop() || framebuffer.is_window() || named == 0 || named == 1u << i,
                          "on ES, draw buffer i can only be colour attachment i");
        used |= named;
    }
    set_draw_buffers(ctx, framebuffer, buffers);
}

void ReadBuffer(Context& ctx, GLenum buffer)
{
    check_buffer(ctx, *ctx.images->read_framebuffer, buffer);
    set_read_buffer(ctx, *ctx.images->read_framebuffer, buffer);
}

// Invalidation is a hint, and keeping the contents is one way to take it.
void InvalidateSubFramebuffer(Context& ctx, GLenum target, GLsizei count, const GLenum* attachments, GLint, GLint,
                              GLsizei width, GLsizei height)
{
    const Framebuffer& framebuffer = framebuffer_at(ctx, target);
    require_value(count >= 0 && width >= 0 && height >= 0, "a count or size is negative");
    for (const GLenum name : std::span(attachments, count)) {
        if (!framebuffer.is_window()) {
            attachment_points(name);
            continue;
        }
        const bool is_one_buffer = ctx.is_desktop() && name >= GL_FRONT_LEFT && name <= GL_BACK_RIGHT;
        require_enum(name == GL_COLOR || name == GL_DEPTH || name == GL_STENCIL || is_one_buffer, "invalid attachment");
    }
}

void InvalidateFramebuffer(Context& ctx, GLenum target, GLsizei count, const GLenum* attachments)
{
    InvalidateSubFramebuffer(ctx, target, count, attachments, 0, 0, 0, 0);
}

void DiscardFramebufferEXT(Context& ctx, GLenum target, GLsizei count, const GLenum* attachments)
{
    require_enum(target == GL_FRAMEBUFFER, "the target must be GL_FRAMEBUFFER");
    InvalidateFramebuffer(ctx, target, count, attachments);
}

} // namespace eka::gl::api
