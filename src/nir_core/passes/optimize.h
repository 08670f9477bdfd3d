#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// Leaves functions[0] as the only function, with no call and no return. Nothing may recurse, and every function
// that is called must have its body. False, with the shader unchanged, when the result would pass max_instructions.
constexpr u32 max_instructions = 1 << 20;
[[nodiscard]] bool inline_functions(Shader& shader);

// Turns each copy_deref into loads and stores of its leaves.
bool split_copies(Shader& shader);

// Turns the temporaries that only constants index into values. Run after split_copies.
bool promote_variables(Shader& shader);

// Removes unused values and phis, empty branches, and stores to temporaries that nothing reads.
bool remove_dead_code(Shader& shader);

// Removes the temporaries that no instruction names, and renumbers the remaining variables.
bool remove_unused_temporaries(Shader& shader);

// split_copies, promote_variables, folding and remove_dead_code, in their fixed order. Run after inline_functions.
void optimize(Shader& shader);

// Fills shader.usage from a shader in driver form.
void gather_info(Shader& shader);

} // namespace eka::nir
