#pragma once

#include "util/integers.h"

#include <fmt/core.h>
#include <string>

namespace eka::glsl {

struct Location {
    u32 line = 1;
    u16 column = 1;
    u16 source = 0;
};

// Abandons a statement or declaration whose error is in the log. The parser goes on with the next one.
struct Rejected {};
// Abandons the compile.
struct Aborted {};

class Log {
public:
    template <typename... Args>
    void warn(Location at, fmt::format_string<Args...> format, Args&&... args)
    {
        add_warning(at, format, fmt::make_format_args(args...));
    }
    // For an error that leaves the parser able to go on as if all were well.
    template <typename... Args>
    void error(Location at, fmt::format_string<Args...> format, Args&&... args)
    {
        add_error(at, format, fmt::make_format_args(args...));
    }
    template <typename... Args>
    [[noreturn]] void reject(Location at, fmt::format_string<Args...> format, Args&&... args)
    {
        add_error(at, format, fmt::make_format_args(args...));
        throw Rejected();
    }
    template <typename... Args>
    [[noreturn]] void abort(Location at, fmt::format_string<Args...> format, Args&&... args)
    {
        add_error(at, format, fmt::make_format_args(args...));
        throw Aborted();
    }

    bool failed() const { return errors_ > 0; }
    std::string take_text() { return std::move(text_); }

private:
    [[gnu::cold]] void add_warning(Location at, fmt::string_view format, fmt::format_args args);
    [[gnu::cold]] void add_error(Location at, fmt::string_view format, fmt::format_args args);
    void add(Location at, std::string_view severity, fmt::string_view format, fmt::format_args args);

    std::string text_;
    u32 errors_ = 0;
    u32 warnings_ = 0;
};

// Bounds a recursion, since the compiler runs on the program's stack.
class Nesting {
public:
    Nesting(u32& depth, u32 limit, Log& log, Location at) : depth_(depth)
    {
        if (depth_ >= limit)
            log.abort(at, "nesting is deeper than the limit of {}", limit);
        ++depth_;
    }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth_; }

private:
    u32& depth_;
};

} // namespace eka::glsl
