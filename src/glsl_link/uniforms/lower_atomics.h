#pragma once

#include "nir_core/shader.h"

namespace eka::glsl {

// Turns operations on a counter's deref into operations on a buffer and a byte offset. `base` is the buffer's rank
// among the bindings that the shader uses, so that sparse bindings waste no slots. With `offset_to_range_base`, the
// variable's own offset goes in `range_base` instead of the offset source. Run after inline_functions.
bool lower_atomics(nir::Shader& shader, bool offset_to_range_base);

} // namespace eka::glsl
