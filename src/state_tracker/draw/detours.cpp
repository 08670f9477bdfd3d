// The draws that need the CPU to look at indices or vertices, or that take more than one pass.
#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/feedback.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace eka::gl {

namespace {

template <typename Index>
void widen_indices(const std::byte* bytes, std::optional<u32> restart, std::vector<u32>& indices)
{
    for (u32& index : indices) {
        Index value;
        std::memcpy(&value, bytes, sizeof value);
        bytes += sizeof value;
        index = value == restart ? restart_marker : value;
    }
}

// Returns the indices to draw with.
const std::vector<u32>& rebuild_indices(Context& ctx, const DrawCall& call, pipe::Draw& packed)
{
    DrawState& draw = *ctx.draw;
    read_indices(ctx, call, draw.source_indices);
    packed.primitive_restart = call.index_size && restart_index(ctx.state, call.index_size);
    if (!has_any(draw.detours, Detour::topology))
        return draw.source_indices;

    packed.primitive_restart &= call.mode == GL_LINE_LOOP;
    std::vector<u32>& built = draw.built_indices;
    built.clear();
    for_each_run(draw.source_indices, [&](std::span<const u32> run) {
        if (call.mode != GL_LINE_LOOP) {
            return triangulate(call.mode, run, draw.state.raster.provoking_first, [&](const Triangle& triangle) {
                for (const u32 vertex : triangle.vertices)
                    built.push_back(vertex);
            });
        }
        if (run.size() < 2)
            return;
        if (!built.empty())
            built.push_back(restart_marker);
        built.insert(built.end(), run.begin(), run.end());
        built.push_back(run.front());
    });
    return built;
}

bool device_can_read_indices(const Context& ctx, const DrawCall& call)
{
    const Buffer* elements = ctx.bound->vertex_array->elements.get();
    const auto offset = reinterpret_cast<std::uintptr_t>(call.indices);
    const u32 greatest = low_bits(8 * call.index_size);
    return elements && offset <= UINT32_MAX && offset % call.index_size == 0 &&
           offset + u64{call.count} * call.index_size <= elements->size &&
           restart_index(ctx.state, call.index_size).value_or(greatest) == greatest;
}

// False when no index names a vertex.
bool upload_indexed_vertices(Context& ctx, std::span<const u32> indices, pipe::Draw& packed)
{
    // Adding one wraps the restart marker to zero.
    u32 lowest = restart_marker, beyond = 0;
    for (const u32 index : indices) {
        lowest = std::min(lowest, index);
        beyond = std::max(beyond, index + 1);
    }
    const i64 first = std::max<i64>(i64{lowest} + packed.base_vertex, 0), last = i64{beyond} - 1 + packed.base_vertex;
    if (last < first || last > UINT32_MAX)
        return false;
    upload_arrays(ctx, packed, static_cast<u32>(first), static_cast<u32>(last));
    return true;
}

void draw_each_face(Context& ctx, const DrawCall& call)
{
    ctx.dirty |= Dirty::raster | Dirty::stream_out;
    pack_raster(ctx, GL_BACK);
    draw_pass(ctx, call);
    pack_raster(ctx, GL_FRONT);
    if (std::exchange(ctx.draw->state.stream_out.position, nullptr))
        ctx.draw->pipe_dirty |= pipe::Dirty::stream_out;
    draw_pass(ctx, call);
}

// ES 3.0, "Transform Feedback".
void reserve_capture(Context& ctx, const DrawCall& call)
{
    require_operation(!call.index_size, "transform feedback allows no indices");
    const GLenum base = base_primitive(call.mode);
    const u32 size = base == GL_POINTS ? 1 : base == GL_LINES ? 2 : 3;
    const u32 connected = call.count < size ? 0 : call.count - (size - 1) + (call.mode == GL_LINE_LOOP);
    const u64 vertices = u64{call.mode == base ? call.count / size : connected} * size * call.instances;
    u64& left = ctx.bound->transform_feedback->vertices_left;
    require_operation(vertices <= left, "the transform feedback buffers would overflow");
    left -= vertices;
}

} // namespace

void draw_pass(Context& ctx, const DrawCall& call)
{
    DrawState& draw = *ctx.draw;
    pipe::Draw packed = {.topology = draw.topology,
                         .first = call.first,
                         .count = call.count,
                         .base_vertex = call.base_vertex,
                         .first_instance = call.first_instance,
                         .instances = call.instances,
                         .count_from = call.count_from};

    const bool uploads = has_any(draw.detours, Detour::uploads);
    const bool keeps_topology = !has_any(draw.detours, Detour::topology);
    if (keeps_topology && !call.index_size) {
        if (uploads)
            upload_arrays(ctx, packed, call.first, call.first + call.count - 1);
    } else if (keeps_topology && !uploads && device_can_read_indices(ctx, call)) {
        packed.index_size = static_cast<u8>(call.index_size);
        packed.primitive_restart = restart_index(ctx.state, call.index_size).has_value();
        packed.index_buffer = ctx.bound->vertex_array->elements->storage.get();
        packed.first = static_cast<u32>(reinterpret_cast<std::uintptr_t>(call.indices) / call.index_size);
    } else {
        const std::span<const u32> indices = rebuild_indices(ctx, call, packed);
        packed.index_size = sizeof(u32);
        if (indices.empty() || (uploads && !upload_indexed_vertices(ctx, indices, packed)))
            return;
        const pipe::Transient space = ctx.pipe->allocate_transient(indices.size_bytes(), sizeof(u32));
        std::memcpy(space.data, indices.data(), indices.size_bytes());
        packed.index_buffer = space.buffer;
        packed.first = static_cast<u32>(space.offset / sizeof(u32));
        packed.count = static_cast<u32>(indices.size());
    }
    submit_draw(ctx, packed);
}

void read_indices(Context& ctx, const DrawCall& call, std::vector<u32>& indices)
{
    indices.clear();
    if (!call.index_size) {
        indices.resize(call.count);
        std::iota(indices.begin(), indices.end(), call.first);
        return;
    }
    const auto widen = [&](const std::byte* bytes) {
        const auto convert = call.index_size == 1   ? widen_indices<u8>
                             : call.index_size == 2 ? widen_indices<u16>
                                                    : widen_indices<u32>;
        indices.resize(call.count);
        convert(bytes, restart_index(ctx.state, call.index_size), indices);
    };
    const Buffer* elements = ctx.bound->vertex_array->elements.get();
    const auto offset = reinterpret_cast<std::uintptr_t>(call.indices);
    const u64 size = u64{call.count} * call.index_size;
    if (!elements && call.indices)
        widen(static_cast<const std::byte*>(call.indices));
    else if (elements && size && offset <= elements->size && size <= elements->size - offset)
        read_buffer(ctx, *elements, offset, size, widen);
}

void draw_with_detours(Context& ctx, const DrawCall& call)
{
    DrawState& draw = *ctx.draw;
    if (const Buffer* elements = ctx.bound->vertex_array->elements.get(); elements && call.index_size)
        require_operation(!elements->is_locked(), "the element buffer is mapped");
    if (has_any(draw.detours, Detour::counts_capture))
        reserve_capture(ctx, call);
    if (has_any(draw.detours, Detour::skip) || call.count == 0 || call.instances == 0 || !ctx.should_render())
        return;
    if (call.count_from &&
        has_any(draw.detours, Detour::topology | Detour::uploads | Detour::outlines | Detour::feedback)) {
        // These look at the vertices, so they cannot leave the count to the device.
        DrawCall counted = call;
        counted.count = ctx.pipe->captured_vertices(*std::exchange(counted.count_from, nullptr));
        return draw_with_detours(ctx, counted);
    }
    if (has_any(draw.detours, Detour::feedback))
        feed_back_draw(ctx, call);
    else if (has_any(draw.detours, Detour::outlines) && has_hidden_edges(ctx, call.mode))
        draw_with_hidden_edges(ctx, call);
    else if (has_any(draw.detours, Detour::two_passes))
        draw_each_face(ctx, call);
    else
        draw_pass(ctx, call);
    draw.counters_written |= has_any(draw.detours, Detour::writes_counters);
}

} // namespace eka::gl
