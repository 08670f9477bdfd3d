#include "unit/compiler/compiler_testing.h"

#include "nir_core/interpreter.h"

#include <algorithm>

namespace eka::glsl {

CompileResult compile(const Source& source, const nir::CompilerOptions& options)
{
    Environment environment;
    environment.offer_all_extensions();
    return compile(source.text, source.stage, environment, options);
}

LinkResult try_link(const std::vector<Source>& sources, LinkRequest request, const nir::CompilerOptions& options)
{
    for (const Source& source : sources) {
        const CompileResult compiled = compile(source, options);
        if (!compiled.unit)
            throw std::runtime_error(compiled.log);
        request.units.push_back(compiled.unit);
    }
    return link(request, options);
}

LinkedProgram link(const std::vector<Source>& sources, const LinkRequest& request, const nir::CompilerOptions& options)
{
    const LinkResult linked = try_link(sources, request, options);
    if (!linked.program)
        throw std::runtime_error(linked.log);
    return *linked.program;
}

const Uniform& find_uniform(const LinkedProgram& program, std::string_view name)
{
    const auto found = std::ranges::find(program.uniforms, name, &Uniform::name);
    if (found == program.uniforms.end())
        throw std::runtime_error("no uniform " + std::string(name));
    return *found;
}

std::array<u32, 4> run(const LinkedProgram& program, i32 n)
{
    using nir::Op;
    std::vector<u32> uniforms(program.uniform_data.size() / 4);
    std::ranges::copy(program.uniform_data, reinterpret_cast<u8*>(uniforms.data()));
    if (find_uniform_location(program, "n") >= 0)
        uniforms[find_uniform(program, "n").offset / 4] = n;

    std::array<u32, 4 * nir::io_slot_count> inputs{}, outputs{};
    const auto environment = [&](const nir::Instr& instr, std::span<const nir::Constant> sources) {
        const auto position = [&] {
            return 4 * instr.index(nir::Index::location) + instr.index(nir::Index::component);
        };
        nir::Constant result{instr.type};
        if (instr.op == Op::load_ubo)
            std::copy_n(&uniforms.at(sources[1].bits[0] / 4), instr.type.words(), result.bits.begin());
        else if (instr.op == Op::load_input)
            std::copy_n(&inputs[position()], instr.type.words(), result.bits.begin());
        else if (instr.op == Op::store_output)
            std::copy_n(sources[0].bits.begin(), sources[0].type.words(), &outputs[position()]);
        else
            ADD_FAILURE() << "the test cannot run " << info_of(instr.op).name;
        return result;
    };
    for (const LinkedStage& stage : program.stages) {
        if (stage.shader) {
            inputs = std::exchange(outputs, {});
            EXPECT_TRUE(nir::interpret(*stage.shader, environment));
        }
    }
    return {outputs[0], outputs[1], outputs[2], outputs[3]};
}

} // namespace eka::glsl
