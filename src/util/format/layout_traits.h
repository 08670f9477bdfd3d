#pragma once

#include "util/format/format.h"

namespace eka {

// A bit for each channel that the layout has.
constexpr u32 channel_mask(const PixelLayout& layout)
{
    return (layout.bits[0] ? 1 : 0) | (layout.bits[1] ? 2 : 0) | (layout.bits[2] ? 4 : 0) | (layout.bits[3] ? 8 : 0);
}

// The size of each channel where a pixel is just an array of 8-, 16- or 32-bit numbers; otherwise zero.
constexpr u8 element_bits(const PixelLayout& layout)
{
    const u32 size = channel_mask(layout) ? 8 * layout.bytes / std::popcount(channel_mask(layout)) : 0;
    for (const u32 c : SetBits(channel_mask(layout))) {
        if (layout.bits[c] != size)
            return 0;
    }
    return size == 8 || size == 16 || size == 32 ? size : 0;
}

} // namespace eka
