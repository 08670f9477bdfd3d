// A context's batches. Each has a main command buffer, and a set-up buffer that runs before it: a transfer to
// something that the main one has not yet used goes there, and so does not split a render pass.
#pragma once

#include "gallium/zink_compat/resources.h"

namespace eka::zink {

class CommandStream {
public:
    explicit CommandStream(Screen& screen);
    // Waits for the device. The owner submits first.
    ~CommandStream();

    // The main command buffer, with every earlier draw recorded in it.
    VkCommandBuffer commands()
    {
        if (draw_count_)
            record_draws();
        return main_;
    }
    VkCommandBuffer setup_commands();

    // Draws that follow one another with no command between become one. `base_vertex` only matters when indexed.
    void add_draw(u32 first, u32 count, i32 base_vertex)
    {
        draws_[draw_count_++] = {first, count, base_vertex};
        if (draw_count_ == draw_limit_) [[unlikely]]
            record_draws();
    }
    void set_indexed(bool indexed)
    {
        if (indexed != indexed_) {
            commands();
            indexed_ = indexed;
        }
    }

    // These note a use at the present stamp, and raise `hazard` if a barrier has to come before it.
    void read(Uses& uses)
    {
        Use& use = uses.of(timeline);
        // What shaders store is ordered by the program's own barriers.
        hazard |= use.write == stamp && !use.written_by_shader;
        use.last = stamp;
    }
    void read(Texture& texture)
    {
        initialize(texture);
        read(texture.uses);
    }
    void write(Uses& uses, bool by_shader = false);
    void keep_alive(Uses& uses) { uses.of(timeline).last = stamp; }

    // Gives a new texture its layout, and zeroes it unless it is about to be filled.
    void initialize(Texture& texture, bool zero = true)
    {
        if (!texture.initialized.load(std::memory_order_relaxed)) [[unlikely]]
            record_initialization(texture, zero);
    }

    // Whether a transfer may go ahead of the main command buffer.
    bool can_hoist(Uses* source, Uses& destination)
    {
        return destination.of(timeline).last <= setup_stamp_ && (!source || source->of(timeline).write <= setup_stamp_);
    }
    // The command buffer for a transfer, after any barrier that it needs. No render pass may be open for the second.
    VkCommandBuffer hoisted_transfer(Uses* source, Uses& destination);
    VkCommandBuffer ordered_transfer(Uses* source, Uses& destination);

    // Says that the main command buffer has work since its last barrier.
    void note_work() { has_work_ = needs_barrier_ = true; }
    // Orders everything before it against everything after. Outside a render pass.
    void barrier();
    VkDescriptorSet allocate_set(VkDescriptorSetLayout layout);

    // For when something waits on the present stamp, although no command may have been recorded.
    void require_submission() { has_work_ = true; }
    bool has_work() const { return has_work_; }
    void submit();

    const Device& device;
    const Functions& vk;
    Timeline& timeline;
    u64 stamp = 0;
    bool hazard = false;
    // Roughly the bytes that the batch keeps alive, so that the context can submit before they mount up.
    u64 weight = 0;

private:
    struct Batch {
        VkCommandPool pool = VK_NULL_HANDLE;
        std::array<VkCommandBuffer, 2> buffers{}; // Set-up, then main.
        std::vector<VkDescriptorPool> descriptor_pools;
        u32 sets_allocated = 0;
        u64 last_stamp = 0;
    };

    void begin_batch();
    void begin(VkCommandBuffer buffer) const;
    void record_draws();
    void record_barrier(VkCommandBuffer buffer, bool for_host = false) const;
    void record_initialization(Texture& texture, bool zero);

    VkCommandBuffer main_ = nullptr;
    u32 draw_count_ = 0;
    const u32 draw_limit_;
    bool indexed_ = false, has_work_ = false, has_setup_ = false, needs_barrier_ = false;
    u64 setup_stamp_ = 0;
    std::array<VkMultiDrawIndexedInfoEXT, 256> draws_;
    Screen& screen_;
    std::deque<Batch> batches_; // Oldest first; the last is being recorded.
};

} // namespace eka::zink
