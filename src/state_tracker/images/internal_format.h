// GL's internal formats, and the device formats that store them. A channel is stored where GL's conversion from RGBA
// takes it from (luminance and intensity in red, alpha in alpha), so rendering needs no swizzle.
#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

enum class FormatTrait : u8 {
    none = 0,
    unsized = 1,
    generic_compressed = 2, // Stored uncompressed, as GL allows.
    desktop = 4,
    es = 8,
    es_renderable = 16,
    legacy = 32, // Only in the compatibility profile.
};
void enable_flags(FormatTrait);

struct InternalFormat {
    GLenum name;
    GLenum base;
    Format format; // The first choice.
    FormatTrait traits;
    std::array<GLenum, 3> es_types; // What ES uploads it from; the first is its own.

    bool is(FormatTrait trait) const { return has_any(traits, trait); }
    const PixelLayout& layout() const { return layout_of(format); }
    bool is_compressed() const { return layout().is_compressed(); }
    bool is_integer() const { return aspects() == Aspect::color && layout().is_integer(); }
    bool is_float() const { return layout().kind >= ChannelKind::sfloat; }
    Aspect aspects() const { return layout().aspects(); }
    bool has_alpha() const { return base == GL_RGBA || base == GL_ALPHA || base == GL_LUMINANCE_ALPHA; }
    // GL_FLOAT, GL_UNSIGNED_NORMALIZED and so on.
    GLenum component_type() const;
};

std::span<const InternalFormat> internal_formats();
// Null unless the context has the format.
const InternalFormat* find_internal_format(const Context& ctx, GLenum name);
// For the driver's own images, whatever the API.
const InternalFormat& internal_format(GLenum name);
// The sized format that an unsized one means on ES for a type, or null.
const InternalFormat* effective_es_format(GLenum base, GLenum type);
// What GL_COMPRESSED_TEXTURE_FORMATS lists.
std::vector<GLenum> general_compressed_formats(const Context& ctx);

Format choose_storage(const pipe::Screen& screen, const InternalFormat& format);
bool is_renderable(const Context& ctx, const InternalFormat& format);

// How a shader sees a base format's channels, and how glReadPixels and glGetTexImage do.
Swizzle sampling_swizzle(GLenum base);
Swizzle reading_swizzle(GLenum base);
// What a copy on the device needs; the identity wherever that will do, since it is the fast case.
Swizzle copying_swizzle(const InternalFormat& from, const InternalFormat& to);

enum class Component : u8 { red, green, blue, alpha, luminance, intensity, depth, stencil };
u32 component_bits(const InternalFormat& format, Format stored, Component component);

// The sample counts above 1 that the format can have, as pipe::Screen gives them.
u32 multisample_counts(const Context& ctx, const InternalFormat& format);
// The least of them that is at least `requested`. Fails where there is none.
u32 choose_samples(const Context& ctx, const InternalFormat& format, u32 requested);
// GL_MAX_SAMPLES.
u32 max_samples(const Context& ctx);

} // namespace eka::gl
