#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// Whether a return stands inside an if or a loop.
bool returns_early(const Body& body);

// The function's body with its returns turned into structured control flow.
Body lower_returns(Shader& shader, const Function& function);

} // namespace eka::nir
