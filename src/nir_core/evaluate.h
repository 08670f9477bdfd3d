#pragma once

#include "nir_core/instr.h"

namespace eka::nir {

struct Constant {
    ValueType type;
    std::array<u64, 4> bits{}; // Zero-extended.
};

inline Constant constant_of(const Instr& instr)
{
    Constant constant{instr.type};
    for (u32 i = 0; i < instr.type.components; ++i)
        constant.bits[i] = instr.constant_bits(i);
    return constant;
}

constexpr u64 bits_of_number(Scalar scalar, double number)
{
    switch (scalar) {
    case Scalar::bool_: return number != 0;
    case Scalar::f32: return std::bit_cast<u32>(static_cast<float>(number));
    case Scalar::f64: return std::bit_cast<u64>(number);
    case Scalar::u32: return static_cast<u32>(static_cast<i64>(number));
    default: return static_cast<i64>(number);
    }
}

// Whether the instruction is a constant with this number in every component.
inline bool holds(const Instr& instr, double number)
{
    if (instr.op != Op::constant)
        return false;
    const u64 bits = bits_of_number(instr.type.scalar, number);
    for (u32 i = 0; i < instr.type.components; ++i) {
        if (instr.constant_bits(i) != bits)
            return false;
    }
    return true;
}

// The meaning of an ALU operation. Where GLSL leaves a result undefined, this picks one and never traps.
Constant evaluate(Op op, ValueType type, std::span<const Constant> sources);

} // namespace eka::nir
