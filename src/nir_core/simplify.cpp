#include "nir_core/simplify.h"

#include "nir_core/evaluate.h"

#include <algorithm>

namespace eka::nir {
namespace {

Value emit_constant(Builder& b, const Constant& constant)
{
    std::array<u32, 8> words{};
    u32* next = words.data();
    for (u32 i = 0; i < constant.type.components; ++i) {
        *next++ = static_cast<u32>(constant.bits[i]);
        if (constant.type.is_64_bit())
            *next++ = static_cast<u32>(constant.bits[i] >> 32);
    }
    return b.constant(constant.type, {words.data(), next});
}

bool all_constant(const Builder& b, std::span<const Value> values)
{
    return std::ranges::all_of(values, [&](Value value) { return b.is_constant(value); });
}

Value simplify_vec(Builder& b, ValueType type, std::span<const Value> parts)
{
    if (parts.size() == 1)
        return parts[0];
    if (all_constant(b, parts)) {
        Constant constant{type};
        for (u32 i = 0; i < parts.size(); ++i)
            constant.bits[i] = b[parts[i]].constant_bits();
        return emit_constant(b, constant);
    }
    std::array<u8, 4> channels{};
    for (u32 i = 0; i < parts.size(); ++i) {
        const Instr& part = b[parts[i]];
        if (part.op != Op::swizzle || part.source(0) != b[parts[0]].source(0))
            return {};
        channels[i] = part.swizzle_channel(0);
    }
    return b.swizzle(b[parts[0]].source(0), std::span(channels.data(), parts.size()));
}

Value simplify_swizzle(Builder& b, ValueType type, Value vector, u32 packed)
{
    constexpr u32 in_order = 0b11'10'01'00;
    const Instr& source = b[vector];
    const u32 count = type.components;
    const auto channel = [&](u32 i) { return packed >> 2 * i & 3; };
    if (source.type == type && packed == (in_order & low_bits(2 * count)))
        return vector;

    if (source.op == Op::constant) {
        Constant constant{type};
        for (u32 i = 0; i < count; ++i)
            constant.bits[i] = source.constant_bits(channel(i));
        return emit_constant(b, constant);
    }
    if (source.op == Op::swizzle) {
        std::array<u8, 4> channels{};
        for (u32 i = 0; i < count; ++i)
            channels[i] = source.swizzle_channel(channel(i));
        return b.swizzle(source.source(0), std::span(channels.data(), count));
    }
    // So no swizzle has a scalar source, which SPIR-V could not express.
    if (source.op == Op::vec || source.type.components == 1) {
        std::array<Value, 4> parts;
        for (u32 i = 0; i < count; ++i)
            parts[i] = source.op == Op::vec ? source.source(channel(i)) : vector;
        return b.emit(Op::vec, type, {parts.data(), count});
    }
    return {};
}

Value simplify_alu(Builder& b, Op op, ValueType type, std::span<const Value> sources)
{
    if (all_constant(b, sources)) {
        std::array<Constant, 4> operands;
        for (u32 i = 0; i < sources.size(); ++i)
            operands[i] = constant_of(b[sources[i]]);
        return emit_constant(b, evaluate(op, type, {operands.data(), sources.size()}));
    }

    // Operations across a vector reduce to simpler ones on a scalar, or at a known position.
    const u32 width = b.type_of(sources[0]).components;
    switch (op) {
    case Op::any:
    case Op::all: return width == 1 ? sources[0] : Value{};
    case Op::fdot: return width == 1 ? b.fmul(sources[0], sources[1]) : Value{};
    case Op::extract:
        if (width == 1)
            return sources[0];
        if (b.is_constant(sources[1])) {
            const u64 position = b[sources[1]].constant_bits();
            return b.channel(sources[0], position < width ? position : 0);
        }
        return {};
    case Op::insert:
        if (b.is_constant(sources[2])) {
            const u64 position = b[sources[2]].constant_bits();
            return b.merge(sources[0], b.splat(sources[1], width), position < width ? 1u << position : 0);
        }
        return {};
    default: return apply_rules(b, op, type, sources);
    }
}

} // namespace

Value simplify(Builder& b, Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices)
{
    if (info_of(op).op_class == OpClass::alu)
        return simplify_alu(b, op, type, sources);
    if (op == Op::vec)
        return simplify_vec(b, type, sources);
    if (op == Op::swizzle)
        return simplify_swizzle(b, type, sources[0], indices[0]);
    return {};
}

} // namespace eka::nir
