// Writing and mapping buffers. Whenever it can, a write goes straight into memory: the buffer's own if the device
// has no use for that part, and otherwise fresh storage that takes the buffer's name.
#include "gallium/zink_compat/context.h"

#include "gallium/zink_compat/screen.h"

#include <cstring>

namespace eka::zink {
namespace {

using pipe::MapFlags;

// Above this, copying the rest of a buffer costs more than a transfer on the device.
constexpr u64 max_carried_bytes = 16 << 10;
constexpr u64 map_alignment = 64;

bool is_mapped(const Buffer& buffer)
{
    return buffer.maps.load(std::memory_order_relaxed) != 0;
}

} // namespace

pipe::Transient Context::allocate_transient(u64 size, u32 alignment)
{
    const pipe::Transient space = ring_.allocate(size, alignment);
    stream_.weight += size;
    if (ring_.has_filled_chunks())
        stale_ |= chores;
    return space;
}

VkCommandBuffer Context::begin_transfer(Uses* source, Uses& destination)
{
    submit_if_heavy();
    stream_.weight += 1024;
    if (stream_.can_hoist(source, destination))
        return stream_.hoisted_transfer(source, destination);
    end_pass();
    return stream_.ordered_transfer(source, destination);
}

void Context::wait_for(const Uses& uses, Stamp Use::* which)
{
    uses.for_each([&](Timeline& timeline, const Use& use) {
        if (&timeline == &stream_.timeline && use.*which > timeline.submitted)
            submit();
    });
    uses.wait(which);
}

// The old storage stays readable until this context submits.
inline void Context::rename(Buffer& buffer)
{
    const u32 size_class = buffer.size_class.index;
    const bool cached = size_class < SizeClass::count;
    const std::optional<Allocation> spare = cached ? storage_.take(buffer.placement, size_class) : std::nullopt;
    const Allocation next = spare ? *spare : screen_.allocate_buffer(buffer.size_class.bytes, buffer.placement);
    stream_.keep_alive(buffer.uses);
    if (cached && !buffer.uses.shared()) {
        storage_.put(buffer.placement, size_class, buffer.storage, stream_.stamp);
        buffer.storage = next;
    } else {
        buffer.replace_storage(next);
    }
    buffer.uses.forget();
    ++buffer.generation;
    stream_.weight += next.size;
    stream_.require_submission();
    stale_ |= bindings_.has_texel_buffers() ? Bindings::resource_groups : Bindings::buffer_groups;
    if (capture_) [[unlikely]]
        end_capture();
}

// Renames a buffer, carrying over all but a range that is about to be written, if that is cheap.
inline bool Context::rename_around(Buffer& buffer, u64 offset, u64 size)
{
    const u64 end = offset + size;
    const u64 before = std::min(offset, buffer.written_end), after = std::max(buffer.written_end, end) - end;
    if (is_mapped(buffer) || before + after > max_carried_bytes)
        return false;
    if (before + after && (buffer.uses.pending(&Use::write) || !screen_.memory.reads_are_fast(buffer.storage)))
        return false;
    const std::byte* old = buffer.storage.data;
    rename(buffer);
    if (before)
        std::memcpy(buffer.storage.data, old, before);
    if (after)
        std::memcpy(buffer.storage.data + end, old + end, after);
    return true;
}

void Context::write_buffer(pipe::Buffer& base, u64 offset, std::span<const std::byte> data)
{
    auto& buffer = static_cast<Buffer&>(base);
    if (data.empty())
        return;
    submit_if_heavy();
    if (offset >= buffer.written_end || !buffer.uses.pending(&Use::last) ||
        rename_around(buffer, offset, data.size())) {
        std::memcpy(buffer.storage.data + offset, data.data(), data.size());
        buffer.written_end = std::max(buffer.written_end, offset + data.size());
        return;
    }
    const pipe::Transient space = staging_.allocate(data.size(), 4);
    std::memcpy(space.data, data.data(), data.size());
    copy_buffer(buffer, offset, {space.buffer, space.offset, data.size()});
    stream_.weight += data.size();
    staging_.retire(stream_.stamp);
}

void Context::copy_buffer(pipe::Buffer& destination, u64 offset, const pipe::BufferRange& source)
{
    if (!source.size)
        return;
    auto &to = static_cast<Buffer&>(destination), &from = static_cast<Buffer&>(*source.buffer);
    const VkBufferCopy region{from.storage.offset + source.offset, to.storage.offset + offset, source.size};
    stream_.vk.CmdCopyBuffer(begin_transfer(&from.uses, to.uses), from.storage.buffer, to.storage.buffer, 1, &region);
    to.written_end = std::max(to.written_end, offset + source.size);
}

void Context::discard_buffer(pipe::Buffer& base)
{
    auto& buffer = static_cast<Buffer&>(base);
    if (is_mapped(buffer))
        return;
    submit_if_heavy();
    if (buffer.uses.pending(&Use::last))
        rename(buffer);
    buffer.written_end = 0;
}

std::byte* Context::map_buffer(const pipe::BufferRange& range, MapFlags flags)
{
    auto& buffer = static_cast<Buffer&>(*range.buffer);
    const bool writes = has_any(flags, MapFlags::write);
    const bool drops_range = has_any(flags, MapFlags::discard_range | MapFlags::discard_buffer);
    if (has_any(flags, MapFlags::discard_buffer))
        discard_buffer(buffer);

    std::byte* stand_in = nullptr;
    const bool may_conflict = !has_any(flags, MapFlags::unsynchronized) && range.offset < buffer.written_end;
    if (may_conflict && !writes) {
        wait_for(buffer.uses, &Use::write);
    } else if (may_conflict && buffer.uses.pending(&Use::last)) {
        submit_if_heavy();
        if (rename_around(buffer, range.offset, drops_range ? range.size : 0)) {
            // The new storage is idle.
        } else if (drops_range && !buffer.mapped_copy) {
            const u64 padding = range.offset % map_alignment;
            buffer.mapped_copy = std::make_unique<Buffer>(screen_, padding + range.size, Placement::host);
            stand_in = buffer.mapped_copy->storage.data + padding;
        } else {
            wait_for(buffer.uses, &Use::last);
        }
    }
    if (writes)
        buffer.written_end = std::max(buffer.written_end, range.offset + range.size);
    ++buffer.maps;
    return stand_in ? stand_in : buffer.storage.data + range.offset;
}

void Context::unmap_buffer(const pipe::BufferRange& range, MapFlags flags)
{
    auto& buffer = static_cast<Buffer&>(*range.buffer);
    --buffer.maps;
    if (buffer.mapped_copy && has_any(flags, MapFlags::write)) {
        const std::unique_ptr<Buffer> copy = std::move(buffer.mapped_copy);
        copy_buffer(buffer, range.offset, {copy.get(), range.offset % map_alignment, range.size});
        stream_.weight += range.size;
    }
}

} // namespace eka::zink
