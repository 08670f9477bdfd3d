#pragma once

#include "gallium/pipe/screen.h"
#include "nir_core/shader_info.h"
#include "state_tracker/objects/buffer.h"
#include "state_tracker/state.h"

namespace eka::gl {

namespace attribute {
using namespace nir::attribute;
constexpr u32 color_index = 22;
constexpr u32 edges = 23; // See hidden_edges.cpp.
} // namespace attribute

constexpr u32 max_vertex_stride = 2048;

// The bits of four floats or of four integers.
using AttributeValue = std::array<u32, 4>;

constexpr AttributeValue as_attribute(const Vec4& value)
{
    return std::bit_cast<AttributeValue>(value);
}

constexpr Vec4 as_floats(const AttributeValue& value)
{
    return std::bit_cast<Vec4>(value);
}

struct ArrayFormat {
    pipe::VertexFormat format;
    u8 size = 16;     // Of an element, in bytes.
    u8 alignment = 4; // That the device needs.
    bool native = true;
    bool normalized = false; // This and the type are as given.
    GLenum type = GL_FLOAT;

    bool operator==(const ArrayFormat&) const = default;
};

ArrayFormat array_format(const pipe::Screen& screen, pipe::VertexFormat format);
// One element, as a shader would see it.
AttributeValue fetch_attribute(pipe::VertexFormat format, const std::byte* element);

struct ArrayAttribute {
    ArrayFormat format;
    u32 binding = 0;
    u32 relative_offset = 0;
    GLsizei given_stride = 0; // These two are only for queries.
    const void* given_pointer = nullptr;
};

struct ArrayBinding {
    Ref<Buffer> buffer;
    std::uintptr_t offset = 0; // Without a buffer, an address.
    u32 stride = 16;
    u32 divisor = 0;
};

// What glPushClientAttrib saves of a vertex array object.
struct ArrayState {
    ArrayState();

    // The array that feeds a shader input. Generic attribute 0 and the position stand in for each other.
    u32 source_of(u32 input) const
    {
        if (input % attribute::position != 0)
            return input;
        return enabled & 1 ? 0 : enabled >> attribute::position & 1 ? attribute::position : input;
    }

    u32 enabled = 0;
    Ref<Buffer> elements;
    std::array<ArrayAttribute, attribute_count> attributes;
    std::array<ArrayBinding, attribute_count> bindings;
};

struct VertexArray : Object, ArrayState {};

} // namespace eka::gl
