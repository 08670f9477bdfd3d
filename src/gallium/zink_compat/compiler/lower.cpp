#include "gallium/zink_compat/compiler/lower.h"

#include "gallium/zink_compat/compiler/compiler.h"
#include "nir_core/passes/lower_atomics_to_ssbo.h"
#include "nir_core/rewrite.h"

#include <algorithm>

namespace eka::zink {
namespace {

using namespace nir;

bool any_instr(const Shader& shader, bool (*matches)(const Instr&))
{
    for (const Value value : shader.main()) {
        if (matches(shader.main()[value]))
            return true;
    }
    return false;
}

bool samples_rectangle(const Instr& instr)
{
    return (instr.op == Op::tex_sample || instr.op == Op::tex_gather) &&
           SamplerKind::unpack(instr.index(Index::kind)).dim == TextureDim::rect;
}

// Buffer and texture operations alike keep the slot in their first source.
bool has_computed_slot(const Instr& instr)
{
    return instr.has(Index::slots) && instr.source(0);
}

Value with_slot(Builder& b, const Instr& instr, u32 slot)
{
    std::vector<Value> sources(instr.sources().begin(), instr.sources().end());
    std::vector<u32> indices(instr.indices().begin(), instr.indices().end());
    const auto& positions = info_of(instr.op).index_position;
    sources[0] = {};
    indices[positions[static_cast<u32>(Index::base)]] += slot;
    indices[positions[static_cast<u32>(Index::slots)]] = 1;
    return b.emit(instr.op, instr.type, sources, indices);
}

Value search_slots(Builder& b, const Instr& instr, u32 first, u32 count)
{
    if (count == 1)
        return with_slot(b, instr, first);
    const u32 half = count / 2;
    const std::size_t results = instr.type.scalar != Scalar::none;
    b.begin_if(b.ult(instr.source(0), b.imm_u32(first + half)));
    const Value low = search_slots(b, instr, first, half);
    b.begin_else({&low, results});
    const Value high = search_slots(b, instr, first + half, count - half);
    b.end_if({&high, results});
    return results ? b.phi(instr.type) : Value{};
}

} // namespace

bool lower_instance_id(Shader& shader)
{
    return replace_each(shader, Op::load_instance_id, [](Builder& b, const Instr&) {
        const Value index = b.load_instance_index();
        const Value base = b.load_base_instance();
        return b.isub(index, base);
    });
}

bool lower_rectangle_textures(Shader& shader)
{
    if (!any_instr(shader, samples_rectangle))
        return false;
    rewrite(shader, [](Builder& b, const Instr& instr) {
        if (!samples_rectangle(instr))
            return b.emit(instr);
        SamplerKind kind = SamplerKind::unpack(instr.index(Index::kind));
        kind.dim = TextureDim::d2;
        const u32 base = instr.index(Index::base), slots = instr.index(Index::slots);

        TexSources sources{instr.source(tex_texture)};
        sources[tex_lod] = b.imm_u32(0);
        const Value size = b.u2f32(b.tex(Op::tex_size, kind, sources, base, slots));
        std::ranges::copy(instr.sources(), sources.begin());
        for (const TexSource scaled : {tex_coord, tex_ddx, tex_ddy}) {
            if (sources[scaled])
                sources[scaled] = b.fdiv(sources[scaled], size);
        }
        return b.tex(instr.op, kind, sources, base, slots, instr.index(Index::component));
    });
    return true;
}

bool lower_computed_slots(Shader& shader)
{
    if (!any_instr(shader, has_computed_slot))
        return false;
    rewrite(shader, [](Builder& b, const Instr& instr) {
        return has_computed_slot(instr) ? search_slots(b, instr, 0, instr.index(Index::slots)) : b.emit(instr);
    });
    return true;
}

std::shared_ptr<const Shader> lower_shader(std::shared_ptr<const Shader> shader)
{
    const auto needs_lowering = [](const Instr& instr) {
        return instr.op == Op::load_instance_id || samples_rectangle(instr) || has_computed_slot(instr);
    };
    if (!shader->usage.counter_buffers && !any_instr(*shader, needs_lowering))
        return shader;

    auto lowered = std::make_shared<Shader>(shader->clone());
    lower_atomics_to_ssbo(*lowered, first_counter_slot);
    lower_instance_id(*lowered);
    lower_rectangle_textures(*lowered);
    lower_computed_slots(*lowered);
    return lowered;
}

} // namespace eka::zink
