#pragma once

#include "state_tracker/draw/draw_state.h"
#include "state_tracker/draw/primitives.h"

namespace eka::gl {

struct DrawCall {
    GLenum mode = GL_POINTS;
    u32 first = 0; // Without indices.
    u32 count = 0;
    u32 index_size = 0;
    const void* indices = nullptr; // An offset when there is an element buffer.
    i32 base_vertex = 0;
    u32 instances = 1;
    u32 first_instance = 0;
    pipe::StreamOut* count_from = nullptr;
};

void validate_and_pack(Context& ctx, GLenum mode);
void draw_with_detours(Context& ctx, const DrawCall& call);
// The part of that which rewrites, uploads and submits.
void draw_pass(Context& ctx, const DrawCall& call);

// Fails if the state allows no draw of this mode. Afterwards ctx.draw describes one.
inline void prepare_draw(Context& ctx, GLenum mode)
{
    if (ctx.dirty != Dirty::none || mode != ctx.draw->mode || mode == no_mode ||
        ctx.seen_generation != ctx.shared->generation.load(std::memory_order_relaxed))
        validate_and_pack(ctx, mode);
}

inline void submit_draw(Context& ctx, const pipe::Draw& packed)
{
    DrawState& draw = *ctx.draw;
    ctx.pipe->draw(draw.state, draw.pipe_dirty, packed);
    draw.pipe_dirty = pipe::Dirty::none;
}

// The index that restarts a primitive, if indices of this size can hold it.
inline std::optional<u32> restart_index(const State& state, u32 index_size)
{
    const u32 greatest = low_bits(8 * index_size);
    if (state.enabled.primitive_restart_fixed_index)
        return greatest;
    if (state.enabled.primitive_restart && state.restart_index <= greatest)
        return state.restart_index;
    return {};
}

[[gnu::always_inline]] inline void draw(Context& ctx, const DrawCall& call)
{
    prepare_draw(ctx, call.mode);
    pipe::Draw packed = {.topology = ctx.draw->topology,
                         .first = call.first,
                         .count = call.count,
                         .base_vertex = call.base_vertex,
                         .first_instance = call.first_instance,
                         .instances = call.instances,
                         .count_from = call.count_from};
    if (ctx.draw->detours != Detour::none || ctx.conditional_render || call.count == 0 || call.instances == 0)
        [[unlikely]]
        return draw_with_detours(ctx, call);
    if (call.index_size) {
        const Buffer* elements = ctx.bound->vertex_array->elements.get();
        const auto offset = reinterpret_cast<std::uintptr_t>(call.indices);
        const std::optional<u32> restart = restart_index(ctx.state, call.index_size);
        const u32 shift = call.index_size / 2;
        if (!elements || elements->is_mapped() || offset > UINT32_MAX || offset & (call.index_size - 1) ||
            offset + (u64{call.count} << shift) > elements->size ||
            (restart && *restart != low_bits(8 * call.index_size))) [[unlikely]]
            return draw_with_detours(ctx, call);
        packed.index_size = static_cast<u8>(call.index_size);
        packed.primitive_restart = restart.has_value();
        packed.index_buffer = elements->storage.get();
        packed.first = static_cast<u32>(offset >> shift);
    }
    submit_draw(ctx, packed);
}

bool is_primitive_mode(const Context& ctx, GLenum mode);
// GL_POINTS, GL_LINES or GL_TRIANGLES.
GLenum base_primitive(GLenum mode);

// The call's vertex numbers without its base vertex, with `restart_marker` for each restart. Empty when the indices
// lie outside their buffer.

void read_indices(Context& ctx, const DrawCall& call, std::vector<u32>& indices);
// One element of an enabled array; (0, 0, 0, 1) outside its buffer.
AttributeValue read_array_element(Context& ctx, const ArrayState& arrays, u32 attribute, u32 element);

// Enables the arrays in `attributes`, and points them at vertices that hold a value for each.
void use_interleaved_values(ArrayState& arrays, u32 attributes, Buffer* buffer, const AttributeValue* values,
                            const Variant& variant);

// While it lives, a member of DrawState is not zero, and `groups` are packed for that kind of draw.
class DrawSetting {
public:
    DrawSetting(Context& ctx, u8& member, u8 value, Dirty groups) : ctx_(ctx), member_(member), groups_(groups)
    {
        ctx.set(member, value, groups);
    }
    ~DrawSetting() { ctx_.set(member_, 0, groups_); }

private:
    Context& ctx_;
    u8& member_;
    Dirty groups_;
};

// While it lives, draws take these arrays and not the vertex array object's.
class ReplacedArrays {
public:
    ReplacedArrays(Context& ctx, const ArrayState& arrays)
        : ctx_(ctx), previous_(std::exchange(ctx.draw->replaced_arrays, &arrays))
    {
        ctx.dirty |= Dirty::vertex_arrays;
    }
    ~ReplacedArrays()
    {
        ctx_.draw->replaced_arrays = previous_;
        ctx_.dirty |= Dirty::vertex_arrays | Dirty::current_attributes;
    }

private:
    Context& ctx_;
    const ArrayState* previous_;
};

// For unfilled polygons.
bool has_hidden_edges(const Context& ctx, GLenum mode);
void draw_with_hidden_edges(Context& ctx, const DrawCall& call);

// Copies the vertices from `lowest` to `highest` of the arrays that the device cannot read, and adjusts the draw.
void upload_arrays(Context& ctx, pipe::Draw& packed, u32 lowest, u32 highest);

} // namespace eka::gl
