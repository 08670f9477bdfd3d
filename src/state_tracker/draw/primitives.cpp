#include "state_tracker/draw/primitives.h"

#include <array>

namespace eka::gl {

namespace {

// Visits each polygon's corners in winding order, starting with its provoking vertex under the first convention.
template <typename Visit>
void for_each_polygon(GLenum mode, std::span<const u32> v, const Visit& visit)
{
    if (mode == GL_QUAD_STRIP) {
        for (std::size_t i = 0; i + 4 <= v.size(); i += 2)
            visit(std::array{v[i], v[i + 1], v[i + 3], v[i + 2]});
        return;
    }
    const std::size_t size = mode == GL_TRIANGLES ? 3 : mode == GL_QUADS ? 4 : std::max<std::size_t>(v.size(), 3);
    for (std::size_t i = 0; i + size <= v.size(); i += size)
        visit(v.subspan(i, size));
}

} // namespace

void triangulate(GLenum mode, std::span<const u32> vertices, bool provoking_first, std::vector<u32>& out)
{
    // A fan around the provoking vertex.
    const std::size_t pivot = provoking_first || mode == GL_POLYGON ? 0 : mode == GL_QUADS ? 3 : 2;
    for_each_polygon(mode, vertices, [&](std::span<const u32> corners) {
        const auto corner = [&](std::size_t i) {
            return corners[pivot + i < corners.size() ? pivot + i : pivot + i - corners.size()];
        };
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            if (provoking_first)
                out.push_back(corner(0));
            out.push_back(corner(i));
            out.push_back(corner(i + 1));
            if (!provoking_first)
                out.push_back(corner(0));
        }
    });
}

void outline(GLenum mode, std::span<const u32> vertices, bool as_points, FunctionRef<bool(u32)> starts_edge,
             std::vector<u32>& out)
{
    for_each_polygon(mode, vertices, [&](std::span<const u32> corners) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (mode != GL_QUAD_STRIP && !starts_edge(corners[i]))
                continue;
            out.push_back(corners[i]);
            if (!as_points)
                out.push_back(corners[(i + 1) % corners.size()]);
        }
    });
}

} // namespace eka::gl
