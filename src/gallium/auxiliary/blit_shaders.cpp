#include "gallium/auxiliary/blit_shaders.h"

#include "nir_core/builder.h"
#include "nir_core/passes/optimize.h"
#include "util/function_ref.h"

namespace eka::pipe {
namespace {

using namespace nir;

Shader build(Stage stage, FunctionRef<void(Builder&)> body)
{
    Shader shader(stage);
    Builder b(shader, *shader.functions.front());
    body(b);
    remove_dead_code(shader);
    gather_info(shader);
    return shader;
}

Value load_constant(Builder& b, ValueType type, u32 offset)
{
    return b.load_ubo(type, {}, b.imm_u32(offset), 0, 1, offset, 4 * type.components);
}

void store(Builder& b, u32 slot, NumberKind kind, Value value)
{
    b.shader().declared.outputs[slot].kind = kind;
    b.store_output(value, slot, 0);
}

Value read_source(Builder& b, const BlitKey& key)
{
    const Value origin = load_constant(b, {Scalar::f32, 2}, offsetof(BlitConstants, origin));
    const Value scale = load_constant(b, {Scalar::f32, 2}, offsetof(BlitConstants, scale));
    const Value start = load_constant(b, {Scalar::f32, 3}, offsetof(BlitConstants, start));
    const Value size = load_constant(b, {Scalar::f32, 3}, offsetof(BlitConstants, size));
    // Per-sample shading moves the fragment's position off the pixel's centre.
    const Value pixel = b.ffloor(b.channels(b.load_frag_coord(), 0, 2));
    const Value centre = b.fadd(pixel, b.imm_f32(0.5f));
    const Value moved = b.fmul(b.fsub(centre, origin), scale);
    const Value position = b.fadd(start, b.vec({moved, b.imm_f32(0)}));

    const SamplerKind kind{key.dim, key.source_kind, key.dim != TextureDim::d3};
    const auto drop_unused = [&](Value coord) { return key.dim == TextureDim::d1 ? b.swizzle(coord, {0, 2}) : coord; };
    TexSources sources{};
    if (key.filtered) {
        const Value normalized = b.fdiv(position, size);
        sources[tex_coord] = drop_unused(kind.arrayed ? b.merge(normalized, b.ffloor(position), 4) : normalized);
        sources[tex_lod] = b.imm_f32(0);
        return b.tex(Op::tex_sample, kind, sources);
    }

    const Value last = b.fsub(size, b.imm_f32(1));
    sources[tex_coord] = drop_unused(b.f2u32(b.fmin(b.fmax(position, b.imm_f32(0)), last)));
    if (key.dim != TextureDim::multisample) {
        sources[tex_lod] = b.imm_u32(0);
        return b.tex(Op::tex_fetch, kind, sources);
    }
    sources[tex_sample_index] = key.per_sample ? b.load_sample_id() : b.imm_u32(0);
    Value sum = b.tex(Op::tex_fetch, kind, sources);
    for (u32 sample = 1; sample < key.averaged_samples; ++sample) {
        sources[tex_sample_index] = b.imm_u32(sample);
        sum = b.fadd(sum, b.tex(Op::tex_fetch, kind, sources));
    }
    return key.averaged_samples > 1 ? b.fmul(sum, b.imm_f32(1.0f / key.averaged_samples)) : sum;
}

Value convert(Builder& b, Value texel, NumberKind from, NumberKind to)
{
    if (from == to)
        return texel;
    if (from == NumberKind::float_)
        return to == NumberKind::int_ ? b.f2i32(texel) : b.f2u32(texel);
    if (to == NumberKind::float_)
        return from == NumberKind::int_ ? b.i2f32(texel) : b.u2f32(texel);
    return from == NumberKind::int_ ? b.imax(texel, b.imm_u32(0)) : b.umin(texel, b.imm_u32(INT32_MAX));
}

} // namespace

Shader build_covering_triangle()
{
    return build(Stage::vertex, [](Builder& b) {
        const Value vertex = b.load_vertex_id();
        const auto corner = [&](u32 far_vertex) {
            const Value is_far = b.ieq(vertex, b.imm_u32(far_vertex));
            const Value far = b.imm_f32(3), near = b.imm_f32(-1);
            return b.select(is_far, far, near);
        };
        store(b, varying::position, NumberKind::float_, b.vec({corner(1), corner(2), b.imm_f32(0), b.imm_f32(1)}));
    });
}

Shader build_clear_shader(const ClearKey& key)
{
    return build(Stage::fragment, [&](Builder& b) {
        for (const u32 target : SetBits(key.targets)) {
            const Scalar scalar = key.kinds[target] == NumberKind::float_ ? Scalar::f32 : Scalar::u32;
            store(b, target, key.kinds[target], load_constant(b, {scalar, 4}, target * sizeof(Color)));
        }
        if (key.depth)
            store(b, fragment_result::depth, NumberKind::float_,
                  load_constant(b, Scalar::f32, offsetof(ClearConstants, depth)));
    });
}

Shader build_blit_shader(const BlitKey& key)
{
    return build(Stage::fragment, [&](Builder& b) {
        const Value texel = read_source(b, key);
        if (key.aspect == Aspect::color)
            return store(b, 0, key.destination_kind, convert(b, texel, key.source_kind, key.destination_kind));
        const Value red = b.channel(texel, 0);
        if (key.aspect == Aspect::depth)
            return store(b, fragment_result::depth, NumberKind::float_, red);
        if (!key.discards_by_bit)
            return store(b, fragment_result::stencil, NumberKind::uint_, red);
        const Value bit = b.iand(red, load_constant(b, Scalar::u32, offsetof(BlitConstants, stencil_bit)));
        b.begin_if(b.ieq(bit, b.imm_u32(0)));
        b.discard();
        b.end_if();
    });
}

} // namespace eka::pipe
