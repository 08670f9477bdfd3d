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

ProcessedVertex current_vertex(Context& ctx, float eye_distance)
{
    update_draw_targets(ctx);
    const auto color = [&](u32 attribute) {
        return clamps_color(ctx, ctx.state.shading.clamp_vertex) ? saturated(current(ctx, attribute))
                                                                 : current(ctx, attribute);
    };
    ProcessedVertex vertex = {.color = color(attribute::color), .secondary_color = color(attribute::secondary_color)};
    vertex.fog = ctx.legacy->fog.source == GL_FOG_COORD ? current(ctx, attribute::fog)[0] : eye_distance;
    for (u32 unit = 0; unit < max_texture_coords; ++unit)
        vertex.tex_coords[unit] = current(ctx, attribute::tex_coord0 + unit);
    return vertex;
}

// Nearly every use needs only the matrices, and need not wait for the device.
std::vector<ProcessedVertex> process(Context& ctx, const Vec4& position)
{
    const Enables& enabled = ctx.state.enabled;
    if (enabled.lighting || enabled.texture_gen != decltype(enabled.texture_gen){} || has_vertex_code(ctx))
        return read_back_point(ctx, position);
    const LegacyState& legacy = *ctx.legacy;
    const Vec4 eye = legacy.modelview.top * position;
    ProcessedVertex vertex = current_vertex(ctx, std::hypot(eye[0], eye[1], eye[2]));
    vertex.position = legacy.projection.top * eye;
    for (const u32 plane : SetBits(enabled.clip_planes))
        vertex.clip_distances[plane] = dot(eye, legacy.transform.clip_planes[plane]);
    for (const u32 unit : SetBits(legacy.changed_texture_matrices))
        vertex.tex_coords[unit] = legacy.texture_matrices[unit].top * vertex.tex_coords[unit];
    return {vertex};
}

void place(Context& ctx, const Vec4& window, const ProcessedVertex& vertex)
{
    ctx.state.raster = {true,
                        window,
                        vertex.fog,
                        current(ctx, attribute::color_index)[0],
                        vertex.color,
                        vertex.secondary_color,
                        vertex.tex_coords};
    feed_back_raster_position(ctx, GL_NONE);
}

} // namespace

void set_raster_position(Context& ctx, const Vec4& position)
{
    const std::vector<ProcessedVertex> processed = process(ctx, position);
    const std::optional<Vec4> window = processed.empty() ? std::nullopt : project_point(ctx, processed.front());
    if (window)
        place(ctx, *window, processed.front());
    else
        ctx.state.raster.valid = false;
}

void set_window_position(Context& ctx, const Vec4& position)
{
    const auto [near, far] = ctx.state.viewport.depth_range;
    const auto depth = static_cast<float>(std::lerp(near, far, double{saturated(position)[2]}));
    place(ctx, {position[0], position[1], depth, 1}, current_vertex(ctx, 0));
}

} // namespace eka::gl::api
