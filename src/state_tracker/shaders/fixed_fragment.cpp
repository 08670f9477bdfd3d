// GL 4.6 compatibility, "Texture Environments and Texture Functions", "Color Sum" and "Fog".
#include "nir_core/passes/optimize.h"
#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/shaders/constant_layout.h"
#include "state_tracker/shaders/fixed_function.h"

#include <numbers>

namespace eka::gl {

using nir::Scalar;
using nir::TextureDim;
using nir::Value;
namespace varying = nir::varying;

namespace {

CombinerKey combiner(u16 function, u16 operand, u16 first, u16 second = 0, u16 third = 0)
{
    return {function, 1, {first, second, third}, {operand, operand, operand}};
}

CombinerKey combiner(const Combiner& given)
{
    CombinerKey key = {static_cast<u16>(given.function), static_cast<u16>(given.scale)};
    for (u32 i = 0; i < (given.function == GL_REPLACE ? 1 : given.function == GL_INTERPOLATE ? 3 : 2); ++i) {
        key.sources[i] = static_cast<u16>(given.sources[i]);
        key.operands[i] = static_cast<u16>(given.operands[i]);
    }
    return key;
}

// The classic functions do the same to colour and to alpha, where the texture has them.
CombinerKey classic_function(GLenum mode, u16 operand)
{
    switch (mode) {
    case GL_REPLACE: return combiner(GL_REPLACE, operand, GL_TEXTURE);
    case GL_MODULATE: return combiner(GL_MODULATE, operand, GL_PREVIOUS, GL_TEXTURE);
    case GL_ADD: return combiner(GL_ADD, operand, GL_PREVIOUS, GL_TEXTURE);
    case GL_BLEND: return combiner(GL_INTERPOLATE, operand, GL_CONSTANT, GL_PREVIOUS, GL_TEXTURE);
    case GL_DECAL: return {GL_INTERPOLATE, 1, {GL_TEXTURE, GL_PREVIOUS, GL_TEXTURE}, {operand, operand, GL_SRC_ALPHA}};
    default: return combiner(GL_REPLACE, operand, GL_PREVIOUS);
    }
}

FixedUnitKey unit_key(const FixedTextureUnit& unit, const FixedFunctionTexture& texture)
{
    if (unit.mode == GL_COMBINE)
        return {texture.kind, combiner(unit.rgb), combiner(unit.alpha)};
    const GLenum format = texture.base_format;
    const bool has_alpha =
        format == GL_ALPHA || format == GL_LUMINANCE_ALPHA || format == GL_INTENSITY || format == GL_RGBA;
    GLenum alpha_mode = unit.mode;
    if (!has_alpha || unit.mode == GL_DECAL)
        alpha_mode = GL_NONE;
    else if (unit.mode != GL_REPLACE && format != GL_INTENSITY)
        alpha_mode = GL_MODULATE;
    return {texture.kind, classic_function(format == GL_ALPHA ? GL_NONE : unit.mode, GL_SRC_COLOR),
            classic_function(alpha_mode, GL_SRC_ALPHA)};
}

// Only the enabled target of highest priority counts, even when its texture is incomplete.
std::optional<FixedFunctionTexture> enabled_texture(Context& ctx, u32 unit)
{
    for (const TextureDim dim : {TextureDim::cube, TextureDim::d3, TextureDim::rect, TextureDim::d2, TextureDim::d1}) {
        if (ctx.state.enabled.texture_targets[unit] >> static_cast<u32>(dim) & 1)
            return fixed_function_texture(ctx, unit, dim);
    }
    return {};
}

class FragmentBuilder {
public:
    FragmentBuilder(nir::Shader& shader, const FixedFragmentKey& key, ConstantLayout& constants)
        : b(shader, *shader.functions.front()), key_(key), constants_(constants)
    {
    }

    void build()
    {
        Value color = input(varying::color0);
        for (const u32 unit : SetBits(key_.enabled_units)) {
            const FixedUnitKey& key = key_.units[unit];
            const Value rgb = combine(key.rgb, unit, color);
            color = key.rgb.function == GL_DOT3_RGBA ? rgb : with_alpha(rgb, combine(key.alpha, unit, color));
        }
        if (key_.color_sum)
            color = with_alpha(clamp(b.fadd(color, input(varying::color1))), color);
        if (key_.fog_mode)
            color = apply_fog(b, key_.fog_mode, color, constants_);
        b.store_output(color, nir::fragment_result::broadcast, 0);
    }

private:
    Value input(u32 slot) { return b.load_input({Scalar::f32, 4}, slot, 0); }
    Value with_alpha(Value rgb, Value alpha) { return b.merge(rgb, alpha, 0b1000); }
    Value clamp(Value color) { return key_.clamps ? b.fsat(color) : color; }

    Value sample(u32 unit)
    {
        if (!(key_.enabled_units >> unit & 1))
            return b.number({Scalar::f32, 4}, 1);
        return sample_unit(b, key_.units[unit].kind, unit, input(varying::tex_coord0 + unit), true, {});
    }

    Value argument(const CombinerKey& key, u32 index, u32 unit, Value previous)
    {
        Value value = previous;
        switch (const GLenum source = key.sources[index]) {
        case GL_PREVIOUS: break;
        case GL_PRIMARY_COLOR: value = input(varying::color0); break;
        case GL_CONSTANT: value = constants_.load(b, 4, "gl_TextureEnvColor", unit); break;
        default: value = sample(source == GL_TEXTURE ? unit : source - GL_TEXTURE0);
        }
        const GLenum operand = key.operands[index];
        if (operand == GL_SRC_ALPHA || operand == GL_ONE_MINUS_SRC_ALPHA)
            value = b.swizzle(value, {3, 3, 3, 3});
        const bool inverts = operand == GL_ONE_MINUS_SRC_COLOR || operand == GL_ONE_MINUS_SRC_ALPHA;
        return inverts ? b.fsub(b.imm_f32(1), value) : value;
    }

    // On all four components.
    Value combine(const CombinerKey& key, u32 unit, Value previous)
    {
        std::array<Value, 3> arguments;
        for (u32 i = 0; i < 3 && key.sources[i]; ++i)
            arguments[i] = argument(key, i, unit, previous);
        const Value result = apply(key.function, arguments);
        return clamp(key.scale == 1 ? result : b.fmul(result, b.imm_f32(key.scale)));
    }

    Value apply(GLenum function, const std::array<Value, 3>& arguments)
    {
        const auto& [x, y, z] = arguments;
        const Value half = b.imm_f32(0.5F);
        switch (function) {
        case GL_REPLACE: return x;
        case GL_MODULATE: return b.fmul(x, y);
        case GL_ADD: return b.fadd(x, y);
        case GL_ADD_SIGNED: return b.fsub(b.fadd(x, y), half);
        case GL_SUBTRACT: return b.fsub(x, y);
        case GL_INTERPOLATE: return b.fmix(y, x, z);
        default: {
            const Value left = b.fsub(b.channels(x, 0, 3), half);
            const Value product = b.fdot(left, b.fsub(b.channels(y, 0, 3), half));
            return b.splat(b.fmul(product, b.imm_f32(4)), 4);
        }
        }
    }

    nir::Builder b;
    const FixedFragmentKey& key_;
    ConstantLayout& constants_;
};

Value fog_factor(nir::Builder& b, GLenum mode, ConstantLayout& constants)
{
    const Value distance = b.load_input(Scalar::f32, varying::fog, 0);
    if (mode == GL_LINEAR) {
        const Value remaining = b.fsub(constants.load(b, 1, "gl_Fog.end"), distance);
        return b.fmul(remaining, constants.load(b, 1, "gl_Fog.scale"));
    }
    const Value depth = b.fmul(distance, constants.load(b, 1, "gl_Fog.density"));
    const Value exponent = mode == GL_EXP ? depth : b.fmul(depth, depth);
    return b.fexp2(b.fmul(exponent, b.imm_f32(-std::numbers::log2e_v<float>)));
}

} // namespace

Value sample_unit(nir::Builder& b, nir::SamplerKind kind, u32 unit, Value coord, bool projects, Value bias)
{
    const bool is_cube = kind.dim == TextureDim::cube;
    if (projects && !is_cube)
        coord = b.fdiv(coord, b.channel(coord, 3));
    nir::TexSources sources{};
    sources[nir::tex_coord] = b.channels(coord, 0, kind.dimensions());
    sources[nir::tex_bias] = kind.dim == TextureDim::rect ? Value() : bias;
    if (kind.shadow)
        sources[nir::tex_compare] = b.channel(coord, is_cube ? 3 : 2);
    const auto lookup = [&](u32 channel) { return b.tex(nir::Op::tex_sample, kind, sources, unit, 1, channel); };
    return kind.shadow ? b.vec({lookup(1), lookup(2), lookup(3), lookup(4)}) : lookup(0);
}

Value apply_fog(nir::Builder& b, GLenum mode, Value color, ConstantLayout& constants)
{
    const Value fog_color = constants.load(b, 4, "gl_Fog.color");
    return b.merge(b.fmix(fog_color, color, b.fsat(fog_factor(b, mode, constants))), color, 0b1000);
}

FixedFragmentKey fixed_fragment_key(Context& ctx)
{
    const Enables& enabled = ctx.state.enabled;
    const LegacyState& legacy = *ctx.legacy;
    FixedFragmentKey key{};
    for (u32 unit = 0; unit < max_texture_coords; ++unit) {
        if (!enabled.texture_targets[unit])
            continue;
        if (const std::optional<FixedFunctionTexture> texture = enabled_texture(ctx, unit)) {
            key.units[unit] = unit_key(legacy.units[unit], *texture);
            key.enabled_units |= 1 << unit;
        }
    }
    key.fog_mode = static_cast<u16>(enabled.fog ? legacy.fog.mode : 0);
    const bool lit = enabled.lighting && !has_vertex_code(ctx);
    key.color_sum = lit ? legacy.lighting.color_control == GL_SEPARATE_SPECULAR_COLOR : enabled.color_sum;
    key.clamps = clamps_fragment_color(ctx);
    return key;
}

std::shared_ptr<nir::Shader> build_fixed_fragment(const FixedFragmentKey& key, ConstantLayout& constants)
{
    auto shader = std::make_shared<nir::Shader>(nir::Stage::fragment);
    FragmentBuilder(*shader, key, constants).build();
    nir::remove_dead_code(*shader);
    nir::gather_info(*shader);
    return shader;
}

} // namespace eka::gl
