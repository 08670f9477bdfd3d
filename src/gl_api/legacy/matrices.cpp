#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

namespace {

void load(Context& ctx, const Matrix& matrix)
{
    current_matrix_stack(ctx).top = matrix;
    ctx.dirty |= Dirty::builtin_uniforms;
    if (ctx.legacy->transform.matrix_mode != GL_TEXTURE)
        return;
    u8& changed = ctx.legacy->changed_texture_matrices;
    const u32 bit = 1u << ctx.state.active_texture;
    ctx.set(changed, static_cast<u8>(matrix == Matrix() ? changed & ~bit : changed | bit), Dirty::fixed_function);
}

void multiply(Context& ctx, const Matrix& matrix)
{
    load(ctx, current_matrix_stack(ctx).top * matrix);
}

Matrix matrix_of(const Parameters& elements)
{
    Matrix matrix;
    for (u32 i = 0; i < 16; ++i)
        matrix.columns[i / 4][i % 4] = elements.number(i);
    return matrix;
}

Vec4 column(double x, double y, double z, double w)
{
    return plain_vector(x, y, z, w);
}

} // namespace

void MatrixMode(Context& ctx, GLenum mode)
{
    require_enum(is_one_of(mode, GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE) ||
                     mode - GL_MATRIX0_ARB < max_program_matrices,
                 "unknown matrix mode");
    ctx.legacy->transform.matrix_mode = mode;
}

void PushMatrix(Context& ctx)
{
    MatrixStack& stack = current_matrix_stack(ctx);
    require(stack.saved.size() + 1 < max_matrix_depth, GL_STACK_OVERFLOW, "the matrix stack is full");
    stack.saved.push_back(stack.top);
}

void PopMatrix(Context& ctx)
{
    MatrixStack& stack = current_matrix_stack(ctx);
    require(!stack.saved.empty(), GL_STACK_UNDERFLOW, "the matrix stack holds one matrix");
    load(ctx, stack.saved.back());
    stack.saved.pop_back();
}

void LoadIdentity(Context& ctx)
{
    load(ctx, {});
}

void load_matrix(Context& ctx, const Parameters& elements)
{
    load(ctx, matrix_of(elements));
}

void multiply_matrix(Context& ctx, const Parameters& elements)
{
    multiply(ctx, matrix_of(elements));
}

void load_transposed_matrix(Context& ctx, const Parameters& elements)
{
    load(ctx, matrix_of(elements).transposed());
}

void multiply_transposed_matrix(Context& ctx, const Parameters& elements)
{
    multiply(ctx, matrix_of(elements).transposed());
}

void translate(Context& ctx, double x, double y, double z)
{
    Matrix matrix;
    matrix.columns[3] = column(x, y, z, 1);
    multiply(ctx, matrix);
}

void scale(Context& ctx, double x, double y, double z)
{
    multiply(ctx, {{column(x, 0, 0, 0), column(0, y, 0, 0), column(0, 0, z, 0), column(0, 0, 0, 1)}});
}

void rotate(Context& ctx, double degrees, double x, double y, double z)
{
    multiply(ctx, rotation(degrees, x, y, z));
}

void Ortho(Context& ctx, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near, GLdouble far)
{
    const double width = right - left, height = top - bottom, depth = far - near;
    require_value(width != 0 && height != 0 && depth != 0, "the volume is empty");
    multiply(ctx, {{column(2 / width, 0, 0, 0), column(0, 2 / height, 0, 0), column(0, 0, -2 / depth, 0),
                    column(-(right + left) / width, -(top + bottom) / height, -(far + near) / depth, 1)}});
}

void Frustum(Context& ctx, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near, GLdouble far)
{
    const double width = right - left, height = top - bottom, depth = far - near;
    require_value(width != 0 && height != 0 && depth != 0 && near > 0 && far > 0,
                  "the volume is empty, or reaches the eye");
    multiply(ctx, {{column(2 * near / width, 0, 0, 0), column(0, 2 * near / height, 0, 0),
                    column((right + left) / width, (top + bottom) / height, -(far + near) / depth, -1),
                    column(0, 0, -2 * far * near / depth, 0)}});
}

void ClipPlane(Context& ctx, GLenum plane, const GLdouble* equation)
{
    require_enum(plane - GL_CLIP_PLANE0 < max_clip_planes, "unknown plane");
    ctx.set(ctx.legacy->transform.clip_planes[plane - GL_CLIP_PLANE0], plane_to_eye(ctx, Parameters(equation).vector()),
            Dirty::builtin_uniforms);
}

void GetClipPlane(Context& ctx, GLenum plane, GLdouble* equation)
{
    require_enum(plane - GL_CLIP_PLANE0 < max_clip_planes, "unknown plane");
    Results(equation).numbers(ctx.legacy->transform.clip_planes[plane - GL_CLIP_PLANE0]);
}

} // namespace eka::gl::api
