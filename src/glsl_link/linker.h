// What the steps of a link share. link.cpp gives their order.
#pragma once

#include "glsl_link/interface/port.h"
#include "glsl_link/link.h"
#include "nir_core/builder.h"
#include "nir_core/unit.h"
#include "util/function_ref.h"

#include <deque>
#include <fmt/core.h>

namespace eka::glsl {

using nir::BaseType;
using nir::Mode;
using nir::Stage;
using nir::Type;

struct LinkError {
    std::string message;
};

template <typename... Args>
[[noreturn]] void fail_link(fmt::format_string<Args...> format, Args&&... args)
{
    throw LinkError{fmt::vformat(format, fmt::make_format_args(args...))};
}

// All the declarations of one variable: those of a stage's units, or for a uniform those of the whole program.
struct SharedVariable {
    nir::Variable variable;
    nir::Global facts;
    u32 uniform = ~0u; // Its position among the linker's uniforms.

    bool is_block() const { return variable.type->innermost().base == BaseType::block; }
    bool is_builtin() const { return name().starts_with("gl_"); }
    // The name by which it matches.
    std::string_view name() const { return is_block() ? variable.type->innermost().name : variable.name; }
};

struct StageLink {
    explicit StageLink(Stage of) : stage(of), shader(of) {}

    Stage stage;
    std::vector<const nir::Unit*> units;
    nir::Shader shader;
    std::vector<SharedVariable*> globals;       // The shader's first variables.
    std::vector<std::vector<u32>> unit_globals; // By unit and by its globals: which of `globals`.
    std::vector<Port> inputs;
    std::vector<Port> outputs;
};

struct Linker {
    const LinkRequest& request;
    const nir::CompilerOptions& options;
    const nir::Limits& limits;
    LinkedProgram& program;
    std::vector<StageLink> stages; // In pipeline order.
    std::deque<SharedVariable> variables;
    std::vector<SharedVariable*> uniforms; // Blocks too.
    std::shared_ptr<Arena> arena = std::make_shared<Arena>();
};

constexpr StageMask mask_of(Stage stage)
{
    return 1u << static_cast<u32>(stage);
}

// stage_layouts.cpp: what the units of a stage declare about the stage itself.
void merge_stage_layouts(StageLink& stage);
void check_per_vertex(const StageLink& producer, const StageLink* consumer);

// globals.cpp: checks that declarations agree, sizes the unsized arrays, and gives each shader its globals.
void merge_globals(Linker& linker);

// functions.cpp: gives the shader one optimised function. Outputs are temporaries, which `store_outputs` passes on.
void build_code(StageLink& stage, FunctionRef<void(nir::Builder&)> store_outputs);

} // namespace eka::glsl
