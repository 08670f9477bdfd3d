#include "glsl_link/uniforms/uniforms.h"

#include <algorithm>

namespace eka::glsl {
namespace {

u32 count_locations(const Type& type)
{
    if (type.is_array())
        return type.length * count_locations(*type.element);
    u32 count = type.fields.empty();
    for (const nir::Field& field : type.fields)
        count += count_locations(*field.type);
    return count;
}

bool is_free(const UniformLocation& location)
{
    return location.uniform == UniformLocation::unused;
}

void claim(Linker& linker, u64 first, u32 count, std::string_view name)
{
    std::vector<UniformLocation>& locations = linker.program.locations;
    if (first + count > linker.limits.uniform_locations)
        fail_link("`{}' goes past the limit of {} uniform locations", name, linker.limits.uniform_locations);
    locations.resize(std::max<std::size_t>(locations.size(), first + count));
    for (UniformLocation& location : std::span(locations).subspan(first, count)) {
        if (!is_free(location))
            fail_link("`{}' overlaps another uniform at location {}", name, first);
        location.uniform = UniformLocation::inactive;
    }
}

// Gives the location after its last.
u32 settle(LinkedProgram& program, u32 index, u32 first)
{
    Uniform& uniform = program.uniforms[index];
    uniform.location = static_cast<i32>(first);
    for (u32 element = 0; element < std::max(uniform.array_size, 1u); ++element)
        program.locations[first++] = {index, element};
    return first;
}

} // namespace

void assign_uniform_locations(Linker& linker, std::span<const UniformStorage> storages)
{
    LinkedProgram& program = linker.program;
    for (const UniformStorage& storage : storages) {
        const nir::Variable& variable = storage.shared->variable;
        if (variable.qualifiers.location < 0)
            continue;
        u32 next = variable.qualifiers.location;
        claim(linker, next, count_locations(*variable.type), variable.name);
        for (u32 i = 0; i < storage.uniform_count; ++i)
            next = settle(program, storage.first_uniform + i, next);
    }

    std::vector<UniformLocation>& locations = program.locations;
    u32 first_free = 0;
    for (u32 index = 0; index < program.uniforms.size(); ++index) {
        const Uniform& uniform = program.uniforms[index];
        if (uniform.location >= 0 || (uniform.kind != UniformKind::loose && uniform.kind != UniformKind::sampler))
            continue;
        first_free = static_cast<u32>(std::find_if(locations.begin() + first_free, locations.end(), is_free) -
                                      locations.begin());
        const u32 count = std::max(uniform.array_size, 1u);
        const auto gap = std::search_n(locations.begin() + first_free, locations.end(), count, true,
                                       [](const UniformLocation& location, bool) { return is_free(location); });
        const auto first = static_cast<u32>(gap - locations.begin());
        claim(linker, first, count, uniform.name);
        settle(program, index, first);
    }
}

} // namespace eka::glsl
