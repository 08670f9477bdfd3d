#include "tools/ekac/emit.h"

#include "gallium/zink_compat/compiler/compiler.h"
#include "nir_core/text.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>

namespace eka::tools {
namespace {

using glsl::LinkedProgram;
using glsl::UniformKind;

std::string stage_list(glsl::StageMask mask)
{
    std::string list;
    for (const u32 stage : SetBits(mask))
        list += fmt::format("{}{}", list.empty() ? "" : ",", nir::stage_names[stage]);
    return list.empty() ? "none" : list;
}

template <typename Resource>
std::string declaration(const Resource& resource)
{
    const std::string_view name = resource.name;
    if (resource.array_size == 0)
        return fmt::format("{} {}", name_of(*resource.type), name);
    return fmt::format("{} {}[{}]", name_of(*resource.type), name.substr(0, name.rfind('[')), resource.array_size);
}

void print_uniform(const glsl::Uniform& uniform, std::string_view heading)
{
    const auto field = [](bool applies, std::string_view name, auto value) {
        return applies ? fmt::format(" {}={}", name, value) : "";
    };
    fmt::print("{}{}{}{}{}{}{} stages={}\n", heading, declaration(uniform),
               field(uniform.location >= 0, "location", uniform.location),
               field(uniform.kind != UniformKind::sampler, "offset", uniform.offset),
               field(uniform.array_stride, "array_stride", uniform.array_stride),
               field(uniform.matrix_stride, "matrix_stride", uniform.matrix_stride),
               uniform.row_major ? " row_major" : "", stage_list(uniform.stages));
}

void print_buffers(const LinkedProgram& program, std::span<const glsl::BufferBlock> buffers, std::string_view heading)
{
    for (const glsl::BufferBlock& buffer : buffers) {
        fmt::print("{}{} binding={} size={} stages={}\n", heading, buffer.name, buffer.binding, buffer.size,
                   stage_list(buffer.stages));
        for (const u32 uniform : buffer.uniforms)
            print_uniform(program.uniforms[uniform], "    ");
    }
}

void print_interface(std::span<const glsl::InterfaceVariable> variables, std::string_view heading)
{
    for (const glsl::InterfaceVariable& variable : variables) {
        fmt::print("{} {}{}{}\n", heading, declaration(variable),
                   variable.location < 0 ? "" : fmt::format(" location={}", variable.location),
                   variable.index > 0 ? " index=1" : "");
    }
}

nir::PerStage<zink::Spirv> to_spirv(const LinkedProgram& program)
{
    pipe::ProgramDesc description;
    for (const nir::Stage stage : nir::all_stages)
        description.shaders[stage] = program.stages[stage].shader;
    return zink::compile_to_spirv(description);
}

const std::string& file_of(const ProgramSources& sources, nir::Stage stage)
{
    const auto found = std::ranges::find(sources.sources, stage, &Source::stage);
    return found == sources.sources.end() ? sources.file : found->file;
}

} // namespace

void emit_link(const LinkedProgram& program)
{
    print_interface(program.inputs, "input");
    print_interface(program.outputs, "output");
    for (const glsl::Uniform& uniform : program.uniforms) {
        if (uniform.kind != UniformKind::counter && uniform.kind != UniformKind::block_member)
            print_uniform(uniform, "uniform ");
    }
    print_buffers(program, program.blocks, "uniform block ");
    print_buffers(program, program.counter_buffers, "atomic counter buffer");
}

void emit_nir(const LinkedProgram& program)
{
    for (const glsl::LinkedStage& stage : program.stages) {
        if (stage.shader)
            fmt::print("{}", nir::print(*stage.shader));
    }
}

void emit_spirv(const ProgramSources& sources, const LinkedProgram& program, const std::string& folder)
{
    const nir::PerStage<zink::Spirv> modules = to_spirv(program);
    std::filesystem::create_directories(folder);
    for (const nir::Stage stage : nir::all_stages) {
        if (!program.has(stage))
            continue;
        const std::string name = std::filesystem::path(file_of(sources, stage)).stem();
        const std::string path = fmt::format("{}/{}.{}.spv", folder, name, stage_suffixes[stage]);
        std::ofstream stream(path, std::ios::binary);
        stream.write(reinterpret_cast<const char*>(modules[stage].data()),
                     static_cast<std::streamsize>(modules[stage].size() * sizeof(u32)));
        if (!stream.flush())
            throw std::runtime_error("cannot write " + path);
        fmt::print("{}\n", path);
    }
}

void emit_stats_header()
{
    fmt::print("file\tstage\tnir_instructions\tinput_slots\toutput_slots\ttextures\tspirv_words\n");
}

void emit_stats(const ProgramSources& sources, const LinkedProgram& program)
{
    const nir::PerStage<zink::Spirv> modules = to_spirv(program);
    for (const nir::Stage stage : nir::all_stages) {
        if (const auto& shader = program.stages[stage].shader) {
            const nir::Usage& usage = shader->usage;
            fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", file_of(sources, stage), stage_suffixes[stage],
                       shader->main().size() - 1, std::popcount(usage.inputs), std::popcount(usage.outputs),
                       std::popcount(usage.textures), modules[stage].size());
        }
    }
}

} // namespace eka::tools
