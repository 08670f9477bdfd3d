// What a context says about itself: its limits and its strings.
#include "gl_api/state/gate.h"
#include "gl_api/state/get.h"
#include "state_tracker/debug.h"
#include "state_tracker/images/images.h"
#include "state_tracker/legacy/legacy_state.h"

#include <algorithm>

namespace eka::gl {

namespace {

using nir::Stage;

struct Limit {
    GLenum name;
    Gate gate;
    i64 value;
};

constexpr Since geometry_shaders = {0, 0, 32};
constexpr Gate counters = {{42, 42, 31}, Extension::ARB_shader_atomic_counters};
constexpr Gate es2_names = {{41, 41, 0}, Extension::ARB_ES2_compatibility};
constexpr Gate attribute_bindings = {{43, 43, 31}, Extension::ARB_vertex_attrib_binding};

std::optional<i64> integer_limit(const Context& ctx, GLenum name)
{
    const pipe::Capabilities& caps = ctx.caps;
    const nir::Limits& limits = ctx.limits;
    const nir::StageLimits &vertex = limits.stages[Stage::vertex], &geometry = limits.stages[Stage::geometry],
                           &fragment = limits.stages[Stage::fragment];
    const auto with_blocks = [&](const nir::StageLimits& stage) {
        return stage.uniform_components + i64{stage.uniform_blocks} * limits.uniform_block_size / 4;
    };
    const Limit table[] = {
        {GL_MAJOR_VERSION, everywhere, ctx.version / 10},
        {GL_MINOR_VERSION, everywhere, ctx.version % 10},
        {GL_CONTEXT_PROFILE_MASK, desktop_only,
         ctx.is_core() ? GL_CONTEXT_CORE_PROFILE_BIT : GL_CONTEXT_COMPATIBILITY_PROFILE_BIT},
        {GL_CONTEXT_FLAGS, Since{0, 0, 32},
         (ctx.config.debug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0) |
             (ctx.config.forward_compatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0)},
        {GL_MAX_TEXTURE_SIZE, everywhere, caps.max_texture_size},
        {GL_MAX_RECTANGLE_TEXTURE_SIZE, desktop_only, caps.max_texture_size},
        {GL_MAX_3D_TEXTURE_SIZE, everywhere, caps.max_3d_texture_size},
        {GL_MAX_CUBE_MAP_TEXTURE_SIZE, everywhere, caps.max_cube_size},
        {GL_MAX_ARRAY_TEXTURE_LAYERS, everywhere, caps.max_array_layers},
        {GL_MAX_TEXTURE_BUFFER_SIZE, Since{0, 0, 32}, caps.max_texel_buffer_elements},
        {GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT, Extension::ARB_texture_buffer_range, caps.texel_buffer_alignment},
        {GL_MAX_RENDERBUFFER_SIZE, everywhere, std::min(caps.max_framebuffer_size, caps.max_texture_size)},
        {GL_SUBPIXEL_BITS, everywhere, caps.subpixel_bits},
        {GL_MAX_DRAW_BUFFERS, everywhere, max_draw_buffers},
        {GL_MAX_COLOR_ATTACHMENTS, everywhere, max_draw_buffers},
        {GL_MAX_DUAL_SOURCE_DRAW_BUFFERS,
         {desktop_only, Extension::EXT_blend_func_extended},
         limits.dual_source_draw_buffers},
        {GL_MAX_SAMPLE_MASK_WORDS, Since{0, 0, 31}, 1},
        {GL_MAX_CLIP_DISTANCES, everywhere, limits.clip_distances},
        {GL_MAX_ELEMENTS_VERTICES, everywhere, 1 << 24},
        {GL_MAX_ELEMENTS_INDICES, everywhere, 1 << 24},
        {GL_MAX_ELEMENT_INDEX, {{43, 43, 30}, Extension::ARB_ES3_compatibility}, UINT32_MAX},
        {GL_MAX_SERVER_WAIT_TIMEOUT, everywhere, INT64_MAX},
        {GL_MIN_MAP_BUFFER_ALIGNMENT, Extension::ARB_map_buffer_alignment, 64},
        {GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION, compatibility_only, GL_TRUE},
        {GL_MAX_VERTEX_ATTRIBS, everywhere, max_generic_attributes},
        {GL_MAX_VERTEX_ATTRIB_BINDINGS, attribute_bindings, max_generic_attributes},
        {GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET, attribute_bindings, max_vertex_stride - 1},
        {GL_MAX_VERTEX_ATTRIB_STRIDE, Since{44, 44, 31}, max_vertex_stride},

        {GL_MAX_TEXTURE_IMAGE_UNITS, everywhere, fragment.textures},
        {GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, everywhere, vertex.textures},
        {GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS, geometry_shaders, geometry.textures},
        {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, everywhere, std::min(limits.combined_textures, max_texture_units)},
        {GL_MIN_PROGRAM_TEXEL_OFFSET, everywhere, limits.min_texel_offset},
        {GL_MAX_PROGRAM_TEXEL_OFFSET, everywhere, limits.max_texel_offset},
        {GL_MAX_VERTEX_UNIFORM_COMPONENTS, everywhere, vertex.uniform_components},
        {GL_MAX_GEOMETRY_UNIFORM_COMPONENTS, geometry_shaders, geometry.uniform_components},
        {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, everywhere, fragment.uniform_components},
        {GL_MAX_VERTEX_UNIFORM_VECTORS, es2_names, vertex.uniform_components / 4},
        {GL_MAX_FRAGMENT_UNIFORM_VECTORS, es2_names, fragment.uniform_components / 4},
        {GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS, everywhere, with_blocks(vertex)},
        {GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS, geometry_shaders, with_blocks(geometry)},
        {GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS, everywhere, with_blocks(fragment)},
        {GL_MAX_VERTEX_UNIFORM_BLOCKS, everywhere, vertex.uniform_blocks},
        {GL_MAX_GEOMETRY_UNIFORM_BLOCKS, geometry_shaders, geometry.uniform_blocks},
        {GL_MAX_FRAGMENT_UNIFORM_BLOCKS, everywhere, fragment.uniform_blocks},
        {GL_MAX_COMBINED_UNIFORM_BLOCKS, everywhere, limits.combined_uniform_blocks},
        {GL_MAX_UNIFORM_BUFFER_BINDINGS, everywhere, limits.uniform_buffer_bindings},
        {GL_MAX_UNIFORM_BLOCK_SIZE, everywhere, limits.uniform_block_size},
        {GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, everywhere, caps.uniform_buffer_alignment},
        {GL_MAX_VARYING_COMPONENTS, everywhere, limits.varying_components},
        {GL_MAX_VARYING_VECTORS, es2_names, limits.varying_components / 4},
        {GL_MAX_VERTEX_OUTPUT_COMPONENTS, everywhere, vertex.output_components},
        {GL_MAX_GEOMETRY_INPUT_COMPONENTS, geometry_shaders, geometry.input_components},
        {GL_MAX_GEOMETRY_OUTPUT_COMPONENTS, geometry_shaders, geometry.output_components},
        {GL_MAX_FRAGMENT_INPUT_COMPONENTS, everywhere, fragment.input_components},
        {GL_MAX_GEOMETRY_OUTPUT_VERTICES, geometry_shaders, limits.geometry_output_vertices},
        {GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS, geometry_shaders, limits.geometry_total_output_components},
        {GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, everywhere, limits.stream_out_interleaved_components},
        {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, everywhere, limits.stream_out_separate_components},
        {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, everywhere, limits.stream_out_buffers},
        {GL_MAX_TRANSFORM_FEEDBACK_BUFFERS,
         {{40, 40, never}, Extension::ARB_transform_feedback3},
         limits.stream_out_buffers},

        {GL_MAX_VERTEX_ATOMIC_COUNTERS, counters, vertex.atomic_counters},
        {GL_MAX_GEOMETRY_ATOMIC_COUNTERS, counters, geometry.atomic_counters},
        {GL_MAX_FRAGMENT_ATOMIC_COUNTERS, counters, fragment.atomic_counters},
        {GL_MAX_TESS_CONTROL_ATOMIC_COUNTERS, counters, 0},
        {GL_MAX_TESS_EVALUATION_ATOMIC_COUNTERS, counters, 0},
        {GL_MAX_COMBINED_ATOMIC_COUNTERS, counters, limits.combined_atomic_counters},
        {GL_MAX_VERTEX_ATOMIC_COUNTER_BUFFERS, counters, vertex.atomic_counter_buffers},
        {GL_MAX_GEOMETRY_ATOMIC_COUNTER_BUFFERS, counters, geometry.atomic_counter_buffers},
        {GL_MAX_FRAGMENT_ATOMIC_COUNTER_BUFFERS, counters, fragment.atomic_counter_buffers},
        {GL_MAX_TESS_CONTROL_ATOMIC_COUNTER_BUFFERS, counters, 0},
        {GL_MAX_TESS_EVALUATION_ATOMIC_COUNTER_BUFFERS, counters, 0},
        {GL_MAX_COMBINED_ATOMIC_COUNTER_BUFFERS, counters, limits.combined_atomic_counter_buffers},
        {GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS, counters, limits.atomic_counter_bindings},
        {GL_MAX_ATOMIC_COUNTER_BUFFER_SIZE, counters, limits.atomic_counter_buffer_size},

        {GL_SHADER_COMPILER, es2_names, GL_TRUE},
        {GL_NUM_SHADER_BINARY_FORMATS, es2_names, 0},
        {GL_NUM_PROGRAM_BINARY_FORMATS, everywhere, 1},
        {GL_PROGRAM_BINARY_FORMATS, everywhere, program_binary_format},
        {GL_MAX_DEBUG_MESSAGE_LENGTH, everywhere, max_debug_message_length},
        {GL_MAX_DEBUG_LOGGED_MESSAGES, everywhere, max_debug_logged_messages},
        {GL_MAX_DEBUG_GROUP_STACK_DEPTH, everywhere, max_debug_group_depth},
        {GL_MAX_LABEL_LENGTH, everywhere, max_label_length},

        {GL_MAX_TEXTURE_UNITS, compatibility_only, max_texture_coords},
        {GL_MAX_TEXTURE_COORDS, compatibility_only, max_texture_coords},
        {GL_MAX_EVAL_ORDER, compatibility_only, max_evaluator_order},
        {GL_MAX_NAME_STACK_DEPTH, compatibility_only, max_name_stack_depth},
        {GL_MAX_PROGRAM_MATRICES_ARB, compatibility_only, max_program_matrices},
        {GL_MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB, compatibility_only, max_matrix_depth},
        {GL_MAX_LIGHTS, compatibility_only, max_lights},
        {GL_MAX_LIST_NESTING, compatibility_only, max_list_nesting},
        {GL_MAX_MODELVIEW_STACK_DEPTH, compatibility_only, max_matrix_depth},
        {GL_MAX_PROJECTION_STACK_DEPTH, compatibility_only, max_matrix_depth},
        {GL_MAX_TEXTURE_STACK_DEPTH, compatibility_only, max_matrix_depth},
        {GL_MAX_ATTRIB_STACK_DEPTH, compatibility_only, max_attribute_depth},
        {GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, compatibility_only, max_attribute_depth},
    };
    for (const Limit& limit : table) {
        if (limit.name == name && limit.gate.admits(ctx))
            return limit.value;
    }
    return {};
}

const GLubyte* as_result(const char* text)
{
    return reinterpret_cast<const GLubyte*>(text);
}

std::string dotted(u32 number, u32 divisor)
{
    return std::to_string(number / divisor) + "." + std::to_string(divisor + number % divisor).substr(1);
}

std::string describe(const Context& ctx, GLenum name)
{
    switch (name) {
    case GL_VENDOR: return "Eka";
    case GL_RENDERER: return "Eka " + ctx.caps.renderer;
    case GL_VERSION:
        if (ctx.is_es())
            return "OpenGL ES " + dotted(ctx.version, 10) + " Eka " EKA_VERSION;
        return dotted(ctx.version, 10) + (ctx.is_core() ? " (Core" : " (Compatibility") + " Profile) Eka " EKA_VERSION;
    case GL_SHADING_LANGUAGE_VERSION:
        return (ctx.is_es() ? "OpenGL ES GLSL ES " : "") + dotted(ctx.glsl_version(), 100);
    }
    require_enum(name == GL_EXTENSIONS && !ctx.is_core(), "unknown string");
    std::string list;
    for (u32 extension = 0; extension < extension_count; ++extension) {
        if (ctx.extensions[extension])
            list.append(extension_names[extension]).append(" ");
    }
    return list;
}

} // namespace

bool get_limit(const Context& ctx, GLenum name, Results& out)
{
    const pipe::Capabilities& caps = ctx.caps;
    const auto answer = [&](Gate gate, std::initializer_list<float> values) {
        if (gate.admits(ctx))
            out.numbers(values);
        return gate.admits(ctx);
    };
    const auto viewport_size = static_cast<float>(caps.max_viewport_size);
    switch (name) {
    case GL_MAX_VIEWPORT_DIMS: return answer(everywhere, {viewport_size, viewport_size});
    case GL_MAX_TEXTURE_LOD_BIAS: return answer(everywhere, {caps.max_lod_bias});
    case GL_MAX_TEXTURE_MAX_ANISOTROPY: return answer(Extension::EXT_texture_filter_anisotropic, {caps.max_anisotropy});
    case GL_POINT_SIZE_RANGE: return answer(desktop_only, {1, caps.max_point_size});
    case GL_ALIASED_POINT_SIZE_RANGE: return answer(everywhere, {1, caps.max_point_size});
    case GL_LINE_WIDTH_RANGE: return answer(desktop_only, {1, caps.max_line_width});
    case GL_ALIASED_LINE_WIDTH_RANGE: return answer(everywhere, {1, caps.max_line_width});
    case GL_POINT_SIZE_GRANULARITY:
    case GL_LINE_WIDTH_GRANULARITY: return answer(desktop_only, {0.125F});
    case GL_SHADER_BINARY_FORMATS: return answer(es2_names, {});
    case GL_NUM_EXTENSIONS: out.integer(std::count(ctx.extensions.begin(), ctx.extensions.end(), true)); return true;
    }
    const std::optional<i64> value = integer_limit(ctx, name);
    if (value)
        out.integer(*value);
    return value.has_value();
}

namespace api {

const GLubyte* GetString(Context& ctx, GLenum name)
{
    if (name == GL_PROGRAM_ERROR_STRING_ARB && ctx.is_compatibility())
        return as_result(ctx.legacy->assembly.error.c_str());
    return as_result(ctx.debug->strings.try_emplace(name, describe(ctx, name)).first->second.c_str());
}

const GLubyte* GetStringi(Context& ctx, GLenum name, GLuint index)
{
    require_enum(name == GL_EXTENSIONS, "unknown string");
    for (u32 extension = 0; extension < extension_count; ++extension) {
        if (ctx.extensions[extension] && index-- == 0)
            return as_result(extension_names[extension]);
    }
    fail(GL_INVALID_VALUE, "the index is not below GL_NUM_EXTENSIONS");
}

} // namespace api

} // namespace eka::gl
