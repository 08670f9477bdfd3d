#pragma once

#include "nir_core/types.h"

#include <vector>

namespace eka::glsl {

// Where the parts of a type lie in a buffer. Opaque values take no bytes.
struct MemoryLayout {
    const nir::Type* type = nullptr;
    u32 offset = 0; // Within the struct or block around it.
    u32 size = 0;
    u32 alignment = 1;
    u32 stride = 0; // Between elements; for a matrix, between its columns, or its rows when row_major.
    bool row_major = false;
    std::vector<MemoryLayout> children; // Each field, or the one element.

    // Of a sampler. The copies that arrays around it make are consecutive, so that any of the indices may be dynamic.
    u32 first_sampler = 0;
    u32 sampler_count = 0;
};

// `shared` and `packed` are laid out as std140.
MemoryLayout lay_out(const nir::Type& type, nir::Packing packing, bool row_major = false);

u32 scalar_size(const nir::Type& type);

} // namespace eka::glsl
