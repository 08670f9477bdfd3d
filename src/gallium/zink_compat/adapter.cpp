#include "gallium/zink_compat/adapter.h"

#include <algorithm>
#include <cstring>

namespace eka::zink {
namespace {

template <typename Structure>
void link(void*& chain, Structure& structure)
{
    structure.pNext = chain;
    chain = &structure;
}

} // namespace

Adapter::Adapter(VkPhysicalDevice physical_device, std::string_view hidden) : handle(physical_device)
{
    vkGetPhysicalDeviceProperties(handle, &properties);
    require(properties.apiVersion >= VK_API_VERSION_1_3, "Vulkan 1.3");
    if (!missing.empty())
        return;
    vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    find_queue();
    find_extensions(hidden);
    choose_core_features();
    choose_extension_features();
    read_limits();
}

void Adapter::require(bool present, const char* name)
{
    if (!present)
        missing.append(missing.empty() ? "" : ", ").append(name);
}

void Adapter::find_queue()
{
    u32 count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
    while (queue_family < count && !(families[queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        ++queue_family;
    require(queue_family < count, "a graphics queue");
    timestamp_bits = queue_family < count ? families[queue_family].timestampValidBits : 0;
}

void Adapter::find_extensions(std::string_view hidden)
{
    u32 count = 0;
    vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateDeviceExtensionProperties(handle, nullptr, &count, offered.data());

    const std::string hidden_words = ' ' + std::string(hidden) + ' ';
    const auto enable = [&](const char* name) {
        const bool found = hidden_words.find(' ' + std::string(name) + ' ') == std::string::npos &&
                           std::ranges::any_of(offered, [&](const auto& extension) {
                               return !std::strcmp(extension.extensionName, name);
                           });
        if (found)
            extensions_.push_back(name);
        return found;
    };
    const auto enable_with = [&](const char* name, auto& structure, VkStructureType type) {
        structure.sType = type;
        if (enable(name))
            link(chain_, structure);
    };
#define EKA_EXTENSION(name, structure)                                                                                 \
    enable_with(VK_EXT_##name##_EXTENSION_NAME, structure, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES_EXT)
    EKA_EXTENSION(TRANSFORM_FEEDBACK, transform_feedback_);
    EKA_EXTENSION(VERTEX_ATTRIBUTE_DIVISOR, divisor_);
    EKA_EXTENSION(EXTENDED_DYNAMIC_STATE_2, dynamic2_);
    EKA_EXTENSION(EXTENDED_DYNAMIC_STATE_3, dynamic3_);
    EKA_EXTENSION(VERTEX_INPUT_DYNAMIC_STATE, vertex_input_);
    EKA_EXTENSION(DEPTH_CLIP_CONTROL, clip_control_);
    EKA_EXTENSION(PROVOKING_VERTEX, provoking_);
    EKA_EXTENSION(LINE_RASTERIZATION, lines_);
    EKA_EXTENSION(INDEX_TYPE_UINT8, byte_indices_);
    EKA_EXTENSION(PRIMITIVE_TOPOLOGY_LIST_RESTART, list_restart_);
    EKA_EXTENSION(NON_SEAMLESS_CUBE_MAP, cubes_);
    EKA_EXTENSION(ROBUSTNESS_2, robustness_);
    EKA_EXTENSION(PRIMITIVES_GENERATED_QUERY, generated_);
    EKA_EXTENSION(MULTI_DRAW, multi_draw_);
    EKA_EXTENSION(CUSTOM_BORDER_COLOR, border_);
    if (chain_ == &border_)
        EKA_EXTENSION(BORDER_COLOR_SWIZZLE, border_swizzle_);
    if (enable(VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME))
        EKA_EXTENSION(GRAPHICS_PIPELINE_LIBRARY, libraries_);
#undef EKA_EXTENSION
    features.push_descriptors = enable(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) ? 32 : 0;
    features.stencil_export = enable(VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME);
    features.movable_samples = enable(VK_EXT_SAMPLE_LOCATIONS_EXTENSION_NAME);
    features.calibrated_timestamps = enable(VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME);
}

void Adapter::choose_core_features()
{
    auto offered11 = wanted11_;
    auto offered12 = wanted12_;
    auto offered13 = wanted13_;
    VkPhysicalDeviceFeatures2 offered{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, chain_};
    link(offered.pNext, offered11);
    link(offered.pNext, offered12);
    link(offered.pNext, offered13);
    vkGetPhysicalDeviceFeatures2(handle, &offered);

    // Of Vulkan 1.0's features only robust buffer access has a cost, and GL programs count on it not to crash.
    features.core = offered.features;
#define EKA_REQUIRE(feature) require(features.core.feature, #feature)
    EKA_REQUIRE(independentBlend);
    EKA_REQUIRE(geometryShader);
    EKA_REQUIRE(sampleRateShading);
    EKA_REQUIRE(dualSrcBlend);
    EKA_REQUIRE(depthClamp);
    EKA_REQUIRE(shaderClipDistance);
    EKA_REQUIRE(fragmentStoresAndAtomics);
#undef EKA_REQUIRE
    require(offered11.shaderDrawParameters, "shaderDrawParameters");

    wanted11_.shaderDrawParameters = true;
    wanted12_.timelineSemaphore = wanted12_.hostQueryReset = true;
    wanted12_.samplerMirrorClampToEdge = features.mirror_clamp = offered12.samplerMirrorClampToEdge;
    wanted12_.shaderOutputLayer = offered12.shaderOutputLayer;
    wanted12_.shaderOutputViewportIndex = offered12.shaderOutputViewportIndex;
    wanted13_.dynamicRendering = wanted13_.synchronization2 = wanted13_.maintenance4 = true;
    wanted13_.shaderDemoteToHelperInvocation = wanted13_.robustImageAccess = true;
}

void Adapter::choose_extension_features()
{
    require(transform_feedback_.transformFeedback, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME);
    require(divisor_.vertexAttributeInstanceRateDivisor, VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME);
    robustness_.robustBufferAccess2 = robustness_.robustImageAccess2 = false;

    features.depth_clip_control = clip_control_.depthClipControl;
    features.provoking_vertex = provoking_.provokingVertexLast;
    features.line_rasterization = lines_.bresenhamLines && lines_.stippledBresenhamLines;
    features.smooth_lines = features.line_rasterization && lines_.smoothLines && lines_.stippledSmoothLines;
    features.rectangular_lines =
        features.line_rasterization && lines_.rectangularLines && lines_.stippledRectangularLines;
    features.byte_indices = byte_indices_.indexTypeUint8;
    features.list_restart = list_restart_.primitiveTopologyListRestart;
    features.custom_border_color = border_.customBorderColors && border_.customBorderColorWithoutFormat;
    features.non_seamless_cubes = cubes_.nonSeamlessCubeMap;
    features.null_descriptors = robustness_.nullDescriptor;
    features.primitives_generated =
        generated_.primitivesGeneratedQuery && generated_.primitivesGeneratedQueryWithRasterizerDiscard;
    features.dynamic_vertex_input = vertex_input_.vertexInputDynamicState;
    features.dynamic_state3 =
        dynamic2_.extendedDynamicState2LogicOp && dynamic3_.extendedDynamicState3PolygonMode &&
        dynamic3_.extendedDynamicState3DepthClampEnable && dynamic3_.extendedDynamicState3SampleMask &&
        dynamic3_.extendedDynamicState3AlphaToCoverageEnable && dynamic3_.extendedDynamicState3LogicOpEnable &&
        dynamic3_.extendedDynamicState3ColorBlendEnable && dynamic3_.extendedDynamicState3ColorBlendEquation &&
        dynamic3_.extendedDynamicState3ColorWriteMask &&
        (!features.core.alphaToOne || dynamic3_.extendedDynamicState3AlphaToOneEnable) &&
        (!features.provoking_vertex || dynamic3_.extendedDynamicState3ProvokingVertexMode) &&
        (!features.line_rasterization ||
         (dynamic3_.extendedDynamicState3LineRasterizationMode && dynamic3_.extendedDynamicState3LineStippleEnable));
    features.pipeline_libraries =
        libraries_.graphicsPipelineLibrary && features.dynamic_state3 && features.dynamic_vertex_input;
}

void Adapter::read_limits()
{
    VkPhysicalDeviceVulkan11Properties core11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDevicePushDescriptorPropertiesKHR push{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PUSH_DESCRIPTOR_PROPERTIES_KHR};
    VkPhysicalDeviceMultiDrawPropertiesEXT draws{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_PROPERTIES_EXT};
    VkPhysicalDeviceExtendedDynamicState3PropertiesEXT dynamic{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTENDED_DYNAMIC_STATE_3_PROPERTIES_EXT};
    VkPhysicalDeviceSampleLocationsPropertiesEXT locations{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLE_LOCATIONS_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &core11};
    if (features.push_descriptors)
        link(all.pNext, push);
    if (multi_draw_.multiDraw)
        link(all.pNext, draws);
    if (features.dynamic_state3)
        link(all.pNext, dynamic);
    if (features.movable_samples && features.dynamic_state3 && dynamic3_.extendedDynamicState3SampleLocationsEnable)
        link(all.pNext, locations);
    vkGetPhysicalDeviceProperties2(handle, &all);

    max_allocation_size = core11.maxMemoryAllocationSize;
    features.push_descriptors = std::min(features.push_descriptors, push.maxPushDescriptors);
    features.merged_draws = std::max(draws.maxMultiDrawCount, 1u);
    features.movable_samples = locations.variableSampleLocations ? locations.sampleLocationSampleCounts : 0;
    features.any_dynamic_topology = dynamic.dynamicPrimitiveTopologyUnrestricted;
}

VkResult Adapter::create_device(VkDevice& device) const
{
    auto wanted11 = wanted11_;
    auto wanted12 = wanted12_;
    auto wanted13 = wanted13_;
    VkPhysicalDeviceFeatures2 wanted{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, chain_, features.core};
    link(wanted.pNext, wanted11);
    link(wanted.pNext, wanted12);
    link(wanted.pNext, wanted13);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &wanted,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<u32>(extensions_.size()),
                                  .ppEnabledExtensionNames = extensions_.data()};
    return vkCreateDevice(handle, &info, nullptr, &device);
}

} // namespace eka::zink
