// Small helpers for what crosses the API.
#pragma once

#include "state_tracker/error.h"

#include <algorithm>
#include <string_view>

namespace eka::gl {

// A negative length means that the string ends at a null.
inline std::string_view string_argument(const GLchar* text, GLsizei length = -1)
{
    if (!text)
        return {};
    return length < 0 ? std::string_view(text) : std::string_view(text, length);
}

// As much as fits, with a null that `length` does not count.
inline void return_string(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* out)
{
    require_value(capacity >= 0, "the buffer size is negative");
    const std::size_t size = capacity == 0 || !out ? 0 : std::min<std::size_t>(text.size(), capacity - 1);
    if (capacity != 0 && out)
        *std::copy_n(text.data(), size, out) = '\0';
    if (length)
        *length = static_cast<GLsizei>(size);
}

// With its null; zero when empty.
inline GLint reported_length(std::string_view text)
{
    return text.empty() ? 0 : static_cast<GLint>(text.size() + 1);
}

template <typename... Options>
constexpr bool is_one_of(GLenum value, Options... options)
{
    return ((value == static_cast<GLenum>(options)) || ...);
}

} // namespace eka::gl
