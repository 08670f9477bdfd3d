// One block of each compressed format. Its 16 pixels are in decoded_format(), row by row.
#pragma once

#include "util/format/format.h"

namespace eka {

void decode_s3tc(Format linear, const u8* block, u8* pixels);
void encode_s3tc(Format linear, u8* block, const u8* pixels);

void decode_rgtc(Format format, const u8* block, u8* pixels);
void encode_rgtc(Format format, u8* block, const u8* pixels);

void decode_etc2(Format linear, const u8* block, u8* pixels);
void decode_eac(Format format, const u8* block, u8* pixels);

} // namespace eka
