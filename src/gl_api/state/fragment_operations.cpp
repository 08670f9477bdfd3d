// GL 4.6, "Writing Fragments and Samples to the Framebuffer".
#include "gl_api/arguments.h"
#include "state_tracker/context.h"

namespace eka::gl::api {

namespace {

void check_compare_func(GLenum func)
{
    require_enum(func >= GL_NEVER && func <= GL_ALWAYS, "unknown comparison");
}

void check_blend_equation(GLenum equation)
{
    require_enum(is_one_of(equation, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX),
                 "unknown blend equation");
}

void check_blend_factor(const Context& ctx, GLenum factor)
{
    if (factor <= GL_ONE || (factor >= GL_SRC_COLOR && factor <= GL_SRC_ALPHA_SATURATE) ||
        (factor >= GL_CONSTANT_COLOR && factor <= GL_ONE_MINUS_CONSTANT_ALPHA))
        return;
    require_enum(is_one_of(factor, GL_SRC1_COLOR, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_COLOR, GL_ONE_MINUS_SRC1_ALPHA) &&
                     (ctx.is_desktop() || ctx.has(Extension::EXT_blend_func_extended)),
                 "unknown blend factor");
}

constexpr u32 all_buffers = low_bits(max_draw_buffers);

u32 one_buffer(GLuint index)
{
    require_value(index < max_draw_buffers, "the index is not below GL_MAX_DRAW_BUFFERS");
    return 1u << index;
}

void set_blend_equations(Context& ctx, u32 buffers, GLenum rgb, GLenum alpha)
{
    check_blend_equation(rgb);
    check_blend_equation(alpha);
    for (const u32 index : SetBits(buffers)) {
        ctx.set(ctx.state.color.blend[index].equation_rgb, rgb, Dirty::blend);
        ctx.set(ctx.state.color.blend[index].equation_alpha, alpha, Dirty::blend);
    }
}

void set_blend_factors(Context& ctx, u32 buffers, GLenum src_rgb, GLenum dst_rgb, GLenum src_alpha, GLenum dst_alpha)
{
    for (const GLenum factor : {src_rgb, dst_rgb, src_alpha, dst_alpha})
        check_blend_factor(ctx, factor);
    for (const u32 index : SetBits(buffers)) {
        BlendState& blend = ctx.state.color.blend[index];
        ctx.set(blend, {blend.equation_rgb, blend.equation_alpha, src_rgb, dst_rgb, src_alpha, dst_alpha},
                Dirty::blend);
    }
}

void set_color_masks(Context& ctx, u32 buffers, bool red, bool green, bool blue, bool alpha)
{
    for (const u32 index : SetBits(buffers))
        ctx.set(ctx.state.color.write_masks[index], static_cast<u8>(red | green << 1 | blue << 2 | alpha << 3),
                Dirty::blend);
}

template <typename Change>
void change_stencil(Context& ctx, GLenum face, const Change& change)
{
    require_enum(is_one_of(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK), "unknown face");
    StencilState changed = ctx.state.stencil;
    if (face != GL_BACK)
        change(changed.front);
    if (face != GL_FRONT)
        change(changed.back);
    ctx.set(ctx.state.stencil.front, changed.front, Dirty::depth_stencil);
    ctx.set(ctx.state.stencil.back, changed.back, Dirty::depth_stencil);
}

} // namespace

void BlendEquation(Context& ctx, GLenum mode)
{
    set_blend_equations(ctx, all_buffers, mode, mode);
}

void BlendEquationSeparate(Context& ctx, GLenum rgb, GLenum alpha)
{
    set_blend_equations(ctx, all_buffers, rgb, alpha);
}

void BlendEquationi(Context& ctx, GLuint buffer, GLenum mode)
{
    set_blend_equations(ctx, one_buffer(buffer), mode, mode);
}

void BlendEquationSeparatei(Context& ctx, GLuint buffer, GLenum rgb, GLenum alpha)
{
    set_blend_equations(ctx, one_buffer(buffer), rgb, alpha);
}

void BlendFunc(Context& ctx, GLenum src, GLenum dst)
{
    set_blend_factors(ctx, all_buffers, src, dst, src, dst);
}

void BlendFuncSeparate(Context& ctx, GLenum src_rgb, GLenum dst_rgb, GLenum src_alpha, GLenum dst_alpha)
{
    set_blend_factors(ctx, all_buffers, src_rgb, dst_rgb, src_alpha, dst_alpha);
}

void BlendFunci(Context& ctx, GLuint buffer, GLenum src, GLenum dst)
{
    set_blend_factors(ctx, one_buffer(buffer), src, dst, src, dst);
}

void BlendFuncSeparatei(Context& ctx, GLuint buffer, GLenum src_rgb, GLenum dst_rgb, GLenum src_alpha, GLenum dst_alpha)
{
    set_blend_factors(ctx, one_buffer(buffer), src_rgb, dst_rgb, src_alpha, dst_alpha);
}

void BlendColor(Context& ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    ctx.set(ctx.state.color.blend_color, {red, green, blue, alpha}, Dirty::blend);
}

void LogicOp(Context& ctx, GLenum op)
{
    require_enum(op >= GL_CLEAR && op <= GL_SET, "unknown operation");
    ctx.set(ctx.state.color.logic_op, op, Dirty::blend);
}

void ColorMask(Context& ctx, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    set_color_masks(ctx, all_buffers, red, green, blue, alpha);
}

void ColorMaski(Context& ctx, GLuint buffer, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    set_color_masks(ctx, one_buffer(buffer), red, green, blue, alpha);
}

void IndexMask(Context& ctx, GLuint mask)
{
    ctx.state.color.index_write_mask = mask;
}

void AlphaFunc(Context& ctx, GLenum func, GLfloat reference)
{
    check_compare_func(func);
    ctx.set(ctx.state.color.alpha_func, func, Dirty::variant);
    ctx.set(ctx.state.color.alpha_reference, reference, Dirty::builtin_uniforms);
}

void ClampColor(Context& ctx, GLenum target, GLenum clamp)
{
    require_enum(is_one_of(clamp, GL_TRUE, GL_FALSE, GL_FIXED_ONLY), "unknown clamp");
    if (target == GL_CLAMP_READ_COLOR) {
        ctx.state.color.clamp_read = clamp;
        return;
    }
    require_enum(ctx.is_compatibility() && is_one_of(target, GL_CLAMP_VERTEX_COLOR, GL_CLAMP_FRAGMENT_COLOR),
                 "unknown target");
    GLenum& setting = target == GL_CLAMP_VERTEX_COLOR ? ctx.state.shading.clamp_vertex : ctx.state.color.clamp_fragment;
    ctx.set(setting, clamp, Dirty::variant | Dirty::fixed_function | Dirty::blend | Dirty::builtin_uniforms);
}

void DepthFunc(Context& ctx, GLenum func)
{
    check_compare_func(func);
    ctx.set(ctx.state.depth.func, func, Dirty::depth_stencil);
}

void DepthMask(Context& ctx, GLboolean write)
{
    ctx.set(ctx.state.depth.write, write != GL_FALSE, Dirty::depth_stencil);
}

void StencilFuncSeparate(Context& ctx, GLenum face, GLenum func, GLint reference, GLuint mask)
{
    check_compare_func(func);
    change_stencil(ctx, face, [&](StencilFaceState& state) {
        state.func = func;
        state.reference = reference;
        state.value_mask = mask;
    });
}

void StencilFunc(Context& ctx, GLenum func, GLint reference, GLuint mask)
{
    StencilFuncSeparate(ctx, GL_FRONT_AND_BACK, func, reference, mask);
}

void StencilOpSeparate(Context& ctx, GLenum face, GLenum stencil_fail, GLenum depth_fail, GLenum pass)
{
    for (const GLenum op : {stencil_fail, depth_fail, pass})
        require_enum(
            is_one_of(op, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP),
            "unknown operation");
    change_stencil(ctx, face, [&](StencilFaceState& state) {
        state.fail = stencil_fail;
        state.depth_fail = depth_fail;
        state.pass = pass;
    });
}

void StencilOp(Context& ctx, GLenum stencil_fail, GLenum depth_fail, GLenum pass)
{
    StencilOpSeparate(ctx, GL_FRONT_AND_BACK, stencil_fail, depth_fail, pass);
}

void StencilMaskSeparate(Context& ctx, GLenum face, GLuint mask)
{
    change_stencil(ctx, face, [&](StencilFaceState& state) { state.write_mask = mask; });
}

void StencilMask(Context& ctx, GLuint mask)
{
    StencilMaskSeparate(ctx, GL_FRONT_AND_BACK, mask);
}

void Scissor(Context& ctx, GLint x, GLint y, GLsizei width, GLsizei height)
{
    require_value(width >= 0 && height >= 0, "the size is negative");
    ctx.set(ctx.state.scissor, {x, y, width, height}, Dirty::scissor);
}

void SampleCoverage(Context& ctx, GLfloat value, GLboolean invert)
{
    ctx.set(ctx.state.multisample.coverage, value > 0 ? std::min(value, 1.0F) : 0, Dirty::multisample);
    ctx.set(ctx.state.multisample.invert_coverage, invert != GL_FALSE, Dirty::multisample);
}

void SampleMaski(Context& ctx, GLuint word, GLbitfield mask)
{
    require_value(word == 0, "the word is not below GL_MAX_SAMPLE_MASK_WORDS");
    ctx.set(ctx.state.multisample.mask, mask, Dirty::multisample);
}

} // namespace eka::gl::api
