// Builds whole pipelines, and libraries for their parts, from one description.
#pragma once

#include "gallium/pipe/state.h"
#include "gallium/zink_compat/device.h"

namespace eka::zink {

// What only extended dynamic state 3 makes dynamic.
struct FixedState {
    VkPolygonMode polygon_mode{};
    VkProvokingVertexModeEXT provoking_vertex{};
    VkLineRasterizationModeEXT line_mode{};
    VkBool32 line_stipple = false, depth_clamp = false;
    VkBool32 alpha_to_coverage = false, alpha_to_one = false;
    VkSampleMask sample_mask = 0;
    VkBool32 logic_op_enabled = false;
    VkLogicOp logic_op{};
    std::array<VkBool32, pipe::max_color_targets> blend_enables{};
    std::array<VkColorBlendEquationEXT, pipe::max_color_targets> blend_equations{};
    std::array<VkColorComponentFlags, pipe::max_color_targets> write_masks{};
};

// Attributes by Vulkan location.
struct VertexInput {
    u32 attribute_count = 0, buffer_count = 0;
    std::array<pipe::VertexAttribute, pipe::max_vertex_attributes> attributes{};
    std::array<pipe::VertexStep, pipe::max_vertex_buffers> steps{};
};

struct TargetFormats {
    u32 color_count = 0;
    std::array<VkFormat, pipe::max_color_targets> colors{};
    VkFormat depth{}, stencil{};
    u32 samples = 1;

    bool operator==(const TargetFormats&) const = default;
};

// All that a pipeline depends on beside its program. What the device keeps dynamic is left at its default.
struct PipelineKey {
    TargetFormats targets;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST; // Any of its class.
    FixedState fixed;
    VertexInput vertex_input;
};

// With no `parts`, a whole pipeline.
VkPipeline create_pipeline(const Device& device, const PipelineKey& key, VkGraphicsPipelineLibraryFlagsEXT parts,
                           VkPipelineLayout layout = VK_NULL_HANDLE,
                           std::span<const VkPipelineShaderStageCreateInfo> stages = {});
VkPipeline link_pipeline(const Device& device, VkPipelineLayout layout, std::span<const VkPipeline> libraries);

} // namespace eka::zink
