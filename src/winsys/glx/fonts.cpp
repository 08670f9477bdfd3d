// glXUseXFont: the server draws each glyph into a bitmap, which a display list then replays with glBitmap.
#include "winsys/glx/glx.h"

#include <X11/Xutil.h>

namespace eka::winsys::glx {
namespace {

#define EKA_GL(name) reinterpret_cast<decltype(&name)>(gl::get_proc_address(#name))

// Rows from the bottom, packed into bytes from the highest bit.
std::vector<u8> render_glyph(Display* display, Font font, XChar2b character, const XCharStruct& metrics)
{
    const int width = metrics.rbearing - metrics.lbearing, height = metrics.ascent + metrics.descent;
    if (width <= 0 || height <= 0)
        return {};
    const Pixmap pixmap = XCreatePixmap(display, DefaultRootWindow(display), width, height, 1);
    XGCValues values{.font = font};
    GC gc = XCreateGC(display, pixmap, GCForeground | GCFont, &values);
    XFillRectangle(display, pixmap, gc, 0, 0, width, height);
    XSetForeground(display, gc, 1);
    XDrawString16(display, pixmap, gc, -metrics.lbearing, metrics.ascent, &character, 1);

    const int pitch = (width + 7) / 8;
    std::vector<u8> bits(static_cast<std::size_t>(pitch) * height);
    if (XImage* image = XGetImage(display, pixmap, 0, 0, width, height, 1, XYPixmap)) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x)
                bits[y * pitch + x / 8] |= XGetPixel(image, x, height - 1 - y) << (7 - x % 8);
        }
        XDestroyImage(image);
    }
    XFreeGC(display, gc);
    XFreePixmap(display, pixmap);
    return bits;
}

} // namespace

void use_x_font(Font font, int first, int count, int first_list)
{
    Display* display = current_display();
    if (!display)
        return;
    if (!EKA_GL(glNewList) || !EKA_GL(glPushClientAttrib))
        throw Error{BadImplementation, true};
    XFontStruct* info = XQueryFont(display, font);
    if (!info)
        throw Error{BadFont, true, font};

    EKA_GL(glPushClientAttrib)(GL_CLIENT_PIXEL_STORE_BIT);
    for (const GLenum name : {GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS})
        EKA_GL(glPixelStorei)(name, 0);
    EKA_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    for (int index = 0; index < count; ++index) {
        const XChar2b character{static_cast<u8>((first + index) >> 8), static_cast<u8>(first + index)};
        XCharStruct metrics{};
        int direction = 0, ascent = 0, descent = 0;
        XTextExtents16(info, &character, 1, &direction, &ascent, &descent, &metrics);
        const std::vector<u8> bits = render_glyph(display, font, character, metrics);
        EKA_GL(glNewList)(first_list + index, GL_COMPILE);
        EKA_GL(glBitmap)(bits.empty() ? 0 : metrics.rbearing - metrics.lbearing,
                         bits.empty() ? 0 : metrics.ascent + metrics.descent, static_cast<float>(-metrics.lbearing),
                         metrics.descent, metrics.width, 0, bits.data());
        EKA_GL(glEndList)();
    }
    EKA_GL(glPopClientAttrib)();
    XFreeFontInfo(nullptr, info, 1);
}

} // namespace eka::winsys::glx
