#include "gallium/auxiliary/suballocator.h"

namespace eka::pipe {

Suballocator::Suballocator(u64 capacity) : capacity_(capacity)
{
    add_free(0, capacity);
}

void Suballocator::add_free(u64 offset, u64 size)
{
    if (size) {
        size_by_offset_.emplace(offset, size);
        size_and_offset_.emplace(size, offset);
    }
}

void Suballocator::remove_free(u64 offset, u64 size)
{
    size_by_offset_.erase(offset);
    size_and_offset_.erase({size, offset});
}

std::optional<u64> Suballocator::allocate(u64 size, u64 alignment)
{
    auto found = size_and_offset_.lower_bound({size, 0});
    // If padding spoils the tightest fit, go straight to a range that fits with any padding.
    if (found != size_and_offset_.end() && align_up(found->second, alignment) - found->second > found->first - size)
        found = size_and_offset_.lower_bound({size + alignment - 1, 0});
    if (found == size_and_offset_.end())
        return std::nullopt;

    const auto [free_size, free_offset] = *found;
    const u64 offset = align_up(free_offset, alignment);
    remove_free(free_offset, free_size);
    add_free(free_offset, offset - free_offset);
    add_free(offset + size, free_offset + free_size - offset - size);
    used_ += size;
    return offset;
}

void Suballocator::release(u64 offset, u64 size)
{
    used_ -= size;
    if (const auto after = size_by_offset_.find(offset + size); after != size_by_offset_.end()) {
        size += after->second;
        remove_free(after->first, after->second);
    }
    if (const auto next = size_by_offset_.lower_bound(offset); next != size_by_offset_.begin()) {
        const auto [before_offset, before_size] = *std::prev(next);
        if (before_offset + before_size == offset) {
            remove_free(before_offset, before_size);
            offset = before_offset;
            size += before_size;
        }
    }
    add_free(offset, size);
}

} // namespace eka::pipe
