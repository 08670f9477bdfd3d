// Short-lived data for the device, bump-allocated from mapped chunks that come round again once it has read them.
#pragma once

#include "gallium/pipe/context.h"

#include <deque>
#include <vector>

namespace eka::pipe {

class UploadRing {
public:
    static constexpr u64 chunk_size = 256 << 10;

    struct Chunk {
        std::shared_ptr<Buffer> buffer;
        std::byte* data = nullptr;
        u64 serial = 0;
    };

    class Driver {
    public:
        virtual Chunk create_chunk(u64 size) = 0;
        virtual bool has_finished(u64 serial) = 0;

    protected:
        ~Driver() = default;
    };

    explicit UploadRing(Driver& driver) : driver_(driver) {}

    Transient allocate(u64 size, u32 alignment)
    {
        u64 offset = std::has_single_bit(alignment) ? (used_ + alignment - 1) & ~u64{alignment - 1}
                                                    : align_up<u64>(used_, alignment);
        if (offset + size >= capacity_) [[unlikely]] {
            next_chunk(size);
            offset = 0;
        }
        used_ = offset + size;
        return {current_.buffer.get(), offset, current_.data + offset};
    }

    bool has_filled_chunks() const { return !filled_.empty(); }
    // Says that no work after `serial` uses what has been allocated. Until then, no chunk is reused.
    void retire(u64 serial);
    // Frees idle chunks beyond those that a busy frame needs.
    void trim();

private:
    void next_chunk(u64 size);

    Driver& driver_;
    Chunk current_;
    u64 used_ = 0, capacity_ = 0;
    std::vector<Chunk> filled_;
    std::deque<Chunk> retired_;
    u64 retired_bytes_ = 0;
};

} // namespace eka::pipe
