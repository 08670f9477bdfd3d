#include "util/format/format.h"

namespace eka {
namespace {

using enum ChannelKind;

constexpr PixelLayout packed(ChannelKind kind, std::array<u8, 4> bits, std::array<u8, 4> shift)
{
    const auto bytes = static_cast<u8>(divide_round_up(bits[0] + bits[1] + bits[2] + bits[3], 8));
    return {.bytes = bytes, .kind = kind, .bits = bits, .shift = shift};
}

constexpr PixelLayout array(u8 channels, u8 bits, ChannelKind kind)
{
    PixelLayout layout{.bytes = static_cast<u8>(channels * bits / 8), .kind = kind};
    for (u8 i = 0; i < channels; ++i) {
        layout.bits[i] = bits;
        layout.shift[i] = i * bits;
    }
    return layout;
}

constexpr PixelLayout srgb(PixelLayout layout)
{
    layout.srgb = true;
    return layout;
}

constexpr PixelLayout blocks(u8 channels, u8 bytes, ChannelKind kind)
{
    PixelLayout layout = array(channels, 8, kind);
    layout.bytes = bytes;
    layout.block_size = 4;
    return layout;
}

constexpr PixelLayout depth_stencil(ChannelKind kind, u8 depth, u8 stencil)
{
    const auto bytes = static_cast<u8>(std::bit_ceil(static_cast<u32>(depth + stencil) / 8));
    return {.bytes = bytes, .kind = kind, .depth_bits = depth, .stencil_bits = stencil};
}

#define EKA_FORMAT_NAME(name, layout) #name,
constexpr std::string_view names[] = {"none", EKA_FORMATS(EKA_FORMAT_NAME)};

} // namespace

#define EKA_FORMAT_LAYOUT(name, layout) layout,
constexpr std::array<PixelLayout, format_count> format_layouts = {PixelLayout{}, EKA_FORMATS(EKA_FORMAT_LAYOUT)};

std::string_view name_of(Format format)
{
    return names[static_cast<u32>(format)];
}

// Compressed formats share layouts, so the search takes the nearest: an sRGB format follows its linear twin.
Format linear_format(Format format)
{
    PixelLayout wanted = layout_of(format);
    wanted.srgb = false;
    u32 position = static_cast<u32>(format);
    while (format_layouts[position] != wanted)
        --position;
    return static_cast<Format>(position);
}

Format srgb_format(Format format)
{
    for (u32 position = static_cast<u32>(format); position < format_count; ++position) {
        if (format_layouts[position] == srgb(layout_of(format)))
            return static_cast<Format>(position);
    }
    return Format::none;
}

Format plane_format(Format format, Aspect aspect)
{
    if (aspect == Aspect::stencil)
        return Format::s8_uint;
    if (format == Format::d24_unorm_s8_uint)
        return Format::d24_unorm;
    return format == Format::d32_sfloat_s8_uint ? Format::d32_sfloat : format;
}

} // namespace eka
