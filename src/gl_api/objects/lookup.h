// Finds the objects that commands name, or fails as GL says.
#pragma once

#include "state_tracker/objects/bound_objects.h"

namespace eka::gl {

// For glBind*: null for zero. The first bind makes the object, and where `must_be_reserved` only for a name from
// glGen*.
template <typename T, typename... Args>
T* object_to_bind(NameTable<T>& table, GLuint name, bool must_be_reserved, const Args&... arguments)
{
    T* object = table.find(name);
    if (object || name == 0) [[likely]]
        return object;
    require_operation(!must_be_reserved || table.is_used(name), "the name was not generated");
    return &table.insert(name, make_ref<T>(arguments...));
}

inline std::span<const GLuint> name_list(GLsizei count, const GLuint* names)
{
    require_value(count >= 0, "the count is negative");
    return {names, names ? static_cast<std::size_t>(count) : 0};
}

// glDelete*: `unbind` sees each object that loses its name.
template <typename T, typename Unbind>
void delete_objects(NameTable<T>& table, GLsizei count, const GLuint* names, const Unbind& unbind)
{
    for (const GLuint name : name_list(count, names)) {
        if (const Ref<T> object = table.remove(name))
            unbind(*object);
    }
}

template <typename T>
T& shader_object(Context& ctx, GLuint name)
{
    ShaderObject* object = ctx.shared->objects->shaders.find(name);
    require_value(object, "no shader or program has the name");
    constexpr bool wants_program = std::is_same_v<T, Program>;
    require_operation(object->is_program == wants_program,
                      wants_program ? "the name is a shader's" : "the name is a program's");
    return static_cast<T&>(*object);
}

// Fails while transform feedback uses the program.
Program& program_to_link(Context& ctx, GLuint name);

// Unlike a uniform's, an attribute array's name has no "[0]".
inline std::string_view attribute_name(const glsl::InterfaceVariable& input)
{
    return std::string_view(input.name).substr(0, input.name.size() - (input.array_size ? 3 : 0));
}

inline Sync* find_sync(Context& ctx, const void* handle)
{
    const auto name = reinterpret_cast<std::uintptr_t>(handle);
    return name <= UINT32_MAX ? ctx.shared->objects->syncs.find(static_cast<u32>(name)) : nullptr;
}

inline Executable& linked_executable(Context& ctx, GLuint program)
{
    Executable* executable = shader_object<Program>(ctx, program).executable.get();
    require_operation(executable, "the program is not linked");
    return *executable;
}

// A program that is not linked has no resources.
inline const Executable& executable_or_empty(Context& ctx, GLuint program)
{
    const Ref<Executable>& executable = shader_object<Program>(ctx, program).executable;
    return *(executable ? executable : ctx.shared->objects->no_program);
}

} // namespace eka::gl
