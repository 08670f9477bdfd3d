// Each channel is a block of its own: two end points, then a 3-bit choice from their palette for each pixel.

#include "util/format/block_codecs.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace eka {
namespace {

int value_of(u8 byte, bool is_signed)
{
    return is_signed ? std::max<int>(static_cast<i8>(byte), -127) : byte;
}

std::array<int, 8> palette_of(const u8* block, bool is_signed)
{
    const int first = value_of(block[0], is_signed);
    const int second = value_of(block[1], is_signed);
    const bool descending = is_signed ? static_cast<i8>(block[0]) > static_cast<i8>(block[1]) : first > second;
    const int steps = descending ? 7 : 5;
    std::array<int, 8> palette = {first, second, 0, 0, 0, 0, is_signed ? -127 : 0, is_signed ? 127 : 255};
    for (int i = 1; i < steps; ++i)
        palette[i + 1] = static_cast<int>(std::lround(static_cast<float>((steps - i) * first + i * second) / steps));
    return palette;
}

} // namespace

void decode_rgtc(Format format, const u8* block, u8* pixels)
{
    const u32 channels = layout_of(format).bytes / 8;
    for (u32 c = 0; c < channels; ++c, block += 8) {
        const std::array<int, 8> palette = palette_of(block, layout_of(format).kind == ChannelKind::snorm);
        u64 choices = 0;
        std::memcpy(&choices, block + 2, 6);
        for (u32 i = 0; i < 16; ++i)
            pixels[i * channels + c] = static_cast<u8>(palette[choices >> 3 * i & 7]);
    }
}

void encode_rgtc(Format format, u8* block, const u8* pixels)
{
    const u32 channels = layout_of(format).bytes / 8;
    const bool is_signed = layout_of(format).kind == ChannelKind::snorm;
    for (u32 c = 0; c < channels; ++c, block += 8) {
        std::array<int, 16> values{};
        for (u32 i = 0; i < 16; ++i)
            values[i] = value_of(pixels[i * channels + c], is_signed);
        block[0] = static_cast<u8>(std::ranges::max(values));
        block[1] = static_cast<u8>(std::ranges::min(values));

        const std::array<int, 8> palette = palette_of(block, is_signed);
        u64 choices = 0;
        for (u32 i = 0; i < 16; ++i) {
            const auto nearest =
                std::ranges::min_element(palette, {}, [&](int entry) { return std::abs(entry - values[i]); });
            choices |= static_cast<u64>(nearest - palette.begin()) << 3 * i;
        }
        std::memcpy(block + 2, &choices, 6);
    }
}

} // namespace eka
