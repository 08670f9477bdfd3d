#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// A valid shader that ends, with functions, branches, loops, jumps and arrays. It is written without the Builder, so
// nothing in it has been simplified. It reads load_input slots and reports through store_output.
Shader random_shader(u32 seed);

} // namespace eka::nir
