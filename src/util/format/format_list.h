// The pixel formats that a driver may store, each with its layout. Names follow Vulkan's: channels of equal size
// are listed in memory order, and those of a packed word from its highest bits down.
#pragma once

// clang-format off
#define EKA_FORMATS(X) \
    X(r8_unorm, array(1, 8, unorm)) \
    X(rg8_unorm, array(2, 8, unorm)) \
    X(rgba8_unorm, array(4, 8, unorm)) \
    X(r8_snorm, array(1, 8, snorm)) \
    X(rg8_snorm, array(2, 8, snorm)) \
    X(rgba8_snorm, array(4, 8, snorm)) \
    X(r8_uint, array(1, 8, uint)) \
    X(rg8_uint, array(2, 8, uint)) \
    X(rgba8_uint, array(4, 8, uint)) \
    X(r8_sint, array(1, 8, sint)) \
    X(rg8_sint, array(2, 8, sint)) \
    X(rgba8_sint, array(4, 8, sint)) \
    X(r16_unorm, array(1, 16, unorm)) \
    X(rg16_unorm, array(2, 16, unorm)) \
    X(rgba16_unorm, array(4, 16, unorm)) \
    X(r16_snorm, array(1, 16, snorm)) \
    X(rg16_snorm, array(2, 16, snorm)) \
    X(rgba16_snorm, array(4, 16, snorm)) \
    X(r16_uint, array(1, 16, uint)) \
    X(rg16_uint, array(2, 16, uint)) \
    X(rgba16_uint, array(4, 16, uint)) \
    X(r16_sint, array(1, 16, sint)) \
    X(rg16_sint, array(2, 16, sint)) \
    X(rgba16_sint, array(4, 16, sint)) \
    X(r16_sfloat, array(1, 16, sfloat)) \
    X(rg16_sfloat, array(2, 16, sfloat)) \
    X(rgba16_sfloat, array(4, 16, sfloat)) \
    X(r32_uint, array(1, 32, uint)) \
    X(rg32_uint, array(2, 32, uint)) \
    X(rgba32_uint, array(4, 32, uint)) \
    X(rgb32_uint, array(3, 32, uint)) \
    X(r32_sint, array(1, 32, sint)) \
    X(rg32_sint, array(2, 32, sint)) \
    X(rgba32_sint, array(4, 32, sint)) \
    X(rgb32_sint, array(3, 32, sint)) \
    X(r32_sfloat, array(1, 32, sfloat)) \
    X(rg32_sfloat, array(2, 32, sfloat)) \
    X(rgba32_sfloat, array(4, 32, sfloat)) \
    X(rgb32_sfloat, array(3, 32, sfloat)) \
    X(r8_srgb, srgb(array(1, 8, unorm))) \
    X(rg8_srgb, srgb(array(2, 8, unorm))) \
    X(rgba8_srgb, srgb(array(4, 8, unorm))) \
    X(bgra8_unorm, packed(unorm, {8, 8, 8, 8}, {16, 8, 0, 24})) \
    X(bgra8_srgb, srgb(packed(unorm, {8, 8, 8, 8}, {16, 8, 0, 24}))) \
    X(r5g6b5_unorm, packed(unorm, {5, 6, 5, 0}, {11, 5, 0, 0})) \
    X(a2b10g10r10_unorm, packed(unorm, {10, 10, 10, 2}, {0, 10, 20, 30})) \
    X(a2b10g10r10_uint, packed(uint, {10, 10, 10, 2}, {0, 10, 20, 30})) \
    X(b10g11r11_ufloat, packed(ufloat, {11, 11, 10, 0}, {0, 11, 22, 0})) \
    X(e5b9g9r9_ufloat, packed(shared_exponent, {9, 9, 9, 0}, {0, 9, 18, 0})) \
    X(d16_unorm, depth_stencil(unorm, 16, 0)) \
    X(d24_unorm, depth_stencil(unorm, 24, 0)) \
    X(d32_sfloat, depth_stencil(sfloat, 32, 0)) \
    X(d24_unorm_s8_uint, depth_stencil(unorm, 24, 8)) \
    X(d32_sfloat_s8_uint, depth_stencil(sfloat, 32, 8)) \
    X(s8_uint, depth_stencil(uint, 0, 8)) \
    X(bc1_rgb_unorm, blocks(3, 8, unorm)) \
    X(bc1_rgb_srgb, srgb(blocks(3, 8, unorm))) \
    X(bc1_rgba_unorm, blocks(4, 8, unorm)) \
    X(bc1_rgba_srgb, srgb(blocks(4, 8, unorm))) \
    X(bc2_unorm, blocks(4, 16, unorm)) \
    X(bc2_srgb, srgb(blocks(4, 16, unorm))) \
    X(bc3_unorm, blocks(4, 16, unorm)) \
    X(bc3_srgb, srgb(blocks(4, 16, unorm))) \
    X(etc2_rgb8_unorm, blocks(3, 8, unorm)) \
    X(etc2_rgb8_srgb, srgb(blocks(3, 8, unorm))) \
    X(etc2_rgb8a1_unorm, blocks(4, 8, unorm)) \
    X(etc2_rgb8a1_srgb, srgb(blocks(4, 8, unorm))) \
    X(etc2_rgba8_unorm, blocks(4, 16, unorm)) \
    X(etc2_rgba8_srgb, srgb(blocks(4, 16, unorm))) \
    X(bc4_unorm, blocks(1, 8, unorm)) \
    X(bc4_snorm, blocks(1, 8, snorm)) \
    X(bc5_unorm, blocks(2, 16, unorm)) \
    X(bc5_snorm, blocks(2, 16, snorm)) \
    X(eac_r11_unorm, blocks(1, 8, unorm)) \
    X(eac_r11_snorm, blocks(1, 8, snorm)) \
    X(eac_rg11_unorm, blocks(2, 16, unorm)) \
    X(eac_rg11_snorm, blocks(2, 16, snorm))
// clang-format on
