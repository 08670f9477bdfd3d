#include "state_tracker/objects/program.h"

#include "glsl_front/compile.h"
#include "nir_core/shader.h"
#include "state_tracker/objects/bound_objects.h"
#include "state_tracker/shaders/lower_state.h"

namespace eka::gl {

namespace {

glsl::Environment environment_of(const Context& ctx)
{
    glsl::Environment environment;
    environment.api = ctx.is_es() ? glsl::Api::es : ctx.is_core() ? glsl::Api::core : glsl::Api::compatibility;
    environment.max_desktop_version = ctx.is_es() ? 0 : ctx.glsl_version();
    if (ctx.is_es())
        environment.max_es_version = ctx.glsl_version();
    else if (ctx.has(Extension::ARB_ES3_compatibility))
        environment.max_es_version = ctx.has(Extension::ARB_ES3_2_compatibility)   ? 320
                                     : ctx.has(Extension::ARB_ES3_1_compatibility) ? 310
                                                                                   : 300;
    else
        environment.max_es_version = ctx.has(Extension::ARB_ES2_compatibility) ? 100 : 0;
    for (u32 extension = 0; extension < extension_count; ++extension) {
        if (ctx.extensions[extension])
            environment.offer_extension(extension_names[extension]);
    }
    return environment;
}

UniformSlot slot_of(const glsl::LinkedProgram& program, glsl::UniformLocation location)
{
    if (location.uniform >= program.uniforms.size())
        return {};
    const glsl::Uniform& uniform = program.uniforms[location.uniform];
    const bool is_sampler = uniform.kind == glsl::UniformKind::sampler;
    return {uniform.type->base,
            uniform.type->rows,
            uniform.type->columns,
            uniform.array_size != 0,
            std::max(uniform.array_size, 1u) - location.element,
            is_sampler ? uniform.owner + location.element : uniform.offset + location.element * uniform.array_stride,
            uniform.array_stride};
}

void delete_if_unused(Context& ctx, ShaderObject& object)
{
    // The name table holds one reference.
    if (!object.delete_pending || object.reference_count() > 1)
        return;
    const Ref<ShaderObject> removed = ctx.shared->objects->shaders.remove(object.name);
    if (!object.is_program)
        return;
    auto& program = static_cast<Program&>(object);
    while (!program.attached.empty())
        detach_shader(ctx, program, *program.attached.back());
}

} // namespace

Executable::Executable(std::shared_ptr<const glsl::LinkedProgram> program)
    : linked(std::move(program)), has_blocks(!linked->blocks.empty()), has_counters(!linked->counter_buffers.empty()),
      key_mask(relevant_key_bits(*linked)), uniform_data(linked->uniform_data)
{
    for (const nir::Stage stage : nir::all_stages)
        stages |= u32{linked->has(stage)} << static_cast<u32>(stage);
    if (const auto& geometry = linked->stages[nir::Stage::geometry].shader) {
        geometry_input = geometry->declared.input_primitive;
        geometry_output = geometry->declared.output_primitive;
    }
    for (const glsl::LinkedStage& stage : linked->stages) {
        writes_clip_distances |= stage.shader && stage.shader->declared.clip_distances;
        reads_depth_mode |= stage.shader && gl::reads_depth_mode(*stage.shader);
    }
    for (const glsl::UniformLocation location : linked->locations)
        slots.push_back(slot_of(*linked, location));
    for (const glsl::Sampler& sampler : linked->samplers)
        sampler_units.push_back(static_cast<u8>(sampler.initial_unit));
    for (const glsl::BufferBlock& block : linked->blocks)
        block_bindings.push_back(block.binding);
    check_samplers();
}

Executable::~Executable()
{
    for (Variant* variant = variants; variant;)
        delete std::exchange(variant, variant->next);
}

void Executable::check_samplers()
{
    std::array<const nir::SamplerKind*, 256> kinds{};
    samplers_conflict = false;
    for (u32 i = 0; i < sampler_units.size(); ++i) {
        const nir::SamplerKind* earlier = std::exchange(kinds[sampler_units[i]], &linked->samplers[i].kind);
        samplers_conflict |= earlier && *earlier != linked->samplers[i].kind;
    }
}

std::string compile_shader(const Context& ctx, CompiledShader& shader)
{
    if (!ctx.bound->environment)
        ctx.bound->environment = environment_of(ctx);
    glsl::CompileResult result =
        glsl::compile(*shader.source, shader.stage, *ctx.bound->environment, ctx.screen.compiler);
    shader.unit = std::move(result.unit);
    return std::move(result.log);
}

void link_program(Context& ctx, Program& program, glsl::LinkRequest request, std::vector<CompiledShader> shaders)
{
    program.executable = nullptr;
    program.validated = false;
    program.binary_retrievable = program.binary_retrievable_pending;
    if (shaders.empty() && !ctx.is_compatibility()) {
        program.log = "error: no shader is attached\n";
        return;
    }
    for (CompiledShader& shader : shaders) {
        if (!shader.unit) {
            program.log = "error: an attached " + std::string(nir::name_of(shader.stage)) + " shader is not compiled\n";
            return;
        }
        request.units.push_back(std::move(shader.unit));
    }
    glsl::LinkResult result = glsl::link(request, ctx.screen.compiler);
    program.log = std::move(result.log);
    if (!result.program)
        return;

    const auto executable = make_ref<Executable>(std::move(result.program));
    request.units.clear();
    executable->request = std::move(request);
    executable->shaders = std::move(shaders);
    create_likely_variant(ctx, *executable);
    program.executable = executable;
    if (ctx.bound->program == &program)
        use_program(ctx, &program);
}

void use_program(Context& ctx, Program* program)
{
    BoundObjects& bound = *ctx.bound;
    Executable* executable = (program ? program->executable : ctx.shared->objects->no_program).get();
    if (bound.executable == executable)
        return;
    bound.executable = executable;
    ctx.dirty |= Dirty::program;
    Program* previous = std::exchange(bound.program, program).get();
    if (previous)
        delete_if_unused(ctx, *previous);
}

void detach_shader(Context& ctx, Program& program, Shader& shader)
{
    std::erase(program.attached, &shader);
    delete_if_unused(ctx, shader);
}

void mark_for_deletion(Context& ctx, ShaderObject& object)
{
    object.delete_pending = true;
    delete_if_unused(ctx, object);
}

} // namespace eka::gl
