// EGL 1.5 on X11 and on no window system at all.
#pragma once

#include "winsys/config.h"
#include "winsys/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <map>
#include <mutex>

namespace eka::winsys::egl {

// Thrown by an entry point, and kept for eglGetError.
struct Error {
    EGLint code;
};

// Guards every display and what it holds. Entry points hold it throughout, except those that may wait.
extern std::recursive_mutex state_mutex;

// A handle is the address of its object, and is looked up before use.
template <typename Object, EGLint BadHandle>
class Handles {
public:
    void* add(Object object)
    {
        auto held = std::make_unique<Object>(std::move(object));
        void* handle = held.get();
        objects_.emplace(handle, std::move(held));
        return handle;
    }
    Object& operator[](void* handle) const
    {
        const auto found = objects_.find(handle);
        return found != objects_.end() ? *found->second : throw Error{BadHandle};
    }
    void remove(void* handle)
    {
        if (!objects_.erase(handle))
            throw Error{BadHandle};
    }
    void clear() { objects_.clear(); }
    auto begin() const { return objects_.begin(); }
    auto end() const { return objects_.end(); }

private:
    std::map<void*, std::unique_ptr<Object>> objects_;
};

struct EglContext {
    std::shared_ptr<Context> context;
    int config_id = 0;
};

struct EglSurface {
    std::shared_ptr<Surface> surface;
    const Config* config = nullptr;
    Attributes attributes;
};

struct EglDisplay {
    EGLenum platform = EGL_NONE;
    void* native = nullptr;
    int screen = -1; // As the program gave it.
    bool initialized = false;
    xcb_connection_t* connection = nullptr; // Null on the surfaceless platform.
    std::vector<Config> configs;
    Handles<EglContext, EGL_BAD_CONTEXT> contexts;
    Handles<EglSurface, EGL_BAD_SURFACE> surfaces;
    Handles<std::shared_ptr<pipe::Fence>, EGL_BAD_PARAMETER> syncs;
    std::vector<std::weak_ptr<Surface>> x11_surfaces; // Including those that only a context still holds.
};

// vendor.cpp
EGLenum bound_api();
EGLDisplay current_display();

// displays.cpp
EglDisplay& require_display(EGLDisplay handle);
EglDisplay& require_any_display(EGLDisplay handle); // Initialised or not.
const Config& require_config(const EglDisplay& display, EGLConfig handle);
EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* list);
EGLBoolean initialize(EGLDisplay display, EGLint* major, EGLint* minor);
EGLBoolean terminate(EGLDisplay display);
const char* query_string(EGLDisplay display, EGLint name);
EGLBoolean get_configs(EGLDisplay display, EGLConfig* configs, EGLint capacity, EGLint* count);
EGLBoolean choose_config(EGLDisplay display, const EGLint* list, EGLConfig* configs, EGLint capacity, EGLint* count);
EGLBoolean get_config_attrib(EGLDisplay display, EGLConfig config, EGLint attribute, EGLint* value);

// surfaces.cpp
EGLSurface create_native_surface(EGLDisplay display, EGLConfig config, EGLint type, u32 native,
                                 const Attributes& wanted);
// For the "platform" functions, whose argument points to the window or pixmap.
u32 read_native(EGLDisplay display, const void* pointer);
EGLSurface create_pbuffer_surface(EGLDisplay display, EGLConfig config, const EGLint* list);
EGLBoolean destroy_surface(EGLDisplay display, EGLSurface surface);
EGLBoolean query_surface(EGLDisplay display, EGLSurface surface, EGLint attribute, EGLint* value);
EGLBoolean surface_attrib(EGLDisplay display, EGLSurface surface, EGLint attribute, EGLint value);
EGLBoolean swap_buffers(EGLDisplay display, EGLSurface surface);
EGLBoolean copy_buffers(EGLDisplay display, EGLSurface surface, EGLNativePixmapType pixmap);
EGLBoolean swap_interval(EGLDisplay display, EGLint interval);
EGLBoolean bind_or_release_tex_image(EGLDisplay display, EGLSurface surface, EGLint buffer);

// contexts.cpp
EGLContext create_context(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint* list);
EGLBoolean destroy_context(EGLDisplay display, EGLContext context);
EGLBoolean make_current(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context);
EGLBoolean query_context(EGLDisplay display, EGLContext context, EGLint attribute, EGLint* value);
EGLSync create_sync(EGLDisplay display, EGLenum type, const Attributes& wanted, EGLint bad_type);
EGLBoolean destroy_sync(EGLDisplay display, EGLSync sync);
EGLint client_wait_sync(EGLDisplay display, EGLSync sync, EGLint flags, EGLTime timeout);
EGLBoolean wait_sync(EGLDisplay display, EGLSync sync, EGLint flags);
EGLint sync_attribute(EGLDisplay display, EGLSync sync, EGLint attribute);

// Stores through a pointer that the program gave.
template <typename T>
EGLBoolean answer(T* destination, std::type_identity_t<T> value)
{
    *(destination ? destination : throw Error{EGL_BAD_PARAMETER}) = value;
    return EGL_TRUE;
}

} // namespace eka::winsys::egl
