#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace eka {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

template <typename T>
constexpr T divide_round_up(T value, std::type_identity_t<T> divisor)
{
    return (value + divisor - 1) / divisor;
}

template <typename T>
constexpr T align_up(T value, std::type_identity_t<T> alignment)
{
    return divide_round_up(value, alignment) * alignment;
}

// A mask of the lowest `count` bits, for counts up to 32.
constexpr u32 low_bits(u32 count)
{
    return static_cast<u32>((u64{1} << count) - 1);
}

// The positions of a mask's set bits, lowest first: `for (u32 slot : SetBits(mask))`.
class SetBits {
public:
    constexpr explicit SetBits(u64 mask) : mask_(mask) {}
    constexpr SetBits begin() const { return *this; }
    constexpr SetBits end() const { return SetBits(0); }
    constexpr u32 operator*() const { return std::countr_zero(mask_); }
    constexpr void operator++() { mask_ &= mask_ - 1; }
    constexpr bool operator==(const SetBits&) const = default;

private:
    u64 mask_;
};

} // namespace eka
