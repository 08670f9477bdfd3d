// GLX 1.4. Everything lives in the client: configs are built from core X visuals, and the server's GLX is asked only
// for the numbers of its errors.
#pragma once

#include "winsys/config.h"
#include "winsys/context.h"

#include <map>
#include <mutex>

// Last, because Xlib's macros take common words.
#include <GL/glx.h>

namespace eka::winsys::glx {

struct FbConfig : Config {
    int screen = 0;
    VisualID visual_id = 0;
};

struct ScreenConfigs {
    std::vector<FbConfig> configs;
    std::map<VisualID, const FbConfig*> by_visual; // What a visual means when it is used without a config.
};

enum class DrawableKind : u8 { plain_window, window, pixmap, pbuffer };

struct GlxDrawable {
    std::shared_ptr<Surface> surface;
    const FbConfig* config = nullptr;
    DrawableKind kind = DrawableKind::plain_window;
    bool largest = false;
    int swap_interval = 1;
    unsigned long event_mask = 0;
};

// What Eka knows of a Display, until that is closed. Its members need state_mutex.
struct Connection {
    std::map<int, ScreenConfigs> screens;
    std::map<XID, GlxDrawable> drawables;
    std::vector<std::weak_ptr<Surface>> surfaces; // Including those that only a context still holds.
};

extern std::recursive_mutex state_mutex;
Connection& connection_of(Display* display);

// Thrown by an entry point, and delivered as an X error.
struct Error {
    int code;
    bool is_core; // Otherwise counted from GLX's first.
    XID resource = 0;
};
// GLX's own errors, in the protocol's numbering.
enum ErrorCode {
    bad_context,
    bad_drawable = 2,
    bad_pixmap,
    bad_fb_config = 9,
    bad_pbuffer,
    bad_window = 12,
    bad_profile
};

// configs.cpp
const ScreenConfigs& configs_of(Display* display, int screen);
// Null if it is not one of this display's.
const FbConfig* find_config(Display* display, GLXFBConfig handle);
const FbConfig& require_config(Display* display, GLXFBConfig handle);
const FbConfig* config_of_visual(Display* display, int screen, VisualID visual);
GLXFBConfig* get_fb_configs(Display* display, int screen, int* count);
GLXFBConfig* choose_fb_config(Display* display, int screen, const int* list, int* count);
int get_fb_config_attrib(Display* display, GLXFBConfig config, int attribute, int* value);
XVisualInfo* get_visual_from_fb_config(Display* display, GLXFBConfig config);
XVisualInfo* choose_visual(Display* display, int screen, int* list);
int get_config(Display* display, XVisualInfo* visual, int attribute, int* value);

// drawables.cpp
// Also takes a plain X window. If that is new, `hint` serves as its config wherever the visual allows.
GlxDrawable& require_drawable(Display* display, GLXDrawable id, const FbConfig* hint = nullptr);
GLXWindow create_window(Display* display, GLXFBConfig config, Window window, const int* list);
GLXPixmap create_pixmap(Display* display, GLXFBConfig config, Pixmap pixmap, const int* list);
GLXPixmap create_glx_pixmap(Display* display, XVisualInfo* visual, Pixmap pixmap);
GLXPbuffer create_pbuffer(Display* display, GLXFBConfig config, const int* list);
void destroy_window(Display* display, GLXWindow window);
void destroy_pixmap(Display* display, GLXPixmap pixmap);
void destroy_pbuffer(Display* display, GLXPbuffer pbuffer);
void query_drawable(Display* display, GLXDrawable drawable, int attribute, unsigned* value);
void select_event(Display* display, GLXDrawable drawable, unsigned long mask);
void get_selected_event(Display* display, GLXDrawable drawable, unsigned long* mask);
void swap_buffers(Display* display, GLXDrawable drawable);
void swap_interval_ext(Display* display, GLXDrawable drawable, int interval);

// contexts.cpp
GLXContext create_context(Display* display, XVisualInfo* visual, GLXContext share, Bool direct);
GLXContext create_new_context(Display* display, GLXFBConfig config, int render_type, GLXContext share, Bool direct);
GLXContext create_context_attribs(Display* display, GLXFBConfig config, GLXContext share, Bool direct, const int* list);
void destroy_context(Display* display, GLXContext context);
void copy_context(Display* display, GLXContext source, GLXContext destination, unsigned long mask);
Bool is_direct(Display* display, GLXContext context);
int query_context(Display* display, GLXContext context, int attribute, int* value);
Bool make_context_current(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext context);
Bool make_current(Display* display, GLXDrawable drawable, GLXContext context);
void wait_x();
int swap_interval_mesa(unsigned interval);
int get_swap_interval_mesa();
int swap_interval_sgi(int interval);
// Null without a current context.
Display* current_display();

// fonts.cpp
void use_x_font(Font font, int first, int count, int first_list);

} // namespace eka::winsys::glx
