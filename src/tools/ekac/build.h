#pragma once

#include "glsl_link/linked_program.h"
#include "tools/ekac/sources.h"
#include "util/options.h"

namespace eka::tools {

// Prints the logs to standard error, and gives null after an error. With `compile_only` the program is empty.
std::shared_ptr<const glsl::LinkedProgram> build(const ProgramSources& program, const Options& options,
                                                 bool compile_only);

} // namespace eka::tools
