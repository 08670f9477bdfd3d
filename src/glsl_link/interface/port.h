// Outputs are written from temporaries, and inputs that are indexed dynamically are read into them. So each vector of
// an input or output can be placed on its own, and left out when nothing needs it.
#pragma once

#include "nir_core/shader_info.h"

#include <optional>
#include <vector>

namespace eka::glsl {

struct SharedVariable;

// A scalar, a vector or a matrix's column.
struct PortLeaf {
    const nir::Type* type = nullptr;
    nir::IoSlot slot;
    i32 position = -1; // In words: four times the slot, plus the component. It may run on into the next slot.
    bool live = false;
    bool captured = false;
    std::optional<nir::Op> system_value;

    u32 words() const { return type->value_type().words(); }
    u32 slots() const { return divide_round_up(words(), 4); }
};

// An input or output variable.
struct Port {
    u32 variable = 0;
    const SharedVariable* shared = nullptr;
    const nir::Type* type = nullptr; // Of one vertex.
    bool per_vertex = false;
    bool indexed_dynamically = false;
    Port* partner = nullptr; // In the neighbouring stage.
    std::vector<PortLeaf> leaves;

    bool is_live() const;
    u32 slots() const;
    // Starts each leaf on a slot of its own.
    void place_from(u32 slot);
};

} // namespace eka::glsl
