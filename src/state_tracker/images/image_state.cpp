#include "state_tracker/images/image_state.h"

namespace eka::gl {
namespace {

void set_initial_buffers(Context& ctx, const Visual& visual)
{
    const GLenum buffer = visual.double_buffered || ctx.is_es() ? GL_BACK : GL_FRONT;
    set_draw_buffers(ctx, *ctx.images->draw_window, {buffer});
    set_read_buffer(ctx, *ctx.images->read_window, buffer);
}

template <typename Change>
void change_framebuffer(Context& ctx, Framebuffer& framebuffer, const Change& change)
{
    const auto apply = [&](Framebuffer& each) {
        change(each);
        each.invalidate(ctx);
    };
    if (!framebuffer.is_window())
        return apply(framebuffer);
    apply(*ctx.images->draw_window);
    apply(*ctx.images->read_window);
}

} // namespace

std::shared_ptr<SharedImages> create_shared_images()
{
    return std::make_shared<SharedImages>();
}

std::shared_ptr<ImageState> create_image_state(Context& ctx)
{
    const auto images = std::make_shared<ImageState>();
    for (const TextureTarget& target : texture_targets())
        images->default_textures[target.slot()] = make_ref<Texture>(ctx, target);
    images->draw_framebuffer = images->draw_window = make_ref<Framebuffer>();
    images->read_framebuffer = images->read_window = make_ref<Framebuffer>();
    for (Framebuffer* window : {images->draw_window.get(), images->read_window.get()})
        window->draw_buffers[0] = window->read_buffer = GL_NONE;
    return images;
}

Texture& texture_for(Context& ctx, const ImageTarget& target)
{
    if (!target.is_proxy)
        return bound_texture(ctx, *target.target);
    Ref<Texture>& proxy = ctx.images->proxies[target.target->slot()];
    if (!proxy)
        proxy = make_ref<Texture>(ctx, *target.target);
    return *proxy;
}

void set_draw_buffers(Context& ctx, Framebuffer& framebuffer, const std::array<GLenum, max_draw_buffers>& buffers)
{
    if (framebuffer.draw_buffers != buffers)
        change_framebuffer(ctx, framebuffer, [&](Framebuffer& each) { each.draw_buffers = buffers; });
}

void set_read_buffer(Context& ctx, Framebuffer& framebuffer, GLenum buffer)
{
    if (framebuffer.read_buffer != buffer)
        change_framebuffer(ctx, framebuffer, [&](Framebuffer& each) { each.read_buffer = buffer; });
}

void set_drawables(Context& ctx, Drawable* draw, Drawable* read)
{
    ImageState& images = *ctx.images;
    images.drew_to_front = false;
    for (const auto& [window, drawable] :
         {std::pair(images.draw_window.get(), draw), std::pair(images.read_window.get(), read)}) {
        window->drawable = drawable;
        window->attachments = {};
        window->invalidate(ctx);
    }
    if (draw && !std::exchange(images.had_drawable, true))
        set_initial_buffers(ctx, draw->visual);
    update_drawables(ctx);
}

void update_drawables(Context& ctx)
{
    Framebuffer& draw = *ctx.images->draw_window;
    Drawable* read = ctx.images->read_window->drawable;
    if (read && read != draw.drawable)
        read->update();
    if (!draw.drawable)
        return;
    draw.drawable->update();
    if (draw.drawable->generation != draw.drawable_generation)
        draw.invalidate(ctx);
}

void flush_front_buffer(Context& ctx)
{
    Drawable* drawable = ctx.images->draw_window->drawable;
    if (!std::exchange(ctx.images->drew_to_front, false) || !drawable)
        return;
    drawable->present_front(*ctx.pipe);
    ctx.dirty |= Dirty::framebuffer; // So that the next draw is noticed.
}

std::string* image_object_label(Context& ctx, u32 identifier, u32 name)
{
    SharedImages& shared = *ctx.shared->images;
    Object* object = nullptr;
    switch (identifier) {
    case GL_TEXTURE: object = shared.textures.find(name); break;
    case GL_SAMPLER: object = shared.samplers.find(name); break;
    case GL_RENDERBUFFER: object = shared.renderbuffers.find(name); break;
    case GL_FRAMEBUFFER: object = ctx.images->framebuffers.find(name); break;
    default: break;
    }
    return object ? &object->label : nullptr;
}

} // namespace eka::gl
