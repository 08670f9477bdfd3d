// glDrawPixels, glCopyPixels and glBitmap: fragments made from an image, with the raster position's attributes,
// which pass through the current fragment shader or fixed function and every per-fragment operation.
#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

struct WindowRectangle {
    enum class Source : u8 {
        color,  // The texel is the primary colour.
        bitmap, // A texel whose red is zero makes no fragment.
        depth,  // The texel's red is the depth.
    };

    Source source = Source::color;
    pipe::TextureBinding texture;         // A 2D view of floats.
    float x0 = 0, y0 = 0, x1 = 0, y1 = 0; // Window coordinates, in either order.
    float s0 = 0, t0 = 0, s1 = 1, t1 = 1; // The texture coordinates at those corners.
};

// Fails as a draw does for an incomplete framebuffer, and honours conditional rendering and rasterizer discard.
void draw_window_rectangle(Context& ctx, const WindowRectangle& rectangle);

} // namespace eka::gl
