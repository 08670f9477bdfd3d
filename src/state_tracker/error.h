// A command checks its arguments before it changes anything, and leaves by throwing an Error. The generated entry
// point records it, and names the command in the debug message. So a valid call pays for its comparisons alone.
#pragma once

#include "state_tracker/gl.h"

namespace eka::gl {

struct Error {
    GLenum code;
    const char* message; // A literal.
};

[[noreturn, gnu::cold]] void fail(GLenum code, const char* message);

inline void require(bool condition, GLenum code, const char* message)
{
    if (!condition) [[unlikely]]
        fail(code, message);
}

inline void require_enum(bool condition, const char* message)
{
    require(condition, GL_INVALID_ENUM, message);
}

inline void require_value(bool condition, const char* message)
{
    require(condition, GL_INVALID_VALUE, message);
}

inline void require_operation(bool condition, const char* message)
{
    require(condition, GL_INVALID_OPERATION, message);
}

} // namespace eka::gl
