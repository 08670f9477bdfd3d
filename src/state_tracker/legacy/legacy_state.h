// The state that only the compatibility profile has.
#pragma once

#include "state_tracker/assembly/assembly_program.h"
#include "state_tracker/context.h"
#include "state_tracker/legacy/display_list.h"
#include "state_tracker/legacy/evaluator.h"
#include "state_tracker/legacy/feedback.h"
#include "state_tracker/legacy/immediate.h"
#include "state_tracker/legacy/matrix.h"

namespace eka::gl {

constexpr u32 max_matrix_depth = 32;
constexpr u32 max_attribute_depth = 16;
constexpr u32 evaluator_map_count = 9;

struct MatrixStack {
    Matrix top;
    std::vector<Matrix> saved;
};

// Positions, directions and planes are in eye coordinates.
struct Light {
    Vec4 ambient = {0, 0, 0, 1}, diffuse = {0, 0, 0, 1}, specular = {0, 0, 0, 1};
    Vec4 position = {0, 0, 1, 0};
    Vec4 spot_direction = {0, 0, -1, 0};
    float spot_exponent = 0, spot_cutoff = 180;
    std::array<float, 3> attenuation = {1, 0, 0};
};

enum MaterialColor : u8 { material_emission, material_ambient, material_diffuse, material_specular };

struct Material {
    std::array<Vec4, 4> colors = {{{0, 0, 0, 1}, {0.2F, 0.2F, 0.2F, 1}, {0.8F, 0.8F, 0.8F, 1}, {0, 0, 0, 1}}};
    float shininess = 0;
    Vec4 indexes = {0, 1, 1, 0};

    bool operator==(const Material&) const = default;
};

struct LightingState {
    LightingState() { lights[0].diffuse = lights[0].specular = {1, 1, 1, 1}; }

    std::array<Light, max_lights> lights;
    std::array<Material, 2> materials; // Front and back.
    Vec4 ambient = {0.2F, 0.2F, 0.2F, 1};
    bool local_viewer = false, two_side = false;
    GLenum color_control = GL_SINGLE_COLOR;
    GLenum color_material_face = GL_FRONT_AND_BACK, color_material_parameter = GL_AMBIENT_AND_DIFFUSE;
};

struct FogState {
    GLenum mode = GL_EXP;
    GLenum source = GL_FRAGMENT_DEPTH;
    Vec4 color{};
    float density = 1, start = 0, end = 1, index = 0;
};

struct Combiner {
    GLenum function = GL_MODULATE;
    std::array<GLenum, 3> sources = {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT};
    std::array<GLenum, 3> operands = {GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA};
    u32 scale = 1;
};

struct TexGen {
    GLenum mode = GL_EYE_LINEAR;
    Vec4 object_plane{}, eye_plane{};
};

struct FixedTextureUnit {
    FixedTextureUnit()
    {
        rgb.operands[0] = rgb.operands[1] = GL_SRC_COLOR;
        for (u32 i = 0; i < 2; ++i)
            gen[i].object_plane[i] = gen[i].eye_plane[i] = 1;
    }

    GLenum mode = GL_MODULATE;
    Vec4 color{};
    Combiner rgb, alpha;
    std::array<TexGen, 4> gen;
};

struct TransformState {
    GLenum matrix_mode = GL_MODELVIEW;
    std::array<Vec4, max_clip_planes> clip_planes{};
};

using StipplePattern = std::array<u32, 32>; // Bit x of row y.

// What one glPushAttrib or glPushClientAttrib saved.
struct SavedAttributes {
    virtual ~SavedAttributes() = default;
    virtual void restore(Context& ctx) = 0;
};

// The part that glPushAttrib saves.
struct LegacyGroups {
    LegacyGroups() { polygon_stipple.fill(~0u); }

    TransformState transform;
    LightingState lighting;
    FogState fog;
    std::array<FixedTextureUnit, max_texture_coords> units;
    StipplePattern polygon_stipple;
    std::array<EvaluatorGrid, 2> grids; // For curves and for surfaces.
};

struct LegacyState : LegacyGroups {
    Batch batch;
    std::optional<std::array<Material, 2>> batch_materials; // Those that the batch began with, once they have changed.
    ListState list;
    FeedbackState feedback;
    MatrixStack modelview, projection;
    std::array<MatrixStack, max_texture_coords> texture_matrices;
    std::array<MatrixStack, max_program_matrices> program_matrices;
    AssemblyState assembly;
    u8 changed_texture_matrices = 0; // Those that are not the identity.
    std::array<std::array<EvaluatorMap, evaluator_map_count>, 2> maps;
    u32 client_active_texture = 0;
    std::vector<std::unique_ptr<SavedAttributes>> attribute_stack, client_attribute_stack;
};

// The active texture unit, which must be one that has fixed function.
inline u32 fixed_function_unit(const Context& ctx)
{
    require_operation(ctx.state.active_texture < max_texture_coords, "the active unit has no fixed function");
    return ctx.state.active_texture;
}

inline MatrixStack& current_matrix_stack(const Context& ctx)
{
    LegacyState& legacy = *ctx.legacy;
    switch (const GLenum mode = legacy.transform.matrix_mode) {
    case GL_MODELVIEW: return legacy.modelview;
    case GL_PROJECTION: return legacy.projection;
    case GL_TEXTURE: return legacy.texture_matrices[fixed_function_unit(ctx)];
    default: return legacy.program_matrices[mode - GL_MATRIX0_ARB];
    }
}

inline Vec4 plane_to_eye(const Context& ctx, const Vec4& plane)
{
    return ctx.legacy->modelview.top.inverse().transposed() * plane;
}

// Bit 4 * side + MaterialColor for each colour that a face and a parameter name; zero for other names.
u32 material_bits(GLenum face, GLenum parameter);
// Those that follow the current colour.
u32 tracked_material_bits(const Context& ctx);
Vec4 material_color(const Context& ctx, u32 side, u32 which);
// Before the set of tracked colours shrinks: they keep the value that they have now.
void commit_tracked_material(Context& ctx);

} // namespace eka::gl
