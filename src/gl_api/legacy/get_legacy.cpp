#include "gl_api/state/get.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/objects/bound_objects.h"

namespace eka::gl {

namespace {

std::optional<double> single_value(const Context& ctx, GLenum name)
{
    const LegacyState& legacy = *ctx.legacy;
    const auto current = [&](u32 attribute) { return as_floats(ctx.bound->current_attributes[attribute])[0]; };
    switch (name) {
    case GL_MATRIX_MODE: return legacy.transform.matrix_mode;
    case GL_MODELVIEW_STACK_DEPTH: return legacy.modelview.saved.size() + 1;
    case GL_PROJECTION_STACK_DEPTH: return legacy.projection.saved.size() + 1;
    case GL_TEXTURE_STACK_DEPTH: return legacy.texture_matrices[fixed_function_unit(ctx)].saved.size() + 1;
    case GL_CURRENT_MATRIX_STACK_DEPTH_ARB: return current_matrix_stack(ctx).saved.size() + 1;
    case GL_PROGRAM_ERROR_POSITION_ARB: return legacy.assembly.error_position;
    case GL_ATTRIB_STACK_DEPTH: return legacy.attribute_stack.size();
    case GL_CLIENT_ATTRIB_STACK_DEPTH: return legacy.client_attribute_stack.size();
    case GL_CLIENT_ACTIVE_TEXTURE: return GL_TEXTURE0 + legacy.client_active_texture;
    case GL_LIST_BASE: return legacy.list.base;
    case GL_LIST_INDEX: return legacy.list.compiling.name();
    case GL_LIST_MODE: return !legacy.list.compiling ? 0 : legacy.list.executes ? GL_COMPILE_AND_EXECUTE : GL_COMPILE;
    case GL_LIGHT_MODEL_LOCAL_VIEWER: return legacy.lighting.local_viewer;
    case GL_LIGHT_MODEL_TWO_SIDE: return legacy.lighting.two_side;
    case GL_LIGHT_MODEL_COLOR_CONTROL: return legacy.lighting.color_control;
    case GL_COLOR_MATERIAL_FACE: return legacy.lighting.color_material_face;
    case GL_COLOR_MATERIAL_PARAMETER: return legacy.lighting.color_material_parameter;
    case GL_FOG_MODE: return legacy.fog.mode;
    case GL_FOG_COORD_SRC: return legacy.fog.source;
    case GL_FOG_DENSITY: return legacy.fog.density;
    case GL_FOG_START: return legacy.fog.start;
    case GL_FOG_END: return legacy.fog.end;
    case GL_FOG_INDEX: return legacy.fog.index;
    case GL_CURRENT_FOG_COORD: return current(attribute::fog);
    case GL_CURRENT_INDEX: return current(attribute::color_index);
    case GL_EDGE_FLAG: return current(attribute::edge_flag);
    case GL_MAP1_GRID_SEGMENTS: return legacy.grids[0].steps[0];
    case GL_RENDER_MODE: return legacy.feedback.render_mode;
    case GL_NAME_STACK_DEPTH: return legacy.feedback.names.size();
    case GL_SELECTION_BUFFER_SIZE: return legacy.feedback.selection.size;
    case GL_FEEDBACK_BUFFER_SIZE: return legacy.feedback.feedback.size;
    case GL_FEEDBACK_BUFFER_TYPE: return legacy.feedback.type;
    default: return {};
    }
}

std::optional<Matrix> matrix_value(const Context& ctx, GLenum name)
{
    switch (name) {
    case GL_MODELVIEW_MATRIX: return ctx.legacy->modelview.top;
    case GL_PROJECTION_MATRIX: return ctx.legacy->projection.top;
    case GL_TEXTURE_MATRIX: return ctx.legacy->texture_matrices[fixed_function_unit(ctx)].top;
    case GL_CURRENT_MATRIX_ARB: return current_matrix_stack(ctx).top;
    case GL_TRANSPOSE_CURRENT_MATRIX_ARB: return current_matrix_stack(ctx).top.transposed();
    case GL_TRANSPOSE_MODELVIEW_MATRIX:
    case GL_TRANSPOSE_PROJECTION_MATRIX:
    case GL_TRANSPOSE_TEXTURE_MATRIX:
        return matrix_value(ctx, name - GL_TRANSPOSE_MODELVIEW_MATRIX + GL_MODELVIEW_MATRIX)->transposed();
    default: return {};
    }
}

} // namespace

bool get_legacy_state(Context& ctx, GLenum name, Results& out)
{
    const auto current = [&](u32 attribute) { return as_floats(ctx.bound->current_attributes[attribute]); };
    if (const std::optional<double> value = single_value(ctx, name))
        return out.number(*value), true;
    if (const std::optional<Matrix> matrix = matrix_value(ctx, name)) {
        for (const Vec4& column : matrix->columns)
            out.numbers(column);
        return true;
    }
    switch (name) {
    case GL_CURRENT_COLOR: out.color(current(attribute::color)); break;
    case GL_CURRENT_SECONDARY_COLOR: out.color(current(attribute::secondary_color)); break;
    case GL_CURRENT_TEXTURE_COORDS: out.numbers(current(attribute::tex_coord0 + fixed_function_unit(ctx))); break;
    case GL_CURRENT_RASTER_TEXTURE_COORDS: out.numbers(ctx.state.raster.tex_coords[fixed_function_unit(ctx)]); break;
    case GL_LIGHT_MODEL_AMBIENT: out.color(ctx.legacy->lighting.ambient); break;
    case GL_FOG_COLOR: out.color(reported_color(ctx, ctx.legacy->fog.color)); break;
    case GL_MAP1_GRID_DOMAIN: out.numbers({ctx.legacy->grids[0].domain.data(), 2}); break;
    case GL_MAP2_GRID_DOMAIN: out.numbers(ctx.legacy->grids[1].domain); break;
    case GL_MAP2_GRID_SEGMENTS:
        for (const GLint steps : ctx.legacy->grids[1].steps)
            out.integer(steps);
        break;
    case GL_CURRENT_NORMAL:
        for (u32 i = 0; i < 3; ++i)
            out.normalized(current(attribute::normal)[i]);
        break;
    default: return false;
    }
    return true;
}

} // namespace eka::gl
