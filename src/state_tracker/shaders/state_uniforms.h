// Constants that follow GL state. They go by GLSL's names for them, with subscripts left out: "gl_LightSource.diffuse".
// Those that only generated code reads have plain names.
#pragma once

#include "util/integers.h"

#include <string_view>

namespace eka::gl {

struct Context;

struct StateUniform {
    // Null for an unknown name.
    void (*write)(const Context& ctx, u32 index, std::byte* out) = nullptr;
    u32 index = 0;
    u32 offset = 0;               // Into the constants.
    u8 first_byte = 0, bytes = 0; // The part of the value to take; all of it when there are no bytes.

    bool operator==(const StateUniform&) const = default;
    void fill(const Context& ctx, std::byte* constants) const
    {
        bytes ? fill_part(ctx, constants + offset) : write(ctx, index, constants + offset);
    }
    void fill_part(const Context& ctx, std::byte* out) const;
};

StateUniform literal_uniform(float value, u32 offset);
StateUniform find_state_uniform(std::string_view name, u32 index, u32 offset);

} // namespace eka::gl
