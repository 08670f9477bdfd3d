#include "gl_api/objects/buffer_targets.h"

#include "gl_api/objects/lookup.h"
#include "gl_api/state/gate.h"
#include "gl_api/state/get.h"

namespace eka::gl {

namespace {

struct Target {
    GLenum name, binding;
    Ref<Buffer> BufferTargets::* member; // Null for the element array.
    Gate gate = everywhere;
    GLenum start = 0, size = 0; // The names of an indexed target's ranges.
};

constexpr Target targets[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, &BufferTargets::array},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, &BufferTargets::uniform, everywhere, GL_UNIFORM_BUFFER_START,
     GL_UNIFORM_BUFFER_SIZE},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, nullptr},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, &BufferTargets::copy_read},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, &BufferTargets::copy_write},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, &BufferTargets::pixel_pack},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, &BufferTargets::pixel_unpack},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING, &BufferTargets::texture, Since{0, 0, 32}},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, &BufferTargets::transform_feedback, everywhere,
     GL_TRANSFORM_FEEDBACK_BUFFER_START, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE},
    {GL_ATOMIC_COUNTER_BUFFER,
     GL_ATOMIC_COUNTER_BUFFER_BINDING,
     &BufferTargets::atomic_counter,
     {{42, 42, 31}, Extension::ARB_shader_atomic_counters},
     GL_ATOMIC_COUNTER_BUFFER_START,
     GL_ATOMIC_COUNTER_BUFFER_SIZE},
};

Ref<Buffer>& binding_of(Context& ctx, const Target& target)
{
    return target.member ? ctx.buffers.*target.member : ctx.bound->vertex_array->elements;
}

Ref<Buffer>& binding_of(Context& ctx, GLenum name)
{
    for (const Target& target : targets) {
        if (target.name == name && target.gate.admits(ctx))
            return binding_of(ctx, target);
    }
    fail(GL_INVALID_ENUM, "unknown buffer target");
}

struct IndexedTarget {
    std::span<BufferBinding> bindings;
    u32 alignment;
    Dirty dirty;

    BufferBinding& at(GLuint index) const
    {
        require_value(index < bindings.size(), "the target has no binding with the index");
        return bindings[index];
    }
};

[[gnu::always_inline]] inline IndexedTarget indexed_target(Context& ctx, GLenum name)
{
    BoundObjects& bound = *ctx.bound;
    if (name == GL_UNIFORM_BUFFER)
        return {{bound.uniform_buffers.data(), ctx.limits.uniform_buffer_bindings},
                ctx.caps.uniform_buffer_alignment,
                Dirty::uniform_buffers};
    if (name == GL_ATOMIC_COUNTER_BUFFER)
        return {{bound.counter_buffers.data(), ctx.limits.atomic_counter_bindings}, 4, Dirty::counter_buffers};
    require_enum(name == GL_TRANSFORM_FEEDBACK_BUFFER, "not an indexed buffer target");
    return {bound.transform_feedback->buffers, 4, Dirty::stream_out};
}

// A size of zero binds the whole buffer.
void bind_range(Context& ctx, GLenum name, GLuint index, GLuint buffer_name, GLintptr offset, GLsizeiptr size)
{
    const IndexedTarget target = indexed_target(ctx, name);
    Ref<Buffer>& generic = binding_of(ctx, name);
    if (name == GL_TRANSFORM_FEEDBACK_BUFFER) {
        require_operation(!ctx.bound->transform_feedback->active, "transform feedback is active");
        require_value(size % 4 == 0, "the size is not a multiple of 4");
    }
    BufferBinding& binding = target.at(index);
    require_value(offset >= 0 && !(offset & (target.alignment - 1)), "the offset is negative or misaligned");
    Buffer* buffer = object_to_bind(ctx.shared->buffers, buffer_name, ctx.is_core());
    if (generic != buffer)
        generic = buffer;
    if (binding.buffer != buffer) {
        binding.buffer = buffer;
        ctx.dirty |= target.dirty;
    }
    ctx.set(binding.offset, offset, target.dirty);
    ctx.set(binding.size, size, target.dirty);
}

} // namespace

Buffer& bound_buffer(Context& ctx, GLenum target)
{
    Buffer* buffer = binding_of(ctx, target).get();
    require_operation(buffer, "no buffer is bound to the target");
    return *buffer;
}

void unbind_buffer(Context& ctx, const Buffer& buffer)
{
    for (const Target& target : targets) {
        if (binding_of(ctx, target) == &buffer)
            binding_of(ctx, target) = nullptr;
        if (!target.start)
            continue;
        const IndexedTarget indexed = indexed_target(ctx, target.name);
        for (BufferBinding& binding : indexed.bindings) {
            if (binding.buffer == &buffer) {
                binding = {};
                ctx.dirty |= indexed.dirty;
            }
        }
    }
    for (ArrayBinding& binding : ctx.bound->vertex_array->bindings) {
        if (binding.buffer == &buffer) {
            // The offset must not be taken for an address.
            binding.buffer = nullptr;
            binding.offset = 0;
            ctx.dirty |= Dirty::vertex_arrays;
        }
    }
}

bool get_buffer_binding(Context& ctx, GLenum name, Results& out)
{
    for (const Target& target : targets) {
        if (target.binding == name && target.gate.admits(ctx))
            return out.integer(binding_of(ctx, target).name()), true;
    }
    return false;
}

bool get_indexed_buffer_binding(Context& ctx, GLenum name, GLuint index, Results& out)
{
    for (const Target& target : targets) {
        if (!target.start || !target.gate.admits(ctx) ||
            (name != target.binding && name != target.start && name != target.size))
            continue;
        const BufferBinding& binding = indexed_target(ctx, target.name).at(index);
        out.integer(name == target.binding ? binding.buffer.name()
                    : name == target.start ? binding.offset
                                           : binding.size);
        return true;
    }
    if (name < GL_VERTEX_BINDING_DIVISOR || name > GL_VERTEX_BINDING_STRIDE) {
        if (name != GL_VERTEX_BINDING_BUFFER)
            return false;
    }
    require_value(index < max_generic_attributes, "the index is not below GL_MAX_VERTEX_ATTRIB_BINDINGS");
    const ArrayBinding& binding = ctx.bound->vertex_array->bindings[index];
    const u64 values[] = {binding.divisor, binding.offset, binding.stride};
    out.integer(name == GL_VERTEX_BINDING_BUFFER ? binding.buffer.name() : values[name - GL_VERTEX_BINDING_DIVISOR]);
    return true;
}

namespace api {

void BindBuffer(Context& ctx, GLenum target, GLuint name)
{
    Ref<Buffer>& binding = binding_of(ctx, target);
    binding = object_to_bind(ctx.shared->buffers, name, ctx.is_core());
}

void BindBufferBase(Context& ctx, GLenum target, GLuint index, GLuint buffer)
{
    bind_range(ctx, target, index, buffer, 0, 0);
}

void BindBufferRange(Context& ctx, GLenum target, GLuint index, GLuint buffer, GLintptr offset, GLsizeiptr size)
{
    require_value(size > 0 || buffer == 0, "the size is not positive");
    bind_range(ctx, target, index, buffer, buffer ? offset : 0, buffer ? size : 0);
}

void BindBufferOffsetEXT(Context& ctx, GLenum target, GLuint index, GLuint buffer, GLintptr offset)
{
    require_enum(target == GL_TRANSFORM_FEEDBACK_BUFFER, "unknown target");
    bind_range(ctx, target, index, buffer, offset, 0);
}

} // namespace api

} // namespace eka::gl
