// Brings the results of vertex processing back to the CPU, through stream-out: for selection, feedback and the raster
// position. So those see exactly what a draw would, with shaders too.
#pragma once

#include "gallium/pipe/program.h"
#include "state_tracker/state.h"

#include <vector>

namespace eka::gl {

struct Context;
struct DrawCall;

struct ProcessedVertex {
    Vec4 position; // In clip space.
    std::array<float, max_clip_planes> clip_distances;
    Vec4 color, secondary_color, back_color;
    std::array<Vec4, max_texture_coords> tex_coords;
    float fog;
};

// For a last stage that writes the varying slots in `written`.
pipe::StreamOutLayout read_back_layout(u64 written);
// The vertices of separate points, lines or triangles. The draw has been prepared.
std::vector<ProcessedVertex> read_back_vertices(Context& ctx, const DrawCall& call);
// Of one point with the current attributes.
std::vector<ProcessedVertex> read_back_point(Context& ctx, const Vec4& position);

} // namespace eka::gl
