#include "util/arena.h"

#include <algorithm>

namespace eka {

Arena::~Arena()
{
    while (chunk_)
        ::operator delete(std::exchange(chunk_, chunk_->previous));
}

void Arena::grow(std::size_t size)
{
    // The largest chunk stays below the size at which malloc turns to mmap.
    constexpr std::size_t smallest = 1000;
    constexpr std::size_t largest = 64000;
    size = std::max(size, chunk_ ? std::min(chunk_->size * 4, largest) : smallest);
    chunk_ = new (::operator new(sizeof(Chunk) + size)) Chunk{chunk_, size};
    next_ = reinterpret_cast<std::byte*>(chunk_ + 1);
    end_ = next_ + size;
}

void Arena::swap(Arena& other) noexcept
{
    std::swap(chunk_, other.chunk_);
    std::swap(next_, other.next_);
    std::swap(end_, other.end_);
}

} // namespace eka
