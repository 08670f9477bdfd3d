#pragma once

#include "state_tracker/objects/bound_objects.h"

namespace eka::gl {

constexpr u32 type_bit(pipe::VertexType type)
{
    return 1u << static_cast<u32>(type);
}

constexpr u32 integer_types = low_bits(6);
constexpr u32 packed_types = type_bit(pipe::VertexType::u2_10_10_10) | type_bit(pipe::VertexType::i2_10_10_10);
constexpr u32 any_type = ~0u;

// What one gl*Pointer command accepts.
struct ArrayRules {
    u32 types;
    GLint min_size, max_size;
    bool bgra = false;
};

ArrayFormat checked_format(const Context& ctx, const ArrayRules& rules, GLint size, GLenum type,
                           pipe::VertexConversion conversion);
// Points an attribute, through the binding of its own number, into GL_ARRAY_BUFFER or client memory.
void set_array_pointer(Context& ctx, u32 attribute, const ArrayFormat& format, GLsizei stride, const void* pointer);

inline GLint reported_size(const ArrayFormat& format)
{
    return format.format.bgra ? GL_BGRA : format.format.components;
}

} // namespace eka::gl
