#include "state_tracker/images/framebuffer.h"

#include "state_tracker/images/image_state.h"

#include <algorithm>

namespace eka::gl {
namespace {

u32 layer_count(const Attachment& attachment)
{
    return attachment.layered ? attachment.image().size.depth * attachment.texture->target.faces() : 1;
}

bool is_attachment_complete(const Context& ctx, const Attachment& attachment, u32 point)
{
    const Image& image = attachment.image();
    if (!image.storage || attachment.layer >= image.size.depth)
        return false;
    if (attachment.layered && !attachment.texture->faces_match(attachment.level))
        return false;
    const Aspect needed = point == depth_attachment     ? Aspect::depth
                          : point == stencil_attachment ? Aspect::stencil
                                                        : Aspect::color;
    return has_any(image.format->aspects(), needed) && is_renderable(ctx, *image.format);
}

const InternalFormat& window_color_format(const Visual& visual)
{
    if (visual.color == Format::r5g6b5_unorm)
        return internal_format(GL_RGB565);
    if (visual.srgb_capable)
        return internal_format(visual.alpha_bits ? GL_SRGB8_ALPHA8 : GL_SRGB8);
    return internal_format(visual.alpha_bits ? GL_RGBA8 : GL_RGB8);
}

const InternalFormat& window_depth_format(const Visual& visual)
{
    if (visual.stencil_bits)
        return internal_format(layout_of(visual.depth_stencil).depth_bits ? GL_DEPTH24_STENCIL8 : GL_STENCIL_INDEX8);
    return internal_format(GL_DEPTH_COMPONENT24);
}

} // namespace

void invalidate_framebuffers(Context& ctx)
{
    ++ctx.shared->images->storage_generation;
    ctx.mark_shared(Dirty::framebuffer);
}

void Framebuffer::invalidate(Context& ctx)
{
    checked_ = false;
    if (ctx.images->draw_framebuffer == this)
        ctx.dirty |= Dirty::framebuffer;
}

void Framebuffer::attach(Context& ctx, u32 point, const Attachment& attachment)
{
    if (attachments[point] == attachment)
        return;
    attachments[point] = attachment;
    surfaces_[point] = {};
    if (attachment)
        (attachment.texture ? attachment.texture->was_attached : attachment.renderbuffer->was_attached) = true;
    invalidate(ctx);
}

void Framebuffer::detach(Context& ctx, const Object& object)
{
    for (u32 point = 0; point < attachment_count; ++point) {
        if (attachments[point].texture.get() == &object || attachments[point].renderbuffer.get() == &object)
            attach(ctx, point, {});
    }
}

u32 Framebuffer::attachments_named(GLenum buffer) const
{
    if (!is_window())
        return buffer - GL_COLOR_ATTACHMENT0 < max_draw_buffers ? 1u << (buffer - GL_COLOR_ATTACHMENT0) : 0;
    const u32 front = 1 << window_front;
    const u32 back = !drawable || drawable->visual.double_buffered ? 1 << window_back : 0;
    switch (buffer) {
    case GL_FRONT:
    case GL_FRONT_LEFT: return front;
    case GL_BACK: return back ? back : front; // ES calls a lone buffer the back buffer.
    case GL_BACK_LEFT: return back;
    case GL_LEFT:
    case GL_FRONT_AND_BACK: return front | back;
    default: return 0;
    }
}

void Framebuffer::adopt_window_buffers(Context& ctx)
{
    u32 used = attachments_named(read_buffer);
    for (const GLenum buffer : draw_buffers)
        used |= attachments_named(buffer);
    if (used & 1 << window_front)
        drawable->require_front(*ctx.pipe);
    drawable_generation = drawable->generation;

    const Visual& visual = drawable->visual;
    const auto adopt = [&](u32 point, const std::shared_ptr<pipe::Texture>& texture, const InternalFormat& format) {
        Attachment& attachment = attachments[point];
        if (!texture) {
            attachment = {};
            return;
        }
        if (!attachment.renderbuffer)
            attachment.renderbuffer = make_ref<Renderbuffer>();
        const Format stored = texture->desc.format;
        attachment.renderbuffer->image = {.format = &format,
                                          .stored = format.layout().srgb ? srgb_format(stored) : stored,
                                          .size = {texture->desc.width, texture->desc.height, 1},
                                          .storage = texture};
    };
    adopt(window_front, drawable->front, window_color_format(visual));
    adopt(window_back, drawable->back, window_color_format(visual));
    const InternalFormat& depth_format = window_depth_format(visual);
    adopt(depth_attachment, has_any(depth_format.aspects(), Aspect::depth) ? drawable->depth_stencil : nullptr,
          depth_format);
    adopt(stencil_attachment, visual.stencil_bits ? drawable->depth_stencil : nullptr, depth_format);
}

// GL 4.6, "Whole Framebuffer Completeness". It also measures the framebuffer.
GLenum Framebuffer::check(Context& ctx)
{
    packed_ = {.width = ~0u, .height = ~0u, .layers = ~0u};
    const Attachment* first = nullptr;
    GLenum mismatch = GL_NONE;
    for (u32 point = 0; point < attachment_count; ++point) {
        const Attachment& attachment = attachments[point];
        if (!attachment)
            continue;
        if (!is_window() && !is_attachment_complete(ctx, attachment, point))
            return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
        first = first ? first : &attachment;
        const Image& image = attachment.image();
        const bool mixes_targets = attachment.layered && first->layered && point < depth_attachment &&
                                   &attachment.texture->target != &first->texture->target;
        if (image.samples() != first->image().samples() ||
            image.fixed_sample_locations != first->image().fixed_sample_locations)
            mismatch = GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
        else if (attachment.layered != first->layered || mixes_targets)
            mismatch = GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS;
        packed_.width = std::min(packed_.width, image.size.width);
        packed_.height = std::min(packed_.height, image.size.height);
        packed_.layers = std::min(packed_.layers, layer_count(attachment));
        packed_.samples = std::max(image.samples(), 1u);
    }
    if (!first && defaults.width && defaults.height) {
        const u32 samples = defaults.samples ? choose_samples(ctx, internal_format(GL_RGBA8), defaults.samples) : 1;
        packed_ = {.width = defaults.width,
                   .height = defaults.height,
                   .layers = std::max(defaults.layers, 1u),
                   .samples = samples};
        return GL_FRAMEBUFFER_COMPLETE;
    }
    if (!first)
        return is_window() ? GL_FRAMEBUFFER_UNDEFINED : GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
    if (mismatch)
        return mismatch;

    const Attachment& depth = attachments[depth_attachment];
    const Attachment& stencil = attachments[stencil_attachment];
    return is_window() || !depth || !stencil || depth == stencil ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNSUPPORTED;
}

void Framebuffer::find_targets()
{
    const auto bits = [&](u32 point, Component component) {
        return static_cast<u8>(attachments[point] ? attachments[point].image().bits(component) : 0);
    };
    targets_ = {.complete = status_ == GL_FRAMEBUFFER_COMPLETE,
                .is_window = is_window(),
                .depth_bits = bits(depth_attachment, Component::depth),
                .stencil_bits = bits(stencil_attachment, Component::stencil),
                .fan_out = std::popcount(attachments_named(draw_buffers[0])) > 1};
    color_targets_.fill(-1);
    for (u32 i = 0; i < max_draw_buffers; ++i) {
        const u32 named =
            targets_.fan_out ? attachments_named(draw_buffers[0]) & 1u << i : attachments_named(draw_buffers[i]);
        if (named == 0)
            continue;
        targets_.draw_buffer_count = i + 1;
        const Attachment& attachment = attachments[std::countr_zero(named)];
        if (!attachment || !attachment.image().format)
            continue;
        const InternalFormat& format = *attachment.image().format;
        color_targets_[i] = static_cast<i8>(std::countr_zero(named));
        targets_.bound |= 1 << i;
        targets_.integer |= format.is_integer() << i;
        targets_.unclamped |= format.is_float() << i;
        targets_.signed_norm |= (format.layout().kind == ChannelKind::snorm) << i;
        targets_.alpha_in_red |= (format.base == GL_INTENSITY) << i;
        targets_.without_alpha |= (!format.has_alpha() && format.base != GL_INTENSITY) << i;
    }
}

GLenum Framebuffer::status(Context& ctx)
{
    const std::atomic<u32>& generation = ctx.shared->images->storage_generation;
    if (checked_ && checked_generation_ == generation.load(std::memory_order_relaxed) &&
        (!drawable || drawable->generation == drawable_generation)) [[likely]]
        return status_;

    if (drawable)
        adopt_window_buffers(ctx);
    status_ = check(ctx);
    if (status_ != GL_FRAMEBUFFER_COMPLETE)
        packed_ = {};
    for (const Attachment& attachment : attachments) {
        if (attachment.layered && status_ == GL_FRAMEBUFFER_COMPLETE)
            attachment.texture->gather(ctx, {attachment.level, attachment.level});
    }
    find_targets();
    packed_srgb_.reset();
    checked_ = true;
    checked_generation_ = generation;
    // The next pack may replace surfaces that a draw has been given.
    if (ctx.images->draw_framebuffer == this)
        ctx.dirty |= Dirty::framebuffer;
    return status_;
}

void Framebuffer::require_complete(Context& ctx)
{
    require(status(ctx) == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_FRAMEBUFFER_OPERATION, "the framebuffer is incomplete");
}

const Attachment* Framebuffer::source(Aspect aspect) const
{
    const u32 named = aspect == Aspect::color ? attachments_named(read_buffer)
                                              : 1u << (aspect == Aspect::depth ? depth_attachment : stencil_attachment);
    return named && attachments[std::countr_zero(named)] ? &attachments[std::countr_zero(named)] : nullptr;
}

const Attachment* Framebuffer::color_target(u32 index) const
{
    return color_targets_[index] < 0 ? nullptr : &attachments[color_targets_[index]];
}

pipe::Surface* Framebuffer::surface(Context& ctx, u32 point, bool encodes_srgb)
{
    const Attachment& attachment = attachments[point];
    const Image& image = attachment.image();
    encodes_srgb &= layout_of(image.stored).srgb;
    const pipe::SurfaceDesc desc{encodes_srgb ? image.stored : linear_format(image.stored), image.level,
                                 image.layer + attachment.layer, layer_count(attachment)};
    std::unique_ptr<pipe::Surface>& cached = surfaces_[point][encodes_srgb];
    if (!cached || cached->texture != image.storage || cached->desc != desc)
        cached = ctx.screen.create_surface(image.storage, desc);
    return cached.get();
}

void Framebuffer::note_drawing(Context& ctx) const
{
    if (is_window() && std::ranges::count(color_targets_, window_front) > 0)
        ctx.images->drew_to_front = true;
}

const pipe::Framebuffer& Framebuffer::pack(Context& ctx)
{
    note_drawing(ctx);
    const bool encodes_srgb = ctx.state.enabled.framebuffer_srgb;
    if (packed_srgb_ == encodes_srgb)
        return packed_;
    for (u32 i = 0; i < max_draw_buffers; ++i)
        packed_.colors[i] = color_targets_[i] < 0 ? nullptr : surface(ctx, color_targets_[i], encodes_srgb);
    const u32 depth_stencil = attachments[depth_attachment] ? depth_attachment : stencil_attachment;
    packed_.depth_stencil = attachments[depth_stencil] ? surface(ctx, depth_stencil, false) : nullptr;
    packed_srgb_ = encodes_srgb;
    return packed_;
}

const DrawTargets& pack_draw_framebuffer(Context& ctx, pipe::Framebuffer& packed)
{
    Framebuffer& framebuffer = *ctx.images->draw_framebuffer;
    const Dirty pending = ctx.dirty;
    packed = framebuffer.status(ctx) == GL_FRAMEBUFFER_COMPLETE ? framebuffer.pack(ctx) : pipe::Framebuffer{};
    ctx.dirty &= pending | ~Dirty::framebuffer;
    return framebuffer.targets();
}

pipe::Rect clip_rect(i64 x0, i64 y0, i64 x1, i64 y1, const pipe::Rect& bounds)
{
    const auto clip = [](i64 value, i64 start, i64 length) {
        return static_cast<i32>(std::clamp(value, start, start + length));
    };
    const i32 left = clip(x0, bounds.x, bounds.width), right = clip(x1, bounds.x, bounds.width);
    const i32 bottom = clip(y0, bounds.y, bounds.height), top = clip(y1, bounds.y, bounds.height);
    if (right <= left || top <= bottom)
        return {};
    return {left, bottom, static_cast<u32>(right - left), static_cast<u32>(top - bottom)};
}

pipe::Rect writable_rect(const Context& ctx, const Framebuffer& framebuffer)
{
    const pipe::Rect whole{0, 0, framebuffer.width(), framebuffer.height()};
    const WindowRect& scissor = ctx.state.scissor;
    if (!ctx.state.enabled.scissor_test)
        return whole;
    return clip_rect(scissor.x, scissor.y, i64{scissor.x} + scissor.width, i64{scissor.y} + scissor.height, whole);
}

} // namespace eka::gl
