#pragma once

#include "glsl_link/linked_program.h"
#include "nir_core/builder.h"
#include "state_tracker/shaders/state_uniforms.h"

namespace eka::gl {

// Places the state that generated code reads after a program's own uniforms, and builds the loads.
class ConstantLayout {
public:
    explicit ConstantLayout(const glsl::LinkedProgram& program);

    // The offset of some state, which takes up to `bytes`.
    u32 place(std::string_view name, u32 index, u32 bytes);
    // Adds a vector, whose components are the literal's where no piece of state covers them.
    void append(const std::array<float, 4>& literal, std::span<const StateUniform> pieces);
    nir::Value load(nir::Builder& b, u32 components, std::string_view name, u32 index = 0);
    // A square matrix, as wide as the vector, times the vector.
    nir::Value transform(nir::Builder& b, nir::Value vector, std::string_view matrix, u32 index = 0);

    u32 size;
    std::vector<StateUniform> uniforms;
};

nir::Value load_constant(nir::Builder& b, u32 components, u32 offset);

} // namespace eka::gl
