#include "gl_api/images/texture_checks.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl::api {
namespace {

Renderbuffer& bound_renderbuffer(Context& ctx, GLenum target)
{
    require_enum(target == GL_RENDERBUFFER, "the target must be GL_RENDERBUFFER");
    require_operation(ctx.images->renderbuffer.get(), "no renderbuffer is bound");
    return *ctx.images->renderbuffer;
}

} // namespace

void GenRenderbuffers(Context& ctx, GLsizei n, GLuint* renderbuffers)
{
    ctx.shared->images->renderbuffers.reserve(n, renderbuffers);
}

GLboolean IsRenderbuffer(Context& ctx, GLuint renderbuffer)
{
    return ctx.shared->images->renderbuffers.find(renderbuffer) != nullptr;
}

void BindRenderbuffer(Context& ctx, GLenum target, GLuint name)
{
    require_enum(target == GL_RENDERBUFFER, "the target must be GL_RENDERBUFFER");
    ctx.images->renderbuffer = object_to_bind(ctx.shared->images->renderbuffers, name, ctx.is_core());
}

void BindRenderbufferEXT(Context& ctx, GLenum target, GLuint name)
{
    BindRenderbuffer(ctx, target, name);
}

void DeleteRenderbuffers(Context& ctx, GLsizei n, const GLuint* renderbuffers)
{
    delete_objects(ctx.shared->images->renderbuffers, n, renderbuffers, [&](Renderbuffer& renderbuffer) {
        if (ctx.images->renderbuffer == &renderbuffer)
            ctx.images->renderbuffer = nullptr;
        ctx.images->draw_framebuffer->detach(ctx, renderbuffer);
        ctx.images->read_framebuffer->detach(ctx, renderbuffer);
    });
}

void RenderbufferStorageMultisample(Context& ctx, GLenum target, GLsizei samples, GLenum internalformat, GLsizei width,
                                    GLsizei height)
{
    Renderbuffer& renderbuffer = bound_renderbuffer(ctx, target);
    const InternalFormat* format = internalformat > 4 ? find_internal_format(ctx, internalformat) : nullptr;
    // On the desktop, a plain format that cannot be rendered to only makes its framebuffer incomplete.
    require_enum(format && (ctx.is_es() ? is_renderable(ctx, *format) && !format->is(FormatTrait::unsized)
                                        : !format->is_compressed() && !format->is(FormatTrait::generic_compressed)),
                 "the format is not renderable");
    const Extent size = checked_extent(width, height, 1);
    require_value(std::max(size.width, size.height) <= ctx.caps.max_framebuffer_size, "the size is too large");
    require_value(samples >= 0, "the sample count is negative");
    require_operation(samples == 0 || !format->is_integer() || ctx.has(Since{0, 0, 31}),
                      "ES 3.0 has no multisampled integer formats");

    const u32 chosen = samples ? choose_samples(ctx, *format, samples) : 1;
    renderbuffer.image = create_image(ctx, *format, size, chosen);
    renderbuffer.empty_samples = size.empty() && samples ? chosen : 0;
    if (renderbuffer.was_attached)
        invalidate_framebuffers(ctx);
}

void RenderbufferStorage(Context& ctx, GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    RenderbufferStorageMultisample(ctx, target, 0, internalformat, width, height);
}

void GetRenderbufferParameteriv(Context& ctx, GLenum target, GLenum pname, GLint* params)
{
    const Renderbuffer& renderbuffer = bound_renderbuffer(ctx, target);
    const Image& image = renderbuffer.image;
    *params = static_cast<GLint>([&]() -> u32 {
        switch (pname) {
        case GL_RENDERBUFFER_WIDTH: return image.size.width;
        case GL_RENDERBUFFER_HEIGHT: return image.size.height;
        case GL_RENDERBUFFER_INTERNAL_FORMAT: return !image.format && ctx.is_es() ? GL_RGBA4 : image.requested;
        case GL_RENDERBUFFER_SAMPLES: return image.samples() + renderbuffer.empty_samples;
        case GL_RENDERBUFFER_RED_SIZE: return image.bits(Component::red);
        case GL_RENDERBUFFER_GREEN_SIZE: return image.bits(Component::green);
        case GL_RENDERBUFFER_BLUE_SIZE: return image.bits(Component::blue);
        case GL_RENDERBUFFER_ALPHA_SIZE: return image.bits(Component::alpha);
        case GL_RENDERBUFFER_DEPTH_SIZE: return image.bits(Component::depth);
        case GL_RENDERBUFFER_STENCIL_SIZE: return image.bits(Component::stencil);
        default: fail(GL_INVALID_ENUM, "invalid parameter name");
        }
    }());
}

} // namespace eka::gl::api
