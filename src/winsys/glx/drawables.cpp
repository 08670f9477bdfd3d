#include "winsys/runtime.h"

#include "winsys/glx/glx.h"

#include <X11/Xlib-xcb.h>
#include <algorithm>

namespace eka::winsys::glx {
namespace {

GlxDrawable& add_drawable(Display* display, XID id, DrawableKind kind, const FbConfig& config, XID native)
{
    Connection& connection = connection_of(display);
    // Nothing tells us when a plain window is destroyed.
    std::erase_if(connection.drawables, [](const auto& entry) {
        return entry.second.kind == DrawableKind::plain_window && !entry.second.surface->target()->geometry();
    });
    std::erase_if(connection.surfaces, [](const auto& surface) { return surface.expired(); });

    gl::Visual visual = config.visual;
    visual.double_buffered &= kind != DrawableKind::pixmap;
    auto target = std::make_unique<X11Target>(XGetXCBConnection(display), native, kind != DrawableKind::pixmap);
    const auto surface = std::make_shared<Surface>(*runtime()->screen, visual, std::move(target));
    connection.surfaces.push_back(surface);
    return connection.drawables[id] = {surface, &config, kind};
}

XID wrap(Display* display, DrawableKind kind, const FbConfig& config, XID native)
{
    xcb_connection_t* xcb = XGetXCBConnection(display);
    const std::optional<X11Geometry> geometry = query_geometry(xcb, native);
    if (!geometry)
        throw Error{kind == DrawableKind::pixmap ? BadPixmap : BadWindow, true, native};
    if (!holds_format(*geometry, config.visual.color))
        throw Error{BadMatch, true, native};
    const XID id = xcb_generate_id(xcb);
    const std::lock_guard lock(state_mutex);
    add_drawable(display, id, kind, config, native);
    return id;
}

void destroy(Display* display, XID id, DrawableKind kind, ErrorCode error)
{
    const std::lock_guard lock(state_mutex);
    auto& drawables = connection_of(display).drawables;
    const auto found = drawables.find(id);
    if (found == drawables.end() || found->second.kind != kind)
        throw Error{error, false, id};
    // A GLX window goes with its X window.
    const bool already_gone = kind == DrawableKind::window && !found->second.surface->target()->geometry();
    drawables.erase(found);
    if (already_gone)
        throw Error{error, false, id};
}

} // namespace

GlxDrawable& require_drawable(Display* display, GLXDrawable id, const FbConfig* hint)
{
    auto& drawables = connection_of(display).drawables;
    if (const auto found = drawables.find(id); found != drawables.end()) {
        GlxDrawable& drawable = found->second;
        // A window that was only queried so far can still take the config of its first context.
        if (!hint || drawable.kind != DrawableKind::plain_window || drawable.surface->generation)
            return drawable;
    }
    const std::optional<xcb_visualid_t> visual = query_visual(XGetXCBConnection(display), id);
    if (!visual)
        throw Error{bad_drawable, false, id};
    const FbConfig* config = nullptr;
    for (int screen = 0; !config && screen < ScreenCount(display); ++screen)
        config = config_of_visual(display, screen, *visual);
    if (!config)
        throw Error{BadMatch, true, id};
    if (hint && hint->visual.color == config->visual.color)
        config = hint;
    const int swap_interval = drawables.contains(id) ? drawables[id].swap_interval : 1;
    GlxDrawable& drawable = add_drawable(display, id, DrawableKind::plain_window, *config, id);
    drawable.swap_interval = swap_interval;
    return drawable;
}

GLXWindow create_window(Display* display, GLXFBConfig config, Window window, const int*)
{
    return wrap(display, DrawableKind::window, require_config(display, config), window);
}

GLXPixmap create_pixmap(Display* display, GLXFBConfig config, Pixmap pixmap, const int*)
{
    return wrap(display, DrawableKind::pixmap, require_config(display, config), pixmap);
}

GLXPixmap create_glx_pixmap(Display* display, XVisualInfo* visual, Pixmap pixmap)
{
    const FbConfig* config = config_of_visual(display, visual->screen, visual->visualid);
    return config ? wrap(display, DrawableKind::pixmap, *config, pixmap)
                  : throw Error{BadValue, true, visual->visualid};
}

GLXPbuffer create_pbuffer(Display* display, GLXFBConfig handle, const int* list)
{
    const FbConfig& config = require_config(display, handle);
    const Attributes wanted(list, None);
    const bool largest = wanted.get(GLX_LARGEST_PBUFFER);
    const int limit = largest ? config.attributes.get(GLX_MAX_PBUFFER_WIDTH) : INT32_MAX;
    const int width = std::min(wanted.get(GLX_PBUFFER_WIDTH), limit),
              height = std::min(wanted.get(GLX_PBUFFER_HEIGHT), limit);
    if (width < 0 || height < 0)
        throw Error{BadValue, true};
    auto surface = std::make_shared<Surface>(*runtime()->screen, config.visual, width, height);
    const XID id = xcb_generate_id(XGetXCBConnection(display));
    const std::lock_guard lock(state_mutex);
    connection_of(display).drawables[id] = {std::move(surface), &config, DrawableKind::pbuffer, largest};
    return id;
}

void destroy_window(Display* display, GLXWindow window)
{
    destroy(display, window, DrawableKind::window, bad_window);
}

void destroy_pixmap(Display* display, GLXPixmap pixmap)
{
    destroy(display, pixmap, DrawableKind::pixmap, bad_pixmap);
}

void destroy_pbuffer(Display* display, GLXPbuffer pbuffer)
{
    destroy(display, pbuffer, DrawableKind::pbuffer, bad_pbuffer);
}

void query_drawable(Display* display, GLXDrawable id, int attribute, unsigned* value)
{
    const std::lock_guard lock(state_mutex);
    const GlxDrawable& drawable = require_drawable(display, id);
    switch (attribute) {
    case GLX_WIDTH: *value = drawable.surface->query_size().first; break;
    case GLX_HEIGHT: *value = drawable.surface->query_size().second; break;
    case GLX_PRESERVED_CONTENTS: *value = True; break;
    case GLX_LARGEST_PBUFFER: *value = drawable.largest; break;
    case GLX_FBCONFIG_ID: *value = drawable.config->attributes.get(GLX_FBCONFIG_ID); break;
    case GLX_SCREEN: *value = drawable.config->screen; break;
    case GLX_SWAP_INTERVAL_EXT: *value = drawable.swap_interval; break;
    case GLX_MAX_SWAP_INTERVAL_EXT: *value = INT32_MAX; break;
    default: break;
    }
}

// Pbuffers are never clobbered, so no event is ever due.
void select_event(Display* display, GLXDrawable drawable, unsigned long mask)
{
    const std::lock_guard lock(state_mutex);
    require_drawable(display, drawable).event_mask = mask;
}

void get_selected_event(Display* display, GLXDrawable drawable, unsigned long* mask)
{
    const std::lock_guard lock(state_mutex);
    *mask = require_drawable(display, drawable).event_mask;
}

void swap_buffers(Display* display, GLXDrawable drawable)
{
    std::unique_lock lock(state_mutex);
    const std::shared_ptr<Surface> surface = require_drawable(display, drawable).surface;
    lock.unlock();
    winsys::swap_buffers(*surface);
}

void swap_interval_ext(Display* display, GLXDrawable drawable, int interval)
{
    if (interval < 0)
        throw Error{BadValue, true};
    const std::lock_guard lock(state_mutex);
    require_drawable(display, drawable).swap_interval = interval;
}

} // namespace eka::winsys::glx
