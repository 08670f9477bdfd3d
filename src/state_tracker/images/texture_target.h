#pragma once

#include "nir_core/types.h"
#include "state_tracker/context.h"
#include "util/format/convert.h"

namespace eka::gl {

// A target's place among a unit's bindings, which a sampler's kind gives directly.
constexpr u32 binding_slot(nir::TextureDim dim, bool arrayed)
{
    return 2 * static_cast<u32>(dim) + arrayed;
}
constexpr u32 binding_slot_count = binding_slot(nir::TextureDim::multisample, true) + 1;

struct TextureTarget {
    GLenum name, proxy, binding;
    nir::TextureDim dim;
    bool arrayed;
    u8 dimensions; // The N of its glTexImageND.
    pipe::TextureTarget storage;
    Since since;

    u32 slot() const { return binding_slot(dim, arrayed); }
    u32 faces() const { return name == GL_TEXTURE_CUBE_MAP ? 6 : 1; }
    bool is_multisample() const { return dim == nir::TextureDim::multisample; }
    bool has_mipmaps() const { return dim <= nir::TextureDim::cube; }
    // Whether a framebuffer can attach all its layers at once.
    bool is_layered() const { return arrayed || dim == nir::TextureDim::d3 || dim == nir::TextureDim::cube; }

    // Between GL's dimensions and pipe's, which differ for a 1D array.
    Extent swap_layers(Extent extent) const
    {
        return name == GL_TEXTURE_1D_ARRAY ? Extent{extent.width, extent.depth, extent.height} : extent;
    }
    // The size of the image `levels` further down the mipmap chain.
    Extent minify(Extent size, u32 levels) const;
    // The length of the whole chain from an image.
    u32 level_count(Extent size) const;
    // At level 0.
    Extent max_size(const pipe::Capabilities& caps) const;
    u32 max_levels(const pipe::Capabilities& caps) const { return level_count(max_size(caps)); }
};

std::span<const TextureTarget> texture_targets();
// Null unless the context has the target.
const TextureTarget* find_texture_target(const Context& ctx, GLenum name);

// What glTexImage and its kin name: a target, a face of a cube map, or a proxy.
struct ImageTarget {
    const TextureTarget* target = nullptr;
    u32 face = 0;
    bool is_proxy = false;
};
// The target is null for any other name, GL_TEXTURE_CUBE_MAP included.
ImageTarget find_image_target(const Context& ctx, GLenum name);

} // namespace eka::gl
