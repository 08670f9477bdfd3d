// The parts of glGet. Each returns false for a name that it does not answer in this context.
#pragma once

#include "gl_api/values.h"
#include "state_tracker/context.h"

namespace eka::gl {

bool get_limit(const Context& ctx, GLenum name, Results& out);
bool get_buffer_binding(Context& ctx, GLenum name, Results& out);
bool get_indexed_buffer_binding(Context& ctx, GLenum name, GLuint index, Results& out);
bool get_client_array_state(const Context& ctx, GLenum name, Results& out);
bool get_legacy_state(Context& ctx, GLenum name, Results& out);

// Clamped while fragment colours are.
Vec4 reported_color(Context& ctx, const Vec4& color);
// Null for a name that is no hint of this context.
GLenum* find_hint(Context& ctx, GLenum name);

// The only format of glGetProgramBinary. Its value is the one registered for binaries that only their own driver reads.
constexpr GLenum program_binary_format = GL_PROGRAM_BINARY_FORMAT_MESA;

} // namespace eka::gl
