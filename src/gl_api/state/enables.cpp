#include "gl_api/state/enables.h"

#include "gl_api/state/gate.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/objects/bound_objects.h"

#include <algorithm>

namespace eka::gl {

namespace {

enum class Indexing : u8 { none, texture_unit, draw_buffer };

// `count` consecutive names for consecutive bits of a member of Enables.
struct Capability {
    GLenum name;
    u8 offset;
    Gate gate;
    Dirty dirty;
    GLbitfield group;
    u8 count = 1;
    u8 first_bit = 0;
    Indexing indexing = Indexing::none;
};

constexpr Capability texture_target(GLenum name, nir::TextureDim dim)
{
    return {name,
            offsetof(Enables, texture_targets),
            compatibility_only,
            Dirty::textures,
            GL_TEXTURE_BIT,
            1,
            static_cast<u8>(dim),
            Indexing::texture_unit};
}

#define AT(member) offsetof(Enables, member)
constexpr Dirty shading = Dirty::fixed_function | Dirty::variant;

// Searched in order, so the most used come first.
constexpr Capability capabilities[] = {
    {GL_BLEND, AT(blend), everywhere, Dirty::blend, GL_COLOR_BUFFER_BIT, 1, 0, Indexing::draw_buffer},
    {GL_DEPTH_TEST, AT(depth_test), everywhere, Dirty::depth_stencil, GL_DEPTH_BUFFER_BIT},
    {GL_CULL_FACE, AT(cull_face), everywhere, Dirty::raster, GL_POLYGON_BIT},
    {GL_SCISSOR_TEST, AT(scissor_test), everywhere, Dirty::scissor, GL_SCISSOR_BIT},
    {GL_STENCIL_TEST, AT(stencil_test), everywhere, Dirty::depth_stencil, GL_STENCIL_BUFFER_BIT},
    {GL_POLYGON_OFFSET_FILL, AT(polygon_offset_fill), everywhere, Dirty::raster, GL_POLYGON_BIT},
    texture_target(GL_TEXTURE_2D, nir::TextureDim::d2),
    {GL_ALPHA_TEST, AT(alpha_test), compatibility_only, Dirty::variant, GL_COLOR_BUFFER_BIT},
    {GL_LIGHTING, AT(lighting), compatibility_only, shading, GL_LIGHTING_BIT},
    {GL_LIGHT0, AT(lights), compatibility_only, Dirty::fixed_function, GL_LIGHTING_BIT, max_lights},
    {GL_AUTO_NORMAL, AT(auto_normal), compatibility_only, Dirty::none, GL_EVAL_BIT},
    {GL_CLIP_DISTANCE0, AT(clip_planes), desktop_only, Dirty::variant, GL_TRANSFORM_BIT, max_clip_planes},
    {GL_COLOR_LOGIC_OP, AT(color_logic_op), desktop_only, Dirty::blend, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_MATERIAL, AT(color_material), compatibility_only, Dirty::fixed_function | Dirty::builtin_uniforms,
     GL_LIGHTING_BIT},
    {GL_COLOR_SUM, AT(color_sum), compatibility_only, Dirty::fixed_function, GL_FOG_BIT},
    {GL_DEBUG_OUTPUT, AT(debug_output), Extension::KHR_debug, Dirty::none, 0},
    {GL_DEBUG_OUTPUT_SYNCHRONOUS, AT(debug_output_synchronous), Extension::KHR_debug, Dirty::none, 0},
    {GL_DEPTH_CLAMP, AT(depth_clamp), desktop_only, Dirty::raster, GL_TRANSFORM_BIT},
    {GL_DITHER, AT(dither), everywhere, Dirty::none, GL_COLOR_BUFFER_BIT},
    {GL_FOG, AT(fog), compatibility_only, Dirty::fixed_function, GL_FOG_BIT},
    {GL_FRAMEBUFFER_SRGB,
     AT(framebuffer_srgb),
     {desktop_only, Extension::EXT_sRGB_write_control},
     Dirty::framebuffer,
     GL_COLOR_BUFFER_BIT},
    {GL_INDEX_LOGIC_OP, AT(index_logic_op), compatibility_only, Dirty::none, GL_COLOR_BUFFER_BIT},
    {GL_LINE_SMOOTH, AT(line_smooth), desktop_only, Dirty::raster, GL_LINE_BIT},
    {GL_LINE_STIPPLE, AT(line_stipple), compatibility_only, Dirty::raster, GL_LINE_BIT},
    {GL_MAP1_COLOR_4, AT(map1), compatibility_only, Dirty::none, GL_EVAL_BIT, 8},
    {GL_MAP1_VERTEX_4, AT(map1) + 1, compatibility_only, Dirty::none, GL_EVAL_BIT},
    {GL_MAP2_COLOR_4, AT(map2), compatibility_only, Dirty::none, GL_EVAL_BIT, 8},
    {GL_MAP2_VERTEX_4, AT(map2) + 1, compatibility_only, Dirty::none, GL_EVAL_BIT},
    {GL_MULTISAMPLE, AT(multisample), desktop_only, Dirty::multisample | Dirty::raster, GL_MULTISAMPLE_BIT},
    {GL_NORMALIZE, AT(normalize), compatibility_only, Dirty::fixed_function, GL_TRANSFORM_BIT},
    {GL_POINT_SMOOTH, AT(point_smooth), compatibility_only, Dirty::variant, GL_POINT_BIT},
    {GL_POINT_SPRITE, AT(point_sprite), compatibility_only, Dirty::variant, GL_POINT_BIT},
    {GL_POLYGON_OFFSET_LINE, AT(polygon_offset_line), desktop_only, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_POINT, AT(polygon_offset_point), desktop_only, Dirty::raster, GL_POLYGON_BIT},
    {GL_POLYGON_SMOOTH, AT(polygon_smooth), desktop_only, Dirty::none, GL_POLYGON_BIT},
    {GL_POLYGON_STIPPLE, AT(polygon_stipple), compatibility_only, Dirty::variant, GL_POLYGON_BIT},
    {GL_PRIMITIVE_RESTART, AT(primitive_restart), desktop_only, Dirty::none, 0},
    {GL_PRIMITIVE_RESTART_NV, AT(primitive_restart), Extension::NV_primitive_restart, Dirty::none, 0},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX,
     AT(primitive_restart_fixed_index),
     {{43, 43, 30}, Extension::ARB_ES3_compatibility},
     Dirty::none,
     0},
    {GL_PROGRAM_POINT_SIZE, AT(program_point_size), desktop_only, Dirty::variant, GL_ENABLE_BIT},
    {GL_RASTERIZER_DISCARD, AT(rasterizer_discard), desktop_and_es3, Dirty::raster, 0},
    {GL_RESCALE_NORMAL, AT(rescale_normal), compatibility_only, Dirty::fixed_function, GL_TRANSFORM_BIT},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, AT(sample_alpha_to_coverage), everywhere, Dirty::multisample, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_ALPHA_TO_ONE, AT(sample_alpha_to_one), desktop_only, Dirty::multisample, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_COVERAGE, AT(sample_coverage), everywhere, Dirty::multisample, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_MASK, AT(sample_mask), Since{0, 0, 31}, Dirty::multisample, 0},
    texture_target(GL_TEXTURE_1D, nir::TextureDim::d1),
    texture_target(GL_TEXTURE_3D, nir::TextureDim::d3),
    texture_target(GL_TEXTURE_CUBE_MAP, nir::TextureDim::cube),
    texture_target(GL_TEXTURE_RECTANGLE, nir::TextureDim::rect),
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, AT(seamless_cube_map), desktop_only, Dirty::textures, GL_ENABLE_BIT},
    {GL_TEXTURE_GEN_S, AT(texture_gen), compatibility_only, Dirty::fixed_function, GL_TEXTURE_BIT, 4, 0,
     Indexing::texture_unit},
    {GL_VERTEX_PROGRAM_ARB, AT(vertex_program), Extension::ARB_vertex_program, Dirty::program | Dirty::variant,
     GL_ENABLE_BIT},
    {GL_FRAGMENT_PROGRAM_ARB, AT(fragment_program), Extension::ARB_fragment_program, Dirty::program | Dirty::variant,
     GL_ENABLE_BIT},
    {GL_VERTEX_PROGRAM_TWO_SIDE, AT(vertex_program_two_side), compatibility_only, Dirty::variant, GL_ENABLE_BIT},
};
#undef AT

// The bits of one byte of Enables that a name stands for.
struct Switch {
    const Capability* capability = nullptr;
    u8* byte = nullptr;
    u8 mask = 0;

    bool is_on() const { return *byte >> std::countr_zero(mask) & 1; }
    void set(Context& ctx, bool on) const
    {
        if (capability->name == GL_COLOR_MATERIAL)
            commit_tracked_material(ctx);
        ctx.set(*byte, static_cast<u8>(on ? *byte | mask : *byte & ~mask), capability->dirty);
    }
};

Switch find_switch(Context& ctx, GLenum name, std::optional<GLuint> index = {})
{
    for (const Capability& capability : capabilities) {
        if (name - capability.name >= capability.count)
            continue;
        if (!capability.gate.admits(ctx))
            break;
        Switch found = {&capability, reinterpret_cast<u8*>(&ctx.state.enabled) + capability.offset,
                        static_cast<u8>(1 << (capability.first_bit + name - capability.name))};
        if (capability.indexing == Indexing::draw_buffer) {
            require_value(index.value_or(0) < max_draw_buffers, "the index is not below GL_MAX_DRAW_BUFFERS");
            found.mask = static_cast<u8>(index ? 1 << *index : low_bits(max_draw_buffers));
        } else if (index) {
            break;
        } else if (capability.indexing == Indexing::texture_unit) {
            found.byte += fixed_function_unit(ctx);
        }
        return found;
    }
    return {};
}

void set_enable(Context& ctx, GLenum name, bool on, std::optional<GLuint> index = {})
{
    if (const Switch found = find_switch(ctx, name, index); found.capability)
        return found.set(ctx, on);
    const std::optional<u32> array = client_array_of(ctx, name);
    require_enum(array && !index, "unknown capability");
    u32& enabled = ctx.bound->vertex_array->enabled;
    ctx.set(enabled, on ? enabled | 1u << *array : enabled & ~(1u << *array), Dirty::vertex_arrays);
}

void set_client_enable(Context& ctx, GLenum name, bool on)
{
    require_enum(client_array_of(ctx, name) || name == GL_PRIMITIVE_RESTART_NV, "unknown array");
    set_enable(ctx, name, on);
}

} // namespace

std::optional<u32> client_array_of(const Context& ctx, GLenum name)
{
    switch (ctx.is_compatibility() ? name : GL_NONE) {
    case GL_VERTEX_ARRAY: return attribute::position;
    case GL_NORMAL_ARRAY: return attribute::normal;
    case GL_COLOR_ARRAY: return attribute::color;
    case GL_SECONDARY_COLOR_ARRAY: return attribute::secondary_color;
    case GL_FOG_COORD_ARRAY: return attribute::fog;
    case GL_EDGE_FLAG_ARRAY: return attribute::edge_flag;
    case GL_INDEX_ARRAY: return attribute::color_index;
    case GL_TEXTURE_COORD_ARRAY: return attribute::tex_coord0 + ctx.legacy->client_active_texture;
    default: return {};
    }
}

std::optional<bool> find_enable(Context& ctx, GLenum name)
{
    if (const Switch found = find_switch(ctx, name); found.capability)
        return found.is_on();
    if (const std::optional<u32> array = client_array_of(ctx, name))
        return ctx.bound->vertex_array->enabled >> *array & 1;
    return {};
}

void restore_enables(Context& ctx, const Enables& saved, GLbitfield groups)
{
    for (const Capability& capability : capabilities) {
        if (!capability.group || !(groups & (capability.group | GL_ENABLE_BIT)))
            continue;
        // Capabilities that share a byte belong to one group.
        const u32 size = capability.indexing == Indexing::texture_unit ? max_texture_coords : 1;
        std::copy_n(reinterpret_cast<const u8*>(&saved) + capability.offset, size,
                    reinterpret_cast<u8*>(&ctx.state.enabled) + capability.offset);
    }
}

namespace api {

void Enable(Context& ctx, GLenum name)
{
    set_enable(ctx, name, true);
}

void Disable(Context& ctx, GLenum name)
{
    set_enable(ctx, name, false);
}

void Enablei(Context& ctx, GLenum name, GLuint index)
{
    set_enable(ctx, name, true, index);
}

void Disablei(Context& ctx, GLenum name, GLuint index)
{
    set_enable(ctx, name, false, index);
}

void EnableClientState(Context& ctx, GLenum name)
{
    set_client_enable(ctx, name, true);
}

void DisableClientState(Context& ctx, GLenum name)
{
    set_client_enable(ctx, name, false);
}

GLboolean IsEnabled(Context& ctx, GLenum name)
{
    const std::optional<bool> enabled = find_enable(ctx, name);
    require_enum(enabled.has_value(), "unknown capability");
    return *enabled;
}

GLboolean IsEnabledi(Context& ctx, GLenum name, GLuint index)
{
    const Switch found = find_switch(ctx, name, index);
    require_enum(found.capability, "not an indexed capability");
    return found.is_on();
}

} // namespace api

} // namespace eka::gl
