// The device functions that the driver calls, fetched once so that no call goes through the loader's trampoline.
#pragma once

#include <vulkan/vulkan_core.h>

// clang-format off
#define EKA_VULKAN_FUNCTIONS(X) \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
    X(BindImageMemory) X(CreateBuffer) X(CreateBufferView) X(CreateCommandPool) X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) \
    X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSampler) X(CreateSemaphore) X(CreateShaderModule) \
    X(DestroyBuffer) X(DestroyBufferView) X(DestroyCommandPool) X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) X(DestroyImage) X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) \
    X(DestroyQueryPool) X(DestroySampler) X(DestroySemaphore) X(DestroyShaderModule) X(EndCommandBuffer) \
    X(FreeMemory) X(GetBufferMemoryRequirements) X(GetCalibratedTimestampsEXT) X(GetDeviceQueue) \
    X(GetImageMemoryRequirements) X(GetQueryPoolResults) X(GetSemaphoreCounterValue) X(MapMemory) X(QueueSubmit2) \
    X(QueueWaitIdle) X(ResetCommandPool) X(ResetDescriptorPool) X(ResetQueryPool) X(UpdateDescriptorSets) \
    X(WaitSemaphores) \
    X(CmdBeginQuery) X(CmdBeginRendering) X(CmdBeginTransformFeedbackEXT) X(CmdBindDescriptorSets) \
    X(CmdBindIndexBuffer) X(CmdBindPipeline) X(CmdBindTransformFeedbackBuffersEXT) X(CmdBindVertexBuffers) \
    X(CmdBlitImage) X(CmdClearAttachments) X(CmdClearColorImage) X(CmdClearDepthStencilImage) X(CmdCopyBuffer) \
    X(CmdCopyBufferToImage) X(CmdCopyImage) X(CmdCopyImageToBuffer) X(CmdDraw) X(CmdDrawIndexed) \
    X(CmdDrawIndirectByteCountEXT) X(CmdDrawMultiEXT) X(CmdDrawMultiIndexedEXT) X(CmdEndQuery) X(CmdEndRendering) \
    X(CmdEndTransformFeedbackEXT) X(CmdPipelineBarrier2) X(CmdPushConstants) X(CmdPushDescriptorSetKHR) \
    X(CmdResolveImage) X(CmdWriteTimestamp2) \
    X(CmdSetAlphaToCoverageEnableEXT) X(CmdSetAlphaToOneEnableEXT) X(CmdSetBlendConstants) \
    X(CmdSetColorBlendEnableEXT) X(CmdSetColorBlendEquationEXT) X(CmdSetColorWriteMaskEXT) X(CmdSetCullMode) \
    X(CmdSetDepthBias) X(CmdSetDepthBiasEnable) X(CmdSetDepthClampEnableEXT) X(CmdSetDepthCompareOp) \
    X(CmdSetDepthTestEnable) X(CmdSetDepthWriteEnable) X(CmdSetFrontFace) X(CmdSetLineRasterizationModeEXT) \
    X(CmdSetLineStippleEXT) X(CmdSetLineStippleEnableEXT) X(CmdSetLineWidth) X(CmdSetLogicOpEXT) \
    X(CmdSetLogicOpEnableEXT) X(CmdSetPolygonModeEXT) X(CmdSetPrimitiveRestartEnable) X(CmdSetPrimitiveTopology) \
    X(CmdSetProvokingVertexModeEXT) X(CmdSetRasterizerDiscardEnable) X(CmdSetSampleMaskEXT) X(CmdSetScissor) \
    X(CmdSetStencilCompareMask) X(CmdSetStencilOp) X(CmdSetStencilReference) X(CmdSetStencilTestEnable) \
    X(CmdSetStencilWriteMask) X(CmdSetVertexInputEXT) X(CmdSetViewport) \
    X(CmdSetSampleLocationsEXT) X(CmdSetSampleLocationsEnableEXT)
// clang-format on

namespace eka::zink {

// Those of an absent extension are null.
struct Functions {
#define EKA_DECLARE_FUNCTION(name) PFN_vk##name name = nullptr;
    EKA_VULKAN_FUNCTIONS(EKA_DECLARE_FUNCTION)
#undef EKA_DECLARE_FUNCTION
};

} // namespace eka::zink
