// What GLVND sees: the table of entry points, each of which turns a thrown Error into an X error.
#include "winsys/runtime.h"

#include "winsys/glx/glx.h"

#include <X11/Xlibint.h>
#include <glvnd/libglxabi.h>

// Needs the types of Xlibint.h.
#include <GL/glxproto.h>

namespace eka::winsys::glx {
namespace {

std::map<Display*, Connection>& connections = *new std::map<Display*, Connection>;

constexpr const char* extensions =
    "GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_framebuffer_sRGB GLX_ARB_get_proc_address "
    "GLX_ARB_multisample GLX_EXT_create_context_es2_profile GLX_EXT_create_context_es_profile "
    "GLX_EXT_framebuffer_sRGB GLX_EXT_no_config_context GLX_EXT_swap_control GLX_EXT_visual_info "
    "GLX_EXT_visual_rating GLX_MESA_swap_control GLX_SGI_swap_control";

const char* get_client_string(Display*, int name)
{
    switch (name) {
    case GLX_VENDOR: return "Eka";
    case GLX_VERSION: return "1.4";
    case GLX_EXTENSIONS: return extensions;
    default: return nullptr;
    }
}

const char* query_server_string(Display* display, int, int name)
{
    return get_client_string(display, name);
}

const char* query_extensions_string(Display*, int)
{
    return extensions;
}

int forget_display(Display* display, XExtCodes*)
{
    const std::lock_guard lock(state_mutex);
    for (const std::weak_ptr<Surface>& weak : connections[display].surfaces) {
        if (const auto surface = weak.lock())
            surface->target()->disconnect();
    }
    connections.erase(display);
    return 0;
}

void deliver(Display* display, const Error& failure, u8 request)
{
    int major = 0, first_event = 0, first_error = 0;
    if (!display || !XQueryExtension(display, GLX_EXTENSION_NAME, &major, &first_event, &first_error))
        return;
    LockDisplay(display);
    xError error{.type = X_Error,
                 .errorCode = static_cast<BYTE>(failure.code + (failure.is_core ? 0 : first_error)),
                 .sequenceNumber = static_cast<CARD16>(display->request),
                 .resourceID = static_cast<CARD32>(failure.resource),
                 .minorCode = request,
                 .majorCode = static_cast<BYTE>(major)};
    _XError(display, &error);
    UnlockDisplay(display);
}

template <typename... Rest>
Display* display_among(Display* display, Rest...)
{
    return display;
}

Display* display_among(...)
{
    return current_display();
}

template <auto Function, u8 Request>
constexpr auto guarded = []<typename Result, typename... Args>(Result (*)(Args...)) {
    return +[](Args... args) -> Result {
        try {
            return Function(args...);
        } catch (const Error& error) {
            deliver(display_among(args...), error, Request);
        } catch (const std::exception&) {
            deliver(display_among(args...), {BadAlloc, true}, Request);
        }
        return Result();
    };
}(Function);

void* find_entry_point(const GLubyte* name)
{
#define EKA_ENTRY(name, function, request) {"glX" #name, reinterpret_cast<void*>(guarded<function, request>)}
    static const std::pair<std::string_view, void*> entry_points[] = {
        EKA_ENTRY(ChooseFBConfig, choose_fb_config, X_GLXGetFBConfigs),
        EKA_ENTRY(ChooseVisual, choose_visual, X_GLXGetVisualConfigs),
        EKA_ENTRY(CopyContext, copy_context, X_GLXCopyContext),
        EKA_ENTRY(CreateContext, create_context, X_GLXCreateContext),
        EKA_ENTRY(CreateContextAttribsARB, create_context_attribs, X_GLXCreateContextAttribsARB),
        EKA_ENTRY(CreateGLXPixmap, create_glx_pixmap, X_GLXCreateGLXPixmap),
        EKA_ENTRY(CreateNewContext, create_new_context, X_GLXCreateNewContext),
        EKA_ENTRY(CreatePbuffer, create_pbuffer, X_GLXCreatePbuffer),
        EKA_ENTRY(CreatePixmap, create_pixmap, X_GLXCreatePixmap),
        EKA_ENTRY(CreateWindow, create_window, X_GLXCreateWindow),
        EKA_ENTRY(DestroyContext, destroy_context, X_GLXDestroyContext),
        EKA_ENTRY(DestroyGLXPixmap, destroy_pixmap, X_GLXDestroyGLXPixmap),
        EKA_ENTRY(DestroyPbuffer, destroy_pbuffer, X_GLXDestroyPbuffer),
        EKA_ENTRY(DestroyPixmap, destroy_pixmap, X_GLXDestroyPixmap),
        EKA_ENTRY(DestroyWindow, destroy_window, X_GLXDestroyWindow),
        EKA_ENTRY(GetClientString, get_client_string, 0),
        EKA_ENTRY(GetConfig, get_config, X_GLXGetVisualConfigs),
        EKA_ENTRY(GetFBConfigAttrib, get_fb_config_attrib, X_GLXGetFBConfigs),
        EKA_ENTRY(GetFBConfigs, get_fb_configs, X_GLXGetFBConfigs),
        EKA_ENTRY(GetSelectedEvent, get_selected_event, X_GLXGetDrawableAttributes),
        EKA_ENTRY(GetSwapIntervalMESA, get_swap_interval_mesa, X_GLXVendorPrivate),
        EKA_ENTRY(GetVisualFromFBConfig, get_visual_from_fb_config, X_GLXGetFBConfigs),
        EKA_ENTRY(IsDirect, is_direct, X_GLXIsDirect),
        EKA_ENTRY(MakeContextCurrent, make_context_current, X_GLXMakeContextCurrent),
        EKA_ENTRY(MakeCurrent, make_current, X_GLXMakeCurrent),
        EKA_ENTRY(QueryContext, query_context, X_GLXQueryContext),
        EKA_ENTRY(QueryDrawable, query_drawable, X_GLXGetDrawableAttributes),
        EKA_ENTRY(QueryExtensionsString, query_extensions_string, X_GLXQueryExtensionsString),
        EKA_ENTRY(QueryServerString, query_server_string, X_GLXQueryServerString),
        EKA_ENTRY(SelectEvent, select_event, X_GLXChangeDrawableAttributes),
        EKA_ENTRY(SwapBuffers, swap_buffers, X_GLXSwapBuffers),
        EKA_ENTRY(SwapIntervalEXT, swap_interval_ext, X_GLXVendorPrivate),
        EKA_ENTRY(SwapIntervalMESA, swap_interval_mesa, X_GLXVendorPrivate),
        EKA_ENTRY(SwapIntervalSGI, swap_interval_sgi, X_GLXVendorPrivate),
        EKA_ENTRY(UseXFont, use_x_font, X_GLXUseXFont),
        EKA_ENTRY(WaitGL, wait_for_gl, X_GLXWaitGL),
        EKA_ENTRY(WaitX, wait_x, X_GLXWaitX),
    };
#undef EKA_ENTRY
    const std::string_view wanted = reinterpret_cast<const char*>(name);
    for (const auto& [known, address] : entry_points) {
        if (known == wanted)
            return address;
    }
    return nullptr;
}

void* get_proc_address(const GLubyte* name)
{
    void* address = find_entry_point(name);
    return address ? address : reinterpret_cast<void*>(gl::get_proc_address(reinterpret_cast<const char*>(name)));
}

} // namespace

std::recursive_mutex state_mutex;

Connection& connection_of(Display* display)
{
    const auto [entry, is_new] = connections.try_emplace(display);
    if (XExtCodes* codes = is_new ? XAddExtension(display) : nullptr)
        XESetCloseDisplay(display, codes->extension, forget_display);
    return entry->second;
}

} // namespace eka::winsys::glx

// GLVND would fall back to Mesa unnoticed if this failed, so the device is opened later, where failure is reported.
EKA_EXPORT Bool eka_glx_main(uint32_t version, __GLXapiImports* imports)
{
    imports->isScreenSupported = [](Display*, int) -> Bool { return True; };
    imports->getProcAddress = eka::winsys::glx::get_proc_address;
    // Eka is chosen for a whole process, so extension functions need no dispatch among vendors.
    imports->getDispatchAddress = eka::winsys::glx::find_entry_point;
    imports->setDispatchIndex = [](const GLubyte*, int) {};
    return GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) == GLX_VENDOR_ABI_MAJOR_VERSION;
}
