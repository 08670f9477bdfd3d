// Render passes, and the clears that they can do.
#include "gallium/zink_compat/context.h"

#include "gallium/auxiliary/blitter.h"
#include "gallium/zink_compat/formats.h"
#include "util/format/layout_traits.h"

#include <algorithm>

namespace eka::zink {
namespace {

const Surface* surface_of(const pipe::Surface* surface)
{
    return static_cast<const Surface*>(surface);
}

Aspect aspects_of(const pipe::Surface* surface)
{
    return surface ? layout_of(surface->desc.format).aspects() : Aspect::none;
}

bool clears_anything(const pipe::Clear& clear)
{
    return clear.depth || clear.stencil_mask || std::bit_cast<u64>(clear.color_masks);
}

VkClearValue color_value(const pipe::Color& color)
{
    return {.color = std::bit_cast<VkClearColorValue>(color)};
}

VkClearValue depth_stencil_value(const pipe::Clear& clear)
{
    return {.depthStencil = {std::clamp(clear.depth.value_or(0), 0.0f, 1.0f), clear.stencil}};
}

} // namespace

Context::Pass Context::describe_pass(const pipe::Framebuffer& framebuffer)
{
    Pass pass{{}, framebuffer.width, framebuffer.height, framebuffer.layers, framebuffer.samples};
    const auto view_of = [](const pipe::Surface* surface) {
        return surface ? surface_of(surface)->handle : VK_NULL_HANDLE;
    };
    std::ranges::transform(framebuffer.colors, pass.views.begin(), view_of);
    pass.views.back() = view_of(framebuffer.depth_stencil);
    return pass;
}

void Context::begin_pass(const pipe::Framebuffer& framebuffer, const pipe::Clear* clear)
{
    end_pass();
    stream_.barrier();
    const auto attach = [&](const pipe::Surface* surface, bool cleared, VkClearValue value) {
        VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp =
                                                 cleared ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                             .clearValue = value};
        if (surface) {
            attachment.imageView = surface_of(surface)->handle;
            stream_.initialize(surface_of(surface)->image());
            stream_.write(surface_of(surface)->image().uses);
        }
        return attachment;
    };
    static constexpr pipe::Clear nothing;
    const pipe::Clear& loaded = clear ? *clear : nothing;

    TargetFormats formats{.samples = framebuffer.samples};
    VkRenderingAttachmentInfo colors[pipe::max_color_targets];
    for (u32 target = 0; target < pipe::max_color_targets; ++target) {
        const pipe::Surface* surface = framebuffer.colors[target];
        colors[target] = attach(surface, loaded.color_masks[target], color_value(loaded.colors[target]));
        if (surface) {
            formats.colors[target] = vulkan_format(surface->desc.format);
            formats.color_count = target + 1;
        }
    }
    const pipe::Surface* both = framebuffer.depth_stencil;
    const VkRenderingAttachmentInfo depth = attach(both, loaded.depth.has_value(), depth_stencil_value(loaded));
    const VkRenderingAttachmentInfo stencil = attach(both, loaded.stencil_mask, depth_stencil_value(loaded));
    if (has_any(aspects_of(both), Aspect::depth))
        formats.depth = vulkan_format(both->desc.format);
    if (has_any(aspects_of(both), Aspect::stencil))
        formats.stencil = vulkan_format(both->desc.format);

    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, {std::max(framebuffer.width, 1u), std::max(framebuffer.height, 1u)}},
                               .layerCount = std::max(framebuffer.layers, 1u),
                               .colorAttachmentCount = formats.color_count,
                               .pColorAttachments = colors,
                               .pDepthAttachment = formats.depth ? &depth : nullptr,
                               .pStencilAttachment = formats.stencil ? &stencil : nullptr};
    stream_.vk.CmdBeginRendering(stream_.commands(), &info);
    stream_.note_work();
    stream_.weight += 16 << 10;
    stream_.hazard = false;
    in_pass_ = true;
    pass_ = describe_pass(framebuffer);
    stale_ |= dynamic_.set_targets(formats) | Bindings::resource_groups | pipe::Dirty::framebuffer | chores;
}

void Context::end_pass()
{
    if (!in_pass_)
        return;
    end_capture();
    queries_->suspend(stream_);
    stream_.vk.CmdEndRendering(stream_.commands());
    in_pass_ = false;
    stale_ |= pipe::Dirty::framebuffer;
}

void Context::clear_attachments(const pipe::Framebuffer& framebuffer, const pipe::Clear& clear)
{
    VkClearAttachment attachments[pipe::max_color_targets + 1];
    u32 count = 0;
    for (u32 target = 0; target < pipe::max_color_targets; ++target) {
        if (clear.color_masks[target])
            attachments[count++] = {VK_IMAGE_ASPECT_COLOR_BIT, target, color_value(clear.colors[target])};
    }
    const Aspect aspects =
        (clear.depth ? Aspect::depth : Aspect::none) | (clear.stencil_mask ? Aspect::stencil : Aspect::none);
    if (aspects != Aspect::none)
        attachments[count++] = {vulkan_aspects(aspects), 0, depth_stencil_value(clear)};
    const VkClearRect rect{
        {{clear.rect.x, clear.rect.y}, {clear.rect.width, clear.rect.height}}, 0, framebuffer.layers};

    // Some devices clear by drawing.
    queries_->suspend(stream_);
    stale_ |= chores;
    stream_.vk.CmdClearAttachments(stream_.commands(), count, attachments, 1, &rect);
    stream_.weight += 1024;
}

void Context::clear(const pipe::Framebuffer& framebuffer, const pipe::Clear& clear)
{
    if (!clear.rect.width || !clear.rect.height)
        return;
    // Vulkan clears only whole pixels; what a mask protects has to be drawn.
    pipe::Clear whole = clear, masked = clear;
    for (u32 target = 0; target < pipe::max_color_targets; ++target) {
        const pipe::Surface* surface = framebuffer.colors[target];
        const u8 stored = surface ? channel_mask(layout_of(surface->desc.format)) : 0;
        const u8 mask = clear.color_masks[target] & stored;
        whole.color_masks[target] = mask == stored ? mask : 0;
        masked.color_masks[target] = mask == stored ? 0 : mask;
    }
    const Aspect present = aspects_of(framebuffer.depth_stencil);
    const u8 stencil_mask = has_any(present, Aspect::stencil) ? clear.stencil_mask : 0;
    whole.stencil_mask = stencil_mask == 0xff ? stencil_mask : 0;
    masked.stencil_mask = stencil_mask == 0xff ? 0 : stencil_mask;
    masked.depth.reset();
    if (!has_any(present, Aspect::depth))
        whole.depth.reset();

    if (clears_anything(whole)) {
        submit_if_heavy();
        const bool continues = in_pass_ && describe_pass(framebuffer) == pass_;
        const bool by_loading = !continues && clear.rect == pipe::Rect{0, 0, framebuffer.width, framebuffer.height};
        if (!continues)
            begin_pass(framebuffer, by_loading ? &whole : nullptr);
        if (!by_loading)
            clear_attachments(framebuffer, whole);
    }
    if (clears_anything(masked))
        with_blitter([&](pipe::Blitter& blitter) { blitter.clear(framebuffer, masked); });
}

} // namespace eka::zink
