// Vertices given one at a time. They are collected over any number of glBegin and glEnd pairs, and drawn together
// when another kind of command arrives.
#pragma once

#include "state_tracker/objects/vertex_array.h"

namespace eka::gl {

struct Context;

struct Batch {
    struct Primitive {
        GLenum mode;
        u32 first, count;
    };

    bool is_open() const { return !primitives.empty(); }

    bool in_primitive = false;
    // While a display list is baked, every attribute that is set is stored, and nothing is drawn.
    bool baking = false, depends_on_context = false;
    bool stores_materials = false; // In the attributes of material_attribute().
    // The attributes that a vertex stores, in order. Any other has had its current value since the batch began.
    u32 attributes = 1;
    u32 vertex_count = 0;
    std::vector<AttributeValue> values;
    std::vector<Primitive> primitives;
    ArrayState arrays;
};

void begin_primitive(Context& ctx, GLenum mode);
void end_primitive(Context& ctx);
void set_current_attribute(Context& ctx, u32 attribute, const AttributeValue& value);
// Outside a primitive it does nothing.
void add_vertex(Context& ctx, const AttributeValue& position);
// True when the batch should be drawn before it grows further.
bool is_batch_full(const Context& ctx);
void draw_batch(Context& ctx);
// The vertices are at `values`, which is an offset when there is a buffer.
void draw_vertices(Context& ctx, std::span<const Batch::Primitive> primitives, u32 attributes, Buffer* buffer,
                   const AttributeValue* values);

// Before the materials change inside a primitive. Fixed function then takes them from each vertex; a shader keeps
// those from before, as GL allows.
void prepare_material_change(Context& ctx);
// Fixed function reads no generic attribute but the first, so materials borrow the next ten.
constexpr u32 material_shininess = 4;
constexpr u32 material_attribute(u32 side, u32 which)
{
    return 1 + side * (material_shininess + 1) + which;
}

} // namespace eka::gl
