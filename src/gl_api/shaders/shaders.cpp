// Shader objects, and the commands of ARB_shader_objects that take a shader or a program alike.
#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl::api {

void GetProgramiv(Context& ctx, GLuint name, GLenum parameter, GLint* value);
void DeleteProgram(Context& ctx, GLuint name);

namespace {

nir::Stage stage_of(const Context& ctx, GLenum type)
{
    if (type == GL_GEOMETRY_SHADER && ctx.version >= 32)
        return nir::Stage::geometry;
    require_enum(is_one_of(type, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER), "unknown shader type");
    return type == GL_VERTEX_SHADER ? nir::Stage::vertex : nir::Stage::fragment;
}

std::string_view source_of(const Shader& shader)
{
    return shader.source ? std::string_view(*shader.source) : std::string_view();
}

const ShaderObject& either_object(Context& ctx, GLuint name)
{
    const ShaderObject* object = ctx.shared->objects->shaders.find(name);
    require_value(object, "no shader or program has the name");
    return *object;
}

} // namespace

GLuint CreateShader(Context& ctx, GLenum type)
{
    const auto shader = make_ref<Shader>();
    shader->type = type;
    shader->compiled.stage = stage_of(ctx, type);
    return ctx.shared->objects->shaders.add(shader.get()).name;
}

GLboolean IsShader(Context& ctx, GLuint name)
{
    const ShaderObject* object = ctx.shared->objects->shaders.find(name);
    return object && !object->is_program;
}

void DeleteShader(Context& ctx, GLuint name)
{
    if (name != 0)
        mark_for_deletion(ctx, shader_object<Shader>(ctx, name));
}

void ShaderSource(Context& ctx, GLuint name, GLsizei count, const GLchar* const* strings, const GLint* lengths)
{
    Shader& shader = shader_object<Shader>(ctx, name);
    require_value(count >= 0 && (strings || count == 0), "the count is negative, or there are no strings");
    std::string source;
    for (GLsizei i = 0; i < count; ++i) {
        require_operation(strings[i], "a string is null");
        source += string_argument(strings[i], lengths ? lengths[i] : -1);
    }
    // Programs often count the terminating null.
    source.erase(source.find_last_not_of('\0') + 1);
    shader.source = std::make_shared<const std::string>(std::move(source));
}

void CompileShader(Context& ctx, GLuint name)
{
    Shader& shader = shader_object<Shader>(ctx, name);
    shader.compiled.source = shader.source;
    shader.log = shader.source ? compile_shader(ctx, shader.compiled) : "error: the shader has no source\n";
}

void GetShaderiv(Context& ctx, GLuint name, GLenum parameter, GLint* value)
{
    const Shader& shader = shader_object<Shader>(ctx, name);
    switch (parameter) {
    case GL_SHADER_TYPE: *value = static_cast<GLint>(shader.type); break;
    case GL_DELETE_STATUS: *value = shader.delete_pending; break;
    case GL_COMPILE_STATUS: *value = shader.compiled.unit != nullptr; break;
    case GL_INFO_LOG_LENGTH: *value = reported_length(shader.log); break;
    case GL_SHADER_SOURCE_LENGTH: *value = shader.source ? static_cast<GLint>(shader.source->size() + 1) : 0; break;
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

void GetShaderInfoLog(Context& ctx, GLuint name, GLsizei capacity, GLsizei* length, GLchar* log)
{
    return_string(shader_object<Shader>(ctx, name).log, capacity, length, log);
}

void GetShaderSource(Context& ctx, GLuint name, GLsizei capacity, GLsizei* length, GLchar* source)
{
    return_string(source_of(shader_object<Shader>(ctx, name)), capacity, length, source);
}

// Every precision is computed at 32 bits.
void GetShaderPrecisionFormat(Context&, GLenum type, GLenum precision_type, GLint* range, GLint* precision)
{
    require_enum(is_one_of(type, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER), "unknown shader type");
    require_enum(precision_type >= GL_LOW_FLOAT && precision_type <= GL_HIGH_INT, "unknown precision");
    const bool is_float = precision_type <= GL_HIGH_FLOAT;
    range[0] = is_float ? 127 : 31;
    range[1] = is_float ? 127 : 30;
    *precision = is_float ? 23 : 0;
}

// The compiler keeps nothing between compiles.
void ReleaseShaderCompiler(Context&) {}

void ShaderBinary(Context&, GLsizei count, const GLuint*, GLenum, const void*, GLsizei length)
{
    require_value(count >= 0 && length >= 0, "the count or the length is negative");
    fail(GL_INVALID_ENUM, "there is no shader binary format");
}

void DeleteObjectARB(Context& ctx, GLhandleARB name)
{
    if (name != 0)
        either_object(ctx, name).is_program ? DeleteProgram(ctx, name) : DeleteShader(ctx, name);
}

GLhandleARB GetHandleARB(Context& ctx, GLenum name)
{
    require_enum(name == GL_PROGRAM_OBJECT_ARB, "unknown parameter");
    return ctx.bound->program.name();
}

void GetInfoLogARB(Context& ctx, GLhandleARB name, GLsizei capacity, GLsizei* length, GLcharARB* log)
{
    return_string(either_object(ctx, name).log, capacity, length, log);
}

void get_object_parameter(Context& ctx, GLuint name, GLenum parameter, Results out)
{
    const bool is_program = either_object(ctx, name).is_program;
    GLint value = is_program ? GL_PROGRAM_OBJECT_ARB : GL_SHADER_OBJECT_ARB;
    if (parameter != GL_OBJECT_TYPE_ARB)
        (is_program ? GetProgramiv : GetShaderiv)(ctx, name, parameter, &value);
    out.integer(value);
}

} // namespace eka::gl::api
