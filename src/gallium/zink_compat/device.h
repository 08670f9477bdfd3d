// The choice of a Vulkan device, and the open device.
#pragma once

#include "gallium/zink_compat/adapter.h"
#include "gallium/zink_compat/functions.h"

#include <memory>
#include <mutex>

namespace eka {
struct Options;
}

namespace eka::zink {

void report_failure(VkResult result);

// Throws std::bad_alloc on a failure, except that a lost device is only reported: the program may still save its work.
inline void check(VkResult result)
{
    if (result < 0) [[unlikely]]
        report_failure(result);
}

class Instance {
public:
    Instance();
    Instance(const Instance&) = delete;
    ~Instance();

    std::vector<std::unique_ptr<Adapter>> adapters(std::string_view hidden = {}) const;

private:
    VkInstance handle_ = nullptr;
};

class Device {
    Instance instance_;
    std::unique_ptr<Adapter> adapter_;

public:
    explicit Device(const Options& options);
    ~Device();

    // For the vkCreate functions that take one description.
    template <typename Info, typename Handle>
    Handle create(VkResult (*function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                  const std::type_identity_t<Info>& info) const
    {
        Handle created = VK_NULL_HANDLE;
        check(function(handle, &info, nullptr, &created));
        return created;
    }

    VkResult submit(const VkSubmitInfo2& info);
    void wait_idle();

    const Adapter& adapter;
    const VkPhysicalDeviceLimits& limits;
    const Features features;
    VkDevice handle = nullptr;
    Functions vk;

private:
    VkQueue queue_ = nullptr;
    std::mutex queue_mutex_;
    bool may_be_busy_ = false; // So that an exit handler need not call into layers that have already ended.
};

} // namespace eka::zink
