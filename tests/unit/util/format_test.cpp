#include "util/format/compression.h"
#include "util/half.h"

#include <cmath>
#include <gmock/gmock.h>

namespace eka {
namespace {

using testing::ElementsAre;
using Bytes = std::vector<u8>;

template <typename T>
Pixels pixels_of(std::vector<T>& data, Format format, Extent extent)
{
    return tight_pixels(reinterpret_cast<std::byte*>(data.data()), channel_layout(format), extent);
}

template <typename To, typename From>
std::vector<To> convert(Format to, Format from, std::vector<From> source, Swizzle swizzle = identity_swizzle)
{
    const Extent extent{static_cast<u32>(source.size() * sizeof(From) / layout_of(from).bytes)};
    std::vector<To> result(extent.width * layout_of(to).bytes / sizeof(To));
    convert_pixels(pixels_of(result, to, extent), pixels_of(source, from, extent), extent, swizzle);
    return result;
}

Bytes decode(Format format, Bytes block)
{
    Bytes result(16 * layout_of(decoded_format(format)).bytes);
    decode_blocks(format, pixels_of(result, decoded_format(format), {4, 4}), pixels_of(block, format, {4, 4}), {4, 4});
    return result;
}

TEST(Half, EveryFiniteValueSurvivesARoundTrip)
{
    for (u32 half = 0; half < 0x10000; ++half) {
        if (!std::isnan(half_to_float(half))) {
            ASSERT_EQ(float_to_half(half_to_float(half)), half);
        }
    }
    EXPECT_EQ(float_to_half(1 + 0x1p-11F), 0x3c00); // A tie goes to even.
    EXPECT_EQ(float_to_half(65520), 0x7c00);
}

TEST(Format, TwinsShareTheirBits)
{
    EXPECT_EQ(linear_format(Format::bc3_srgb), Format::bc3_unorm);
    EXPECT_EQ(srgb_format(Format::etc2_rgba8_unorm), Format::etc2_rgba8_srgb);
    EXPECT_EQ(srgb_format(Format::bgra8_unorm), Format::bgra8_srgb);
    EXPECT_EQ(srgb_format(Format::r16_unorm), Format::none);
}

TEST(Convert, ShufflesAndFillsBytes)
{
    using enum Channel;
    EXPECT_THAT(convert<u8>(Format::rgba8_unorm, Format::bgra8_unorm, Bytes{1, 2, 3, 4}), ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(convert<u8>(Format::rgba8_unorm, Format::r8_unorm, Bytes{7}, {r, r, g, a}), ElementsAre(7, 7, 0, 255));
}

TEST(Convert, ClampsToTheDestination)
{
    EXPECT_THAT(convert<u8>(Format::rgba8_unorm, Format::rgba32_sfloat, std::vector<float>{-1, 0.5F, 2, NAN}),
                ElementsAre(0, 128, 255, 0));
    EXPECT_THAT(convert<i8>(Format::rg8_sint, Format::rg32_uint, std::vector<u32>{5, ~0u}), ElementsAre(5, 127));
    EXPECT_THAT(convert<u32>(Format::rg32_uint, Format::rg8_sint, std::vector<i8>{-5, 5}), ElementsAre(0, 5));
}

TEST(Convert, PackedFloatsHoldWhatTheyCan)
{
    for (const Format format : {Format::b10g11r11_ufloat, Format::e5b9g9r9_ufloat}) {
        const auto packed = convert<u32>(format, Format::rgba32_sfloat, std::vector<float>{0.25F, 6, -1, 0});
        EXPECT_THAT(convert<float>(Format::rgba32_sfloat, format, packed), ElementsAre(0.25F, 6, 0, 1));
    }
}

TEST(Convert, EveryPlainFormatKeepsZeroAndOne)
{
    std::vector<float> row(200);
    for (u32 i = 0; i < row.size(); ++i)
        row[i] = i % 3 == 0;
    for (u32 i = 1; i < format_count; ++i) {
        const auto format = static_cast<Format>(i);
        if (layout_of(format).is_compressed() || layout_of(format).aspects() == Aspect::depth_stencil)
            continue;
        EXPECT_EQ(convert<float>(Format::r32_sfloat, format, convert<u8>(format, Format::r32_sfloat, row)), row)
            << name_of(format);
    }
}

// An operation forces the general route, against which the shortcuts are checked, with rows of awkward lengths.
TEST(Convert, EveryRouteGivesTheSameResult)
{
    const auto nothing = [](PixelRun&) {};
    const PixelOperation operation = nothing;
    const Swizzle swizzle = {Channel::b, Channel::r, Channel::one, Channel::a};
    const Extent extent{67, 2};
    std::vector<float> numbers(4 * extent.pixels());
    for (u32 i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<float>(i * 7 % 5) - 2;

    std::vector<Format> plain;
    for (u32 i = 1; i < format_count; ++i) {
        if (!format_layouts[i].is_compressed() && format_layouts[i].aspects() == Aspect::color)
            plain.push_back(static_cast<Format>(i));
    }
    for (const Format from : plain) {
        Bytes source = convert<u8>(from, Format::rgba32_sfloat, numbers);
        for (const Format to : plain) {
            Bytes fast(extent.pixels() * layout_of(to).bytes), general(fast.size());
            convert_pixels(pixels_of(fast, to, extent), pixels_of(source, from, extent), extent, swizzle);
            convert_pixels(pixels_of(general, to, extent), pixels_of(source, from, extent), extent, swizzle,
                           &operation);
            ASSERT_EQ(fast, general) << name_of(from) << " to " << name_of(to);
        }
    }
}

TEST(Compression, DecodesEtc2HalvesWithTheirModifiers)
{
    // Individual mode: a red left half and a blue right half, table 0, every pixel +2.
    const Bytes pixels = decode(Format::etc2_rgb8_unorm, {0x80, 0x00, 0x08, 0x00, 0, 0, 0, 0});
    EXPECT_THAT(Bytes(&pixels[0], &pixels[4]), ElementsAre(0x8a, 2, 2, 255));
    EXPECT_THAT(Bytes(&pixels[12], &pixels[16]), ElementsAre(2, 2, 0x8a, 255));
}

TEST(Compression, PartialBlocksComeBackClose)
{
    for (const Format format : {Format::bc1_rgba_unorm, Format::bc3_unorm, Format::bc4_unorm, Format::bc5_snorm}) {
        const Format plain = decoded_format(format);
        const Extent extent{5, 3};
        Bytes source(extent.pixels() * layout_of(plain).bytes), back(source.size()),
            blocks(2 * layout_of(format).bytes);
        for (u32 i = 0; i < source.size(); ++i)
            source[i] = i % layout_of(plain).bytes == 3 ? 255 : i / layout_of(plain).bytes % 2 * 99;
        encode_blocks(format, pixels_of(blocks, format, extent), pixels_of(source, plain, extent), extent);
        decode_blocks(format, pixels_of(back, plain, extent), pixels_of(blocks, format, extent), extent);
        for (u32 i = 0; i < source.size(); ++i)
            EXPECT_NEAR(back[i], source[i], 4) << name_of(format) << " byte " << i;
    }
}

} // namespace
} // namespace eka
