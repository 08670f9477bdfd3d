// A Vulkan layer that empties each submission of its command buffers. Recording is still paid for, and fences and
// semaphores still signal, so a GL driver on top runs as usual while nothing is rendered.
//
// The next layer's functions are kept globally: that is right while every device comes from one Vulkan driver.

#include <string_view>
#include <vector>
#include <vulkan/vk_layer.h>

namespace {

PFN_vkGetInstanceProcAddr next_instance_proc;
PFN_vkGetDeviceProcAddr next_device_proc;
PFN_vkQueueSubmit next_submit;
PFN_vkQueueSubmit2 next_submit2;
VkInstance last_instance;

// Takes this layer's link off the loader's chain.
template <typename CreateInfo>
auto* take_link(const void* chain, VkStructureType type)
{
    auto* info = static_cast<CreateInfo*>(const_cast<void*>(chain));
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
        info = static_cast<CreateInfo*>(const_cast<void*>(info->pNext));
    auto* link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* instance)
{
    next_instance_proc =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(next_instance_proc(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, allocator, instance);
    last_instance = *instance;
    return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device)
{
    next_device_proc = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                           ->pfnNextGetDeviceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(next_instance_proc(last_instance, "vkCreateDevice"));
    const VkResult result = create(physical, info, allocator, device);
    if (result == VK_SUCCESS) {
        next_submit = reinterpret_cast<PFN_vkQueueSubmit>(next_device_proc(*device, "vkQueueSubmit"));
        next_submit2 = reinterpret_cast<PFN_vkQueueSubmit2>(next_device_proc(*device, "vkQueueSubmit2"));
    }
    return result;
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence)
{
    std::vector<VkSubmitInfo> emptied(submits, submits + count);
    for (VkSubmitInfo& info : emptied)
        info.commandBufferCount = 0;
    return next_submit(queue, count, emptied.data(), fence);
}

VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* submits, VkFence fence)
{
    std::vector<VkSubmitInfo2> emptied(submits, submits + count);
    for (VkSubmitInfo2& info : emptied)
        info.commandBufferInfoCount = 0;
    return next_submit2(queue, count, emptied.data(), fence);
}

template <typename Function>
PFN_vkVoidFunction erased(Function* function)
{
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

PFN_vkVoidFunction device_proc(VkDevice device, const char* wanted)
{
    const std::string_view name = wanted;
    if (name == "vkGetDeviceProcAddr")
        return erased(device_proc);
    if (name == "vkQueueSubmit")
        return erased(submit);
    if (name == "vkQueueSubmit2" || name == "vkQueueSubmit2KHR")
        return erased(submit2);
    return next_device_proc(device, wanted);
}

PFN_vkVoidFunction instance_proc(VkInstance instance, const char* wanted)
{
    const std::string_view name = wanted;
    if (name == "vkGetInstanceProcAddr")
        return erased(instance_proc);
    if (name == "vkCreateInstance")
        return erased(create_instance);
    if (name == "vkCreateDevice")
        return erased(create_device);
    return next_instance_proc ? next_instance_proc(instance, wanted) : nullptr;
}

} // namespace

extern "C" [[gnu::visibility("default")]] VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface)
{
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = instance_proc;
    interface->pfnGetDeviceProcAddr = device_proc;
    return VK_SUCCESS;
}
