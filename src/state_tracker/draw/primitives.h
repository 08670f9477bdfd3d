// Splits GL's primitives into those that pipe has.
#pragma once

#include "state_tracker/gl.h"
#include "util/integers.h"

#include <algorithm>
#include <array>
#include <span>

namespace eka::gl {

// Stands for a restart among indices that have been read.
constexpr u32 restart_marker = ~0u;

// Visits the vertices between restarts.
template <typename Visit>
void for_each_run(std::span<const u32> indices, const Visit& visit)
{
    for (auto start = indices.begin(); start != indices.end();) {
        const auto end = std::find(start, indices.end(), restart_marker);
        if (end != start)
            visit(std::span(start, end));
        start = end == indices.end() ? end : end + 1;
    }
}

struct Triangle {
    std::array<u32, 3> vertices;
    std::array<bool, 3> on_boundary; // Of the edge that starts at each vertex.
};

// Triangles, quads, quad strips and polygons, each as a fan around its provoking vertex.
template <typename Visit>
void triangulate(GLenum mode, std::span<const u32> v, bool provoking_first, const Visit& visit)
{
    const std::size_t size = mode == GL_TRIANGLES ? 3 : mode == GL_POLYGON ? std::max<std::size_t>(v.size(), 3) : 4;
    const std::size_t pivot = provoking_first || mode == GL_POLYGON ? 0 : mode == GL_QUADS ? 3 : 2;
    for (std::size_t first = 0; first + size <= v.size(); first += mode == GL_QUAD_STRIP ? 2 : size) {
        const auto corner = [&](std::size_t i) {
            const std::size_t around = pivot + i < size ? pivot + i : pivot + i - size;
            return v[first + (mode == GL_QUAD_STRIP && around >= 2 ? around ^ 1 : around)];
        };
        for (std::size_t i = 1; i + 1 < size; ++i) {
            if (provoking_first)
                visit(Triangle{{corner(0), corner(i), corner(i + 1)}, {i == 1, true, i + 2 == size}});
            else
                visit(Triangle{{corner(i), corner(i + 1), corner(0)}, {true, i + 2 == size, i == 1}});
        }
    }
}

} // namespace eka::gl
