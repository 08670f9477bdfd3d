#include "winsys/runtime.h"

#include "gallium/zink_compat/zink_compat.h"
#include "util/log.h"

#include <cstdlib>
#include <fmt/core.h>
#include <unistd.h>

namespace eka::winsys {
namespace {

pid_t starting_process = 0;

std::unique_ptr<Runtime> start()
{
    const char* driver = std::getenv("EKA_DRIVER");
    if (driver && *driver && std::string_view(driver) != "zink_compat")
        throw std::runtime_error(fmt::format("there is no driver '{}'; the only one is zink_compat", driver));
    auto started = std::make_unique<Runtime>(Runtime{options_from_environment()});
    started->screen = zink::create_screen(started->options);
    return started;
}

} // namespace

bool in_starting_process()
{
    return getpid() == starting_process;
}

// Never destroyed, since programs call GL from their own exit handlers. It only has to be still by the time that the
// Vulkan driver's handlers run.
Runtime* runtime()
{
    static Runtime* const instance = []() -> Runtime* {
        try {
            Runtime* started = start().release();
            starting_process = getpid();
            std::atexit([] {
                if (in_starting_process())
                    runtime()->screen->quiesce();
            });
            return started;
        } catch (const std::exception& error) {
            log_error(error.what());
            return nullptr;
        }
    }();
    return instance;
}

} // namespace eka::winsys

int eka_describe_devices(void (*print)(const char* line))
try {
    int index = 0;
    for (const eka::zink::DeviceSummary& device : eka::zink::list_devices())
        print(fmt::format("{}: {}{}{}", index++, device.name, device.missing.empty() ? "" : " lacks ", device.missing)
                  .c_str());
    print(fmt::format("Renderer: Eka {}", eka::winsys::start()->screen->caps.renderer).c_str());
    return 0;
} catch (const std::exception& error) {
    print(error.what());
    return 1;
}
