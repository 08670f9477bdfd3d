// Runs an unmodified program on Eka, by pointing GLVND at Eka's vendor libraries.
#include "tools/common_options.h"

#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <fmt/core.h>
#include <unistd.h>

namespace eka::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* glx_library = "libGLX_eka.so.0";

// As a shell's own statuses, so that they differ from most programs'.
constexpr int cannot_start = 125, cannot_execute = 126, not_found = 127;

fs::path find_driver_folder()
{
    const fs::path tools = fs::canonical("/proc/self/exe").parent_path();
    for (const fs::path& folder : {tools / "../winsys", fs::path(EKA_DRIVER_FOLDER)}) {
        if (fs::exists(folder / glx_library))
            return fs::canonical(folder);
    }
    throw std::runtime_error(
        fmt::format("{} is neither in {} nor beside this program's build folder", glx_library, EKA_DRIVER_FOLDER));
}

void extend_variable(const char* name, const std::string& before, char separator, const std::string& after)
{
    const char* const old = std::getenv(name);
    std::string value;
    for (const std::string& part : {before, std::string(old ? old : ""), after}) {
        if (!part.empty())
            value += (value.empty() ? "" : std::string(1, separator)) + part;
    }
    setenv(name, value.c_str(), true);
}

// Loading it here matters even without --info: GLVND would fall back to Mesa without a word.
void* load_driver(const fs::path& folder)
{
    void* const library = dlopen((folder / glx_library).c_str(), RTLD_LAZY);
    if (!library)
        throw std::runtime_error(dlerror());
    return library;
}

int describe_devices(void* driver)
{
    using Describe = int (*)(void (*print)(const char* line));
    const auto describe = reinterpret_cast<Describe>(dlsym(driver, "eka_describe_devices"));
    if (!describe)
        throw std::runtime_error(dlerror());
    return describe([](const char* line) { std::puts(line); });
}

int run(int argc, char** argv)
{
    CLI::App app("Runs a program on Eka.\nUsage: eka-run [OPTIONS] PROGRAM [ARG]...", "eka-run");
    CommonOptions common(app);
    bool info = false;
    app.add_flag("--info", info, "List the devices, and say which one Eka takes");
    app.prefix_command();
    CLI11_PARSE(app, argc, argv);

    std::vector<std::string> command = app.remaining();
    if (!command.empty() && command[0] == "--")
        command.erase(command.begin());
    if (command.empty() != info || (!info && command[0].starts_with('-')))
        throw std::runtime_error("give either a program to run or --info; --help lists the options");

    extend_variable("EKA_OPTIONS", "", ',', common.settings());
    options_from_environment();
    if (!common.driver.empty())
        setenv("EKA_DRIVER", common.driver.c_str(), true);
    const fs::path folder = find_driver_folder();
    void* const driver = load_driver(folder);
    if (info)
        return describe_devices(driver);

    setenv("__GLX_VENDOR_LIBRARY_NAME", "eka", true);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", (folder / "eka_egl_vendor.json").c_str(), true);
    extend_variable("LD_LIBRARY_PATH", folder, ':', "");

    char** const program = argv + argc - command.size();
    execvp(program[0], program);
    const int error = errno;
    fmt::print(stderr, "eka-run: cannot run {}: {}\n", program[0], std::strerror(error));
    return error == ENOENT ? not_found : cannot_execute;
}

} // namespace
} // namespace eka::tools

int main(int argc, char** argv)
{
    try {
        return eka::tools::run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "eka-run: {}\n", error.what());
        return eka::tools::cannot_start;
    }
}
