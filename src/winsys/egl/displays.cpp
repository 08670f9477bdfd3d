// Displays and their configs.
#include "winsys/egl/egl.h"

#include "winsys/runtime.h"

#include <X11/Xlib-xcb.h>
#include <algorithm>
#include <utility>

namespace eka::winsys::egl {
namespace {

using enum Criterion::Match;

// A display's handle stays valid for the life of the process.
Handles<EglDisplay, EGL_BAD_DISPLAY>& displays = *new Handles<EglDisplay, EGL_BAD_DISPLAY>;

constexpr Criterion criteria[] = {
    {EGL_BUFFER_SIZE, at_least},
    {EGL_RED_SIZE, at_least},
    {EGL_GREEN_SIZE, at_least},
    {EGL_BLUE_SIZE, at_least},
    {EGL_ALPHA_SIZE, at_least},
    {EGL_LUMINANCE_SIZE, at_least},
    {EGL_ALPHA_MASK_SIZE, at_least},
    {EGL_DEPTH_SIZE, at_least},
    {EGL_STENCIL_SIZE, at_least},
    {EGL_SAMPLE_BUFFERS, at_least},
    {EGL_SAMPLES, at_least},
    {EGL_CONFORMANT, mask},
    {EGL_RENDERABLE_TYPE, mask},
    {EGL_SURFACE_TYPE, mask, EGL_WINDOW_BIT},
    {EGL_MAX_PBUFFER_WIDTH, ignored},
    {EGL_MAX_PBUFFER_HEIGHT, ignored},
    {EGL_MAX_PBUFFER_PIXELS, ignored},
    {EGL_NATIVE_VISUAL_ID, ignored},
    {EGL_MATCH_NATIVE_PIXMAP, ignored},
};

Attributes describe(const gl::Visual& visual, int id, const X11Visual* native, int max_size)
{
    const auto& bits = layout_of(visual.color).bits;
    constexpr int apis = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;
    const int x11_surfaces = EGL_WINDOW_BIT | EGL_PIXMAP_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT;
    return {
        {EGL_CONFIG_ID, id},
        {EGL_BUFFER_SIZE, bits[0] + bits[1] + bits[2] + visual.alpha_bits},
        {EGL_RED_SIZE, bits[0]},
        {EGL_GREEN_SIZE, bits[1]},
        {EGL_BLUE_SIZE, bits[2]},
        {EGL_ALPHA_SIZE, visual.alpha_bits},
        {EGL_LUMINANCE_SIZE, 0},
        {EGL_ALPHA_MASK_SIZE, 0},
        {EGL_DEPTH_SIZE, layout_of(visual.depth_stencil).depth_bits},
        {EGL_STENCIL_SIZE, visual.stencil_bits},
        {EGL_SAMPLE_BUFFERS, visual.samples > 1},
        {EGL_SAMPLES, visual.samples > 1 ? visual.samples : 0},
        {EGL_BIND_TO_TEXTURE_RGB, EGL_FALSE},
        {EGL_BIND_TO_TEXTURE_RGBA, EGL_FALSE},
        {EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER},
        {EGL_CONFIG_CAVEAT, EGL_NONE},
        {EGL_CONFORMANT, apis},
        {EGL_RENDERABLE_TYPE, apis},
        {EGL_LEVEL, 0},
        {EGL_MAX_PBUFFER_WIDTH, max_size},
        {EGL_MAX_PBUFFER_HEIGHT, max_size},
        {EGL_MAX_PBUFFER_PIXELS, static_cast<int>(std::min<i64>(i64{max_size} * max_size, INT32_MAX))},
        {EGL_MIN_SWAP_INTERVAL, 0},
        {EGL_MAX_SWAP_INTERVAL, 1},
        {EGL_NATIVE_RENDERABLE, native != nullptr},
        {EGL_NATIVE_VISUAL_ID, native ? static_cast<int>(native->id) : 0},
        {EGL_NATIVE_VISUAL_TYPE, native ? XCB_VISUAL_CLASS_TRUE_COLOR : EGL_NONE},
        {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT | (native ? x11_surfaces : 0)},
        {EGL_TRANSPARENT_TYPE, EGL_NONE},
        {EGL_TRANSPARENT_RED_VALUE, 0},
        {EGL_TRANSPARENT_GREEN_VALUE, 0},
        {EGL_TRANSPARENT_BLUE_VALUE, 0},
    };
}

std::vector<Config> build_configs(const pipe::Screen& screen, const std::vector<X11Visual>& x11_visuals)
{
    std::vector<Config> configs;
    for (const Format color : {Format::bgra8_unorm, Format::r5g6b5_unorm}) {
        const auto native = std::ranges::find(x11_visuals, color, &X11Visual::format);
        for (const gl::Visual& visual : list_visuals(screen, color)) {
            // In EGL the surface, not the config, decides on buffering and sRGB.
            if (visual.double_buffered && !visual.srgb_capable && !visual.accum_bits)
                configs.push_back({visual, describe(visual, static_cast<int>(configs.size()) + 1,
                                                    native == x11_visuals.end() ? nullptr : &*native,
                                                    static_cast<int>(screen.caps.max_framebuffer_size))});
        }
    }
    return configs;
}

// Returns the screen to use. A connection that is opened here stays open, for surfaces that outlive eglTerminate.
int connect(EglDisplay& display)
{
    int screen = 0;
    if (display.native && display.platform == EGL_PLATFORM_XCB_EXT) {
        display.connection = static_cast<xcb_connection_t*>(display.native);
    } else if (display.native) {
        display.connection = XGetXCBConnection(static_cast<Display*>(display.native));
        screen = XDefaultScreen(static_cast<Display*>(display.native));
    } else if (display.platform != EGL_PLATFORM_SURFACELESS_MESA && !display.connection) {
        display.connection = xcb_connect(nullptr, &screen);
        if (xcb_connection_has_error(display.connection)) {
            xcb_disconnect(std::exchange(display.connection, nullptr));
            // The default display is surfaceless where there is no server.
            if (display.platform != EGL_NONE)
                throw Error{EGL_NOT_INITIALIZED};
        }
    }
    return display.screen < 0 ? screen : display.screen;
}

EGLBoolean hand_over(const std::vector<const Config*>& found, EGLConfig* configs, EGLint capacity, EGLint* count)
{
    const auto total = static_cast<EGLint>(found.size());
    answer(count, configs ? std::clamp(capacity, 0, total) : total);
    for (EGLint index = 0; configs && index < *count; ++index)
        configs[index] = const_cast<Config*>(found[index]);
    return EGL_TRUE;
}

} // namespace

EglDisplay& require_any_display(EGLDisplay handle)
{
    return displays[handle];
}

EglDisplay& require_display(EGLDisplay handle)
{
    return displays[handle].initialized ? displays[handle] : throw Error{EGL_NOT_INITIALIZED};
}

const Config& require_config(const EglDisplay& display, EGLConfig handle)
{
    const auto found = std::ranges::find_if(display.configs, [&](const Config& config) { return &config == handle; });
    return found != display.configs.end() ? *found : throw Error{EGL_BAD_CONFIG};
}

EGLDisplay get_platform_display(EGLenum platform, void* native, const EGLAttrib* list)
{
    const bool is_x11 = platform == EGL_PLATFORM_X11_KHR || platform == EGL_PLATFORM_XCB_EXT;
    if (!is_x11 && (native || (platform != EGL_NONE && platform != EGL_PLATFORM_SURFACELESS_MESA)))
        throw Error{EGL_BAD_PARAMETER};
    const Attributes wanted(list, EGL_NONE);
    const int screen_name =
        platform == EGL_PLATFORM_XCB_EXT ? EGL_PLATFORM_XCB_SCREEN_EXT : EGL_PLATFORM_X11_SCREEN_KHR;
    if (!wanted.has_only({is_x11 ? screen_name : EGL_NONE}))
        throw Error{EGL_BAD_ATTRIBUTE};
    const int screen = wanted.get(screen_name, -1);
    for (const auto& [handle, display] : displays) {
        if (display->platform == platform && display->native == native && display->screen == screen)
            return handle;
    }
    return displays.add({platform, native, screen});
}

EGLBoolean initialize(EGLDisplay handle, EGLint* major, EGLint* minor)
{
    EglDisplay& display = displays[handle];
    if (!display.initialized) {
        if (!runtime())
            throw Error{EGL_NOT_INITIALIZED};
        const int screen = connect(display);
        display.configs =
            build_configs(*runtime()->screen,
                          display.connection ? list_x11_visuals(display.connection, screen) : std::vector<X11Visual>());
        display.initialized = true;
    }
    if (major)
        *major = 1;
    if (minor)
        *minor = 5;
    return EGL_TRUE;
}

EGLBoolean terminate(EGLDisplay handle)
{
    EglDisplay& display = displays[handle];
    display.contexts.clear();
    display.surfaces.clear();
    display.syncs.clear();
    // The program may close its connection next, while a surface is still current.
    for (const std::weak_ptr<Surface>& weak : std::exchange(display.x11_surfaces, {})) {
        if (const auto surface = weak.lock(); surface && display.native)
            surface->target()->disconnect();
    }
    display.initialized = false;
    return EGL_TRUE;
}

const char* query_string(EGLDisplay handle, EGLint name)
{
    if (handle == EGL_NO_DISPLAY && name == EGL_EXTENSIONS)
        return "EGL_EXT_client_extensions EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
    require_display(handle);
    switch (name) {
    case EGL_VENDOR: return "Eka";
    case EGL_VERSION: return "1.5 Eka " EKA_VERSION;
    case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
    case EGL_EXTENSIONS:
        return "EGL_KHR_config_attribs EGL_KHR_create_context EGL_KHR_fence_sync EGL_KHR_get_all_proc_addresses "
               "EGL_KHR_gl_colorspace EGL_KHR_no_config_context EGL_KHR_surfaceless_context EGL_KHR_wait_sync "
               "EGL_MESA_configless_context";
    default: throw Error{EGL_BAD_PARAMETER};
    }
}

EGLBoolean get_configs(EGLDisplay display, EGLConfig* configs, EGLint capacity, EGLint* count)
{
    std::vector<const Config*> all;
    for (const Config& config : require_display(display).configs)
        all.push_back(&config);
    return hand_over(all, configs, capacity, count);
}

// A request that names no API should mean ES 1, which no config has; such programs are given any config.
EGLBoolean choose_config(EGLDisplay handle, const EGLint* list, EGLConfig* configs, EGLint capacity, EGLint* count)
{
    const EglDisplay& display = require_display(handle);
    Attributes wanted(list, EGL_NONE);
    for (const auto& [name, value] : wanted) {
        if (name != EGL_MATCH_NATIVE_PIXMAP && !display.configs.front().attributes.find(name))
            throw Error{EGL_BAD_ATTRIBUTE};
    }
    // A display with no windows serves programs that leave the surface type at its default, too.
    if (!display.connection && !wanted.find(EGL_SURFACE_TYPE))
        wanted.set(EGL_SURFACE_TYPE, 0);

    const int id = wanted.get(EGL_CONFIG_ID, dont_care);
    std::vector<const Config*> found;
    for (const Config& config : display.configs) {
        if (id != dont_care ? config.attributes.get(EGL_CONFIG_ID) == id : satisfies(config, wanted, criteria))
            found.push_back(&config);
    }
    // EGL 1.5, "Sorting of EGLConfigs".
    std::ranges::stable_sort(found, {}, [&](const Config* config) {
        const Attributes& has = config->attributes;
        return std::array{-wanted_bits(*config, wanted, {EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE}),
                          has.get(EGL_BUFFER_SIZE), has.get(EGL_SAMPLES), has.get(EGL_DEPTH_SIZE),
                          has.get(EGL_STENCIL_SIZE)};
    });
    return hand_over(found, configs, capacity, count);
}

EGLBoolean get_config_attrib(EGLDisplay display, EGLConfig config, EGLint attribute, EGLint* value)
{
    const std::optional<int> found = require_config(require_display(display), config).attributes.find(attribute);
    return answer(value, found ? *found : throw Error{EGL_BAD_ATTRIBUTE});
}

} // namespace eka::winsys::egl
