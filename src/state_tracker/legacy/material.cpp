#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/objects/bound_objects.h"

namespace eka::gl {

u32 material_bits(GLenum face, GLenum parameter)
{
    const u32 sides = face == GL_FRONT ? 0x01 : face == GL_BACK ? 0x10 : face == GL_FRONT_AND_BACK ? 0x11 : 0;
    switch (parameter) {
    case GL_EMISSION: return sides << material_emission;
    case GL_AMBIENT: return sides << material_ambient;
    case GL_DIFFUSE: return sides << material_diffuse;
    case GL_SPECULAR: return sides << material_specular;
    case GL_AMBIENT_AND_DIFFUSE: return sides << material_ambient | sides << material_diffuse;
    default: return 0;
    }
}

u32 tracked_material_bits(const Context& ctx)
{
    const LightingState& lighting = ctx.legacy->lighting;
    if (!ctx.state.enabled.color_material)
        return 0;
    return material_bits(lighting.color_material_face, lighting.color_material_parameter);
}

Vec4 material_color(const Context& ctx, u32 side, u32 which)
{
    if (tracked_material_bits(ctx) >> (4 * side + which) & 1)
        return as_floats(ctx.bound->current_attributes[attribute::color]);
    return ctx.legacy->lighting.materials[side].colors[which];
}

void commit_tracked_material(Context& ctx)
{
    for (const u32 bit : SetBits(tracked_material_bits(ctx)))
        ctx.legacy->lighting.materials[bit / 4].colors[bit % 4] = material_color(ctx, bit / 4, bit % 4);
}

} // namespace eka::gl
