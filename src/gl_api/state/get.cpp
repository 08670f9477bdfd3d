#include "gl_api/state/get.h"

#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/state/enables.h"
#include "gl_api/state/gate.h"
#include "state_tracker/debug.h"
#include "state_tracker/draw/draw_state.h"

#include <cstring>

namespace eka::gl {

namespace {

enum class Stored : u8 { boolean, integer, mask, number, normalized, color, normalized_double };

struct StoredValue {
    GLenum name;
    u16 offset; // Within State.
    Gate gate;
    Stored type = Stored::integer;
    u8 count = 1;
};

#define AT(member) offsetof(State, member)
using enum Stored;

// These are answered for each draw buffer too.
constexpr StoredValue blend_values[] = {
    {GL_BLEND_EQUATION_RGB, offsetof(BlendState, equation_rgb), everywhere},
    {GL_BLEND_EQUATION_ALPHA, offsetof(BlendState, equation_alpha), everywhere},
    {GL_BLEND_SRC_RGB, offsetof(BlendState, src_rgb), everywhere},
    {GL_BLEND_DST_RGB, offsetof(BlendState, dst_rgb), everywhere},
    {GL_BLEND_SRC_ALPHA, offsetof(BlendState, src_alpha), everywhere},
    {GL_BLEND_DST_ALPHA, offsetof(BlendState, dst_alpha), everywhere},
    {GL_BLEND_SRC, offsetof(BlendState, src_rgb), desktop_only},
    {GL_BLEND_DST, offsetof(BlendState, dst_rgb), desktop_only},
};

constexpr StoredValue stored_values[] = {
    {GL_VIEWPORT, AT(viewport.rect), everywhere, integer, 4},
    {GL_SCISSOR_BOX, AT(scissor), everywhere, integer, 4},
    {GL_DEPTH_RANGE, AT(viewport.depth_range), everywhere, normalized_double, 2},
    {GL_BLEND_COLOR, AT(color.blend_color), everywhere, color, 4},
    {GL_LOGIC_OP_MODE, AT(color.logic_op), desktop_only},
    {GL_ALPHA_TEST_FUNC, AT(color.alpha_func), compatibility_only},
    {GL_ALPHA_TEST_REF, AT(color.alpha_reference), compatibility_only, color},
    {GL_INDEX_WRITEMASK, AT(color.index_write_mask), compatibility_only, mask},
    {GL_CLAMP_FRAGMENT_COLOR, AT(color.clamp_fragment), compatibility_only},
    {GL_CLAMP_VERTEX_COLOR, AT(shading.clamp_vertex), compatibility_only},
    {GL_CLAMP_READ_COLOR, AT(color.clamp_read), desktop_only},
    {GL_DEPTH_FUNC, AT(depth.func), everywhere},
    {GL_DEPTH_WRITEMASK, AT(depth.write), everywhere, boolean},
    {GL_STENCIL_FUNC, AT(stencil.front.func), everywhere},
    {GL_STENCIL_VALUE_MASK, AT(stencil.front.value_mask), everywhere, mask},
    {GL_STENCIL_WRITEMASK, AT(stencil.front.write_mask), everywhere, mask},
    {GL_STENCIL_FAIL, AT(stencil.front.fail), everywhere},
    {GL_STENCIL_PASS_DEPTH_FAIL, AT(stencil.front.depth_fail), everywhere},
    {GL_STENCIL_PASS_DEPTH_PASS, AT(stencil.front.pass), everywhere},
    {GL_STENCIL_BACK_FUNC, AT(stencil.back.func), everywhere},
    {GL_STENCIL_BACK_VALUE_MASK, AT(stencil.back.value_mask), everywhere, mask},
    {GL_STENCIL_BACK_WRITEMASK, AT(stencil.back.write_mask), everywhere, mask},
    {GL_STENCIL_BACK_FAIL, AT(stencil.back.fail), everywhere},
    {GL_STENCIL_BACK_PASS_DEPTH_FAIL, AT(stencil.back.depth_fail), everywhere},
    {GL_STENCIL_BACK_PASS_DEPTH_PASS, AT(stencil.back.pass), everywhere},
    {GL_CULL_FACE_MODE, AT(polygon.cull_face), everywhere},
    {GL_FRONT_FACE, AT(polygon.front_face), everywhere},
    {GL_POLYGON_MODE, AT(polygon.modes), desktop_only, integer, 2},
    {GL_POLYGON_OFFSET_FACTOR, AT(polygon.offset_factor), everywhere, number},
    {GL_POLYGON_OFFSET_UNITS, AT(polygon.offset_units), everywhere, number},
    {GL_POLYGON_OFFSET_CLAMP, AT(polygon.offset_clamp), Extension::EXT_polygon_offset_clamp, number},
    {GL_LINE_WIDTH, AT(line.width), everywhere, number},
    {GL_LINE_STIPPLE_REPEAT, AT(line.stipple_factor), compatibility_only},
    {GL_LINE_STIPPLE_PATTERN, AT(line.stipple_pattern), compatibility_only},
    {GL_POINT_SIZE, AT(point.size), desktop_only, number},
    {GL_POINT_SIZE_MIN, AT(point.min_size), compatibility_only, number},
    {GL_POINT_SIZE_MAX, AT(point.max_size), compatibility_only, number},
    {GL_POINT_FADE_THRESHOLD_SIZE, AT(point.fade_threshold), desktop_only, number},
    {GL_POINT_DISTANCE_ATTENUATION, AT(point.attenuation), compatibility_only, number, 3},
    {GL_POINT_SPRITE_COORD_ORIGIN, AT(point.sprite_origin), desktop_only},
    {GL_SAMPLE_COVERAGE_VALUE, AT(multisample.coverage), everywhere, number},
    {GL_SAMPLE_COVERAGE_INVERT, AT(multisample.invert_coverage), everywhere, boolean},
    {GL_SHADE_MODEL, AT(shading.shade_model), compatibility_only},
    {GL_PROVOKING_VERTEX, AT(shading.provoking_vertex), desktop_only},
    {GL_PRIMITIVE_RESTART_INDEX, AT(restart_index), desktop_only, mask},
    {GL_PRIMITIVE_RESTART_INDEX_NV, AT(restart_index), Extension::NV_primitive_restart, mask},
    {GL_CURRENT_RASTER_POSITION_VALID, AT(raster.valid), compatibility_only, boolean},
    {GL_CURRENT_RASTER_POSITION, AT(raster.window), compatibility_only, number, 4},
    {GL_CURRENT_RASTER_DISTANCE, AT(raster.distance), compatibility_only, number},
    {GL_CURRENT_RASTER_INDEX, AT(raster.index), compatibility_only, number},
    {GL_CURRENT_RASTER_COLOR, AT(raster.color), compatibility_only, normalized, 4},
    {GL_CURRENT_RASTER_SECONDARY_COLOR, AT(raster.secondary_color), compatibility_only, normalized, 4},
};
#undef AT

template <typename T>
T element(const std::byte* field, u32 index)
{
    T value;
    std::memcpy(&value, field + index * sizeof value, sizeof value);
    return value;
}

bool get_stored(Context& ctx, std::span<const StoredValue> table, const void* base, GLenum name, Results& out)
{
    const auto row =
        std::find_if(table.begin(), table.end(), [&](const StoredValue& value) { return value.name == name; });
    if (row == table.end() || !row->gate.admits(ctx))
        return false;
    const std::byte* field = static_cast<const std::byte*>(base) + row->offset;
    for (u32 i = 0; i < row->count; ++i) {
        switch (row->type) {
        case boolean: out.integer(element<bool>(field, i)); break;
        case integer: out.integer(element<GLint>(field, i)); break;
        case mask: out.mask(element<GLuint>(field, i)); break;
        case number: out.number(element<float>(field, i)); break;
        case normalized: out.normalized(element<float>(field, i)); break;
        case color: out.normalized(reported_color(ctx, {element<float>(field, i)})[0]); break;
        case normalized_double: out.normalized(element<double>(field, i)); break;
        }
    }
    return true;
}

bool get_draw_buffer_state(Context& ctx, GLenum name, u32 index, Results& out)
{
    if (name != GL_COLOR_WRITEMASK)
        return get_stored(ctx, blend_values, &ctx.state.color.blend[index], name, out);
    for (u32 channel = 0; channel < 4; ++channel)
        out.integer(ctx.state.color.write_masks[index] >> channel & 1);
    return true;
}

GLint stencil_reference(Context& ctx, const StencilFaceState& face)
{
    update_draw_targets(ctx);
    return std::clamp<GLint>(face.reference, 0, low_bits(ctx.draw->targets.stencil_bits));
}

std::optional<i64> computed_value(Context& ctx, GLenum name)
{
    const BoundObjects& bound = *ctx.bound;
    const DebugState& debug = *ctx.debug;
    switch (name) {
    case GL_ACTIVE_TEXTURE: return GL_TEXTURE0 + ctx.state.active_texture;
    case GL_CURRENT_PROGRAM: return bound.program.name();
    case GL_VERTEX_ARRAY_BINDING: return bound.vertex_array->name;
    case GL_TRANSFORM_FEEDBACK_BINDING: return bound.transform_feedback->name;
    case GL_TRANSFORM_FEEDBACK_ACTIVE: return bound.transform_feedback->active;
    case GL_TRANSFORM_FEEDBACK_PAUSED: return bound.transform_feedback->paused;
    case GL_STENCIL_REF: return stencil_reference(ctx, ctx.state.stencil.front);
    case GL_STENCIL_BACK_REF: return stencil_reference(ctx, ctx.state.stencil.back);
    case GL_DEBUG_LOGGED_MESSAGES: return debug.log.size();
    case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH: return debug.log.empty() ? 0 : debug.log.front().text.size() + 1;
    case GL_DEBUG_GROUP_STACK_DEPTH: return debug.groups.size();
    case GL_TIMESTAMP: return ctx.is_desktop() ? std::optional<i64>(ctx.screen.timestamp()) : std::nullopt;
    default: return {};
    }
}

bool get_images(Context& ctx, GLenum name, Results& out)
{
    std::vector<double> values;
    if (!get_image_state(ctx, name, values))
        return false;
    const bool is_color = is_one_of(name, GL_DEPTH_CLEAR_VALUE, GL_ACCUM_CLEAR_VALUE);
    if (name == GL_COLOR_CLEAR_VALUE)
        return out.color(reported_color(ctx, api::plain_vector(values[0], values[1], values[2], values[3]))), true;
    for (const double value : values)
        is_color ? out.normalized(value) : out.number(value);
    return true;
}

} // namespace

Vec4 reported_color(Context& ctx, const Vec4& color)
{
    update_draw_targets(ctx);
    return fragment_color(ctx, color);
}

GLenum* find_hint(Context& ctx, GLenum name)
{
    Hints& hints = ctx.state.hints;
    const auto within = [&](Since since, GLenum& hint) { return ctx.has(since) ? &hint : nullptr; };
    switch (name) {
    case GL_PERSPECTIVE_CORRECTION_HINT: return within(compatibility_only, hints.perspective_correction);
    case GL_POINT_SMOOTH_HINT: return within(compatibility_only, hints.point_smooth);
    case GL_FOG_HINT: return within(compatibility_only, hints.fog);
    case GL_LINE_SMOOTH_HINT: return within(desktop_only, hints.line_smooth);
    case GL_POLYGON_SMOOTH_HINT: return within(desktop_only, hints.polygon_smooth);
    case GL_TEXTURE_COMPRESSION_HINT: return within(desktop_only, hints.texture_compression);
    case GL_GENERATE_MIPMAP_HINT: return within({0, never, 0}, hints.generate_mipmap);
    case GL_FRAGMENT_SHADER_DERIVATIVE_HINT: return &hints.derivative;
    default: return nullptr;
    }
}

namespace api {

void get_state(Context& ctx, GLenum name, Results out)
{
    if (const std::optional<i64> value = computed_value(ctx, name))
        return out.integer(*value);
    if (get_buffer_binding(ctx, name, out) || get_stored(ctx, stored_values, &ctx.state, name, out) ||
        get_draw_buffer_state(ctx, name, 0, out) || get_images(ctx, name, out) || get_limit(ctx, name, out))
        return;
    if (const std::optional<bool> enabled = find_enable(ctx, name))
        return out.integer(*enabled);
    if (const GLenum* hint = find_hint(ctx, name))
        return out.integer(*hint);
    require_enum(ctx.is_compatibility() && (get_legacy_state(ctx, name, out) || get_client_array_state(ctx, name, out)),
                 "unknown state");
}

void get_indexed_state(Context& ctx, GLenum name, GLuint index, Results out)
{
    if (get_indexed_buffer_binding(ctx, name, index, out))
        return;
    if (name == GL_SAMPLE_MASK_VALUE && ctx.has(Since{0, 0, 31})) {
        require_value(index == 0, "the index is not below GL_MAX_SAMPLE_MASK_WORDS");
        return out.mask(ctx.state.multisample.mask);
    }
    Results nowhere(static_cast<GLint*>(nullptr));
    require_enum(ctx.has(Since{0, 0, 32}) && (name == GL_BLEND || get_draw_buffer_state(ctx, name, 0, nowhere)),
                 "unknown indexed state");
    require_value(index < max_draw_buffers, "the index is not below GL_MAX_DRAW_BUFFERS");
    if (name == GL_BLEND)
        out.integer(ctx.state.enabled.blend >> index & 1);
    else
        get_draw_buffer_state(ctx, name, index, out);
}

void Hint(Context& ctx, GLenum target, GLenum mode)
{
    GLenum* hint = find_hint(ctx, target);
    require_enum(hint, "unknown hint");
    require_enum(is_one_of(mode, GL_FASTEST, GL_NICEST, GL_DONT_CARE), "unknown mode");
    *hint = mode;
}

} // namespace api

} // namespace eka::gl
