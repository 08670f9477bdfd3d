// Compiles and links shaders with no device.
#include "tools/common_options.h"
#include "tools/ekac/build.h"
#include "tools/ekac/emit.h"

#include <fmt/core.h>

namespace eka::tools {
namespace {

constexpr int shader_error = 1, usage_error = 2;

int run(int argc, char** argv)
{
    CLI::App app("Compiles and links shaders. Each .shader_test or .nir file is a program; the other files make one.",
                 "ekac");
    CommonOptions common(app);
    std::string emit, folder = ".";
    std::vector<std::string> files;
    bool compile_only = false;
    CLI::Option* const emit_option =
        app.add_option("--emit", emit, "What to show")->check(CLI::IsMember({"link", "nir", "spirv", "stats"}));
    app.add_option("-o,--output", folder, "The folder for --emit spirv")->capture_default_str();
    app.add_flag("-c,--compile-only", compile_only, "Check each shader without linking")->excludes(emit_option);
    app.add_option("files", files, ".vert, .geom, .frag, .nir and .shader_test files")->required();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) ? usage_error : 0;
    }

    const char* const inherited = std::getenv("EKA_OPTIONS");
    const Options options = parse_options(fmt::format("{},{}", inherited ? inherited : "", common.settings()));
    const std::vector<ProgramSources> programs = read_programs(files);
    if (emit == "stats")
        emit_stats_header();

    int status = 0;
    for (const ProgramSources& sources : programs) {
        const auto program = build(sources, options, compile_only);
        if (program && programs.size() > 1 && (emit == "link" || emit == "nir"))
            fmt::print("// {}\n", sources.file);
        if (!program)
            status = shader_error;
        else if (emit == "link")
            emit_link(*program);
        else if (emit == "nir")
            emit_nir(*program);
        else if (emit == "spirv")
            emit_spirv(sources, *program, folder);
        else if (emit == "stats")
            emit_stats(sources, *program);
    }
    return status;
}

} // namespace
} // namespace eka::tools

int main(int argc, char** argv)
{
    try {
        return eka::tools::run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "ekac: {}\n", error.what());
        return eka::tools::usage_error;
    }
}
