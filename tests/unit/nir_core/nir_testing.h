// Tests of passes on nir text. Both helpers validate, and check the progress that the pass reports.
#pragma once

#include "nir_core/shader.h"

#include <functional>
#include <gtest/gtest.h>

namespace eka::nir {

using Pass = std::function<bool(Shader&)>;

// Dead code is removed after the pass, and the names of values do not matter.
void expect_rewrite(const Pass& pass, std::string_view before, std::string_view after);
void expect_unchanged(const Pass& pass, std::string_view text);

} // namespace eka::nir
