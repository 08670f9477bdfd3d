// The files that ekac reads.
#pragma once

#include "nir_core/stage.h"

#include <string>
#include <vector>

namespace eka::tools {

constexpr nir::PerStage<std::string_view> stage_suffixes = {{"vert", "tesc", "tese", "geom", "frag", "comp"}};

struct Source {
    std::string file;
    nir::Stage stage = nir::Stage::vertex;
    std::string text;
};

// What is linked together: one .shader_test, one .nir, or all the other files.
struct ProgramSources {
    std::string file;
    std::vector<Source> sources;
    bool is_nir = false;
    bool separable = false;
};

// Throws std::runtime_error for a file that cannot be read, or whose kind is unknown.
std::vector<ProgramSources> read_programs(const std::vector<std::string>& files);

} // namespace eka::tools
