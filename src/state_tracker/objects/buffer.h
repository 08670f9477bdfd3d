#pragma once

#include "gallium/pipe/context.h"
#include "state_tracker/gl.h"
#include "state_tracker/objects/object.h"

namespace eka::gl {

struct Context;

struct BufferMapping {
    std::byte* pointer = nullptr;
    u64 offset = 0, length = 0;
    GLbitfield access = 0;
    pipe::MapFlags flags = pipe::MapFlags::none;
};

struct Buffer : Object {
    bool is_mapped() const { return mapping.pointer != nullptr; }
    // Commands may not read or write the buffer.
    bool is_locked() const { return is_mapped() && !(mapping.access & GL_MAP_PERSISTENT_BIT); }

    // Null while the size is zero. Replacing it raises `generation`, and marks Dirty::textures in every context if
    // `backs_texture` is set.
    std::shared_ptr<pipe::Buffer> storage;
    u64 size = 0;
    BufferMapping mapping;
    u32 generation = 0;
    bool backs_texture = false;
    bool immutable = false;
    GLenum usage = GL_STATIC_DRAW;
    GLbitfield storage_flags = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_DYNAMIC_STORAGE_BIT;
};

// One binding of an indexed target.
struct BufferBinding {
    // The part that lies within the buffer's present size.
    pipe::BufferRange range() const
    {
        if (!buffer || offset >= buffer->size)
            return {};
        const u64 available = buffer->size - offset;
        return {buffer->storage.get(), offset, size != 0 && size < available ? size : available};
    }

    Ref<Buffer> buffer;
    u64 offset = 0;
    u64 size = 0; // Zero for the whole buffer.
};

// glBufferData: `data` may be null.
void allocate_buffer(Context& ctx, Buffer& buffer, u64 size, const void* data, GLenum usage);
void* map_buffer(Context& ctx, Buffer& buffer, u64 offset, u64 length, GLbitfield access);
void unmap_buffer(Context& ctx, Buffer& buffer);
// Waits for what writes the range. For the driver's own reading, whether or not the program has the buffer mapped.
void read_buffer(Context& ctx, const Buffer& buffer, u64 offset, u64 size, FunctionRef<void(const std::byte*)> use);

} // namespace eka::gl
