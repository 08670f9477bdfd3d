// What ekac prints or writes for a linked program.
#pragma once

#include "glsl_link/linked_program.h"
#include "tools/ekac/sources.h"

namespace eka::tools {

void emit_link(const glsl::LinkedProgram& program);
void emit_nir(const glsl::LinkedProgram& program);
// Writes FOLDER/NAME.STAGE.spv for each stage, and prints the paths. Throws std::runtime_error.
void emit_spirv(const ProgramSources& sources, const glsl::LinkedProgram& program, const std::string& folder);
void emit_stats_header();
void emit_stats(const ProgramSources& sources, const glsl::LinkedProgram& program);

} // namespace eka::tools
