#include "gallium/zink_compat/timeline.h"

#include <algorithm>
#include <utility>

namespace eka::zink {
namespace {

VkSemaphore create_timeline_semaphore(const Device& device)
{
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    return device.create(device.vk.CreateSemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
}

} // namespace

Timeline::Timeline(const Device& device) : semaphore(create_timeline_semaphore(device)), device_(device) {}

Timeline::~Timeline()
{
    device_.vk.DestroySemaphore(device_.handle, semaphore, nullptr);
}

// Racing threads may store an older value over a newer one, which only costs another poll.
bool Timeline::poll(u64 stamp)
{
    u64 value = 0;
    if (device_.vk.GetSemaphoreCounterValue(device_.handle, semaphore, &value) == VK_ERROR_DEVICE_LOST)
        value = submitted;
    reached_.store(value, std::memory_order_release);
    return stamp <= value;
}

bool Timeline::wait(u64 stamp, u64 timeout_ns)
{
    if (has_reached(stamp))
        return true;
    const u64 signalled = end_of_batch(stamp);
    const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &semaphore, &signalled};
    if (timeout_ns)
        device_.vk.WaitSemaphores(device_.handle, &info, timeout_ns);
    return poll(stamp);
}

Uses::~Uses()
{
    for (Use* use = first_.next; use;)
        delete std::exchange(use, use->next.load());
}

Use& Uses::find_or_add(Timeline& timeline)
{
    Timeline* nobody = nullptr;
    if (!first_.timeline.load(std::memory_order_relaxed) && first_.timeline.compare_exchange_strong(nobody, &timeline))
        return first_;
    Use* head = first_.next;
    for (Use* use = head; use; use = use->next) {
        if (use->timeline == &timeline)
            return *use;
    }
    auto* added = new Use{&timeline};
    do
        added->next = head;
    while (!first_.next.compare_exchange_weak(head, added));
    return *added;
}

void Uses::wait(Stamp Use::* which) const
{
    for_each([&](Timeline& timeline, const Use& use) { timeline.wait(std::min<u64>(use.*which, timeline.submitted)); });
}

void Uses::forget()
{
    for (Use* use = &first_; use; use = use->next.load(std::memory_order_acquire)) {
        use->last = 0;
        use->write = 0;
    }
}

Lifetimes::~Lifetimes()
{
    for (const Garbage& garbage : garbage_)
        garbage.destroy();
}

Timeline& Lifetimes::take_timeline()
{
    const std::lock_guard lock(mutex_);
    const auto unused = std::ranges::find(timelines_, false, &Timeline::taken);
    Timeline& timeline = unused != timelines_.end() ? *unused : timelines_.emplace_back(device_);
    timeline.taken = true;
    return timeline;
}

void Lifetimes::return_timeline(Timeline& timeline)
{
    const std::lock_guard lock(mutex_);
    timeline.taken = false;
}

void Lifetimes::after(const Uses& uses, std::function<void()> destroy)
{
    Garbage garbage{{}, std::move(destroy)};
    uses.for_each([&](Timeline& timeline, const Use& use) {
        if (!timeline.has_reached(use.last))
            garbage.waits.emplace_back(&timeline, use.last);
    });
    const std::lock_guard lock(mutex_);
    if (garbage.waits.empty())
        garbage.destroy();
    else
        garbage_.push_back(std::move(garbage));
}

void Lifetimes::collect()
{
    const std::lock_guard lock(mutex_);
    for (Timeline& timeline : timelines_)
        timeline.has_reached(timeline.submitted);
    std::erase_if(garbage_, [](const Garbage& garbage) {
        const bool done = std::ranges::all_of(
            garbage.waits, [](const auto& wait) { return wait.first->known_to_have_reached(wait.second); });
        if (done)
            garbage.destroy();
        return done;
    });
}

} // namespace eka::zink
