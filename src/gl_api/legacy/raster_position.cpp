#include "gl_api/families.h"
#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"

#include <cmath>

namespace eka::gl::api {

namespace {

Vec4 current(const Context& ctx, u32 attribute)
{
    return as_floats(ctx.bound->current_attributes[attribute]);
}

float window_depth(const Context& ctx, float zero_to_one)
{
    const auto [near, far] = ctx.state.viewport.depth_range;
    return static_cast<float>(near + (far - near) * std::clamp(zero_to_one, 0.0F, 1.0F));
}

void take_current_attributes(Context& ctx, float eye_distance)
{
    RasterPosition& raster = ctx.state.raster;
    raster.valid = true;
    raster.color = current(ctx, attribute::color);
    raster.secondary_color = current(ctx, attribute::secondary_color);
    raster.index = current(ctx, attribute::color_index)[0];
    raster.distance = ctx.legacy->fog.source == GL_FOG_COORD ? current(ctx, attribute::fog)[0] : eye_distance;
    for (u32 unit = 0; unit < max_texture_coords; ++unit)
        raster.tex_coords[unit] = current(ctx, attribute::tex_coord0 + unit);
    update_draw_targets(ctx);
    if (clamps_color(ctx, ctx.state.shading.clamp_vertex)) {
        raster.color = saturated(raster.color);
        raster.secondary_color = saturated(raster.secondary_color);
    }
}

bool is_clipped(const Context& ctx, const Vec4& eye, const Vec4& clip)
{
    for (u32 axis = 0; axis < (ctx.state.enabled.depth_clamp ? 2 : 3); ++axis) {
        if (!(std::abs(clip[axis]) <= clip[3]))
            return true;
    }
    for (const u32 plane : SetBits(ctx.state.enabled.clip_planes)) {
        if (dot(eye, ctx.legacy->transform.clip_planes[plane]) < 0)
            return true;
    }
    return false;
}

} // namespace

void set_raster_position(Context& ctx, const Vec4& position)
{
    RasterPosition& raster = ctx.state.raster;
    const Vec4 eye = ctx.legacy->modelview.top * position;
    const Vec4 clip = ctx.legacy->projection.top * eye;
    if (is_clipped(ctx, eye, clip)) {
        raster.valid = false;
        return;
    }
    const WindowRect& viewport = ctx.state.viewport.rect;
    const auto fraction = [&](u32 axis) { return clip[3] == 0 ? 0.5F : clip[axis] / clip[3] * 0.5F + 0.5F; };
    raster.window = {static_cast<float>(viewport.x) + static_cast<float>(viewport.width) * fraction(0),
                     static_cast<float>(viewport.y) + static_cast<float>(viewport.height) * fraction(1),
                     window_depth(ctx, fraction(2)), clip[3]};
    take_current_attributes(ctx, std::hypot(eye[0], eye[1], eye[2]));
    for (const u32 unit : SetBits(ctx.legacy->changed_texture_matrices))
        raster.tex_coords[unit] = ctx.legacy->texture_matrices[unit].top * raster.tex_coords[unit];
}

void set_window_position(Context& ctx, const Vec4& position)
{
    ctx.state.raster.window = {position[0], position[1], window_depth(ctx, position[2]), 1};
    take_current_attributes(ctx, 0);
}

} // namespace eka::gl::api
