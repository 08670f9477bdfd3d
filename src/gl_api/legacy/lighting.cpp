// Lights, materials and fog.
#include "gl_api/arguments.h"
#include "gl_api/dispatch.h"
#include "gl_api/families.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

namespace {

constexpr Dirty values_only = Dirty::builtin_uniforms;
constexpr Dirty values_and_shaders = Dirty::builtin_uniforms | Dirty::fixed_function;

Light& light_of(Context& ctx, GLenum name)
{
    require_enum(name - GL_LIGHT0 < max_lights, "unknown light");
    return ctx.legacy->lighting.lights[name - GL_LIGHT0];
}

float within(float value, float greatest)
{
    require_value(value >= 0 && value <= greatest, "the value is out of range");
    return value;
}

constexpr float unbounded = std::numeric_limits<float>::infinity();

} // namespace

void set_light(Context& ctx, GLenum light_name, GLenum name, const Parameters& values)
{
    Light& light = light_of(ctx, light_name);
    const Matrix& modelview = ctx.legacy->modelview.top;
    switch (name) {
    case GL_AMBIENT: return ctx.set(light.ambient, values.color(), values_only);
    case GL_DIFFUSE: return ctx.set(light.diffuse, values.color(), values_only);
    case GL_SPECULAR: return ctx.set(light.specular, values.color(), values_only);
    case GL_POSITION: return ctx.set(light.position, modelview * values.vector(), values_and_shaders);
    case GL_SPOT_DIRECTION: return ctx.set(light.spot_direction, modelview * values.vector(3), values_only);
    case GL_SPOT_EXPONENT: return ctx.set(light.spot_exponent, within(values.number(), 128), values_only);
    case GL_SPOT_CUTOFF:
        return ctx.set(light.spot_cutoff, values.number() == 180 ? 180 : within(values.number(), 90),
                       values_and_shaders);
    case GL_CONSTANT_ATTENUATION:
    case GL_LINEAR_ATTENUATION:
    case GL_QUADRATIC_ATTENUATION:
        return ctx.set(light.attenuation[name - GL_CONSTANT_ATTENUATION], within(values.number(), unbounded),
                       values_and_shaders);
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

void get_light(Context& ctx, GLenum light_name, GLenum name, Results out)
{
    const Light& light = light_of(ctx, light_name);
    switch (name) {
    case GL_AMBIENT: return out.color(light.ambient);
    case GL_DIFFUSE: return out.color(light.diffuse);
    case GL_SPECULAR: return out.color(light.specular);
    case GL_POSITION: return out.numbers(light.position);
    case GL_SPOT_DIRECTION: return out.numbers({light.spot_direction.data(), 3});
    case GL_SPOT_EXPONENT: return out.number(light.spot_exponent);
    case GL_SPOT_CUTOFF: return out.number(light.spot_cutoff);
    case GL_CONSTANT_ATTENUATION:
    case GL_LINEAR_ATTENUATION:
    case GL_QUADRATIC_ATTENUATION: return out.number(light.attenuation[name - GL_CONSTANT_ATTENUATION]);
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

void set_light_model(Context& ctx, GLenum name, const Parameters& values)
{
    LightingState& lighting = ctx.legacy->lighting;
    switch (name) {
    case GL_LIGHT_MODEL_AMBIENT: return ctx.set(lighting.ambient, values.color(), values_only);
    case GL_LIGHT_MODEL_LOCAL_VIEWER:
        return ctx.set(lighting.local_viewer, values.number() != 0, Dirty::fixed_function);
    case GL_LIGHT_MODEL_TWO_SIDE:
        return ctx.set(lighting.two_side, values.number() != 0, Dirty::fixed_function | Dirty::variant);
    case GL_LIGHT_MODEL_COLOR_CONTROL:
        require_enum(is_one_of(values.enumerant(), GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR),
                     "unknown colour control");
        return ctx.set(lighting.color_control, values.enumerant(), Dirty::fixed_function);
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

void set_material(Context& ctx, GLenum face, GLenum name, const Parameters& values)
{
    require_enum(is_one_of(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK), "unknown face");
    std::array<Material, 2> materials = ctx.legacy->lighting.materials;
    const u32 colors = material_bits(face, name);
    require_enum(colors || is_one_of(name, GL_SHININESS, GL_COLOR_INDEXES), "unknown parameter");
    for (const u32 bit : SetBits(colors & ~tracked_material_bits(ctx)))
        materials[bit / 4].colors[bit % 4] = values.color();
    for (u32 side = face == GL_BACK; side <= (face != GL_FRONT); ++side) {
        if (name == GL_SHININESS)
            materials[side].shininess = within(values.number(), 128);
        else if (name == GL_COLOR_INDEXES)
            materials[side].indexes = values.vector(3);
    }
    if (materials != ctx.legacy->lighting.materials && phase_of(ctx) == Phase::in_primitive)
        prepare_material_change(ctx);
    ctx.set(ctx.legacy->lighting.materials, materials, values_only);
}

void get_material(Context& ctx, GLenum face, GLenum name, Results out)
{
    require_enum(is_one_of(face, GL_FRONT, GL_BACK), "unknown face");
    const Material& material = ctx.legacy->lighting.materials[face == GL_BACK];
    if (name == GL_SHININESS)
        return out.number(material.shininess);
    if (name == GL_COLOR_INDEXES)
        return out.numbers({material.indexes.data(), 3});
    const u32 color = material_bits(GL_FRONT, name);
    require_enum(std::has_single_bit(color), "unknown parameter");
    out.color(material_color(ctx, face == GL_BACK, std::countr_zero(color)));
}

void ColorMaterial(Context& ctx, GLenum face, GLenum parameter)
{
    require_enum(material_bits(face, parameter), "unknown face or parameter");
    commit_tracked_material(ctx);
    ctx.set(ctx.legacy->lighting.color_material_face, face, values_and_shaders);
    ctx.set(ctx.legacy->lighting.color_material_parameter, parameter, values_and_shaders);
}

void set_fog(Context& ctx, GLenum name, const Parameters& values)
{
    FogState& fog = ctx.legacy->fog;
    switch (name) {
    case GL_FOG_COLOR: return ctx.set(fog.color, values.color(), values_only);
    case GL_FOG_DENSITY: return ctx.set(fog.density, within(values.number(), unbounded), values_only);
    case GL_FOG_START: return ctx.set(fog.start, values.number(), values_only);
    case GL_FOG_END: return ctx.set(fog.end, values.number(), values_only);
    case GL_FOG_INDEX: return ctx.set(fog.index, values.number(), Dirty::none);
    case GL_FOG_MODE:
        require_enum(is_one_of(values.enumerant(), GL_LINEAR, GL_EXP, GL_EXP2), "unknown fog mode");
        return ctx.set(fog.mode, values.enumerant(), Dirty::fixed_function);
    case GL_FOG_COORD_SRC:
        require_enum(is_one_of(values.enumerant(), GL_FOG_COORD, GL_FRAGMENT_DEPTH), "unknown fog source");
        return ctx.set(fog.source, values.enumerant(), Dirty::fixed_function);
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

} // namespace eka::gl::api
