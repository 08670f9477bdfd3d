// Bit operations for scoped enums. An enum opts in with `void enable_flags(TheEnum);` declared beside it.
#pragma once

#include <type_traits>

namespace eka {

template <typename E>
concept FlagEnum = requires(E flag) { enable_flags(flag); };

template <FlagEnum E>
constexpr auto bits_of(E flags)
{
    return static_cast<std::underlying_type_t<E>>(flags);
}

template <FlagEnum E>
constexpr E operator|(E a, E b)
{
    return static_cast<E>(bits_of(a) | bits_of(b));
}

template <FlagEnum E>
constexpr E operator&(E a, E b)
{
    return static_cast<E>(bits_of(a) & bits_of(b));
}

template <FlagEnum E>
constexpr E operator~(E a)
{
    return static_cast<E>(~bits_of(a));
}

template <FlagEnum E>
constexpr E& operator|=(E& a, E b)
{
    return a = a | b;
}

template <FlagEnum E>
constexpr E& operator&=(E& a, E b)
{
    return a = a & b;
}

template <FlagEnum E>
constexpr bool has_any(E flags, E wanted)
{
    return bits_of(flags & wanted) != 0;
}

template <FlagEnum E>
constexpr bool has_all(E flags, E wanted)
{
    return (flags & wanted) == wanted;
}

} // namespace eka
