#include "state_tracker/legacy/immediate.h"

#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

namespace {

constexpr u32 full_batch_values = 16384;

// Zero for the modes whose primitives share vertices.
u32 vertices_per_primitive(GLenum mode)
{
    switch (mode) {
    case GL_POINTS: return 1;
    case GL_LINES: return 2;
    case GL_TRIANGLES: return 3;
    case GL_QUADS: return 4;
    default: return 0;
    }
}

// Gives the vertices so far the value that the attribute has had until now.
[[gnu::noinline]] void store_attribute_per_vertex(Batch& batch, u32 attribute, const AttributeValue& value)
{
    const u32 old_size = std::popcount(batch.attributes);
    const u32 position = std::popcount(batch.attributes & low_bits(attribute));
    batch.values.resize(batch.values.size() + batch.vertex_count);
    for (std::size_t vertex = batch.vertex_count; vertex-- > 0;) {
        const AttributeValue* from = &batch.values[vertex * old_size];
        AttributeValue* to = &batch.values[vertex * (old_size + 1)];
        for (u32 i = old_size + 1; i-- > 0;)
            to[i] = i == position ? value : from[i - (i > position)];
    }
    batch.attributes |= 1u << attribute;
}

constexpr u32 material_attributes = low_bits(material_attribute(2, 0)) & ~1u;

void swap_materials(Context& ctx)
{
    if (!ctx.legacy->batch_materials)
        return;
    std::swap(*ctx.legacy->batch_materials, ctx.legacy->lighting.materials);
    ctx.dirty |= Dirty::builtin_uniforms;
}

void store_materials(const Context& ctx, AttributeValue* vertex)
{
    for (u32 side = 0; side < 2; ++side) {
        const Material& material = ctx.legacy->lighting.materials[side];
        for (u32 which = 0; which < material_shininess; ++which)
            vertex[material_attribute(side, which)] = std::bit_cast<AttributeValue>(material.colors[which]);
        vertex[material_attribute(side, material_shininess)] = std::bit_cast<AttributeValue>(Vec4{material.shininess});
    }
}

} // namespace

void begin_primitive(Context& ctx, GLenum mode)
{
    Batch& batch = ctx.legacy->batch;
    if (batch.baking)
        require_enum(is_primitive_mode(ctx, mode), "unknown primitive mode");
    else
        prepare_draw(ctx, mode);
    batch.primitives.push_back({mode, batch.vertex_count, 0});
    batch.in_primitive = true;
}

void end_primitive(Context& ctx)
{
    Batch& batch = ctx.legacy->batch;
    batch.in_primitive = false;
    Batch::Primitive& last = batch.primitives.back();
    last.count = batch.vertex_count - last.first;
    // A shader could tell two draws from one, by gl_PrimitiveID.
    if (batch.primitives.size() == 1 || (!batch.baking && ctx.draw->variant->reads_ids))
        return;
    Batch::Primitive& previous = (&last)[-1];
    const u32 size = vertices_per_primitive(last.mode);
    if (previous.mode == last.mode && size != 0 && previous.count % size == 0) {
        previous.count += last.count;
        batch.primitives.pop_back();
    }
}

void set_current_attribute(Context& ctx, u32 attribute, const AttributeValue& value)
{
    Batch& batch = ctx.legacy->batch;
    AttributeValue& current = ctx.bound->current_attributes[attribute];
    const bool stored = batch.attributes >> attribute & 1;
    if (batch.baking) [[unlikely]] {
        batch.depends_on_context |= attribute == 0 || (!stored && batch.vertex_count != 0);
        if (!stored)
            store_attribute_per_vertex(batch, attribute, current);
    } else if (!stored || !batch.is_open()) {
        if (current == value)
            return;
        if (batch.is_open())
            store_attribute_per_vertex(batch, attribute, current);
        else
            ctx.dirty |= Dirty::current_attributes;
    }
    current = value;
}

void add_vertex(Context& ctx, const AttributeValue& position)
{
    Batch& batch = ctx.legacy->batch;
    if (!batch.in_primitive) {
        batch.depends_on_context = true; // The list may be called inside a primitive.
        return;
    }
    const std::size_t needed = batch.values.size() + attribute_count;
    if (needed > batch.values.capacity()) [[unlikely]]
        batch.values.reserve(2 * needed); // So that running out of memory never leaves half a vertex.
    batch.values.push_back(position);
    for (const u32 attribute : SetBits(batch.attributes & ~1u))
        batch.values.push_back(ctx.bound->current_attributes[attribute]);
    if (batch.stores_materials) [[unlikely]]
        store_materials(ctx, &batch.values[batch.values.size() - std::popcount(batch.attributes)]);
    ++batch.vertex_count;
}

bool is_batch_full(const Context& ctx)
{
    const Batch& batch = ctx.legacy->batch;
    const bool hides_new_materials = ctx.legacy->batch_materials && !batch.stores_materials;
    return (batch.values.size() >= full_batch_values || hides_new_materials) && !batch.baking;
}

void draw_vertices(Context& ctx, std::span<const Batch::Primitive> primitives, u32 attributes, Buffer* buffer,
                   const AttributeValue* values)
{
    ArrayState& arrays = ctx.legacy->batch.arrays;
    arrays.enabled = 0;
    use_interleaved_values(arrays, attributes, buffer, values, *ctx.draw->variant);
    const ReplacedArrays replaced(ctx, arrays);
    for (const Batch::Primitive& primitive : primitives)
        draw(ctx, {.mode = primitive.mode, .first = primitive.first, .count = primitive.count});
}

void draw_batch(Context& ctx)
{
    struct Emptied {
        ~Emptied()
        {
            batch.attributes = 1;
            batch.vertex_count = 0;
            batch.values.clear();
            batch.primitives.clear();
            ctx.set(batch.stores_materials, false, Dirty::fixed_function);
            swap_materials(ctx);
            ctx.legacy->batch_materials.reset();
        }

        Context& ctx;
        Batch& batch = ctx.legacy->batch;
    };
    const Emptied emptied{ctx};
    const Batch& batch = emptied.batch;
    swap_materials(ctx);
    draw_vertices(ctx, batch.primitives, batch.attributes, nullptr, batch.values.data());
}

void prepare_material_change(Context& ctx)
{
    LegacyState& legacy = *ctx.legacy;
    Batch& batch = legacy.batch;
    if (legacy.batch_materials)
        return;
    legacy.batch_materials = legacy.lighting.materials;
    const Enables& enabled = ctx.state.enabled;
    if (!enabled.lighting || enabled.vertex_program || ctx.bound->executable->has(nir::Stage::vertex))
        return;

    for (const u32 attribute : SetBits(material_attributes & ~batch.attributes))
        store_attribute_per_vertex(batch, attribute, {});
    for (std::size_t vertex = 0; vertex < batch.vertex_count; ++vertex)
        store_materials(ctx, &batch.values[vertex * std::popcount(batch.attributes)]);
    ctx.set(batch.stores_materials, true, Dirty::fixed_function);
}

} // namespace eka::gl
