// What one draw leaves for the next: the packed pipe state, and the verdicts that go with it.
#pragma once

#include "state_tracker/images/images.h"
#include "state_tracker/objects/bound_objects.h"
#include "state_tracker/shaders/fixed_function.h"

namespace eka::gl {

// The reasons why a draw is more than one call to the driver.
enum class Detour : u8 {
    none = 0,
    skip = 1,       // There is no vertex shader.
    topology = 2,   // Pipe lacks the mode.
    uploads = 4,    // Some arrays are in client memory, or need converting.
    two_passes = 8, // Front and back have different polygon modes.
    outlines = 16,  // Unfilled polygons may have edges that are not drawn.
    counts_capture = 32,
    writes_counters = 64,
    feedback = 128, // Or selection.
};
void enable_flags(Detour);

constexpr GLenum no_mode = ~0u;

struct DrawState {
    GLenum mode = no_mode; // A draw of this mode is valid, and the rest describes it.
    pipe::Topology topology = pipe::Topology::points;
    Detour detours = Detour::none;
    pipe::Dirty pipe_dirty = pipe::Dirty::all;
    bool polygons = false; // After any geometry shader.
    bool fills_polygons = false;
    bool rasterizes_points = false;
    bool counters_written = false;
    u8 reading_back = 0, hiding_edges = 0;
    u8 rectangle = 0, primitive_id_shift = 0; // As in VariantKey.

    const Variant* variant = nullptr;
    VariantKey key;
    u32 key_traits = 0; // Of the executable for which the key was made.
    DrawTargets targets;
    const ArrayState* replaced_arrays = nullptr; // See ReplacedArrays.
    u32 uploaded_inputs = 0;
    u32 current_inputs = 0; // Those without an array.
    bool reads_locked_buffer = false;

    // A ring that holds the values of `current_inputs`, which start at `current_offset`.
    std::shared_ptr<pipe::Buffer> current_values;
    u32 current_offset = 0, current_end = 0, current_uploaded = 0;

    std::vector<std::byte> constants; // For a variant that reads state.
    std::vector<u32> source_indices, built_indices;
    FixedFunctionKey fixed_function{};
    u64 interned_fixed_function = 0;
    std::vector<SamplerFixup> sampler_fixups;
    pipe::State state;
};

inline const ArrayState& arrays_to_draw(const Context& ctx)
{
    return ctx.draw->replaced_arrays ? *ctx.draw->replaced_arrays : *ctx.bound->vertex_array;
}

// A shader or an assembly program.
inline bool has_vertex_code(const Context& ctx)
{
    return ctx.bound->executable->has(nir::Stage::vertex) || ctx.state.enabled.vertex_program;
}

// GL_TRUE, GL_FALSE or GL_FIXED_ONLY, for the draw framebuffer as last packed.
inline bool clamps_color(const Context& ctx, GLenum setting)
{
    return setting == GL_FIXED_ONLY ? !ctx.draw->targets.unclamped : setting == GL_TRUE;
}

inline bool clamps_fragment_color(const Context& ctx)
{
    return clamps_color(ctx, ctx.state.color.clamp_fragment);
}

inline Vec4 saturated(Vec4 color)
{
    for (float& component : color)
        component = component > 0 ? std::min(component, 1.0F) : 0;
    return color;
}

// A colour of the state, as fragment operations use it.
inline Vec4 fragment_color(const Context& ctx, const Vec4& color)
{
    return clamps_fragment_color(ctx) || ctx.is_es() ? saturated(color) : color;
}

// GL 3.3 has no glMemoryBarrier, so commands that read buffers see counters without one.
inline void publish_counters(Context& ctx)
{
    if (std::exchange(ctx.draw->counters_written, false))
        ctx.pipe->memory_barrier();
}

// Brings only `targets` and the packed framebuffer up to date.
void update_draw_targets(Context& ctx);
// Repacks what ctx.dirty names.
void update_draw_state(Context& ctx);

// The parts of update_draw_state.
void pack_fixed_state(Context& ctx, Dirty dirty);
void pack_raster(Context& ctx, GLenum culled_too = GL_NONE);
void pack_program(Context& ctx, Dirty& dirty);
void pack_vertex_input(Context& ctx, Dirty dirty);

// The mode of the faces that culling leaves; the front's if both are left.
GLenum visible_polygon_mode(const State& state);

} // namespace eka::gl
