#pragma once

#include "state_tracker/context.h"

namespace eka {
struct Options;
}

namespace eka::gl {

// The highest version of an API, after override_gl_version.
u32 supported_version(const Options& options, Api api);
// After override_extensions.
ExtensionSet supported_extensions(const pipe::Screen& screen, const Options& options, Api api);

} // namespace eka::gl
