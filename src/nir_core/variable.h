#pragma once

#include "nir_core/types.h"

namespace eka::nir {

enum class Mode : u8 {
    temporary, // Local or global. Nothing recurses, so every call of a function can share its locals.
    input,
    output,
    uniform, // Loose uniforms and opaque values.
    uniform_block,
    storage_block,
    shared,
};

// Names and initialisers live in one of the shader's arenas.
struct Variable {
    std::string_view name;
    const Type* type = nullptr;
    Mode mode = Mode::temporary;
    Qualifiers qualifiers;
    // The words of every leaf in order, tightly packed; empty for none. A temporary holds them when the shader starts.
    std::span<const u32> initializer;
};

} // namespace eka::nir
