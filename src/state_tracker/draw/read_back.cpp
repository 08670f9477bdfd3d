#include "state_tracker/draw/read_back.h"

#include "nir_core/shader.h"
#include "state_tracker/draw/draw.h"

#include <cstring>

namespace eka::gl {

namespace {

// A NaN that arithmetic does not make: it marks the vertices that were not written.
constexpr u32 unwritten = 0xffdead01;

u64 most_vertices(const Context& ctx, const DrawCall& call)
{
    const auto& geometry = ctx.bound->executable->linked->stages[nir::Stage::geometry].shader;
    return u64{3} * call.count * call.instances * (geometry ? std::max(geometry->declared.max_vertices, 1) : 1);
}

} // namespace

pipe::StreamOutLayout read_back_layout(u64 written)
{
    namespace varying = nir::varying;
    pipe::StreamOutLayout layout = {.strides = {sizeof(ProcessedVertex)}};
    const auto capture = [&](u32 slot, std::size_t offset, u8 components = 4) {
        if (written >> slot & 1)
            layout.outputs.push_back({static_cast<u8>(slot), 0, components, 0, static_cast<u32>(offset)});
    };
    capture(varying::position, offsetof(ProcessedVertex, position));
    for (u32 i = 0; i < 2; ++i)
        capture(varying::clip_distance0 + i, offsetof(ProcessedVertex, clip_distances) + i * sizeof(Vec4));
    capture(varying::color0, offsetof(ProcessedVertex, color));
    capture(varying::color1, offsetof(ProcessedVertex, secondary_color));
    capture(varying::back_color0, offsetof(ProcessedVertex, back_color));
    for (u32 unit = 0; unit < max_texture_coords; ++unit)
        capture(varying::tex_coord0 + unit, offsetof(ProcessedVertex, tex_coords) + unit * sizeof(Vec4));
    capture(varying::fog, offsetof(ProcessedVertex, fog), 1);
    return layout;
}

std::vector<ProcessedVertex> read_back_vertices(Context& ctx, const DrawCall& call)
{
    DrawState& draw = *ctx.draw;
    const DrawSetting reading(ctx, draw.reading_back, 1, Dirty::variant | Dirty::raster | Dirty::stream_out);
    prepare_draw(ctx, call.mode);

    std::vector<ProcessedVertex> vertices(most_vertices(ctx, call), {.position = {std::bit_cast<float>(unwritten)}});
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(vertices));
    Buffer buffer;
    buffer.storage = ctx.screen.create_buffer(bytes.size(), pipe::BufferUsage::readback);
    ctx.pipe->write_buffer(*buffer.storage, 0, bytes);
    const std::unique_ptr<pipe::StreamOut> position = ctx.pipe->create_stream_out();
    ctx.pipe->restart_stream_out(*position);
    draw.state.stream_out = {position.get(), {{{buffer.storage.get(), 0, bytes.size()}}}};
    draw.state.raster.discard = true;
    draw.pipe_dirty |= pipe::Dirty::stream_out | pipe::Dirty::raster;
    draw_pass(ctx, call);

    read_buffer(ctx, buffer, 0, bytes.size(),
                [&](const std::byte* read) { std::memcpy(bytes.data(), read, bytes.size()); });
    std::erase_if(vertices,
                  [](const ProcessedVertex& vertex) { return std::bit_cast<u32>(vertex.position[0]) == unwritten; });
    return vertices;
}

std::vector<ProcessedVertex> read_back_point(Context& ctx, const Vec4& position)
{
    ArrayState arrays;
    arrays.enabled = 1;
    arrays.bindings[0].offset = reinterpret_cast<std::uintptr_t>(&position);
    const ReplacedArrays replaced(ctx, arrays);
    return read_back_vertices(ctx, {.mode = GL_POINTS, .count = 1});
}

} // namespace eka::gl
