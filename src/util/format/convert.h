// Conversion between any two uncompressed pixel layouts.
#pragma once

#include "util/format/format.h"
#include "util/function_ref.h"

#include <memory>

namespace eka {

struct Extent {
    u32 width = 1, height = 1, depth = 1;

    bool operator==(const Extent&) const = default;
    bool empty() const { return width == 0 || height == 0 || depth == 0; }
    u64 pixels() const { return u64{width} * height * depth; }
};

template <typename Byte>
struct BasicPixels {
    Byte* data = nullptr;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
    PixelLayout layout;

    // For a compressed layout, `y` counts rows of blocks.
    Byte* row(u32 y, u32 z) const { return data + y * row_pitch + z * slice_pitch; }
    operator BasicPixels<const std::byte>() const { return {data, row_pitch, slice_pitch, layout}; }
};
using Pixels = BasicPixels<std::byte>;
using ConstPixels = BasicPixels<const std::byte>;

// The extent in blocks, which for an uncompressed layout are pixels.
constexpr Extent blocks_in(const PixelLayout& layout, Extent extent)
{
    return {divide_round_up(extent.width, layout.block_size), divide_round_up(extent.height, layout.block_size),
            extent.depth};
}

// Rows and slices without padding.
template <typename Byte>
BasicPixels<Byte> tight_pixels(Byte* data, const PixelLayout& layout, Extent extent)
{
    const Extent blocks = blocks_in(layout, extent);
    const std::size_t row = std::size_t{blocks.width} * layout.bytes;
    return {data, row, row * blocks.height, layout};
}

// Tight pixels with memory of their own, which starts as zeros.
struct PixelBuffer : Pixels {
    PixelBuffer(const PixelLayout& of, Extent extent);

    std::unique_ptr<std::byte[]> memory;
};

// A format's layout for conversion: a plane of depth or stencil is a red channel.
PixelLayout channel_layout(Format format);

// A run of pixels on their way, by channel. Doubles hold every 32-bit channel exactly.
struct PixelRun {
    static constexpr u32 capacity = 64;
    double channels[4][capacity];
    u32 count;
};
using PixelOperation = FunctionRef<void(PixelRun&)>;

// Absent channels read as (0, 0, 0, 1); then `swizzle` and `operation` apply; then values are clamped to what the
// destination holds. Nothing is sRGB encoded or decoded. Bits of the destination that belong to no channel are kept.
void convert_pixels(const Pixels& to, const ConstPixels& from, Extent extent, Swizzle swizzle = identity_swizzle,
                    const PixelOperation* operation = nullptr);

// Pixels or blocks, unchanged.
void copy_pixels(const Pixels& to, const ConstPixels& from, Extent extent);

// `first`, then `second`.
constexpr Swizzle compose(Swizzle first, Swizzle second)
{
    for (Channel& channel : second)
        channel = channel <= Channel::a ? first[static_cast<u32>(channel)] : channel;
    return second;
}

} // namespace eka
