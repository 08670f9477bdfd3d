// OpenGL ES 3.2, "ETC Compressed Texture Image Formats". Bit numbers are the specification's, in a big-endian word,
// and a block numbers its pixels down each column.

#include "util/format/block_codecs.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace eka {
namespace {

using Rgb = std::array<int, 3>;

class Bits {
public:
    explicit Bits(const u8* block)
    {
        for (u32 i = 0; i < 8; ++i)
            word_ = word_ << 8 | block[i];
    }
    int operator()(u32 high, u32 low) const { return static_cast<int>(word_ >> low & low_bits(high - low + 1)); }
    int operator()(u32 bit) const { return (*this)(bit, bit); }

private:
    u64 word_ = 0;
};

int widen(int value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

Rgb widen(Rgb color, int bits)
{
    return {widen(color[0], bits), widen(color[1], bits), widen(color[2], bits)};
}

Rgb brighten(Rgb color, int amount)
{
    return {color[0] + amount, color[1] + amount, color[2] + amount};
}

template <typename ColorAt>
void fill_block(Bits bits, bool opaque, u8* pixels, const ColorAt& color_at)
{
    for (int i = 0; i < 16; ++i) {
        const int x = i % 4, y = i / 4;
        const int choice = bits(16 + 4 * x + y) << 1 | bits(4 * x + y);
        const bool visible = opaque || choice != 2;
        const Rgb color = visible ? color_at(x, y, choice) : Rgb{};
        for (int c = 0; c < 3; ++c)
            pixels[4 * i + c] = static_cast<u8>(std::clamp(color[c], 0, 255));
        pixels[4 * i + 3] = visible ? 255 : 0;
    }
}

void decode_halves(Bits bits, bool opaque, const std::array<Rgb, 2>& bases, u8* pixels)
{
    static constexpr int modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                            {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    fill_block(bits, opaque, pixels, [&](int x, int y, int choice) {
        const int half = (bits(32) ? y : x) / 2;
        const int size = opaque || choice != 0 ? modifiers[half ? bits(36, 34) : bits(39, 37)][choice & 1] : 0;
        return brighten(bases[half], choice & 2 ? -size : size);
    });
}

void decode_paints(Bits bits, bool opaque, bool t_mode, u8* pixels)
{
    static constexpr int distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};
    std::array<Rgb, 4> paints;
    if (t_mode) {
        const Rgb first = widen({bits(60, 59) << 2 | bits(57, 56), bits(55, 52), bits(51, 48)}, 4);
        const Rgb second = widen({bits(47, 44), bits(43, 40), bits(39, 36)}, 4);
        const int distance = distances[bits(35, 34) << 1 | bits(32)];
        paints = {first, brighten(second, distance), second, brighten(second, -distance)};
    } else {
        const Rgb first = widen({bits(62, 59), bits(58, 56) << 1 | bits(52), bits(51) << 3 | bits(49, 47)}, 4);
        const Rgb second = widen({bits(46, 43), bits(42, 39), bits(38, 35)}, 4);
        const int distance = distances[bits(34) << 2 | bits(32) << 1 | (first >= second)];
        paints = {brighten(first, distance), brighten(first, -distance), brighten(second, distance),
                  brighten(second, -distance)};
    }
    fill_block(bits, opaque, pixels, [&](int, int, int choice) { return paints[choice]; });
}

void decode_planar(Bits bits, u8* pixels)
{
    const auto corner = [](int r, int g, int b) { return Rgb{widen(r, 6), widen(g, 7), widen(b, 6)}; };
    const Rgb origin =
        corner(bits(62, 57), bits(56) << 6 | bits(54, 49), bits(48) << 5 | bits(44, 43) << 3 | bits(41, 39));
    const Rgb right = corner(bits(38, 34) << 1 | bits(32), bits(31, 25), bits(24, 19));
    const Rgb below = corner(bits(18, 13), bits(12, 6), bits(5, 0));
    fill_block(bits, true, pixels, [&](int x, int y, int) {
        Rgb color;
        for (int c = 0; c < 3; ++c)
            color[c] = (x * (right[c] - origin[c]) + y * (below[c] - origin[c]) + 4 * origin[c] + 2) >> 2;
        return color;
    });
}

void decode_color(Bits bits, bool punch_through, u8* pixels)
{
    const bool opaque = !punch_through || bits(33);
    if (!punch_through && !bits(33)) {
        decode_halves(bits, true,
                      {widen({bits(63, 60), bits(55, 52), bits(47, 44)}, 4),
                       widen({bits(59, 56), bits(51, 48), bits(43, 40)}, 4)},
                      pixels);
        return;
    }
    // A difference that overflows its channel selects one of the other modes.
    Rgb first, second;
    for (u32 c = 0; c < 3; ++c) {
        first[c] = bits(63 - 8 * c, 59 - 8 * c);
        second[c] = first[c] + (bits(58 - 8 * c, 56 - 8 * c) ^ 4) - 4;
        if (second[c] < 0 || second[c] > 31)
            return c == 2 ? decode_planar(bits, pixels) : decode_paints(bits, opaque, c == 0, pixels);
    }
    decode_halves(bits, opaque, {widen(first, 5), widen(second, 5)}, pixels);
}

int eac_modifier(Bits bits, u32 pixel)
{
    // The negative half of each table; the positive half is its complement.
    static constexpr int tables[16][4] = {{-3, -6, -9, -15}, {-3, -7, -10, -13}, {-2, -5, -8, -13}, {-2, -4, -6, -13},
                                          {-3, -6, -8, -12}, {-3, -7, -9, -11},  {-4, -7, -8, -11}, {-3, -5, -8, -11},
                                          {-2, -6, -8, -10}, {-2, -5, -8, -10},  {-2, -4, -8, -10}, {-2, -5, -7, -10},
                                          {-3, -4, -7, -10}, {-1, -2, -3, -10},  {-4, -6, -8, -9},  {-3, -5, -7, -9}};
    const u32 low = 45 - 3 * (pixel % 4 * 4 + pixel / 4);
    const int modifier = tables[bits(51, 48)][bits(low + 1, low)];
    return bits(low + 2) ? ~modifier : modifier;
}

} // namespace

void decode_etc2(Format linear, const u8* block, u8* pixels)
{
    const bool has_alpha_block = linear == Format::etc2_rgba8_unorm;
    decode_color(Bits(block + 8 * has_alpha_block), linear == Format::etc2_rgb8a1_unorm, pixels);
    if (!has_alpha_block)
        return;
    const Bits alpha(block);
    for (u32 i = 0; i < 16; ++i)
        pixels[4 * i + 3] = static_cast<u8>(std::clamp(alpha(63, 56) + alpha(55, 52) * eac_modifier(alpha, i), 0, 255));
}

void decode_eac(Format format, const u8* block, u8* pixels)
{
    const u32 channels = layout_of(format).bytes / 8;
    for (u32 c = 0; c < channels; ++c, block += 8) {
        const Bits bits(block);
        for (u32 i = 0; i < 16; ++i) {
            const int offset = eac_modifier(bits, i) * std::max(8 * bits(55, 52), 1);
            int wide = 0;
            if (layout_of(format).kind == ChannelKind::snorm) {
                const int value = std::clamp(8 * std::max<int>(static_cast<i8>(block[0]), -127) + offset, -1023, 1023);
                wide = (std::abs(value) << 5 | std::abs(value) >> 5) * (value < 0 ? -1 : 1);
            } else {
                const int value = std::clamp(8 * block[0] + 4 + offset, 0, 2047);
                wide = value << 5 | value >> 6;
            }
            const auto word = static_cast<u16>(wide);
            std::memcpy(pixels + 2 * (i * channels + c), &word, 2);
        }
    }
}

} // namespace eka
