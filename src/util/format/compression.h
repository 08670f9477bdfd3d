// Block-compressed formats, to and from plain pixels.
#pragma once

#include "util/format/convert.h"

namespace eka {

// The format of the plain pixels on the other side of the codec.
Format decoded_format(Format compressed);
// ETC2 and EAC are only decoded: GL does not compress to them.
bool can_encode(Format compressed);

// Extents are in pixels, and need not be whole blocks. S3TC throws std::bad_alloc when libsquish does not load.
void decode_blocks(Format format, const Pixels& to, const ConstPixels& blocks, Extent extent);
void encode_blocks(Format format, const Pixels& blocks, const ConstPixels& from, Extent extent);

} // namespace eka
