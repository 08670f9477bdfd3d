// The arithmetic instructions of assembly programs.
#pragma once

#include "nir_core/builder.h"

namespace eka::gl {

struct AssemblyInstruction {
    enum Stages : u8 { vertex = 1, fragment = 2, both = 3 };

    std::string_view name;
    std::string_view operands; // A letter for each: v for a vector, s for a scalar.
    Stages stages;
    // The result is a vector, or a scalar to replicate.
    nir::Value (*build)(nir::Builder& b, nir::Value x, nir::Value y, nir::Value z);
};

const AssemblyInstruction* find_assembly_instruction(std::string_view name);

} // namespace eka::gl
