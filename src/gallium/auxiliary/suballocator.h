// Hands out ranges of one block of device memory: the smallest free range that fits, merged again on release.
#pragma once

#include "util/integers.h"

#include <map>
#include <optional>
#include <set>

namespace eka::pipe {

class Suballocator {
public:
    explicit Suballocator(u64 capacity);

    // The offset of `size` bytes, which must not be zero.
    std::optional<u64> allocate(u64 size, u64 alignment);
    void release(u64 offset, u64 size);
    u64 capacity() const { return capacity_; }
    bool unused() const { return used_ == 0; }

private:
    void add_free(u64 offset, u64 size);
    void remove_free(u64 offset, u64 size);

    u64 capacity_;
    u64 used_ = 0;
    std::map<u64, u64> size_by_offset_;
    std::set<std::pair<u64, u64>> size_and_offset_;
};

} // namespace eka::pipe
