#pragma once

#include "gallium/pipe/context.h"

namespace eka::gl {

// The buffers of a window, pixmap or pbuffer, and of the contexts that can draw to it.
struct Visual {
    Format color = Format::none; // Linear; Format::none for a context without a config.
    Format depth_stencil = Format::none;
    u8 alpha_bits = 0;   // With none, alpha reads as 1 whatever the format holds.
    u8 stencil_bits = 0; // Likewise, the format may have more than the visual.
    u8 accum_bits = 0;
    u8 samples = 1;
    bool double_buffered = true;
    bool srgb_capable = false;
};

// What the window system gives a context as its default framebuffer. The window system makes the textures.
class Drawable {
public:
    virtual ~Drawable() = default;

    // Makes the textures match the window's size, and raises `generation` when it replaces any.
    virtual void update() = 0;
    // Makes `front`, holding what the window shows, if it is absent; raises `generation` then.
    virtual void require_front(pipe::Context& pipe) = 0;
    // Shows `front`, after it was drawn to.
    virtual void present_front(pipe::Context& pipe) = 0;

    Visual visual;
    u32 width = 0, height = 0;
    u32 generation = 0;
    std::shared_ptr<pipe::Texture> back; // Null when single-buffered.
    std::shared_ptr<pipe::Texture> front;
    std::shared_ptr<pipe::Texture> depth_stencil;
};

} // namespace eka::gl
