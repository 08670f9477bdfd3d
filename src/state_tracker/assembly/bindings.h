// The names by which an assembly program reaches attributes, results and parameters.
#pragma once

#include "nir_core/stage.h"
#include "state_tracker/assembly/scanner.h"
#include "state_tracker/shaders/state_uniforms.h"
#include "state_tracker/state.h"

#include <vector>

namespace eka::gl {

// Four components: each is the literal's, unless one of the pieces of state covers it.
struct AssemblyParameter {
    Vec4 literal = {0, 0, 0, 1};
    std::vector<StateUniform> pieces; // With offsets into the vector.
};

// The fragment's window position, which is no varying.
constexpr u32 window_position_input = 63;

// These two start after the word "vertex", "fragment" or "result", and give a slot.
u32 parse_input(Scanner& scanner, nir::Stage stage);
u32 parse_output(Scanner& scanner, nir::Stage stage, bool draw_buffers);
// A constant, state, or program parameters. Only an array's initialiser may name several at once.
std::vector<AssemblyParameter> parse_parameters(Scanner& scanner, nir::Stage stage, bool in_array);

} // namespace eka::gl
