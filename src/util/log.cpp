#include "util/log.h"

#include <cstdio>

namespace eka {

void log_error(std::string_view message)
{
    std::fprintf(stderr, "eka: %.*s\n", static_cast<int>(message.size()), message.data());
}

} // namespace eka
