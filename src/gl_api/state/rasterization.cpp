// GL 4.6, "Fixed-Function Vertex Post-Processing" and "Fixed-Function Primitive Assembly and Rasterization".
#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "state_tracker/images/images.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

void Viewport(Context& ctx, GLint x, GLint y, GLsizei width, GLsizei height)
{
    require_value(width >= 0 && height >= 0, "the size is negative");
    const auto limit = static_cast<GLsizei>(ctx.caps.max_viewport_size);
    ctx.set(ctx.state.viewport.rect, {x, y, std::min(width, limit), std::min(height, limit)}, Dirty::viewport);
    update_drawables(ctx);
}

void set_depth_range(Context& ctx, double near, double far)
{
    ctx.set(ctx.state.viewport.depth_range, {std::clamp(near, 0.0, 1.0), std::clamp(far, 0.0, 1.0)},
            Dirty::viewport | Dirty::builtin_uniforms);
}

void ProvokingVertex(Context& ctx, GLenum mode)
{
    require_enum(is_one_of(mode, GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION), "unknown convention");
    ctx.set(ctx.state.shading.provoking_vertex, mode, Dirty::raster);
}

void ShadeModel(Context& ctx, GLenum mode)
{
    require_enum(is_one_of(mode, GL_FLAT, GL_SMOOTH), "unknown shade model");
    ctx.set(ctx.state.shading.shade_model, mode, Dirty::variant);
}

void PointSize(Context& ctx, GLfloat size)
{
    require_value(size > 0, "the size is not positive");
    ctx.set(ctx.state.point.size, size, Dirty::builtin_uniforms);
}

void set_point_parameter(Context& ctx, GLenum name, const Parameters& values)
{
    PointState& point = ctx.state.point;
    const auto set_size = [&](float& size) {
        require_value(values.number() >= 0, "the size is negative");
        ctx.set(size, values.number(), Dirty::builtin_uniforms);
    };
    if (name == GL_POINT_FADE_THRESHOLD_SIZE)
        return set_size(point.fade_threshold);
    if (name == GL_POINT_SPRITE_COORD_ORIGIN) {
        require_value(is_one_of(values.enumerant(), GL_LOWER_LEFT, GL_UPPER_LEFT), "unknown origin");
        return ctx.set(point.sprite_origin, values.enumerant(), Dirty::variant);
    }
    switch (ctx.is_compatibility() ? name : GL_NONE) {
    case GL_POINT_SIZE_MIN: return set_size(point.min_size);
    case GL_POINT_SIZE_MAX: return set_size(point.max_size);
    case GL_POINT_DISTANCE_ATTENUATION: {
        const Vec4 terms = values.vector(3);
        return ctx.set(point.attenuation, {terms[0], terms[1], terms[2]},
                       Dirty::builtin_uniforms | Dirty::fixed_function);
    }
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

void LineWidth(Context& ctx, GLfloat width)
{
    require_value(width > 0, "the width is not positive");
    require_value(width <= 1 || !ctx.config.forward_compatible, "a forward-compatible context has no wide lines");
    ctx.set(ctx.state.line.width, width, Dirty::raster);
}

void LineStipple(Context& ctx, GLint factor, GLushort pattern)
{
    ctx.set(ctx.state.line.stipple_factor, std::clamp(factor, 1, 256), Dirty::raster);
    ctx.set(ctx.state.line.stipple_pattern, pattern, Dirty::raster);
}

void CullFace(Context& ctx, GLenum face)
{
    require_enum(is_one_of(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK), "unknown face");
    ctx.set(ctx.state.polygon.cull_face, face, Dirty::raster);
}

void FrontFace(Context& ctx, GLenum winding)
{
    require_enum(is_one_of(winding, GL_CW, GL_CCW), "unknown winding");
    ctx.set(ctx.state.polygon.front_face, winding, Dirty::raster);
}

void PolygonMode(Context& ctx, GLenum face, GLenum mode)
{
    require_enum(face == GL_FRONT_AND_BACK || (ctx.is_compatibility() && is_one_of(face, GL_FRONT, GL_BACK)),
                 "unknown face");
    require_enum(is_one_of(mode, GL_POINT, GL_LINE, GL_FILL), "unknown mode");
    auto& modes = ctx.state.polygon.modes;
    ctx.set(modes, {face == GL_BACK ? modes[0] : mode, face == GL_FRONT ? modes[1] : mode}, Dirty::raster);
}

void PolygonOffsetClamp(Context& ctx, GLfloat factor, GLfloat units, GLfloat clamp)
{
    ctx.set(ctx.state.polygon.offset_factor, factor, Dirty::raster);
    ctx.set(ctx.state.polygon.offset_units, units, Dirty::raster);
    ctx.set(ctx.state.polygon.offset_clamp, clamp, Dirty::raster);
}

void PolygonOffset(Context& ctx, GLfloat factor, GLfloat units)
{
    PolygonOffsetClamp(ctx, factor, units, 0);
}

void PolygonStipple(Context& ctx, const GLubyte* mask)
{
    const std::vector<std::byte> bits = capture_pixels(ctx, 2, 32, 32, 1, GL_COLOR_INDEX, GL_BITMAP, mask);
    if (bits.empty())
        return;
    StipplePattern pattern{};
    for (u32 i = 0; i < 32 * 32; ++i)
        pattern[i / 32] |= (std::to_integer<u32>(bits[i / 8]) >> (7 - i % 8) & 1) << i % 32;
    ctx.set(ctx.legacy->polygon_stipple, pattern, Dirty::builtin_uniforms);
}

void GetPolygonStipple(Context& ctx, GLubyte* mask)
{
    std::array<std::byte, 32 * 4> bits{};
    for (u32 i = 0; i < 32 * 32; ++i)
        bits[i / 8] |= static_cast<std::byte>((ctx.legacy->polygon_stipple[i / 32] >> i % 32 & 1) << (7 - i % 8));
    pack_bitmap(ctx, 32, 32, bits.data(), mask);
}

} // namespace eka::gl::api
