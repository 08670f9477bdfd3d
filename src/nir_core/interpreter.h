// Runs one invocation of a shader on the host: the reference against which passes are checked.
#pragma once

#include "nir_core/evaluate.h"
#include "nir_core/shader.h"
#include "util/function_ref.h"

namespace eka::nir {

// Carries out whatever reaches beyond the shader: inputs, outputs, buffers, textures, derivatives. An absent source
// has no type. The result is ignored for an instruction that has none.
using Environment = FunctionRef<Constant(const Instr& instr, std::span<const Constant> sources)>;

// Every variable is private memory that starts with its initialiser, or zeros; an index out of bounds is taken as 0.
// False when the shader is still running after `max_steps` instructions.
[[nodiscard]] bool interpret(const Shader& shader, Environment environment, u64 max_steps = 1 << 20);

} // namespace eka::nir
