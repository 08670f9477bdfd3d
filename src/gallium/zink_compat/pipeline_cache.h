// The parts of pipelines that programs share. Equal ones have one address for the screen's life, so a draw compares
// pointers.
#pragma once

#include "gallium/zink_compat/compiler/program_interface.h"
#include "gallium/zink_compat/pipeline.h"

#include <map>
#include <unordered_map>

namespace eka::zink {

struct Layout {
    std::span<const Binding> of_kind(BindingKind kind) const
    {
        return {bindings.data() + starts[static_cast<u32>(kind)], bindings.data() + starts[static_cast<u32>(kind) + 1]};
    }

    std::vector<Binding> bindings;
    std::array<u32, binding_kind_count + 1> starts{};
    u32 pushed = 0; // The bindings after these are in pooled_set.
    VkPipelineLayout handle = VK_NULL_HANDLE;
    VkDescriptorSetLayout push_set = VK_NULL_HANDLE, pooled_set = VK_NULL_HANDLE;
};

struct PipelineState {
    PipelineKey key;
    VkPipeline input_library = VK_NULL_HANDLE, output_library = VK_NULL_HANDLE;
};

constexpr VkDescriptorType descriptor_type(BindingKind kind)
{
    constexpr VkDescriptorType types[] = {
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,         VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,         VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    return types[static_cast<u32>(kind)];
}

// Vulkan's stage bits are in the order of nir's stages.
constexpr VkShaderStageFlagBits vulkan_stage(nir::Stage stage)
{
    return static_cast<VkShaderStageFlagBits>(1 << static_cast<u32>(stage));
}

class PipelineCache {
public:
    explicit PipelineCache(const Device& device) : device_(device) {}
    ~PipelineCache();

    const Layout& layout(const std::vector<Binding>& bindings);
    const PipelineState& state(const PipelineKey& key);

private:
    VkDescriptorSetLayout create_set_layout(std::span<const Binding> bindings, bool pushed) const;

    const Device& device_;
    std::mutex mutex_;
    std::map<std::vector<Binding>, Layout> layouts_;
    std::unordered_map<std::string_view, std::unique_ptr<PipelineState>> states_; // By the bytes of their keys.
};

} // namespace eka::zink
