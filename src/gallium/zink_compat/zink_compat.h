// The driver's factory. Nothing outside this folder sees a Vulkan type.
#pragma once

#include "gallium/pipe/screen.h"
#include "util/options.h"

namespace eka::zink {

struct DeviceSummary {
    std::string name;
    std::string missing; // What keeps Eka from using it; empty when it is usable.
};

// In the order that the `device` option counts them. Both throw std::runtime_error, which says what is missing.
std::vector<DeviceSummary> list_devices();
std::unique_ptr<pipe::Screen> create_screen(const Options& options);

} // namespace eka::zink
