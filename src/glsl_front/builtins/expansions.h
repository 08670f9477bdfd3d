// The meaning of the built-in functions that functions.cpp lists. Operands that emit code are named first, because
// C++ leaves the order of arguments unspecified.
#pragma once

#include "glsl_front/builtins/builtins.h"

#include <numbers>

namespace eka::glsl::expand {

using nir::Op;
using nir::Value;

template <Op real, Op signed_op = real, Op unsigned_op = signed_op, Op bool_op = unsigned_op>
Value alu(BuiltinCall& c)
{
    const std::array<Value, 4> sources = {c.x, c.y, c.z, c.at(3)};
    const BaseType base = c.type().base;
    const Op op = base == BaseType::bool_ ? bool_op : by_base(base, real, signed_op, unsigned_op);
    return c.b.alu(op, std::span(sources).first(c.arguments.size()));
}

template <Expansion expansion>
Value swapped(BuiltinCall& c)
{
    std::swap(c.x, c.y);
    return expansion(c);
}

inline Value zero(BuiltinCall& c)
{
    return c.b.zero(c.expr.type->value_type());
}
inline Value radians(BuiltinCall& c)
{
    return c.b.fmul(c.x, c.number(std::numbers::pi / 180));
}
inline Value degrees(BuiltinCall& c)
{
    return c.b.fmul(c.x, c.number(180 / std::numbers::pi));
}
inline Value exp(BuiltinCall& c)
{
    return c.b.fexp2(c.b.fmul(c.x, c.number(std::numbers::log2e)));
}
inline Value select(BuiltinCall& c)
{
    return c.b.select(c.z, c.y, c.x);
}

inline Value log(BuiltinCall& c)
{
    const Value binary = c.b.flog2(c.x);
    return c.b.fmul(binary, c.number(std::numbers::ln2));
}

inline Value smaller(BuiltinCall& c, Value x, Value y)
{
    return c.b.alu(by_base(c.type().base, Op::fmin, Op::imin, Op::umin), {x, y});
}
inline Value larger(BuiltinCall& c, Value x, Value y)
{
    return c.b.alu(by_base(c.type().base, Op::fmax, Op::imax, Op::umax), {x, y});
}
inline Value clamp(BuiltinCall& c)
{
    return smaller(c, larger(c, c.x, c.y), c.z);
}
inline Value min3(BuiltinCall& c)
{
    return smaller(c, smaller(c, c.x, c.y), c.z);
}
inline Value max3(BuiltinCall& c)
{
    return larger(c, larger(c, c.x, c.y), c.z);
}

inline Value mid3(BuiltinCall& c)
{
    const Value low = smaller(c, c.x, c.y);
    return larger(c, low, smaller(c, larger(c, c.x, c.y), c.z));
}

inline Value modf(BuiltinCall& c)
{
    c.arguments[1][0] = c.b.ftrunc(c.x);
    return c.b.fsub(c.x, c.at(1));
}

inline Value frexp(BuiltinCall& c)
{
    c.arguments[1][0] = c.b.frexp_exponent(c.x);
    return c.b.frexp_significand(c.x);
}

inline Value step(BuiltinCall& c)
{
    const Value zero = c.number(0), one = c.number(1);
    return c.b.select(c.b.flt(c.y, c.x), zero, one);
}

inline Value smoothstep(BuiltinCall& c)
{
    nir::Builder& b = c.b;
    const Value width = b.fsub(c.y, c.x), three = c.number(3);
    const Value t = b.fsat(b.fdiv(b.fsub(c.z, c.x), width));
    const Value square = b.fmul(t, t);
    return b.fmul(square, b.fsub(three, b.fadd(t, t)));
}

inline Value dot_of(nir::Builder& b, Value x, Value y)
{
    return b.type_of(x).components == 1 ? b.fmul(x, y) : b.fdot(x, y);
}
inline Value length_of(nir::Builder& b, Value x)
{
    return b.type_of(x).components == 1 ? b.fabs(x) : b.fsqrt(b.fdot(x, x));
}
inline Value dot(BuiltinCall& c)
{
    return dot_of(c.b, c.x, c.y);
}
inline Value length(BuiltinCall& c)
{
    return length_of(c.b, c.x);
}
inline Value distance(BuiltinCall& c)
{
    return length_of(c.b, c.b.fsub(c.x, c.y));
}
inline Value normalize(BuiltinCall& c)
{
    return c.type().is_scalar() ? c.b.fsign(c.x) : c.b.fmul(c.x, c.b.frsq(c.b.fdot(c.x, c.x)));
}

inline Value cross(BuiltinCall& c)
{
    const auto product = [&](Value x, Value y) {
        const Value rotated = c.b.swizzle(x, {1, 2, 0});
        return c.b.fmul(rotated, c.b.swizzle(y, {2, 0, 1}));
    };
    const Value forward = product(c.x, c.y);
    return c.b.fsub(forward, product(c.y, c.x));
}

inline Value faceforward(BuiltinCall& c)
{
    const Value zero = c.number(0), flipped = c.b.fneg(c.x);
    return c.b.select(c.b.flt(dot_of(c.b, c.z, c.y), zero), c.x, flipped);
}

inline Value reflect(BuiltinCall& c)
{
    const Value cosine = dot_of(c.b, c.y, c.x);
    return c.b.fsub(c.x, c.b.fmul(c.y, c.b.fadd(cosine, cosine)));
}

inline Value refract(BuiltinCall& c)
{
    nir::Builder& b = c.b;
    const Value zero = c.number(0), one = c.number(1), cosine = dot_of(b, c.y, c.x), eta_squared = b.fmul(c.z, c.z);
    const Value k = b.fsub(one, b.fmul(eta_squared, b.fsub(one, b.fmul(cosine, cosine))));
    const Value root = b.fsqrt(k), bent = b.fmul(c.x, c.z);
    const Value refracted = b.fsub(bent, b.fmul(c.y, b.fadd(b.fmul(c.z, cosine), root)));
    return b.select(b.flt(k, zero), zero, refracted);
}

template <Op op>
Value derivative(BuiltinCall& c)
{
    return c.b.is_constant(c.x) ? zero(c) : c.b.alu(op, {c.x});
}

template <Op along_x, Op along_y>
Value fwidth(BuiltinCall& c)
{
    const Value horizontal = c.b.fabs(derivative<along_x>(c));
    return c.b.fadd(horizontal, c.b.fabs(derivative<along_y>(c)));
}

template <bool is_signed>
Value pack_normalized(BuiltinCall& c)
{
    nir::Builder& b = c.b;
    const u32 count = c.type().rows, bits = 32 / count;
    const Value low = c.number(is_signed ? -1 : 0), high = c.number(1), scale = c.number(low_bits(bits - is_signed));
    const Value mask = b.imm_u32(low_bits(bits));
    const Value fields = b.iand(b.f2i32(b.fround_even(b.fmul(b.fmin(b.fmax(c.x, low), high), scale))), mask);
    Value packed = b.channel(fields, 0);
    for (u32 i = 1; i < count; ++i) {
        const Value shift = b.imm_u32(i * bits);
        packed = b.ior(packed, b.ishl(b.channel(fields, i), shift));
    }
    return packed;
}

template <bool is_signed>
Value unpack_normalized(BuiltinCall& c)
{
    nir::Builder& b = c.b;
    const u32 count = c.expr.type->rows, bits = 32 / count;
    const std::array<u32, 4> to_top = {32 - bits, 32 - 2 * bits, 8, 0};
    const Value raised = b.ishl(c.x, b.constant({nir::Scalar::u32, count}, std::span(to_top).first(count)));
    const Value fields = b.alu(is_signed ? Op::ishr : Op::ushr, {raised, b.imm_u32(32 - bits)});
    const Value scale = b.imm_f32(static_cast<float>(low_bits(bits - is_signed)));
    const Value scaled = b.fdiv(b.i2f32(fields), scale);
    return is_signed ? b.fmax(scaled, b.imm_f32(-1)) : scaled;
}

template <bool adds>
Value with_carry(BuiltinCall& c)
{
    const Value zero = c.number(0), one = c.number(1);
    const Value result = adds ? c.b.iadd(c.x, c.y) : c.b.isub(c.x, c.y);
    c.arguments[2][0] = c.b.select(c.b.ult(adds ? result : c.x, c.y), one, zero);
    return result;
}

inline Value multiply_extended(BuiltinCall& c)
{
    c.arguments[2][0] = c.b.alu(c.type().base == BaseType::int_ ? Op::imul_high : Op::umul_high, {c.x, c.y});
    c.arguments[3][0] = c.b.imul(c.x, c.y);
    return {};
}

inline Value read_counter(BuiltinCall& c)
{
    return c.b.counter_read_deref(c.x);
}

template <nir::AtomicOp op>
Value change_counter(BuiltinCall& c)
{
    const bool compares = op == nir::AtomicOp::compare_swap;
    return c.b.counter_atomic_deref(c.x, compares ? c.z : c.y, compares ? c.y : Value(), op);
}

template <nir::Memory memory>
Value barrier(BuiltinCall& c)
{
    c.b.memory_barrier(memory);
    return {};
}

template <Op op>
Value on_stream(BuiltinCall& c)
{
    const u32 stream = c.x ? static_cast<u32>(c.b[c.x].constant_bits()) : 0;
    c.b.emit(op, {}, {}, {&stream, 1});
    return {};
}

} // namespace eka::glsl::expand
