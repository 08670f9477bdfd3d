// Device memory, taken in large blocks. A block for buffers is one mapped, coherent VkBuffer, so that making or
// renaming a GL buffer calls no Vulkan function, and neighbours share a binding.
#pragma once

#include "gallium/auxiliary/suballocator.h"
#include "gallium/zink_compat/timeline.h"

#include <list>

namespace eka::zink {

// Which side should reach a buffer fastest.
enum class Placement : u8 { device, host };

struct MemoryBlock {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkBuffer buffer = VK_NULL_HANDLE; // Null in a block for images.
    std::byte* data = nullptr;
    u32 type = 0;
    pipe::Suballocator space;
};

struct Allocation {
    VkBuffer buffer = VK_NULL_HANDLE;
    u64 offset = 0;
    std::byte* data = nullptr;
    u64 size = 0;
    MemoryBlock* block = nullptr;
};

class Memory {
public:
    explicit Memory(const Device& device);
    ~Memory();

    // Nothing when memory has run out. A buffer's offset suits every kind of binding.
    std::optional<Allocation> allocate_buffer(u64 size, Placement placement);
    std::optional<Allocation> allocate_image(const VkMemoryRequirements& requirements);
    void release(const Allocation& allocation);

    bool reads_are_fast(const Allocation& allocation) const;

private:
    std::optional<Allocation> allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                                       bool for_buffer);
    MemoryBlock* add_block(u32 type, u64 size, bool for_buffer);
    VkBuffer create_buffer(u64 size) const;
    void destroy(const MemoryBlock& block) const;

    const Device& device_;
    u32 buffer_types_ = 0;
    u64 buffer_alignment_;
    std::mutex mutex_;
    std::list<MemoryBlock> blocks_;
};

// Buffers of nearly one size get the same amount, so that the storage of one can serve as another's next.
struct SizeClass {
    static constexpr u32 count = 60; // Up to 4 MiB; larger buffers get what they ask for, and an index past these.

    static SizeClass of(u64 size);

    u64 bytes;
    u32 index;
};

// One context's stock of the storage that renamed buffers left behind. It takes no lock.
class StorageCache {
public:
    StorageCache(Memory& memory, const Timeline& timeline) : memory_(memory), timeline_(timeline) {}
    ~StorageCache() { release_up_to(UINT64_MAX); }

    // Storage that the device has finished with.
    std::optional<Allocation> take(Placement placement, u32 size_class)
    {
        Shelf& shelf = shelves_[static_cast<u32>(placement)][size_class];
        if (shelf.first == shelf.entries.size() || !timeline_.known_to_have_reached(shelf.entries[shelf.first].stamp))
            return std::nullopt;
        return shelf.entries[shelf.first++].allocation;
    }
    void put(Placement placement, u32 size_class, const Allocation& allocation, u64 stamp)
    {
        shelves_[static_cast<u32>(placement)][size_class].entries.push_back({allocation, stamp});
        stocked_ |= u64{1} << size_class;
    }
    // Frees what was put there by that stamp, which the device must have reached.
    void release_up_to(u64 stamp);

private:
    struct Entry {
        Allocation allocation;
        u64 stamp;
    };
    struct Shelf {
        std::vector<Entry> entries;
        std::size_t first = 0;
    };

    Memory& memory_;
    const Timeline& timeline_;
    Shelf shelves_[2][SizeClass::count];
    u64 stocked_ = 0;
};

} // namespace eka::zink
