// One level of one face of a texture, a renderbuffer's storage, or a buffer of a window.
#pragma once

#include "state_tracker/images/internal_format.h"
#include "util/format/convert.h"

namespace eka::gl {

inline constexpr std::array each_aspect = {Aspect::color, Aspect::depth, Aspect::stencil};

struct Image {
    // Zero for a single-sampled image.
    u32 samples() const { return storage && storage->desc.samples > 1 ? storage->desc.samples : 0; }
    u32 bits(Component component) const { return format ? component_bits(*format, stored, component) : 0; }
    pipe::TextureRegion region(pipe::Box box) const
    {
        box.z += static_cast<i32>(layer);
        return {storage.get(), level, box};
    }

    const InternalFormat* format = nullptr; // Null while undefined.
    GLenum requested = GL_RGBA;             // What the program named, which on ES may be an unsized twin.
    Format stored = Format::none;
    Extent size{0, 0, 0}; // As pipe counts: a 1D array's layers are its depth.
    bool fixed_sample_locations = true;
    std::shared_ptr<pipe::Texture> storage; // Null while empty.
    u32 level = 0, layer = 0;               // Its place in `storage`.
    std::shared_ptr<PixelBuffer> blocks;    // The program's compressed data, where the device holds it decoded.
};

inline pipe::Box box_at(i32 x, i32 y, i32 z, Extent extent)
{
    return {x, y, z, static_cast<i32>(extent.width), static_cast<i32>(extent.height), static_cast<i32>(extent.depth)};
}

inline Extent extent_of(const pipe::Box& box)
{
    return {static_cast<u32>(box.width), static_cast<u32>(box.height), static_cast<u32>(box.depth)};
}

inline pipe::Box box_of(const pipe::Rect& rect, u32 layer = 0)
{
    return box_at(rect.x, rect.y, static_cast<i32>(layer), {rect.width, rect.height});
}

// Without storage.
Image describe_image(const Context& ctx, const InternalFormat& format, Extent size);
// With 2D storage of its own.
Image create_image(Context& ctx, const InternalFormat& format, Extent size, u32 samples = 1);

// The callbacks see one aspect as plain pixels: compression and multisampling are dealt with here. A box written to a
// compressed image covers whole blocks or ends at the image's edge.
void write_image(Context& ctx, Image& image, const pipe::Box& box, Aspect aspect,
                 FunctionRef<void(const Pixels&)> fill);
void read_image(Context& ctx, const Image& image, const pipe::Box& box, Aspect aspect,
                FunctionRef<void(const ConstPixels&)> use);

void write_blocks(Context& ctx, Image& image, const pipe::Box& box, const ConstPixels& blocks);
void read_blocks(Context& ctx, const Image& image, const pipe::Box& box, const Pixels& blocks);

// Copies between boxes, scaling and converting, without sRGB encoding or decoding.
pipe::Blit plain_blit(const Image& to, const pipe::Box& to_box, const Image& from, const pipe::Box& from_box,
                      Aspect aspects);

} // namespace eka::gl
