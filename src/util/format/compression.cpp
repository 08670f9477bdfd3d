#include "util/format/compression.h"

#include "util/format/block_codecs.h"

#include <algorithm>
#include <cstring>

namespace eka {
namespace {

struct Codec {
    Format decoded = Format::none;
    void (*decode)(Format, const u8*, u8*) = nullptr;
    void (*encode)(Format, u8*, const u8*) = nullptr;
};

Codec codec_of(Format linear)
{
    using enum Format;
    switch (linear) {
    case bc1_rgb_unorm:
    case bc1_rgba_unorm:
    case bc2_unorm:
    case bc3_unorm: return {rgba8_unorm, decode_s3tc, encode_s3tc};
    case bc4_unorm: return {r8_unorm, decode_rgtc, encode_rgtc};
    case bc4_snorm: return {r8_snorm, decode_rgtc, encode_rgtc};
    case bc5_unorm: return {rg8_unorm, decode_rgtc, encode_rgtc};
    case bc5_snorm: return {rg8_snorm, decode_rgtc, encode_rgtc};
    case etc2_rgb8_unorm:
    case etc2_rgb8a1_unorm:
    case etc2_rgba8_unorm: return {rgba8_unorm, decode_etc2};
    case eac_r11_unorm: return {r16_unorm, decode_eac};
    case eac_r11_snorm: return {r16_snorm, decode_eac};
    case eac_rg11_unorm: return {rg16_unorm, decode_eac};
    case eac_rg11_snorm: return {rg16_snorm, decode_eac};
    default: return {};
    }
}

template <typename Visit>
void for_each_block(Extent extent, const Visit& visit)
{
    for (u32 z = 0; z < extent.depth; ++z) {
        for (u32 y = 0; y < extent.height; y += 4) {
            for (u32 x = 0; x < extent.width; x += 4)
                visit(std::size_t{x}, y, z);
        }
    }
}

} // namespace

Format decoded_format(Format compressed)
{
    return layout_of(compressed).srgb ? Format::rgba8_srgb : codec_of(compressed).decoded;
}

bool can_encode(Format compressed)
{
    return codec_of(linear_format(compressed)).encode != nullptr;
}

void decode_blocks(Format format, const Pixels& to, const ConstPixels& blocks, Extent extent)
{
    format = linear_format(format);
    const Codec codec = codec_of(format);
    const std::size_t size = to.layout.bytes;
    for_each_block(extent, [&](std::size_t x, u32 y, u32 z) {
        u8 pixels[16 * 4];
        codec.decode(format, reinterpret_cast<const u8*>(blocks.row(y / 4, z) + x / 4 * blocks.layout.bytes), pixels);
        for (u32 row = 0; row < std::min(4u, extent.height - y); ++row)
            std::memcpy(to.row(y + row, z) + x * size, pixels + 4 * size * row,
                        std::min<u32>(4, extent.width - x) * size);
    });
}

void encode_blocks(Format format, const Pixels& blocks, const ConstPixels& from, Extent extent)
{
    format = linear_format(format);
    const Codec codec = codec_of(format);
    const std::size_t size = from.layout.bytes;
    for_each_block(extent, [&](std::size_t x, u32 y, u32 z) {
        // The edge is repeated to fill a partial block, which brings in no new colour.
        u8 pixels[16 * 4];
        for (u32 i = 0; i < 16; ++i) {
            const std::byte* row = from.row(std::min(y + i / 4, extent.height - 1), z);
            std::memcpy(pixels + i * size, row + std::min<u32>(x + i % 4, extent.width - 1) * size, size);
        }
        codec.encode(format, reinterpret_cast<u8*>(blocks.row(y / 4, z) + x / 4 * blocks.layout.bytes), pixels);
    });
}

} // namespace eka
