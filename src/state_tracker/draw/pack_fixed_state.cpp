// The pipe state that does not depend on the program.
#include "state_tracker/draw/draw_state.h"

#include <algorithm>
#include <cmath>

namespace eka::gl {

namespace {

using pipe::BlendFactor;

pipe::CompareFunc compare_func(GLenum func)
{
    return static_cast<pipe::CompareFunc>(func - GL_NEVER);
}

pipe::StencilOp stencil_op(GLenum op)
{
    switch (op) {
    case GL_ZERO: return pipe::StencilOp::zero;
    case GL_REPLACE: return pipe::StencilOp::replace;
    case GL_INCR: return pipe::StencilOp::increment;
    case GL_DECR: return pipe::StencilOp::decrement;
    case GL_INVERT: return pipe::StencilOp::invert;
    case GL_INCR_WRAP: return pipe::StencilOp::increment_wrap;
    case GL_DECR_WRAP: return pipe::StencilOp::decrement_wrap;
    default: return pipe::StencilOp::keep;
    }
}

pipe::BlendOp blend_op(GLenum equation)
{
    switch (equation) {
    case GL_FUNC_SUBTRACT: return pipe::BlendOp::subtract;
    case GL_FUNC_REVERSE_SUBTRACT: return pipe::BlendOp::reverse_subtract;
    case GL_MIN: return pipe::BlendOp::min;
    case GL_MAX: return pipe::BlendOp::max;
    default: return pipe::BlendOp::add;
    }
}

BlendFactor blend_factor(GLenum factor)
{
    switch (factor) {
    case GL_ZERO: return BlendFactor::zero;
    case GL_SRC_COLOR: return BlendFactor::src_color;
    case GL_ONE_MINUS_SRC_COLOR: return BlendFactor::one_minus_src_color;
    case GL_DST_COLOR: return BlendFactor::dst_color;
    case GL_ONE_MINUS_DST_COLOR: return BlendFactor::one_minus_dst_color;
    case GL_SRC_ALPHA: return BlendFactor::src_alpha;
    case GL_ONE_MINUS_SRC_ALPHA: return BlendFactor::one_minus_src_alpha;
    case GL_DST_ALPHA: return BlendFactor::dst_alpha;
    case GL_ONE_MINUS_DST_ALPHA: return BlendFactor::one_minus_dst_alpha;
    case GL_CONSTANT_COLOR: return BlendFactor::constant_color;
    case GL_ONE_MINUS_CONSTANT_COLOR: return BlendFactor::one_minus_constant_color;
    case GL_CONSTANT_ALPHA: return BlendFactor::constant_alpha;
    case GL_ONE_MINUS_CONSTANT_ALPHA: return BlendFactor::one_minus_constant_alpha;
    case GL_SRC_ALPHA_SATURATE: return BlendFactor::src_alpha_saturate;
    case GL_SRC1_COLOR: return BlendFactor::src1_color;
    case GL_ONE_MINUS_SRC1_COLOR: return BlendFactor::one_minus_src1_color;
    case GL_SRC1_ALPHA: return BlendFactor::src1_alpha;
    case GL_ONE_MINUS_SRC1_ALPHA: return BlendFactor::one_minus_src1_alpha;
    default: return BlendFactor::one;
    }
}

// For a target whose stored alpha is not the destination alpha.
BlendFactor without_stored_alpha(BlendFactor factor, bool alpha_in_red)
{
    switch (factor) {
    case BlendFactor::dst_alpha: return alpha_in_red ? BlendFactor::dst_color : BlendFactor::one;
    case BlendFactor::one_minus_dst_alpha: return alpha_in_red ? BlendFactor::one_minus_dst_color : BlendFactor::zero;
    case BlendFactor::src_alpha_saturate: return alpha_in_red ? factor : BlendFactor::zero;
    default: return factor;
    }
}

void pack_blend(const Context& ctx, pipe::Blend& packed)
{
    const ColorState& color = ctx.state.color;
    const DrawTargets& targets = ctx.draw->targets;
    packed.logic_op_enabled = ctx.state.enabled.color_logic_op;
    packed.logic_op = static_cast<pipe::LogicOp>(color.logic_op - GL_CLEAR);
    packed.constant = ctx.is_es() ? saturated(color.blend_color) : color.blend_color;
    for (const u32 index : SetBits(targets.bound)) {
        const u32 buffer = targets.fan_out ? 0 : index;
        pipe::TargetBlend& target = packed.targets[index] = {.write_mask = color.write_masks[buffer]};
        if (!(ctx.state.enabled.blend >> buffer & 1) || targets.integer >> index & 1 || packed.logic_op_enabled)
            continue;
        const BlendState& blend = color.blend[buffer];
        target = {true,
                  blend_op(blend.equation_rgb),
                  blend_op(blend.equation_alpha),
                  blend_factor(blend.src_rgb),
                  blend_factor(blend.dst_rgb),
                  blend_factor(blend.src_alpha),
                  blend_factor(blend.dst_alpha),
                  target.write_mask};
        if ((targets.without_alpha | targets.alpha_in_red) >> index & 1) {
            for (BlendFactor* factor : {&target.src_color, &target.dst_color})
                *factor = without_stored_alpha(*factor, targets.alpha_in_red >> index & 1);
        }
    }
}

pipe::StencilFace stencil_face(const StencilFaceState& face, u32 bits)
{
    return {compare_func(face.func),
            stencil_op(face.fail),
            stencil_op(face.depth_fail),
            stencil_op(face.pass),
            static_cast<u8>(std::clamp<GLint>(face.reference, 0, low_bits(bits))),
            static_cast<u8>(face.value_mask),
            static_cast<u8>(face.write_mask)};
}

void pack_depth_stencil(const Context& ctx, pipe::DepthStencil& packed)
{
    const State& state = ctx.state;
    const DrawTargets& targets = ctx.draw->targets;
    packed.depth_test = state.enabled.depth_test && targets.depth_bits;
    packed.depth_write = packed.depth_test && state.depth.write;
    packed.depth_func = compare_func(state.depth.func);
    packed.stencil_test = state.enabled.stencil_test && targets.stencil_bits;
    if (packed.stencil_test) {
        packed.front = stencil_face(state.stencil.front, targets.stencil_bits);
        packed.back = ctx.draw->rectangle ? packed.front : stencil_face(state.stencil.back, targets.stencil_bits);
    }
}

pipe::Multisample multisample(const Context& ctx)
{
    const Enables& enabled = ctx.state.enabled;
    const MultisampleState& state = ctx.state.multisample;
    const u32 samples = ctx.draw->state.framebuffer.samples;
    pipe::Multisample packed = {.enabled = enabled.multisample};
    if (!enabled.multisample || samples == 1)
        return packed;
    const bool has_alpha = !(ctx.draw->targets.integer & 1);
    packed.alpha_to_coverage = enabled.sample_alpha_to_coverage && has_alpha;
    packed.alpha_to_one = enabled.sample_alpha_to_one && has_alpha;
    if (enabled.sample_coverage) {
        const u32 covered = low_bits(static_cast<u32>(state.coverage * static_cast<float>(samples)));
        packed.sample_mask = state.invert_coverage ? ~covered : covered;
    }
    if (enabled.sample_mask)
        packed.sample_mask &= state.mask;
    return packed;
}

pipe::Rect scissor(const Context& ctx)
{
    const pipe::Framebuffer& framebuffer = ctx.draw->state.framebuffer;
    if (!ctx.state.enabled.scissor_test)
        return {0, 0, framebuffer.width, framebuffer.height};
    const WindowRect& box = ctx.state.scissor;
    const auto within = [](i64 edge, u32 size) { return static_cast<u32>(std::clamp<i64>(edge, 0, size)); };
    const u32 x = within(box.x, framebuffer.width), y = within(box.y, framebuffer.height);
    return {static_cast<i32>(x), static_cast<i32>(y), within(i64{box.x} + box.width, framebuffer.width) - x,
            within(i64{box.y} + box.height, framebuffer.height) - y};
}

pipe::Viewport viewport(const Context& ctx)
{
    const pipe::Framebuffer& framebuffer = ctx.draw->state.framebuffer;
    if (ctx.draw->rectangle)
        return {0, 0, static_cast<float>(framebuffer.width), static_cast<float>(framebuffer.height)};
    const auto& [rect, depth] = ctx.state.viewport;
    return {static_cast<float>(rect.x),      static_cast<float>(rect.y),   static_cast<float>(rect.width),
            static_cast<float>(rect.height), static_cast<float>(depth[0]), static_cast<float>(depth[1])};
}

} // namespace

GLenum visible_polygon_mode(const State& state)
{
    return state.polygon.modes[state.enabled.cull_face && state.polygon.cull_face == GL_FRONT];
}

void pack_raster(Context& ctx, GLenum culled_too)
{
    const State& state = ctx.state;
    DrawState& draw = *ctx.draw;
    pipe::Raster& packed =
        draw.state.raster = {.depth_clamp = state.enabled.depth_clamp, .discard = state.enabled.rasterizer_discard};
    draw.pipe_dirty |= pipe::Dirty::raster;
    if (draw.rectangle)
        return;

    const GLenum culled = state.enabled.cull_face ? state.polygon.cull_face : culled_too;
    packed.cull = culled == GL_NONE    ? pipe::CullMode::none
                  : culled == GL_FRONT ? pipe::CullMode::front
                  : culled == GL_BACK  ? pipe::CullMode::back
                                       : pipe::CullMode::both;
    packed.front_counter_clockwise = state.polygon.front_face == GL_CCW;
    packed.provoking_first = state.shading.provoking_vertex == GL_FIRST_VERTEX_CONVENTION;
    if (draw.polygons) {
        const GLenum mode = state.polygon.modes[culled == GL_FRONT];
        packed.polygon_mode = static_cast<pipe::PolygonMode>(GL_FILL - mode);
        packed.depth_bias = mode == GL_FILL   ? state.enabled.polygon_offset_fill
                            : mode == GL_LINE ? state.enabled.polygon_offset_line
                                              : state.enabled.polygon_offset_point;
    }
    packed.depth_bias_factor = state.polygon.offset_factor;
    packed.depth_bias_units = state.polygon.offset_units;
    packed.depth_bias_clamp = state.polygon.offset_clamp;

    const bool multisampled = state.enabled.multisample && draw.state.framebuffer.samples > 1;
    packed.line_smooth = state.enabled.line_smooth && !multisampled;
    packed.line_width = state.line.width;
    if (packed.line_width != 1) {
        const bool aliased = !state.enabled.line_smooth && !multisampled;
        packed.line_width = std::min(aliased ? std::max(std::round(state.line.width), 1.0F) : state.line.width,
                                     ctx.caps.max_line_width);
    }
    if (state.enabled.line_stipple) {
        packed.line_stipple = true;
        packed.line_stipple_factor = static_cast<u16>(state.line.stipple_factor);
        packed.line_stipple_pattern = static_cast<u16>(state.line.stipple_pattern);
    }
}

void pack_fixed_state(Context& ctx, Dirty dirty)
{
    DrawState& draw = *ctx.draw;
    const auto repacks = [&](Dirty group, pipe::Dirty packed) {
        if (has_any(dirty, group))
            draw.pipe_dirty |= packed;
        return has_any(dirty, group);
    };
    if (repacks(Dirty::viewport, pipe::Dirty::viewport))
        draw.state.viewport = viewport(ctx);
    if (repacks(Dirty::scissor, pipe::Dirty::scissor))
        draw.state.scissor = scissor(ctx);
    if (repacks(Dirty::raster, pipe::Dirty::raster))
        pack_raster(ctx);
    if (repacks(Dirty::multisample, pipe::Dirty::multisample))
        draw.state.multisample = multisample(ctx);
    if (repacks(Dirty::depth_stencil, pipe::Dirty::depth_stencil))
        pack_depth_stencil(ctx, draw.state.depth_stencil);
    if (repacks(Dirty::blend, pipe::Dirty::blend))
        pack_blend(ctx, draw.state.blend);
}

} // namespace eka::gl
