#include "gallium/auxiliary/upload_ring.h"

namespace eka::pipe {

void UploadRing::next_chunk(u64 size)
{
    Chunk next;
    while (!next.buffer && !retired_.empty() && driver_.has_finished(retired_.front().serial)) {
        retired_bytes_ -= retired_.front().buffer->size;
        if (retired_.front().buffer->size >= size)
            next = std::move(retired_.front());
        retired_.pop_front();
    }
    if (!next.buffer)
        next = driver_.create_chunk(std::max(size, chunk_size));
    if (current_.buffer)
        filled_.push_back(std::move(current_));
    current_ = std::move(next);
    capacity_ = current_.buffer->size;
}

void UploadRing::retire(u64 serial)
{
    for (Chunk& chunk : filled_) {
        chunk.serial = serial;
        retired_bytes_ += chunk.buffer->size;
        retired_.push_back(std::move(chunk));
    }
    filled_.clear();
}

void UploadRing::trim()
{
    constexpr u64 kept_bytes = 32 << 20;
    while (retired_bytes_ > kept_bytes && driver_.has_finished(retired_.front().serial)) {
        retired_bytes_ -= retired_.front().buffer->size;
        retired_.pop_front();
    }
}

} // namespace eka::pipe
