#include "gl_api/objects/lookup.h"

namespace eka::gl::api {

namespace {

Ref<Sync> sync_of(Context& ctx, GLsync handle)
{
    Sync* sync = find_sync(ctx, handle);
    require_value(sync, "not a sync object");
    return sync;
}

} // namespace

GLsync FenceSync(Context& ctx, GLenum condition, GLbitfield flags)
{
    require_enum(condition == GL_SYNC_GPU_COMMANDS_COMPLETE, "unknown condition");
    require_value(flags == 0, "flags must be zero");
    const auto sync = make_ref<Sync>();
    sync->fence = ctx.pipe->flush();
    return reinterpret_cast<GLsync>(std::uintptr_t{ctx.shared->objects->syncs.add(sync).name});
}

GLboolean IsSync(Context& ctx, GLsync sync)
{
    return find_sync(ctx, sync) != nullptr;
}

void DeleteSync(Context& ctx, GLsync sync)
{
    if (sync)
        ctx.shared->objects->syncs.remove(sync_of(ctx, sync)->name);
}

GLenum ClientWaitSync(Context& ctx, GLsync handle, GLbitfield flags, GLuint64 timeout)
{
    const Ref<Sync> sync = sync_of(ctx, handle);
    require_value(!(flags & ~GL_SYNC_FLUSH_COMMANDS_BIT), "unknown flags");
    if (sync->fence->wait(0))
        return GL_ALREADY_SIGNALED;
    return timeout != 0 && sync->fence->wait(timeout) ? GL_CONDITION_SATISFIED : GL_TIMEOUT_EXPIRED;
}

// A fence is submitted when it is made, and a device runs the submissions of all its contexts in order.
void WaitSync(Context& ctx, GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    sync_of(ctx, sync);
    require_value(flags == 0, "flags must be zero");
    require_value(timeout == GL_TIMEOUT_IGNORED, "the timeout must be GL_TIMEOUT_IGNORED");
}

void GetSynciv(Context& ctx, GLsync handle, GLenum name, GLsizei count, GLsizei* length, GLint* values)
{
    const Ref<Sync> sync = sync_of(ctx, handle);
    GLint value = 0;
    switch (name) {
    case GL_OBJECT_TYPE: value = GL_SYNC_FENCE; break;
    case GL_SYNC_CONDITION: value = GL_SYNC_GPU_COMMANDS_COMPLETE; break;
    case GL_SYNC_STATUS: value = sync->fence->wait(0) ? GL_SIGNALED : GL_UNSIGNALED; break;
    case GL_SYNC_FLAGS: break;
    default: fail(GL_INVALID_ENUM, "unknown parameter");
    }
    require_value(count >= 0, "the count is negative");
    if (count > 0)
        *values = value;
    if (length)
        *length = 1;
}

void MemoryBarrier(Context& ctx, GLbitfield)
{
    ctx.pipe->memory_barrier();
}

} // namespace eka::gl::api
