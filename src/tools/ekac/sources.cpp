#include "tools/ekac/sources.h"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <fstream>
#include <sstream>

namespace eka::tools {
namespace {

constexpr nir::PerStage<std::string_view> section_names = {{"[vertex shader]", "[tessellation control shader]",
                                                            "[tessellation evaluation shader]", "[geometry shader]",
                                                            "[fragment shader]", "[compute shader]"}};

constexpr std::string_view passthrough = R"(
#if __VERSION__ >= 130
in vec4 piglit_vertex;
#else
attribute vec4 piglit_vertex;
#endif
void main() { gl_Position = piglit_vertex; }
)";

std::string read_file(const std::string& file)
{
    std::ifstream stream(file, std::ios::binary);
    if (!stream)
        throw std::runtime_error(fmt::format("cannot read {}: {}", file, std::strerror(errno)));
    std::string text(std::istreambuf_iterator<char>(stream), {});
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

// From a requirement such as "GLSL ES >= 3.00"; empty for any other line.
std::string version_directive(const std::string& line)
{
    unsigned major = 0, minor = 0;
    if (std::sscanf(line.c_str(), "GLSL ES >= %u.%u", &major, &minor) == 2)
        return fmt::format("#version {}{}\n", 100 * major + minor, major > 1 ? " es" : "");
    if (std::sscanf(line.c_str(), "GLSL >= %u.%u", &major, &minor) == 2)
        return fmt::format("#version {}\n", 100 * major + minor);
    return {};
}

// The format of piglit's shader_runner. A shader without #version takes the one that the test requires.
ProgramSources read_shader_test(const std::string& file)
{
    ProgramSources program{file};
    std::istringstream lines(read_file(file));
    std::string section, version;
    bool in_shader = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('[')) {
            section = line.substr(0, line.find(']') + 1);
            const auto found = std::ranges::find(section_names, section);
            in_shader = found != section_names.end();
            if (in_shader)
                program.sources.push_back({file, static_cast<nir::Stage>(found - section_names.begin())});
            else if (section == "[vertex shader passthrough]")
                program.sources.push_back({file, nir::Stage::vertex, std::string(passthrough)});
        } else if (in_shader) {
            program.sources.back().text += line + '\n';
        } else if (section == "[require]") {
            program.separable |= line.starts_with("SSO ENABLED");
            version = version.empty() ? version_directive(line) : version;
        }
    }
    if (program.sources.empty())
        throw std::runtime_error(fmt::format("{} holds no GLSL shader", file));
    for (Source& source : program.sources) {
        if (source.text.find("#version") == std::string::npos)
            source.text.insert(0, version);
    }
    return program;
}

} // namespace

std::vector<ProgramSources> read_programs(const std::vector<std::string>& files)
{
    std::vector<ProgramSources> programs;
    ProgramSources loose;
    for (const std::string& file : files) {
        std::string suffix = file.substr(file.rfind('.') + 1);
        std::ranges::transform(suffix, suffix.begin(), [](unsigned char letter) { return std::tolower(letter); });
        const auto stage = std::ranges::find(stage_suffixes, suffix);
        if (suffix == "shader_test")
            programs.push_back(read_shader_test(file));
        else if (suffix == "nir")
            programs.push_back({file, {{.file = file, .text = read_file(file)}}, true});
        else if (stage != stage_suffixes.end())
            loose.sources.push_back({file, static_cast<nir::Stage>(stage - stage_suffixes.begin()), read_file(file)});
        else
            throw std::runtime_error(fmt::format("{} does not end in .vert, .geom, .frag, .nir or .shader_test", file));
    }
    if (!loose.sources.empty()) {
        loose.file = loose.sources[0].file;
        programs.push_back(std::move(loose));
    }
    return programs;
}

} // namespace eka::tools
