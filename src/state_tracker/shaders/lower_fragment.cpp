#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"
#include "state_tracker/draw/window_rectangle.h"
#include "state_tracker/shaders/lower_state.h"

namespace eka::gl {

using namespace nir;

namespace {

void discard_unless(Builder& b, Value condition)
{
    b.begin_if(b.bnot(condition));
    b.discard();
    b.end_if();
}

Value compare(Builder& b, pipe::CompareFunc func, Value x, Value y)
{
    switch (func) {
    case pipe::CompareFunc::less: return b.flt(x, y);
    case pipe::CompareFunc::equal: return b.feq(x, y);
    case pipe::CompareFunc::less_equal: return b.fge(y, x);
    case pipe::CompareFunc::greater: return b.flt(y, x);
    case pipe::CompareFunc::not_equal: return b.fne(x, y);
    case pipe::CompareFunc::greater_equal: return b.fge(x, y);
    default: return b.imm_bool(func == pipe::CompareFunc::always);
    }
}

Value is_on_visible_edge(Builder& b, u8 polygon_mode)
{
    const Value edges = b.load_input({Scalar::f32, 4}, edges_slot, 0);
    const Value visible = b.fne(edges, b.imm_f32(0));
    switch (static_cast<pipe::PolygonMode>(polygon_mode)) {
    case pipe::PolygonMode::line: return b.all(b.channels(visible, 0, 3));
    case pipe::PolygonMode::point: return b.channel(visible, 3);
    default: return b.imm_bool(true);
    }
}

class FragmentLowering {
public:
    FragmentLowering(Shader& shader, const VariantKey& key, u64 written, ConstantLayout& constants)
        : shader_(shader), declared_(shader.declared), key_(key), written_(written), constants_(constants)
    {
    }

    void run()
    {
        for (const u32 slot : {varying::color0, varying::color1}) {
            if (key_.flat_shade && declared_.inputs[slot].interpolation == Interpolation::none)
                declared_.inputs[slot].interpolation = Interpolation::flat;
            declared_.inputs[back_of(slot)] = declared_.inputs[slot];
        }
        rewrite(
            shader_, [&](Builder& b) { start(b); }, [&](Builder& b, const Instr& instr) { return visit(b, instr); },
            [&](Builder& b) { finish(b); });
        declared_.origin_upper_left = declared_.pixel_center_integer = false;
        optimize(shader_);
    }

private:
    static u32 back_of(u32 slot) { return slot - varying::color0 + varying::back_color0; }
    bool draws(WindowRectangle::Source source) const { return key_.rectangle == static_cast<u8>(source) + 1; }

    void start(Builder& b)
    {
        first_color_.create(b);
        if (key_.points & points_smooth)
            point_step_ = b.fabs(b.ddx(b.channel(b.load_point_coord(), 0)));
        if (!key_.rectangle)
            return;
        TexSources sources{};
        sources[tex_coord] = b.load_input({Scalar::f32, 2}, rectangle_coord_slot, 0);
        texel_ = b.tex(Op::tex_sample, {}, sources, rectangle_texture_slot);
        if (draws(WindowRectangle::Source::depth))
            b.store_output(b.channel(texel_, 0), fragment_result::depth, 0);
    }

    Value visit(Builder& b, const Instr& instr)
    {
        switch (instr.op) {
        case Op::load_input: return input(b, instr);
        case Op::load_primitive_id: return primitive_id(b, instr);
        case Op::load_point_coord: return point_coord(b);
        case Op::load_frag_coord: return frag_coord(b);
        case Op::store_output: return output(b, instr), Value();
        default: return b.emit(instr);
        }
    }

    Value input(Builder& b, const Instr& instr)
    {
        const u32 slot = instr.index(Index::location), first = instr.index(Index::component);
        if (slot == varying::primitive_id)
            return primitive_id(b, instr);
        if (slot == varying::color0 && draws(WindowRectangle::Source::color))
            return b.channels(texel_, first, instr.type.components);
        if (slot - varying::tex_coord0 < 8 && key_.coord_replace >> (slot - varying::tex_coord0) & 1)
            return b.channels(b.vec({point_coord(b), b.imm_f32(0), b.imm_f32(1)}), first, instr.type.components);
        const Value front = b.emit(instr);
        if (!key_.two_side || !(front_color_slots & slot_bit(slot)) || !(written_ & slot_bit(back_of(slot))))
            return front;
        const Value back = b.load_input(instr.type, back_of(slot), first);
        return b.select(b.load_front_face(), front, back);
    }

    Value primitive_id(Builder& b, const Instr& load) const
    {
        const Value triangle = b.emit(load);
        return b.ushr(triangle, b.imm_u32(key_.primitive_id_shift));
    }

    Value point_coord(Builder& b) const
    {
        const Value coord = b.load_point_coord();
        return key_.points & points_origin_lower_left ? b.merge(coord, b.fsub(b.imm_f32(1), coord), 0b10) : coord;
    }

    Value frag_coord(Builder& b)
    {
        Value coord = b.load_frag_coord();
        if (declared_.origin_upper_left)
            coord = b.merge(coord, b.fsub(constants_.load(b, 1, "framebuffer_height"), coord), 0b10);
        if (declared_.pixel_center_integer)
            coord = b.merge(coord, b.fsub(coord, b.imm_f32(0.5F)), 0b11);
        return coord;
    }

    void output(Builder& b, const Instr& instr)
    {
        const u32 slot = instr.index(Index::location), first = instr.index(Index::component);
        Value value = instr.source(0);
        const bool spreads = slot == fragment_result::broadcast || (slot == 0 && key_.fan_out);
        const bool is_color = spreads || slot <= fragment_result::second_source;
        if (is_color && b.type_of(value).is_float()) {
            if (key_.points & points_smooth && first + b.type_of(value).components == 4)
                value = b.merge(value, b.fmul(value, point_coverage(b)), 8 >> first);
            if (key_.alpha_test && (spreads || slot == 0))
                first_color_.record(b, instr);
            if (key_.clamp_fragment_color)
                value = b.fsat(value);
        }
        if (!spreads) {
            b.store_output(value, slot, first);
            return;
        }
        for (u32 target = 0; target <= std::max(key_.extra_targets, key_.fan_out); ++target) {
            declared_.outputs[target] = declared_.outputs[slot];
            b.store_output(value, target, first);
        }
    }

    // Discards come last, so that they cannot disturb the shader's derivatives.
    void finish(Builder& b)
    {
        if (draws(WindowRectangle::Source::bitmap))
            discard_unless(b, b.fne(b.channel(texel_, 0), b.imm_f32(0)));
        if (key_.points & points_smooth)
            discard_unless(b, b.fne(point_coverage(b), b.imm_f32(0)));
        if (key_.hides_edges()) {
            const Value front = is_on_visible_edge(b, key_.edge_modes[0]),
                        back = is_on_visible_edge(b, key_.edge_modes[1]);
            discard_unless(b, b.select(b.load_front_face(), front, back));
        }
        if (key_.polygon_stipple)
            discard_unless(b, stipple_bit(b));
        if (key_.alpha_test) {
            const auto func = static_cast<pipe::CompareFunc>((key_.alpha_test & ~alpha_clamped) - 1);
            Value alpha = b.channel(first_color_.load(b), 3);
            if (key_.alpha_test & alpha_clamped)
                alpha = b.fsat(alpha);
            discard_unless(b, compare(b, func, alpha, constants_.load(b, 1, "alpha_reference")));
        }
    }

    // Falls to zero over the last pixel of the radius.
    Value point_coverage(Builder& b) const
    {
        const Value half = b.imm_f32(0.5F);
        const Value offset = b.fsub(b.load_point_coord(), half);
        const Value inside = b.fsub(half, b.fsqrt(b.fdot(offset, offset)));
        return b.fsat(b.fadd(b.fdiv(inside, point_step_), half));
    }

    Value stipple_bit(Builder& b)
    {
        constexpr u32 size = 32 * sizeof(u32);
        const u32 pattern = constants_.place("polygon_stipple", 0, size);
        const Value whole = b.f2u32(b.channels(b.load_frag_coord(), 0, 2));
        const Value pixel = b.iand(whole, b.imm_u32(31));
        const Value row_offset = b.imul(b.channel(pixel, 1), b.imm_u32(sizeof(u32)));
        const Value row = b.load_ubo(Scalar::u32, {}, b.iadd(row_offset, b.imm_u32(pattern)), 0, 1, pattern, size);
        const Value shifted = b.ushr(row, b.channel(pixel, 0));
        const Value bit = b.iand(shifted, b.imm_u32(1));
        return b.ine(bit, b.imm_u32(0));
    }

    Shader& shader_;
    Declarations& declared_;
    const VariantKey& key_;
    const u64 written_;
    ConstantLayout& constants_;
    OutputCopy first_color_;
    Value texel_;
    Value point_step_; // Of the point coordinate, from one pixel to the next.
};

} // namespace

bool needs_fragment_lowering(const Shader& shader, const VariantKey& key)
{
    return key.coord_replace || key.points & (points_origin_lower_left | points_smooth) || key.clamp_fragment_color ||
           key.flat_shade || key.hides_edges() || key.primitive_id_shift || key.two_side || key.alpha_test ||
           key.fan_out || key.polygon_stipple || key.rectangle ||
           shader.usage.outputs & slot_bit(fragment_result::broadcast) || shader.declared.origin_upper_left ||
           shader.declared.pixel_center_integer;
}

void lower_fragment(Shader& shader, const VariantKey& key, u64 written, ConstantLayout& constants)
{
    FragmentLowering(shader, key, written, constants).run();
    gather_info(shader);
}

} // namespace eka::gl
