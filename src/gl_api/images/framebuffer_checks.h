#pragma once

#include "state_tracker/images/image_state.h"

namespace eka::gl {

// GL has names for this many colour attachments, of which a framebuffer has max_draw_buffers.
constexpr u32 color_attachment_names = 32;

inline Framebuffer& framebuffer_at(Context& ctx, GLenum target)
{
    require_enum(target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER || target == GL_READ_FRAMEBUFFER,
                 "invalid target");
    return target == GL_READ_FRAMEBUFFER ? *ctx.images->read_framebuffer : *ctx.images->draw_framebuffer;
}

// The attachment points of a framebuffer object that a name means, as a mask.
inline u32 attachment_points(GLenum name)
{
    if (name - GL_COLOR_ATTACHMENT0 < color_attachment_names) {
        require_operation(name - GL_COLOR_ATTACHMENT0 < max_draw_buffers, "there is no such colour attachment");
        return 1u << (name - GL_COLOR_ATTACHMENT0);
    }
    require_enum(name == GL_DEPTH_ATTACHMENT || name == GL_STENCIL_ATTACHMENT || name == GL_DEPTH_STENCIL_ATTACHMENT,
                 "invalid attachment");
    return (name != GL_STENCIL_ATTACHMENT) << depth_attachment | (name != GL_DEPTH_ATTACHMENT) << stencil_attachment;
}

} // namespace eka::gl
