#pragma once

#include "util/flags.h"
#include "util/format/format_list.h"
#include "util/integers.h"

#include <array>
#include <string_view>

namespace eka {

enum class Format : u8 {
    none,
#define EKA_FORMAT_NAME(name, layout) name,
    EKA_FORMATS(EKA_FORMAT_NAME)
#undef EKA_FORMAT_NAME
};

#define EKA_FORMAT_COUNT(name, layout) +1
constexpr u32 format_count = 1 EKA_FORMATS(EKA_FORMAT_COUNT);
#undef EKA_FORMAT_COUNT

enum class ChannelKind : u8 { unorm, snorm, uint, sint, sfloat, ufloat, shared_exponent };

enum class Aspect : u8 { none = 0, color = 1, depth = 2, stencil = 4, depth_stencil = 6 };
void enable_flags(Aspect);

// Where a pixel's channels lie in memory. It also describes layouts that only client memory has.
struct PixelLayout {
    u8 bytes = 0;      // Of one pixel, or of one compressed block.
    u8 block_size = 1; // Pixels along each side of a block.
    ChannelKind kind = ChannelKind::unorm;
    bool srgb = false;
    std::array<u8, 4> bits{};  // Red to alpha; zero where absent.
    std::array<u8, 4> shift{}; // Bit position within the little-endian pixel.
    u8 depth_bits = 0;
    u8 stencil_bits = 0;

    constexpr bool operator==(const PixelLayout&) const = default;
    constexpr bool is_compressed() const { return block_size > 1; }
    constexpr bool is_integer() const { return kind == ChannelKind::uint || kind == ChannelKind::sint; }
    constexpr Aspect aspects() const
    {
        const Aspect planes =
            (depth_bits ? Aspect::depth : Aspect::none) | (stencil_bits ? Aspect::stencil : Aspect::none);
        return planes == Aspect::none ? Aspect::color : planes;
    }
};

extern const std::array<PixelLayout, format_count> format_layouts;

inline const PixelLayout& layout_of(Format format)
{
    return format_layouts[static_cast<u32>(format)];
}

std::string_view name_of(Format format);

// The same bits without sRGB encoding; any other format is returned as it is.
Format linear_format(Format format);
// The other way; Format::none where there is no such format.
Format srgb_format(Format format);

// The format of one aspect's data in memory: depth and stencil travel separately.
Format plane_format(Format format, Aspect aspect);

// What becomes of each of red, green, blue and alpha.
enum class Channel : u8 { r, g, b, a, zero, one };
using Swizzle = std::array<Channel, 4>;
constexpr Swizzle identity_swizzle = {Channel::r, Channel::g, Channel::b, Channel::a};

} // namespace eka
