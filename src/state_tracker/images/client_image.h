// Pixels in the program's memory or in a pixel buffer, where the pixel storage modes put them.
#pragma once

#include "state_tracker/images/client_format.h"
#include "util/format/convert.h"

namespace eka::gl {

struct PixelStore {
    i32 alignment = 4;
    i32 row_length = 0, image_height = 0;
    i32 skip_pixels = 0, skip_rows = 0, skip_images = 0;
    i32 swap_bytes = 0, lsb_first = 0;
    // The other modes apply to compressed images only along the axes whose block length is given here.
    i32 block_width = 0, block_height = 0, block_depth = 0, block_bytes = 0;
};

enum class Direction : u8 { unpack, pack };

class ClientImage {
public:
    // Both fail when the pixel buffer is mapped or too small, so they are made before any state changes.
    ClientImage(Context& ctx, Direction direction, const ClientFormat& format, u32 dimensions, Extent extent,
                const void* address);
    // Compressed blocks; or with no dimensions, any values that the storage modes leave alone.
    ClientImage(Context& ctx, Direction direction, const PixelLayout& blocks, u32 dimensions, Extent extent,
                const void* address);

    // A null pointer, or no pixels.
    bool is_absent() const { return extent_.empty() || (!buffer_ && !address_); }
    const ClientFormat& format() const { return format_; }
    Extent extent() const { return extent_; }

    // For the commands that are told how many bytes the program's memory has.
    void require_within(i64 capacity) const;
    void crop(u32 x, u32 y, u32 z, Extent extent);
    // For a 1D array texture, whose layers the program gives as rows.
    void take_rows_as_slices();

    // The pixels are in native byte order, and a bitmap has a byte for each bit.
    void read(FunctionRef<void(const ConstPixels&)> use) const;
    void write(FunctionRef<void(const Pixels&)> fill) const;

private:
    void check_buffer() const;
    u64 row_size() const;
    u64 size() const;
    void with_memory(pipe::MapFlags access, FunctionRef<void(const Pixels&)> use) const;
    bool needs_staging() const;
    void stage(const Pixels& memory, const Pixels& staged, Direction direction) const;

    Context& ctx_;
    const Buffer* buffer_;
    const void* address_;
    ClientFormat format_;
    Extent extent_;
    u64 offset_ = 0, row_pitch_ = 0, slice_pitch_ = 0;
    u64 first_bit_ = 0;
    bool swap_bytes_ = false, lsb_first_ = false;
};

} // namespace eka::gl
