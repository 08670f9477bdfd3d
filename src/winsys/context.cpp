#include "winsys/context.h"

#include "winsys/runtime.h"

namespace eka::winsys {
namespace {

thread_local Context* current_context = nullptr;

// A Vulkan driver may register exit handlers at any time, and then they run before ours, while its threads still
// work; lavapipe's compiler crashes so. Only a thread's destructors are sure to run first.
struct ExitGuard {
    ~ExitGuard()
    {
        if (!in_starting_process())
            return;
        try {
            if (current_context)
                gl::flush(*current_context->gl);
        } catch (const std::bad_alloc&) {
            // Nobody is left to tell.
        }
        runtime()->screen->quiesce();
    }
};

} // namespace

bool version_exists(gl::Api api, int major, int minor)
{
    constexpr int last_desktop_minor[] = {5, 1, 3, 6}, last_es_minor[] = {1, 0, 2, -1};
    const int* last_minor = api == gl::Api::es ? last_es_minor : last_desktop_minor;
    return major >= 1 && major <= 4 && minor >= 0 && minor <= last_minor[major - 1];
}

gl::Api desktop_api(u32 version, bool core_profile, bool forward_compatible)
{
    // A program that asks for 3.1 must be ready for a context without ARB_compatibility.
    const bool lacks_compatibility = runtime() && gl::max_version(runtime()->options, gl::Api::compatibility) < 31;
    const bool is_core = version >= 32 ? core_profile : version == 31 && (forward_compatible || lacks_compatibility);
    return is_core ? gl::Api::core : gl::Api::compatibility;
}

std::shared_ptr<Context> Context::create(const gl::ContextRequest& request, Context* share)
{
    // ES 2.0 and later are not compatible with ES 1.
    Runtime* started = runtime();
    if (!started || (request.api == gl::Api::es && request.version < 20))
        return nullptr;
    auto context = std::make_shared<Context>();
    context->request = request;
    context->gl = gl::create_context(*started->screen, started->options, request, share ? share->gl.get() : nullptr);
    return context->gl ? context : nullptr;
}

bool Context::make_current(const std::shared_ptr<Context>& context, std::shared_ptr<Surface> draw,
                           std::shared_ptr<Surface> read)
{
    if (draw)
        draw->update();
    if (read && read != draw)
        read->update();
    Context* previous = current_context;
    if (context && context.get() != previous && context->in_use_.exchange(true))
        return false;

    gl::make_current(context ? context->gl.get() : nullptr, draw.get(), read.get());
    current_context = context.get();
    if (previous && previous != context.get()) {
        const std::shared_ptr<Context> last_reference = std::move(previous->self_);
        previous->draw_ = previous->read_ = nullptr;
        previous->in_use_ = false;
    }
    if (context) {
        thread_local const ExitGuard guard;
        const bool is_new_surface = draw != context->draw_;
        context->self_ = context;
        context->draw_ = std::move(draw);
        context->read_ = std::move(read);
        if (is_new_surface)
            wait_for_x();
    }
    return true;
}

Context* Context::current()
{
    return current_context;
}

void with_stream(FunctionRef<void(pipe::Context&)> work)
{
    if (current_context)
        work(gl::drain(*current_context->gl));
    else
        work(*runtime()->screen->create_context());
}

void swap_buffers(Surface& surface)
{
    if (current_context && surface.front)
        gl::flush(*current_context->gl);
    with_stream([&](pipe::Context& pipe) { surface.swap(pipe); });
    if (current_context)
        gl::notice_swap(*current_context->gl);
}

void wait_for_gl()
{
    if (current_context)
        gl::finish(*current_context->gl);
}

void wait_for_x()
{
    if (current_context && current_context->draw_surface())
        current_context->draw_surface()->load_pixmap(gl::drain(*current_context->gl));
}

} // namespace eka::winsys
