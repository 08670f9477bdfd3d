// Images drawn at the raster position, and the accumulation buffer.
#pragma once

#include "state_tracker/images/image_state.h"

namespace eka::gl {

struct RasterImage {
    ConstPixels pixels;
    Extent size;
    Aspect aspect;      // Of these pixels.
    Aspect all_aspects; // Of the command.
    Swizzle swizzle;
    bool is_index;
    u32 skipped_x = 0, skipped_y = 0; // Pixels that were clipped away before these.
};

// With the pixel transfer operations and zoom. The draw framebuffer is complete.
void draw_image(Context& ctx, const RasterImage& image);
// `bits` has a byte for each bit.
void draw_bitmap(Context& ctx, ConstPixels bits, Extent size, float x, float y);

// glAccum, on a framebuffer that has the buffer.
void accumulate(Context& ctx, GLenum operation, float value, const pipe::Rect& rect);
// Does nothing where there is no such buffer.
void clear_accumulation(Context& ctx, const pipe::Rect& rect);

} // namespace eka::gl
