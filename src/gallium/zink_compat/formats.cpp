#include "gallium/zink_compat/formats.h"

namespace eka::zink {
namespace {

constexpr auto pixel_formats = [] {
    using enum Format;
    // clang-format off
    constexpr std::pair<Format, VkFormat> pairs[] = {
        {r8_unorm, VK_FORMAT_R8_UNORM}, {rg8_unorm, VK_FORMAT_R8G8_UNORM}, {rgba8_unorm, VK_FORMAT_R8G8B8A8_UNORM},
        {r8_snorm, VK_FORMAT_R8_SNORM}, {rg8_snorm, VK_FORMAT_R8G8_SNORM}, {rgba8_snorm, VK_FORMAT_R8G8B8A8_SNORM},
        {r8_uint, VK_FORMAT_R8_UINT}, {rg8_uint, VK_FORMAT_R8G8_UINT}, {rgba8_uint, VK_FORMAT_R8G8B8A8_UINT},
        {r8_sint, VK_FORMAT_R8_SINT}, {rg8_sint, VK_FORMAT_R8G8_SINT}, {rgba8_sint, VK_FORMAT_R8G8B8A8_SINT},
        {r16_unorm, VK_FORMAT_R16_UNORM}, {rg16_unorm, VK_FORMAT_R16G16_UNORM},
        {rgba16_unorm, VK_FORMAT_R16G16B16A16_UNORM}, {r16_snorm, VK_FORMAT_R16_SNORM},
        {rg16_snorm, VK_FORMAT_R16G16_SNORM}, {rgba16_snorm, VK_FORMAT_R16G16B16A16_SNORM},
        {r16_uint, VK_FORMAT_R16_UINT}, {rg16_uint, VK_FORMAT_R16G16_UINT}, {rgba16_uint, VK_FORMAT_R16G16B16A16_UINT},
        {r16_sint, VK_FORMAT_R16_SINT}, {rg16_sint, VK_FORMAT_R16G16_SINT}, {rgba16_sint, VK_FORMAT_R16G16B16A16_SINT},
        {r16_sfloat, VK_FORMAT_R16_SFLOAT}, {rg16_sfloat, VK_FORMAT_R16G16_SFLOAT},
        {rgba16_sfloat, VK_FORMAT_R16G16B16A16_SFLOAT}, {r32_uint, VK_FORMAT_R32_UINT},
        {rg32_uint, VK_FORMAT_R32G32_UINT}, {rgba32_uint, VK_FORMAT_R32G32B32A32_UINT},
        {rgb32_uint, VK_FORMAT_R32G32B32_UINT}, {r32_sint, VK_FORMAT_R32_SINT}, {rg32_sint, VK_FORMAT_R32G32_SINT},
        {rgba32_sint, VK_FORMAT_R32G32B32A32_SINT}, {rgb32_sint, VK_FORMAT_R32G32B32_SINT},
        {r32_sfloat, VK_FORMAT_R32_SFLOAT}, {rg32_sfloat, VK_FORMAT_R32G32_SFLOAT},
        {rgba32_sfloat, VK_FORMAT_R32G32B32A32_SFLOAT}, {rgb32_sfloat, VK_FORMAT_R32G32B32_SFLOAT},
        {r8_srgb, VK_FORMAT_R8_SRGB}, {rg8_srgb, VK_FORMAT_R8G8_SRGB}, {rgba8_srgb, VK_FORMAT_R8G8B8A8_SRGB},
        {bgra8_unorm, VK_FORMAT_B8G8R8A8_UNORM}, {bgra8_srgb, VK_FORMAT_B8G8R8A8_SRGB},
        {r5g6b5_unorm, VK_FORMAT_R5G6B5_UNORM_PACK16}, {a2b10g10r10_unorm, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
        {a2b10g10r10_uint, VK_FORMAT_A2B10G10R10_UINT_PACK32}, {b10g11r11_ufloat, VK_FORMAT_B10G11R11_UFLOAT_PACK32},
        {e5b9g9r9_ufloat, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32}, {d16_unorm, VK_FORMAT_D16_UNORM},
        {d24_unorm, VK_FORMAT_X8_D24_UNORM_PACK32}, {d32_sfloat, VK_FORMAT_D32_SFLOAT},
        {d24_unorm_s8_uint, VK_FORMAT_D24_UNORM_S8_UINT}, {d32_sfloat_s8_uint, VK_FORMAT_D32_SFLOAT_S8_UINT},
        {s8_uint, VK_FORMAT_S8_UINT}, {bc1_rgb_unorm, VK_FORMAT_BC1_RGB_UNORM_BLOCK},
        {bc1_rgb_srgb, VK_FORMAT_BC1_RGB_SRGB_BLOCK}, {bc1_rgba_unorm, VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
        {bc1_rgba_srgb, VK_FORMAT_BC1_RGBA_SRGB_BLOCK}, {bc2_unorm, VK_FORMAT_BC2_UNORM_BLOCK},
        {bc2_srgb, VK_FORMAT_BC2_SRGB_BLOCK}, {bc3_unorm, VK_FORMAT_BC3_UNORM_BLOCK},
        {bc3_srgb, VK_FORMAT_BC3_SRGB_BLOCK}, {etc2_rgb8_unorm, VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK},
        {etc2_rgb8_srgb, VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK}, {etc2_rgb8a1_unorm, VK_FORMAT_ETC2_R8G8B8A1_UNORM_BLOCK},
        {etc2_rgb8a1_srgb, VK_FORMAT_ETC2_R8G8B8A1_SRGB_BLOCK},
        {etc2_rgba8_unorm, VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK}, {etc2_rgba8_srgb, VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK},
        {bc4_unorm, VK_FORMAT_BC4_UNORM_BLOCK}, {bc4_snorm, VK_FORMAT_BC4_SNORM_BLOCK},
        {bc5_unorm, VK_FORMAT_BC5_UNORM_BLOCK}, {bc5_snorm, VK_FORMAT_BC5_SNORM_BLOCK},
        {eac_r11_unorm, VK_FORMAT_EAC_R11_UNORM_BLOCK}, {eac_r11_snorm, VK_FORMAT_EAC_R11_SNORM_BLOCK},
        {eac_rg11_unorm, VK_FORMAT_EAC_R11G11_UNORM_BLOCK}, {eac_rg11_snorm, VK_FORMAT_EAC_R11G11_SNORM_BLOCK},
    };
    // clang-format on
    std::array<VkFormat, format_count> table{};
    for (const auto& [format, vulkan] : pairs)
        table[static_cast<u32>(format)] = vulkan;
    return table;
}();

// A type's formats for one to four components, in each way that the shader can receive them.
struct VertexFamily {
    using Sizes = std::array<VkFormat, 4>;
    Sizes to_float, normalized, integer;
};

#define EKA_SIZES(bits, kind)                                                                                          \
    {VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind, VK_FORMAT_R##bits##G##bits##B##bits##_##kind,    \
     VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind}
#define EKA_PACKED(kind)                                                                                               \
    {                                                                                                                  \
        {                                                                                                              \
            {}, {}, {}, VK_FORMAT_A2B10G10R10_##kind##_PACK32                                                          \
        }                                                                                                              \
    }

// In the order of pipe::VertexType.
constexpr VertexFamily vertex_families[] = {
    {EKA_SIZES(8, USCALED), EKA_SIZES(8, UNORM), EKA_SIZES(8, UINT)},
    {EKA_SIZES(8, SSCALED), EKA_SIZES(8, SNORM), EKA_SIZES(8, SINT)},
    {EKA_SIZES(16, USCALED), EKA_SIZES(16, UNORM), EKA_SIZES(16, UINT)},
    {EKA_SIZES(16, SSCALED), EKA_SIZES(16, SNORM), EKA_SIZES(16, SINT)},
    {{}, {}, EKA_SIZES(32, UINT)},
    {{}, {}, EKA_SIZES(32, SINT)},
    {EKA_SIZES(16, SFLOAT), EKA_SIZES(16, SFLOAT), {}},
    {EKA_SIZES(32, SFLOAT), EKA_SIZES(32, SFLOAT), {}},
    {}, // Vulkan does not convert doubles,
    {}, // or fixed point.
    {EKA_PACKED(USCALED), EKA_PACKED(UNORM), {}},
    {EKA_PACKED(SSCALED), EKA_PACKED(SNORM), {}},
    {{{{}, {}, VK_FORMAT_B10G11R11_UFLOAT_PACK32}}, {}, {}},
};
#undef EKA_SIZES
#undef EKA_PACKED

VkFormat swap_red_and_blue(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM: return VK_FORMAT_B8G8R8A8_UNORM;
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32: return VK_FORMAT_A2R10G10B10_UNORM_PACK32;
    case VK_FORMAT_A2B10G10R10_SNORM_PACK32: return VK_FORMAT_A2R10G10B10_SNORM_PACK32;
    default: return VK_FORMAT_UNDEFINED;
    }
}

} // namespace

VkFormat vulkan_format(Format format)
{
    return pixel_formats[static_cast<u32>(format)];
}

VkFormat vulkan_format(pipe::VertexFormat format)
{
    constexpr VertexFamily::Sizes VertexFamily::* by_conversion[] = {&VertexFamily::to_float, &VertexFamily::normalized,
                                                                     &VertexFamily::integer};
    const VertexFamily& family = vertex_families[static_cast<u32>(format.type)];
    const VkFormat rgba = (family.*by_conversion[static_cast<u32>(format.conversion)])[format.components - 1];
    return format.bgra ? swap_red_and_blue(rgba) : rgba;
}

Format twin_format(Format format)
{
    static const auto twins = [] {
        std::array<Format, format_count> table{};
        for (u32 index = 0; index < format_count; ++index) {
            if (format_layouts[index].srgb) {
                table[index] = linear_format(static_cast<Format>(index));
                table[static_cast<u32>(table[index])] = static_cast<Format>(index);
            }
        }
        return table;
    }();
    return twins[static_cast<u32>(format)];
}

} // namespace eka::zink
