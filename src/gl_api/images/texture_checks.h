// The checks that the commands which define or change texture images share.
#pragma once

#include "state_tracker/images/image_state.h"

namespace eka::gl {

// One level of a texture, as a command names it.
struct TextureLevel {
    Texture& texture;
    u32 face, level;
    bool is_proxy;

    const TextureTarget& target() const { return texture.target; }
    const Image& image() const { return texture.image(face, level); }
    Image& defined_image() const { return texture.defined_image(face, level); }
};

enum class Proxies : bool { refused, allowed };

// For the targets of glTexImageND.
TextureLevel texture_level(Context& ctx, u32 dimensions, GLenum target, GLint level, Proxies proxies);

Extent checked_extent(GLsizei width, GLsizei height, GLsizei depth);
// The size of an image without its border, as pipe counts. Borders are not stored.
Extent size_within_border(const Context& ctx, const TextureTarget& target, Extent size, GLint border);

void check_format_for_target(const TextureTarget& target, const InternalFormat& format);
// Whether the image can be made. For a proxy that is recorded; otherwise a size past the limits fails.
bool accept_image(Context& ctx, const TextureLevel& at, const Image& image, u32 samples = 1);

// A box within a defined image, as pipe counts.
pipe::Box checked_region(const TextureLevel& at, GLint x, GLint y, GLint z, Extent size);

// After an image has been written: the compatibility profile's GL_GENERATE_MIPMAP.
void update_mipmaps(Context& ctx, const TextureLevel& at);

} // namespace eka::gl
