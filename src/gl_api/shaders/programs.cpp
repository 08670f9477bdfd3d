// Program objects: what goes into a link, and its outcome.
#include "gl_api/arguments.h"
#include "gl_api/objects/lookup.h"
#include "gl_api/shaders/program_binary.h"
#include "nir_core/shader.h"

#include <functional>

namespace eka::gl {

Program& program_to_link(Context& ctx, GLuint name)
{
    Program& program = shader_object<Program>(ctx, name);
    const auto check = [&](const TransformFeedback& feedback) {
        require_operation(!feedback.active || feedback.executable != program.executable,
                          "transform feedback is using the program");
    };
    check(*ctx.bound->default_transform_feedback);
    ctx.bound->transform_feedbacks.for_each(check);
    return program;
}

} // namespace eka::gl

namespace eka::gl::api {

namespace {

void bind_name(std::vector<glsl::NameBinding>& bindings, const GLchar* name, GLuint location, GLuint index)
{
    if (!name)
        return;
    require_operation(!string_argument(name).starts_with("gl_"), "names that start with gl_ are reserved");
    std::erase_if(bindings, [&](const glsl::NameBinding& binding) { return binding.name == name; });
    bindings.push_back({name, location, index});
}

template <typename Resource, typename Name = std::string Resource::*>
GLint longest_name(const std::vector<Resource>& resources, Name name = &Resource::name)
{
    GLint longest = 0;
    for (const Resource& resource : resources)
        longest = std::max(longest, reported_length(std::invoke(name, resource)));
    return longest;
}

GLint geometry_parameter(const glsl::LinkedProgram& linked, GLenum parameter)
{
    // By nir::Primitive.
    constexpr GLenum primitives[] = {
        GL_NONE,       GL_POINTS,        GL_LINES, GL_LINES_ADJACENCY, GL_TRIANGLES, GL_TRIANGLES_ADJACENCY,
        GL_LINE_STRIP, GL_TRIANGLE_STRIP};
    require_operation(linked.has(nir::Stage::geometry), "the program has no linked geometry shader");
    const nir::Declarations& declared = linked.stages[nir::Stage::geometry].shader->declared;
    if (parameter == GL_GEOMETRY_VERTICES_OUT)
        return declared.max_vertices;
    const nir::Primitive primitive =
        parameter == GL_GEOMETRY_INPUT_TYPE ? declared.input_primitive : declared.output_primitive;
    return static_cast<GLint>(primitives[static_cast<u32>(primitive)]);
}

i64 program_parameter(Context& ctx, GLuint name, GLenum parameter)
{
    const Program& program = shader_object<Program>(ctx, name);
    const glsl::LinkedProgram& linked = *executable_or_empty(ctx, name).linked;
    const bool has_attributes = linked.has(nir::Stage::vertex);
    switch (parameter) {
    case GL_DELETE_STATUS: return program.delete_pending;
    case GL_LINK_STATUS: return bool(program.executable);
    case GL_VALIDATE_STATUS: return program.validated;
    case GL_INFO_LOG_LENGTH: return reported_length(program.log);
    case GL_ATTACHED_SHADERS: return program.attached.size();
    case GL_ACTIVE_ATTRIBUTES: return has_attributes ? linked.inputs.size() : 0;
    case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH: return has_attributes ? longest_name(linked.inputs, attribute_name) : 0;
    case GL_ACTIVE_UNIFORMS: return linked.uniforms.size();
    case GL_ACTIVE_UNIFORM_MAX_LENGTH: return longest_name(linked.uniforms);
    case GL_ACTIVE_UNIFORM_BLOCKS: return linked.blocks.size();
    case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH: return longest_name(linked.blocks);
    case GL_TRANSFORM_FEEDBACK_VARYINGS: return linked.captured_varyings.size();
    case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return longest_name(linked.captured_varyings);
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
        return (program.executable ? linked.capture_separately : program.request.capture_separately)
                   ? GL_SEPARATE_ATTRIBS
                   : GL_INTERLEAVED_ATTRIBS;
    case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return program.binary_retrievable;
    case GL_PROGRAM_BINARY_LENGTH: return program.executable ? program_binary(*program.executable).size() : 0;
    }
    if (parameter == GL_ACTIVE_ATOMIC_COUNTER_BUFFERS && ctx.has(Extension::ARB_shader_atomic_counters))
        return static_cast<i64>(linked.counter_buffers.size());
    require_enum(parameter >= GL_GEOMETRY_VERTICES_OUT && parameter <= GL_GEOMETRY_OUTPUT_TYPE && ctx.version >= 32,
                 "unknown parameter");
    return geometry_parameter(linked, parameter);
}

} // namespace

GLuint CreateProgram(Context& ctx)
{
    return ctx.shared->objects->shaders.add(make_ref<Program>().get()).name;
}

GLboolean IsProgram(Context& ctx, GLuint name)
{
    const ShaderObject* object = ctx.shared->objects->shaders.find(name);
    return object && object->is_program;
}

void DeleteProgram(Context& ctx, GLuint name)
{
    if (name != 0)
        mark_for_deletion(ctx, shader_object<Program>(ctx, name));
}

void AttachShader(Context& ctx, GLuint program_name, GLuint shader_name)
{
    Program& program = shader_object<Program>(ctx, program_name);
    Shader& shader = shader_object<Shader>(ctx, shader_name);
    for (const Ref<Shader>& attached : program.attached) {
        require_operation(attached != &shader, "the shader is already attached");
        require_operation(ctx.is_desktop() || attached->type != shader.type,
                          "a shader of the type is already attached");
    }
    program.attached.emplace_back(&shader);
}

void DetachShader(Context& ctx, GLuint program_name, GLuint shader_name)
{
    Program& program = shader_object<Program>(ctx, program_name);
    Shader& shader = shader_object<Shader>(ctx, shader_name);
    require_operation(std::count(program.attached.begin(), program.attached.end(), &shader),
                      "the shader is not attached");
    detach_shader(ctx, program, shader);
}

void GetAttachedShaders(Context& ctx, GLuint name, GLsizei capacity, GLsizei* count, GLuint* shaders)
{
    require_value(capacity >= 0, "the count is negative");
    const Program& program = shader_object<Program>(ctx, name);
    const auto written = static_cast<GLsizei>(std::min<std::size_t>(capacity, program.attached.size()));
    for (GLsizei i = 0; i < written; ++i)
        shaders[i] = program.attached[i]->name;
    if (count)
        *count = written;
}

void GetAttachedObjectsARB(Context& ctx, GLhandleARB name, GLsizei capacity, GLsizei* count, GLhandleARB* shaders)
{
    GetAttachedShaders(ctx, name, capacity, count, shaders);
}

void BindAttribLocation(Context& ctx, GLuint name, GLuint location, const GLchar* attribute)
{
    Program& program = shader_object<Program>(ctx, name);
    require_value(location < max_generic_attributes, "the index is not below GL_MAX_VERTEX_ATTRIBS");
    bind_name(program.request.attribute_bindings, attribute, location, 0);
}

void BindFragDataLocationIndexed(Context& ctx, GLuint name, GLuint location, GLuint index, const GLchar* output)
{
    Program& program = shader_object<Program>(ctx, name);
    require_value(index <= 1, "the index is above 1");
    require_value(location < (index ? ctx.limits.dual_source_draw_buffers : max_draw_buffers),
                  "there is no such draw buffer");
    bind_name(program.request.fragment_output_bindings, output, location, index);
}

void BindFragDataLocation(Context& ctx, GLuint name, GLuint location, const GLchar* output)
{
    BindFragDataLocationIndexed(ctx, name, location, 0, output);
}

void TransformFeedbackVaryings(Context& ctx, GLuint name, GLsizei count, const GLchar* const* varyings, GLenum mode)
{
    require_enum(is_one_of(mode, GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS), "unknown buffer mode");
    require_value(count >= 0, "the count is negative");
    require_value(mode == GL_INTERLEAVED_ATTRIBS || static_cast<u32>(count) <= ctx.limits.stream_out_buffers,
                  "the count is above GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS");
    glsl::LinkRequest& request = shader_object<Program>(ctx, name).request;
    request.captured_varyings.assign(varyings, varyings + count);
    request.capture_separately = mode == GL_SEPARATE_ATTRIBS;
}

void ProgramParameteri(Context& ctx, GLuint name, GLenum parameter, GLint value)
{
    Program& program = shader_object<Program>(ctx, name);
    require_enum(parameter == GL_PROGRAM_BINARY_RETRIEVABLE_HINT, "unknown parameter");
    require_value(value == GL_TRUE || value == GL_FALSE, "the value is not a boolean");
    program.binary_retrievable_pending = value;
}

void LinkProgram(Context& ctx, GLuint name)
{
    Program& program = program_to_link(ctx, name);
    std::vector<CompiledShader> shaders;
    for (const Ref<Shader>& shader : program.attached)
        shaders.push_back(shader->compiled);
    link_program(ctx, program, program.request, std::move(shaders));
}

void UseProgram(Context& ctx, GLuint name)
{
    require_operation(!ctx.bound->transform_feedback->is_capturing(), "transform feedback is capturing");
    Program* program = name ? &shader_object<Program>(ctx, name) : nullptr;
    require_operation(!program || program->executable, "the program is not linked");
    use_program(ctx, program);
}

void ValidateProgram(Context& ctx, GLuint name)
{
    Program& program = shader_object<Program>(ctx, name);
    program.validated = program.executable && !program.executable->samplers_conflict;
    if (program.executable && !program.validated)
        program.log = "error: samplers of different types use one texture unit\n";
}

void GetProgramiv(Context& ctx, GLuint name, GLenum parameter, GLint* value)
{
    *value = static_cast<GLint>(program_parameter(ctx, name, parameter));
}

void GetProgramInfoLog(Context& ctx, GLuint name, GLsizei capacity, GLsizei* length, GLchar* log)
{
    return_string(shader_object<Program>(ctx, name).log, capacity, length, log);
}

} // namespace eka::gl::api
