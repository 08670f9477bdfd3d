// Decides which values pass between two stages, and packs them into slots.
#include "glsl_link/interface/interface.h"

#include <algorithm>

namespace eka::glsl {
namespace {

namespace varying = nir::varying;

constexpr u32 generic_slots = nir::io_slot_count - varying::generic0;

// The two ends of one vector. The input is null where the output is only captured, or leaves the program.
struct Wire {
    PortLeaf* output = nullptr;
    PortLeaf* input = nullptr;
    nir::IoSlot slot;
};

u64 slot_mask(std::span<const Port> ports)
{
    u64 mask = 0;
    for (const Port& port : ports) {
        for (const PortLeaf& leaf : port.leaves) {
            if (leaf.live && leaf.position >= 0)
                mask |= u64{1} << leaf.position / 4 | u64{1} << (leaf.position + leaf.words() - 1) / 4;
        }
    }
    return mask;
}

void keep_builtin_outputs(StageLink& producer, const StageLink* consumer)
{
    u64 wanted = consumer ? slot_mask(consumer->inputs) : ~u64{0};
    if (consumer && consumer->stage == Stage::fragment)
        wanted |= low_bits(varying::color0) | (wanted >> varying::color0 & 3) << varying::back_color0;

    for (Port& port : producer.outputs) {
        const nir::Global& facts = port.shared->facts;
        const bool is_distances = port.shared->name() == "gl_ClipDistance";
        for (u32 i = 0; port.shared->is_builtin() && i < port.leaves.size(); ++i) {
            PortLeaf& leaf = port.leaves[i];
            leaf.live = leaf.captured ||
                        (facts.written && (is_distances || facts.elements >> i & 1) && wanted >> leaf.position / 4 & 1);
        }
    }
}

// Values share a slot only when they are interpolated alike.
nir::IoSlot packing_class(nir::IoSlot slot, bool invariant)
{
    slot.invariant = invariant;
    if (slot.kind == nir::NumberKind::int_)
        slot.kind = nir::NumberKind::uint_;
    if (slot.interpolation == nir::Interpolation::smooth)
        slot.interpolation = nir::Interpolation::none;
    if (slot.interpolation == nir::Interpolation::flat)
        slot.sampling = nir::Sampling::center;
    return slot;
}

std::vector<Wire> find_wires(const LinkedProgram& program, StageLink& producer, bool is_last)
{
    std::vector<Wire> wires;
    for (Port& port : producer.outputs) {
        if (port.shared->is_builtin())
            continue;
        if (port.partner && port.partner->is_live() && !port.shared->facts.written && !program.es &&
            program.version <= 120)
            fail_link("the varying `{}' is read, but never written", port.shared->name());
        for (u32 i = 0; i < port.leaves.size(); ++i) {
            PortLeaf& output = port.leaves[i];
            PortLeaf* const input = port.partner && port.partner->leaves[i].live ? &port.partner->leaves[i] : nullptr;
            output.live = input || output.captured || (is_last && port.shared->facts.written);
            if (output.live)
                wires.push_back(
                    {&output, input, packing_class((input ? input : &output)->slot, output.slot.invariant)});
        }
    }
    return wires;
}

// First fit, largest first. Gives the number of slots. When `tight`, vectors follow each other across slots instead.
u32 pack(std::span<Wire> wires, bool tight)
{
    struct Bin {
        nir::IoSlot slot;
        u32 used;
    };
    std::vector<Bin> bins;
    for (auto wire = wires.begin(); wire != wires.end() && bins.size() <= generic_slots; ++wire) {
        u32 words = wire->output->words();
        auto bin = std::ranges::find_if(bins, [&](const Bin& candidate) {
            const bool can_run_on = tight && &candidate == &bins.back() && candidate.used < 4;
            return candidate.slot == wire->slot && (candidate.used + words <= 4 || can_run_on);
        });
        if (bin == bins.end())
            bin = bins.insert(bin, {wire->slot, 0});
        wire->output->position = static_cast<i32>(4 * (varying::generic0 + (bin - bins.begin())) + bin->used);
        for (bin->used += words; bin->used > 4;) {
            words = std::exchange(bin->used, 4) - 4;
            bin = bins.insert(bins.end(), {wire->slot, words});
        }
    }
    return static_cast<u32>(bins.size());
}

u32 slot_limit(const nir::Limits& limits, const StageLink& producer, const StageLink* consumer)
{
    u32 components = limits.stages[producer.stage].output_components;
    if (consumer)
        components = std::min(components, limits.stages[consumer->stage].input_components);
    const u32 fixed_function = std::popcount(slot_mask(producer.outputs) >> varying::color0 & ~u64{3 << 2});
    return std::min(components / 4 - std::min(components / 4, fixed_function), generic_slots);
}

void pack_varyings(const Linker& linker, StageLink& producer, const StageLink* consumer)
{
    const u32 limit = slot_limit(linker.limits, producer, consumer);
    std::vector<Wire> wires = find_wires(linker.program, producer, !consumer);
    std::ranges::stable_sort(wires, std::greater(), [](const Wire& wire) { return wire.output->words(); });
    if (pack(wires, false) > limit) {
        std::ranges::stable_sort(wires, {}, [](const Wire& wire) { return std::bit_cast<u32>(wire.slot); });
        if (pack(wires, true) > limit)
            fail_link("the {} shader's outputs need more than the limit of {} components", name_of(producer.stage),
                      4 * limit);
    }
    for (const Wire& wire : wires) {
        wire.output->slot = wire.slot;
        if (wire.input)
            *wire.input = *wire.output;
    }
}

// The slots that explicit locations take.
u64 claim_locations(std::span<const Port> ports)
{
    u64 taken = 0;
    for (const Port& port : ports) {
        const i64 location = port.shared->variable.qualifiers.location;
        if (location < 0)
            continue;
        if (location + port.slots() > generic_slots)
            fail_link("`{}' goes past the limit of {} locations", port.shared->name(), generic_slots);
        const u64 mask = u64{low_bits(port.slots())} << location;
        if (std::exchange(taken, taken | mask) & mask)
            fail_link("`{}' overlaps another variable at location {}", port.shared->name(), location);
    }
    return taken;
}

// Where the other side is in another program, both sides must reach the same places on their own.
void place_for_any_neighbor(std::span<Port> ports, bool are_outputs)
{
    u64 taken = claim_locations(ports);
    std::vector<Port*> sorted;
    for (Port& port : ports) {
        if (!port.shared->is_builtin())
            sorted.push_back(&port);
    }
    std::ranges::sort(sorted, {}, [](const Port* port) { return port->shared->name(); });
    for (Port* port : sorted) {
        i32 location = port->shared->variable.qualifiers.location;
        const u64 mask = low_bits(std::min(port->slots(), generic_slots));
        for (i32 first = 0; location < 0; ++first) {
            if (first + port->slots() > generic_slots)
                fail_link("`{}' goes past the limit of {} locations", port->shared->name(), generic_slots);
            location = taken & mask << first ? -1 : first;
        }
        taken |= mask << location;
        port->place_from(varying::generic0 + location);
        for (PortLeaf& leaf : port->leaves) {
            leaf.slot = packing_class(leaf.slot, leaf.slot.invariant);
            leaf.live |= are_outputs;
        }
    }
}

void check_geometry_total(const nir::Limits& limits, const StageLink& stage)
{
    u64 words = 0;
    for (const Port& port : stage.outputs) {
        for (const PortLeaf& leaf : port.leaves)
            words += leaf.live ? leaf.words() : 0;
    }
    if (words * stage.shader.declared.max_vertices > limits.geometry_total_output_components)
        fail_link("the geometry shader's outputs need more than the limit of {} components in all",
                  limits.geometry_total_output_components);
}

} // namespace

void place_varyings(Linker& linker, StageLink* producer, StageLink* consumer)
{
    if (!producer)
        return place_for_any_neighbor(consumer->inputs, false);

    keep_builtin_outputs(*producer, consumer);
    claim_locations(producer->outputs);
    if (consumer)
        claim_locations(consumer->inputs);
    if (!consumer && linker.request.separable)
        place_for_any_neighbor(producer->outputs, true);
    else
        pack_varyings(linker, *producer, consumer);
    if (producer->stage == Stage::geometry)
        check_geometry_total(linker.limits, *producer);
}

} // namespace eka::glsl
