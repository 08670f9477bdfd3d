// The buffers and textures that a draw reaches. Gathering notes their use and finds what differs from the command
// buffer's bindings; recording then sends only that.
#pragma once

#include "gallium/auxiliary/upload_ring.h"
#include "gallium/zink_compat/command_stream.h"
#include "gallium/zink_compat/pipeline_cache.h"

namespace eka::zink {

class Bindings {
public:
    // The groups that point at buffers, and those that point at anything.
    static constexpr pipe::Dirty buffer_groups = pipe::Dirty::vertex_buffers | pipe::Dirty::uniform_buffers |
                                                 pipe::Dirty::counter_buffers | pipe::Dirty::storage_buffers;
    static constexpr pipe::Dirty resource_groups = buffer_groups | pipe::Dirty::textures;

    Bindings(Screen& screen, CommandStream& stream, pipe::UploadRing& ring);

    // For a new command buffer.
    void forget();
    // Returns the groups that have to be gathered for it.
    pipe::Dirty set_layout(const Layout& layout)
    {
        return &layout == layout_ ? pipe::Dirty::none : change_layout(layout);
    }
    void gather(const pipe::State& state, pipe::Dirty dirty);
    void record()
    {
        if (changed_)
            record_descriptors();
    }
    // Whether a texture binding may lead to a buffer.
    bool has_texel_buffers() const { return layout_ && !layout_->of_kind(BindingKind::texel_buffer).empty(); }

private:
    union Descriptor {
        VkDescriptorBufferInfo buffer;
        VkDescriptorImageInfo image;
        VkBufferView texel_buffer;
    };
    static constexpr u32 max_bindings = nir::stage_count * (pipe::max_uniform_buffers + pipe::max_textures +
                                                            pipe::max_counter_buffers + pipe::max_storage_buffers);
    // In changed_, after the bits for the pushed bindings.
    static constexpr u32 pooled_bit = 32, push_constants_bit = 33;

    pipe::Dirty change_layout(const Layout& layout);
    u32 index_of(const Binding& binding) const { return static_cast<u32>(&binding - layout_->bindings.data()); }
    void mark(u32 index) { changed_ |= u64{1} << (index < layout_->pushed ? index : pooled_bit); }
    void set_buffer(const Binding& binding, const VkDescriptorBufferInfo& info);
    VkDescriptorBufferInfo absent_buffer();
    void gather_constants(const pipe::State& state);
    void gather_uniform_buffers(const pipe::State& state);
    void gather_textures(const pipe::State& state);
    void gather_storage(const Binding& binding, const pipe::BufferRange& range);
    void bind_vertex_buffers(const pipe::State& state);
    VkWriteDescriptorSet describe_write(u32 index, VkDescriptorSet set, u32 binding) const;
    void record_descriptors();

    CommandStream& stream_;
    pipe::UploadRing& ring_;
    const Layout* layout_ = nullptr;
    u64 changed_ = 0;
    const u32 uniform_alignment_;
    std::array<VkBuffer, pipe::max_vertex_buffers> vertex_buffers_{};
    std::array<VkDeviceSize, pipe::max_vertex_buffers> vertex_offsets_{};
    PushConstants push_constants_;
    std::array<Descriptor, max_bindings> descriptors_{};
    // Stand in for what is unbound.
    std::shared_ptr<Buffer> zeros_;
    BufferView zero_texels_;
};

} // namespace eka::zink
