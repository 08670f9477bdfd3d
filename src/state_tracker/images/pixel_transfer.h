// GL's pixel transfer operations, between client pixels and images.
#pragma once

#include "state_tracker/images/client_image.h"
#include "state_tracker/images/image.h"

namespace eka::gl {

constexpr u32 max_pixel_map_size = 256;
constexpr u32 pixel_map_count = GL_PIXEL_MAP_A_TO_A - GL_PIXEL_MAP_I_TO_I + 1;

struct PixelTransfer {
    Vec4 scale = {1, 1, 1, 1}, bias{};
    float depth_scale = 1, depth_bias = 0;
    float index_shift = 0, index_offset = 0;
    float map_color = 0, map_stencil = 0;
    float zoom_x = 1, zoom_y = 1;

    bool changes(Aspect aspect) const;
};

// By GL_PIXEL_MAP_* from GL_PIXEL_MAP_I_TO_I.
struct PixelMaps : std::array<std::vector<float>, pixel_map_count> {
    PixelMaps() { fill({0.0F}); }
};

// convert_pixels with the transfer operations. `is_index` says that colours come as indices.
void transfer_pixels(const Context& ctx, Aspect aspect, const Pixels& to, const ConstPixels& from, Extent extent,
                     Swizzle swizzle, bool is_index = false);

// Fills a box of the image, as large as the client's image, in the aspects that both have.
void upload_pixels(Context& ctx, Image& image, i32 x, i32 y, i32 z, const ClientImage& source);

// glReadPixels and glGetTexImage differ in how they clamp and how they make luminance.
enum class Download : u8 { read_pixels, get_tex_image };
void download_pixels(Context& ctx, const Image& image, Aspect aspect, const pipe::Box& box, const ClientFormat& format,
                     Pixels to, Download kind);

} // namespace eka::gl
