// What a process has one of, whichever window systems it uses: the options and the device.
#pragma once

#include "gallium/pipe/screen.h"
#include "util/options.h"

#define EKA_EXPORT extern "C" __attribute__((visibility("default")))

namespace eka::winsys {

struct Runtime {
    Options options;
    std::unique_ptr<pipe::Screen> screen;
};

// False in a forked child, which has none of the device's threads and must not wait for them.
bool in_starting_process();

// Starts on first use. Null if Eka cannot start; the first call then says why on standard error.
Runtime* runtime();

} // namespace eka::winsys

// For `eka-run --info`. Zero if Eka can start with the present options.
EKA_EXPORT int eka_describe_devices(void (*print)(const char* line));
