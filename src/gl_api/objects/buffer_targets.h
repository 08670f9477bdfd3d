#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

// Fails when nothing is bound.
Buffer& bound_buffer(Context& ctx, GLenum target);
// From every binding of this context.
void unbind_buffer(Context& ctx, const Buffer& buffer);

} // namespace eka::gl
