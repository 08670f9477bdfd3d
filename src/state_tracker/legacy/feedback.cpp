#include "state_tracker/legacy/feedback.h"

#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/legacy_state.h"

#include <algorithm>

namespace eka::gl {

namespace {

using Polygon = std::vector<ProcessedVertex>;

// Bits 0 to 5 are the sides of the view volume, and the rest the user's planes.
u32 active_planes(const Context& ctx)
{
    return (ctx.state.enabled.depth_clamp ? 0x0f : 0x3f) | ctx.state.enabled.clip_planes << 6;
}

float distance_inside(const ProcessedVertex& vertex, u32 plane)
{
    if (plane >= 6)
        return vertex.clip_distances[plane - 6];
    return vertex.position[3] + (plane % 2 ? -1.0F : 1.0F) * vertex.position[plane / 2];
}

ProcessedVertex crossing(const ProcessedVertex& from, const ProcessedVertex& to, u32 plane)
{
    using Floats = std::array<float, sizeof(ProcessedVertex) / sizeof(float)>;
    const float t = distance_inside(from, plane) / (distance_inside(from, plane) - distance_inside(to, plane));
    auto result = std::bit_cast<Floats>(from);
    const auto end = std::bit_cast<Floats>(to);
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] += t * (end[i] - result[i]);
    return std::bit_cast<ProcessedVertex>(result);
}

// A point, a line or a triangle.
Polygon clip(const Context& ctx, Polygon vertices)
{
    const bool closed = vertices.size() > 2;
    for (const u32 plane : SetBits(active_planes(ctx))) {
        Polygon kept;
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const ProcessedVertex &from = vertices[i], &to = vertices[(i + 1) % vertices.size()];
            const bool inside = distance_inside(from, plane) >= 0;
            if (inside)
                kept.push_back(from);
            if (inside != (distance_inside(to, plane) >= 0) && (closed || i + 1 < vertices.size()))
                kept.push_back(crossing(from, to, plane));
        }
        vertices = std::move(kept);
    }
    return vertices;
}

Vec4 to_window(const Context& ctx, const Vec4& clip)
{
    const auto& [rect, depth] = ctx.state.viewport;
    const auto fraction = [&](u32 axis) { return clip[3] == 0 ? 0.5 : clip[axis] / clip[3] * 0.5 + 0.5; };
    return {static_cast<float>(rect.x + rect.width * fraction(0)),
            static_cast<float>(rect.y + rect.height * fraction(1)),
            static_cast<float>(depth[0] + (depth[1] - depth[0]) * std::clamp(fraction(2), 0.0, 1.0)), clip[3]};
}

bool faces_back(const Context& ctx, const Polygon& polygon)
{
    float area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec4 &from = polygon[i].position, &to = polygon[(i + 1) % polygon.size()].position;
        area += from[0] * to[1] - to[0] * from[1];
    }
    return (area < 0) == (ctx.state.polygon.front_face == GL_CCW);
}

// The vertices are in window coordinates.
void report(FeedbackState& state, GLenum token, std::span<const ProcessedVertex> vertices)
{
    if (state.render_mode == GL_SELECT) {
        for (const ProcessedVertex& vertex : vertices) {
            state.nearest = std::min(state.nearest, vertex.position[2]);
            state.farthest = std::max(state.farthest, vertex.position[2]);
        }
        return;
    }
    const auto append = [&](const Vec4& values, u32 count) {
        for (u32 i = 0; i < count; ++i)
            state.feedback.append(values[i]);
    };
    append({static_cast<float>(token), static_cast<float>(vertices.size())}, token == GL_POLYGON_TOKEN ? 2 : 1);
    for (const ProcessedVertex& vertex : vertices) {
        append(vertex.position, state.type == GL_2D ? 2 : state.type == GL_4D_COLOR_TEXTURE ? 4 : 3);
        append(vertex.color, state.type >= GL_3D_COLOR ? 4 : 0);
        append(vertex.tex_coords[0], state.type >= GL_3D_COLOR_TEXTURE ? 4 : 0);
    }
}

void report_polygon(Context& ctx, Polygon& polygon, bool two_sided)
{
    const bool back = faces_back(ctx, polygon);
    if (ctx.state.enabled.cull_face && ctx.state.polygon.cull_face != (back ? GL_FRONT : GL_BACK))
        return;
    for (ProcessedVertex& vertex : polygon)
        vertex.color = back && two_sided ? vertex.back_color : vertex.color;
    const GLenum mode = ctx.state.polygon.modes[back];
    if (mode == GL_FILL)
        return report(ctx.legacy->feedback, GL_POLYGON_TOKEN, polygon);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const std::array edge = {polygon[i], polygon[(i + 1) % polygon.size()]};
        const GLenum token = mode == GL_POINT ? GL_POINT_TOKEN : i == 0 ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN;
        report(ctx.legacy->feedback, token, std::span(edge).first(mode == GL_POINT ? 1 : 2));
    }
}

} // namespace

void FeedbackState::record_hit()
{
    if (farthest < nearest)
        return;
    selection.append(static_cast<GLuint>(names.size()));
    for (const double depth : {nearest, farthest})
        selection.append(static_cast<GLuint>(depth * UINT32_MAX));
    for (const GLuint name : names)
        selection.append(name);
    ++hit_count;
    nearest = 1;
    farthest = -1;
}

void feed_back_draw(Context& ctx, const DrawCall& call)
{
    const std::size_t size = ctx.draw->polygons ? 3 : ctx.draw->rasterizes_points ? 1 : 2;
    const bool two_sided = ctx.draw->key.two_side;
    const Polygon vertices = read_back_vertices(ctx, call);
    for (std::size_t first = 0; first + size <= vertices.size(); first += size) {
        Polygon primitive(&vertices[first], &vertices[first] + size);
        if (ctx.state.shading.shade_model == GL_FLAT) {
            const ProcessedVertex& provoking =
                vertices[first + (ctx.state.shading.provoking_vertex == GL_LAST_VERTEX_CONVENTION) * (size - 1)];
            for (ProcessedVertex& vertex : primitive) {
                vertex.color = provoking.color;
                vertex.back_color = provoking.back_color;
            }
        }
        primitive = clip(ctx, std::move(primitive));
        if (primitive.size() < size)
            continue;
        for (ProcessedVertex& vertex : primitive)
            vertex.position = to_window(ctx, vertex.position);
        const GLenum line_token = first == 0 || call.mode == GL_LINES ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN;
        if (size == 3)
            report_polygon(ctx, primitive, two_sided);
        else
            report(ctx.legacy->feedback, size == 1 ? GL_POINT_TOKEN : line_token, primitive);
    }
}

bool feed_back_raster_position(Context& ctx, GLenum token)
{
    FeedbackState& state = ctx.legacy->feedback;
    const RasterPosition& raster = ctx.state.raster;
    if (state.render_mode != GL_RENDER && raster.valid && (state.render_mode == GL_SELECT) == (token == GL_NONE)) {
        const ProcessedVertex vertex = {
            .position = raster.window, .color = raster.color, .tex_coords = raster.tex_coords};
        report(state, token, {&vertex, 1});
    }
    return state.render_mode != GL_RENDER;
}

std::optional<Vec4> project_point(const Context& ctx, const ProcessedVertex& vertex)
{
    for (const u32 plane : SetBits(active_planes(ctx))) {
        if (!(distance_inside(vertex, plane) >= 0))
            return {};
    }
    return to_window(ctx, vertex.position);
}

} // namespace eka::gl
