// The arrays of the conventional attributes.
#include "gl_api/objects/array_formats.h"
#include "gl_api/state/enables.h"
#include "gl_api/state/get.h"
#include "state_tracker/debug.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

namespace {

using pipe::VertexConversion;
using pipe::VertexType;

constexpr u32 float_types = type_bit(VertexType::f16) | type_bit(VertexType::f32) | type_bit(VertexType::f64);
constexpr u32 coordinate_types = type_bit(VertexType::i16) | type_bit(VertexType::i32) | float_types | packed_types;
constexpr u32 color_types = integer_types | float_types | packed_types;

// The names of one array's state.
struct ArrayNames {
    GLenum array, pointer, stride, buffer, type = GL_NONE, size = GL_NONE;
};

constexpr ArrayNames array_names[] = {
    {GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_POINTER, GL_VERTEX_ARRAY_STRIDE, GL_VERTEX_ARRAY_BUFFER_BINDING,
     GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_SIZE},
    {GL_NORMAL_ARRAY, GL_NORMAL_ARRAY_POINTER, GL_NORMAL_ARRAY_STRIDE, GL_NORMAL_ARRAY_BUFFER_BINDING,
     GL_NORMAL_ARRAY_TYPE},
    {GL_COLOR_ARRAY, GL_COLOR_ARRAY_POINTER, GL_COLOR_ARRAY_STRIDE, GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_TYPE,
     GL_COLOR_ARRAY_SIZE},
    {GL_SECONDARY_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY_POINTER, GL_SECONDARY_COLOR_ARRAY_STRIDE,
     GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING, GL_SECONDARY_COLOR_ARRAY_TYPE, GL_SECONDARY_COLOR_ARRAY_SIZE},
    {GL_FOG_COORD_ARRAY, GL_FOG_COORD_ARRAY_POINTER, GL_FOG_COORD_ARRAY_STRIDE, GL_FOG_COORD_ARRAY_BUFFER_BINDING,
     GL_FOG_COORD_ARRAY_TYPE},
    {GL_EDGE_FLAG_ARRAY, GL_EDGE_FLAG_ARRAY_POINTER, GL_EDGE_FLAG_ARRAY_STRIDE, GL_EDGE_FLAG_ARRAY_BUFFER_BINDING},
    {GL_INDEX_ARRAY, GL_INDEX_ARRAY_POINTER, GL_INDEX_ARRAY_STRIDE, GL_INDEX_ARRAY_BUFFER_BINDING, GL_INDEX_ARRAY_TYPE},
    {GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_POINTER, GL_TEXTURE_COORD_ARRAY_STRIDE,
     GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_SIZE},
};

// The component counts of one format of glInterleavedArrays; a colour of -4 is four bytes.
struct Interleaving {
    GLint tex_coord, color, normal, position;
};

// From GL_V2F.
constexpr Interleaving interleavings[] = {{0, 0, 0, 2}, {0, 0, 0, 3}, {0, -4, 0, 2}, {0, -4, 0, 3}, {0, 3, 0, 3},
                                          {0, 0, 3, 3}, {0, 4, 3, 3}, {2, 0, 0, 3},  {4, 0, 0, 4},  {2, -4, 0, 3},
                                          {2, 3, 0, 3}, {2, 0, 3, 3}, {2, 4, 3, 3},  {4, 4, 3, 4}};

void set_pointer(Context& ctx, GLenum array, const ArrayRules& rules, GLint size, GLenum type, GLsizei stride,
                 const void* pointer)
{
    const bool normalized = array == GL_NORMAL_ARRAY || array == GL_COLOR_ARRAY || array == GL_SECONDARY_COLOR_ARRAY;
    const ArrayFormat format =
        checked_format(ctx, rules, size, type, normalized ? VertexConversion::normalized : VertexConversion::to_float);
    set_array_pointer(ctx, *client_array_of(ctx, array), format, stride, pointer);
}

} // namespace

bool get_client_array_state(const Context& ctx, GLenum name, Results& out)
{
    const VertexArray& arrays = *ctx.bound->vertex_array;
    for (const ArrayNames& names : array_names) {
        const ArrayAttribute& attribute = arrays.attributes[*client_array_of(ctx, names.array)];
        if (name == names.stride)
            out.integer(attribute.given_stride);
        else if (name == names.buffer)
            out.integer(arrays.bindings[attribute.binding].buffer.name());
        else if (name != GL_NONE && (name == names.type || name == names.size))
            out.integer(name == names.type ? attribute.format.type : reported_size(attribute.format));
        else
            continue;
        return true;
    }
    return false;
}

namespace api {

void ClientActiveTexture(Context& ctx, GLenum unit)
{
    require_enum(unit - GL_TEXTURE0 < max_texture_coords, "the unit is not below GL_MAX_TEXTURE_COORDS");
    ctx.legacy->client_active_texture = unit - GL_TEXTURE0;
}

void VertexPointer(Context& ctx, GLint size, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_VERTEX_ARRAY, {coordinate_types, 2, 4}, size, type, stride, pointer);
}

void NormalPointer(Context& ctx, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_NORMAL_ARRAY, {coordinate_types | type_bit(VertexType::i8), 3, 3}, 3, type, stride, pointer);
}

void ColorPointer(Context& ctx, GLint size, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_COLOR_ARRAY, {color_types, 3, 4, true}, size, type, stride, pointer);
}

void SecondaryColorPointer(Context& ctx, GLint size, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_SECONDARY_COLOR_ARRAY, {color_types, 3, 4, true}, size, type, stride, pointer);
}

void TexCoordPointer(Context& ctx, GLint size, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_TEXTURE_COORD_ARRAY, {coordinate_types, 1, 4}, size, type, stride, pointer);
}

void FogCoordPointer(Context& ctx, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_FOG_COORD_ARRAY, {float_types, 1, 1}, 1, type, stride, pointer);
}

void IndexPointer(Context& ctx, GLenum type, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_INDEX_ARRAY, {(coordinate_types & ~packed_types) | type_bit(VertexType::u8), 1, 1}, 1, type,
                stride, pointer);
}

void EdgeFlagPointer(Context& ctx, GLsizei stride, const void* pointer)
{
    set_pointer(ctx, GL_EDGE_FLAG_ARRAY, {any_type, 1, 1}, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

void InterleavedArrays(Context& ctx, GLenum format, GLsizei stride, const void* pointer)
{
    require_value(stride >= 0, "the stride is negative");
    require_enum(format - GL_V2F < std::size(interleavings), "unknown format");
    const auto [tex_coord, color, normal, position] = interleavings[format - GL_V2F];
    const auto bytes = [](GLint components) { return components < 0 ? -components : 4 * components; };
    if (stride == 0)
        stride = bytes(tex_coord) + bytes(color) + bytes(normal) + bytes(position);

    auto address = reinterpret_cast<std::uintptr_t>(pointer);
    GLuint& enabled = ctx.bound->vertex_array->enabled;
    const std::pair<GLenum, GLint> arrays[] = {
        {GL_TEXTURE_COORD_ARRAY, tex_coord}, {GL_COLOR_ARRAY, color}, {GL_NORMAL_ARRAY, normal},
        {GL_VERTEX_ARRAY, position},         {GL_EDGE_FLAG_ARRAY, 0}, {GL_INDEX_ARRAY, 0},
        {GL_SECONDARY_COLOR_ARRAY, 0},       {GL_FOG_COORD_ARRAY, 0}};
    for (const auto& [array, components] : arrays) {
        const GLuint bit = 1u << *client_array_of(ctx, array);
        if (components)
            set_pointer(ctx, array, {any_type, 1, 4}, std::abs(components),
                        components < 0 ? GL_UNSIGNED_BYTE : GL_FLOAT, stride, reinterpret_cast<const void*>(address));
        enabled = components ? enabled | bit : enabled & ~bit;
        address += bytes(components);
    }
}

void GetPointerv(Context& ctx, GLenum name, void** pointer)
{
    const auto answer = [&](const void* value) { *pointer = const_cast<void*>(value); };
    if (name == GL_DEBUG_CALLBACK_FUNCTION)
        return answer(reinterpret_cast<const void*>(ctx.debug->callback));
    if (name == GL_DEBUG_CALLBACK_USER_PARAM)
        return answer(ctx.debug->user_data);
    if (name == GL_SELECTION_BUFFER_POINTER && ctx.is_compatibility())
        return answer(ctx.legacy->feedback.selection.data);
    if (name == GL_FEEDBACK_BUFFER_POINTER && ctx.is_compatibility())
        return answer(ctx.legacy->feedback.feedback.data);
    for (const ArrayNames& names : array_names) {
        if (name == names.pointer && ctx.is_compatibility())
            return answer(ctx.bound->vertex_array->attributes[*client_array_of(ctx, names.array)].given_pointer);
    }
    fail(GL_INVALID_ENUM, "unknown pointer");
}

} // namespace api

} // namespace eka::gl
