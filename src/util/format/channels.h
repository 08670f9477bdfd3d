// One channel of a run of pixels, to and from numbers. Floats serve channels of up to 16 bits and 32-bit floats;
// doubles serve all.
#pragma once

#include "util/format/format.h"

namespace eka {

constexpr u32 max_run_length = 256;

void unpack_channel(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, float* out);
void unpack_channel(const PixelLayout& layout, u32 channel, const std::byte* from, u32 count, double* out);

// Clamps to what the channel holds, and keeps the pixels' other bits. Not for a shared exponent.
void pack_channel(const PixelLayout& layout, u32 channel, const float* in, u32 count, std::byte* to);
void pack_channel(const PixelLayout& layout, u32 channel, const double* in, u32 count, std::byte* to);

// One pixel of e5b9g9r9_ufloat.
u32 pack_shared_exponent(double red, double green, double blue);

} // namespace eka
