// Unfilled quads and polygons must not show the diagonals of their triangles, nor edges whose flag is false. Drawing
// the outline as lines would lose culling, facing and polygon offset. So the triangles are drawn, each with vertices
// of its own and one more attribute, which is zero all along a hidden edge; the fragment shader discards there.
#include "state_tracker/draw/draw.h"

namespace eka::gl {

namespace {

bool edge_flag(Context& ctx, const ArrayState& arrays, u32 vertex)
{
    if (arrays.enabled >> attribute::edge_flag & 1)
        return as_floats(read_array_element(ctx, arrays, attribute::edge_flag, vertex))[0] != 0;
    return as_floats(ctx.bound->current_attributes[attribute::edge_flag])[0] != 0;
}

// Component n is zero at both ends of edge n if that is hidden; the last is zero where no visible edge starts.
AttributeValue edge_attribute(const std::array<bool, 3>& visible, u32 corner)
{
    Vec4 value = {1, 1, 1, visible[corner] ? 1.0F : 0.0F};
    for (const u32 edge : {corner, (corner + 2) % 3})
        value[edge] = visible[edge] ? 1 : 0;
    return as_attribute(value);
}

// The arrays that the shader reads by vertex.
u32 arrays_to_gather(const Context& ctx, const ArrayState& arrays)
{
    u32 gathered = 0;
    for (const u32 input : SetBits(ctx.draw->variant->inputs)) {
        const u32 source = arrays.source_of(input);
        gathered |= u32{arrays.bindings[arrays.attributes[source].binding].divisor == 0} << source;
    }
    return gathered & arrays.enabled;
}

} // namespace

bool has_hidden_edges(const Context& ctx, GLenum mode)
{
    const bool has_flags = arrays_to_draw(ctx).enabled >> attribute::edge_flag & 1 ||
                           as_floats(ctx.bound->current_attributes[attribute::edge_flag])[0] == 0;
    return (mode >= GL_QUADS && mode <= GL_POLYGON) || (mode == GL_TRIANGLES && has_flags);
}

void draw_with_hidden_edges(Context& ctx, const DrawCall& call)
{
    const ArrayState& given = arrays_to_draw(ctx);
    const u32 gathered = arrays_to_gather(ctx, given);
    std::vector<u32> indices;
    read_indices(ctx, call, indices);
    std::vector<AttributeValue> values;
    const auto add_triangle = [&](const Triangle& triangle) {
        std::array<bool, 3> visible = triangle.on_boundary;
        for (u32 i = 0; i < 3 && call.mode != GL_QUAD_STRIP; ++i)
            visible[i] = visible[i] && edge_flag(ctx, given, triangle.vertices[i] + call.base_vertex);
        for (u32 i = 0; i < 3; ++i) {
            for (const u32 source : SetBits(gathered | 1u << attribute::edges))
                values.push_back(source == attribute::edges
                                     ? edge_attribute(visible, i)
                                     : read_array_element(ctx, given, source, triangle.vertices[i] + call.base_vertex));
        }
    };
    for_each_run(indices, [&](std::span<const u32> run) {
        triangulate(call.mode, run, ctx.draw->state.raster.provoking_first, add_triangle);
    });

    ArrayState arrays = given;
    use_interleaved_values(arrays, gathered | 1u << attribute::edges, nullptr, values.data(), *ctx.draw->variant);
    const auto count = static_cast<u32>(values.size() / (std::popcount(gathered) + 1));
    const ReplacedArrays replaced(ctx, arrays);
    const DrawSetting hiding(ctx, ctx.draw->hiding_edges, 1, Dirty::variant);
    draw(ctx,
         {.mode = GL_TRIANGLES, .count = count, .instances = call.instances, .first_instance = call.first_instance});
}

} // namespace eka::gl
