#include "gallium/zink_compat/pipeline.h"

#include "gallium/zink_compat/formats.h"

namespace eka::zink {
namespace {

std::vector<VkDynamicState> dynamic_states(const Features& features)
{
    std::vector<VkDynamicState> states = {
        VK_DYNAMIC_STATE_VIEWPORT,
        VK_DYNAMIC_STATE_SCISSOR,
        VK_DYNAMIC_STATE_LINE_WIDTH,
        VK_DYNAMIC_STATE_DEPTH_BIAS,
        VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
        VK_DYNAMIC_STATE_BLEND_CONSTANTS,
        VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
        VK_DYNAMIC_STATE_STENCIL_WRITE_MASK,
        VK_DYNAMIC_STATE_STENCIL_REFERENCE,
        VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
        VK_DYNAMIC_STATE_STENCIL_OP,
        VK_DYNAMIC_STATE_CULL_MODE,
        VK_DYNAMIC_STATE_FRONT_FACE,
        VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY,
        VK_DYNAMIC_STATE_PRIMITIVE_RESTART_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
        VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE,
    };
    const auto add = [&](bool supported, std::initializer_list<VkDynamicState> more) {
        if (supported)
            states.insert(states.end(), more);
    };
    add(features.dynamic_vertex_input, {VK_DYNAMIC_STATE_VERTEX_INPUT_EXT});
    add(features.line_rasterization, {VK_DYNAMIC_STATE_LINE_STIPPLE_EXT});
    if (!features.dynamic_state3)
        return states;
    add(true,
        {VK_DYNAMIC_STATE_POLYGON_MODE_EXT, VK_DYNAMIC_STATE_DEPTH_CLAMP_ENABLE_EXT, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT,
         VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT, VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT,
         VK_DYNAMIC_STATE_LOGIC_OP_EXT, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT,
         VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT});
    add(features.movable_samples,
        {VK_DYNAMIC_STATE_SAMPLE_LOCATIONS_EXT, VK_DYNAMIC_STATE_SAMPLE_LOCATIONS_ENABLE_EXT});
    add(features.core.alphaToOne, {VK_DYNAMIC_STATE_ALPHA_TO_ONE_ENABLE_EXT});
    add(features.provoking_vertex, {VK_DYNAMIC_STATE_PROVOKING_VERTEX_MODE_EXT});
    add(features.line_rasterization,
        {VK_DYNAMIC_STATE_LINE_RASTERIZATION_MODE_EXT, VK_DYNAMIC_STATE_LINE_STIPPLE_ENABLE_EXT});
    return states;
}

// Each of these points into itself, and so is only ever a local.
struct VertexInputInfo {
    explicit VertexInputInfo(const VertexInput& input)
    {
        for (u32 location = 0; location < input.attribute_count; ++location) {
            const pipe::VertexAttribute& attribute = input.attributes[location];
            attributes[location] = {location, attribute.buffer, vulkan_format(attribute.format), attribute.offset};
        }
        for (u32 buffer = 0; buffer < input.buffer_count; ++buffer) {
            const pipe::VertexStep& step = input.steps[buffer];
            buffers[buffer] = {buffer, step.stride, static_cast<VkVertexInputRate>(step.divisor != 0)};
            if (step.divisor > 1)
                divisors[divisor_info.vertexBindingDivisorCount++] = {buffer, step.divisor};
        }
        info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .pNext = divisor_info.vertexBindingDivisorCount ? &divisor_info : nullptr,
                .vertexBindingDescriptionCount = input.buffer_count,
                .pVertexBindingDescriptions = buffers,
                .vertexAttributeDescriptionCount = input.attribute_count,
                .pVertexAttributeDescriptions = attributes};
    }

    VkVertexInputAttributeDescription attributes[pipe::max_vertex_attributes];
    VkVertexInputBindingDescription buffers[pipe::max_vertex_buffers];
    VkVertexInputBindingDivisorDescriptionEXT divisors[pipe::max_vertex_buffers];
    VkPipelineVertexInputDivisorStateCreateInfoEXT divisor_info{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT, nullptr, 0, divisors};
    VkPipelineVertexInputStateCreateInfo info;
};

struct RasterInfo {
    RasterInfo(const Features& features, const FixedState& fixed)
        : provoking{VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, nullptr,
                    fixed.provoking_vertex},
          lines{VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
                features.provoking_vertex ? &provoking : nullptr,
                fixed.line_mode,
                fixed.line_stipple,
                1,
                0xffff},
          info{.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
               .pNext = features.line_rasterization ? &lines : lines.pNext,
               .depthClampEnable = fixed.depth_clamp,
               .polygonMode = fixed.polygon_mode,
               .lineWidth = 1},
          viewport{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                   .pNext = features.depth_clip_control ? &clip_control : nullptr,
                   .viewportCount = 1,
                   .scissorCount = 1}
    {
    }

    VkPipelineRasterizationProvokingVertexStateCreateInfoEXT provoking;
    VkPipelineRasterizationLineStateCreateInfoEXT lines;
    VkPipelineRasterizationStateCreateInfo info;
    VkPipelineViewportDepthClipControlCreateInfoEXT clip_control{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT, nullptr, true};
    VkPipelineViewportStateCreateInfo viewport;
};

struct OutputInfo {
    OutputInfo(const TargetFormats& formats, const FixedState& fixed)
        : blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                .logicOpEnable = fixed.logic_op_enabled,
                .logicOp = fixed.logic_op,
                .attachmentCount = formats.color_count,
                .pAttachments = targets},
          multisample{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(formats.samples),
                      .pSampleMask = &fixed.sample_mask,
                      .alphaToCoverageEnable = fixed.alpha_to_coverage,
                      .alphaToOneEnable = fixed.alpha_to_one}
    {
        for (u32 target = 0; target < formats.color_count; ++target) {
            const auto& [src_color, dst_color, color_op, src_alpha, dst_alpha, alpha_op] =
                fixed.blend_equations[target];
            targets[target] = {
                fixed.blend_enables[target], src_color, dst_color, color_op, src_alpha, dst_alpha, alpha_op,
                fixed.write_masks[target]};
        }
    }

    VkPipelineColorBlendAttachmentState targets[pipe::max_color_targets];
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineMultisampleStateCreateInfo multisample;
};

VkPipeline create(const Device& device, const VkGraphicsPipelineCreateInfo& info)
{
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(device.vk.CreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return pipeline;
}

} // namespace

VkPipeline create_pipeline(const Device& device, const PipelineKey& key, VkGraphicsPipelineLibraryFlagsEXT parts,
                           VkPipelineLayout layout, std::span<const VkPipelineShaderStageCreateInfo> stages)
{
    const VertexInputInfo vertex_input(key.vertex_input);
    const RasterInfo raster(device.features, key.fixed);
    const OutputInfo output(key.targets, key.fixed);
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, key.topology};
    const VkPipelineDepthStencilStateCreateInfo tests{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const std::vector<VkDynamicState> states = dynamic_states(device.features);
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   static_cast<u32>(states.size()), states.data()};
    const VkGraphicsPipelineLibraryCreateInfoEXT library{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
                                                         nullptr, parts};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .pNext = parts ? &library : nullptr,
                                                  .colorAttachmentCount = key.targets.color_count,
                                                  .pColorAttachmentFormats = key.targets.colors.data(),
                                                  .depthAttachmentFormat = key.targets.depth,
                                                  .stencilAttachmentFormat = key.targets.stencil};

    VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                      .pNext = &rendering,
                                      .flags = parts ? VkFlags{VK_PIPELINE_CREATE_LIBRARY_BIT_KHR} : 0,
                                      .stageCount = static_cast<u32>(stages.size()),
                                      .pStages = stages.data(),
                                      .pDynamicState = &dynamic,
                                      .layout = layout};
    const auto includes = [&](VkGraphicsPipelineLibraryFlagsEXT part) { return !parts || parts & part; };
    if (includes(VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT)) {
        info.pVertexInputState = &vertex_input.info;
        info.pInputAssemblyState = &assembly;
    }
    if (includes(VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT)) {
        info.pViewportState = &raster.viewport;
        info.pRasterizationState = &raster.info;
    }
    if (includes(VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT))
        info.pDepthStencilState = &tests;
    if (includes(VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT)) {
        info.pMultisampleState = &output.multisample;
        info.pColorBlendState = &output.blend;
    }
    return create(device, info);
}

VkPipeline link_pipeline(const Device& device, VkPipelineLayout layout, std::span<const VkPipeline> libraries)
{
    const VkPipelineLibraryCreateInfoKHR parts{VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, nullptr,
                                               static_cast<u32>(libraries.size()), libraries.data()};
    return create(device,
                  {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, .pNext = &parts, .layout = layout});
}

} // namespace eka::zink
