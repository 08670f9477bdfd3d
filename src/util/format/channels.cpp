#include "util/format/channels.h"

#include "util/format/vectorized.h"
#include "util/half.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace eka {
namespace {

template <typename T>
T load(const std::byte* address)
{
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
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

// Takes NaN to `low`.
template <typename Real>
Real clamp(Real value, std::type_identity_t<Real> low, std::type_identity_t<Real> high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

u32 encode_unsigned_minifloat(float value, u32 mantissa_bits)
{
    const u32 encoded = float_to_unsigned_minifloat(value, mantissa_bits);
    // A finite number never becomes infinity.
    return value <= 0 ? 0 : std::isfinite(value) ? std::min(encoded, (31u << mantissa_bits) - 1) : encoded;
}

// An integer as wide as the numbers' significands need, and no wider, since narrow conversions are faster.
template <typename Real>
using Whole = std::conditional_t<sizeof(Real) == 4, i32, i64>;

template <typename Real>
void unpack(const PixelLayout& layout, u32 channel, const std::byte* from, std::size_t count, Real* out)
{
    const u32 bits = layout.bits[channel];
    u32 raw[max_run_length];
    with_channel_word(layout, channel, [&]<typename Word>(Word, u32 offset, u32 shift) {
        const auto gather = [&, mask = low_bits(bits)](std::size_t stride) {
            for (std::size_t i = 0; i < count; ++i)
                raw[i] = load<Word>(from + i * stride + offset) >> shift & mask;
        };
        // The first call's stride is a constant, which lets its loop use vectors.
        layout.bytes == sizeof(Word) ? gather(sizeof(Word)) : gather(layout.bytes);
    });

    const auto each = [&](auto decode) { std::transform(raw, raw + count, out, decode); };
    const auto unsigned_value = [](u32 value) { return static_cast<Real>(static_cast<Whole<Real>>(value)); };
    const auto signed_value = [=](u32 value) {
        return static_cast<Real>(static_cast<i32>(value << (32 - bits)) >> (32 - bits));
    };
    const Real unsigned_max = unsigned_value(low_bits(bits)), signed_max = unsigned_value(low_bits(bits - 1));
    switch (layout.kind) {
    case ChannelKind::unorm: return each([=](u32 value) { return unsigned_value(value) / unsigned_max; });
    case ChannelKind::snorm: return each([=](u32 value) { return clamp(signed_value(value) / signed_max, -1, 1); });
    case ChannelKind::uint: return each(unsigned_value);
    case ChannelKind::sint: return each(signed_value);
    case ChannelKind::ufloat: return each([=](u32 value) { return unsigned_minifloat_to_float(value, bits - 5); });
    case ChannelKind::sfloat:
        if (bits == 16)
            return each([](u32 value) { return half_to_float(value); });
        return each([](u32 value) { return std::bit_cast<float>(value); });
    case ChannelKind::shared_exponent:
        for (std::size_t i = 0; i < count; ++i)
            out[i] = std::ldexp(unsigned_value(raw[i]), static_cast<int>(load<u32>(from + 4 * i) >> 27) - 15 - 9);
    }
}

template <typename Real>
void encode(ChannelKind kind, u32 bits, const Real* in, std::size_t count, u32* raw)
{
    const auto each = [&](auto encode_one) { std::transform(in, in + count, raw, encode_one); };
    const auto whole = [](Real value) { return static_cast<u32>(static_cast<Whole<Real>>(value)); };
    const auto unsigned_max = static_cast<Real>(low_bits(bits)), signed_max = static_cast<Real>(low_bits(bits - 1));
    constexpr Real half = 0.5;
    switch (kind) {
    case ChannelKind::unorm: return each([=](Real value) { return whole(clamp(value, 0, 1) * unsigned_max + half); });
    case ChannelKind::snorm:
        return each([=](Real value) { return whole(clamp(value, -1, 1) * signed_max + (value < 0 ? -half : half)); });
    case ChannelKind::uint: return each([=](Real value) { return whole(clamp(value, 0, unsigned_max)); });
    case ChannelKind::sint: return each([=](Real value) { return whole(clamp(value, -signed_max - 1, signed_max)); });
    case ChannelKind::ufloat:
        return each([=](Real value) { return encode_unsigned_minifloat(static_cast<float>(value), bits - 5); });
    default:
        if (bits == 16)
            return each([](Real value) { return float_to_half(static_cast<float>(value)); });
        return each([](Real value) { return std::bit_cast<u32>(static_cast<float>(value)); });
    }
}

template <typename Real>
void pack(const PixelLayout& layout, u32 channel, const Real* in, std::size_t count, std::byte* to)
{
    const u32 bits = layout.bits[channel];
    u32 raw[max_run_length];
    encode(layout.kind, bits, in, count, raw);
    with_channel_word(layout, channel, [&]<typename Word>(Word, u32 offset, u32 shift) {
        const auto scatter = [&](std::size_t stride, u32 kept) {
            for (std::size_t i = 0; i < count; ++i) {
                std::byte* address = to + i * stride + offset;
                const auto word =
                    static_cast<Word>((kept ? load<Word>(address) & kept : 0) | (raw[i] << shift & ~kept));
                std::memcpy(address, &word, sizeof word);
            }
        };
        if (bits == 8u * layout.bytes)
            scatter(sizeof(Word), 0);
        else if (const u32 kept = ~(low_bits(bits) << shift); layout.bytes == sizeof(Word))
            scatter(sizeof(Word), kept);
        else
            scatter(layout.bytes, kept);
    });
}

EKA_VECTORIZED void unpack_floats(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, float* out)
{
    unpack(layout, channel, from, count, out);
}

EKA_VECTORIZED void pack_floats(const PixelLayout& layout, u32 channel, const float* in, u32 count, std::byte* to)
{
    pack(layout, channel, in, count, to);
}

} // namespace

void unpack_channel(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, float* out)
{
    unpack_floats(layout, channel, from, count, out);
}

void unpack_channel(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, double* out)
{
    unpack(layout, channel, from, count, out);
}

void pack_channel(const PixelLayout& layout, u32 channel, const float* in, u32 count, std::byte* to)
{
    pack_floats(layout, channel, in, count, to);
}

void pack_channel(const PixelLayout& layout, u32 channel, const double* in, u32 count, std::byte* to)
{
    pack(layout, channel, in, count, to);
}

// GL 4.6, "Encoding of Special Internal Formats".
u32 pack_shared_exponent(double red, double green, double blue)
{
    constexpr double largest = 511.0 / 512 * 65536;
    const std::array color = {clamp(red, 0, largest), clamp(green, 0, largest), clamp(blue, 0, largest)};
    const double brightest = std::ranges::max(color);
    int exponent = (brightest > 0 ? std::max(std::ilogb(brightest), -16) : -16) + 16;
    const auto mantissa = [&](double value) {
        return static_cast<u32>(std::floor(std::ldexp(value, 24 - exponent) + 0.5));
    };
    exponent += mantissa(brightest) == 512;
    return mantissa(color[0]) | mantissa(color[1]) << 9 | mantissa(color[2]) << 18 | static_cast<u32>(exponent) << 27;
}

} // namespace eka
