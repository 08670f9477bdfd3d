#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// Counter buffer `base` becomes storage slot `first_slot + base`, addressed from load_counter_buffer_offset.
bool lower_atomics_to_ssbo(Shader& shader, u32 first_slot);

} // namespace eka::nir
