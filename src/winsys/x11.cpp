#include "winsys/x11.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace eka::winsys {
namespace {

// Collects a reply and drops any error.
template <typename Reply, typename Cookie>
auto await(Reply* (*function)(xcb_connection_t*, Cookie, xcb_generic_error_t**), xcb_connection_t* connection,
           Cookie cookie)
{
    xcb_generic_error_t* error = nullptr;
    std::unique_ptr<Reply, void (*)(void*)> reply(function(connection, cookie, &error), std::free);
    std::free(error);
    return reply;
}

Format format_of(const xcb_visualtype_t& visual)
{
    if (visual._class != XCB_VISUAL_CLASS_TRUE_COLOR)
        return Format::none;
    if (visual.red_mask == 0xff0000 && visual.green_mask == 0xff00 && visual.blue_mask == 0xff)
        return Format::bgra8_unorm;
    return visual.red_mask == 0xf800 && visual.green_mask == 0x7e0 ? Format::r5g6b5_unorm : Format::none;
}

} // namespace

std::vector<X11Visual> list_x11_visuals(xcb_connection_t* connection, int screen)
{
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(connection));
    for (; screen > 0 && screens.rem; --screen)
        xcb_screen_next(&screens);
    std::vector<X11Visual> found;
    if (screen < 0 || !screens.rem)
        return found;
    for (auto depths = xcb_screen_allowed_depths_iterator(screens.data); depths.rem; xcb_depth_next(&depths)) {
        for (auto visuals = xcb_depth_visuals_iterator(depths.data); visuals.rem; xcb_visualtype_next(&visuals)) {
            if (const Format format = format_of(*visuals.data); format != Format::none)
                found.push_back({visuals.data->visual_id, depths.data->depth, format});
        }
    }
    std::ranges::stable_partition(found,
                                  [&](const X11Visual& visual) { return visual.id == screens.data->root_visual; });
    return found;
}

std::optional<X11Geometry> query_geometry(xcb_connection_t* connection, xcb_drawable_t drawable)
{
    const auto reply = await(xcb_get_geometry_reply, connection, xcb_get_geometry(connection, drawable));
    return reply ? std::optional(X11Geometry{reply->width, reply->height, reply->depth}) : std::nullopt;
}

std::optional<xcb_visualid_t> query_visual(xcb_connection_t* connection, xcb_window_t window)
{
    const auto reply =
        await(xcb_get_window_attributes_reply, connection, xcb_get_window_attributes(connection, window));
    return reply ? std::optional(reply->visual) : std::nullopt;
}

bool holds_format(const X11Geometry& geometry, Format format)
{
    return format == Format::r5g6b5_unorm ? geometry.depth == 16 : geometry.depth == 24 || geometry.depth == 32;
}

X11Target::X11Target(xcb_connection_t* connection, xcb_drawable_t drawable, bool window)
    : id(drawable), is_window(window), connection_(connection), gc_(xcb_generate_id(connection))
{
    xcb_discard_reply(connection, xcb_create_gc_checked(connection, gc_, id, 0, nullptr).sequence);
}

X11Target::~X11Target()
{
    if (xcb_connection_t* connection = connection_)
        xcb_discard_reply(connection, xcb_free_gc_checked(connection, gc_).sequence);
}

std::optional<X11Geometry> X11Target::geometry() const
{
    xcb_connection_t* connection = connection_;
    return connection ? query_geometry(connection, id) : std::nullopt;
}

void X11Target::put(std::span<const std::byte> pixels, const X11Geometry& geometry)
{
    xcb_connection_t* connection = connection_;
    if (!connection)
        return;
    const std::size_t pitch = pixels.size() / geometry.height;
    const std::size_t room = std::size_t{xcb_get_maximum_request_length(connection)} * 4 - 64;
    const u32 band = static_cast<u32>(std::clamp<std::size_t>(room / pitch, 1, geometry.height));
    for (u32 y = 0; y < geometry.height; y += band) {
        const u32 rows = std::min(band, geometry.height - y);
        const xcb_void_cookie_t cookie = xcb_put_image_checked(
            connection, XCB_IMAGE_FORMAT_Z_PIXMAP, id, gc_, geometry.width, rows, 0, static_cast<i16>(y), 0,
            geometry.depth, rows * pitch, reinterpret_cast<const u8*>(&pixels[y * pitch]));
        xcb_discard_reply(connection, cookie.sequence);
    }
    xcb_flush(connection);
}

std::vector<std::byte> X11Target::get(const X11Geometry& geometry) const
{
    xcb_connection_t* connection = connection_;
    if (!connection)
        return {};
    const auto reply =
        await(xcb_get_image_reply, connection,
              xcb_get_image(connection, XCB_IMAGE_FORMAT_Z_PIXMAP, id, 0, 0, geometry.width, geometry.height, ~0u));
    if (!reply)
        return {};
    const auto* data = reinterpret_cast<const std::byte*>(xcb_get_image_data(reply.get()));
    return {data, data + xcb_get_image_data_length(reply.get())};
}

} // namespace eka::winsys
