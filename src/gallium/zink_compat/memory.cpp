#include "gallium/zink_compat/memory.h"

#include <algorithm>

namespace eka::zink {
namespace {

constexpr u64 block_size = 32 << 20;
constexpr u64 map_alignment = 64;

constexpr VkBufferUsageFlags every_buffer_use =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
    VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
    VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT | VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT;

// Types with these need a feature, or cannot hold lasting contents.
constexpr VkMemoryPropertyFlags unwanted_properties = VK_MEMORY_PROPERTY_PROTECTED_BIT |
                                                      VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT |
                                                      VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD;

} // namespace

Memory::Memory(const Device& device)
    : device_(device), buffer_alignment_(std::max({map_alignment, device.limits.minUniformBufferOffsetAlignment,
                                                   device.limits.minStorageBufferOffsetAlignment,
                                                   device.limits.minTexelBufferOffsetAlignment}))
{
    const VkBuffer sample = create_buffer(block_size);
    VkMemoryRequirements requirements;
    device.vk.GetBufferMemoryRequirements(device.handle, sample, &requirements);
    device.vk.DestroyBuffer(device.handle, sample, nullptr);
    buffer_types_ = requirements.memoryTypeBits;
}

Memory::~Memory()
{
    for (const MemoryBlock& block : blocks_)
        destroy(block);
}

VkBuffer Memory::create_buffer(u64 size) const
{
    return device_.create(device_.vk.CreateBuffer,
                          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = every_buffer_use});
}

void Memory::destroy(const MemoryBlock& block) const
{
    device_.vk.DestroyBuffer(device_.handle, block.buffer, nullptr);
    device_.vk.FreeMemory(device_.handle, block.memory, nullptr);
}

MemoryBlock* Memory::add_block(u32 type, u64 size, bool for_buffer)
{
    const VkPhysicalDeviceMemoryProperties& properties = device_.adapter.memory;
    if (size > std::min(device_.adapter.max_allocation_size,
                        properties.memoryHeaps[properties.memoryTypes[type].heapIndex].size))
        return nullptr;

    MemoryBlock block{.type = type, .space = pipe::Suballocator(size)};
    VkMemoryRequirements requirements{size};
    if (for_buffer) {
        block.buffer = create_buffer(size);
        device_.vk.GetBufferMemoryRequirements(device_.handle, block.buffer, &requirements);
    }
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, type};
    void* data = nullptr;
    if (device_.vk.AllocateMemory(device_.handle, &info, nullptr, &block.memory) != VK_SUCCESS ||
        (for_buffer &&
         (device_.vk.BindBufferMemory(device_.handle, block.buffer, block.memory, 0) != VK_SUCCESS ||
          device_.vk.MapMemory(device_.handle, block.memory, 0, VK_WHOLE_SIZE, 0, &data) != VK_SUCCESS))) {
        destroy(block);
        return nullptr;
    }
    block.data = static_cast<std::byte*>(data);
    return &blocks_.emplace_front(std::move(block));
}

// Images never share a block with buffers, so bufferImageGranularity does not matter.
std::optional<Allocation> Memory::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags,
                                           bool for_buffer)
{
    const auto carve = [&](MemoryBlock& block) -> std::optional<Allocation> {
        const std::optional<u64> offset = block.space.allocate(requirements.size, requirements.alignment);
        if (!offset)
            return std::nullopt;
        return Allocation{block.buffer, *offset, for_buffer ? block.data + *offset : nullptr, requirements.size,
                          &block};
    };
    const std::lock_guard lock(mutex_);
    for (const u32 type : SetBits(requirements.memoryTypeBits)) {
        const VkMemoryPropertyFlags offered = device_.adapter.memory.memoryTypes[type].propertyFlags;
        if ((offered & flags) != flags || offered & unwanted_properties)
            continue;
        for (MemoryBlock& block : blocks_) {
            if (block.type != type || (block.buffer != VK_NULL_HANDLE) != for_buffer)
                continue;
            if (const auto allocation = carve(block))
                return allocation;
        }
        const bool stands_alone = requirements.size > block_size / 2;
        if (MemoryBlock* block = add_block(type, stands_alone ? requirements.size : block_size, for_buffer))
            return carve(*block);
    }
    return std::nullopt;
}

std::optional<Allocation> Memory::allocate_buffer(u64 size, Placement placement)
{
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags preferred =
        placement == Placement::device ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkMemoryRequirements requirements{align_up(size, buffer_alignment_), buffer_alignment_, buffer_types_};
    const auto allocation = allocate(requirements, mappable | preferred, true);
    return allocation ? allocation : allocate(requirements, mappable, true);
}

std::optional<Allocation> Memory::allocate_image(const VkMemoryRequirements& requirements)
{
    const auto allocation = allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, false);
    return allocation ? allocation : allocate(requirements, 0, false);
}

void Memory::release(const Allocation& allocation)
{
    const std::lock_guard lock(mutex_);
    MemoryBlock& block = *allocation.block;
    block.space.release(allocation.offset, allocation.size);
    if (!block.space.unused())
        return;
    // One empty block of each kind stays, so that use which hovers at a boundary does not keep asking the device.
    const bool has_spare = std::ranges::any_of(blocks_, [&](const MemoryBlock& other) {
        return &other != &block && other.space.unused() && other.type == block.type && !other.data == !block.data;
    });
    if (has_spare || block.space.capacity() != block_size) {
        destroy(block);
        blocks_.remove_if([&](const MemoryBlock& other) { return &other == &block; });
    }
}

bool Memory::reads_are_fast(const Allocation& allocation) const
{
    return device_.adapter.memory.memoryTypes[allocation.block->type].propertyFlags &
           VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
}

// Steps of 64 bytes up to 256, and then four steps to each doubling.
SizeClass SizeClass::of(u64 size)
{
    const u64 last = std::max<u64>(size, 1) - 1;
    const u32 shift = std::max<u32>(std::bit_width(last), 9) - 3;
    const u32 index = (shift - 6) * 4 + static_cast<u32>(last >> shift);
    return {index < count ? ((last >> shift) + 1) << shift : size, index};
}

void StorageCache::release_up_to(u64 stamp)
{
    for (const u32 size_class : SetBits(stocked_)) {
        bool empty = true;
        for (auto& shelves : shelves_) {
            auto& [entries, first] = shelves[size_class];
            for (; first < entries.size() && entries[first].stamp <= stamp; ++first)
                memory_.release(entries[first].allocation);
            if (first * 2 >= entries.size()) {
                entries.erase(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(first));
                first = 0;
            }
            empty &= entries.empty();
        }
        stocked_ &= ~(u64{empty} << size_class);
    }
}

} // namespace eka::zink
