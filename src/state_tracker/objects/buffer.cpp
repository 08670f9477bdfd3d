#include "state_tracker/objects/buffer.h"

#include "state_tracker/draw/draw_state.h"

namespace eka::gl {

namespace {

using pipe::MapFlags;

pipe::BufferUsage pipe_usage(GLenum usage)
{
    switch (usage) {
    case GL_STATIC_DRAW:
    case GL_STATIC_COPY: return pipe::BufferUsage::immutable;
    case GL_STREAM_DRAW: return pipe::BufferUsage::stream;
    case GL_STATIC_READ:
    case GL_DYNAMIC_READ:
    case GL_STREAM_READ: return pipe::BufferUsage::readback;
    default: return pipe::BufferUsage::dynamic;
    }
}

MapFlags map_flags(GLbitfield access, bool whole_buffer)
{
    const auto flag = [&](GLbitfield bit, MapFlags meaning) { return access & bit ? meaning : MapFlags::none; };
    return flag(GL_MAP_READ_BIT, MapFlags::read) | flag(GL_MAP_WRITE_BIT, MapFlags::write) |
           flag(GL_MAP_INVALIDATE_RANGE_BIT, whole_buffer ? MapFlags::discard_buffer : MapFlags::discard_range) |
           flag(GL_MAP_INVALIDATE_BUFFER_BIT, MapFlags::discard_buffer) |
           flag(GL_MAP_UNSYNCHRONIZED_BIT, MapFlags::unsynchronized);
}

} // namespace

void allocate_buffer(Context& ctx, Buffer& buffer, u64 size, const void* data, GLenum usage)
{
    require(size <= ctx.caps.max_buffer_size, GL_OUT_OF_MEMORY, "the size is beyond the device's limit");
    if (buffer.is_mapped())
        unmap_buffer(ctx, buffer);
    if (size != buffer.size || usage != buffer.usage) {
        buffer.storage = size ? ctx.screen.create_buffer(size, pipe_usage(usage)) : nullptr;
        buffer.size = size;
        buffer.usage = usage;
        ++buffer.generation;
        ctx.mark_shared(Dirty::vertex_arrays | Dirty::uniform_buffers | Dirty::counter_buffers | Dirty::stream_out |
                        (buffer.backs_texture ? Dirty::textures : Dirty::none));
    } else if (size) {
        ctx.pipe->discard_buffer(*buffer.storage);
    }
    if (data && size)
        ctx.pipe->write_buffer(*buffer.storage, 0, {static_cast<const std::byte*>(data), size});
}

void* map_buffer(Context& ctx, Buffer& buffer, u64 offset, u64 length, GLbitfield access)
{
    publish_counters(ctx);
    // A persistent mapping is of the storage itself, never of a staging copy.
    const GLbitfield hints = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
    const bool persistent = access & GL_MAP_PERSISTENT_BIT;
    const MapFlags flags = map_flags(persistent ? (access & ~hints) | GL_MAP_READ_BIT : access, length == buffer.size);
    buffer.mapping = {ctx.pipe->map_buffer({buffer.storage.get(), offset, length}, flags), offset, length, access,
                      flags};
    ctx.dirty |= Dirty::vertex_arrays;
    return buffer.mapping.pointer;
}

void unmap_buffer(Context& ctx, Buffer& buffer)
{
    const BufferMapping mapping = std::exchange(buffer.mapping, {});
    ctx.pipe->unmap_buffer({buffer.storage.get(), mapping.offset, mapping.length}, mapping.flags);
    ctx.dirty |= Dirty::vertex_arrays;
}

void read_buffer(Context& ctx, const Buffer& buffer, u64 offset, u64 size, FunctionRef<void(const std::byte*)> use)
{
    publish_counters(ctx);
    struct Reading {
        ~Reading() { pipe.unmap_buffer(range, MapFlags::read); }

        pipe::Context& pipe;
        pipe::BufferRange range;
    };
    const pipe::BufferRange range = {buffer.storage.get(), offset, size};
    const std::byte* bytes = ctx.pipe->map_buffer(range, MapFlags::read);
    const Reading reading = {*ctx.pipe, range};
    use(bytes);
}

} // namespace eka::gl
