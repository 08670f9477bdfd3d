#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

// Nothing for a name that is not a capability of this context.
std::optional<bool> find_enable(Context& ctx, GLenum name);
// Those of the glPushAttrib groups in `groups`.
void restore_enables(Context& ctx, const Enables& saved, GLbitfield groups);

// For the capabilities of glEnableClientState: the attribute, or nothing.
std::optional<u32> client_array_of(const Context& ctx, GLenum name);

} // namespace eka::gl
