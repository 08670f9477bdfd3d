#include "glsl_front/log.h"

namespace eka::glsl {
namespace {

constexpr u32 max_messages = 50;

} // namespace

void Log::add(Location at, std::string_view severity, fmt::string_view format, fmt::format_args args)
{
    text_ += fmt::format("{}:{}({}): {}: {}\n", at.source, at.line, at.column, severity, fmt::vformat(format, args));
}

void Log::add_warning(Location at, fmt::string_view format, fmt::format_args args)
{
    if (warnings_++ < max_messages)
        add(at, "warning", format, args);
}

void Log::add_error(Location at, fmt::string_view format, fmt::format_args args)
{
    add(at, "error", format, args);
    if (++errors_ == max_messages)
        throw Aborted();
}

} // namespace eka::glsl
