// A GL context as GLX and EGL both see it. While it is current it keeps itself and its surfaces alive, so that
// either may be destroyed at any time.
#pragma once

#include "gl_api/contexts.h"
#include "winsys/surface.h"

namespace eka::winsys {

// Whether that API ever had such a version.
bool version_exists(gl::Api api, int major, int minor);

// Programs can name a profile only from GL 3.2.
gl::Api desktop_api(u32 version, bool core_profile, bool forward_compatible);

class Context : public std::enable_shared_from_this<Context> {
public:
    // Null if Eka cannot start or lacks the version.
    static std::shared_ptr<Context> create(const gl::ContextRequest& request, Context* share);

    // False, with nothing changed, if the context is current on another thread.
    static bool make_current(const std::shared_ptr<Context>& context, std::shared_ptr<Surface> draw,
                             std::shared_ptr<Surface> read);
    static void release() { make_current(nullptr, nullptr, nullptr); }
    static Context* current();

    Surface* draw_surface() const { return draw_.get(); }

    gl::ContextRequest request;
    gl::ContextPtr gl;

private:
    std::shared_ptr<Surface> draw_, read_;
    std::shared_ptr<Context> self_;
    std::atomic<bool> in_use_ = false;
};

// With this thread's current context, or else with a stream made for the purpose.
void with_stream(FunctionRef<void(pipe::Context&)> work);
void swap_buffers(Surface& surface);
// These do nothing without a current context.
void wait_for_gl();
void wait_for_x();

} // namespace eka::winsys
