// Gathers atomic counters into buffers.
#include "glsl_link/uniforms/uniforms.h"

#include <algorithm>

namespace eka::glsl {
namespace {

struct Counter {
    UniformStorage* storage;
    std::string_view name;
    u32 binding;
    u32 offset;
    u32 count;

    u32 end() const { return offset + 4 * count; }
};

std::string names_in(std::span<const Counter> counters, StageMask stages)
{
    std::string names;
    for (const Counter& counter : counters) {
        if (counter.storage->stages & stages)
            names += fmt::format("{}`{}'", names.empty() ? "" : ", ", counter.name);
    }
    return names;
}

// A counter or a buffer counts toward a combined limit once for each stage that uses it.
void check_limits(const Linker& linker, std::span<const Counter> counters)
{
    const auto check = [&](u64 count, u32 limit, std::string_view user, std::string_view what, StageMask stages) {
        if (count > limit)
            fail_link("the {} uses {} atomic {} for {}; the limit is {}", user, count, what, names_in(counters, stages),
                      limit);
    };
    u64 all_counters = 0, all_buffers = 0;
    for (const StageLink& stage : linker.stages) {
        const StageMask mask = mask_of(stage.stage);
        u64 count = 0;
        for (const Counter& counter : counters)
            count += counter.storage->stages & mask ? counter.count : 0;
        const u64 buffers = linker.program.stages[stage.stage].counter_buffers.size();
        const nir::StageLimits& limits = linker.limits.stages[stage.stage];
        const std::string user = fmt::format("{} shader", name_of(stage.stage));
        check(count, limits.atomic_counters, user, "counters", mask);
        check(buffers, limits.atomic_counter_buffers, user, "counter buffers", mask);
        all_counters += count;
        all_buffers += buffers;
    }
    check(all_counters, linker.limits.combined_atomic_counters, "program", "counters", ~0u);
    check(all_buffers, linker.limits.combined_atomic_counter_buffers, "program", "counter buffers", ~0u);
}

void add_to_buffer(LinkedProgram& program, const Counter& counter)
{
    std::vector<BufferBlock>& buffers = program.counter_buffers;
    if (buffers.empty() || buffers.back().binding != counter.binding)
        buffers.push_back({.binding = counter.binding});
    UniformStorage& storage = *counter.storage;
    storage.layout = lay_out(*storage.shared->variable.type, nir::Packing::std430);
    reflect_uniform(program, storage,
                    {.kind = UniformKind::counter,
                     .owner = static_cast<u32>(buffers.size()) - 1,
                     .offset = counter.offset,
                     .stages = storage.stages});

    BufferBlock& buffer = buffers.back();
    buffer.size = counter.end();
    buffer.stages |= storage.stages;
    for (u32 i = 0; i < storage.uniform_count; ++i)
        buffer.uniforms.push_back(storage.first_uniform + i);
}

} // namespace

void place_counters(Linker& linker, std::span<UniformStorage> storages)
{
    std::vector<Counter> counters;
    for (UniformStorage& storage : storages) {
        const nir::Variable& variable = storage.shared->variable;
        if (variable.type->innermost().base == BaseType::atomic_uint)
            counters.emplace_back(&storage, variable.name, variable.qualifiers.binding, variable.qualifiers.offset,
                                  variable.type->flat_length());
    }
    if (counters.empty())
        return;
    std::ranges::stable_sort(counters, {},
                             [](const Counter& counter) { return std::pair(counter.binding, counter.offset); });
    const auto overlap = std::ranges::adjacent_find(
        counters, [](const Counter& a, const Counter& b) { return a.binding == b.binding && a.end() > b.offset; });
    if (overlap != counters.end())
        fail_link("the atomic counters `{}' and `{}' overlap at offset {} of binding {}", overlap[0].name,
                  overlap[1].name, overlap[1].offset, overlap[1].binding);

    LinkedProgram& program = linker.program;
    for (const Counter& counter : counters) {
        if (counter.storage->stages)
            add_to_buffer(program, counter);
    }
    for (u32 i = 0; i < program.counter_buffers.size(); ++i) {
        for (const u32 stage : SetBits(program.counter_buffers[i].stages))
            program.stages[static_cast<Stage>(stage)].counter_buffers.push_back(i);
    }
    check_limits(linker, counters);
}

} // namespace eka::glsl
