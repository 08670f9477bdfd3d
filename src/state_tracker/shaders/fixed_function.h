// The shaders that stand in for a missing vertex or fragment stage in the compatibility profile.
#pragma once

#include "nir_core/types.h"
#include "state_tracker/state.h"

#include <memory>

namespace eka::nir {
class Builder;
struct Shader;
} // namespace eka::nir

namespace eka::gl {

class ConstantLayout;
struct Context;

// The keys are compared as bytes, so they have no padding. Enumerants fit 16 bits.
struct FixedVertexKey {
    std::array<std::array<u16, 4>, max_texture_coords> tex_gen; // Zero where off.
    u8 texture_matrices;                                        // Those that are not the identity.
    u8 lights, positional_lights, spot_lights, attenuated_lights;
    u8 tracked_material;
    bool lighting, two_side, local_viewer, separate_specular;
    bool normalize, rescale_normal;
    bool fog_from_attribute;
    bool attenuates_points;
    bool materials_per_vertex;
    bool unused;
};

struct CombinerKey {
    u16 function, scale;
    std::array<u16, 3> sources, operands;
};

struct FixedUnitKey {
    nir::SamplerKind kind;
    CombinerKey rgb, alpha; // Every texture function is expressed as GL_COMBINE.
};

// A unit's texture is in the slot of the same number.
struct FixedFragmentKey {
    std::array<FixedUnitKey, max_texture_coords> units;
    u16 fog_mode; // Zero for none.
    u8 enabled_units;
    bool color_sum;
    bool clamps;
    bool unused;
};

struct FixedFunctionKey {
    FixedVertexKey vertex;
    FixedFragmentKey fragment;
    u16 unused;
    const std::string *vertex_program, *fragment_program; // The text of assembly programs that replace those.
};
static_assert(std::has_unique_object_representations_v<FixedFunctionKey>);

FixedVertexKey fixed_vertex_key(const Context& ctx);
FixedFragmentKey fixed_fragment_key(Context& ctx);

// `wanted` holds the varying slots to write, beside the position.
std::shared_ptr<nir::Shader> build_fixed_vertex(const FixedVertexKey& key, u64 wanted, ConstantLayout& constants);
std::shared_ptr<nir::Shader> build_fixed_fragment(const FixedFragmentKey& key, ConstantLayout& constants);
// What assembly programs share with fixed function. `bias` may be absent.
nir::Value sample_unit(nir::Builder& b, nir::SamplerKind kind, u32 unit, nir::Value coord, bool projects,
                       nir::Value bias);
nir::Value apply_fog(nir::Builder& b, GLenum mode, nir::Value color, ConstantLayout& constants);

// Input 0 holds a corner's clip x and y, and its image coordinates. The rest comes from the raster position.
std::shared_ptr<nir::Shader> build_rectangle_vertex(u64 wanted, ConstantLayout& constants);

} // namespace eka::gl
