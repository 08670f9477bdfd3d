#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// The first rule of the IR that the shader breaks, or an empty string.
std::string validate(const Shader& shader);

// In a debug build, prints an invalid shader and stops. Every rewrite ends with it.
void debug_validate(const Shader& shader);

} // namespace eka::nir
