#pragma once

#include "state_tracker/objects/program.h"

namespace eka::gl {

std::string program_binary(const Executable& executable);

} // namespace eka::gl
