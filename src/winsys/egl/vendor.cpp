// What GLVND sees: the table of entry points, each of which turns a thrown Error into the thread's EGL error.
#include "winsys/egl/egl.h"

#include "winsys/runtime.h"

#include <glvnd/libeglabi.h>
#include <utility>

namespace eka::winsys::egl {
namespace {

const __EGLapiExports* glvnd = nullptr;
__EGLvendorInfo* this_vendor = nullptr;
thread_local EGLint last_error = EGL_SUCCESS;

template <EGLint Type>
EGLSurface create_surface(EGLDisplay display, EGLConfig config, khronos_uintptr_t native, const EGLint* list)
{
    return create_native_surface(display, config, Type, static_cast<u32>(native), {list, EGL_NONE});
}

// EGL 1.5 widened the attributes of the extensions that it took in.
template <EGLint Type, typename Attribute>
EGLSurface create_platform_surface(EGLDisplay display, EGLConfig config, void* native, const Attribute* list)
{
    return create_native_surface(display, config, Type, read_native(display, native), {list, EGL_NONE});
}

template <typename Attribute, EGLint BadType>
EGLSync create_any_sync(EGLDisplay display, EGLenum type, const Attribute* list)
{
    return create_sync(display, type, {list, EGL_NONE}, BadType);
}

template <typename Attribute>
EGLBoolean get_sync_attrib(EGLDisplay display, EGLSync sync, EGLint attribute, Attribute* value)
{
    return answer(value, sync_attribute(display, sync, attribute));
}

// For the functions that take a client buffer or an image, of which Eka knows no kind.
template <typename Result, typename... Rest>
Result refuse_buffer(EGLDisplay display, Rest...)
{
    require_display(display);
    throw Error{EGL_BAD_PARAMETER};
}

EGLBoolean release_thread()
{
    if (current_display() != EGL_NO_DISPLAY)
        Context::release();
    return EGL_TRUE;
}

EGLBoolean wait_client()
{
    wait_for_gl();
    return EGL_TRUE;
}

EGLBoolean wait_native(EGLint engine)
{
    if (engine != EGL_CORE_NATIVE_ENGINE)
        throw Error{EGL_BAD_PARAMETER};
    wait_for_x();
    return EGL_TRUE;
}

EGLint get_error()
{
    return std::exchange(last_error, EGL_SUCCESS);
}

enum class Locking : u8 { throughout, own };

template <auto Function, Locking Lock>
constexpr auto guarded = []<typename Result, typename... Args>(Result (*)(Args...)) {
    return +[](Args... args) -> Result {
        std::unique_lock lock(state_mutex, std::defer_lock);
        if (Lock == Locking::throughout)
            lock.lock();
        // Programs reach extension functions without passing through GLVND.
        glvnd->setLastVendor(this_vendor);
        try {
            last_error = EGL_SUCCESS;
            return Function(args...);
        } catch (const Error& error) {
            last_error = error.code;
        } catch (const std::exception&) {
            last_error = EGL_BAD_ALLOC;
        }
        return Result();
    };
}(Function);

void* find_entry_point(const char* name)
{
#define EKA_ENTRY(name, ...) {"egl" #name, reinterpret_cast<void*>(guarded<__VA_ARGS__, Locking::throughout>)}
#define EKA_WAITING_ENTRY(name, function) {"egl" #name, reinterpret_cast<void*>(guarded<function, Locking::own>)}
    static const std::pair<std::string_view, void*> entry_points[] = {
        EKA_ENTRY(BindTexImage, bind_or_release_tex_image),
        EKA_ENTRY(ChooseConfig, choose_config),
        EKA_WAITING_ENTRY(ClientWaitSync, client_wait_sync),
        EKA_WAITING_ENTRY(ClientWaitSyncKHR, client_wait_sync),
        EKA_ENTRY(CopyBuffers, copy_buffers),
        EKA_ENTRY(CreateContext, create_context),
        EKA_ENTRY(CreateImage, refuse_buffer<EGLImage, EGLContext, EGLenum, EGLClientBuffer, const EGLAttrib*>),
        EKA_ENTRY(CreatePbufferFromClientBuffer,
                  refuse_buffer<EGLSurface, EGLenum, EGLClientBuffer, EGLConfig, const EGLint*>),
        EKA_ENTRY(CreatePbufferSurface, create_pbuffer_surface),
        EKA_ENTRY(CreatePixmapSurface, create_surface<EGL_PIXMAP_BIT>),
        EKA_ENTRY(CreatePlatformPixmapSurface, create_platform_surface<EGL_PIXMAP_BIT, EGLAttrib>),
        EKA_ENTRY(CreatePlatformPixmapSurfaceEXT, create_platform_surface<EGL_PIXMAP_BIT, EGLint>),
        EKA_ENTRY(CreatePlatformWindowSurface, create_platform_surface<EGL_WINDOW_BIT, EGLAttrib>),
        EKA_ENTRY(CreatePlatformWindowSurfaceEXT, create_platform_surface<EGL_WINDOW_BIT, EGLint>),
        EKA_ENTRY(CreateSync, create_any_sync<EGLAttrib, EGL_BAD_PARAMETER>),
        EKA_ENTRY(CreateSyncKHR, create_any_sync<EGLint, EGL_BAD_ATTRIBUTE>),
        EKA_ENTRY(CreateWindowSurface, create_surface<EGL_WINDOW_BIT>),
        EKA_ENTRY(DestroyContext, destroy_context),
        EKA_ENTRY(DestroyImage, refuse_buffer<EGLBoolean, EGLImage>),
        EKA_ENTRY(DestroySurface, destroy_surface),
        EKA_ENTRY(DestroySync, destroy_sync),
        EKA_ENTRY(DestroySyncKHR, destroy_sync),
        EKA_ENTRY(GetConfigAttrib, get_config_attrib),
        EKA_ENTRY(GetConfigs, get_configs),
        {"eglGetError", reinterpret_cast<void*>(get_error)},
        EKA_ENTRY(GetSyncAttrib, get_sync_attrib<EGLAttrib>),
        EKA_ENTRY(GetSyncAttribKHR, get_sync_attrib<EGLint>),
        EKA_ENTRY(Initialize, initialize),
        EKA_ENTRY(MakeCurrent, make_current),
        EKA_ENTRY(QueryContext, query_context),
        EKA_ENTRY(QueryString, query_string),
        EKA_ENTRY(QuerySurface, query_surface),
        EKA_ENTRY(ReleaseTexImage, bind_or_release_tex_image),
        EKA_ENTRY(ReleaseThread, release_thread),
        EKA_ENTRY(SurfaceAttrib, surface_attrib),
        EKA_WAITING_ENTRY(SwapBuffers, swap_buffers),
        EKA_ENTRY(SwapInterval, swap_interval),
        EKA_ENTRY(Terminate, terminate),
        EKA_WAITING_ENTRY(WaitClient, wait_client),
        EKA_WAITING_ENTRY(WaitGL, wait_client),
        EKA_WAITING_ENTRY(WaitNative, wait_native),
        EKA_ENTRY(WaitSync, wait_sync),
        EKA_ENTRY(WaitSyncKHR, wait_sync),
    };
#undef EKA_ENTRY
#undef EKA_WAITING_ENTRY
    for (const auto& [known, address] : entry_points) {
        if (known == name)
            return address;
    }
    return nullptr;
}

void* get_proc_address(const char* name)
{
    void* address = find_entry_point(name);
    return address ? address : reinterpret_cast<void*>(gl::get_proc_address(name));
}

const char* get_vendor_string(int name)
{
    return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS
               ? "EGL_EXT_platform_x11 EGL_EXT_platform_xcb EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless"
               : nullptr;
}

} // namespace

std::recursive_mutex state_mutex;

EGLenum bound_api()
{
    return glvnd->getCurrentApi();
}

EGLDisplay current_display()
{
    return glvnd->getCurrentDisplay();
}

} // namespace eka::winsys::egl

EKA_EXPORT EGLBoolean eka_egl_main(uint32_t version, const __EGLapiExports* exports, __EGLvendorInfo* vendor,
                                   __EGLapiImports* imports)
{
    using namespace eka::winsys::egl;
    glvnd = exports;
    this_vendor = vendor;
    imports->getPlatformDisplay = guarded<get_platform_display, Locking::throughout>;
    imports->getSupportsAPI = [](EGLenum api) -> EGLBoolean {
        return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API;
    };
    imports->getVendorString = get_vendor_string;
    imports->getProcAddress = get_proc_address;
    // Eka is chosen for a whole process, so extension functions need no dispatch among vendors.
    imports->getDispatchAddress = find_entry_point;
    imports->setDispatchIndex = [](const char*, int) {};
    return EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) == EGL_VENDOR_ABI_MAJOR_VERSION;
}
