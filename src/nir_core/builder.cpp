#include "nir_core/builder.h"

#include "nir_core/evaluate.h"
#include "nir_core/signature.h"
#include "nir_core/simplify.h"

#include <algorithm>

namespace eka::nir {
namespace {

u32 hash_instr(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices)
{
    constexpr u64 golden = 0x9e3779b97f4a7c15;
    u64 hash = (static_cast<u64>(op) << 16 | static_cast<u64>(type.scalar) << 8 | type.components) * golden;
    for (const Value source : sources)
        hash = (std::rotl(hash, 23) ^ source.id) * golden;
    for (const u32 index : indices)
        hash = (std::rotl(hash, 23) ^ index) * golden;
    return static_cast<u32>(hash >> 32);
}

} // namespace

Builder::Builder(Shader& shader, const Function& function, Body& body)
    : shader_(shader), function_(function), body_(body), table_(128), open_scopes_{{0, Op::call}}, scope_is_open_{true}
{
}

Value Builder::emit(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices)
{
    const OpInfo& info = info_of(op);
    if (info.op_class == OpClass::alu || info.op_class == OpClass::pure) {
        std::array<Value, 2> ordered;
        if (info.commutative) {
            const auto rank = [&](Value value) { return std::pair(is_constant(value), value.id); };
            const bool swap = rank(sources[1]) < rank(sources[0]);
            ordered = {sources[swap], sources[!swap]};
            sources = ordered;
        }
        if (const Value simpler = simplify(*this, op, type, sources, indices))
            return simpler;
        return number_value(op, type, sources, indices);
    }

    switch (op) {
    case Op::if_: begin_if(sources[0]); return {};
    case Op::else_: begin_else(sources); return {};
    case Op::end_if: end_if(sources); return {};
    case Op::loop: begin_loop(sources); return {};
    case Op::latch: begin_latch(sources); return {};
    case Op::end_loop: end_loop(sources); return {};
    default: return body_.append(op, type, sources, indices);
    }
}

// An entry whose scope has closed stays in the table until an equal instruction takes it over.
Value Builder::number_value(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices)
{
    if (2 * numbered_count_ >= table_.size())
        grow_table();
    const u32 hash = hash_instr(op, type, sources, indices);
    const u32 mask = static_cast<u32>(table_.size()) - 1;
    u32 position = hash & mask;
    for (; table_[position].value; position = (position + 1) & mask) {
        const Numbered& entry = table_[position];
        if (entry.hash != hash)
            continue;
        const Instr& known = body_[entry.value];
        if (known.op == op && known.type == type && std::ranges::equal(known.sources(), sources) &&
            std::ranges::equal(known.indices(), indices)) {
            if (scope_is_open_[entry.scope])
                return entry.value;
            --numbered_count_;
            break;
        }
    }
    ++numbered_count_;
    table_[position] = {body_.append(op, type, sources, indices), hash, open_scopes_.back().scope};
    return table_[position].value;
}

void Builder::grow_table()
{
    const std::vector<Numbered> old = std::exchange(table_, std::vector<Numbered>(4 * table_.size()));
    const u32 mask = static_cast<u32>(table_.size()) - 1;
    numbered_count_ = 0;
    for (const Numbered& entry : old) {
        if (!entry.value || !scope_is_open_[entry.scope])
            continue;
        u32 position = entry.hash & mask;
        while (table_[position].value)
            position = (position + 1) & mask;
        table_[position] = entry;
        ++numbered_count_;
    }
}

Value Builder::alu(Op op, std::span<const Value> sources)
{
    const Signature& signature = signature_of(op);
    assert(sources.size() == signature.sources.size());
    u32 width = 1;
    Scalar scalar = signature.result.fixed_scalar();
    for (u32 i = 0; i < sources.size(); ++i) {
        const ValueType type = type_of(sources[i]);
        if (signature.sources[i].count == shared_count)
            width = std::max<u32>(width, type.components);
        if (signature.sources[i].letter == signature.result.letter && scalar == Scalar::none)
            scalar = type.scalar;
    }

    std::array<Value, 4> widened;
    for (u32 i = 0; i < sources.size(); ++i) {
        const bool widen = signature.sources[i].count == shared_count && type_of(sources[i]).components < width;
        assert(!widen || type_of(sources[i]).components == 1);
        widened[i] = widen ? splat(sources[i], width) : sources[i];
    }
    const u32 components = signature.result.count == shared_count ? width : signature.result.count;
    return emit(op, {scalar, components}, {widened.data(), sources.size()});
}

Value Builder::constant(ValueType type, std::span<const u32> words)
{
    return number_value(Op::constant, type, {}, words.first(type.words()));
}

Value Builder::constant_splat(ValueType type, u64 bits)
{
    std::array<u32, 8> words{};
    for (u32 i = 0; i < type.words(); ++i)
        words[i] = static_cast<u32>(type.is_64_bit() && i % 2 ? bits >> 32 : bits);
    return constant(type, words);
}

Value Builder::number(ValueType type, double number)
{
    return constant_splat(type, bits_of_number(type.scalar, number));
}

Value Builder::vec(std::span<const Value> parts)
{
    if (parts.size() == 1)
        return parts[0];
    std::array<Value, 4> scalars;
    u32 count = 0;
    for (const Value part : parts) {
        const u32 width = type_of(part).components;
        assert(count + width <= 4);
        for (u32 i = 0; i < width; ++i)
            scalars[count++] = width == 1 ? part : channel(part, i);
    }
    return emit(Op::vec, {type_of(parts[0]).scalar, count}, {scalars.data(), count});
}

Value Builder::swizzle(Value vector, std::span<const u8> channels)
{
    u32 packed = 0;
    for (u32 i = 0; i < channels.size(); ++i)
        packed |= u32{channels[i]} << 2 * i;
    return emit(Op::swizzle, {type_of(vector).scalar, static_cast<u32>(channels.size())}, {&vector, 1}, {&packed, 1});
}

Value Builder::channels(Value vector, u32 first, u32 count)
{
    static constexpr std::array<u8, 4> in_order = {0, 1, 2, 3};
    return swizzle(vector, std::span(in_order).subspan(first, count));
}

Value Builder::splat(Value scalar, u32 components)
{
    static constexpr std::array<u8, 4> first = {};
    return swizzle(scalar, std::span(first).first(components));
}

Value Builder::merge(Value original, Value changed, u32 mask)
{
    const u32 width = type_of(original).components;
    if ((mask & low_bits(width)) == low_bits(width))
        return changed;
    std::array<Value, 4> parts;
    for (u32 i = 0; i < width; ++i)
        parts[i] = channel(mask >> i & 1 ? changed : original, i);
    return vec(std::span(parts.data(), width));
}

Value Builder::temporary(const Type& type, std::string_view name)
{
    return deref_var(shader_.add_variable({.name = name, .type = &type}));
}

Value Builder::deref_child(Value parent, u32 index)
{
    return deref_type(parent).has_fields() ? deref_struct(parent, index) : deref_array(parent, imm_u32(index));
}

Value Builder::load(Value deref)
{
    return load_deref(deref_type(deref).value_type(), deref);
}

void Builder::store(Value deref, Value value)
{
    store_deref(deref, value, low_bits(type_of(value).components));
}

Value Builder::tex(Op op, SamplerKind kind, const TexSources& sources, u32 base, u32 slots, u32 component)
{
    const Scalar texel = kind.result == NumberKind::float_ ? Scalar::f32 : Scalar::u32;
    ValueType type{texel, op == Op::tex_sample && sources[tex_compare] ? 1u : 4u};
    if (op == Op::tex_size)
        type = {Scalar::u32, (kind.dim == TextureDim::cube ? 2 : kind.dimensions()) + kind.arrayed};
    else if (op == Op::tex_levels || op == Op::tex_samples)
        type = Scalar::u32;
    else if (op == Op::tex_query_lod)
        type = {Scalar::f32, 2};
    return emit(op, type, sources, std::array{kind.pack(), base, slots, component});
}

void Builder::open_scope(Op marker, std::span<const Value> sources)
{
    body_.append(marker, {}, sources, {});
    open_scopes_.push_back({static_cast<u32>(scope_is_open_.size()), marker});
    scope_is_open_.push_back(true);
}

void Builder::close_scope()
{
    assert(open_scopes_.size() > 1);
    scope_is_open_[open_scopes_.back().scope] = false;
    open_scopes_.pop_back();
}

void Builder::begin_if(Value condition)
{
    open_scope(Op::if_, {&condition, 1});
}

void Builder::begin_else(std::span<const Value> arguments)
{
    close_scope();
    open_scope(Op::else_, arguments);
}

void Builder::end_if(std::span<const Value> arguments)
{
    if (open_scopes_.back().marker == Op::if_)
        begin_else();
    close_scope();
    body_.append(Op::end_if, {}, arguments, {});
}

void Builder::begin_loop(std::span<const Value> arguments)
{
    open_scope(Op::loop, arguments);
}

void Builder::begin_latch(std::span<const Value> arguments)
{
    close_scope();
    open_scope(Op::latch, arguments);
}

void Builder::end_loop(std::span<const Value> arguments)
{
    if (open_scopes_.back().marker == Op::loop)
        begin_latch();
    close_scope();
    body_.append(Op::end_loop, {}, arguments, {});
}

} // namespace eka::nir
