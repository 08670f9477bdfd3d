#pragma once

#include "state_tracker/state.h"

#include <vector>

namespace eka::gl {

constexpr u32 max_evaluator_order = 30;

// A Bézier surface. A curve is one whose second order is 1.
struct EvaluatorMap {
    struct Sample {
        Vec4 value, along_u, along_v; // With the partial derivatives.
    };

    Sample evaluate(float u, float v) const;

    std::array<u32, 2> orders = {1, 1};
    Vec4 domain = {0, 1, 0, 1};
    std::vector<Vec4> points; // With v varying fastest; empty for the initial value.
};

struct EvaluatorGrid {
    std::array<GLint, 2> steps = {1, 1};
    Vec4 domain = {0, 1, 0, 1};
};

} // namespace eka::gl
