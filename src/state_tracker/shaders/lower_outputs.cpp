#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"
#include "state_tracker/objects/vertex_array.h"
#include "state_tracker/shaders/lower_state.h"

namespace eka::gl {

using namespace nir;

namespace {

// gl_ClipVertex stands in for a shader that writes no distances.
bool computes_distances(const Shader& shader, const VariantKey& key)
{
    return key.clip_planes && shader.declared.clip_distances == 0;
}

u32 disabled_distances(const Shader& shader, const VariantKey& key)
{
    return low_bits(shader.declared.clip_distances) & ~u32{key.clip_planes};
}

bool replaces_point_size(const Shader& shader, const VariantKey& key)
{
    const bool written = shader.usage.outputs & slot_bit(varying::point_size);
    return key.points & points_drawn && (key.points & points_sized_by_state || !written);
}

class OutputLowering {
public:
    OutputLowering(Shader& shader, const VariantKey& key, ConstantLayout& constants, pipe::StreamOutLayout& capture)
        : shader_(shader), key_(key), constants_(constants), computes_distances_(computes_distances(shader, key)),
          replaces_point_size_(replaces_point_size(shader, key)), disabled_(disabled_distances(shader, key)),
          clip_source_(shader.usage.outputs & slot_bit(clip_vertex_slot) ? clip_vertex_slot : varying::position)
    {
        u64 taken = shader.usage.outputs | low_bits(edges_slot + 1) | u64{0xff} << varying::tex_coord0;
        for (pipe::StreamOutput& output : capture.outputs) {
            if (!is_changed(output.slot) || (!copies_[output.slot] && taken == ~u64{0}))
                continue;
            if (!copies_[output.slot]) {
                copies_[output.slot] = static_cast<u8>(std::countr_one(taken));
                taken |= slot_bit(copies_[output.slot]);
            }
            output.slot = copies_[output.slot];
        }
    }

    void run()
    {
        rewrite(
            shader_, [&](Builder& b) { clip_position_.create(b); },
            [&](Builder& b, const Instr& instr) {
                if (instr.op == Op::store_output)
                    return store(b, instr), Value();
                if (instr.op == Op::emit_vertex)
                    finish_vertex(b);
                return b.emit(instr);
            },
            [&](Builder& b) {
                if (shader_.stage != Stage::geometry)
                    finish_vertex(b);
            });
        if (computes_distances_)
            shader_.declared.clip_distances = std::bit_width(key_.clip_planes);
        optimize(shader_);
    }

private:
    bool is_changed(u32 slot) const
    {
        const bool is_distance = slot == varying::clip_distance0 || slot == varying::clip_distance1;
        return is_distance ? disabled_ != 0 : slot == varying::point_size && replaces_point_size_;
    }

    void store(Builder& b, const Instr& instr)
    {
        const u32 slot = instr.index(Index::location), first = instr.index(Index::component);
        Value value = instr.source(0);
        if (copies_[slot])
            b.store_output(value, copies_[slot], first);
        if (slot == clip_source_ && computes_distances_)
            clip_position_.record(b, instr);
        if (slot == varying::point_size && replaces_point_size_)
            return;
        if (slot == varying::clip_distance0 || slot == varying::clip_distance1) {
            const ValueType type = b.type_of(value);
            const u32 mask = disabled_ >> (4 * (slot - varying::clip_distance0) + first) & low_bits(type.components);
            value = b.merge(value, b.zero(type), mask);
        }
        if (key_.clamp_vertex_color && color_slots & slot_bit(slot))
            value = b.fsat(value);
        b.store_output(value, slot, first);
    }

    void finish_vertex(Builder& b)
    {
        if (replaces_point_size_)
            b.store_output(constants_.load(b, 1, "point_size"), varying::point_size, 0);
        if (key_.hides_edges())
            b.store_output(b.load_input({Scalar::f32, 4}, gl::attribute::edges, 0), edges_slot, 0);
        if (!computes_distances_)
            return;
        const Value position = clip_position_.load(b);
        for (u32 plane = 0; key_.clip_planes >> plane != 0; ++plane) {
            const Value distance = key_.clip_planes >> plane & 1
                                       ? b.fdot(position, constants_.load(b, 4, "gl_ClipPlane", plane))
                                       : b.imm_f32(0);
            b.store_output(distance, varying::clip_distance0 + plane / 4, plane % 4);
        }
    }

    Shader& shader_;
    const VariantKey& key_;
    ConstantLayout& constants_;
    const bool computes_distances_, replaces_point_size_;
    const u32 disabled_;
    const u32 clip_source_;
    std::array<u8, io_slot_count> copies_{}; // Where the unchanged value of a captured slot goes.
    OutputCopy clip_position_;
};

} // namespace

void OutputCopy::create(Builder& b)
{
    variable_ = b.temporary(basic_type(BaseType::float_, 4));
    b.store(variable_, b.number({Scalar::f32, 4}, 1));
}

void OutputCopy::record(Builder& b, const Instr& store) const
{
    const Value value = store.source(0);
    const u32 first = store.index(Index::component), count = b.type_of(value).components;
    const Value before = load(b);
    std::array<Value, 4> parts;
    for (u32 i = 0; i < 4; ++i)
        parts[i] = i - first < count ? b.channel(value, i - first) : b.channel(before, i);
    b.store(variable_, b.vec(parts));
}

void move_clip_vertex(Shader& shader)
{
    rewrite(shader, [](Builder& b, const Instr& instr) {
        const bool is_varying = instr.op == Op::store_output || instr.op == Op::load_vertex_input;
        if (!is_varying || instr.index(Index::location) != varying::clip_vertex)
            return b.emit(instr);
        return b.emit(instr.op, instr.type, instr.sources(),
                      std::array{clip_vertex_slot, instr.index(Index::component)});
    });
    gather_info(shader);
}

bool needs_output_lowering(const Shader& shader, const VariantKey& key)
{
    return key.hides_edges() || computes_distances(shader, key) || disabled_distances(shader, key) ||
           replaces_point_size(shader, key) || (key.clamp_vertex_color && shader.usage.outputs & color_slots);
}

void lower_outputs(Shader& shader, const VariantKey& key, ConstantLayout& constants, pipe::StreamOutLayout& capture)
{
    OutputLowering(shader, key, constants, capture).run();
    gather_info(shader);
}

} // namespace eka::gl
