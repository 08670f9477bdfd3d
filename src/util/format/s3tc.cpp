// S3TC through libsquish, which is loaded on first use because it brings the shared C++ runtime with it.

#include "util/format/block_codecs.h"
#include "util/log.h"

#include <algorithm>
#include <dlfcn.h>
#include <new>
#include <squish.h>

namespace eka {
namespace {

template <typename Function>
Function* load_from_squish(const char* symbol)
{
    void* library = dlopen("libsquish.so.0", RTLD_NOW | RTLD_LOCAL);
    void* function = library ? dlsym(library, symbol) : nullptr;
    if (!function) {
        log_error(dlerror());
        throw std::bad_alloc();
    }
    return reinterpret_cast<Function*>(function);
}

int flags_of(Format format)
{
    return format == Format::bc2_unorm ? squish::kDxt3 : format == Format::bc3_unorm ? squish::kDxt5 : squish::kDxt1;
}

void make_opaque(u8* pixels)
{
    for (u32 i = 0; i < 16; ++i)
        pixels[4 * i + 3] = 0xff;
}

} // namespace

void decode_s3tc(Format linear, const u8* block, u8* pixels)
{
    static auto* const decompress = load_from_squish<decltype(squish::Decompress)>("_ZN6squish10DecompressEPhPKvi");
    decompress(pixels, block, flags_of(linear));
    if (linear == Format::bc1_rgb_unorm)
        make_opaque(pixels);
}

void encode_s3tc(Format linear, u8* block, const u8* pixels)
{
    static auto* const compress =
        load_from_squish<decltype(squish::CompressMasked)>("_ZN6squish14CompressMaskedEPKhiPviPf");
    u8 source[16 * 4];
    std::copy_n(pixels, sizeof source, source);
    if (linear == Format::bc1_rgb_unorm)
        make_opaque(source);
    compress(source, 0xffff, block, flags_of(linear) | squish::kColourRangeFit, nullptr);
}

} // namespace eka
