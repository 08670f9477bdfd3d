// What a window system does with GL contexts. Only create_context throws.
#pragma once

#include "state_tracker/api.h"
#include "state_tracker/images/drawable.h"

namespace eka {
struct Options;
}
namespace eka::pipe {
class Screen;
}

namespace eka::gl {

struct Context;

struct ContextRequest {
    Api api = Api::compatibility;
    u32 version = 10; // The context has the highest version of its API, which is compatible with this one.
    bool debug = false;
    bool forward_compatible = false;
    Visual visual;
};

struct ContextDeleter {
    // The context is current on no other thread.
    void operator()(Context* ctx) const;
};
using ContextPtr = std::unique_ptr<Context, ContextDeleter>;

u32 max_version(const Options& options, Api api);
// Null when the version is too high. Throws std::bad_alloc. The screen outlives the context.
ContextPtr create_context(pipe::Screen& screen, const Options& options, const ContextRequest& request, Context* share);

// For this thread; null releases. Flushes the context that was current, and lets go of its drawables. Both drawables
// are null for a context without a surface.
void make_current(Context* ctx, Drawable* draw, Drawable* read);
Context* current_context();

// The rest need `ctx` to be current on this thread.

// Issues what the state tracker still holds, and returns the stream: for presenting, and for fences.
pipe::Context& drain(Context& ctx);
// After a swap, which may have replaced or resized the drawables' textures.
void notice_swap(Context& ctx);
void flush(Context& ctx);
void finish(Context& ctx);

// For "glClear" and the like; null when Eka has no such command. The address serves every context.
using Proc = void (*)();
Proc get_proc_address(const char* name);

} // namespace eka::gl
