// Contexts, and the fences that they make.
#include "winsys/egl/egl.h"

#include <algorithm>

namespace eka::winsys::egl {
namespace {

// Stops at the first bad name, since what follows it may not be a list.
Attributes read_known(const EGLint* list, std::initializer_list<int> names)
{
    Attributes read;
    for (; list && *list != EGL_NONE; list += 2) {
        if (std::ranges::count(names, list[0]) == 0)
            throw Error{EGL_BAD_ATTRIBUTE};
        read.set(list[0], list[1]);
    }
    return read;
}

gl::ContextRequest parse_request(const EGLint* list)
{
    const bool is_es = bound_api() == EGL_OPENGL_ES_API;
    const Attributes wanted = read_known(
        list,
        {EGL_CONTEXT_MAJOR_VERSION, EGL_CONTEXT_MINOR_VERSION, EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG,
         EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
         is_es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, is_es ? EGL_NONE : EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE});
    const int flags = wanted.get(EGL_CONTEXT_FLAGS_KHR);
    const int known_flags =
        EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR |
        (is_es ? 0 : EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR | EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR);
    if (flags & ~known_flags)
        throw Error{EGL_BAD_ATTRIBUTE};

    const int major = wanted.get(EGL_CONTEXT_MAJOR_VERSION, 1), minor = wanted.get(EGL_CONTEXT_MINOR_VERSION);
    const bool forward_compatible =
        flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR || wanted.get(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE);
    const bool robust = flags & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR ||
                        wanted.get(EGL_CONTEXT_OPENGL_ROBUST_ACCESS) ||
                        wanted.get(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY) == EGL_LOSE_CONTEXT_ON_RESET;
    if (!version_exists(is_es ? gl::Api::es : gl::Api::core, major, minor) || (forward_compatible && major < 3) ||
        robust)
        throw Error{EGL_BAD_MATCH};

    const u32 version = 10 * major + minor;
    const int profile = wanted.get(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    const bool is_core = profile == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    if (version >= 32 && !is_core && profile != EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT)
        throw Error{EGL_BAD_MATCH};
    return {is_es ? gl::Api::es : desktop_api(version, is_core, forward_compatible), version,
            flags & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR || wanted.get(EGL_CONTEXT_OPENGL_DEBUG), forward_compatible};
}

std::shared_ptr<pipe::Fence> require_fence(EGLDisplay display, EGLSync sync)
{
    const std::lock_guard lock(state_mutex);
    return require_display(display).syncs[sync];
}

} // namespace

EGLContext create_context(EGLDisplay handle, EGLConfig config_handle, EGLContext share, const EGLint* list)
{
    EglDisplay& display = require_display(handle);
    const Config* config = config_handle == EGL_NO_CONFIG_KHR ? nullptr : &require_config(display, config_handle);
    Context* shared = share == EGL_NO_CONTEXT ? nullptr : display.contexts[share].context.get();
    gl::ContextRequest request = parse_request(list);
    if (config)
        request.visual = config->visual;
    std::shared_ptr<Context> context = Context::create(request, shared);
    if (!context)
        throw Error{EGL_BAD_MATCH};
    return display.contexts.add({std::move(context), config ? config->attributes.get(EGL_CONFIG_ID) : 0});
}

EGLBoolean destroy_context(EGLDisplay display, EGLContext context)
{
    require_display(display).contexts.remove(context);
    return EGL_TRUE;
}

EGLBoolean make_current(EGLDisplay handle, EGLSurface draw, EGLSurface read, EGLContext context_handle)
{
    if (context_handle == EGL_NO_CONTEXT && draw == EGL_NO_SURFACE && read == EGL_NO_SURFACE) {
        require_any_display(handle);
        Context::release();
        return EGL_TRUE;
    }
    const EglDisplay& display = require_display(handle);
    if (context_handle == EGL_NO_CONTEXT || (draw == EGL_NO_SURFACE) != (read == EGL_NO_SURFACE))
        throw Error{EGL_BAD_MATCH};
    const std::shared_ptr<Context>& context = display.contexts[context_handle].context;
    const auto surface_of = [&](EGLSurface id) {
        const std::shared_ptr<Surface> surface = id == EGL_NO_SURFACE ? nullptr : display.surfaces[id].surface;
        if (surface && !compatible(context->request.visual, surface->visual))
            throw Error{EGL_BAD_MATCH};
        return surface;
    };
    if (!Context::make_current(context, surface_of(draw), surface_of(read)))
        throw Error{EGL_BAD_ACCESS};
    return EGL_TRUE;
}

EGLBoolean query_context(EGLDisplay display, EGLContext handle, EGLint attribute, EGLint* value)
{
    const auto& [context, config_id] = require_display(display).contexts[handle];
    const Surface* surface = context->draw_surface();
    switch (attribute) {
    case EGL_CONFIG_ID: return answer(value, config_id);
    case EGL_CONTEXT_CLIENT_TYPE:
        return answer(value, context->request.api == gl::Api::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    case EGL_CONTEXT_CLIENT_VERSION: return answer(value, static_cast<EGLint>(context->request.version / 10));
    case EGL_RENDER_BUFFER:
        return answer(value, !surface ? EGL_NONE : surface->back ? EGL_BACK_BUFFER : EGL_SINGLE_BUFFER);
    default: throw Error{EGL_BAD_ATTRIBUTE};
    }
}

EGLSync create_sync(EGLDisplay handle, EGLenum type, const Attributes& wanted, EGLint bad_type)
{
    EglDisplay& display = require_display(handle);
    if (type != EGL_SYNC_FENCE || !wanted.has_only({}))
        throw Error{type != EGL_SYNC_FENCE ? bad_type : EGL_BAD_ATTRIBUTE};
    if (!Context::current() || current_display() != handle)
        throw Error{EGL_BAD_MATCH};
    return display.syncs.add(gl::drain(*Context::current()->gl).flush());
}

EGLBoolean destroy_sync(EGLDisplay display, EGLSync sync)
{
    require_display(display).syncs.remove(sync);
    return EGL_TRUE;
}

EGLint client_wait_sync(EGLDisplay display, EGLSync sync, EGLint, EGLTime timeout)
{
    return require_fence(display, sync)->wait(timeout) ? EGL_CONDITION_SATISFIED : EGL_TIMEOUT_EXPIRED;
}

// A fence's work was submitted when it was made, and the device runs submissions in order.
EGLBoolean wait_sync(EGLDisplay display, EGLSync sync, EGLint flags)
{
    require_fence(display, sync);
    if (!Context::current() || flags)
        throw Error{Context::current() ? EGL_BAD_PARAMETER : EGL_BAD_MATCH};
    return EGL_TRUE;
}

EGLint sync_attribute(EGLDisplay display, EGLSync sync, EGLint attribute)
{
    const std::shared_ptr<pipe::Fence> fence = require_fence(display, sync);
    switch (attribute) {
    case EGL_SYNC_TYPE: return EGL_SYNC_FENCE;
    case EGL_SYNC_CONDITION: return EGL_SYNC_PRIOR_COMMANDS_COMPLETE;
    case EGL_SYNC_STATUS: return fence->wait(0) ? EGL_SIGNALED : EGL_UNSIGNALED;
    default: throw Error{EGL_BAD_ATTRIBUTE};
    }
}

} // namespace eka::winsys::egl
