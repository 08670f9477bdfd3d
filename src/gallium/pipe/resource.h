// The objects that a driver makes. All belong to the screen and may be used by any of its contexts. Destroying one
// is always safe: the driver keeps what submitted work still needs.
#pragma once

#include "util/format/format.h"

#include <memory>

namespace eka::pipe {

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;
};

enum class BufferUsage : u8 { immutable, dynamic, stream, readback };

// Any buffer can be bound anywhere. New contents are zero.
struct Buffer : Object {
    u64 size = 0;
};

struct BufferRange {
    Buffer* buffer = nullptr; // Null reads as zero and drops writes.
    u64 offset = 0;
    u64 size = 0; // Within the buffer.
};

enum class TextureTarget : u8 { tex_1d, tex_1d_array, tex_2d, tex_2d_array, tex_3d, cube, cube_array };

enum class FormatUse : u8 { none = 0, sample = 1, filter = 2, render = 4, blend = 8, texel_buffer = 16, storage = 32 };
void enable_flags(FormatUse);

struct TextureDesc {
    TextureTarget target = TextureTarget::tex_2d;
    Format format = Format::none;
    u32 width = 1;
    u32 height = 1;
    u32 depth = 1; // Slices of a 3D texture; layers otherwise, also of a 1D array. A cube has six layers.
    u32 levels = 1;
    u32 samples = 1;

    bool operator==(const TextureDesc&) const = default;
};

// Usable in every way that its format allows. Row 0 is window coordinate y = 0, for windows too: presentation flips.
struct Texture : Object, std::enable_shared_from_this<Texture> {
    TextureDesc desc;
};

// z and depth count slices or layers.
struct Box {
    i32 x = 0, y = 0, z = 0;
    i32 width = 1, height = 1, depth = 1;
};

struct ViewDesc {
    TextureTarget target = TextureTarget::tex_2d;
    Format format = Format::none; // The texture's, or its linear or sRGB twin.
    Aspect aspect = Aspect::color;
    Swizzle swizzle = identity_swizzle; // Depth and stencil, and a comparison's result, are read as red.
    u32 first_level = 0, levels = 1;
    u32 first_layer = 0, layers = 1;

    bool operator==(const ViewDesc&) const = default;
};

// What a shader samples: part of a texture, or a range of a buffer. It keeps that resource alive, and follows a
// buffer whose storage the driver renames.
struct TextureView : Object {};

struct SurfaceDesc {
    Format format = Format::none; // The texture's, or its linear or sRGB twin.
    u32 level = 0;
    u32 first_layer = 0, layers = 1; // Or slices of a 3D texture.

    bool operator==(const SurfaceDesc&) const = default;
};

// What is rendered to.
struct Surface : Object {
    std::shared_ptr<Texture> texture;
    SurfaceDesc desc;
};

enum class CompareFunc : u8 { never, less, equal, less_equal, greater, not_equal, greater_equal, always };
enum class Filter : u8 { nearest, linear };
enum class MipFilter : u8 { nearest, linear, none };
enum class Wrap : u8 { repeat, mirrored_repeat, clamp_to_edge, clamp_to_border, mirror_clamp_to_edge };

// Floats, or integers where the format holds integers.
union Color {
    float f[4];
    u32 u[4];
    i32 i[4];
};

struct SamplerDesc {
    Filter min_filter = Filter::nearest;
    Filter mag_filter = Filter::nearest;
    MipFilter mip_filter = MipFilter::none;
    std::array<Wrap, 3> wrap{};
    bool compare = false;
    CompareFunc compare_func = CompareFunc::never;
    bool seamless_cube = true;
    bool integer_border = false;
    float lod_bias = 0, min_lod = 0, max_lod = 1000;
    float max_anisotropy = 1;
    std::array<u32, 4> border{}; // The bits of a Color in the format's own channels; the view's swizzle follows.

    bool operator==(const SamplerDesc&) const = default;
};

struct Sampler : Object {};

struct Fence : Object {
    // From any thread. True once the work has finished.
    virtual bool wait(u64 timeout_ns) = 0;
};

} // namespace eka::pipe
