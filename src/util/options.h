// Every option that a user can set. The table in options.cpp gives each its name, defaults and help.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace eka {

struct Options {
    std::string device;
    std::string hide_vulkan;
    bool lower_atomic_offset_to_range_base = false;
    std::string override_gl_version;
    std::string override_extensions;
};

struct OptionInfo {
    std::string_view name;
    std::variant<bool Options::*, std::string Options::*> field;
    std::string_view default_value;
    std::string_view help;
};

struct OptionError : std::runtime_error {
    using runtime_error::runtime_error;
};

std::span<const OptionInfo> option_table();

// The defaults, overridden by a comma-separated list of name=value in which later settings win.
// Throws OptionError.
Options parse_options(std::string_view settings);

// parse_options of EKA_OPTIONS.
Options options_from_environment();

// The table as Markdown, for the reference page and for --help.
std::string describe_options();

} // namespace eka
