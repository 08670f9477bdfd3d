#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/legacy/vertices.h"
#include "gl_api/recording.h"
#include "state_tracker/legacy/legacy_state.h"

#include <cmath>

namespace eka::gl {

namespace {

struct MapKind {
    u32 attribute;
    u32 components;
    Vec4 initial = {0, 0, 0, 1};
};

// In the order of the targets. Of two that are enabled for one attribute, the later counts.
constexpr MapKind map_kinds[evaluator_map_count] = {
    {attribute::color, 4, {1, 1, 1, 1}}, {attribute::color_index, 1, {1}}, {attribute::normal, 3, {0, 0, 1, 1}},
    {attribute::tex_coord0, 1},          {attribute::tex_coord0, 2},       {attribute::tex_coord0, 3},
    {attribute::tex_coord0, 4},          {attribute::position, 3},         {attribute::position, 4},
};

struct MapTarget {
    u32 dimensions, kind;
};

std::optional<MapTarget> find_target(GLenum target)
{
    if (target - GL_MAP1_COLOR_4 < evaluator_map_count)
        return MapTarget{1, target - GL_MAP1_COLOR_4};
    if (target - GL_MAP2_COLOR_4 < evaluator_map_count)
        return MapTarget{2, target - GL_MAP2_COLOR_4};
    return {};
}

EvaluatorMap& map_of(Context& ctx, MapTarget target)
{
    EvaluatorMap& map = ctx.legacy->maps[target.dimensions - 1][target.kind];
    if (map.points.empty())
        map.points = {map_kinds[target.kind].initial};
    return map;
}

void set_map(Context& ctx, u32 dimensions, GLenum name, const Vec4& domain, std::array<GLint, 2> strides,
             std::array<GLint, 2> orders, const Parameters& points)
{
    const std::optional<MapTarget> target = find_target(name);
    require_enum(target && target->dimensions == dimensions, "unknown map");
    require_value(domain[0] != domain[1] && domain[2] != domain[3], "the domain is empty");
    require_value(map_extent(name, strides[0], orders[0], strides[1], orders[1]) != 0,
                  "a stride or an order is out of range");
    require_operation(ctx.state.active_texture == 0, "the active texture unit is not the first");
    EvaluatorMap map = {{static_cast<u32>(orders[0]), static_cast<u32>(orders[1])}, domain};
    for (GLint i = 0; i < orders[0] * orders[1]; ++i) {
        Vec4& point = map.points.emplace_back(Vec4{0, 0, 0, 1});
        for (u32 c = 0; c < map_kinds[target->kind].components; ++c)
            point[c] = points.number(i / orders[1] * strides[0] + i % orders[1] * strides[1] + c);
    }
    map_of(ctx, *target) = std::move(map);
}

Vec4 surface_normal(EvaluatorMap::Sample sample)
{
    const auto& [value, u, v] = sample;
    // The derivatives of xyz / w, up to a common factor.
    for (Vec4* derivative : {&sample.along_u, &sample.along_v}) {
        for (u32 c = 0; c < 3; ++c)
            (*derivative)[c] = (*derivative)[c] * value[3] - (*derivative)[3] * value[c];
    }
    return normalized({u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0], 1});
}

void evaluate(Context& ctx, u32 dimensions, float u, float v)
{
    const std::array<u8, 2>& bytes = dimensions == 1 ? ctx.state.enabled.map1 : ctx.state.enabled.map2;
    const u32 enabled = bytes[0] | bytes[1] << 8;
    const u32 last = std::bit_width(enabled) - 1;
    if (!enabled || map_kinds[last].attribute != attribute::position)
        return;
    const auto sample = [&](u32 kind) { return map_of(ctx, {dimensions, kind}).evaluate(u, v); };
    const auto before = ctx.bound->current_attributes;
    for (const u32 kind : SetBits(enabled)) {
        if (map_kinds[kind].attribute != attribute::position)
            set_attribute(ctx, map_kinds[kind].attribute, as_attribute(sample(kind).value));
    }
    const EvaluatorMap::Sample position = sample(last);
    if (dimensions == 2 && ctx.state.enabled.auto_normal)
        set_attribute(ctx, attribute::normal, as_attribute(surface_normal(position)));
    add_vertex(ctx, as_attribute(position.value));
    // Evaluation leaves the current values alone.
    for (const u32 attribute : {attribute::color, attribute::color_index, attribute::normal, attribute::tex_coord0})
        set_attribute(ctx, attribute, before[attribute]);
}

void evaluate_grid(Context& ctx, u32 dimensions, i64 i, i64 j)
{
    const EvaluatorGrid& grid = ctx.legacy->grids[dimensions - 1];
    const auto coordinate = [&](std::size_t axis, i64 step) {
        return std::lerp(grid.domain[2 * axis], grid.domain[2 * axis + 1],
                         static_cast<float>(step) / static_cast<float>(grid.steps[axis]));
    };
    evaluate(ctx, dimensions, coordinate(0, i), coordinate(1, j));
}

template <typename Step>
void primitive(Context& ctx, GLenum mode, i64 first, i64 last, const Step& step)
{
    begin(ctx, mode);
    for (i64 i = first; i <= last; ++i)
        step(i);
    end(ctx);
}

} // namespace

i64 map_extent(GLenum name, i64 u_stride, i64 u_order, i64 v_stride, i64 v_order)
{
    const std::optional<MapTarget> target = find_target(name);
    if (!target || std::min(u_order, v_order) < 1 || std::max(u_order, v_order) > max_evaluator_order)
        return 0;
    const u32 components = map_kinds[target->kind].components;
    if (u_stride < components || (target->dimensions == 2 && v_stride < components))
        return 0;
    return (u_order - 1) * u_stride + (v_order - 1) * v_stride + components;
}

namespace api {

void set_curve(Context& ctx, GLenum target, double u1, double u2, GLint stride, GLint order, const Parameters& points)
{
    set_map(ctx, 1, target, plain_vector(u1, u2), {stride, 0}, {order, 1}, points);
}

void set_surface(Context& ctx, GLenum target, double u1, double u2, GLint u_stride, GLint u_order, double v1, double v2,
                 GLint v_stride, GLint v_order, const Parameters& points)
{
    set_map(ctx, 2, target, plain_vector(u1, u2, v1, v2), {u_stride, v_stride}, {u_order, v_order}, points);
}

void set_curve_grid(Context& ctx, GLint steps, double u1, double u2)
{
    require_value(steps > 0, "the grid has no steps");
    ctx.legacy->grids[0] = {{steps, 1}, plain_vector(u1, u2)};
}

void set_surface_grid(Context& ctx, GLint u_steps, double u1, double u2, GLint v_steps, double v1, double v2)
{
    require_value(u_steps > 0 && v_steps > 0, "the grid has no steps");
    ctx.legacy->grids[1] = {{u_steps, v_steps}, plain_vector(u1, u2, v1, v2)};
}

void get_map(Context& ctx, GLenum name, GLenum parameter, Results out)
{
    const std::optional<MapTarget> target = find_target(name);
    require_enum(target && is_one_of(parameter, GL_COEFF, GL_ORDER, GL_DOMAIN), "unknown map or parameter");
    const EvaluatorMap& map = map_of(ctx, *target);
    if (parameter == GL_DOMAIN)
        return out.numbers({map.domain.data(), std::size_t{2} * target->dimensions});
    if (parameter == GL_ORDER) {
        for (u32 axis = 0; axis < target->dimensions; ++axis)
            out.integer(map.orders[axis]);
        return;
    }
    for (const Vec4& point : map.points)
        out.numbers({point.data(), map_kinds[target->kind].components});
}

void evaluate_curve(Context& ctx, const Vec4& at)
{
    evaluate(ctx, 1, at[0], 0);
}

void evaluate_surface(Context& ctx, const Vec4& at)
{
    evaluate(ctx, 2, at[0], at[1]);
}

void EvalPoint1(Context& ctx, GLint i)
{
    evaluate_grid(ctx, 1, i, 0);
}

void EvalPoint2(Context& ctx, GLint i, GLint j)
{
    evaluate_grid(ctx, 2, i, j);
}

void EvalMesh1(Context& ctx, GLenum mode, GLint i1, GLint i2)
{
    require_enum(is_one_of(mode, GL_POINT, GL_LINE), "unknown mode");
    primitive(ctx, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, i1, i2, [&](i64 i) { evaluate_grid(ctx, 1, i, 0); });
}

void EvalMesh2(Context& ctx, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
    require_enum(is_one_of(mode, GL_POINT, GL_LINE, GL_FILL), "unknown mode");
    const GLenum rows = mode == GL_POINT ? GL_POINTS : mode == GL_LINE ? GL_LINE_STRIP : GL_QUAD_STRIP;
    for (i64 j = j1; j <= i64{j2} - (mode == GL_FILL); ++j) {
        primitive(ctx, rows, i1, i2, [&](i64 i) {
            evaluate_grid(ctx, 2, i, j);
            if (mode == GL_FILL)
                evaluate_grid(ctx, 2, i, j + 1);
        });
    }
    for (i64 i = i1; i <= i2 && mode == GL_LINE; ++i)
        primitive(ctx, GL_LINE_STRIP, j1, j2, [&](i64 j) { evaluate_grid(ctx, 2, i, j); });
}

} // namespace api

} // namespace eka::gl
