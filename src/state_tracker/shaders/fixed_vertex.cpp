// GL 4.6 compatibility, "Fixed-Function Vertex Processing".
#include "nir_core/passes/optimize.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/shaders/fixed_function.h"
#include "state_tracker/shaders/lower_state.h"

namespace eka::gl {

using nir::Builder;
using nir::Scalar;
using nir::Value;
namespace varying = nir::varying;

namespace {

// The builder merges equal values, so each of these methods may be called as often as its value is needed.
class VertexBuilder {
public:
    VertexBuilder(nir::Shader& shader, const FixedVertexKey& key, ConstantLayout& constants)
        : b(shader, *shader.functions.front()), key_(key), constants_(constants)
    {
    }

    void build(u64 wanted)
    {
        b.store_output(constants_.transform(b, input(attribute::position), "gl_ModelViewProjectionMatrix"),
                       varying::position, 0);
        const auto output = [&](u32 slot, const auto& value) {
            if (wanted & slot_bit(slot))
                b.store_output(value(), slot, 0);
        };
        for (u32 side = 0; side < (key_.two_side ? 2 : 1) && wanted & color_slots; ++side) {
            const std::array<Value, 2> colors =
                key_.lighting ? light(side) : std::array{input(attribute::color), input(attribute::secondary_color)};
            for (u32 i = 0; i < 2; ++i)
                output((side ? varying::back_color0 : varying::color0) + i, [&] { return colors[i]; });
        }
        for (u32 unit = 0; unit < max_texture_coords; ++unit)
            output(varying::tex_coord0 + unit, [&] { return tex_coord(unit); });
        output(varying::fog,
               [&] { return key_.fog_from_attribute ? input(attribute::fog, 1) : b.fabs(b.channel(eye(), 2)); });
        output(clip_vertex_slot, [&] { return eye(); });
        if (key_.attenuates_points)
            output(varying::point_size, [&] { return point_size(); });
    }

private:
    struct LightTerms {
        Value ambient, diffuse, specular; // The scalar factors of the three colours.
    };

    Value input(u32 attribute, u32 components = 4) { return b.load_input({Scalar::f32, components}, attribute, 0); }
    Value state(u32 components, std::string_view name, u32 index = 0)
    {
        return constants_.load(b, components, name, index);
    }
    Value xyz(Value vector) { return b.channels(vector, 0, 3); }
    Value unit_length(Value vector)
    {
        return b.fmul(vector, b.frsq(b.fmax(b.fdot(vector, vector), b.imm_f32(1e-30F))));
    }
    Value eye() { return constants_.transform(b, input(attribute::position), "gl_ModelViewMatrix"); }
    Value eye_point() { return b.fdiv(xyz(eye()), b.channel(eye(), 3)); }
    Value up() { return b.vec({b.zero({Scalar::f32, 2}), b.imm_f32(1)}); }

    Value normal()
    {
        const Value value = constants_.transform(b, input(attribute::normal, 3), "gl_NormalMatrix");
        if (key_.normalize)
            return unit_length(value);
        return key_.rescale_normal ? b.fmul(value, state(1, "gl_NormalScale")) : value;
    }

    // GL takes 0 to the power 0 as 1.
    Value power(Value base, Value exponent) { return b.fpow(b.fmax(base, b.imm_f32(1e-30F)), exponent); }

    Value falloff(Value distance, Value constant, Value linear, Value quadratic)
    {
        return b.fadd(constant, b.fmul(distance, b.fadd(linear, b.fmul(distance, quadratic))));
    }

    Value material(u32 side, u32 which)
    {
        constexpr std::string_view names[] = {"emission", "ambient", "diffuse", "specular", "shininess"};
        if (which != material_shininess && key_.tracked_material >> (4 * side + which) & 1)
            return input(attribute::color);
        const u32 components = which == material_shininess ? 1 : 4;
        if (key_.materials_per_vertex)
            return input(material_attribute(side, which), components);
        return state(components, (side ? "gl_BackMaterial." : "gl_FrontMaterial.") + std::string(names[which]));
    }

    LightTerms light_terms(u32 index, u32 side)
    {
        const Value position = state(4, "gl_LightSource.position", index);
        const bool positional = key_.positional_lights >> index & 1;
        const Value offset =
            positional ? b.fsub(b.fdiv(xyz(position), b.channel(position, 3)), eye_point()) : xyz(position);
        const Value to_light = unit_length(offset);
        const Value zero = b.imm_f32(0);

        Value strength = b.imm_f32(1);
        if (key_.attenuated_lights >> index & 1) {
            const Value constant = state(1, "gl_LightSource.constantAttenuation", index);
            const Value linear = state(1, "gl_LightSource.linearAttenuation", index);
            const Value quadratic = state(1, "gl_LightSource.quadraticAttenuation", index);
            strength = b.fdiv(strength, falloff(b.fsqrt(b.fdot(offset, offset)), constant, linear, quadratic));
        }
        if (key_.spot_lights >> index & 1) {
            const Value cosine = b.fneg(b.fdot(to_light, unit_length(state(3, "gl_LightSource.spotDirection", index))));
            const Value inside = b.fge(cosine, state(1, "gl_LightSource.spotCosCutoff", index));
            const Value spot = power(cosine, state(1, "gl_LightSource.spotExponent", index));
            strength = b.select(inside, b.fmul(strength, spot), zero);
        }

        const Value facing = side ? b.fneg(normal()) : normal();
        const Value incidence = b.fdot(facing, to_light);
        const Value to_eye = key_.local_viewer ? b.fneg(unit_length(eye_point())) : up();
        const Value alignment = b.fdot(facing, unit_length(b.fadd(to_light, to_eye)));
        const Value highlight = power(alignment, material(side, material_shininess));
        const Value lit = b.flt(zero, incidence);
        return {strength, b.fmul(strength, b.fmax(incidence, zero)), b.select(lit, b.fmul(strength, highlight), zero)};
    }

    std::array<Value, 2> light(u32 side)
    {
        Value ambient = state(3, "gl_LightModel.ambient");
        Value diffuse = b.zero({Scalar::f32, 3}), specular = diffuse;
        for (const u32 index : SetBits(key_.lights)) {
            const LightTerms terms = light_terms(index, side);
            ambient = b.fadd(ambient, b.fmul(terms.ambient, state(3, "gl_LightSource.ambient", index)));
            diffuse = b.fadd(diffuse, b.fmul(terms.diffuse, state(3, "gl_LightSource.diffuse", index)));
            specular = b.fadd(specular, b.fmul(terms.specular, state(3, "gl_LightSource.specular", index)));
        }
        Value primary = xyz(material(side, material_emission));
        primary = b.fadd(primary, b.fmul(ambient, xyz(material(side, material_ambient))));
        primary = b.fadd(primary, b.fmul(diffuse, xyz(material(side, material_diffuse))));
        Value secondary = b.fmul(specular, xyz(material(side, material_specular)));
        if (!key_.separate_specular) {
            primary = b.fadd(primary, secondary);
            secondary = b.zero({Scalar::f32, 3});
        }
        return {b.vec({primary, b.channel(material(side, material_diffuse), 3)}), b.vec({secondary, b.imm_f32(1)})};
    }

    Value reflection()
    {
        const Value view = unit_length(xyz(eye()));
        const Value along = b.fdot(normal(), view);
        const Value twice = b.fadd(along, along);
        return b.fsub(view, b.fmul(normal(), twice));
    }

    Value generated_coord(u32 unit, u32 coord)
    {
        const auto plane = [&](std::string name) { return state(4, name + "STRQ"[coord], unit); };
        switch (key_.tex_gen[unit][coord]) {
        case GL_OBJECT_LINEAR: return b.fdot(input(attribute::position), plane("gl_ObjectPlane"));
        case GL_EYE_LINEAR: return b.fdot(eye(), plane("gl_EyePlane"));
        case GL_NORMAL_MAP: return b.channel(normal(), coord);
        case GL_REFLECTION_MAP: return b.channel(reflection(), coord);
        case GL_SPHERE_MAP: {
            const Value half = b.imm_f32(0.5F);
            return b.fadd(b.fmul(b.channel(unit_length(b.fadd(reflection(), up())), coord), half), half);
        }
        default: return b.channel(input(attribute::tex_coord0 + unit), coord);
        }
    }

    Value tex_coord(u32 unit)
    {
        const Value coord = b.vec(
            {generated_coord(unit, 0), generated_coord(unit, 1), generated_coord(unit, 2), generated_coord(unit, 3)});
        return key_.texture_matrices >> unit & 1 ? constants_.transform(b, coord, "gl_TextureMatrix", unit) : coord;
    }

    Value point_size()
    {
        const Value point = xyz(eye());
        const Value constant = state(1, "gl_Point.distanceConstantAttenuation");
        const Value linear = state(1, "gl_Point.distanceLinearAttenuation");
        const Value quadratic = state(1, "gl_Point.distanceQuadraticAttenuation");
        const Value scale = b.frsq(falloff(b.fsqrt(b.fdot(point, point)), constant, linear, quadratic));
        const Value size = b.fmul(scale, state(1, "gl_Point.size"));
        const Value at_least = b.fmax(size, state(1, "gl_Point.sizeMin"));
        return b.fmin(at_least, state(1, "gl_Point.sizeMax"));
    }

    Builder b;
    const FixedVertexKey& key_;
    ConstantLayout& constants_;
};

} // namespace

FixedVertexKey fixed_vertex_key(const Context& ctx)
{
    const Enables& enabled = ctx.state.enabled;
    const LegacyState& legacy = *ctx.legacy;
    constexpr std::array<float, 3> no_attenuation = {1, 0, 0};
    FixedVertexKey key{};
    for (u32 unit = 0; unit < max_texture_coords; ++unit) {
        for (const u32 coord : SetBits(enabled.texture_gen[unit]))
            key.tex_gen[unit][coord] = static_cast<u16>(legacy.units[unit].gen[coord].mode);
    }
    key.texture_matrices = legacy.changed_texture_matrices;
    key.normalize = enabled.normalize;
    key.rescale_normal = enabled.rescale_normal;
    key.fog_from_attribute = legacy.fog.source == GL_FOG_COORD;
    key.attenuates_points = ctx.state.point.attenuation != no_attenuation;
    if (!enabled.lighting)
        return key;

    key.lighting = true;
    key.lights = enabled.lights;
    key.materials_per_vertex = legacy.batch.stores_materials;
    key.tracked_material = static_cast<u8>(tracked_material_bits(ctx));
    key.two_side = legacy.lighting.two_side;
    key.local_viewer = legacy.lighting.local_viewer;
    key.separate_specular = legacy.lighting.color_control == GL_SEPARATE_SPECULAR_COLOR;
    for (const u32 index : SetBits(enabled.lights)) {
        const Light& light = legacy.lighting.lights[index];
        key.positional_lights |= (light.position[3] != 0) << index;
        key.attenuated_lights |= (light.position[3] != 0 && light.attenuation != no_attenuation) << index;
        key.spot_lights |= (light.spot_cutoff != 180) << index;
    }
    return key;
}

std::shared_ptr<nir::Shader> build_fixed_vertex(const FixedVertexKey& key, u64 wanted, ConstantLayout& constants)
{
    auto shader = std::make_shared<nir::Shader>(nir::Stage::vertex);
    VertexBuilder(*shader, key, constants).build(wanted);
    nir::remove_dead_code(*shader);
    nir::gather_info(*shader);
    return shader;
}

std::shared_ptr<nir::Shader> build_rectangle_vertex(u64 wanted, ConstantLayout& constants)
{
    auto shader = std::make_shared<nir::Shader>(nir::Stage::vertex);
    Builder b(*shader, *shader->functions.front());
    const Value corner = b.load_input({Scalar::f32, 4}, 0, 0);
    const Value depth = constants.load(b, 1, "raster_depth");
    const Value twice = b.fadd(depth, depth);
    b.store_output(b.vec({b.channels(corner, 0, 2), b.fsub(twice, b.imm_f32(1)), b.imm_f32(1)}), varying::position, 0);
    b.store_output(b.channels(corner, 2, 2), rectangle_coord_slot, 0);
    const auto output = [&](u32 slot, u32 components, std::string_view name, u32 index = 0) {
        if (wanted & slot_bit(slot))
            b.store_output(constants.load(b, components, name, index), slot, 0);
    };
    output(varying::color0, 4, "raster_color");
    output(varying::color1, 4, "raster_secondary_color");
    output(varying::fog, 1, "raster_distance");
    for (u32 unit = 0; unit < max_texture_coords; ++unit)
        output(varying::tex_coord0 + unit, 4, "raster_tex_coord", unit);
    nir::gather_info(*shader);
    return shader;
}

} // namespace eka::gl
