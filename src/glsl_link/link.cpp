// Stages are built from the last to the first, so that each computes only the outputs that the next really reads.
// What is then left of the code decides which attributes and uniforms are active.
#include "glsl_link/interface/interface.h"
#include "glsl_link/uniforms/lower_atomics.h"
#include "glsl_link/uniforms/uniforms.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"

#include <algorithm>

namespace eka::glsl {
namespace {

void gather_stages(Linker& linker)
{
    LinkedProgram& program = linker.program;
    const auto& units = linker.request.units;
    for (const auto& unit : units) {
        if (unit->es != units[0]->es || (unit->es && unit->version != units[0]->version))
            fail_link("an ES shader can only be linked with shaders of its own version");
        program.es = unit->es;
        program.version = std::max(program.version, unit->version);
    }

    StageMask present = 0;
    for (const Stage stage : nir::all_stages) {
        for (const auto& unit : units) {
            if (unit->shader.stage != stage)
                continue;
            if (!(std::exchange(present, present | mask_of(stage)) & mask_of(stage)))
                linker.stages.emplace_back(stage).shader.arenas.push_back(linker.arena);
            linker.stages.back().units.push_back(unit.get());
        }
    }
    if (program.separable)
        return;
    if (!(present & mask_of(Stage::vertex)) && (program.es || present & mask_of(Stage::geometry)))
        fail_link("the program needs a vertex shader");
    if (!(present & mask_of(Stage::fragment)) && program.es)
        fail_link("the program needs a fragment shader");
}

void reflect_varyings(std::span<const Port> ports, std::vector<InterfaceVariable>& list)
{
    for (const Port& port : ports) {
        if (port.is_live())
            reflect_port(port, port.shared->variable.qualifiers.location, list);
    }
}

void build_stages(Linker& linker)
{
    std::vector<StageLink>& stages = linker.stages;
    const auto last = std::find_if(stages.rbegin(), stages.rend(),
                                   [](const StageLink& stage) { return stage.stage != Stage::fragment; });
    const std::vector<CapturedLeaves> captured =
        mark_captured_outputs(linker, last == stages.rend() ? nullptr : &*last);

    StageLink* consumer = nullptr;
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        if (stage->stage == Stage::fragment) {
            place_fragment_outputs(linker, *stage);
        } else {
            check_per_vertex(*stage, consumer);
            place_varyings(linker, &*stage, consumer);
        }
        build_code(*stage, [&](nir::Builder& b) { store_outputs(b, *stage); });
        find_live_inputs(*stage);
        consumer = &*stage;
    }
    list_captured_slots(linker, captured);

    if (stages.front().stage == Stage::vertex) {
        place_attributes(linker, stages.front());
    } else {
        place_varyings(linker, nullptr, &stages.front());
        reflect_varyings(stages.front().inputs, linker.program.inputs);
    }
    if (stages.back().stage != Stage::fragment)
        reflect_varyings(stages.back().outputs, linker.program.outputs);
}

void lower_to_driver_form(Linker& linker, StageLink& stage, std::span<const UniformStorage> storages)
{
    nir::Shader& shader = stage.shader;
    lower_atomics(shader, linker.options.lower_atomic_offset_to_range_base);

    InputLowering inputs(stage);
    UniformLowering uniforms(linker, stage, storages);
    const auto lower = [&](nir::Builder& b, const nir::Instr& instr) {
        nir::Value lowered = inputs.lower(b, instr);
        if (!lowered)
            lowered = uniforms.lower(b, instr);
        return lowered ? lowered : b.emit(instr);
    };
    nir::rewrite(shader, [&](nir::Builder& b) { inputs.copy_indexed_inputs(b); }, lower, [](nir::Builder&) {});
    nir::remove_dead_code(shader);

    // No instruction names the other variables any more, so they go with the unused temporaries.
    for (nir::Variable& variable : shader.variables)
        variable.mode = Mode::temporary;
    nir::remove_unused_temporaries(shader);
    nir::gather_info(shader);
    linker.program.stages[stage.stage].shader = std::make_shared<nir::Shader>(std::move(shader));
}

void check_combined_limits(const Linker& linker)
{
    std::size_t samplers = 0, blocks = 0;
    for (const LinkedStage& stage : linker.program.stages) {
        samplers += stage.samplers.size();
        blocks += stage.blocks.size();
    }
    if (samplers > linker.limits.combined_textures)
        fail_link("the stages use {} samplers in all; the limit is {}", samplers, linker.limits.combined_textures);
    if (blocks > linker.limits.combined_uniform_blocks)
        fail_link("the stages use {} uniform blocks in all; the limit is {}", blocks,
                  linker.limits.combined_uniform_blocks);
}

void link_program(Linker& linker)
{
    gather_stages(linker);
    if (linker.stages.empty())
        return;
    for (StageLink& stage : linker.stages)
        merge_stage_layouts(stage);
    merge_globals(linker);
    for (StageLink& stage : linker.stages) {
        make_ports(stage);
        check_builtin_outputs(linker, stage);
    }
    for (std::size_t i = 1; i < linker.stages.size(); ++i)
        match_stages(linker, linker.stages[i - 1], linker.stages[i]);

    build_stages(linker);
    const std::vector<UniformStorage> storages = place_uniforms(linker);
    for (StageLink& stage : linker.stages)
        lower_to_driver_form(linker, stage, storages);
    check_combined_limits(linker);
}

} // namespace

LinkResult link(const LinkRequest& request, const nir::CompilerOptions& options)
{
    auto program = std::make_shared<LinkedProgram>();
    program->separable = request.separable;
    try {
        Linker linker{request, options, options.limits, *program};
        link_program(linker);
    } catch (const LinkError& error) {
        return {nullptr, fmt::format("error: {}\n", error.message)};
    }
    return {std::move(program), {}};
}

} // namespace eka::glsl
