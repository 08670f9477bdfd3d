#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"
#include "state_tracker/shaders/lower_state.h"

#include <algorithm>

namespace eka::gl {

using namespace nir;

namespace {

Value pick(Builder& b, Value texel, Channel channel)
{
    if (channel < Channel::zero)
        return b.channel(texel, b.type_of(texel).components == 1 ? 0 : static_cast<u32>(channel));
    return b.number(b.type_of(texel).scalar, channel == Channel::one);
}

// GL_CLAMP blends with the border at the very edge and goes no further: clamp-to-border with a saturated coordinate.
Value clamped_coord(Builder& b, const Instr& instr, SamplerKind kind, u32 axes)
{
    const Value coord = instr.source(tex_coord);
    Value limit = b.imm_f32(1);
    if (kind.dim == TextureDim::rect)
        limit = b.u2f32(b.tex(Op::tex_size, kind, {instr.source(tex_texture)}, instr.index(Index::base),
                              instr.index(Index::slots)));
    return b.merge(coord, b.fmin(b.fmax(coord, b.imm_f32(0)), limit), axes & low_bits(kind.dimensions()));
}

Value lower_lookup(Builder& b, const Instr& instr, const SamplerFixup* fixup)
{
    const auto kind = SamplerKind::unpack(instr.index(Index::kind));
    const Swizzle swizzle = fixup ? fixup->swizzle : plain_swizzle(kind);
    TexSources sources;
    std::copy(instr.sources().begin(), instr.sources().end(), sources.begin());
    if (fixup && fixup->gl_clamp && instr.op == Op::tex_sample && kind.dim != TextureDim::cube)
        sources[tex_coord] = clamped_coord(b, instr, kind, fixup->gl_clamp);
    const Value texel = b.tex(instr.op, kind, sources, instr.index(Index::base), instr.index(Index::slots));
    if (const u32 channel = instr.index(Index::component))
        return pick(b, texel, swizzle[channel - 1]);
    if (kind.shadow || swizzle == identity_swizzle)
        return texel;
    return b.vec({pick(b, texel, swizzle[0]), pick(b, texel, swizzle[1]), pick(b, texel, swizzle[2]),
                  pick(b, texel, swizzle[3])});
}

} // namespace

bool reads_depth_mode(const Shader& shader)
{
    bool compares = false;
    for (const u32 slot : SetBits(shader.usage.textures))
        compares |= shader.usage.texture_kinds[slot].shadow;
    if (!compares)
        return false;
    for (const Value value : shader.main()) {
        const Instr& instr = shader.main()[value];
        if (instr.op == Op::tex_sample && instr.index(Index::component))
            return true;
    }
    return false;
}

bool needs_sampler_lowering(const Shader& shader, const VariantKey& key)
{
    const auto fixups = interned_as<SamplerFixup>(key.sampler_fixups);
    return reads_depth_mode(shader) || std::any_of(fixups.begin(), fixups.end(), [&](const SamplerFixup& fixup) {
               return fixup.stage == shader.stage;
           });
}

void lower_samplers(Shader& shader, const VariantKey& key)
{
    std::array<const SamplerFixup*, pipe::max_textures> fixups{};
    for (const SamplerFixup& fixup : interned_as<SamplerFixup>(key.sampler_fixups)) {
        if (fixup.stage == shader.stage)
            fixups[fixup.slot] = &fixup;
    }
    rewrite(shader, [&](Builder& b, const Instr& instr) {
        const bool is_lookup = instr.op == Op::tex_sample || instr.op == Op::tex_fetch;
        return is_lookup ? lower_lookup(b, instr, fixups[instr.index(Index::base)]) : b.emit(instr);
    });
    remove_dead_code(shader);
    gather_info(shader);
}

} // namespace eka::gl
