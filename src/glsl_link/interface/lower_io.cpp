// Reads inputs and writes outputs by slot.
#include "glsl_link/deref_path.h"
#include "glsl_link/interface/interface.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using nir::Builder;
using nir::Op;
using nir::Scalar;
using nir::Value;

template <typename Visit>
void for_each_live_leaf(Builder& b, Value deref, const Type& type, const PortLeaf*& next, const Visit& visit)
{
    if (const u32 count = type.leaf_count();
        std::none_of(next, next + count, [](const PortLeaf& leaf) { return leaf.live; }))
        next += count;
    else if (type.is_vector_or_scalar())
        visit(deref, *next++);
    else
        for (u32 i = 0; i < type.child_count(); ++i)
            for_each_live_leaf(b, b.deref_child(deref, i), type.child(i), next, visit);
}

// Visits each run of a leaf's words that lies in one slot.
template <typename Visit>
void for_each_run(const PortLeaf& leaf, const Visit& visit)
{
    for (u32 done = 0; done < leaf.words();) {
        const u32 position = leaf.position + done, count = std::min(leaf.words() - done, 4 - position % 4);
        visit(position / 4, position % 4, done, count);
        done += count;
    }
}

Value words_of(Builder& b, Value value, u32 first, u32 count)
{
    if (!b.type_of(value).is_64_bit())
        return b.channels(value, first, count);
    std::array<Value, 4> words;
    for (u32 i = 0; i < count; ++i)
        words[i] = b.channel(b.unpack_double_2x32(b.channel(value, (first + i) / 2)), (first + i) % 2);
    return b.vec(std::span(words).first(count));
}

void note_distances(u32& count, const PortLeaf& leaf)
{
    const u32 index = leaf.position - 4 * nir::varying::clip_distance0;
    if (index < 8)
        count = std::max(count, index + 1);
}

Value load_leaf(Builder& b, const PortLeaf& leaf, Value vertex)
{
    const nir::ValueType type = leaf.type->value_type();
    if (leaf.system_value)
        return b.emit(*leaf.system_value, type);

    nir::Shader& shader = b.shader();
    if (shader.stage != Stage::vertex)
        note_distances(shader.declared.input_clip_distances, leaf);
    std::array<Value, 8> words;
    Value run;
    for_each_run(leaf, [&](u32 slot, u32 component, u32 first, u32 count) {
        // Attributes of different types may share a location; the slot keeps the type of one.
        const bool is_float = shader.declared.inputs[slot].kind == nir::NumberKind::float_;
        const nir::ValueType loaded{is_float ? Scalar::f32 : Scalar::u32, count};
        run = vertex ? b.load_vertex_input(loaded, vertex, slot, component) : b.load_input(loaded, slot, component);
        if (is_float != (type.scalar == Scalar::f32))
            run = is_float ? b.bits_of_f32(run) : b.f32_from_bits(run);
        for (u32 i = 0; b.type_of(run) != type && i < count; ++i)
            words[first + i] = b.channel(run, i);
    });
    if (b.type_of(run) == type)
        return run;
    for (u32 i = 0; type.is_64_bit() && i < type.components; ++i)
        words[i] = b.pack_double_2x32(b.vec({words[2 * i], words[2 * i + 1]}));
    return b.vec(std::span(words).first(type.components));
}

} // namespace

void store_outputs(Builder& b, const StageLink& stage)
{
    nir::Declarations& declared = b.shader().declared;
    for (const Port& port : stage.outputs) {
        const PortLeaf* next = port.leaves.data();
        for_each_live_leaf(b, b.deref_var(port.variable), *port.type, next, [&](Value deref, const PortLeaf& leaf) {
            if (stage.stage != Stage::fragment)
                note_distances(declared.clip_distances, leaf);
            const Value value = b.load(deref);
            for_each_run(leaf, [&](u32 slot, u32 component, u32 first, u32 count) {
                declared.outputs[slot] = leaf.slot;
                b.store_output(words_of(b, value, first, count), slot, component);
            });
        });
    }
}

InputLowering::InputLowering(StageLink& stage)
    : stage_(stage), ports_(stage.globals.size()), copies_(stage.globals.size())
{
    for (const Port& port : stage.inputs) {
        ports_[port.variable] = &port;
        for (const PortLeaf& leaf : port.leaves) {
            if (leaf.live && !leaf.system_value)
                for_each_run(leaf, [&](u32 slot, u32, u32, u32) { stage.shader.declared.inputs[slot] = leaf.slot; });
        }
    }
}

void InputLowering::copy_indexed_inputs(Builder& b)
{
    for (const Port& port : stage_.inputs) {
        if (!port.indexed_dynamically)
            continue;
        const Type& type = *port.shared->variable.type;
        const Value copy = copies_[port.variable] = b.temporary(type, port.shared->name());
        for (u32 i = 0; i < (port.per_vertex ? type.length : 1); ++i) {
            const Value vertex = port.per_vertex ? b.imm_u32(i) : Value();
            const PortLeaf* next = port.leaves.data();
            for_each_live_leaf(b, vertex ? b.deref_array(copy, vertex) : copy, *port.type, next,
                               [&](Value deref, const PortLeaf& leaf) { b.store(deref, load_leaf(b, leaf, vertex)); });
        }
    }
}

Value InputLowering::lower(Builder& b, const nir::Instr& instr) const
{
    const u32 variable =
        instr.op == Op::deref_var ? instr.index(nir::Index::variable) : accessed_variable(b.body(), instr);
    if (variable >= ports_.size() || !ports_[variable])
        return {};
    if (instr.op == Op::deref_var)
        return copies_[variable];

    const Port& port = *ports_[variable];
    const DerefPath path(b.shader(), b.body(), instr.source(0));
    const Value vertex = !port.per_vertex        ? Value()
                         : path.steps[0].dynamic ? path.steps[0].dynamic
                                                 : b.imm_u32(path.steps[0].child);
    Value loaded;
    for_each_reached_leaf(std::span(path.steps).subspan(port.per_vertex),
                          [&](u32 leaf) { loaded = load_leaf(b, port.leaves[leaf], vertex); });
    return loaded;
}

} // namespace eka::glsl
