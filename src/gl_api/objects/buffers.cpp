#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/objects/buffer_targets.h"
#include "gl_api/objects/lookup.h"
#include "state_tracker/draw/draw_state.h"

#include <cstring>

namespace eka::gl::api {

namespace {

constexpr GLbitfield read_write = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
constexpr GLbitfield persistence = GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

void check_range(GLintptr offset, GLsizeiptr size, u64 limit)
{
    require_value(offset >= 0 && size >= 0, "the offset or the size is negative");
    require_value(static_cast<u64>(offset) + size <= limit, "the range reaches beyond the end");
}

void check_not_mapped(const Buffer& buffer, u64 offset, u64 size)
{
    const BufferMapping& mapping = buffer.mapping;
    require_operation(!buffer.is_locked() || offset + size <= mapping.offset ||
                          offset >= mapping.offset + mapping.length,
                      "the range is mapped");
}

void* map(Context& ctx, Buffer& buffer, u64 offset, u64 length, GLbitfield access)
{
    require_operation(!buffer.is_mapped(), "the buffer is already mapped");
    require_operation(!(access & (read_write | persistence) & ~buffer.storage_flags),
                      "the buffer's storage does not allow the access");
    require(buffer.size != 0, GL_OUT_OF_MEMORY, "the buffer has no storage");
    return map_buffer(ctx, buffer, offset, length, access);
}

Buffer& named_buffer(Context& ctx, GLuint name)
{
    Buffer* buffer = ctx.shared->buffers.find(name);
    require_value(buffer, "no buffer has the name");
    return *buffer;
}

} // namespace

void GenBuffers(Context& ctx, GLsizei count, GLuint* names)
{
    ctx.shared->buffers.reserve(count, names);
}

GLboolean IsBuffer(Context& ctx, GLuint name)
{
    return ctx.shared->buffers.find(name) != nullptr;
}

void DeleteBuffers(Context& ctx, GLsizei count, const GLuint* names)
{
    delete_objects(ctx.shared->buffers, count, names, [&](Buffer& buffer) {
        if (buffer.is_mapped())
            unmap_buffer(ctx, buffer);
        if (buffer.reference_count() > 1)
            unbind_buffer(ctx, buffer);
    });
}

void BufferData(Context& ctx, GLenum target, GLsizeiptr size, const void* data, GLenum usage)
{
    Buffer& buffer = bound_buffer(ctx, target);
    require_value(size >= 0, "the size is negative");
    require_enum(usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && usage % 4 != 3, "unknown usage");
    require_operation(!buffer.immutable, "the buffer is immutable");
    allocate_buffer(ctx, buffer, size, data, usage);
}

void BufferStorage(Context& ctx, GLenum target, GLsizeiptr size, const void* data, GLbitfield flags)
{
    Buffer& buffer = bound_buffer(ctx, target);
    require_value(size > 0, "the size is not positive");
    require_value(!(flags & ~(read_write | persistence | GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT)),
                  "unknown flags");
    require_value(!(flags & GL_MAP_PERSISTENT_BIT) || flags & read_write, "a persistent buffer must be mappable");
    require_value((flags & persistence) != GL_MAP_COHERENT_BIT, "a coherent buffer must be persistent");
    require_operation(!buffer.immutable, "the buffer is immutable");
    allocate_buffer(ctx, buffer, size, data,
                    flags & GL_MAP_READ_BIT ? GL_DYNAMIC_READ
                    : flags                 ? GL_DYNAMIC_DRAW
                                            : GL_STATIC_DRAW);
    buffer.immutable = true;
    buffer.storage_flags = flags;
    buffer.usage = GL_DYNAMIC_DRAW;
}

void BufferSubData(Context& ctx, GLenum target, GLintptr offset, GLsizeiptr size, const void* data)
{
    const Buffer& buffer = bound_buffer(ctx, target);
    check_range(offset, size, buffer.size);
    check_not_mapped(buffer, offset, size);
    require_operation(buffer.storage_flags & GL_DYNAMIC_STORAGE_BIT, "the buffer's storage is not dynamic");
    if (size == 0 || !data)
        return;
    publish_counters(ctx);
    ctx.pipe->write_buffer(*buffer.storage, offset,
                           {static_cast<const std::byte*>(data), static_cast<std::size_t>(size)});
}

void GetBufferSubData(Context& ctx, GLenum target, GLintptr offset, GLsizeiptr size, void* data)
{
    const Buffer& buffer = bound_buffer(ctx, target);
    check_range(offset, size, buffer.size);
    require_operation(!buffer.is_locked(), "the buffer is mapped");
    if (size != 0)
        read_buffer(ctx, buffer, offset, size, [&](const std::byte* bytes) { std::memcpy(data, bytes, size); });
}

void CopyBufferSubData(Context& ctx, GLenum read_target, GLenum write_target, GLintptr read_offset,
                       GLintptr write_offset, GLsizeiptr size)
{
    const Buffer& source = bound_buffer(ctx, read_target);
    const Buffer& destination = bound_buffer(ctx, write_target);
    require_operation(!source.is_locked() && !destination.is_locked(), "a buffer is mapped");
    check_range(read_offset, size, source.size);
    check_range(write_offset, size, destination.size);
    require_value(&source != &destination || std::abs(read_offset - write_offset) >= size, "the ranges overlap");
    if (size == 0)
        return;
    publish_counters(ctx);
    ctx.pipe->copy_buffer(*destination.storage, write_offset,
                          {source.storage.get(), static_cast<u64>(read_offset), static_cast<u64>(size)});
}

void* MapBuffer(Context& ctx, GLenum target, GLenum access)
{
    require_enum(access == GL_WRITE_ONLY || (ctx.is_desktop() && is_one_of(access, GL_READ_ONLY, GL_READ_WRITE)),
                 "unknown access");
    Buffer& buffer = bound_buffer(ctx, target);
    return map(ctx, buffer, 0, buffer.size,
               access == GL_READ_ONLY    ? GL_MAP_READ_BIT
               : access == GL_WRITE_ONLY ? GL_MAP_WRITE_BIT
                                         : read_write);
}

void* MapBufferRange(Context& ctx, GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    constexpr GLbitfield unreadable =
        GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
    const GLbitfield known = read_write | unreadable | GL_MAP_FLUSH_EXPLICIT_BIT |
                             (ctx.has(Extension::ARB_buffer_storage) ? persistence : 0);
    Buffer& buffer = bound_buffer(ctx, target);
    require_value(offset >= 0 && length >= 0, "the offset or the length is negative");
    require_operation(length != 0, "the length is zero");
    require_value(!(access & ~known), "unknown access bits");
    require_operation(access & read_write, "the access is neither reading nor writing");
    require_operation(!(access & GL_MAP_READ_BIT && access & unreadable),
                      "reading cannot invalidate or be unsynchronised");
    require_operation(!(access & GL_MAP_FLUSH_EXPLICIT_BIT) || access & GL_MAP_WRITE_BIT, "only writes are flushed");
    check_range(offset, length, buffer.size);
    return map(ctx, buffer, offset, length, access);
}

// Mappings are coherent.
void FlushMappedBufferRange(Context& ctx, GLenum target, GLintptr offset, GLsizeiptr length)
{
    const Buffer& buffer = bound_buffer(ctx, target);
    require_value(offset >= 0 && length >= 0, "the offset or the length is negative");
    require_operation(buffer.mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT,
                      "the buffer is not mapped for explicit flushing");
    check_range(offset, length, buffer.mapping.length);
}

GLboolean UnmapBuffer(Context& ctx, GLenum target)
{
    Buffer& buffer = bound_buffer(ctx, target);
    require_operation(buffer.is_mapped(), "the buffer is not mapped");
    unmap_buffer(ctx, buffer);
    return GL_TRUE;
}

void InvalidateBufferSubData(Context& ctx, GLuint name, GLintptr offset, GLsizeiptr length)
{
    const Buffer& buffer = named_buffer(ctx, name);
    check_range(offset, length, buffer.size);
    check_not_mapped(buffer, offset, length);
    if (length != 0 && static_cast<u64>(length) == buffer.size && !buffer.is_mapped())
        ctx.pipe->discard_buffer(*buffer.storage);
}

void InvalidateBufferData(Context& ctx, GLuint name)
{
    InvalidateBufferSubData(ctx, name, 0, static_cast<GLsizeiptr>(named_buffer(ctx, name).size));
}

void get_buffer_parameter(Context& ctx, GLenum target, GLenum name, Results out)
{
    const Buffer& buffer = bound_buffer(ctx, target);
    const GLbitfield access = buffer.mapping.access & read_write;
    switch (name) {
    case GL_BUFFER_SIZE: return out.integer(buffer.size);
    case GL_BUFFER_USAGE: return out.integer(buffer.usage);
    case GL_BUFFER_ACCESS:
        return out.integer(access == GL_MAP_WRITE_BIT || ctx.is_es() ? GL_WRITE_ONLY
                           : access == GL_MAP_READ_BIT               ? GL_READ_ONLY
                                                                     : GL_READ_WRITE);
    case GL_BUFFER_ACCESS_FLAGS: return out.integer(buffer.mapping.access);
    case GL_BUFFER_MAPPED: return out.integer(buffer.is_mapped());
    case GL_BUFFER_MAP_OFFSET: return out.integer(buffer.mapping.offset);
    case GL_BUFFER_MAP_LENGTH: return out.integer(buffer.mapping.length);
    }
    require_enum(ctx.has(Extension::ARB_buffer_storage) &&
                     is_one_of(name, GL_BUFFER_IMMUTABLE_STORAGE, GL_BUFFER_STORAGE_FLAGS),
                 "unknown parameter");
    out.integer(name == GL_BUFFER_IMMUTABLE_STORAGE ? buffer.immutable : buffer.storage_flags);
}

void GetBufferPointerv(Context& ctx, GLenum target, GLenum name, void** pointer)
{
    require_enum(name == GL_BUFFER_MAP_POINTER, "unknown parameter");
    *pointer = bound_buffer(ctx, target).mapping.pointer;
}

} // namespace eka::gl::api
