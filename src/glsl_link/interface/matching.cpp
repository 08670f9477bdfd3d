// Pairs the outputs of a stage with the inputs of the next, and checks that they agree.
#include "glsl_link/interface/interface.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using nir::Interpolation;

const Port* find_port(std::span<const Port> ports, std::string_view name)
{
    const auto found = std::ranges::find_if(ports, [&](const Port& port) { return port.shared->name() == name; });
    return found == ports.end() ? nullptr : &*found;
}

bool is_written(const StageLink& stage, std::string_view name)
{
    const Port* const port = find_port(stage.outputs, name);
    return port && port->shared->facts.written;
}

bool is_invariant(std::span<const Port> ports, std::string_view name)
{
    const Port* const port = find_port(ports, name);
    return port && port->shared->variable.qualifiers.invariant;
}

bool are_partners(const SharedVariable& output, const SharedVariable& input)
{
    if (output.is_block() != input.is_block())
        return false;
    const i32 location = input.variable.qualifiers.location;
    return location >= 0 ? output.variable.qualifiers.location == location : output.name() == input.name();
}

void check_pair(const LinkedProgram& program, const Port& output, const Port& input, Stage producer, Stage consumer)
{
    const auto mismatch = [&](std::string_view how) {
        fail_link("the {} shader's output `{} {}' and the {} shader's input `{} {}' differ in {}", name_of(producer),
                  name_of(*output.type), output.shared->name(), name_of(consumer), name_of(*input.type),
                  input.shared->name(), how);
    };
    if (!same_type(*output.type, *input.type))
        mismatch("type");

    const auto effective = [](const PortLeaf& leaf) {
        return leaf.slot.interpolation == Interpolation::none ? Interpolation::smooth : leaf.slot.interpolation;
    };
    if ((program.es ? program.version < 310 : program.version < 440) &&
        !std::ranges::equal(output.leaves, input.leaves, {}, effective, effective))
        mismatch("interpolation");
    // An output that only the pragma makes invariant matches either way.
    const bool wants_invariant = input.shared->variable.qualifiers.invariant;
    const bool is_invariant =
        wants_invariant ? output.leaves[0].slot.invariant : output.shared->variable.qualifiers.invariant;
    if (program.version < (program.es ? 300 : 420) && is_invariant != wants_invariant)
        mismatch("invariance");
}

void check_builtins(const LinkedProgram& program, const StageLink& producer, const StageLink& consumer)
{
    constexpr std::pair<std::string_view, std::string_view> colors[] = {
        {"gl_FrontColor", "gl_Color"},
        {"gl_BackColor", "gl_Color"},
        {"gl_FrontSecondaryColor", "gl_SecondaryColor"},
        {"gl_BackSecondaryColor", "gl_SecondaryColor"},
    };
    for (const auto& [written, read] : colors) {
        const Port *output = find_port(producer.outputs, written), *input = find_port(consumer.inputs, read);
        if (input && input->shared->facts.read && is_written(producer, written) &&
            output->leaves[0].slot.interpolation != input->leaves[0].slot.interpolation)
            fail_link("`{}' and `{}' differ in interpolation", written, read);
    }

    constexpr std::pair<std::string_view, std::string_view> derived[] = {{"gl_Position", "gl_FragCoord"},
                                                                         {"gl_PointSize", "gl_PointCoord"}};
    for (const auto& [written, read] : derived) {
        if (program.es && is_invariant(consumer.inputs, read) && !is_invariant(producer.outputs, written))
            fail_link("`{}' is invariant, so `{}' must be too", read, written);
    }
}

} // namespace

void match_stages(const Linker& linker, StageLink& producer, StageLink& consumer)
{
    check_builtins(linker.program, producer, consumer);
    for (Port& input : consumer.inputs) {
        const SharedVariable& wanted = *input.shared;
        if (wanted.is_builtin())
            continue;
        const auto output = std::ranges::find_if(producer.outputs,
                                                 [&](const Port& port) { return are_partners(*port.shared, wanted); });
        if (output != producer.outputs.end()) {
            check_pair(linker.program, *output, input, producer.stage, consumer.stage);
            input.partner = &*output;
            output->partner = &input;
        } else if (wanted.facts.read) {
            fail_link("the {} shader reads `{}', which the {} shader does not declare", name_of(consumer.stage),
                      wanted.name(), name_of(producer.stage));
        }
    }
}

void check_builtin_outputs(const Linker& linker, const StageLink& stage)
{
    if (stage.stage == Stage::vertex && !linker.program.es && linker.program.version < 140 &&
        !is_written(stage, "gl_Position"))
        fail_link("the vertex shader does not write `gl_Position'");
    constexpr std::pair<std::string_view, std::string_view> rivals[] = {{"gl_ClipVertex", "gl_ClipDistance"},
                                                                        {"gl_FragColor", "gl_FragData"}};
    for (const auto& [one, other] : rivals) {
        if (is_written(stage, one) && is_written(stage, other))
            fail_link("the {} shader writes both `{}' and `{}'", name_of(stage.stage), one, other);
    }
}

} // namespace eka::glsl
