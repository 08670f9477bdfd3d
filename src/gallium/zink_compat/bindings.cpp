#include "gallium/zink_compat/bindings.h"

#include "gallium/zink_compat/screen.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace eka::zink {
namespace {

using pipe::Dirty;

// Shaders load whole vectors from uniform buffers. Every buffer's storage is padded at least this much.
constexpr u64 uniform_granularity = 16;
constexpr u64 zeros_size = 4096;

} // namespace

Bindings::Bindings(Screen& screen, CommandStream& stream, pipe::UploadRing& ring)
    : stream_(stream), ring_(ring), uniform_alignment_(screen.caps.uniform_buffer_alignment),
      zeros_(std::static_pointer_cast<Buffer>(screen.create_buffer(2 * zeros_size, pipe::BufferUsage::immutable))),
      zero_texels_(zeros_, Format::rgba8_unorm, 0, 4)
{
}

void Bindings::forget()
{
    layout_ = nullptr;
    vertex_buffers_ = {};
}

Dirty Bindings::change_layout(const Layout& layout)
{
    layout_ = &layout;
    changed_ = low_bits(layout.pushed) | u64{layout.pooled_set != VK_NULL_HANDLE} << pooled_bit |
               u64{!layout.of_kind(BindingKind::counter_buffer).empty()} << push_constants_bit;
    return (resource_groups & ~Dirty::vertex_buffers) | Dirty::constants;
}

inline void Bindings::set_buffer(const Binding& binding, const VkDescriptorBufferInfo& info)
{
    const u32 index = index_of(binding);
    VkDescriptorBufferInfo& held = descriptors_[index].buffer;
    if (held.offset != info.offset || held.buffer != info.buffer || held.range != info.range) {
        held = info;
        mark(index);
    }
}

VkDescriptorBufferInfo Bindings::absent_buffer()
{
    stream_.keep_alive(zeros_->uses);
    return {zeros_->storage.buffer, zeros_->storage.offset, zeros_size};
}

inline void Bindings::gather_constants(const pipe::State& state)
{
    std::span<const std::byte> copied;
    VkDescriptorBufferInfo info{};
    for (const Binding& binding : layout_->of_kind(BindingKind::constants)) {
        const std::span<const std::byte> constants = state.stages[binding.stage].constants;
        if (constants.empty()) [[unlikely]] {
            set_buffer(binding, absent_buffer());
            continue;
        }
        if (constants.data() != copied.data() || constants.size() > copied.size()) {
            const u64 size = align_up(constants.size(), uniform_granularity);
            const pipe::Transient space = ring_.allocate(size, uniform_alignment_);
            std::memcpy(space.data, constants.data(), constants.size());
            const Allocation& storage = static_cast<Buffer*>(space.buffer)->storage;
            info = {storage.buffer, storage.offset + space.offset, size};
            copied = constants;
        }
        set_buffer(binding, info);
    }
}

inline void Bindings::gather_uniform_buffers(const pipe::State& state)
{
    for (const Binding& binding : layout_->of_kind(BindingKind::uniform_buffer)) {
        const pipe::BufferRange& range = state.stages[binding.stage].uniform_buffers[binding.slot];
        auto* buffer = static_cast<Buffer*>(range.buffer);
        if (!buffer || !range.size) [[unlikely]] {
            set_buffer(binding, absent_buffer());
            continue;
        }
        stream_.read(buffer->uses);
        const u64 size =
            std::min<u64>(align_up(range.size, uniform_granularity), stream_.device.limits.maxUniformBufferRange);
        set_buffer(binding, {buffer->storage.buffer, buffer->storage.offset + range.offset, size});
    }
}

inline void Bindings::gather_textures(const pipe::State& state)
{
    for (const Binding& binding : layout_->of_kind(BindingKind::texture)) {
        const pipe::TextureBinding& bound = state.stages[binding.stage].textures[binding.slot];
        const auto& view = static_cast<const ImageView&>(*bound.view);
        auto& sampler = static_cast<Sampler&>(*bound.sampler);
        stream_.read(*view.texture);
        stream_.keep_alive(sampler.uses);
        VkDescriptorImageInfo& held = descriptors_[index_of(binding)].image;
        const VkSampler filter = view.filterable ? sampler.handle : sampler.unfiltered();
        if (held.imageView != view.handle || held.sampler != filter) {
            held = {filter, view.handle, VK_IMAGE_LAYOUT_GENERAL};
            mark(index_of(binding));
        }
    }
    for (const Binding& binding : layout_->of_kind(BindingKind::texel_buffer)) {
        auto* view = static_cast<BufferView*>(state.stages[binding.stage].textures[binding.slot].view);
        if ((!view || !view->handle()) && !stream_.device.features.null_descriptors)
            view = &zero_texels_;
        const VkBufferView handle = view ? view->handle() : VK_NULL_HANDLE;
        if (view) {
            stream_.read(view->buffer->uses);
            stream_.keep_alive(view->uses);
        }
        if (std::exchange(descriptors_[index_of(binding)].texel_buffer, handle) != handle)
            mark(index_of(binding));
    }
}

// A counter buffer may start at any word, so its binding is rounded down and the shader adds the remainder.
void Bindings::gather_storage(const Binding& binding, const pipe::BufferRange& range)
{
    const VkPhysicalDeviceLimits& limits = stream_.device.limits;
    auto* buffer = static_cast<Buffer*>(range.buffer);
    u64 remainder = 0;
    if (buffer && range.size) {
        remainder = range.offset % limits.minStorageBufferOffsetAlignment;
        stream_.write(buffer->uses, true);
        buffer->written_end = std::max(buffer->written_end, range.offset + range.size);
        set_buffer(binding, {buffer->storage.buffer, buffer->storage.offset + range.offset - remainder,
                             std::min<u64>(range.size + remainder, limits.maxStorageBufferRange)});
    } else if (stream_.device.features.null_descriptors) {
        set_buffer(binding, {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE});
    } else {
        VkDescriptorBufferInfo scratch = absent_buffer();
        scratch.offset += zeros_size;
        set_buffer(binding, scratch);
    }
    const auto words = static_cast<u8>(remainder / 4);
    if (binding.kind == BindingKind::counter_buffer &&
        std::exchange(push_constants_.counter_offsets[binding.stage][binding.slot], words) != words)
        changed_ |= u64{1} << push_constants_bit;
}

inline void Bindings::bind_vertex_buffers(const pipe::State& state)
{
    u32 changed = 0;
    for (u32 index = 0; index < state.vertex_layout.buffer_count; ++index) {
        auto* buffer = static_cast<Buffer*>(state.vertex_buffers[index].buffer);
        u64 offset = state.vertex_buffers[index].offset;
        if (!buffer || offset >= buffer->size) [[unlikely]] {
            buffer = zeros_.get();
            offset = 0;
        }
        stream_.read(buffer->uses);
        offset += buffer->storage.offset;
        changed |= u32{vertex_offsets_[index] != offset || vertex_buffers_[index] != buffer->storage.buffer} << index;
        vertex_buffers_[index] = buffer->storage.buffer;
        vertex_offsets_[index] = offset;
    }
    if (changed) {
        const u32 first = std::countr_zero(changed);
        stream_.vk.CmdBindVertexBuffers(stream_.commands(), first, std::bit_width(changed) - first,
                                        &vertex_buffers_[first], &vertex_offsets_[first]);
    }
}

void Bindings::gather(const pipe::State& state, Dirty dirty)
{
    if (has_any(dirty, Dirty::constants))
        gather_constants(state);
    if (has_any(dirty, Dirty::uniform_buffers))
        gather_uniform_buffers(state);
    if (has_any(dirty, Dirty::textures))
        gather_textures(state);
    if (has_any(dirty, Dirty::vertex_buffers | Dirty::vertex_layout))
        bind_vertex_buffers(state);
    if (has_any(dirty, Dirty::counter_buffers | Dirty::storage_buffers)) {
        for (const Binding& binding : layout_->of_kind(BindingKind::counter_buffer))
            gather_storage(binding, state.stages[binding.stage].counter_buffers[binding.slot]);
        for (const Binding& binding : layout_->of_kind(BindingKind::storage_buffer))
            gather_storage(binding, state.stages[binding.stage].storage_buffers[binding.slot]);
    }
}

// Vulkan reads only the pointer that suits the type.
inline VkWriteDescriptorSet Bindings::describe_write(u32 index, VkDescriptorSet set, u32 binding) const
{
    const Descriptor& descriptor = descriptors_[index];
    return {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            nullptr,
            set,
            binding,
            0,
            1,
            descriptor_type(layout_->bindings[index].kind),
            &descriptor.image,
            &descriptor.buffer,
            &descriptor.texel_buffer};
}

void Bindings::record_descriptors()
{
    const Functions& vk = stream_.vk;
    const VkCommandBuffer commands = stream_.commands();
    VkWriteDescriptorSet writes[max_bindings];
    u32 count = 0;
    for (const u32 index : SetBits(static_cast<u32>(changed_)))
        writes[count++] = describe_write(index, VK_NULL_HANDLE, index);
    if (count)
        vk.CmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_->handle, 0, count, writes);

    if (changed_ >> pooled_bit & 1) [[unlikely]] {
        const VkDescriptorSet set = stream_.allocate_set(layout_->pooled_set);
        for (count = 0; layout_->pushed + count < layout_->bindings.size(); ++count)
            writes[count] = describe_write(layout_->pushed + count, set, count);
        vk.UpdateDescriptorSets(stream_.device.handle, count, writes, 0, nullptr);
        vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_->handle, layout_->pushed != 0, 1,
                                 &set, 0, nullptr);
    }
    if (changed_ >> push_constants_bit & 1) [[unlikely]]
        vk.CmdPushConstants(commands, layout_->handle, VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof push_constants_,
                            &push_constants_);
    changed_ = 0;
}

} // namespace eka::zink
