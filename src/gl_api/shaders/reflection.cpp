// What a program can ask about a linked program's variables and blocks.
#include "gl_api/arguments.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl::api {

namespace {

using glsl::UniformKind;
using nir::BaseType;
using nir::Stage;

struct SamplerEnums {
    nir::TextureDim dim;
    bool arrayed;
    GLenum by_result[3];
    GLenum shadow = GL_NONE;
};

constexpr SamplerEnums sampler_enums[] = {
    {nir::TextureDim::d1, false, {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D}, GL_SAMPLER_1D_SHADOW},
    {nir::TextureDim::d2, false, {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D}, GL_SAMPLER_2D_SHADOW},
    {nir::TextureDim::d3, false, {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D}},
    {nir::TextureDim::cube,
     false,
     {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE},
     GL_SAMPLER_CUBE_SHADOW},
    {nir::TextureDim::rect,
     false,
     {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT},
     GL_SAMPLER_2D_RECT_SHADOW},
    {nir::TextureDim::buffer, false, {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER}},
    {nir::TextureDim::multisample,
     false,
     {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE}},
    {nir::TextureDim::d1,
     true,
     {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY},
     GL_SAMPLER_1D_ARRAY_SHADOW},
    {nir::TextureDim::d2,
     true,
     {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY},
     GL_SAMPLER_2D_ARRAY_SHADOW},
    {nir::TextureDim::cube,
     true,
     {GL_SAMPLER_CUBE_MAP_ARRAY, GL_INT_SAMPLER_CUBE_MAP_ARRAY, GL_UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY},
     GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW},
    {nir::TextureDim::multisample,
     true,
     {GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
      GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY}},
};

GLenum type_enum(const nir::Type* type)
{
    // By BaseType, from bool_.
    constexpr GLenum vectors[][4] = {
        {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
        {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
        {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
        {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}};
    constexpr GLenum matrices[][3] = {{GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
                                      {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
                                      {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}};
    if (!type)
        return GL_NONE;
    if (type->base == BaseType::atomic_uint)
        return GL_UNSIGNED_INT_ATOMIC_COUNTER;
    if (type->base >= BaseType::bool_ && type->base <= BaseType::float_)
        return type->is_matrix() ? matrices[type->columns - 2][type->rows - 2]
                                 : vectors[static_cast<u32>(type->base) - 1][type->rows - 1];
    for (const SamplerEnums& row : sampler_enums) {
        if (type->base == BaseType::sampler && row.dim == type->sampler.dim && row.arrayed == type->sampler.arrayed)
            return type->sampler.shadow ? row.shadow : row.by_result[static_cast<u32>(type->sampler.result)];
    }
    return GL_NONE;
}

const glsl::LinkedProgram& resources_of(Context& ctx, GLuint program)
{
    return *executable_or_empty(ctx, program).linked;
}

template <typename Resource>
const Resource& at(const std::vector<Resource>& resources, GLuint index)
{
    require_value(index < resources.size(), "nothing active has the index");
    return resources[index];
}

void return_variable(std::string_view name, const nir::Type* type, u32 size, GLsizei capacity, GLsizei* length,
                     GLint* out_size, GLenum* out_type, GLchar* out_name)
{
    return_string(name, capacity, length, out_name);
    if (out_size)
        *out_size = static_cast<GLint>(std::max(size, 1u));
    if (out_type)
        *out_type = type_enum(type);
}

i64 uniform_parameter(const glsl::Uniform& uniform, GLenum parameter)
{
    const bool in_block = uniform.kind == UniformKind::block_member, is_counter = uniform.kind == UniformKind::counter;
    const auto only_if = [](bool applies, u32 value) { return applies ? i64{value} : -1; };
    switch (parameter) {
    case GL_UNIFORM_TYPE: return type_enum(uniform.type);
    case GL_UNIFORM_SIZE: return std::max(uniform.array_size, 1u);
    case GL_UNIFORM_NAME_LENGTH: return reported_length(uniform.name);
    case GL_UNIFORM_BLOCK_INDEX: return only_if(in_block, uniform.owner);
    case GL_UNIFORM_ATOMIC_COUNTER_BUFFER_INDEX: return only_if(is_counter, uniform.owner);
    case GL_UNIFORM_OFFSET: return only_if(in_block || is_counter, uniform.offset);
    case GL_UNIFORM_ARRAY_STRIDE: return only_if(in_block || is_counter, uniform.array_stride);
    case GL_UNIFORM_MATRIX_STRIDE: return only_if(in_block || is_counter, uniform.matrix_stride);
    case GL_UNIFORM_IS_ROW_MAJOR: return uniform.row_major && uniform.type->is_matrix();
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

// The names under which one kind of buffer block is asked about.
struct BlockParameters {
    GLenum binding, size, member_count, members;
    std::array<GLenum, nir::stage_count> referenced;
};

void get_block_parameter(const glsl::BufferBlock& block, u32 binding, const BlockParameters& names, GLenum parameter,
                         GLint* values)
{
    const auto stage =
        std::find(names.referenced.begin(), names.referenced.end(), parameter) - names.referenced.begin();
    if (parameter == names.members) {
        std::copy(block.uniforms.begin(), block.uniforms.end(), values);
    } else if (stage < nir::stage_count) {
        *values = static_cast<GLint>(block.stages >> stage & 1);
    } else {
        require_enum(is_one_of(parameter, names.binding, names.size, names.member_count), "unknown parameter");
        *values = static_cast<GLint>(parameter == names.binding ? binding
                                     : parameter == names.size  ? block.size
                                                                : block.uniforms.size());
    }
}

} // namespace

GLint GetAttribLocation(Context& ctx, GLuint program, const GLchar* name)
{
    const glsl::LinkedProgram& linked = *linked_executable(ctx, program).linked;
    return linked.has(Stage::vertex) ? glsl::find_location(linked.inputs, string_argument(name)) : -1;
}

GLint GetFragDataLocation(Context& ctx, GLuint program, const GLchar* name)
{
    const glsl::LinkedProgram& linked = *linked_executable(ctx, program).linked;
    return linked.has(Stage::fragment) ? glsl::find_location(linked.outputs, string_argument(name)) : -1;
}

GLint GetFragDataIndex(Context& ctx, GLuint program, const GLchar* name)
{
    const glsl::LinkedProgram& linked = *linked_executable(ctx, program).linked;
    for (const glsl::InterfaceVariable& output : linked.outputs) {
        if (linked.has(Stage::fragment) && output.location >= 0 &&
            glsl::match_resource(output.name, output.array_size, string_argument(name)))
            return std::max(output.index, 0);
    }
    return -1;
}

GLint GetUniformLocation(Context& ctx, GLuint program, const GLchar* name)
{
    return glsl::find_uniform_location(*linked_executable(ctx, program).linked, string_argument(name));
}

void GetActiveAttrib(Context& ctx, GLuint program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                     GLenum* type, GLchar* name)
{
    const glsl::LinkedProgram& linked = resources_of(ctx, program);
    require_value(linked.has(Stage::vertex), "the program has no linked vertex shader");
    const glsl::InterfaceVariable& input = at(linked.inputs, index);
    return_variable(attribute_name(input), input.type, input.array_size, capacity, length, size, type, name);
}

void GetActiveUniform(Context& ctx, GLuint program, GLuint index, GLsizei capacity, GLsizei* length, GLint* size,
                      GLenum* type, GLchar* name)
{
    const glsl::Uniform& uniform = at(resources_of(ctx, program).uniforms, index);
    return_variable(uniform.name, uniform.type, uniform.array_size, capacity, length, size, type, name);
}

void GetTransformFeedbackVarying(Context& ctx, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                                 GLsizei* size, GLenum* type, GLchar* name)
{
    const glsl::CapturedVarying& varying = at(resources_of(ctx, program).captured_varyings, index);
    return_variable(varying.name, varying.type, varying.size, capacity, length, size, type, name);
}

void GetActiveUniformName(Context& ctx, GLuint program, GLuint index, GLsizei capacity, GLsizei* length, GLchar* name)
{
    return_string(at(resources_of(ctx, program).uniforms, index).name, capacity, length, name);
}

void GetUniformIndices(Context& ctx, GLuint program, GLsizei count, const GLchar* const* names, GLuint* indices)
{
    const std::vector<glsl::Uniform>& uniforms = resources_of(ctx, program).uniforms;
    require_value(count >= 0, "the count is negative");
    for (GLsizei i = 0; i < count; ++i) {
        const auto found = std::find_if(uniforms.begin(), uniforms.end(), [&](const glsl::Uniform& uniform) {
            return glsl::match_resource(uniform.name, uniform.array_size, string_argument(names[i])) == 0u;
        });
        indices[i] = found == uniforms.end() ? GL_INVALID_INDEX : static_cast<GLuint>(found - uniforms.begin());
    }
}

void GetActiveUniformsiv(Context& ctx, GLuint program, GLsizei count, const GLuint* indices, GLenum parameter,
                         GLint* values)
{
    const std::vector<glsl::Uniform>& uniforms = resources_of(ctx, program).uniforms;
    for (const GLuint index : name_list(count, indices))
        at(uniforms, index);
    for (const GLuint index : name_list(count, indices))
        *values++ = static_cast<GLint>(uniform_parameter(uniforms[index], parameter));
}

GLuint GetUniformBlockIndex(Context& ctx, GLuint program, const GLchar* name)
{
    const std::vector<glsl::BufferBlock>& blocks = resources_of(ctx, program).blocks;
    const std::string wanted(string_argument(name));
    for (GLuint index = 0; index < blocks.size(); ++index) {
        if (blocks[index].name == wanted || blocks[index].name == wanted + "[0]")
            return index;
    }
    return GL_INVALID_INDEX;
}

void GetActiveUniformBlockName(Context& ctx, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                               GLchar* name)
{
    return_string(at(resources_of(ctx, program).blocks, index).name, capacity, length, name);
}

void GetActiveUniformBlockiv(Context& ctx, GLuint program, GLuint index, GLenum parameter, GLint* values)
{
    constexpr BlockParameters names = {
        GL_UNIFORM_BLOCK_BINDING,
        GL_UNIFORM_BLOCK_DATA_SIZE,
        GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS,
        GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES,
        {GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER, GL_UNIFORM_BLOCK_REFERENCED_BY_TESS_CONTROL_SHADER,
         GL_UNIFORM_BLOCK_REFERENCED_BY_TESS_EVALUATION_SHADER, GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER,
         GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER, GL_UNIFORM_BLOCK_REFERENCED_BY_COMPUTE_SHADER}};
    const Executable& executable = executable_or_empty(ctx, program);
    const glsl::BufferBlock& block = at(executable.linked->blocks, index);
    if (parameter == GL_UNIFORM_BLOCK_NAME_LENGTH)
        *values = reported_length(block.name);
    else
        get_block_parameter(block, executable.block_bindings[index], names, parameter, values);
}

void GetActiveAtomicCounterBufferiv(Context& ctx, GLuint program, GLuint index, GLenum parameter, GLint* values)
{
    constexpr BlockParameters names = {GL_ATOMIC_COUNTER_BUFFER_BINDING,
                                       GL_ATOMIC_COUNTER_BUFFER_DATA_SIZE,
                                       GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTERS,
                                       GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTER_INDICES,
                                       {GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_VERTEX_SHADER,
                                        GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_TESS_CONTROL_SHADER,
                                        GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_TESS_EVALUATION_SHADER,
                                        GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_GEOMETRY_SHADER,
                                        GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_FRAGMENT_SHADER,
                                        GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_COMPUTE_SHADER}};
    const glsl::BufferBlock& buffer = at(resources_of(ctx, program).counter_buffers, index);
    get_block_parameter(buffer, buffer.binding, names, parameter, values);
}

} // namespace eka::gl::api
