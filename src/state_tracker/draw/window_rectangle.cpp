#include "state_tracker/draw/window_rectangle.h"

#include "state_tracker/draw/draw.h"

#include <cstring>

namespace eka::gl {

void draw_window_rectangle(Context& ctx, const WindowRectangle& rectangle)
{
    DrawState& draw = *ctx.draw;
    const DrawSetting setting(ctx, draw.rectangle, static_cast<u8>(rectangle.source) + 1,
                              Dirty::viewport | Dirty::raster | Dirty::depth_stencil | Dirty::program | Dirty::variant |
                                  Dirty::vertex_arrays);
    update_draw_state(ctx);
    require(draw.targets.complete, GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer is incomplete");
    if (ctx.state.enabled.rasterizer_discard || !ctx.should_render())
        return;

    const pipe::Viewport& viewport = draw.state.viewport;
    const float left = 2 * rectangle.x0 / viewport.width - 1, right = 2 * rectangle.x1 / viewport.width - 1;
    const float bottom = 2 * rectangle.y0 / viewport.height - 1, top = 2 * rectangle.y1 / viewport.height - 1;
    const std::array<Vec4, 4> corners = {{{left, bottom, rectangle.s0, rectangle.t0},
                                          {right, bottom, rectangle.s1, rectangle.t0},
                                          {left, top, rectangle.s0, rectangle.t1},
                                          {right, top, rectangle.s1, rectangle.t1}}};
    const pipe::Transient space = ctx.pipe->allocate_transient(sizeof corners, 16);
    std::memcpy(space.data, &corners, sizeof corners);

    draw.state.vertex_layout.attributes[0] = {};
    draw.state.vertex_layout.steps[0] = {sizeof(Vec4), 0};
    draw.state.vertex_buffers[0] = {space.buffer, space.offset};
    draw.state.stages[nir::Stage::fragment].textures[rectangle_texture_slot] = rectangle.texture;
    draw.state.raster.front_counter_clockwise = (right > left) == (top > bottom);
    draw.pipe_dirty |= pipe::Dirty::vertex_layout | pipe::Dirty::vertex_buffers | pipe::Dirty::textures;
    submit_draw(ctx, {.topology = pipe::Topology::triangle_strip, .count = 4});
}

} // namespace eka::gl
