// Reaches uniforms by buffer slot and byte offset, and samplers by texture slot.
#include "glsl_link/deref_path.h"
#include "glsl_link/uniforms/uniforms.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using nir::Builder;
using nir::Op;
using nir::Value;

// Some consecutive slots, of which `index` picks one where there are several.
struct Slots {
    Value index;
    u32 base = 0;
    u32 count = 1;
};

Slots pick_slots(Builder& b, Value index, u32 base, u32 count)
{
    if (b.is_constant(index))
        return {{}, base + static_cast<u32>(b[index].constant_bits())};
    return {index, base, count};
}

// The slot of `first` in a stage's map, to which `count` consecutive resources are added when they are new.
u32 claim_slots(std::vector<u32>& map, u32 first, u32 count, u32 limit, Stage stage, std::string_view what)
{
    const auto slot = static_cast<u32>(std::ranges::find(map, first) - map.begin());
    if (slot + count > limit)
        fail_link("the {} shader uses more than the limit of {} {}", name_of(stage), limit, what);
    for (u32 i = static_cast<u32>(map.size()) - slot; i < count; ++i)
        map.push_back(first + i);
    return slot;
}

// Counts through the elements of nested arrays.
Value step_index(Builder& b, Value outer, const DerefPath::Step& step)
{
    const Value scaled = b.imul(outer, b.imm_u32(step.parent->length));
    return b.iadd(scaled, step.dynamic ? step.dynamic : b.imm_u32(step.child));
}

// A load can touch `spread` bytes more than its own size, from `constant` on.
struct Address {
    u32 constant = 0;
    Value dynamic;
    u32 spread = 0;
    u32 component_stride = 0; // In a column of a row-major matrix.
};

Address find_address(Builder& b, const MemoryLayout& root, std::span<const DerefPath::Step> steps)
{
    Address address{root.offset};
    const MemoryLayout* layout = &root;
    for (const DerefPath::Step& step : steps) {
        if (step.parent->has_fields()) {
            layout = &layout->children[step.child];
            address.constant += layout->offset;
            continue;
        }
        const u32 stride = layout->row_major ? scalar_size(*layout->type) : layout->stride;
        address.component_stride = layout->row_major ? layout->stride : 0;
        address.constant += step.child * stride;
        if (step.dynamic) {
            const Value term = b.imul(step.dynamic, b.imm_u32(stride));
            address.dynamic = address.dynamic ? b.iadd(address.dynamic, term) : term;
            address.spread += (step.parent->child_count() - 1) * stride;
        }
        layout = layout->children.data();
    }
    return address;
}

Value load_vector(Builder& b, const Type& type, Slots slots, const Address& address)
{
    const bool is_bool = type.base == BaseType::bool_;
    const nir::Scalar scalar = is_bool ? nir::Scalar::u32 : type.value_type().scalar;
    const u32 step = address.component_stride ? address.component_stride : scalar_size(type);
    const u32 range = address.spread + (type.rows - 1) * step + scalar_size(type);
    const auto load = [&](u32 first, u32 count) {
        const Value start = b.imm_u32(address.constant + first * step);
        const Value offset = address.dynamic ? b.iadd(address.dynamic, start) : start;
        return b.load_ubo({scalar, count}, slots.index, offset, slots.base, slots.count, address.constant, range);
    };

    if (!address.component_stride) {
        const Value loaded = load(0, type.rows);
        return is_bool ? b.ine(loaded, b.zero(b.type_of(loaded))) : loaded;
    }
    std::array<Value, 4> parts;
    for (u32 i = 0; i < type.rows; ++i)
        parts[i] = load(i, 1);
    return b.vec(std::span(parts).first(type.rows));
}

} // namespace

UniformLowering::UniformLowering(Linker& linker, StageLink& stage, std::span<const UniformStorage> storages)
    : linker_(linker), stage_(stage), linked_(linker.program.stages[stage.stage]), storages_(storages)
{
}

Value UniformLowering::load(Builder& b, const UniformStorage& storage, Value deref)
{
    const DerefPath path(b.shader(), b.body(), deref);
    std::span<const DerefPath::Step> steps = path.steps;
    Slots slots;
    if (storage.shared->is_block()) {
        Value index = b.imm_u32(0);
        for (; steps[0].parent->is_array(); steps = steps.subspan(1))
            index = step_index(b, index, steps[0]);
        const u32 count = storage.shared->variable.type->flat_length();
        const u32 limit = linker_.limits.stages[stage_.stage].uniform_blocks;
        slots = pick_slots(
            b, index,
            1 + claim_slots(linked_.blocks, storage.first_block, count, limit, stage_.stage, "uniform blocks"), count);
    }
    return load_vector(b, b.deref_type(deref), slots, find_address(b, storage.layout, steps));
}

UniformLowering::SamplerAccess UniformLowering::find_sampler(Builder& b, const UniformStorage& storage,
                                                             Value deref) const
{
    SamplerAccess access{&storage.layout, b.imm_u32(0)};
    const DerefPath path(b.shader(), b.body(), deref);
    for (const DerefPath::Step& step : path.steps) {
        if (step.parent->is_array())
            access.index = step_index(b, access.index, step);
        access.layout = &access.layout->children[step.parent->is_array() ? 0 : step.child];
    }
    return access;
}

Value UniformLowering::sample(Builder& b, const nir::Instr& instr, SamplerAccess sampler)
{
    const u32 count = sampler.layout->sampler_count, limit = linker_.limits.stages[stage_.stage].textures;
    const u32 first =
        claim_slots(linked_.samplers, sampler.layout->first_sampler, count, limit, stage_.stage, "samplers");
    const Slots slots = pick_slots(b, sampler.index, first, count);
    nir::TexSources sources;
    std::ranges::copy(instr.sources(), sources.begin());
    sources[nir::tex_texture] = slots.index;
    return b.tex(instr.op, sampler.layout->type->sampler, sources, slots.base, slots.count,
                 instr.index(nir::Index::component));
}

Value UniformLowering::lower(Builder& b, const nir::Instr& instr)
{
    const u32 variable = accessed_variable(b.body(), instr);
    if (variable >= stage_.globals.size() || stage_.globals[variable]->uniform >= storages_.size())
        return {};
    const UniformStorage& storage = storages_[stage_.globals[variable]->uniform];
    if (instr.op == Op::load_deref)
        return load(b, storage, instr.source(0));
    return sample(b, instr, find_sampler(b, storage, instr.source(0)));
}

} // namespace eka::glsl
