#include "tools/ekac/build.h"

#include "glsl_front/compile.h"
#include "glsl_link/link.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/text.h"
#include "nir_core/validate.h"

#include <algorithm>
#include <fmt/core.h>
#include <sstream>

namespace eka::tools {
namespace {

glsl::Environment make_environment(const Options& options)
{
    glsl::Environment environment;
    environment.offer_all_extensions();
    unsigned major = 0, minor = 0;
    if (std::sscanf(options.override_gl_version.c_str(), "es%u.%u", &major, &minor) == 2)
        environment.max_es_version = 100 * major + 10 * minor;
    else if (std::sscanf(options.override_gl_version.c_str(), "%u.%u", &major, &minor) == 2)
        environment.max_desktop_version = 100 * major + 10 * minor;
    return environment;
}

// After #line, a message's position is no longer one in the text.
void print_excerpt(const std::string& text, unsigned line_number, unsigned column)
{
    std::istringstream lines(text);
    std::string line;
    for (unsigned i = 0; i < line_number; ++i)
        std::getline(lines, line);
    if (!lines || text.find("#line") != std::string::npos || column > line.size() + 1 || line.size() > 400)
        return;
    std::string indent = line.substr(0, column - 1);
    std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
    fmt::print(stderr, "    {}\n    {}^\n", line, indent);
}

void print_log(const Source& source, const std::string& log)
{
    std::istringstream messages(log);
    for (std::string message; std::getline(messages, message);) {
        fmt::print(stderr, "{}: {}\n", source.file, message);
        unsigned line = 0, column = 0;
        if (std::sscanf(message.c_str(), "%*u:%u(%u)", &line, &column) == 2)
            print_excerpt(source.text, line, column);
    }
}

std::shared_ptr<const glsl::LinkedProgram> read_nir(const Source& source)
{
    std::string error;
    try {
        auto shader = std::make_shared<nir::Shader>(nir::parse(source.text));
        error = nir::validate(*shader);
        if (error.empty() && !nir::inline_functions(*shader))
            error = "the calls nest too deeply, or expand to too many instructions";
        if (error.empty()) {
            nir::optimize(*shader);
            nir::remove_unused_temporaries(*shader);
            if (std::ranges::any_of(shader->variables,
                                    [](const nir::Variable& each) { return each.mode != nir::Mode::temporary; }))
                throw nir::ParseError("the shader is not in driver form: its only variables must be temporaries");
            nir::gather_info(*shader);
            auto program = std::make_shared<glsl::LinkedProgram>();
            program->stages[shader->stage].shader = shader;
            return program;
        }
    } catch (const nir::ParseError& thrown) {
        error = thrown.what();
    }
    fmt::print(stderr, "{}: error: {}\n", source.file, error);
    return nullptr;
}

} // namespace

std::shared_ptr<const glsl::LinkedProgram> build(const ProgramSources& program, const Options& options,
                                                 bool compile_only)
{
    if (program.is_nir)
        return read_nir(program.sources[0]);

    const glsl::Environment environment = make_environment(options);
    const nir::CompilerOptions compiler_options{.lower_atomic_offset_to_range_base =
                                                    options.lower_atomic_offset_to_range_base};
    glsl::LinkRequest request{.separable = program.separable};
    for (const Source& source : program.sources) {
        const glsl::CompileResult compiled = glsl::compile(source.text, source.stage, environment, compiler_options);
        print_log(source, compiled.log);
        request.units.push_back(compiled.unit);
    }
    if (std::ranges::count(request.units, nullptr))
        return nullptr;
    if (compile_only)
        request.units.clear();

    const glsl::LinkResult linked = glsl::link(request, compiler_options);
    print_log({program.file}, linked.log);
    return linked.program;
}

} // namespace eka::tools
