// The locations of attributes and fragment outputs: from the shader, else from the program's bindings, else the first
// that are free.
#include "glsl_link/interface/interface.h"

#include <algorithm>

namespace eka::glsl {
namespace {

struct Placement {
    Port* port = nullptr;
    i64 location = -1;
    u32 index = 0;
};

Placement wanted_place(Port& port, std::span<const NameBinding> bindings)
{
    const nir::Qualifiers& qualifiers = port.shared->variable.qualifiers;
    if (qualifiers.location >= 0)
        return {&port, qualifiers.location, static_cast<u32>(std::max(qualifiers.index, 0))};
    const std::string_view name = port.shared->name();
    for (auto binding = bindings.rbegin(); binding != bindings.rend(); ++binding) {
        if (binding->name == name || (port.type->is_array() && binding->name == fmt::format("{}[0]", name)))
            return {&port, binding->location, binding->index};
    }
    return {&port};
}

struct LocationSpace {
    std::string_view what;
    std::array<u32, 2> limits; // By index.
    bool allows_aliases = false;
    u64 avoided = 0; // Never chosen automatically.
};

void assign(std::span<Placement> placements, const LocationSpace& space)
{
    std::array<u64, 2> taken{};
    std::vector<Placement*> order;
    for (Placement& placement : placements)
        order.push_back(&placement);
    // Those with a location come first, and then the largest, which are the hardest to fit.
    std::ranges::stable_sort(order, std::greater(),
                             [](const Placement* each) { return std::pair(each->location >= 0, each->port->slots()); });

    for (Placement* placement : order) {
        const u32 count = placement->port->slots(), limit = space.limits[placement->index];
        const u64 mask = low_bits(std::min(count, 32u));
        i64& location = placement->location;
        if (location < 0) {
            for (location = 0; location < limit && (taken[0] | space.avoided) & mask << location;)
                ++location;
        }
        const std::string_view name = placement->port->shared->name();
        if (location + count > limit)
            fail_link("the {} `{}' does not fit in the limit of {} locations", space.what, name, limit);
        if (taken[placement->index] & mask << location && !space.allows_aliases)
            fail_link("the {} `{}' overlaps another at location {}", space.what, name, location);
        taken[placement->index] |= mask << location;
    }
}

} // namespace

void place_attributes(Linker& linker, StageLink& vertex)
{
    const LinkedProgram& program = linker.program;
    LocationSpace space{"attribute", {linker.limits.vertex_attributes}, !program.es || program.version == 100};
    std::vector<Placement> placements;
    for (Port& port : vertex.inputs) {
        // ES 3.00 forbids aliases among inactive attributes too.
        if (!port.shared->is_builtin() &&
            (port.is_live() ||
             (!space.allows_aliases && wanted_place(port, linker.request.attribute_bindings).location >= 0)))
            placements.push_back(wanted_place(port, linker.request.attribute_bindings));
        // Generic attribute 0 is another name for the position.
        space.avoided |= port.is_live() && port.shared->name() == "gl_Vertex";
    }
    assign(placements, space);

    for (const Placement& placement : placements) {
        placement.port->place_from(static_cast<u32>(placement.location));
        if (placement.port->is_live())
            reflect_port(*placement.port, static_cast<i32>(placement.location), linker.program.inputs);
    }
    for (const Port& port : vertex.inputs) {
        if (port.shared->is_builtin() && port.is_live())
            reflect_port(port, -1, linker.program.inputs);
    }
}

void place_fragment_outputs(Linker& linker, StageLink& fragment)
{
    std::vector<InterfaceVariable>& reflected = linker.program.outputs;
    std::vector<Placement> placements;
    for (Port& port : fragment.outputs) {
        const nir::Global& facts = port.shared->facts;
        for (u32 i = 0; i < port.leaves.size(); ++i)
            port.leaves[i].live = facts.written && (i >= 64 || facts.elements >> i & 1);
        if (port.shared->is_builtin() && facts.written)
            reflect_port(port, -1, reflected);
        else if (!port.shared->is_builtin() && (facts.used() || port.shared->variable.qualifiers.location >= 0))
            placements.push_back(wanted_place(port, linker.request.fragment_output_bindings));
    }
    if (const auto broadcast = std::ranges::find(reflected, "gl_FragColor", &InterfaceVariable::name);
        broadcast != reflected.end() &&
        std::ranges::any_of(placements, [](const Placement& each) { return each.port->is_live(); }))
        fail_link("the fragment shader writes both `gl_FragColor' and an output of its own");
    assign(placements, {"fragment output", {linker.limits.draw_buffers, linker.limits.dual_source_draw_buffers}});

    for (const auto& [port, location, index] : placements) {
        port->place_from(index ? nir::fragment_result::second_source : static_cast<u32>(location));
        const std::size_t first = reflected.size();
        reflect_port(*port, static_cast<i32>(location), reflected);
        for (InterfaceVariable& variable : std::span(reflected).subspan(first))
            variable.index = static_cast<i32>(index);
    }
}

} // namespace eka::glsl
