#include "util/options.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/core.h>
#include <numeric>
#include <vector>

namespace eka {
namespace {

constexpr OptionInfo table[] = {
    {"device", &Options::device, "",
     "The Vulkan device, by index or by part of its name. By default, hardware comes before lavapipe."},
    {"hide_vulkan", &Options::hide_vulkan, "",
     "Vulkan extensions to do without, separated by spaces. For testing what weaker devices get."},
    {"lower_atomic_offset_to_range_base", &Options::lower_atomic_offset_to_range_base, "false",
     "Put an atomic counter's own offset in the instruction's `range_base` instead of its offset source."},
    {"override_gl_version", &Options::override_gl_version, "",
     "Report this version, such as `4.5` or `3.1es`, whether or not Eka has it. For bring-up."},
    {"override_extensions", &Options::override_extensions, "",
     "Extensions to add (`+GL_NAME`) or hide (`-GL_NAME`), separated by spaces. For bring-up."},
};

// The edits that turn `a` into the beginning of `b`, since a long name is often cut short as well as misspelt.
std::size_t edit_distance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter != b[j - 1]);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return std::ranges::min(row);
}

const OptionInfo& find_option(std::string_view name)
{
    if (const OptionInfo* exact = std::ranges::find(table, name, &OptionInfo::name); exact != std::end(table))
        return *exact;
    const OptionInfo& nearest =
        *std::ranges::min_element(table, {}, [&](const OptionInfo& info) { return edit_distance(name, info.name); });
    throw OptionError(fmt::format("there is no option '{}'; the nearest is '{}'", name, nearest.name));
}

void assign(Options& options, const OptionInfo& info, std::string_view value)
{
    if (const auto* text = std::get_if<std::string Options::*>(&info.field)) {
        options.*(*text) = value;
        return;
    }
    if (value != "true" && value != "false")
        throw OptionError(fmt::format("option '{}' is true or false, not '{}'", info.name, value));
    options.*std::get<bool Options::*>(info.field) = value == "true";
}

std::string_view trim(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

} // namespace

std::span<const OptionInfo> option_table()
{
    return table;
}

Options parse_options(std::string_view settings)
{
    Options options;
    for (const OptionInfo& info : table)
        assign(options, info, info.default_value);

    while (!settings.empty()) {
        const std::size_t comma = std::min(settings.find(','), settings.size());
        const std::string_view setting = trim(settings.substr(0, comma));
        settings.remove_prefix(std::min(comma + 1, settings.size()));
        if (setting.empty())
            continue;
        const std::size_t equals = setting.find('=');
        const OptionInfo& info = find_option(trim(setting.substr(0, equals)));
        if (equals == std::string_view::npos)
            throw OptionError(fmt::format("option '{0}' needs a value: {0}=VALUE", info.name));
        assign(options, info, trim(setting.substr(equals + 1)));
    }
    return options;
}

Options options_from_environment()
{
    const char* settings = std::getenv("EKA_OPTIONS");
    return parse_options(settings ? settings : "");
}

std::string describe_options()
{
    std::string text = "| Option | Type | Default | Meaning |\n|---|---|---|---|\n";
    for (const OptionInfo& info : table) {
        const bool is_switch = std::holds_alternative<bool Options::*>(info.field);
        text += fmt::format("| `{}` | {} | {} | {} |\n", info.name, is_switch ? "true or false" : "text",
                            info.default_value.empty() ? "none" : info.default_value, info.help);
    }
    return text;
}

} // namespace eka
