#include "glsl_link/linked_program.h"

#include <charconv>

namespace eka::glsl {

std::optional<u32> match_resource(std::string_view resource_name, u32 array_size, std::string_view name)
{
    if (name == resource_name)
        return 0;
    if (array_size == 0 || !resource_name.ends_with("[0]") ||
        !name.starts_with(resource_name.substr(0, resource_name.size() - 3)))
        return std::nullopt;
    name.remove_prefix(resource_name.size() - 3);
    if (name.empty())
        return 0;

    // An index is plain decimal: no sign, no space and no leading zero.
    u32 element = 0;
    if (name.size() < 3 || name[0] != '[' || name[1] == '0')
        return std::nullopt;
    const auto [rest, error] = std::from_chars(name.begin() + 1, name.end(), element);
    if (error != std::errc() || std::string_view(rest, name.end()) != "]" || element >= array_size)
        return std::nullopt;
    return element;
}

i32 find_uniform_location(const LinkedProgram& program, std::string_view name)
{
    for (const Uniform& uniform : program.uniforms) {
        if (const std::optional<u32> element = match_resource(uniform.name, uniform.array_size, name))
            return uniform.location < 0 ? -1 : uniform.location + static_cast<i32>(*element);
    }
    return -1;
}

i32 find_location(std::span<const InterfaceVariable> variables, std::string_view name)
{
    for (const InterfaceVariable& variable : variables) {
        if (const std::optional<u32> element = match_resource(variable.name, variable.array_size, name))
            return variable.location < 0
                       ? -1
                       : variable.location + static_cast<i32>(*element * variable.locations_per_element);
    }
    return -1;
}

} // namespace eka::glsl
