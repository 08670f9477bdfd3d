// A physical device: what it offers, what Eka cannot do without, and what to ask for when opening it.
#pragma once

#include "util/integers.h"

#include <string>
#include <vector>
#include <vulkan/vulkan_core.h>

namespace eka::zink {

// What is optional. docs/zink_compat.md says what happens without each.
struct Features {
    VkPhysicalDeviceFeatures core{};
    bool pipeline_libraries = false; // Only together with the next two, since libraries are built before any draw.
    bool dynamic_state3 = false;     // All of FixedState.
    bool dynamic_vertex_input = false;
    bool any_dynamic_topology = false;
    bool depth_clip_control = false;
    bool provoking_vertex = false;
    bool line_rasterization = false; // Bresenham lines, stippled or not.
    bool smooth_lines = false;
    bool rectangular_lines = false;
    bool byte_indices = false;
    bool list_restart = false;
    bool custom_border_color = false;
    bool non_seamless_cubes = false;
    bool mirror_clamp = false;
    bool null_descriptors = false;
    bool primitives_generated = false;
    bool stencil_export = false;
    bool calibrated_timestamps = false;
    VkSampleCountFlags movable_samples = 0; // The counts whose locations can change between draws.
    u32 push_descriptors = 0;
    u32 merged_draws = 1;
};

class Adapter {
public:
    // Extensions that `hidden` names, separated by spaces, count as absent.
    explicit Adapter(VkPhysicalDevice physical_device, std::string_view hidden = {});
    Adapter(const Adapter&) = delete; // The feature chain points into it.

    VkResult create_device(VkDevice& device) const;

    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceMemoryProperties memory{};
    Features features;
    u32 queue_family = 0;
    u32 timestamp_bits = 0;
    u64 max_allocation_size = 0;
    std::string missing; // Empty when the device is usable.

private:
    void require(bool present, const char* name);
    void find_queue();
    void find_extensions(std::string_view hidden);
    void choose_core_features();
    void choose_extension_features();
    void read_limits();

    std::vector<const char*> extensions_;
    void* chain_ = nullptr; // The extensions' structures below, as the device filled them in.
    VkPhysicalDeviceVulkan11Features wanted11_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
    VkPhysicalDeviceVulkan12Features wanted12_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features wanted13_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceTransformFeedbackFeaturesEXT transform_feedback_{};
    VkPhysicalDeviceVertexAttributeDivisorFeaturesEXT divisor_{};
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries_{};
    VkPhysicalDeviceExtendedDynamicState2FeaturesEXT dynamic2_{};
    VkPhysicalDeviceExtendedDynamicState3FeaturesEXT dynamic3_{};
    VkPhysicalDeviceVertexInputDynamicStateFeaturesEXT vertex_input_{};
    VkPhysicalDeviceDepthClipControlFeaturesEXT clip_control_{};
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking_{};
    VkPhysicalDeviceLineRasterizationFeaturesEXT lines_{};
    VkPhysicalDeviceIndexTypeUint8FeaturesEXT byte_indices_{};
    VkPhysicalDevicePrimitiveTopologyListRestartFeaturesEXT list_restart_{};
    VkPhysicalDeviceCustomBorderColorFeaturesEXT border_{};
    VkPhysicalDeviceBorderColorSwizzleFeaturesEXT border_swizzle_{};
    VkPhysicalDeviceNonSeamlessCubeMapFeaturesEXT cubes_{};
    VkPhysicalDeviceRobustness2FeaturesEXT robustness_{};
    VkPhysicalDevicePrimitivesGeneratedQueryFeaturesEXT generated_{};
    VkPhysicalDeviceMultiDrawFeaturesEXT multi_draw_{};
};

} // namespace eka::zink
