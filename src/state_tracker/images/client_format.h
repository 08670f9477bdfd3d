// The `format` and `type` arguments of pixel commands.
#pragma once

#include "state_tracker/images/internal_format.h"

namespace eka::gl {

struct ClientFormat {
    GLenum format = GL_NONE, type = GL_NONE;
    GLenum base = GL_NONE; // The format without _INTEGER.
    Aspect aspects = Aspect::color;
    bool integer = false;
    u8 element_bytes = 1;              // The unit of alignment and of byte swapping.
    PixelLayout layout;                // Of colour or depth. A bitmap's is that of its bits once widened to bytes.
    PixelLayout stencil_layout;        // Of stencil.
    Swizzle expand = identity_swizzle; // To RGBA.

    bool is_bitmap() const { return type == GL_BITMAP; }
    bool is_luminance() const { return base == GL_LUMINANCE || base == GL_LUMINANCE_ALPHA; }
    const PixelLayout& layout_for(Aspect aspect) const { return aspect == Aspect::stencil ? stencil_layout : layout; }
};

// Fails for a format or type that the context lacks, and for a pair that does not go together.
ClientFormat client_format(const Context& ctx, GLenum format, GLenum type);

bool is_integer_format(GLenum format);

// The pair that reads an internal format without loss.
std::pair<GLenum, GLenum> natural_format_and_type(const Context& ctx, const InternalFormat& format);

} // namespace eka::gl
