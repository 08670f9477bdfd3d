// The names of glPixelStore's and glPixelTransfer's settings, for setting and for getting.
#pragma once

#include "state_tracker/images/image_state.h"

namespace eka::gl {

// Null unless the context has the setting.
i32* find_pixel_store(Context& ctx, GLenum name);
float* find_pixel_transfer(Context& ctx, GLenum name);

} // namespace eka::gl
