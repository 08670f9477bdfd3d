#include "gallium/zink_compat/pipeline_cache.h"

#include <algorithm>

namespace eka::zink {
namespace {

std::string_view bytes_of(const PipelineKey& key)
{
    static_assert(std::has_unique_object_representations_v<PipelineKey>);
    return {reinterpret_cast<const char*>(&key), sizeof key};
}

} // namespace

PipelineCache::~PipelineCache()
{
    for (const auto& [key, state] : states_) {
        device_.vk.DestroyPipeline(device_.handle, state->input_library, nullptr);
        device_.vk.DestroyPipeline(device_.handle, state->output_library, nullptr);
    }
    for (const auto& [bindings, layout] : layouts_) {
        device_.vk.DestroyPipelineLayout(device_.handle, layout.handle, nullptr);
        device_.vk.DestroyDescriptorSetLayout(device_.handle, layout.push_set, nullptr);
        device_.vk.DestroyDescriptorSetLayout(device_.handle, layout.pooled_set, nullptr);
    }
}

VkDescriptorSetLayout PipelineCache::create_set_layout(std::span<const Binding> bindings, bool pushed) const
{
    std::vector<VkDescriptorSetLayoutBinding> entries;
    for (const Binding& binding : bindings)
        entries.push_back(
            {static_cast<u32>(entries.size()), descriptor_type(binding.kind), 1, vulkan_stage(binding.stage)});
    return device_.create(device_.vk.CreateDescriptorSetLayout,
                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                           .flags = pushed ? VkFlags{VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR} : 0,
                           .bindingCount = static_cast<u32>(entries.size()),
                           .pBindings = entries.data()});
}

const Layout& PipelineCache::layout(const std::vector<Binding>& bindings)
{
    const std::lock_guard lock(mutex_);
    if (const auto found = layouts_.find(bindings); found != layouts_.end())
        return found->second;

    Layout layout{bindings};
    for (u32 kind = 0; kind < binding_kind_count; ++kind)
        layout.starts[kind + 1] =
            layout.starts[kind] + std::ranges::count(bindings, static_cast<BindingKind>(kind), &Binding::kind);
    layout.pushed = std::min<u32>(bindings.size(), device_.features.push_descriptors);

    std::vector<VkDescriptorSetLayout> sets;
    if (layout.pushed)
        sets.push_back(layout.push_set = create_set_layout(std::span(bindings).first(layout.pushed), true));
    if (bindings.size() > layout.pushed)
        sets.push_back(layout.pooled_set = create_set_layout(std::span(bindings).subspan(layout.pushed), false));
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof(PushConstants)};
    layout.handle = device_.create(device_.vk.CreatePipelineLayout,
                                   {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                    .setLayoutCount = static_cast<u32>(sets.size()),
                                    .pSetLayouts = sets.data(),
                                    .pushConstantRangeCount = !layout.of_kind(BindingKind::counter_buffer).empty(),
                                    .pPushConstantRanges = &constants});
    return layouts_.emplace(bindings, std::move(layout)).first->second;
}

const PipelineState& PipelineCache::state(const PipelineKey& key)
{
    const std::lock_guard lock(mutex_);
    if (const auto found = states_.find(bytes_of(key)); found != states_.end())
        return *found->second;

    auto state = std::make_unique<PipelineState>(PipelineState{key});
    if (device_.features.pipeline_libraries) {
        state->input_library =
            create_pipeline(device_, key, VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT);
        state->output_library =
            create_pipeline(device_, key, VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT);
    }
    const std::string_view bytes = bytes_of(state->key);
    return *states_.emplace(bytes, std::move(state)).first->second;
}

} // namespace eka::zink
