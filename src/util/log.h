#pragma once

#include <string_view>

namespace eka {

// Writes "eka: MESSAGE" to standard error. Standard output belongs to the program.
void log_error(std::string_view message);

} // namespace eka
