// The blitter's shaders, in driver form, with the layouts of their constants.
#pragma once

#include "gallium/pipe/state.h"
#include "nir_core/types.h"

namespace eka::pipe {

struct ClearKey {
    u8 targets = 0;
    std::array<nir::NumberKind, max_color_targets> kinds{};
    bool depth = false;

    auto operator<=>(const ClearKey&) const = default;
};

struct alignas(16) ClearConstants {
    std::array<Color, max_color_targets> colors;
    float depth;
};

struct BlitKey {
    Aspect aspect = Aspect::color;
    nir::TextureDim dim = nir::TextureDim::d2; // Arrayed, unless it is 3D.
    nir::NumberKind source_kind = nir::NumberKind::float_;
    nir::NumberKind destination_kind = nir::NumberKind::float_;
    bool filtered = false;
    bool per_sample = false;
    bool discards_by_bit = false;
    u8 averaged_samples = 1;

    auto operator<=>(const BlitKey&) const = default;
};

// A fragment reads the source at start + (its position - origin) * scale, in texels.
struct alignas(16) BlitConstants {
    float origin[2];
    float scale[2];
    float start[3];
    u32 stencil_bit;
    float size[3];
};

// Three vertices, with no attributes, that cover the viewport.
nir::Shader build_covering_triangle();
nir::Shader build_clear_shader(const ClearKey& key);
nir::Shader build_blit_shader(const BlitKey& key);

} // namespace eka::pipe
