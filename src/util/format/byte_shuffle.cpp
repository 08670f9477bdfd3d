#include "util/format/byte_shuffle.h"

#include "util/format/layout_traits.h"
#include "util/format/vectorized.h"

#include <algorithm>
#include <cstring>

namespace eka {
namespace {

using Vector = u8 __attribute__((vector_size(16)));

u32 encoded_one(ChannelKind kind, u32 bits)
{
    switch (kind) {
    case ChannelKind::unorm: return low_bits(bits);
    case ChannelKind::snorm: return low_bits(bits - 1);
    case ChannelKind::sfloat: return bits == 16 ? 0x3c00 : std::bit_cast<u32>(1.0F);
    default: return 1;
    }
}

Vector pick(Vector bytes, Vector positions)
{
#ifdef __clang__
    Vector picked;
    for (u32 i = 0; i < sizeof picked; ++i)
        picked[i] = bytes[positions[i] & 15];
    return picked;
#else
    return __builtin_shuffle(bytes, positions);
#endif
}

// Each step writes a whole vector, of which the next step overwrites all but `to_step` bytes.
EKA_VECTORIZED void shuffle_vectors(std::byte* to, const std::byte* from, std::size_t steps, u32 to_step, u32 from_step,
                                    Vector source, Vector mask, Vector constant)
{
    for (; steps > 0; --steps, to += to_step, from += from_step) {
        Vector bytes;
        std::memcpy(&bytes, from, sizeof bytes);
        bytes = (pick(bytes, source) & mask) | constant;
        std::memcpy(to, &bytes, sizeof bytes);
    }
}

} // namespace

std::optional<ByteShuffle> ByteShuffle::plan(const PixelLayout& to, const PixelLayout& from, Swizzle swizzle)
{
    if (to.kind != from.kind || !element_bits(to))
        return std::nullopt;
    ByteShuffle shuffle;
    shuffle.to_bytes_ = to.bytes;
    shuffle.from_bytes_ = from.bytes;
    shuffle.is_copy_ = to.bytes == from.bytes;
    const u32 pixels = vector_size / std::max(to.bytes, from.bytes);
    for (u32 c = 0; c < 4; ++c) {
        const auto channel = static_cast<u32>(swizzle[c]);
        const bool is_read = swizzle[c] <= Channel::a;
        if (to.bits[c] && is_read && (from.bits[channel] != to.bits[c] || from.shift[channel] % 8 != 0))
            return std::nullopt;
        shuffle.is_copy_ &= !to.bits[c] || (is_read && from.shift[channel] == to.shift[c]);
        for (u32 byte = 0; byte < to.bits[c] / 8u; ++byte) {
            for (u32 pixel = 0; pixel < pixels; ++pixel) {
                const u32 position = pixel * to.bytes + to.shift[c] / 8 + byte;
                if (is_read) {
                    shuffle.source_[position] = pixel * from.bytes + from.shift[channel] / 8 + byte;
                    shuffle.mask_[position] = 0xff;
                } else if (swizzle[c] == Channel::one) {
                    shuffle.constant_[position] = encoded_one(to.kind, to.bits[c]) >> 8 * byte;
                }
            }
        }
    }
    return shuffle;
}

void ByteShuffle::run(std::byte* to, const std::byte* from, std::size_t pixels) const
{
    // Vectors stop where one would reach past either row.
    const u32 per_step = vector_size / std::max(to_bytes_, from_bytes_);
    const u32 reach = divide_round_up(vector_size, std::min(to_bytes_, from_bytes_));
    const std::size_t steps = pixels < reach ? 0 : (pixels - reach) / per_step + 1;
    shuffle_vectors(to, from, steps, per_step * to_bytes_, per_step * from_bytes_, std::bit_cast<Vector>(source_),
                    std::bit_cast<Vector>(mask_), std::bit_cast<Vector>(constant_));
    for (std::size_t pixel = steps * per_step; pixel < pixels; ++pixel) {
        for (u32 i = 0; i < to_bytes_; ++i)
            to[pixel * to_bytes_ + i] =
                (from[pixel * from_bytes_ + source_[i]] & std::byte{mask_[i]}) | std::byte{constant_[i]};
    }
}

} // namespace eka
