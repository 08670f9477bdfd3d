#include "util/format/convert.h"

#include "util/format/byte_shuffle.h"
#include "util/format/channels.h"
#include "util/format/layout_traits.h"

#include <algorithm>
#include <cstring>

namespace eka {
namespace {

constexpr u32 max_pixel_bytes = 16;

bool fills_pixel(const PixelLayout& layout)
{
    return layout.bits[0] + layout.bits[1] + layout.bits[2] + layout.bits[3] == 8 * layout.bytes;
}

bool fits_float(const PixelLayout& layout)
{
    return layout.kind == ChannelKind::sfloat || std::ranges::max(layout.bits) <= 16;
}

// Calls `convert` with runs of at most `limit` pixels. Rows without padding count as one.
template <typename Convert>
void for_each_run(const Pixels& to, const ConstPixels& from, Extent extent, std::size_t limit, const Convert& convert)
{
    std::size_t length = extent.width;
    if (to.row_pitch == length * to.layout.bytes && from.row_pitch == length * from.layout.bytes)
        length *= std::exchange(extent.height, 1);
    for (u32 z = 0; z < extent.depth; ++z) {
        for (u32 y = 0; y < extent.height; ++y) {
            for (std::size_t x = 0; x < length; x += limit)
                convert(to.row(y, z) + x * to.layout.bytes, from.row(y, z) + x * from.layout.bytes,
                        std::min(length - x, limit));
        }
    }
}

constexpr std::size_t whole_rows = PTRDIFF_MAX;

template <typename Real>
using Channels = Real[4][PixelRun::capacity];

template <typename Real>
void unpack_run(Channels<Real>& channels, u32 wanted, const PixelLayout& layout, const std::byte* from, u32 count,
                Swizzle swizzle)
{
    for (const u32 c : SetBits(wanted)) {
        if (swizzle[c] <= Channel::a)
            unpack_channel(layout, static_cast<u32>(swizzle[c]), from, count, channels[c]);
        else
            std::fill_n(channels[c], count, swizzle[c] == Channel::one);
    }
}

template <typename Real>
void pack_run(const Channels<Real>& channels, const PixelLayout& layout, std::byte* to, u32 count)
{
    if (layout.kind == ChannelKind::shared_exponent) {
        for (std::size_t i = 0; i < count; ++i) {
            const u32 pixel = pack_shared_exponent(channels[0][i], channels[1][i], channels[2][i]);
            std::memcpy(to + sizeof pixel * i, &pixel, sizeof pixel);
        }
        return;
    }
    // Assembled aside, since the destination may be device memory that is slow to read.
    std::byte packed[PixelRun::capacity * max_pixel_bytes];
    const std::size_t size = std::size_t{count} * layout.bytes;
    if (fills_pixel(layout))
        std::memset(packed, 0, size);
    else
        std::memcpy(packed, to, size);
    for (const u32 c : SetBits(channel_mask(layout)))
        pack_channel(layout, c, channels[c], count, packed);
    std::memcpy(to, packed, size);
}

template <typename Real>
void convert_by_channel(const Pixels& to, const ConstPixels& from, Extent extent, Swizzle swizzle)
{
    for_each_run(to, from, extent, PixelRun::capacity, [&](std::byte* out, const std::byte* in, u32 count) {
        Channels<Real> channels;
        unpack_run(channels, channel_mask(to.layout), from.layout, in, count, swizzle);
        pack_run(channels, to.layout, out, count);
    });
}

// Where both layouts are arrays, a run is one flat array of numbers: they are re-encoded in the source's order, which
// needs no strides, and then shuffled into the destination's.
void convert_by_element(const Pixels& to, const ConstPixels& from, Extent extent, Swizzle swizzle)
{
    const auto element_of = [](const PixelLayout& layout) {
        return PixelLayout{
            .bytes = static_cast<u8>(element_bits(layout) / 8), .kind = layout.kind, .bits = {element_bits(layout)}};
    };
    const PixelLayout from_element = element_of(from.layout), to_element = element_of(to.layout);
    const u32 elements = from.layout.bytes / from_element.bytes;
    PixelLayout between{.bytes = static_cast<u8>(elements * to_element.bytes), .kind = to.layout.kind};
    for (const u32 c : SetBits(channel_mask(from.layout))) {
        between.bits[c] = to_element.bits[0];
        between.shift[c] = from.layout.shift[c] / from_element.bytes * to_element.bytes;
    }
    const ByteShuffle shuffle = *ByteShuffle::plan(to.layout, between, swizzle);

    for_each_run(to, from, extent, max_run_length / elements, [&](std::byte* out, const std::byte* in, u32 count) {
        float numbers[max_run_length];
        std::byte encoded[sizeof numbers];
        unpack_channel(from_element, 0, in, count * elements, numbers);
        pack_channel(to_element, 0, numbers, count * elements, shuffle.is_copy() ? out : encoded);
        if (!shuffle.is_copy())
            shuffle.run(out, encoded, count);
    });
}

bool is_same_encoding(const PixelLayout& to, const PixelLayout& from, Swizzle swizzle)
{
    for (const u32 c : SetBits(channel_mask(to))) {
        const auto source = static_cast<u32>(swizzle[c]);
        if (source > 3 || from.bits[source] != to.bits[c] || from.shift[source] != to.shift[c])
            return false;
    }
    return to.kind == from.kind && to.bytes == from.bytes && fills_pixel(to);
}

} // namespace

PixelBuffer::PixelBuffer(const PixelLayout& of, Extent extent) : Pixels(tight_pixels<std::byte>(nullptr, of, extent))
{
    memory = std::make_unique<std::byte[]>(slice_pitch * extent.depth);
    data = memory.get();
}

PixelLayout channel_layout(Format format)
{
    PixelLayout layout = layout_of(format);
    if (layout.aspects() != Aspect::color)
        layout.bits[0] = layout.depth_bits ? layout.depth_bits : layout.stencil_bits;
    return layout;
}

void copy_pixels(const Pixels& to, const ConstPixels& from, Extent extent)
{
    for_each_run(
        to, from, blocks_in(to.layout, extent), whole_rows,
        [&](std::byte* out, const std::byte* in, std::size_t count) { std::memcpy(out, in, count * to.layout.bytes); });
}

void convert_pixels(const Pixels& to, const ConstPixels& from, Extent extent, Swizzle swizzle,
                    const PixelOperation* operation)
{
    const Swizzle present = {
        from.layout.bits[0] ? Channel::r : Channel::zero, from.layout.bits[1] ? Channel::g : Channel::zero,
        from.layout.bits[2] ? Channel::b : Channel::zero, from.layout.bits[3] ? Channel::a : Channel::one};
    swizzle = compose(present, swizzle);

    if (operation) {
        for_each_run(to, from, extent, PixelRun::capacity, [&](std::byte* out, const std::byte* in, u32 count) {
            PixelRun run;
            run.count = count;
            unpack_run(run.channels, 0xf, from.layout, in, count, swizzle);
            (*operation)(run);
            pack_run(run.channels, to.layout, out, count);
        });
    } else if (is_same_encoding(to.layout, from.layout, swizzle)) {
        copy_pixels(to, from, extent);
    } else if (const std::optional<ByteShuffle> shuffle = ByteShuffle::plan(to.layout, from.layout, swizzle)) {
        for_each_run(to, from, extent, whole_rows,
                     [&](std::byte* out, const std::byte* in, std::size_t count) { shuffle->run(out, in, count); });
    } else if (!fits_float(to.layout) || !fits_float(from.layout)) {
        convert_by_channel<double>(to, from, extent, swizzle);
    } else if (element_bits(to.layout) && element_bits(from.layout)) {
        convert_by_element(to, from, extent, swizzle);
    } else {
        convert_by_channel<float>(to, from, extent, swizzle);
    }
}

} // namespace eka
