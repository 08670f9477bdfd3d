// This folder's functions behind the families of commands in generator/families.py.
#pragma once

#include "gl_api/values.h"

namespace eka::gl {
struct Context;
}

namespace eka::gl::api {

void set_tex_parameter(Context& ctx, GLenum target, GLenum name, Parameters values);
void set_tex_parameter_integer(Context& ctx, GLenum target, GLenum name, const void* values);
void get_tex_parameter(Context& ctx, GLenum target, GLenum name, Results results);
void get_tex_parameter_integer(Context& ctx, GLenum target, GLenum name, void* results);
void set_sampler_parameter(Context& ctx, GLuint sampler, GLenum name, Parameters values);
void set_sampler_parameter_integer(Context& ctx, GLuint sampler, GLenum name, const void* values);
void get_sampler_parameter(Context& ctx, GLuint sampler, GLenum name, Results results);
void get_sampler_parameter_integer(Context& ctx, GLuint sampler, GLenum name, void* results);
void get_tex_level_parameter(Context& ctx, GLenum target, GLint level, GLenum name, Results results);
void set_pixel_store(Context& ctx, GLenum name, Parameters value);
void set_pixel_transfer(Context& ctx, GLenum name, Parameters value);
void set_clear_depth(Context& ctx, double depth);

} // namespace eka::gl::api
