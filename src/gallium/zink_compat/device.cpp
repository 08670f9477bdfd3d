#include "gallium/zink_compat/device.h"

#include "gallium/zink_compat/zink_compat.h"
#include "util/log.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fmt/core.h>

namespace eka::zink {
namespace {

int preference(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

bool matches(const std::string& wanted, std::size_t index, const Adapter& adapter)
{
    if (wanted.empty())
        return true;
    if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos)
        return std::stoul(wanted) == index;
    // Lavapipe calls its device after the rasteriser that it is built on.
    const char* name = strcasecmp(wanted.c_str(), "lavapipe") ? wanted.c_str() : "llvmpipe";
    return strcasestr(adapter.properties.deviceName, name);
}

std::unique_ptr<Adapter> choose_adapter(const Instance& instance, const Options& options)
{
    auto adapters = instance.adapters(options.hide_vulkan);
    std::unique_ptr<Adapter>* best = nullptr;
    std::string listing;
    for (std::size_t index = 0; index < adapters.size(); ++index) {
        const Adapter& adapter = *adapters[index];
        listing += fmt::format("\n  {}: {}{}{}", index, adapter.properties.deviceName,
                               adapter.missing.empty() ? "" : " lacks ", adapter.missing);
        if (adapter.missing.empty() && matches(options.device, index, adapter) &&
            (!best || preference(adapter.properties.deviceType) > preference((*best)->properties.deviceType)))
            best = &adapters[index];
    }
    if (best)
        return std::move(*best);
    if (options.device.empty())
        throw std::runtime_error("no Vulkan device is usable:" + listing);
    throw std::runtime_error(fmt::format("no usable Vulkan device matches device={}:{}", options.device, listing));
}

[[noreturn]] void fail_without_driver()
{
    throw std::runtime_error("there is no Vulkan device; install your GPU's Vulkan driver, or lavapipe "
                             "(Debian's mesa-vulkan-drivers), and check VK_ICD_FILENAMES if it is set");
}

} // namespace

void report_failure(VkResult result)
{
    if (result == VK_ERROR_DEVICE_LOST) {
        static std::atomic_flag reported;
        if (!reported.test_and_set())
            log_error("the Vulkan device was lost; nothing more will be drawn");
        return;
    }
    if (result != VK_ERROR_OUT_OF_HOST_MEMORY && result != VK_ERROR_OUT_OF_DEVICE_MEMORY)
        log_error(fmt::format("a Vulkan call failed with VkResult {}", static_cast<int>(result)));
    throw std::bad_alloc();
}

Instance::Instance()
{
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Eka", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const VkResult result = vkCreateInstance(&info, nullptr, &handle_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail_without_driver();
    if (result != VK_SUCCESS)
        throw std::runtime_error(fmt::format("Vulkan did not start (VkResult {})", static_cast<int>(result)));
}

Instance::~Instance()
{
    vkDestroyInstance(handle_, nullptr);
}

std::vector<std::unique_ptr<Adapter>> Instance::adapters(std::string_view hidden) const
{
    std::array<VkPhysicalDevice, 32> handles;
    u32 count = handles.size();
    if (vkEnumeratePhysicalDevices(handle_, &count, handles.data()) < 0 || count == 0)
        fail_without_driver();
    std::vector<std::unique_ptr<Adapter>> found;
    for (const VkPhysicalDevice device : std::span(handles.data(), count))
        found.push_back(std::make_unique<Adapter>(device, hidden));
    return found;
}

std::vector<DeviceSummary> list_devices()
{
    const Instance instance;
    std::vector<DeviceSummary> devices;
    for (const auto& adapter : instance.adapters())
        devices.push_back({adapter->properties.deviceName, adapter->missing});
    return devices;
}

Device::Device(const Options& options)
    : adapter_(choose_adapter(instance_, options)), adapter(*adapter_), limits(adapter.properties.limits),
      features(adapter.features)
{
    if (const VkResult result = adapter.create_device(handle); result != VK_SUCCESS)
        throw std::runtime_error(fmt::format("{} could not be opened (VkResult {})", adapter.properties.deviceName,
                                             static_cast<int>(result)));
#define EKA_LOAD_FUNCTION(name) vk.name = reinterpret_cast<PFN_vk##name>(vkGetDeviceProcAddr(handle, "vk" #name));
    EKA_VULKAN_FUNCTIONS(EKA_LOAD_FUNCTION)
#undef EKA_LOAD_FUNCTION
    vk.GetDeviceQueue(handle, adapter.queue_family, 0, &queue_);
}

Device::~Device()
{
    vkDestroyDevice(handle, nullptr);
}

VkResult Device::submit(const VkSubmitInfo2& info)
{
    const std::lock_guard lock(queue_mutex_);
    may_be_busy_ = true;
    return vk.QueueSubmit2(queue_, 1, &info, VK_NULL_HANDLE);
}

void Device::wait_idle()
{
    const std::lock_guard lock(queue_mutex_);
    if (may_be_busy_)
        vk.QueueWaitIdle(queue_);
    may_be_busy_ = false;
}

} // namespace eka::zink
