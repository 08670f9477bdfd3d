#include "glsl_link/deref_path.h"
#include "glsl_link/uniforms/uniforms.h"

#include <algorithm>
#include <numeric>

namespace eka::glsl {
namespace {

void find_uses(const StageLink& stage, std::span<UniformStorage> storages)
{
    const nir::Body& body = stage.shader.main();
    for (const nir::Value value : body) {
        const u32 variable = accessed_variable(body, body[value]);
        if (variable >= stage.globals.size() || stage.globals[variable]->uniform >= storages.size())
            continue;
        UniformStorage& storage = storages[stage.globals[variable]->uniform];
        storage.stages |= mask_of(stage.stage);
        if (!storage.shared->is_builtin())
            continue;
        storage.used_leaves.resize(storage.shared->variable.type->leaf_count());
        for_each_reached_leaf(DerefPath(stage.shader, body, body[value].source(0)).steps,
                              [&](u32 leaf) { storage.used_leaves[leaf] = true; });
    }
}

bool is_loose(const UniformStorage& storage)
{
    // Programs set a uniform that has an initializer even where the code does not use it.
    const bool is_active = storage.stages || storage.shared->facts.has_initializer;
    return is_active && !storage.shared->is_block() &&
           storage.shared->variable.type->innermost().base != BaseType::atomic_uint;
}

// An array of built-in state ends with its last used element, so that less is filled and uploaded.
const Type& stored_type(Arena& arena, const UniformStorage& storage)
{
    const Type& type = *storage.shared->variable.type;
    if (storage.used_leaves.empty() || !type.is_array())
        return type;
    const auto end = static_cast<u32>(storage.used_leaves.rend() -
                                      std::find(storage.used_leaves.rbegin(), storage.used_leaves.rend(), true));
    return nir::array_type(arena, *type.element, divide_round_up(end, type.element->leaf_count()));
}

u64 lay_out_loose(Arena& arena, std::span<UniformStorage> storages, nir::Packing packing)
{
    u64 size = 0;
    for (UniformStorage& storage : storages) {
        if (!is_loose(storage))
            continue;
        storage.layout = lay_out(stored_type(arena, storage), packing);
        storage.layout.offset = static_cast<u32>(size = align_up(size, storage.layout.alignment));
        size += storage.layout.size;
    }
    return align_up(size, 16);
}

u64 count_components(const Type& type)
{
    if (type.is_array())
        return type.length * count_components(*type.element);
    u64 count = type.is_numeric_or_bool() ? type.value_type().words() * type.columns : 0;
    for (const nir::Field& field : type.fields)
        count += count_components(*field.type);
    return count;
}

void check_components(const Linker& linker, std::span<const UniformStorage> storages)
{
    for (const StageLink& stage : linker.stages) {
        u64 count = 0;
        for (const UniformStorage& storage : storages) {
            if (is_loose(storage) && storage.stages & mask_of(stage.stage))
                count += count_components(*storage.layout.type);
        }
        if (const u32 limit = linker.limits.stages[stage.stage].uniform_components; count > limit)
            fail_link("the {} shader uses {} uniform components; the limit is {}", name_of(stage.stage), count, limit);
    }
}

void add_samplers(LinkedProgram& program, MemoryLayout& layout, u32 copies, i32 binding)
{
    if (layout.type->base == BaseType::sampler) {
        layout.first_sampler = static_cast<u32>(program.samplers.size());
        layout.sampler_count = copies;
        for (u32 i = 0; i < copies; ++i)
            program.samplers.push_back({layout.type->sampler, binding < 0 ? 0 : binding + i});
    }
    for (MemoryLayout& child : layout.children)
        add_samplers(program, child, copies * std::max(layout.type->length, 1u), binding);
}

void place_loose(Linker& linker, std::span<UniformStorage> storages)
{
    // Padding can make uniforms that are within their limits too large for one buffer.
    u64 size = lay_out_loose(*linker.arena, storages, nir::Packing::std140);
    if (size > linker.limits.uniform_block_size)
        size = lay_out_loose(*linker.arena, storages, nir::Packing::std430);
    check_components(linker, storages);
    if (size > linker.limits.uniform_block_size)
        fail_link("the uniforms take {} bytes; the limit is {}", size, linker.limits.uniform_block_size);
    linker.program.uniform_data.resize(size);

    for (UniformStorage& storage : storages) {
        if (!is_loose(storage))
            continue;
        add_samplers(linker.program, storage.layout, 1, storage.shared->variable.qualifiers.binding);
        reflect_uniform(
            linker.program, storage,
            {.kind = storage.shared->is_builtin() ? UniformKind::state : UniformKind::loose, .stages = storage.stages});
    }
}

void add_blocks(LinkedProgram& program, const std::string& name, const Type& type, BufferBlock& next, bool has_binding)
{
    for (u32 i = 0; i < type.length; ++i)
        add_blocks(program, fmt::format("{}[{}]", name, i), *type.element, next, has_binding);
    if (!type.is_array()) {
        program.blocks.emplace_back(next).name = name;
        next.binding += has_binding;
    }
}

void place_block(Linker& linker, UniformStorage& storage)
{
    LinkedProgram& program = linker.program;
    const nir::Variable& variable = storage.shared->variable;
    const Type& block = variable.type->innermost();
    // The program may rely on any layout but `packed` without using the block.
    if (!storage.stages && block.packing == nir::Packing::packed)
        return;
    storage.layout = lay_out(block, block.packing);
    storage.first_block = static_cast<u32>(program.blocks.size());
    if (storage.layout.size > linker.limits.uniform_block_size)
        fail_link("block `{}' takes {} bytes; the limit is {}", block.name, storage.layout.size,
                  linker.limits.uniform_block_size);
    if (program.blocks.size() + variable.type->flat_length() > linker.limits.combined_uniform_blocks)
        fail_link("the program has more than the limit of {} uniform blocks", linker.limits.combined_uniform_blocks);
    reflect_uniform(program, storage,
                    {.kind = UniformKind::block_member, .owner = storage.first_block, .stages = storage.stages});

    const i32 binding = variable.qualifiers.binding;
    BufferBlock next{{},
                     static_cast<u32>(std::max(binding, 0)),
                     storage.layout.size,
                     std::vector<u32>(storage.uniform_count),
                     storage.stages};
    std::iota(next.uniforms.begin(), next.uniforms.end(), storage.first_uniform);
    add_blocks(program, std::string(block.name), *variable.type, next, binding >= 0);
}

} // namespace

std::vector<UniformStorage> place_uniforms(Linker& linker)
{
    std::vector<UniformStorage> storages;
    storages.reserve(linker.uniforms.size());
    for (const SharedVariable* shared : linker.uniforms)
        storages.push_back({shared});
    for (const StageLink& stage : linker.stages)
        find_uses(stage, storages);

    place_loose(linker, storages);
    for (UniformStorage& storage : storages) {
        if (storage.shared->is_block())
            place_block(linker, storage);
    }
    place_counters(linker, storages);
    assign_uniform_locations(linker, storages);
    return storages;
}

} // namespace eka::glsl
