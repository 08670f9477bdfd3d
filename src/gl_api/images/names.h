// What textures, samplers, renderbuffers and framebuffers do alike with their names.
#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

// The object that glBind* means, made on first use. Only the core profile insists on names from glGen*.
template <typename T, typename... Args>
T& object_to_bind(const Context& ctx, NameTable<T>& table, GLuint name, const Args&... arguments)
{
    if (T* object = table.find(name)) [[likely]]
        return *object;
    require_operation(!ctx.is_core() || table.is_used(name), "the name was not generated");
    return table.insert(name, make_ref<T>(arguments...));
}

// glDelete*: `unbind` sees each object that loses its name.
template <typename T, typename Unbind>
void delete_objects(NameTable<T>& table, GLsizei count, const GLuint* names, const Unbind& unbind)
{
    require_value(count >= 0, "the count is negative");
    for (const GLuint name : std::span(names, count)) {
        if (const Ref<T> object = name ? table.remove(name) : nullptr)
            unbind(*object);
    }
}

} // namespace eka::gl
