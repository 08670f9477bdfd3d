#pragma once

#include "util/integers.h"

#include <array>
#include <string_view>

namespace eka::nir {

enum class Stage : u8 { vertex, tess_control, tess_eval, geometry, fragment, compute };

constexpr u32 stage_count = 6;
constexpr std::array<Stage, stage_count> all_stages = {Stage::vertex,   Stage::tess_control, Stage::tess_eval,
                                                       Stage::geometry, Stage::fragment,     Stage::compute};
constexpr std::array<std::string_view, stage_count> stage_names = {"vertex",   "tess_control", "tess_eval",
                                                                   "geometry", "fragment",     "compute"};

constexpr std::string_view name_of(Stage stage)
{
    return stage_names[static_cast<u32>(stage)];
}

template <typename T>
struct PerStage : std::array<T, stage_count> {
    constexpr T& operator[](Stage stage) { return this->data()[static_cast<u32>(stage)]; }
    constexpr const T& operator[](Stage stage) const { return this->data()[static_cast<u32>(stage)]; }
};

} // namespace eka::nir
