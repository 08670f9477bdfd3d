// The work of a draw that follows a change of state or of mode.
#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

namespace {

using nir::Primitive;
using pipe::Topology;

struct ModeInfo {
    Topology topology;
    GLenum base;
    Primitive geometry_input;
    bool native;
};

// By mode, from GL_POINTS.
constexpr ModeInfo modes[] = {
    {Topology::points, GL_POINTS, Primitive::points, true},
    {Topology::lines, GL_LINES, Primitive::lines, true},
    {Topology::line_strip, GL_LINES, Primitive::lines, false},
    {Topology::line_strip, GL_LINES, Primitive::lines, true},
    {Topology::triangles, GL_TRIANGLES, Primitive::triangles, true},
    {Topology::triangle_strip, GL_TRIANGLES, Primitive::triangles, true},
    {Topology::triangle_fan, GL_TRIANGLES, Primitive::triangles, true},
    {Topology::triangles, GL_TRIANGLES, Primitive::unset, false},
    {Topology::triangles, GL_TRIANGLES, Primitive::unset, false},
    {Topology::triangles, GL_TRIANGLES, Primitive::unset, false},
    {Topology::lines_adjacency, GL_LINES, Primitive::lines_adjacency, true},
    {Topology::line_strip_adjacency, GL_LINES, Primitive::lines_adjacency, true},
    {Topology::triangles_adjacency, GL_TRIANGLES, Primitive::triangles_adjacency, true},
    {Topology::triangle_strip_adjacency, GL_TRIANGLES, Primitive::triangles_adjacency, true},
};

constexpr Dirty fixed_state_groups =
    Dirty::viewport | Dirty::scissor | Dirty::raster | Dirty::multisample | Dirty::depth_stencil | Dirty::blend;
constexpr Dirty program_groups = Dirty::program | Dirty::fixed_function | Dirty::variant | Dirty::textures |
                                 Dirty::uniforms | Dirty::builtin_uniforms | Dirty::uniform_buffers |
                                 Dirty::counter_buffers | Dirty::stream_out;
// Changes that leave the verdict on a mode standing.
constexpr Dirty harmless_groups = Dirty::uniforms | Dirty::builtin_uniforms | Dirty::uniform_buffers | Dirty::textures |
                                  Dirty::viewport | Dirty::scissor | Dirty::depth_stencil;

GLenum rasterized_primitive(const Executable& executable, GLenum mode)
{
    switch (executable.geometry_output) {
    case Primitive::unset: return modes[mode].base;
    case Primitive::points: return GL_POINTS;
    case Primitive::line_strip: return GL_LINES;
    default: return GL_TRIANGLES;
    }
}

bool has_two_polygon_modes(const State& state)
{
    return !state.enabled.cull_face && state.polygon.modes[0] != state.polygon.modes[1];
}

void classify_primitives(Context& ctx, GLenum primitive)
{
    DrawState& draw = *ctx.draw;
    const bool polygons = primitive == GL_TRIANGLES;
    const GLenum visible = visible_polygon_mode(ctx.state);
    const GLenum other = has_two_polygon_modes(ctx.state) ? ctx.state.polygon.modes[1] : visible;
    ctx.set(draw.polygons, polygons, Dirty::raster);
    ctx.set(draw.fills_polygons, polygons && (visible == GL_FILL || other == GL_FILL), Dirty::variant);
    ctx.set(draw.rasterizes_points, polygons ? visible == GL_POINT || other == GL_POINT : primitive == GL_POINTS,
            Dirty::variant);
}

void repack(Context& ctx, Dirty dirty)
{
    DrawState& draw = *ctx.draw;
    if (has_any(dirty, Dirty::framebuffer)) {
        draw.targets = pack_draw_framebuffer(ctx, draw.state.framebuffer);
        draw.pipe_dirty |= pipe::Dirty::framebuffer;
        dirty |= fixed_state_groups | Dirty::variant | Dirty::fixed_function | Dirty::builtin_uniforms;
    }
    if (has_any(dirty, Dirty::current_attributes) && ctx.state.enabled.color_material)
        dirty |= Dirty::builtin_uniforms;
    if (has_any(dirty, fixed_state_groups))
        pack_fixed_state(ctx, dirty);
    if (has_any(dirty, program_groups))
        pack_program(ctx, dirty);
    if (has_any(dirty, Dirty::vertex_arrays | Dirty::current_attributes) && draw.variant)
        pack_vertex_input(ctx, dirty);
}

void check_dual_source_blending(const Context& ctx)
{
    const DrawState& draw = *ctx.draw;
    if (draw.targets.draw_buffer_count <= ctx.limits.dual_source_draw_buffers)
        return;
    for (const u32 index : SetBits(draw.targets.bound)) {
        const pipe::TargetBlend& blend = draw.state.blend.targets[index];
        const pipe::BlendFactor highest =
            std::max(std::max(blend.src_color, blend.dst_color), std::max(blend.src_alpha, blend.dst_alpha));
        require_operation(highest < pipe::BlendFactor::src1_color, "dual-source blending allows only one draw buffer");
    }
}

void check_fixed_stages(const Context& ctx, const Executable& executable)
{
    const auto& [vertex, fragment] = ctx.legacy->assembly.targets;
    if (!executable.has(nir::Stage::vertex))
        require_operation(!ctx.state.enabled.vertex_program || vertex.bound->text, "the vertex program is not valid");
    if (executable.has(nir::Stage::fragment))
        return;
    require_operation(!ctx.state.enabled.fragment_program || fragment.bound->text, "the fragment program is not valid");
    require_operation(!ctx.draw->targets.integer, "only a shader can draw to an integer buffer");
}

void check_state(const Context& ctx, GLenum mode, GLenum primitive)
{
    const BoundObjects& bound = *ctx.bound;
    const Executable& executable = *bound.executable;
    require(ctx.draw->targets.complete, GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer is incomplete");
    require_operation(!ctx.is_core() || bound.vertex_array->name != 0, "no vertex array is bound");
    require_operation(!executable.samplers_conflict, "samplers of different types use one texture unit");
    require_operation(!ctx.draw->reads_locked_buffer, "a vertex buffer is mapped");
    require_operation(executable.geometry_input == Primitive::unset ||
                          executable.geometry_input == modes[mode].geometry_input,
                      "the mode does not match the geometry shader's input");
    if (ctx.is_compatibility())
        check_fixed_stages(ctx, executable);
    if (bound.transform_feedback->is_capturing()) {
        require_operation(bound.transform_feedback->mode == primitive,
                          "the mode does not match that of transform feedback");
    }
    check_dual_source_blending(ctx);
}

Detour detours_for(const Context& ctx, GLenum mode)
{
    const DrawState& draw = *ctx.draw;
    const bool captures = ctx.bound->transform_feedback->is_capturing();
    Detour detours = modes[mode].native ? Detour::none : Detour::topology;
    if (!draw.variant)
        detours |= Detour::skip;
    if (draw.uploaded_inputs)
        detours |= Detour::uploads;
    if (ctx.legacy->feedback.render_mode != GL_RENDER)
        detours |= Detour::feedback;
    else if (draw.polygons && has_two_polygon_modes(ctx.state))
        detours |= Detour::two_passes;
    if (draw.polygons && ctx.is_compatibility() && ctx.state.polygon.modes != PolygonState().modes &&
        !draw.hiding_edges && !ctx.bound->executable->has(nir::Stage::geometry))
        detours |= Detour::outlines;
    if (captures && ctx.is_es() && ctx.version < 32)
        detours |= Detour::counts_capture;
    if (ctx.bound->executable->has_counters)
        detours |= Detour::writes_counters;
    return detours;
}

} // namespace

bool is_primitive_mode(const Context& ctx, GLenum mode)
{
    if (mode <= GL_POLYGON)
        return mode < GL_QUADS || ctx.is_compatibility();
    return mode < std::size(modes) && ctx.version >= 32;
}

GLenum base_primitive(GLenum mode)
{
    return modes[mode].base;
}

void update_draw_targets(Context& ctx)
{
    if (has_any(ctx.dirty, Dirty::framebuffer))
        ctx.draw->targets = pack_draw_framebuffer(ctx, ctx.draw->state.framebuffer);
}

void update_draw_state(Context& ctx)
{
    const u32 generation = ctx.shared->generation.load(std::memory_order_acquire);
    if (std::exchange(ctx.seen_generation, generation) != generation)
        ctx.dirty = Dirty::all;
    try {
        // Packing a texture can replace storage that was packed before it.
        while (ctx.dirty != Dirty::none) {
            if (has_any(ctx.dirty, ~harmless_groups))
                ctx.draw->mode = no_mode;
            repack(ctx, std::exchange(ctx.dirty, Dirty::none));
        }
    } catch (...) {
        ctx.dirty = Dirty::all;
        throw;
    }
}

void validate_and_pack(Context& ctx, GLenum mode)
{
    DrawState& draw = *ctx.draw;
    if (mode == draw.mode && mode != no_mode && !has_any(ctx.dirty, ~harmless_groups)) {
        const Variant* variant = draw.variant;
        update_draw_state(ctx);
        if (draw.mode == mode && draw.variant == variant)
            return;
    }
    draw.mode = no_mode;
    require_enum(is_primitive_mode(ctx, mode), "unknown primitive mode");
    const GLenum primitive = rasterized_primitive(*ctx.bound->executable, mode);
    classify_primitives(ctx, primitive);
    ctx.set(draw.primitive_id_shift, mode == GL_POLYGON ? 31 : mode == GL_QUADS || mode == GL_QUAD_STRIP,
            Dirty::variant);
    update_draw_state(ctx);
    check_state(ctx, mode, primitive);
    draw.detours = detours_for(ctx, mode);
    draw.topology = modes[mode].topology;
    draw.mode = mode;
}

} // namespace eka::gl
