#include "gallium/zink_compat/command_stream.h"

#include "gallium/zink_compat/formats.h"
#include "gallium/zink_compat/screen.h"

namespace eka::zink {
namespace {

constexpr std::size_t max_batches = 8;
constexpr u32 sets_in_a_pool = 32;
constexpr VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

// Large enough for any sets of ours, so that counting them is enough.
VkDescriptorPool create_descriptor_pool(const Device& device)
{
    constexpr u32 stages = sets_in_a_pool * (nir::stage_count - 1);
    constexpr VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, stages * pipe::max_uniform_buffers},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, stages * pipe::max_textures},
        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, stages * pipe::max_textures},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, stages * (pipe::max_counter_buffers + pipe::max_storage_buffers)}};
    return device.create(device.vk.CreateDescriptorPool, {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
                                                          sets_in_a_pool, std::size(sizes), sizes});
}

} // namespace

CommandStream::CommandStream(Screen& screen)
    : device(screen.device), vk(device.vk), timeline(screen.lifetimes.take_timeline()), stamp(timeline.submitted),
      draw_limit_(std::min<u32>(device.features.merged_draws, std::tuple_size_v<decltype(draws_)>)), screen_(screen)
{
    begin_batch();
}

CommandStream::~CommandStream()
{
    timeline.wait(timeline.submitted);
    for (const Batch& batch : batches_) {
        vk.DestroyCommandPool(device.handle, batch.pool, nullptr);
        for (const VkDescriptorPool pool : batch.descriptor_pools)
            vk.DestroyDescriptorPool(device.handle, pool, nullptr);
    }
    screen_.lifetimes.return_timeline(timeline);
    screen_.lifetimes.collect();
}

void CommandStream::begin(VkCommandBuffer buffer) const
{
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                        VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vk.BeginCommandBuffer(buffer, &info));
}

void CommandStream::begin_batch()
{
    Batch batch;
    if (batches_.size() >= max_batches)
        timeline.wait(batches_.front().last_stamp);
    if (!batches_.empty() && timeline.has_reached(batches_.front().last_stamp)) {
        batch = std::move(batches_.front());
        batches_.pop_front();
        check(vk.ResetCommandPool(device.handle, batch.pool, 0));
        for (u32 pool = 0; pool < divide_round_up(batch.sets_allocated, sets_in_a_pool); ++pool)
            vk.ResetDescriptorPool(device.handle, batch.descriptor_pools[pool], 0);
        batch.sets_allocated = 0;
    } else {
        batch.pool =
            device.create(vk.CreateCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                                 VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, device.adapter.queue_family});
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, batch.pool,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 2};
        check(vk.AllocateCommandBuffers(device.handle, &info, batch.buffers.data()));
    }
    main_ = batches_.emplace_back(std::move(batch)).buffers[1];
    begin(main_);
    setup_stamp_ = ++stamp;
    ++stamp;
    has_work_ = has_setup_ = needs_barrier_ = false;
    weight = 0;
}

VkCommandBuffer CommandStream::setup_commands()
{
    const VkCommandBuffer setup = batches_.back().buffers[0];
    if (!has_setup_)
        begin(setup);
    has_work_ = has_setup_ = true;
    return setup;
}

void CommandStream::record_draws()
{
    const VkMultiDrawIndexedInfoEXT& first = draws_[0];
    constexpr u32 stride = sizeof first;
    if (draw_count_ > 1 && indexed_)
        vk.CmdDrawMultiIndexedEXT(main_, draw_count_, &first, 1, 0, stride, nullptr);
    else if (draw_count_ > 1) // An entry without indices is the first two words of one with them.
        vk.CmdDrawMultiEXT(main_, draw_count_, reinterpret_cast<const VkMultiDrawInfoEXT*>(&first), 1, 0, stride);
    else if (indexed_)
        vk.CmdDrawIndexed(main_, first.indexCount, 1, first.firstIndex, first.vertexOffset, 0);
    else
        vk.CmdDraw(main_, first.indexCount, 1, first.firstIndex, 0);
    weight += 1024 + draw_count_ * stride;
    draw_count_ = 0;
}

void CommandStream::write(Uses& uses, bool by_shader)
{
    Use& use = uses.of(timeline);
    hazard |= use.last == stamp && !(by_shader && use.write == stamp && use.written_by_shader);
    use.last = stamp;
    use.write = stamp;
    use.written_by_shader = by_shader;
}

void CommandStream::record_barrier(VkCommandBuffer buffer, bool for_host) const
{
    const VkMemoryBarrier2 memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | (for_host ? VK_PIPELINE_STAGE_2_HOST_BIT : 0),
        .dstAccessMask = any_access | (for_host ? VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_HOST_WRITE_BIT : 0)};
    const VkDependencyInfo info{VK_STRUCTURE_TYPE_DEPENDENCY_INFO, nullptr, 0, 1, &memory};
    vk.CmdPipelineBarrier2(buffer, &info);
}

void CommandStream::barrier()
{
    if (needs_barrier_)
        record_barrier(commands());
    ++stamp;
    needs_barrier_ = hazard = false;
}

void CommandStream::record_initialization(Texture& texture, bool zero)
{
    if (texture.initialized.exchange(true))
        return;
    const PixelLayout& layout = layout_of(texture.desc.format);
    const VkImageSubresourceRange all{vulkan_aspects(layout.aspects()), 0, VK_REMAINING_MIP_LEVELS, 0,
                                      VK_REMAINING_ARRAY_LAYERS};
    const VkImageMemoryBarrier2 transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                           .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                           .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                           .dstAccessMask = any_access,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .image = texture.image,
                                           .subresourceRange = all};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &transition};
    vk.CmdPipelineBarrier2(setup_commands(), &info);
    weight += texture.storage.size;
    if (!zero || layout.is_compressed())
        return;

    const VkClearValue nothing{};
    const VkCommandBuffer setup = hoisted_transfer(nullptr, texture.uses);
    if (layout.aspects() == Aspect::color)
        vk.CmdClearColorImage(setup, texture.image, VK_IMAGE_LAYOUT_GENERAL, &nothing.color, 1, &all);
    else
        vk.CmdClearDepthStencilImage(setup, texture.image, VK_IMAGE_LAYOUT_GENERAL, &nothing.depthStencil, 1, &all);
}

VkCommandBuffer CommandStream::hoisted_transfer(Uses* source, Uses& destination)
{
    const VkCommandBuffer setup = setup_commands();
    Use& written = destination.of(timeline);
    Use* read = source ? &source->of(timeline) : nullptr;
    if (written.last == setup_stamp_ || (read && read->write == setup_stamp_))
        record_barrier(setup);
    if (read)
        read->last = std::max<u64>(read->last, setup_stamp_);
    written.last = setup_stamp_;
    written.write = setup_stamp_;
    return setup;
}

VkCommandBuffer CommandStream::ordered_transfer(Uses* source, Uses& destination)
{
    if (destination.of(timeline).last == stamp || (source && source->of(timeline).write == stamp))
        barrier();
    write(destination);
    if (source)
        keep_alive(*source);
    note_work();
    return commands();
}

VkDescriptorSet CommandStream::allocate_set(VkDescriptorSetLayout layout)
{
    Batch& batch = batches_.back();
    const u32 pool = batch.sets_allocated / sets_in_a_pool;
    if (pool == batch.descriptor_pools.size())
        batch.descriptor_pools.push_back(create_descriptor_pool(device));
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           batch.descriptor_pools[pool], 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vk.AllocateDescriptorSets(device.handle, &info, &set));
    ++batch.sets_allocated;
    weight += 32 << 10;
    return set;
}

// Each command buffer ends with a barrier, so the next, from whichever context, starts with no hazard.
void CommandStream::submit()
{
    commands();
    stamp = end_of_batch(stamp);
    VkCommandBufferSubmitInfo buffers[2];
    u32 count = 0;
    VkResult result = VK_SUCCESS;
    for (const VkCommandBuffer buffer : batches_.back().buffers) {
        if (buffer != main_ && !has_setup_)
            continue;
        record_barrier(buffer, buffer == main_);
        result = std::min(result, vk.EndCommandBuffer(buffer));
        buffers[count++] = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, buffer};
    }
    const VkSemaphoreSubmitInfo signal{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, timeline.semaphore, stamp,
                                       VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                       .commandBufferInfoCount = count,
                       .pCommandBufferInfos = buffers,
                       .signalSemaphoreInfoCount = 1,
                       .pSignalSemaphoreInfos = &signal};
    if (result == VK_SUCCESS)
        result = screen_.device.submit(info);
    if (result != VK_SUCCESS) {
        // The work is lost, but whoever waits for it must still wake.
        info.commandBufferInfoCount = 0;
        screen_.device.submit(info);
    }
    timeline.submitted = batches_.back().last_stamp = stamp;
    begin_batch();
    check(result);
}

} // namespace eka::zink
