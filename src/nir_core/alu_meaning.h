// What the expressions in opcodes.py may call.
#pragma once

#include "nir_core/evaluate.h"
#include "util/half.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace eka::nir {

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 8, u64, std::conditional_t<sizeof(T) == 4, u32, u8>>;

template <typename T>
T from_bits(u64 bits)
{
    return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
}

template <typename T>
u64 to_bits(T value)
{
    return std::bit_cast<BitsOf<T>>(value);
}

template <typename T>
std::array<T, 4> components_of(const Constant& c)
{
    return {from_bits<T>(c.bits[0]), from_bits<T>(c.bits[1]), from_bits<T>(c.bits[2]), from_bits<T>(c.bits[3])};
}

template <typename T>
auto as_signed(T value)
{
    return static_cast<std::make_signed_t<T>>(value);
}

template <typename T>
T signed_divide(T x, T y)
{
    if (as_signed(y) == -1) // The most negative number would trap.
        return -x;
    return y ? as_signed(x) / as_signed(y) : 0;
}

// Saturates, and takes NaN to zero.
template <typename Integer>
Integer truncate(double x)
{
    using Limits = std::numeric_limits<Integer>;
    if (x >= static_cast<double>(Limits::max()))
        return Limits::max();
    if (x <= static_cast<double>(Limits::min()))
        return Limits::min();
    return std::isnan(x) ? 0 : static_cast<Integer>(x);
}

template <typename T>
T dot(const T* x, const T* y, u32 count)
{
    T sum = x[0] * y[0];
    for (u32 i = 1; i < count; ++i)
        sum += x[i] * y[i];
    return sum;
}

template <typename T>
T significand_of(T x)
{
    int exponent = 0;
    return std::frexp(x, &exponent);
}

template <typename T>
int exponent_of(T x)
{
    int exponent = 0;
    std::frexp(x, &exponent);
    return exponent;
}

inline u32 reverse_bits(u32 x)
{
    u32 result = 0;
    for (const u32 bit : SetBits(x))
        result |= 1u << (31 - bit);
    return result;
}

template <typename T>
T extract_bits(T x, u32 offset, u32 bits)
{
    if (bits == 0 || u64{offset} + bits > 32)
        return 0;
    return static_cast<T>(static_cast<u32>(x) << (32 - offset - bits)) >> (32 - bits);
}

inline u32 insert_bits(u32 base, u32 inserted, u32 offset, u32 bits)
{
    if (bits == 0 || u64{offset} + bits > 32)
        return base;
    const u32 mask = low_bits(bits) << offset;
    return (base & ~mask) | (inserted << offset & mask);
}

} // namespace eka::nir
