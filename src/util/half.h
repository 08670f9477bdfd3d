// Small floating-point numbers with 5 exponent bits: halves, and the 11- and 10-bit unsigned kinds.
#pragma once

#include "util/integers.h"

namespace eka {

constexpr float unsigned_minifloat_to_float(u32 bits, u32 mantissa_bits)
{
    const u32 shifted = bits << (23 - mantissa_bits);
    if (bits >> mantissa_bits == 31)
        return std::bit_cast<float>(shifted | 0x7f800000);
    if (bits >> mantissa_bits == 0) // Scaled as an integer, since the program may have set denormals-are-zero.
        return static_cast<float>(bits) * std::bit_cast<float>((127 - 14 - mantissa_bits) << 23);
    return std::bit_cast<float>(shifted + ((127 - 15) << 23));
}

// Ignores the sign and rounds to nearest even.
constexpr u32 float_to_unsigned_minifloat(float value, u32 mantissa_bits)
{
    const u32 magnitude = std::bit_cast<u32>(value) & 0x7fffffff;
    const u32 infinity = 31u << mantissa_bits;
    const u32 dropped = 23 - mantissa_bits;
    if (magnitude > 0x7f800000)
        return infinity | 1u << (mantissa_bits - 1);
    if (magnitude >= (127u + 16) << 23)
        return infinity;
    if (magnitude < (127u - 14) << 23) {
        // The addition rounds a denormal into the low bits of the sum.
        const u32 anchor = (127 - 14 + dropped) << 23;
        return std::bit_cast<u32>(std::bit_cast<float>(magnitude) + std::bit_cast<float>(anchor)) - anchor;
    }
    return (magnitude - ((127 - 15) << 23) + low_bits(dropped - 1) + (magnitude >> dropped & 1)) >> dropped;
}

constexpr float half_to_float(u16 half)
{
    const float magnitude = unsigned_minifloat_to_float(half & 0x7fff, 10);
    return half & 0x8000 ? -magnitude : magnitude;
}

constexpr u16 float_to_half(float value)
{
    return static_cast<u16>((std::bit_cast<u32>(value) >> 16 & 0x8000) | float_to_unsigned_minifloat(value, 10));
}

} // namespace eka
