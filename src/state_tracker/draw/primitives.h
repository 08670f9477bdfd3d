// Splits GL's primitives into those that pipe has. Each function takes the vertices between two restarts, and appends
// indices.
#pragma once

#include "state_tracker/gl.h"
#include "util/function_ref.h"
#include "util/integers.h"

#include <span>
#include <vector>

namespace eka::gl {

// Quads, quad strips and polygons, as triangles whose provoking vertex is that of the whole.
void triangulate(GLenum mode, std::span<const u32> vertices, bool provoking_first, std::vector<u32>& out);

// Triangles, quads, quad strips and polygons, as the lines of their boundaries or as the points that start those lines.
void outline(GLenum mode, std::span<const u32> vertices, bool as_points, FunctionRef<bool(u32)> starts_edge,
             std::vector<u32>& out);

} // namespace eka::gl
