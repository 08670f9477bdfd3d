#include "gallium/zink_compat/compiler/compiler.h"

#include "gallium/zink_compat/compiler/emitter.h"

namespace eka::zink {

Spirv compile_stage(const pipe::ProgramDesc& program, const ProgramInterface& interface, nir::Stage stage)
{
    const auto shader =
        program.shaders[stage] ? lower_shader(program.shaders[stage]) : std::make_shared<const nir::Shader>(stage);
    return Emitter(program, interface, *shader).emit();
}

nir::PerStage<Spirv> compile_to_spirv(const pipe::ProgramDesc& program, const Target& target)
{
    const ProgramInterface interface(program, target);
    nir::PerStage<Spirv> modules;
    for (const nir::Stage stage : nir::all_stages) {
        if (program.shaders[stage])
            modules[stage] = compile_stage(program, interface, stage);
    }
    return modules;
}

} // namespace eka::zink
