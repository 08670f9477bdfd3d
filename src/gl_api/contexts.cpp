#include "gl_api/contexts.h"

#include "gl_api/dispatch.h"
#include "state_tracker/extensions.h"
#include "state_tracker/images/images.h"

#include <algorithm>

namespace eka::gl {

namespace {

template <typename Work>
void guarded(Context& ctx, const Work& work)
{
    try {
        work();
    } catch (...) {
        report_exception(&ctx, nullptr);
    }
}

// The viewport and the scissor start as the size of the first drawable.
void size_to_first_drawable(Context& ctx, const Drawable* draw)
{
    if (!draw || std::exchange(ctx.has_had_drawable, true))
        return;
    ctx.state.scissor = {0, 0, static_cast<GLsizei>(draw->width), static_cast<GLsizei>(draw->height)};
    ctx.state.viewport.rect = ctx.state.scissor;
    ctx.dirty |= Dirty::viewport | Dirty::scissor;
}

} // namespace

void ContextDeleter::operator()(Context* ctx) const
{
    if (current_context() == ctx)
        make_current(nullptr, nullptr, nullptr);
    delete ctx;
}

u32 max_version(const Options& options, Api api)
{
    return supported_version(options, api);
}

ContextPtr create_context(pipe::Screen& screen, const Options& options, const ContextRequest& request, Context* share)
{
    ContextConfig config = {request.api, supported_version(options, request.api), request.debug,
                            request.forward_compatible && request.api != Api::es, request.visual};
    if (request.version > config.version)
        return nullptr;
    if (config.forward_compatible)
        config.api = Api::core;
    if (share)
        objects_are_shared = true;
    ContextPtr ctx(new Context(screen, config, supported_extensions(screen, options, config.api),
                               share ? share->shared : std::make_shared<ShareGroup>()));
    create_dispatch(*ctx);
    return ctx;
}

void make_current(Context* ctx, Drawable* draw, Drawable* read)
{
    if (Context* previous = current_context()) {
        flush(*previous);
        guarded(*previous, [&] { set_drawables(*previous, nullptr, nullptr); });
    }
    set_current_thread(ctx);
    if (!ctx)
        return;
    guarded(*ctx, [&] { set_drawables(*ctx, draw, read); });
    size_to_first_drawable(*ctx, draw);
}

Context* current_context()
{
    return current_thread.context;
}

pipe::Context& drain(Context& ctx)
{
    guarded(ctx, [&] { end_batch(ctx); });
    return *ctx.pipe;
}

void notice_swap(Context& ctx)
{
    guarded(ctx, [&] { update_drawables(ctx); });
}

void flush(Context& ctx)
{
    guarded(ctx, [&] {
        end_batch(ctx);
        flush_front_buffer(ctx);
        ctx.pipe->flush();
    });
}

void finish(Context& ctx)
{
    guarded(ctx, [&] {
        end_batch(ctx);
        flush_front_buffer(ctx);
        ctx.pipe->flush()->wait(GL_TIMEOUT_IGNORED);
    });
}

Proc get_proc_address(const char* name)
{
    const auto precedes = [](const EntryPoint& entry, std::string_view wanted) { return entry.name < wanted; };
    const auto found = std::lower_bound(entry_points.begin(), entry_points.end(), std::string_view(name), precedes);
    return found != entry_points.end() && found->name == std::string_view(name) ? found->address : nullptr;
}

namespace api {

void Flush(Context& ctx)
{
    flush(ctx);
}

void Finish(Context& ctx)
{
    finish(ctx);
}

GLenum GetError(Context& ctx)
{
    return std::exchange(ctx.error, GL_NO_ERROR);
}

} // namespace api

} // namespace eka::gl
