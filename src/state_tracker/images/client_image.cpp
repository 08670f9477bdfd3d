#include "state_tracker/images/client_image.h"

#include "state_tracker/images/image_state.h"

#include <algorithm>
#include <cstring>

namespace eka::gl {
namespace {

const Buffer* pixel_buffer(const Context& ctx, Direction direction)
{
    return (direction == Direction::pack ? ctx.buffers.pixel_pack : ctx.buffers.pixel_unpack).get();
}

const PixelStore& pixel_store(const Context& ctx, Direction direction)
{
    return direction == Direction::pack ? ctx.images->pack : ctx.images->unpack;
}

// Saturates far below 2^64, so that a few results can be added and still exceed any buffer.
u64 times(u64 a, u64 b)
{
    constexpr u64 limit = u64{1} << 60;
    return b != 0 && a > limit / b ? limit : a * b;
}

} // namespace

ClientImage::ClientImage(Context& ctx, Direction direction, const ClientFormat& format, u32 dimensions, Extent extent,
                         const void* address)
    : ctx_(ctx), buffer_(pixel_buffer(ctx, direction)), address_(address), format_(format), extent_(extent)
{
    const PixelStore& store = pixel_store(ctx, direction);
    const u64 length = store.row_length > 0 ? store.row_length : extent.width;
    const u64 row = format.is_bitmap() ? divide_round_up(length, 8) : length * format.layout.bytes;
    row_pitch_ = align_up(row, store.alignment);
    slice_pitch_ = times(row_pitch_, dimensions == 3 && store.image_height > 0 ? store.image_height : extent.height);
    swap_bytes_ = store.swap_bytes && format.element_bytes > 1;
    lsb_first_ = store.lsb_first;
    crop(store.skip_pixels, store.skip_rows, dimensions == 3 ? store.skip_images : 0, extent);
    check_buffer();
}

ClientImage::ClientImage(Context& ctx, Direction direction, const PixelLayout& blocks, u32 dimensions, Extent extent,
                         const void* address)
    : ctx_(ctx), buffer_(pixel_buffer(ctx, direction)), address_(address), format_{.layout = blocks}, extent_(extent)
{
    const PixelStore& store = pixel_store(ctx, direction);
    const auto setting = [&](u32 axis, i32 block_length, i32 value) -> u32 {
        return axis < dimensions && store.block_bytes && block_length ? value : 0;
    };
    const u32 row_length = setting(0, store.block_width, store.row_length);
    const u32 image_height = setting(2, store.block_height, store.image_height);
    const u32 x = setting(0, store.block_width, store.skip_pixels), y = setting(1, store.block_height, store.skip_rows);
    require_operation(x % blocks.block_size == 0 && y % blocks.block_size == 0,
                      "the skipped pixels are not whole blocks");

    const Extent padded =
        blocks_in(blocks, {row_length ? row_length : extent.width, image_height ? image_height : extent.height});
    row_pitch_ = u64{padded.width} * blocks.bytes;
    slice_pitch_ = times(row_pitch_, padded.height);
    crop(x / blocks.block_size, y / blocks.block_size, setting(2, store.block_depth, store.skip_images), extent);
    check_buffer();
}

void ClientImage::check_buffer() const
{
    if (!buffer_)
        return;
    const auto start = reinterpret_cast<std::uintptr_t>(address_);
    require_operation(!buffer_->is_locked(), "the pixel buffer is mapped");
    require_operation(start % format_.element_bytes == 0, "the offset is not a multiple of the type's size");
    require_operation(extent_.empty() || (start <= buffer_->size && offset_ + size() <= buffer_->size - start),
                      "the pixels reach past the end of the pixel buffer");
}

void ClientImage::require_within(i64 capacity) const
{
    require_operation(buffer_ || extent_.empty() || static_cast<i64>(offset_ + size()) <= capacity,
                      "the pixels do not fit in bufSize");
}

u64 ClientImage::row_size() const
{
    if (format_.is_bitmap())
        return divide_round_up(first_bit_ + extent_.width, 8);
    return u64{blocks_in(format_.layout, extent_).width} * format_.layout.bytes;
}

u64 ClientImage::size() const
{
    const Extent blocks = blocks_in(format_.layout, extent_);
    return times(slice_pitch_, blocks.depth - 1) + times(row_pitch_, blocks.height - 1) + row_size();
}

void ClientImage::crop(u32 x, u32 y, u32 z, Extent extent)
{
    offset_ += times(row_pitch_, y) + times(slice_pitch_, z);
    if (format_.is_bitmap())
        first_bit_ += x;
    else
        offset_ += u64{x} * format_.layout.bytes;
    extent_ = extent;
}

void ClientImage::take_rows_as_slices()
{
    extent_ = {extent_.width, 1, extent_.height};
    slice_pitch_ = row_pitch_;
}

void ClientImage::with_memory(pipe::MapFlags access, FunctionRef<void(const Pixels&)> use) const
{
    const u64 start = reinterpret_cast<std::uintptr_t>(address_) + offset_;
    if (!buffer_) {
        use({reinterpret_cast<std::byte*>(start), row_pitch_, slice_pitch_, format_.layout});
        return;
    }
    struct Mapping {
        pipe::Context& pipe;
        pipe::BufferRange range;
        pipe::MapFlags access;
        std::byte* data = pipe.map_buffer(range, access);
        ~Mapping() { pipe.unmap_buffer(range, access); }
    } const mapping{*ctx_.pipe, {buffer_->storage.get(), start, size()}, access};
    use({mapping.data, row_pitch_, slice_pitch_, format_.layout});
}

bool ClientImage::needs_staging() const
{
    return swap_bytes_ || format_.is_bitmap();
}

void ClientImage::stage(const Pixels& memory, const Pixels& staged, Direction direction) const
{
    const u32 element = format_.element_bytes;
    for (u32 z = 0; z < extent_.depth; ++z) {
        for (u32 y = 0; y < extent_.height; ++y) {
            std::byte* theirs = memory.row(y, z);
            std::byte* ours = staged.row(y, z);
            for (u64 i = 0; i < staged.row_pitch; i += element) {
                const u64 bit = first_bit_ + i;
                const auto mask = static_cast<std::byte>(lsb_first_ ? 1 << bit % 8 : 0x80 >> bit % 8);
                if (swap_bytes_ && direction == Direction::pack)
                    std::reverse_copy(ours + i, ours + i + element, theirs + i);
                else if (swap_bytes_)
                    std::reverse_copy(theirs + i, theirs + i + element, ours + i);
                else if (direction == Direction::pack)
                    theirs[bit / 8] =
                        std::to_integer<int>(ours[i]) & 1 ? theirs[bit / 8] | mask : theirs[bit / 8] & ~mask;
                else
                    ours[i] = std::byte{(theirs[bit / 8] & mask) != std::byte{0}};
            }
        }
    }
}

void ClientImage::read(FunctionRef<void(const ConstPixels&)> use) const
{
    if (is_absent())
        return;
    with_memory(pipe::MapFlags::read, [&](const Pixels& memory) {
        if (!needs_staging())
            return use(memory);
        const PixelBuffer staged(format_.layout, extent_);
        stage(memory, staged, Direction::unpack);
        use(staged);
    });
}

void ClientImage::write(FunctionRef<void(const Pixels&)> fill) const
{
    if (is_absent())
        return;
    with_memory(pipe::MapFlags::read | pipe::MapFlags::write, [&](const Pixels& memory) {
        if (!needs_staging())
            return fill(memory);
        const PixelBuffer staged(format_.layout, extent_);
        fill(staged);
        stage(memory, staged, Direction::pack);
    });
}

std::vector<std::byte> capture_pixels(Context& ctx, u32 dimensions, i32 width, i32 height, i32 depth, u32 format,
                                      u32 type, const void* pixels)
{
    if (width <= 0 || height <= 0 || depth <= 0)
        return {};
    ClientFormat client;
    try {
        client = client_format(ctx, format, type);
    } catch (const Error&) {
        return {}; // The command reports it when it runs.
    }
    const Extent extent{static_cast<u32>(width), static_cast<u32>(height), static_cast<u32>(depth)};
    std::vector<std::byte> tight;
    ClientImage(ctx, Direction::unpack, client, dimensions, extent, pixels).read([&](const ConstPixels& source) {
        const u64 row = client.is_bitmap() ? divide_round_up(extent.width, 8) : u64{extent.width} * client.layout.bytes;
        const u64 size = times(row, u64{extent.height} * extent.depth);
        require(size <= ctx.caps.max_buffer_size, GL_OUT_OF_MEMORY, "the image is too large");
        tight.resize(size);
        if (!client.is_bitmap())
            return copy_pixels(tight_pixels(tight.data(), client.layout, extent), source, extent);
        for (u64 y = 0; y < u64{extent.height} * extent.depth; ++y) {
            for (u32 x = 0; x < extent.width; ++x)
                tight[y * row + x / 8] |= source.data[y * source.row_pitch + x] << (7 - x % 8);
        }
    });
    return tight;
}

void with_tight_unpacking(Context& ctx, FunctionRef<void()> use)
{
    struct Saved {
        Context& ctx;
        PixelStore store = std::exchange(ctx.images->unpack, {.alignment = 1});
        Ref<Buffer> buffer = std::exchange(ctx.buffers.pixel_unpack, nullptr);
        ~Saved()
        {
            ctx.images->unpack = store;
            ctx.buffers.pixel_unpack = std::move(buffer);
        }
    } const saved{ctx};
    use();
}

void pack_bitmap(Context& ctx, i32 width, i32 height, const std::byte* tight, void* pixels)
{
    const Extent extent{static_cast<u32>(width), static_cast<u32>(height)};
    const ClientImage image(ctx, Direction::pack, client_format(ctx, GL_COLOR_INDEX, GL_BITMAP), 2, extent, pixels);
    image.write([&](const Pixels& bits) {
        for (u32 y = 0; y < extent.height; ++y) {
            for (u32 x = 0; x < extent.width; ++x)
                bits.row(y, 0)[x] = tight[y * divide_round_up(extent.width, 8) + x / 8] >> (7 - x % 8) & std::byte{1};
        }
    });
}

} // namespace eka::gl
