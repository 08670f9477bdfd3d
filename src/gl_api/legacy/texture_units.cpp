// Texture environments and coordinate generation.
#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/state/get.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

namespace {

FixedTextureUnit& active_unit(Context& ctx)
{
    return ctx.legacy->units[fixed_function_unit(ctx)];
}

// Every parameter of GL_TEXTURE_ENV but the colour.
GLenum& environment_setting(FixedTextureUnit& unit, GLenum name)
{
    // The alpha names come 8 after those for colour.
    for (Combiner* combiner : {&unit.rgb, &unit.alpha}) {
        const GLenum as_rgb = combiner == &unit.rgb ? name : name - 8;
        if (as_rgb - GL_SRC0_RGB < 3)
            return combiner->sources[as_rgb - GL_SRC0_RGB];
        if (as_rgb - GL_OPERAND0_RGB < 3)
            return combiner->operands[as_rgb - GL_OPERAND0_RGB];
    }
    switch (name) {
    case GL_TEXTURE_ENV_MODE: return unit.mode;
    case GL_COMBINE_RGB: return unit.rgb.function;
    case GL_COMBINE_ALPHA: return unit.alpha.function;
    case GL_RGB_SCALE: return unit.rgb.scale;
    case GL_ALPHA_SCALE: return unit.alpha.scale;
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

bool allows(GLenum name, GLenum value)
{
    if (name == GL_TEXTURE_ENV_MODE)
        return is_one_of(value, GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE);
    if (is_one_of(name, GL_COMBINE_RGB, GL_COMBINE_ALPHA)) {
        return is_one_of(value, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT) ||
               (name == GL_COMBINE_RGB && is_one_of(value, GL_DOT3_RGB, GL_DOT3_RGBA));
    }
    if (name < GL_OPERAND0_RGB)
        return is_one_of(value, GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS) ||
               value - GL_TEXTURE0 < max_texture_coords;
    return is_one_of(value, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA) ||
           (name < GL_OPERAND0_ALPHA && is_one_of(value, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR));
}

TexGen& generator(Context& ctx, GLenum coordinate)
{
    FixedTextureUnit& unit = active_unit(ctx);
    require_enum(coordinate - GL_S < 4, "unknown coordinate");
    return unit.gen[coordinate - GL_S];
}

} // namespace

void set_tex_env(Context& ctx, GLenum target, GLenum name, const Parameters& values)
{
    const u32 index = fixed_function_unit(ctx);
    if (target == GL_TEXTURE_FILTER_CONTROL && name == GL_TEXTURE_LOD_BIAS)
        return ctx.set(ctx.state.lod_bias[index], values.number(), Dirty::textures);
    if (target == GL_POINT_SPRITE && name == GL_COORD_REPLACE) {
        require_value(values.enumerant() <= GL_TRUE, "the value is not a boolean");
        u8& replaced = ctx.state.point.coord_replace;
        return ctx.set(replaced, static_cast<u8>((replaced & ~(1u << index)) | values.enumerant() << index),
                       Dirty::variant);
    }
    require_enum(target == GL_TEXTURE_ENV, "unknown target or parameter");
    if (name == GL_TEXTURE_ENV_COLOR)
        return ctx.set(active_unit(ctx).color, values.color(), Dirty::builtin_uniforms);
    GLenum& setting = environment_setting(active_unit(ctx), name);
    if (is_one_of(name, GL_RGB_SCALE, GL_ALPHA_SCALE))
        require_value(values.number() == 1 || values.number() == 2 || values.number() == 4,
                      "the scale is not 1, 2 or 4");
    else
        require_enum(allows(name, values.enumerant()), "the parameter cannot have the value");
    ctx.set(setting, values.enumerant(), Dirty::fixed_function);
}

void get_tex_env(Context& ctx, GLenum target, GLenum name, Results out)
{
    const u32 index = fixed_function_unit(ctx);
    if (target == GL_TEXTURE_FILTER_CONTROL && name == GL_TEXTURE_LOD_BIAS)
        return out.number(ctx.state.lod_bias[index]);
    if (target == GL_POINT_SPRITE && name == GL_COORD_REPLACE)
        return out.integer(ctx.state.point.coord_replace >> index & 1);
    require_enum(target == GL_TEXTURE_ENV, "unknown target or parameter");
    if (name == GL_TEXTURE_ENV_COLOR)
        return out.color(reported_color(ctx, active_unit(ctx).color));
    out.integer(environment_setting(active_unit(ctx), name));
}

void set_tex_gen(Context& ctx, GLenum coordinate, GLenum name, const Parameters& values)
{
    TexGen& gen = generator(ctx, coordinate);
    if (name == GL_OBJECT_PLANE)
        return ctx.set(gen.object_plane, values.vector(), Dirty::builtin_uniforms);
    if (name == GL_EYE_PLANE)
        return ctx.set(gen.eye_plane, plane_to_eye(ctx, values.vector()), Dirty::builtin_uniforms);
    require_enum(name == GL_TEXTURE_GEN_MODE, "unknown parameter");
    const GLenum mode = values.enumerant();
    require_enum(is_one_of(mode, GL_OBJECT_LINEAR, GL_EYE_LINEAR) || (mode == GL_SPHERE_MAP && coordinate <= GL_T) ||
                     (is_one_of(mode, GL_REFLECTION_MAP, GL_NORMAL_MAP) && coordinate <= GL_R),
                 "the coordinate cannot have the mode");
    ctx.set(gen.mode, mode, Dirty::fixed_function);
}

void get_tex_gen(Context& ctx, GLenum coordinate, GLenum name, Results out)
{
    const TexGen& gen = generator(ctx, coordinate);
    if (name == GL_TEXTURE_GEN_MODE)
        return out.integer(gen.mode);
    require_enum(is_one_of(name, GL_OBJECT_PLANE, GL_EYE_PLANE), "unknown parameter");
    out.numbers(name == GL_OBJECT_PLANE ? gen.object_plane : gen.eye_plane);
}

} // namespace eka::gl::api
