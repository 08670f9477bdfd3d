#include "state_tracker/extensions.h"

#include "util/log.h"
#include "util/options.h"

#include <algorithm>

namespace eka::gl {

namespace {

struct ExtensionRow {
    Extension extension;
    Since apis;
};

using enum Extension;

constexpr ExtensionRow extension_table[] = {
    {AMD_shader_trinary_minmax, desktop_only},
    {ARB_ES2_compatibility, desktop_only},
    {ARB_ES3_compatibility, desktop_only},
    {ARB_arrays_of_arrays, desktop_only},
    {ARB_blend_func_extended, desktop_only},
    {ARB_buffer_storage, desktop_only},
    {ARB_color_buffer_float, desktop_only},
    {ARB_compatibility, compatibility_only},
    {ARB_conservative_depth, desktop_only},
    {ARB_compressed_texture_pixel_storage, desktop_only},
    {ARB_copy_buffer, desktop_only},
    {ARB_debug_output, desktop_only},
    {ARB_depth_buffer_float, desktop_only},
    {ARB_depth_clamp, desktop_only},
    {ARB_depth_texture, compatibility_only},
    {ARB_derivative_control, desktop_only},
    {ARB_draw_buffers, desktop_only},
    {ARB_draw_buffers_blend, desktop_only},
    {ARB_draw_elements_base_vertex, desktop_only},
    {ARB_draw_instanced, desktop_only},
    {ARB_explicit_attrib_location, desktop_only},
    {ARB_fragment_coord_conventions, desktop_only},
    {ARB_fragment_program, compatibility_only},
    {ARB_fragment_program_shadow, compatibility_only},
    {ARB_fragment_shader, desktop_only},
    {ARB_framebuffer_no_attachments, desktop_only},
    {ARB_framebuffer_object, desktop_only},
    {ARB_framebuffer_sRGB, desktop_only},
    {ARB_get_program_binary, desktop_only},
    {ARB_get_texture_sub_image, desktop_only},
    {ARB_half_float_pixel, desktop_only},
    {ARB_half_float_vertex, desktop_only},
    {ARB_instanced_arrays, desktop_only},
    {ARB_internalformat_query, desktop_only},
    {ARB_invalidate_subdata, desktop_only},
    {ARB_map_buffer_alignment, desktop_only},
    {ARB_map_buffer_range, desktop_only},
    {ARB_multisample, compatibility_only},
    {ARB_multitexture, compatibility_only},
    {ARB_occlusion_query, compatibility_only},
    {ARB_occlusion_query2, desktop_only},
    {ARB_pixel_buffer_object, desktop_only},
    {ARB_point_parameters, compatibility_only},
    {ARB_point_sprite, desktop_only},
    {ARB_provoking_vertex, desktop_only},
    {ARB_sampler_objects, desktop_only},
    {ARB_seamless_cube_map, desktop_only},
    {ARB_shader_atomic_counter_ops, desktop_only},
    {ARB_shader_atomic_counters, desktop_only},
    {ARB_shader_bit_encoding, desktop_only},
    {ARB_shader_objects, desktop_only},
    {ARB_shader_texture_lod, desktop_only},
    {ARB_shading_language_100, compatibility_only},
    {ARB_shading_language_420pack, desktop_only},
    {ARB_shading_language_packing, desktop_only},
    {ARB_shadow, compatibility_only},
    {ARB_stencil_texturing, desktop_only},
    {ARB_sync, desktop_only},
    {ARB_texture_border_clamp, compatibility_only},
    {ARB_texture_buffer_object, desktop_only},
    {ARB_texture_buffer_object_rgb32, desktop_only},
    {ARB_texture_buffer_range, desktop_only},
    {ARB_texture_compression, compatibility_only},
    {ARB_texture_compression_rgtc, desktop_only},
    {ARB_texture_cube_map, compatibility_only},
    {ARB_texture_cube_map_array, desktop_only},
    {ARB_texture_env_add, compatibility_only},
    {ARB_texture_env_combine, compatibility_only},
    {ARB_texture_env_crossbar, compatibility_only},
    {ARB_texture_env_dot3, compatibility_only},
    {ARB_texture_float, desktop_only},
    {ARB_texture_mirrored_repeat, compatibility_only},
    {ARB_texture_multisample, desktop_only},
    {ARB_texture_non_power_of_two, desktop_only},
    {ARB_texture_query_levels, desktop_only},
    {ARB_texture_query_lod, desktop_only},
    {ARB_texture_rectangle, desktop_only},
    {ARB_texture_rg, desktop_only},
    {ARB_texture_rgb10_a2ui, desktop_only},
    {ARB_texture_storage, desktop_only},
    {ARB_texture_storage_multisample, desktop_only},
    {ARB_texture_swizzle, desktop_only},
    {ARB_timer_query, desktop_only},
    {ARB_transform_feedback2, desktop_only},
    {ARB_transform_feedback_instanced, desktop_only},
    {ARB_transpose_matrix, compatibility_only},
    {ARB_uniform_buffer_object, desktop_only},
    {ARB_vertex_array_bgra, desktop_only},
    {ARB_vertex_array_object, desktop_only},
    {ARB_vertex_attrib_binding, desktop_only},
    {ARB_vertex_buffer_object, compatibility_only},
    {ARB_vertex_program, compatibility_only},
    {ARB_vertex_shader, desktop_only},
    {ARB_vertex_type_2_10_10_10_rev, desktop_only},
    {ARB_window_pos, compatibility_only},
    {EXT_abgr, desktop_only},
    {EXT_bgra, compatibility_only},
    {EXT_blend_color, compatibility_only},
    {EXT_blend_equation_separate, desktop_only},
    {EXT_blend_func_extended, es_only},
    {EXT_blend_func_separate, compatibility_only},
    {EXT_blend_minmax, {0, never, 0}},
    {EXT_blend_subtract, compatibility_only},
    {EXT_color_buffer_float, es_only},
    {EXT_copy_texture, compatibility_only},
    {EXT_discard_framebuffer, es_only},
    {EXT_draw_buffers, es_only},
    {EXT_draw_buffers2, desktop_only},
    {EXT_draw_instanced, desktop_only},
    {EXT_draw_range_elements, compatibility_only},
    {EXT_fog_coord, compatibility_only},
    {EXT_framebuffer_blit, desktop_only},
    {EXT_framebuffer_multisample, desktop_only},
    {EXT_framebuffer_object, compatibility_only},
    {EXT_framebuffer_sRGB, desktop_only},
    {EXT_gpu_program_parameters, compatibility_only},
    {EXT_map_buffer_range, es_only},
    {EXT_multi_draw_arrays, {0, never, 0}},
    {EXT_packed_depth_stencil, desktop_only},
    {EXT_packed_float, desktop_only},
    {EXT_packed_pixels, compatibility_only},
    {EXT_pixel_buffer_object, desktop_only},
    {EXT_point_parameters, compatibility_only},
    {EXT_provoking_vertex, desktop_only},
    {EXT_read_format_bgra, es_only},
    {EXT_rescale_normal, compatibility_only},
    {EXT_secondary_color, compatibility_only},
    {EXT_separate_specular_color, compatibility_only},
    {EXT_shader_integer_mix, everywhere},
    {EXT_shader_texture_lod, es_only},
    {EXT_shadow_funcs, compatibility_only},
    {EXT_shadow_samplers, es_only},
    {EXT_stencil_wrap, compatibility_only},
    {EXT_subtexture, compatibility_only},
    {EXT_texture, compatibility_only},
    {EXT_texture3D, compatibility_only},
    {EXT_texture_array, desktop_only},
    {EXT_texture_compression_dxt1, everywhere},
    {EXT_texture_compression_rgtc, everywhere},
    {EXT_texture_compression_s3tc, everywhere},
    {EXT_texture_compression_s3tc_srgb, es_only},
    {EXT_texture_env_add, compatibility_only},
    {EXT_texture_env_combine, compatibility_only},
    {EXT_texture_format_BGRA8888, es_only},
    {EXT_texture_integer, desktop_only},
    {EXT_texture_lod_bias, compatibility_only},
    {EXT_texture_object, compatibility_only},
    {EXT_texture_rg, es_only},
    {EXT_texture_sRGB, desktop_only},
    {EXT_texture_sRGB_decode, everywhere},
    {EXT_texture_shared_exponent, desktop_only},
    {EXT_texture_snorm, desktop_only},
    {EXT_texture_swizzle, desktop_only},
    {EXT_timer_query, desktop_only},
    {EXT_transform_feedback, desktop_only},
    {EXT_unpack_subimage, es_only},
    {EXT_vertex_array_bgra, desktop_only},
    {KHR_debug, everywhere},
    {NV_blend_square, compatibility_only},
    {NV_conditional_render, desktop_only},
    {NV_primitive_restart, compatibility_only},
    {NV_texgen_reflection, compatibility_only},
    {OES_compressed_ETC1_RGB8_texture, es_only},
    {OES_depth24, es_only},
    {OES_depth_texture, es_only},
    {OES_element_index_uint, es_only},
    {OES_fbo_render_mipmap, es_only},
    {OES_get_program_binary, es_only},
    {OES_mapbuffer, es_only},
    {OES_packed_depth_stencil, es_only},
    {OES_rgb8_rgba8, es_only},
    {OES_standard_derivatives, es_only},
    {OES_surfaceless_context, es_only},
    {OES_texture_border_clamp, es_only},
    {OES_texture_float, es_only},
    {OES_texture_float_linear, es_only},
    {OES_texture_half_float, es_only},
    {OES_texture_half_float_linear, es_only},
    {OES_texture_npot, es_only},
    {OES_vertex_array_object, es_only},
    {OES_vertex_half_float, es_only},
    {SGIS_generate_mipmap, compatibility_only},
    {SGIS_texture_edge_clamp, compatibility_only},
    {SGIS_texture_lod, compatibility_only},
};

// A list such as "+GL_ARB_sync -GL_KHR_debug"; a name without a sign is added.
void apply_overrides(std::string_view list, ExtensionSet& extensions)
{
    while (!list.empty()) {
        std::string_view name = list.substr(0, list.find_first_of(" :"));
        list.remove_prefix(std::min(name.size() + 1, list.size()));
        if (name.empty())
            continue;
        const bool enable = name.front() != '-';
        if (name.front() == '-' || name.front() == '+')
            name.remove_prefix(1);
        const auto* found = std::find(std::begin(extension_names), std::end(extension_names), name);
        if (found == std::end(extension_names))
            log_error("override_extensions: there is no extension " + std::string(name));
        else
            extensions[found - extension_names] = enable;
    }
}

} // namespace

u32 supported_version(const Options& options, Api api)
{
    const u32 native = api == Api::es ? 30 : 33;
    // "4.5" speaks of desktop GL, and "3.1es" of ES.
    const std::string_view text = options.override_gl_version;
    if (text.empty())
        return native;
    const auto is_digit = [&](u32 position) { return text[position] >= '0' && text[position] <= '9'; };
    const bool names_es = text.ends_with("es") || text.ends_with("ES");
    if (text.size() != (names_es ? 5 : 3) || !is_digit(0) || text[1] != '.' || !is_digit(2)) {
        log_error("override_gl_version must look like 4.5 or 3.1es, not " + options.override_gl_version);
        return native;
    }
    return names_es == (api == Api::es) ? (text[0] - '0') * 10 + (text[2] - '0') : native;
}

ExtensionSet supported_extensions(const pipe::Screen& screen, const Options& options, Api api)
{
    ExtensionSet extensions{};
    const u32 version = supported_version(options, api);
    for (const ExtensionRow& row : extension_table)
        extensions[static_cast<u32>(row.extension)] = row.apis.includes(api, version);
    extensions[static_cast<u32>(EXT_texture_filter_anisotropic)] = screen.caps.max_anisotropy >= 2;
    apply_overrides(options.override_extensions, extensions);
    return extensions;
}

} // namespace eka::gl
