// ARB_vertex_program, ARB_fragment_program and EXT_gpu_program_parameters.
#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/objects/lookup.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/shaders/constant_layout.h"

namespace eka::gl::api {

namespace {

constexpr Dirty stage_changed = Dirty::program | Dirty::fixed_function;

AssemblyTarget& target_of(Context& ctx, GLenum target)
{
    require_enum(is_one_of(target, GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB), "unknown program target");
    return ctx.legacy->assembly.targets[target == GL_FRAGMENT_PROGRAM_ARB];
}

Vec4* parameters_at(AssemblyParameters& parameters, GLuint first, GLsizei count = 1)
{
    require_value(count >= 0 && u64{first} + count <= parameters.size(), "there is no such parameter");
    return parameters.data() + first;
}

void set_parameters(Context& ctx, AssemblyParameters& parameters, GLuint first, GLsizei count, const GLfloat* values)
{
    Vec4* out = parameters_at(parameters, first, count);
    for (GLsizei i = 0; i < count; ++i, values += 4)
        ctx.set(out[i], {values[0], values[1], values[2], values[3]}, Dirty::builtin_uniforms);
}

// One resource, under its four names. Native resources are the same as those that the program names.
struct Resource {
    std::array<GLenum, 2> used, greatest;
    u32 count, limit;
};

u32 program_parameter(const AssemblyProgram& program, GLenum target, GLenum name)
{
    const AssemblyCounts& counts = program.counts;
    const bool is_vertex = target == GL_VERTEX_PROGRAM_ARB;
#define NAMES(what)                                                                                                    \
    {GL_PROGRAM_##what##_ARB, GL_PROGRAM_NATIVE_##what##_ARB},                                                         \
    {                                                                                                                  \
        GL_MAX_PROGRAM_##what##_ARB, GL_MAX_PROGRAM_NATIVE_##what##_ARB                                                \
    }
    const Resource resources[] = {
        {NAMES(INSTRUCTIONS), counts.instructions, max_assembly_instructions},
        {NAMES(TEMPORARIES), counts.temporaries, max_assembly_temporaries},
        {NAMES(PARAMETERS), counts.parameters, max_assembly_constants},
        {NAMES(ATTRIBS), counts.attributes, max_generic_attributes},
        {NAMES(ADDRESS_REGISTERS), counts.address_registers, is_vertex},
        {NAMES(ALU_INSTRUCTIONS), counts.instructions - counts.texture_instructions, max_assembly_instructions},
        {NAMES(TEX_INSTRUCTIONS), counts.texture_instructions, max_assembly_instructions},
        {NAMES(TEX_INDIRECTIONS), std::max(counts.texture_instructions, 1u), max_assembly_instructions},
    };
#undef NAMES
    for (const Resource& resource : std::span(resources).first(is_vertex ? 5 : 8)) {
        if (is_one_of(name, resource.used[0], resource.used[1]))
            return resource.count;
        if (is_one_of(name, resource.greatest[0], resource.greatest[1]))
            return resource.limit;
    }
    switch (name) {
    case GL_PROGRAM_LENGTH_ARB: return program.text ? static_cast<u32>(program.text->size()) : 0;
    case GL_PROGRAM_FORMAT_ARB: return GL_PROGRAM_FORMAT_ASCII_ARB;
    case GL_PROGRAM_BINDING_ARB: return program.name;
    case GL_PROGRAM_UNDER_NATIVE_LIMITS_ARB: return GL_TRUE;
    case GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB:
    case GL_MAX_PROGRAM_ENV_PARAMETERS_ARB: return max_assembly_parameters;
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

} // namespace

void GenProgramsARB(Context& ctx, GLsizei count, GLuint* names)
{
    ctx.shared->objects->assembly_programs.reserve(count, names);
}

GLboolean IsProgramARB(Context& ctx, GLuint name)
{
    return ctx.shared->objects->assembly_programs.find(name) != nullptr;
}

void BindProgramARB(Context& ctx, GLenum target_name, GLuint name)
{
    AssemblyTarget& target = target_of(ctx, target_name);
    AssemblyProgram* program =
        name ? object_to_bind(ctx.shared->objects->assembly_programs, name, false) : target.unnamed.get();
    require_operation(program->target == GL_NONE || program->target == target_name, "the program has another target");
    program->target = target_name;
    ctx.set(target.bound, program, stage_changed);
}

void DeleteProgramsARB(Context& ctx, GLsizei count, const GLuint* names)
{
    delete_objects(ctx.shared->objects->assembly_programs, count, names, [&](const AssemblyProgram& program) {
        if (target_of(ctx, program.target).bound == &program)
            BindProgramARB(ctx, program.target, 0);
    });
}

void ProgramStringARB(Context& ctx, GLenum target, GLenum format, GLsizei length, const void* string)
{
    AssemblyProgram& program = *target_of(ctx, target).bound;
    AssemblyState& state = ctx.legacy->assembly;
    require_enum(format == GL_PROGRAM_FORMAT_ASCII_ARB, "unknown program format");
    require_value(length >= 0, "the length is negative");
    const std::string_view text = string_argument(static_cast<const char*>(string), length);
    try {
        ConstantLayout unused({});
        const nir::Stage stage = target == GL_VERTEX_PROGRAM_ARB ? nir::Stage::vertex : nir::Stage::fragment;
        const TranslatedAssembly translated = translate_assembly(text, stage, false, unused);
        program.text = &ctx.shared->objects->intern(text);
        program.counts = translated.counts;
        program.textures = translated.textures;
        program.texture_kinds = translated.texture_kinds;
    } catch (const AssemblyError& error) {
        const auto line = std::count(text.begin(), text.begin() + error.position, '\n') + 1;
        state.error = "line " + std::to_string(line) + ": error: " + error.message;
        state.error_position = static_cast<GLint>(error.position);
        fail(GL_INVALID_OPERATION, error.message);
    }
    state.error.clear();
    state.error_position = -1;
    ctx.mark_shared(stage_changed);
}

void GetProgramStringARB(Context& ctx, GLenum target, GLenum name, void* string)
{
    const std::string* text = target_of(ctx, target).bound->text;
    require_enum(name == GL_PROGRAM_STRING_ARB, "unknown parameter");
    if (text)
        text->copy(static_cast<char*>(string), text->size());
}

void GetProgramivARB(Context& ctx, GLenum target, GLenum name, GLint* value)
{
    *value = static_cast<GLint>(program_parameter(*target_of(ctx, target).bound, target, name));
}

void ProgramEnvParameters4fvEXT(Context& ctx, GLenum target, GLuint first, GLsizei count, const GLfloat* values)
{
    set_parameters(ctx, target_of(ctx, target).environment, first, count, values);
}

void ProgramLocalParameters4fvEXT(Context& ctx, GLenum target, GLuint first, GLsizei count, const GLfloat* values)
{
    set_parameters(ctx, target_of(ctx, target).bound->locals, first, count, values);
}

void set_program_environment(Context& ctx, GLenum target, GLuint index, const Vec4& value)
{
    ProgramEnvParameters4fvEXT(ctx, target, index, 1, value.data());
}

void set_program_local(Context& ctx, GLenum target, GLuint index, const Vec4& value)
{
    ProgramLocalParameters4fvEXT(ctx, target, index, 1, value.data());
}

void get_program_environment(Context& ctx, GLenum target, GLuint index, Results out)
{
    out.numbers(*parameters_at(target_of(ctx, target).environment, index));
}

void get_program_local(Context& ctx, GLenum target, GLuint index, Results out)
{
    out.numbers(*parameters_at(target_of(ctx, target).bound->locals, index));
}

} // namespace eka::gl::api
