#include "util/format/convert.h"

#include "util/half.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace eka {
namespace {

constexpr u32 max_pixel_bytes = 16;

template <typename T>
T load(const std::byte* address)
{
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <typename T>
void store(std::byte* address, T value)
{
    std::memcpy(address, &value, sizeof value);
}

// Calls `use` with the unsigned type of the word that holds a channel, that word's offset, and the shift within it.
template <typename Use>
void with_channel_word(const PixelLayout& layout, u32 channel, const Use& use)
{
    const u32 bits = layout.bits[channel];
    const u32 shift = layout.shift[channel];
    const bool whole = std::has_single_bit(bits) && bits >= 8 && shift % 8 == 0;
    const u32 word_bits = whole ? bits : std::min(8u * layout.bytes, 32u);
    const u32 offset = whole ? shift / 8 : shift / 32 * 4;
    if (word_bits == 8)
        use(u8{}, offset, shift - 8 * offset);
    else if (word_bits == 16)
        use(u16{}, offset, shift - 8 * offset);
    else
        use(u32{}, offset, shift - 8 * offset);
}

void unpack_channel(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, double* out)
{
    const u32 bits = layout.bits[channel];
    u32 raw[PixelRun::capacity];
    with_channel_word(layout, channel, [&]<typename Word>(Word, u32 offset, u32 shift) {
        for (u32 i = 0; i < count; ++i)
            raw[i] = load<Word>(from + i * layout.bytes + offset) >> shift & low_bits(bits);
    });

    const auto each = [&](auto decode) { std::transform(raw, raw + count, out, decode); };
    const auto sign_extend = [&](u32 value) { return static_cast<i32>(value << (32 - bits)) >> (32 - bits); };
    const double unorm_max = low_bits(bits);
    const double snorm_max = low_bits(bits - 1);
    switch (layout.kind) {
    case ChannelKind::unorm: each([&](u32 value) { return value / unorm_max; }); break;
    case ChannelKind::snorm: each([&](u32 value) { return std::max(sign_extend(value) / snorm_max, -1.0); }); break;
    case ChannelKind::uint: each([](u32 value) { return value; }); break;
    case ChannelKind::sint: each(sign_extend); break;
    case ChannelKind::ufloat: each([&](u32 value) { return unsigned_minifloat_to_float(value, bits - 5); }); break;
    case ChannelKind::sfloat:
        each([&](u32 value) { return bits == 16 ? half_to_float(value) : std::bit_cast<float>(value); });
        break;
    case ChannelKind::shared_exponent:
        for (u32 i = 0; i < count; ++i)
            out[i] = std::ldexp(raw[i], static_cast<int>(load<u32>(from + 4 * i) >> 27) - 15 - 9);
        break;
    }
}

// Takes NaN to `low`.
double clamp(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

u32 encode_unsigned_minifloat(double value, u32 mantissa_bits)
{
    if (value <= 0)
        return 0;
    const u32 encoded = float_to_unsigned_minifloat(static_cast<float>(value), mantissa_bits);
    // A finite number never becomes infinity.
    return std::isfinite(value) ? std::min(encoded, (31u << mantissa_bits) - 1) : encoded;
}

void pack_channel(const PixelLayout& layout, u32 channel, const double* in, u32 count, std::byte* to)
{
    const u32 bits = layout.bits[channel];
    const double unsigned_max = low_bits(bits);
    const double signed_max = low_bits(bits - 1);
    u32 raw[PixelRun::capacity];
    const auto each = [&](auto encode) {
        std::transform(in, in + count, raw,
                       [&](double value) { return static_cast<u32>(static_cast<i64>(encode(value))); });
    };
    switch (layout.kind) {
    case ChannelKind::unorm: each([&](double value) { return clamp(value, 0, 1) * unsigned_max + 0.5; }); break;
    case ChannelKind::snorm:
        each([&](double value) { return clamp(value, -1, 1) * signed_max + (value < 0 ? -0.5 : 0.5); });
        break;
    case ChannelKind::uint: each([&](double value) { return clamp(value, 0, unsigned_max); }); break;
    case ChannelKind::sint: each([&](double value) { return clamp(value, -signed_max - 1, signed_max); }); break;
    case ChannelKind::ufloat: each([&](double value) { return encode_unsigned_minifloat(value, bits - 5); }); break;
    default:
        each([&](double value) {
            const auto single = static_cast<float>(value);
            return bits == 16 ? float_to_half(single) : std::bit_cast<u32>(single);
        });
    }

    with_channel_word(layout, channel, [&]<typename Word>(Word, u32 offset, u32 shift) {
        const u32 mask = low_bits(bits) << shift;
        for (u32 i = 0; i < count; ++i) {
            std::byte* word = to + i * layout.bytes + offset;
            store(word, static_cast<Word>((load<Word>(word) & ~mask) | (raw[i] << shift & mask)));
        }
    });
}

// GL 4.6, "Encoding of Special Internal Formats".
void pack_shared_exponent(const std::array<const double*, 4>& channels, u32 count, std::byte* to)
{
    constexpr double largest = 511.0 / 512 * 65536;
    for (u32 i = 0; i < count; ++i) {
        const std::array color = {clamp(channels[0][i], 0, largest), clamp(channels[1][i], 0, largest),
                                  clamp(channels[2][i], 0, largest)};
        const double brightest = std::ranges::max(color);
        int exponent = (brightest > 0 ? std::max(std::ilogb(brightest), -16) : -16) + 16;
        const auto mantissa = [&](double value) {
            return static_cast<u32>(std::floor(std::ldexp(value, 24 - exponent) + 0.5));
        };
        exponent += mantissa(brightest) == 512;
        store(to + 4 * i, mantissa(color[0]) | mantissa(color[1]) << 9 | mantissa(color[2]) << 18 |
                              static_cast<u32>(exponent) << 27);
    }
}

bool fills_pixel(const PixelLayout& layout)
{
    return layout.bits[0] + layout.bits[1] + layout.bits[2] + layout.bits[3] == 8 * layout.bytes;
}

void convert_run(const PixelLayout& to_layout, std::byte* to, const PixelLayout& from_layout, const std::byte* from,
                 u32 count, Swizzle swizzle, const PixelOperation* operation)
{
    PixelRun run;
    run.count = count;
    for (u32 c = 0; c < 4; ++c) {
        if (!operation && !to_layout.bits[c])
            continue;
        if (swizzle[c] <= Channel::a)
            unpack_channel(from_layout, static_cast<u32>(swizzle[c]), from, count, run.channels[c]);
        else
            std::fill_n(run.channels[c], count, swizzle[c] == Channel::one);
    }
    if (operation)
        (*operation)(run);

    if (to_layout.kind == ChannelKind::shared_exponent) {
        pack_shared_exponent({run.channels[0], run.channels[1], run.channels[2]}, count, to);
        return;
    }
    // Assembled aside, since the destination may be device memory that is slow to read.
    std::byte packed[PixelRun::capacity * max_pixel_bytes];
    const std::size_t size = std::size_t{count} * to_layout.bytes;
    if (fills_pixel(to_layout))
        std::memset(packed, 0, size);
    else
        std::memcpy(packed, to, size);
    for (u32 c = 0; c < 4; ++c) {
        if (to_layout.bits[c])
            pack_channel(to_layout, c, run.channels[c], count, packed);
    }
    std::memcpy(to, packed, size);
}

// Where every channel that is written is a source channel of the same kind and size, or a constant.
struct ByteShuffle {
    std::array<u8, 4> source{}; // Bit positions within the source pixel.
    std::array<u8, 4> mask{};
    u32 constant = 0;
};

bool is_same_encoding(const PixelLayout& to, const PixelLayout& from, Swizzle swizzle)
{
    for (u32 c = 0; c < 4; ++c) {
        const auto source = static_cast<u32>(swizzle[c]);
        if (to.bits[c] && (source > 3 || from.bits[source] != to.bits[c] || from.shift[source] != to.shift[c]))
            return false;
    }
    return to.kind == from.kind && to.bytes == from.bytes && fills_pixel(to);
}

bool plan_shuffle(const PixelLayout& to, const PixelLayout& from, Swizzle swizzle, ByteShuffle& plan)
{
    if (to.kind != ChannelKind::unorm || from.kind != ChannelKind::unorm || from.bytes > 4 || !fills_pixel(to))
        return false;
    for (u32 c = 0; c < 4; ++c) {
        const auto source = static_cast<u32>(swizzle[c]);
        if (!to.bits[c])
            continue;
        if (to.bits[c] != 8 || (source <= 3 && from.bits[source] != 8))
            return false;
        if (source <= 3) {
            plan.source[to.shift[c] / 8] = from.shift[source];
            plan.mask[to.shift[c] / 8] = 0xff;
        } else if (swizzle[c] == Channel::one) {
            plan.constant |= 0xffu << to.shift[c];
        }
    }
    return true;
}

template <u32 ToBytes, u32 FromBytes>
void shuffle_row(std::byte* __restrict to, const std::byte* __restrict from, u32 count, ByteShuffle plan)
{
    for (std::size_t i = 0; i < count; ++i) {
        u32 source = 0;
        std::memcpy(&source, from + i * FromBytes, FromBytes);
        u32 result = plan.constant;
        for (u32 byte = 0; byte < ToBytes; ++byte)
            result |= (source >> plan.source[byte] & plan.mask[byte]) << 8 * byte;
        std::memcpy(to + i * ToBytes, &result, ToBytes);
    }
}

template <u32 ToBytes>
constexpr std::array shuffles_to = {shuffle_row<ToBytes, 1>, shuffle_row<ToBytes, 2>, shuffle_row<ToBytes, 3>,
                                    shuffle_row<ToBytes, 4>};
constexpr std::array shuffles = {shuffles_to<1>, shuffles_to<2>, shuffles_to<3>, shuffles_to<4>};

template <typename Convert>
void for_each_row(const Pixels& to, const ConstPixels& from, Extent extent, const Convert& convert)
{
    for (u32 z = 0; z < extent.depth; ++z) {
        for (u32 y = 0; y < extent.height; ++y)
            convert(to.row(y, z), from.row(y, z));
    }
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
    const Extent blocks = blocks_in(to.layout, extent);
    const std::size_t size = std::size_t{blocks.width} * to.layout.bytes;
    for_each_row(to, from, blocks, [&](std::byte* out, const std::byte* in) { std::memcpy(out, in, size); });
}

void convert_pixels(const Pixels& to, const ConstPixels& from, Extent extent, Swizzle swizzle,
                    const PixelOperation* operation)
{
    const Swizzle present = {
        from.layout.bits[0] ? Channel::r : Channel::zero, from.layout.bits[1] ? Channel::g : Channel::zero,
        from.layout.bits[2] ? Channel::b : Channel::zero, from.layout.bits[3] ? Channel::a : Channel::one};
    swizzle = compose(present, swizzle);

    if (!operation && is_same_encoding(to.layout, from.layout, swizzle)) {
        copy_pixels(to, from, extent);
    } else if (ByteShuffle plan; !operation && plan_shuffle(to.layout, from.layout, swizzle, plan)) {
        const auto shuffle = shuffles[to.layout.bytes - 1][from.layout.bytes - 1];
        for_each_row(to, from, extent,
                     [&](std::byte* out, const std::byte* in) { shuffle(out, in, extent.width, plan); });
    } else {
        for_each_row(to, from, extent, [&](std::byte* out, const std::byte* in) {
            for (std::size_t x = 0; x < extent.width; x += PixelRun::capacity) {
                convert_run(to.layout, out + x * to.layout.bytes, from.layout, in + x * from.layout.bytes,
                            std::min<u32>(extent.width - x, PixelRun::capacity), swizzle, operation);
            }
        });
    }
}

} // namespace eka
