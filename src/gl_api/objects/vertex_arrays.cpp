#include "gl_api/families.h"
#include "gl_api/objects/array_formats.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl {

using pipe::VertexConversion;
using pipe::VertexType;

namespace {

std::optional<VertexType> vertex_type(const Context& ctx, GLenum type)
{
    const auto when = [](bool known, VertexType result) { return known ? std::optional(result) : std::nullopt; };
    switch (type) {
    case GL_UNSIGNED_BYTE: return VertexType::u8;
    case GL_BYTE: return VertexType::i8;
    case GL_UNSIGNED_SHORT: return VertexType::u16;
    case GL_SHORT: return VertexType::i16;
    case GL_UNSIGNED_INT: return VertexType::u32;
    case GL_INT: return VertexType::i32;
    case GL_HALF_FLOAT: return VertexType::f16;
    case GL_HALF_FLOAT_OES: return when(ctx.has(Extension::OES_vertex_half_float), VertexType::f16);
    case GL_FLOAT: return VertexType::f32;
    case GL_DOUBLE: return when(ctx.is_desktop(), VertexType::f64);
    case GL_FIXED: return VertexType::fixed;
    case GL_UNSIGNED_INT_2_10_10_10_REV: return VertexType::u2_10_10_10;
    case GL_INT_2_10_10_10_REV: return VertexType::i2_10_10_10;
    case GL_UNSIGNED_INT_10F_11F_11F_REV:
        return when(ctx.has(Extension::ARB_vertex_type_10f_11f_11f_rev), VertexType::f10_11_11);
    default: return {};
    }
}

// The one that commands change.
VertexArray& edited_array(Context& ctx)
{
    require_operation(!ctx.is_core() || ctx.bound->vertex_array->name != 0, "no vertex array is bound");
    return *ctx.bound->vertex_array;
}

u32 generic(GLuint index)
{
    require_value(index < max_generic_attributes, "the index is not below GL_MAX_VERTEX_ATTRIBS");
    return index;
}

ArrayFormat float_format(const Context& ctx, GLint size, GLenum type, GLboolean normalized)
{
    return checked_format(ctx, {any_type, 1, 4, ctx.is_desktop()}, size, type,
                          normalized ? VertexConversion::normalized : VertexConversion::to_float);
}

ArrayFormat integer_format(const Context& ctx, GLint size, GLenum type)
{
    return checked_format(ctx, {integer_types, 1, 4}, size, type, VertexConversion::integer);
}

void set_format(Context& ctx, GLuint index, const ArrayFormat& format, GLuint offset)
{
    ArrayAttribute& attribute = edited_array(ctx).attributes[generic(index)];
    require_value(offset < max_vertex_stride, "the offset is above GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET");
    ctx.set(attribute.format, format, Dirty::vertex_arrays);
    ctx.set(attribute.relative_offset, offset, Dirty::vertex_arrays);
}

i64 array_parameter(Context& ctx, GLuint index, GLenum name)
{
    const VertexArray& arrays = *ctx.bound->vertex_array;
    const ArrayAttribute& attribute = arrays.attributes[generic(index)];
    switch (name) {
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return arrays.enabled >> index & 1;
    case GL_VERTEX_ATTRIB_ARRAY_SIZE: return reported_size(attribute.format);
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return attribute.given_stride;
    case GL_VERTEX_ATTRIB_ARRAY_TYPE: return attribute.format.type;
    case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return attribute.format.normalized;
    case GL_VERTEX_ATTRIB_ARRAY_INTEGER: return attribute.format.format.conversion == VertexConversion::integer;
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return arrays.bindings[attribute.binding].divisor;
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return arrays.bindings[attribute.binding].buffer.name();
    case GL_VERTEX_ATTRIB_BINDING: return attribute.binding;
    case GL_VERTEX_ATTRIB_RELATIVE_OFFSET: return attribute.relative_offset;
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
}

const AttributeValue& current_value(const Context& ctx, GLuint index)
{
    require_operation(index != 0 || !ctx.is_compatibility(), "attribute 0 has no current value");
    return ctx.bound->current_attributes[generic(index)];
}

} // namespace

ArrayFormat checked_format(const Context& ctx, const ArrayRules& rules, GLint size, GLenum given_type,
                           VertexConversion conversion)
{
    const std::optional<VertexType> type = vertex_type(ctx, given_type);
    require_enum(type && rules.types & type_bit(*type), "the array cannot have the type");
    const bool bgra = rules.bgra && size == GL_BGRA;
    const bool packed = packed_types & type_bit(*type);
    const bool normalized = conversion == VertexConversion::normalized;
    require_value(bgra || (size >= rules.min_size && size <= rules.max_size), "the array cannot have the size");
    require_operation(!bgra || (normalized && (packed || type == VertexType::u8)),
                      "GL_BGRA needs normalised bytes or a packed type");
    require_operation(!packed || bgra || size == rules.max_size, "a packed type needs every component");
    require_operation(type != VertexType::f10_11_11 || size == 3, "the type has three components");
    if (normalized && !packed && !(integer_types & type_bit(*type)))
        conversion = VertexConversion::to_float;
    ArrayFormat format =
        array_format(ctx.screen, {*type, static_cast<u8>(bgra || packed ? 4 : size), conversion, bgra});
    format.type = given_type;
    format.normalized = normalized;
    return format;
}

void set_array_pointer(Context& ctx, u32 index, const ArrayFormat& format, GLsizei stride, const void* pointer)
{
    VertexArray& arrays = edited_array(ctx);
    require_value(stride >= 0, "the stride is negative");
    require_operation(ctx.buffers.array || !pointer || arrays.name == 0,
                      "a vertex array object cannot use client memory");
    arrays.attributes[index] = {format, index, 0, stride, pointer};
    ArrayBinding& binding = arrays.bindings[index];
    if (binding.buffer != ctx.buffers.array)
        binding.buffer = ctx.buffers.array;
    binding.offset = reinterpret_cast<std::uintptr_t>(pointer);
    binding.stride = stride ? stride : format.size;
    ctx.dirty |= Dirty::vertex_arrays;
}

namespace api {

void GenVertexArrays(Context& ctx, GLsizei count, GLuint* names)
{
    ctx.bound->vertex_arrays.reserve(count, names);
}

GLboolean IsVertexArray(Context& ctx, GLuint name)
{
    return ctx.bound->vertex_arrays.find(name) != nullptr;
}

void BindVertexArray(Context& ctx, GLuint name)
{
    BoundObjects& bound = *ctx.bound;
    VertexArray* array = name ? object_to_bind(bound.vertex_arrays, name, true) : bound.default_vertex_array.get();
    if (bound.vertex_array == array)
        return;
    bound.vertex_array = array;
    ctx.dirty |= Dirty::vertex_arrays;
}

void DeleteVertexArrays(Context& ctx, GLsizei count, const GLuint* names)
{
    delete_objects(ctx.bound->vertex_arrays, count, names, [&](const VertexArray& array) {
        if (ctx.bound->vertex_array == &array)
            BindVertexArray(ctx, 0);
    });
}

void EnableVertexAttribArray(Context& ctx, GLuint index)
{
    u32& enabled = edited_array(ctx).enabled;
    ctx.set(enabled, enabled | 1u << generic(index), Dirty::vertex_arrays);
}

void DisableVertexAttribArray(Context& ctx, GLuint index)
{
    u32& enabled = edited_array(ctx).enabled;
    ctx.set(enabled, enabled & ~(1u << generic(index)), Dirty::vertex_arrays);
}

void VertexAttribPointer(Context& ctx, GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride,
                         const void* pointer)
{
    set_array_pointer(ctx, generic(index), float_format(ctx, size, type, normalized), stride, pointer);
}

void VertexAttribIPointer(Context& ctx, GLuint index, GLint size, GLenum type, GLsizei stride, const void* pointer)
{
    set_array_pointer(ctx, generic(index), integer_format(ctx, size, type), stride, pointer);
}

void VertexAttribFormat(Context& ctx, GLuint index, GLint size, GLenum type, GLboolean normalized, GLuint offset)
{
    set_format(ctx, index, float_format(ctx, size, type, normalized), offset);
}

void VertexAttribIFormat(Context& ctx, GLuint index, GLint size, GLenum type, GLuint offset)
{
    set_format(ctx, index, integer_format(ctx, size, type), offset);
}

void VertexAttribLFormat(Context&, GLuint, GLint, GLenum, GLuint)
{
    fail(GL_INVALID_OPERATION, "64-bit attributes need GL_ARB_vertex_attrib_64bit");
}

void VertexAttribBinding(Context& ctx, GLuint index, GLuint binding)
{
    ctx.set(edited_array(ctx).attributes[generic(index)].binding, generic(binding), Dirty::vertex_arrays);
}

void BindVertexBuffer(Context& ctx, GLuint index, GLuint buffer, GLintptr offset, GLsizei stride)
{
    ArrayBinding& binding = edited_array(ctx).bindings[generic(index)];
    require_value(offset >= 0 && stride >= 0, "the offset or the stride is negative");
    binding.buffer = object_to_bind(ctx.shared->buffers, buffer, !ctx.is_compatibility());
    binding.offset = buffer ? offset : 0;
    binding.stride = stride;
    ctx.dirty |= Dirty::vertex_arrays;
}

void VertexBindingDivisor(Context& ctx, GLuint index, GLuint divisor)
{
    ctx.set(edited_array(ctx).bindings[generic(index)].divisor, divisor, Dirty::vertex_arrays);
}

void VertexAttribDivisor(Context& ctx, GLuint index, GLuint divisor)
{
    generic(index);
    VertexAttribBinding(ctx, index, index);
    VertexBindingDivisor(ctx, index, divisor);
}

void PrimitiveRestartIndex(Context& ctx, GLuint index)
{
    ctx.state.restart_index = index;
}

void PrimitiveRestartIndexNV(Context& ctx, GLuint index)
{
    PrimitiveRestartIndex(ctx, index);
}

void get_vertex_attrib(Context& ctx, GLuint index, GLenum name, Results out)
{
    if (name == GL_CURRENT_VERTEX_ATTRIB)
        out.numbers(as_floats(current_value(ctx, index)));
    else
        out.integer(array_parameter(ctx, index, name));
}

void GetVertexAttribIuiv(Context& ctx, GLuint index, GLenum name, GLuint* values)
{
    if (name == GL_CURRENT_VERTEX_ATTRIB)
        std::copy_n(current_value(ctx, index).begin(), 4, values);
    else
        *values = static_cast<GLuint>(array_parameter(ctx, index, name));
}

void GetVertexAttribIiv(Context& ctx, GLuint index, GLenum name, GLint* values)
{
    GetVertexAttribIuiv(ctx, index, name, reinterpret_cast<GLuint*>(values));
}

void GetVertexAttribPointerv(Context& ctx, GLuint index, GLenum name, void** pointer)
{
    const ArrayAttribute& attribute = ctx.bound->vertex_array->attributes[generic(index)];
    require_enum(name == GL_VERTEX_ATTRIB_ARRAY_POINTER, "unknown parameter");
    *pointer = const_cast<void*>(attribute.given_pointer);
}

} // namespace api

} // namespace eka::gl
