#include "state_tracker/legacy/evaluator.h"

#include <algorithm>

namespace eka::gl {

namespace {

using ControlPoints = std::array<Vec4, max_evaluator_order>;

// De Casteljau's algorithm, whose last step also gives the tangent.
std::array<Vec4, 2> point_and_tangent(ControlPoints points, u32 order, float t)
{
    Vec4 tangent{};
    for (u32 count = order - 1; count > 0; --count) {
        for (u32 i = 0; i < count; ++i) {
            for (u32 c = 0; c < 4; ++c) {
                tangent[c] = static_cast<float>(order - 1) * (points[i + 1][c] - points[i][c]);
                points[i][c] = (1 - t) * points[i][c] + t * points[i + 1][c];
            }
        }
    }
    return {points[0], tangent};
}

} // namespace

EvaluatorMap::Sample EvaluatorMap::evaluate(float u, float v) const
{
    const float s = (u - domain[0]) / (domain[1] - domain[0]), t = (v - domain[2]) / (domain[3] - domain[2]);
    ControlPoints row{}, values{}, tangents{};
    for (std::size_t i = 0; i < orders[0]; ++i) {
        std::copy_n(&points[i * orders[1]], orders[1], row.begin());
        const auto [value, tangent] = point_and_tangent(row, orders[1], t);
        values[i] = value;
        tangents[i] = tangent;
    }
    const auto [value, along_u] = point_and_tangent(values, orders[0], s);
    return {value, along_u, point_and_tangent(tangents, orders[0], s)[0]};
}

} // namespace eka::gl
