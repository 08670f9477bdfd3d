#pragma once

#include "nir_core/shader.h"
#include "util/function_ref.h"

namespace eka::glsl {

// A chain of derefs, from its variable on.
class DerefPath {
public:
    struct Step {
        const nir::Type* parent = nullptr;
        u32 child = 0;      // The field, or a constant index.
        nir::Value dynamic; // An index that is not constant.
    };

    DerefPath(const nir::Shader& shader, const nir::Body& body, nir::Value deref);

    u32 variable = 0;
    std::vector<Step> steps;
};

// Visits the position of each leaf that the steps may reach, among the leaves of the first step's parent.
void for_each_reached_leaf(std::span<const DerefPath::Step> steps, FunctionRef<void(u32)> visit, u32 first = 0);

// The position of a child's first leaf among its parent's.
u32 first_leaf_of(const nir::Type& parent, u32 child);

// The variable that an instruction reads or writes through its first source, or ~0.
u32 accessed_variable(const nir::Body& body, const nir::Instr& instr);

} // namespace eka::glsl
