#include "winsys/egl/egl.h"

#include "winsys/runtime.h"

#include <algorithm>

namespace eka::winsys::egl {
namespace {

// The answers of eglQuerySurface that are stored.
Attributes describe(const Config& config, EGLint type, const Attributes& wanted)
{
    Attributes attributes{
        {EGL_CONFIG_ID, config.attributes.get(EGL_CONFIG_ID)},
        {EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_LINEAR},
        {EGL_RENDER_BUFFER, type == EGL_PIXMAP_BIT ? EGL_SINGLE_BUFFER : EGL_BACK_BUFFER},
        {EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED},
        {EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT},
        {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN},
        {EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE},
        {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB},
        {EGL_LARGEST_PBUFFER, EGL_FALSE},
        {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE},
        {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE},
        {EGL_MIPMAP_TEXTURE, EGL_FALSE},
        {EGL_MIPMAP_LEVEL, 0},
    };
    for (const auto& [name, value] : wanted)
        attributes.set(name, value);
    return attributes;
}

gl::Visual visual_for(const Config& config, EGLint type, const Attributes& wanted)
{
    const int colorspace = wanted.get(EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_LINEAR);
    if (colorspace != EGL_GL_COLORSPACE_LINEAR && colorspace != EGL_GL_COLORSPACE_SRGB)
        throw Error{EGL_BAD_ATTRIBUTE};
    gl::Visual visual = config.visual;
    visual.srgb_capable = colorspace == EGL_GL_COLORSPACE_SRGB;
    visual.double_buffered = type != EGL_PIXMAP_BIT;
    if (!(config.attributes.get(EGL_SURFACE_TYPE) & type) ||
        (visual.srgb_capable && layout_of(visual.color).bytes != 4))
        throw Error{EGL_BAD_MATCH};
    return visual;
}

// The surface must be this thread's draw surface.
std::shared_ptr<Surface> require_current(EGLDisplay display, EGLSurface handle)
{
    const std::lock_guard lock(state_mutex);
    const std::shared_ptr<Surface>& surface = require_display(display).surfaces[handle].surface;
    if (!Context::current() || Context::current()->draw_surface() != surface.get())
        throw Error{EGL_BAD_SURFACE};
    return surface;
}

} // namespace

u32 read_native(EGLDisplay display, const void* pointer)
{
    if (!pointer || !require_display(display).connection)
        return 0;
    return require_display(display).platform == EGL_PLATFORM_XCB_EXT ? *static_cast<const u32*>(pointer)
                                                                     : *static_cast<const unsigned long*>(pointer);
}

EGLSurface create_native_surface(EGLDisplay handle, EGLConfig config_handle, EGLint type, u32 native,
                                 const Attributes& wanted)
{
    EglDisplay& display = require_display(handle);
    const bool is_window = type == EGL_WINDOW_BIT;
    const auto geometry = display.connection ? query_geometry(display.connection, native) : std::nullopt;
    if (!geometry)
        throw Error{is_window ? EGL_BAD_NATIVE_WINDOW : EGL_BAD_NATIVE_PIXMAP};
    const Config& config = require_config(display, config_handle);
    if (!wanted.has_only(
            {EGL_GL_COLORSPACE, EGL_VG_COLORSPACE, EGL_VG_ALPHA_FORMAT, is_window ? EGL_RENDER_BUFFER : EGL_NONE}))
        throw Error{EGL_BAD_ATTRIBUTE};
    const gl::Visual visual = visual_for(config, type, wanted);
    if (!holds_format(*geometry, visual.color))
        throw Error{EGL_BAD_MATCH};
    for (const auto& [other_handle, other] : display.surfaces) {
        if (other->surface->target() && other->surface->target()->id == native)
            throw Error{EGL_BAD_ALLOC};
    }

    const auto surface = std::make_shared<Surface>(*runtime()->screen, visual,
                                                   std::make_unique<X11Target>(display.connection, native, is_window));
    std::erase_if(display.x11_surfaces, [](const auto& weak) { return weak.expired(); });
    display.x11_surfaces.push_back(surface);
    return display.surfaces.add({surface, &config, describe(config, type, wanted)});
}

EGLSurface create_pbuffer_surface(EGLDisplay handle, EGLConfig config_handle, const EGLint* list)
{
    EglDisplay& display = require_display(handle);
    const Config& config = require_config(display, config_handle);
    const Attributes wanted(list, EGL_NONE);
    if (!wanted.has_only({EGL_WIDTH, EGL_HEIGHT, EGL_LARGEST_PBUFFER, EGL_GL_COLORSPACE, EGL_TEXTURE_FORMAT,
                          EGL_TEXTURE_TARGET, EGL_MIPMAP_TEXTURE, EGL_VG_COLORSPACE, EGL_VG_ALPHA_FORMAT}) ||
        wanted.get(EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE) != EGL_NO_TEXTURE)
        throw Error{EGL_BAD_ATTRIBUTE};
    if (wanted.get(EGL_TEXTURE_TARGET, EGL_NO_TEXTURE) != EGL_NO_TEXTURE)
        throw Error{EGL_BAD_MATCH};
    const int limit = wanted.get(EGL_LARGEST_PBUFFER) ? config.attributes.get(EGL_MAX_PBUFFER_WIDTH) : INT32_MAX;
    const int width = std::min(wanted.get(EGL_WIDTH), limit), height = std::min(wanted.get(EGL_HEIGHT), limit);
    if (width < 0 || height < 0)
        throw Error{EGL_BAD_PARAMETER};
    auto surface =
        std::make_shared<Surface>(*runtime()->screen, visual_for(config, EGL_PBUFFER_BIT, wanted), width, height);
    return display.surfaces.add({std::move(surface), &config, describe(config, EGL_PBUFFER_BIT, wanted)});
}

EGLBoolean destroy_surface(EGLDisplay display, EGLSurface surface)
{
    require_display(display).surfaces.remove(surface);
    return EGL_TRUE;
}

EGLBoolean query_surface(EGLDisplay display, EGLSurface handle, EGLint attribute, EGLint* value)
{
    const EglSurface& surface = require_display(display).surfaces[handle];
    if (attribute == EGL_WIDTH || attribute == EGL_HEIGHT) {
        const auto [width, height] = surface.surface->query_size();
        return answer(value, static_cast<EGLint>(attribute == EGL_WIDTH ? width : height));
    }
    const std::optional<int> found = surface.attributes.find(attribute);
    return answer(value, found ? *found : throw Error{EGL_BAD_ATTRIBUTE});
}

EGLBoolean surface_attrib(EGLDisplay display, EGLSurface handle, EGLint attribute, EGLint value)
{
    EglSurface& surface = require_display(display).surfaces[handle];
    if (attribute == EGL_MULTISAMPLE_RESOLVE && value != EGL_MULTISAMPLE_RESOLVE_DEFAULT)
        throw Error{value == EGL_MULTISAMPLE_RESOLVE_BOX ? EGL_BAD_MATCH : EGL_BAD_PARAMETER};
    if (attribute == EGL_SWAP_BEHAVIOR && value != EGL_BUFFER_PRESERVED && value != EGL_BUFFER_DESTROYED)
        throw Error{EGL_BAD_PARAMETER};
    if (attribute != EGL_MULTISAMPLE_RESOLVE && attribute != EGL_SWAP_BEHAVIOR && attribute != EGL_MIPMAP_LEVEL)
        throw Error{EGL_BAD_ATTRIBUTE};
    surface.attributes.set(attribute, value);
    return EGL_TRUE;
}

EGLBoolean swap_buffers(EGLDisplay display, EGLSurface surface)
{
    winsys::swap_buffers(*require_current(display, surface));
    return EGL_TRUE;
}

EGLBoolean copy_buffers(EGLDisplay display, EGLSurface handle, EGLNativePixmapType pixmap)
{
    const std::shared_ptr<Surface> surface = require_current(display, handle);
    xcb_connection_t* connection = require_display(display).connection;
    const auto geometry = connection ? query_geometry(connection, pixmap) : std::nullopt;
    if (!geometry)
        throw Error{EGL_BAD_NATIVE_PIXMAP};
    if (geometry->width != surface->width || geometry->height != surface->height ||
        !holds_format(*geometry, surface->visual.color))
        throw Error{EGL_BAD_MATCH};
    X11Target target(connection, pixmap, false);
    with_stream([&](pipe::Context& pipe) { surface->copy_to(pipe, target, *geometry); });
    return EGL_TRUE;
}

EGLBoolean swap_interval(EGLDisplay display, EGLint)
{
    require_display(display);
    if (!Context::current() || !Context::current()->draw_surface())
        throw Error{Context::current() ? EGL_BAD_SURFACE : EGL_BAD_CONTEXT};
    return EGL_TRUE;
}

// No config can be bound to a texture.
EGLBoolean bind_or_release_tex_image(EGLDisplay display, EGLSurface surface, EGLint)
{
    throw Error{require_display(display).surfaces[surface].surface->target() ? EGL_BAD_SURFACE : EGL_BAD_MATCH};
}

} // namespace eka::winsys::egl
