// The X server's side of presentation. Nothing here raises an X error in the program.
#pragma once

#include "util/format/format.h"

#include <atomic>
#include <optional>
#include <span>
#include <vector>
#include <xcb/xcb.h>

namespace eka::winsys {

struct X11Visual {
    xcb_visualid_t id;
    u8 depth;
    Format format;
};

// The TrueColor visuals whose pixels are one of our formats; the root's comes first.
std::vector<X11Visual> list_x11_visuals(xcb_connection_t* connection, int screen);

struct X11Geometry {
    u32 width, height;
    u8 depth;
};

// Nothing if there is no such window or pixmap.
std::optional<X11Geometry> query_geometry(xcb_connection_t* connection, xcb_drawable_t drawable);
std::optional<xcb_visualid_t> query_visual(xcb_connection_t* connection, xcb_window_t window);
bool holds_format(const X11Geometry& geometry, Format format);

// A window or pixmap. Pixels run from the top, in rows padded to four bytes.
class X11Target {
public:
    X11Target(xcb_connection_t* connection, xcb_drawable_t drawable, bool is_window);
    ~X11Target();

    std::optional<X11Geometry> geometry() const;
    void put(std::span<const std::byte> pixels, const X11Geometry& geometry);
    std::vector<std::byte> get(const X11Geometry& geometry) const;
    // For when the connection closes while a context still draws here.
    void disconnect() { connection_ = nullptr; }

    const xcb_drawable_t id;
    const bool is_window;

private:
    std::atomic<xcb_connection_t*> connection_;
    xcb_gcontext_t gc_;
};

} // namespace eka::winsys
