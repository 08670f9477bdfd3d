// Clears and blits by drawing, for whatever a driver's transfer commands cannot do. It draws with a State of its
// own; the driver only has to keep its queries from counting.
#pragma once

#include "gallium/auxiliary/blit_shaders.h"
#include "gallium/pipe/screen.h"

#include <map>

namespace eka::pipe {

class Blitter {
public:
    // Without stencil export, a stencil blit takes one draw for each bit.
    Blitter(Screen& screen, Context& context, bool stencil_export);

    void clear(const Framebuffer& framebuffer, const Clear& clear);
    void blit(const Blit& blit);

private:
    void reset(const Framebuffer& framebuffer, const Rect& rect);
    Program* make_program(std::unique_ptr<Program>& cached, FunctionRef<nir::Shader()> fragment_shader);
    void blit_aspect(const Blit& blit, Aspect aspect, const Rect& rect);
    void draw_stencil_bits(BlitConstants& constants);
    void draw();

    Screen& screen_;
    Context& context_;
    bool stencil_export_;
    State state_;
    std::map<ClearKey, std::unique_ptr<Program>> clear_programs_;
    std::map<BlitKey, std::unique_ptr<Program>> blit_programs_;
};

// The part of a blit's destination that is written.
Rect written_rect(const Blit& blit);

} // namespace eka::pipe
