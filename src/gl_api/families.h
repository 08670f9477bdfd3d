// The one function behind each family of commands in generator/families.py, and the conversions that lead to it.
#pragma once

#include "gl_api/images/families.h"
#include "gl_api/values.h"

namespace eka::gl {
struct Context;
}

namespace eka::gl::api {

using IntegerVector = std::array<u32, 4>;

// Missing components are those of (0, 0, 0, 1).
template <typename T>
Vec4 plain_vector(T x, T y = 0, T z = 0, T w = 1)
{
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

template <typename... T>
Vec4 normalized_vector(T... components)
{
    return plain_vector(normalize(components)...);
}

template <typename T>
IntegerVector integer_vector(T x, T y = 0, T z = 0, T w = 1)
{
    return {static_cast<u32>(x), static_cast<u32>(y), static_cast<u32>(z), static_cast<u32>(w)};
}

Vec4 unpack_attribute(Context& ctx, GLenum type, bool normalized, u32 count, u32 word);

void set_vertex(Context& ctx, const Vec4& value);
void set_normal(Context& ctx, const Vec4& value);
void set_color(Context& ctx, const Vec4& value);
void set_secondary_color(Context& ctx, const Vec4& value);
void set_tex_coord(Context& ctx, const Vec4& value);
void set_multi_tex_coord(Context& ctx, GLenum unit, const Vec4& value);
void set_fog_coord(Context& ctx, const Vec4& value);
void set_color_index(Context& ctx, const Vec4& value);
void set_edge_flag(Context& ctx, const Vec4& value);
void set_vertex_attrib(Context& ctx, GLuint index, const Vec4& value);
void set_vertex_attrib_integer(Context& ctx, GLuint index, const IntegerVector& value);
void evaluate_curve(Context& ctx, const Vec4& at);
void evaluate_surface(Context& ctx, const Vec4& at);
void set_raster_position(Context& ctx, const Vec4& position);
void set_window_position(Context& ctx, const Vec4& position);
void draw_rectangle(Context& ctx, const Vec4& corners);

enum class UniformScalar : u8 { f, i, ui };

struct alignas(4) UniformShape {
    UniformScalar scalar;
    u8 rows, columns;
    bool transposed = false;
};

void set_uniform(Context& ctx, GLint location, GLsizei count, UniformShape shape, const void* values);

void translate(Context& ctx, double x, double y, double z);
void rotate(Context& ctx, double degrees, double x, double y, double z);
void scale(Context& ctx, double x, double y, double z);
void load_matrix(Context& ctx, const Parameters& elements);
void multiply_matrix(Context& ctx, const Parameters& elements);
void load_transposed_matrix(Context& ctx, const Parameters& elements);
void multiply_transposed_matrix(Context& ctx, const Parameters& elements);
void set_depth_range(Context& ctx, double near, double far);

void set_curve(Context& ctx, GLenum target, double u1, double u2, GLint stride, GLint order, const Parameters& points);
void set_surface(Context& ctx, GLenum target, double u1, double u2, GLint u_stride, GLint u_order, double v1, double v2,
                 GLint v_stride, GLint v_order, const Parameters& points);
void set_curve_grid(Context& ctx, GLint steps, double u1, double u2);
void set_surface_grid(Context& ctx, GLint u_steps, double u1, double u2, GLint v_steps, double v1, double v2);

void set_light(Context& ctx, GLenum light, GLenum name, const Parameters& values);
void set_light_model(Context& ctx, GLenum name, const Parameters& values);
void set_material(Context& ctx, GLenum face, GLenum name, const Parameters& values);
void set_fog(Context& ctx, GLenum name, const Parameters& values);
void set_tex_env(Context& ctx, GLenum target, GLenum name, const Parameters& values);
void set_tex_gen(Context& ctx, GLenum coordinate, GLenum name, const Parameters& values);
void set_point_parameter(Context& ctx, GLenum name, const Parameters& values);

void set_program_environment(Context& ctx, GLenum target, GLuint index, const Vec4& value);
void set_program_local(Context& ctx, GLenum target, GLuint index, const Vec4& value);
void get_program_environment(Context& ctx, GLenum target, GLuint index, Results out);
void get_program_local(Context& ctx, GLenum target, GLuint index, Results out);

void get_light(Context& ctx, GLenum light, GLenum name, Results out);
void get_material(Context& ctx, GLenum face, GLenum name, Results out);
void get_tex_env(Context& ctx, GLenum target, GLenum name, Results out);
void get_tex_gen(Context& ctx, GLenum coordinate, GLenum name, Results out);
void get_map(Context& ctx, GLenum target, GLenum name, Results out);
void get_state(Context& ctx, GLenum name, Results out);
void get_indexed_state(Context& ctx, GLenum name, GLuint index, Results out);
void get_buffer_parameter(Context& ctx, GLenum target, GLenum name, Results out);
void get_vertex_attrib(Context& ctx, GLuint index, GLenum name, Results out);
void get_query_object(Context& ctx, GLuint query, GLenum name, Results out);
void get_uniform(Context& ctx, GLuint program, GLint location, Results out);
void get_object_parameter(Context& ctx, GLuint object, GLenum name, Results out);

} // namespace eka::gl::api
