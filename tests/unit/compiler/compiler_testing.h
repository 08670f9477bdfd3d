#pragma once

#include "glsl_front/compile.h"
#include "glsl_link/link.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace eka::glsl {

using nir::Stage;
using testing::HasSubstr;

struct Source {
    Stage stage;
    std::string text;
};

inline Source vertex(std::string text)
{
    return {Stage::vertex, std::move(text)};
}
inline Source geometry(std::string text)
{
    return {Stage::geometry, std::move(text)};
}
inline Source fragment(std::string text)
{
    return {Stage::fragment, std::move(text)};
}

// With every extension on offer.
CompileResult compile(const Source& source, const nir::CompilerOptions& options = {});

// The sources must compile.
LinkResult try_link(const std::vector<Source>& sources, LinkRequest request = {},
                    const nir::CompilerOptions& options = {});
// They must link too.
LinkedProgram link(const std::vector<Source>& sources, const LinkRequest& request = {},
                   const nir::CompilerOptions& options = {});

const Uniform& find_uniform(const LinkedProgram& program, std::string_view name);

// Interprets the stages in order, with `n` in the int uniform of that name. Gives the words of fragment output 0.
std::array<u32, 4> run(const LinkedProgram& program, i32 n = 0);

} // namespace eka::glsl
