// The values that setters store, as the program gave them, grouped as glPushAttrib groups them. The state of fixed
// function is in legacy/legacy_state.h.
#pragma once

#include "state_tracker/gl.h"
#include "util/integers.h"

#include <array>

namespace eka::gl {

using Vec4 = std::array<float, 4>;

constexpr u32 max_draw_buffers = 8;
constexpr u32 max_clip_planes = 8;
constexpr u32 max_lights = 8;
constexpr u32 max_texture_coords = 8; // Also the texture units of fixed function.
constexpr u32 max_generic_attributes = 16;
constexpr u32 attribute_count = 32; // Generic ones, then those of nir::attribute.

// Everything that glEnable sets. Masks have a bit for each index.
struct Enables {
    bool alpha_test = false;
    bool auto_normal = false;
    bool color_logic_op = false;
    bool color_material = false;
    bool color_sum = false;
    bool cull_face = false;
    bool debug_output = false;
    bool debug_output_synchronous = false;
    bool depth_clamp = false;
    bool depth_test = false;
    bool dither = true;
    bool fog = false;
    bool framebuffer_srgb = false; // Starts true on ES.
    bool index_logic_op = false;
    bool lighting = false;
    bool line_smooth = false;
    bool line_stipple = false;
    bool multisample = true;
    bool normalize = false;
    bool point_smooth = false;
    bool point_sprite = false;
    bool polygon_offset_fill = false;
    bool polygon_offset_line = false;
    bool polygon_offset_point = false;
    bool polygon_smooth = false;
    bool polygon_stipple = false;
    bool primitive_restart = false;
    bool primitive_restart_fixed_index = false;
    bool program_point_size = false;
    bool rasterizer_discard = false;
    bool rescale_normal = false;
    bool sample_alpha_to_coverage = false;
    bool sample_alpha_to_one = false;
    bool sample_coverage = false;
    bool sample_mask = false;
    bool scissor_test = false;
    bool seamless_cube_map = false; // Starts true on ES.
    bool stencil_test = false;
    bool vertex_program_two_side = false;
    bool vertex_program = false;
    bool fragment_program = false;
    u8 blend = 0;
    u8 clip_planes = 0;
    u8 lights = 0;
    std::array<u8, max_texture_coords> texture_targets{}; // Bits by nir::TextureDim.
    std::array<u8, max_texture_coords> texture_gen{};     // S, T, R and Q.
    std::array<u8, 2> map1{}, map2{};                     // Bits from GL_MAPn_COLOR_4.
};

struct BlendState {
    GLenum equation_rgb = GL_FUNC_ADD, equation_alpha = GL_FUNC_ADD;
    GLenum src_rgb = GL_ONE, dst_rgb = GL_ZERO, src_alpha = GL_ONE, dst_alpha = GL_ZERO;

    bool operator==(const BlendState&) const = default;
};

struct ColorState {
    std::array<BlendState, max_draw_buffers> blend;
    std::array<u8, max_draw_buffers> write_masks = {15, 15, 15, 15, 15, 15, 15, 15}; // Bit 0 is red.
    Vec4 blend_color{};
    GLenum logic_op = GL_COPY;
    GLenum alpha_func = GL_ALWAYS;
    float alpha_reference = 0;
    GLuint index_write_mask = ~0u;
    GLenum clamp_fragment = GL_FIXED_ONLY; // GL_FALSE outside the compatibility profile.
    GLenum clamp_read = GL_FIXED_ONLY;
};

struct DepthState {
    GLenum func = GL_LESS;
    bool write = true;
};

struct StencilFaceState {
    GLenum func = GL_ALWAYS;
    GLint reference = 0;
    GLuint value_mask = ~0u, write_mask = ~0u;
    GLenum fail = GL_KEEP, depth_fail = GL_KEEP, pass = GL_KEEP;

    bool operator==(const StencilFaceState&) const = default;
};

struct StencilState {
    StencilFaceState front, back;
};

struct WindowRect {
    GLint x = 0, y = 0;
    GLsizei width = 0, height = 0;

    bool operator==(const WindowRect&) const = default;
};

struct ViewportState {
    WindowRect rect;
    std::array<double, 2> depth_range = {0, 1};
};

struct PolygonState {
    GLenum cull_face = GL_BACK;
    GLenum front_face = GL_CCW;
    std::array<GLenum, 2> modes = {GL_FILL, GL_FILL}; // Front and back.
    float offset_factor = 0, offset_units = 0, offset_clamp = 0;
};

struct LineState {
    float width = 1;
    GLint stipple_factor = 1;
    GLuint stipple_pattern = 0xffff;
};

struct PointState {
    float size = 1;
    float min_size = 0, max_size = 1;
    float fade_threshold = 1;
    std::array<float, 3> attenuation = {1, 0, 0};
    GLenum sprite_origin = GL_UPPER_LEFT;
    u8 coord_replace = 0;
};

struct MultisampleState {
    float coverage = 1;
    bool invert_coverage = false;
    GLbitfield mask = ~0u;
};

struct ShadingState {
    GLenum shade_model = GL_SMOOTH;
    GLenum provoking_vertex = GL_LAST_VERTEX_CONVENTION;
    GLenum clamp_vertex = GL_TRUE; // GL_FALSE outside the compatibility profile.
};

struct Hints {
    GLenum perspective_correction = GL_DONT_CARE, point_smooth = GL_DONT_CARE, line_smooth = GL_DONT_CARE,
           polygon_smooth = GL_DONT_CARE, fog = GL_DONT_CARE, generate_mipmap = GL_DONT_CARE,
           texture_compression = GL_DONT_CARE, derivative = GL_DONT_CARE;
};

struct RasterPosition {
    bool valid = true;
    Vec4 window = {0, 0, 0, 1}; // With the clip w last.
    float distance = 0;
    float index = 1;
    Vec4 color = {1, 1, 1, 1};
    Vec4 secondary_color = {0, 0, 0, 1};
    std::array<Vec4, max_texture_coords> tex_coords; // Each starts as (0, 0, 0, 1).
};

struct State {
    Enables enabled;
    ColorState color;
    DepthState depth;
    StencilState stencil;
    ViewportState viewport;
    WindowRect scissor;
    PolygonState polygon;
    LineState line;
    PointState point;
    MultisampleState multisample;
    ShadingState shading;
    Hints hints;
    RasterPosition raster;
    GLuint restart_index = 0;
    GLuint active_texture = 0;                        // Counted from 0.
    std::array<float, max_texture_coords> lod_bias{}; // glTexEnv's, added to the sampler's at that unit.
};

} // namespace eka::gl
