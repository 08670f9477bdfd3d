// When the device is done with an object. Each context counts *stamps*: the count rises at every barrier and at every
// batch, and a batch signals its last stamp. So one number on an object answers both questions: equal to the present
// stamp, no barrier has followed that use; above what has been signalled, the device may still be at it.
#pragma once

#include "gallium/zink_compat/device.h"

#include <atomic>
#include <deque>
#include <functional>

namespace eka::zink {

// The low bits of a stamp count within its batch, so that a wait names exactly a value that is signalled.
constexpr u64 end_of_batch(u64 stamp)
{
    return stamp | 0xffffff;
}

// Written by one context, and read by any that shares the object.
class Stamp {
public:
    operator u64() const { return value_.load(std::memory_order_relaxed); }
    void operator=(u64 value) { value_.store(value, std::memory_order_relaxed); }

private:
    std::atomic<u64> value_ = 0;
};

// Outlives its context, since objects point to it, and passes to a later one.
class Timeline {
public:
    explicit Timeline(const Device& device);
    ~Timeline();

    // Without asking the device.
    bool known_to_have_reached(u64 stamp) const { return stamp <= reached_.load(std::memory_order_acquire); }
    bool has_reached(u64 stamp) { return known_to_have_reached(stamp) || (stamp <= submitted && poll(stamp)); }
    // `stamp` must have been submitted.
    bool wait(u64 stamp, u64 timeout_ns = UINT64_MAX);

    const VkSemaphore semaphore;
    Stamp submitted;
    bool taken = false;

private:
    bool poll(u64 stamp);

    const Device& device_;
    std::atomic<u64> reached_ = 0;
};

// One context's use of an object.
struct Use {
    std::atomic<Timeline*> timeline = nullptr;
    Stamp last, write;
    bool written_by_shader = false;
    std::atomic<Use*> next = nullptr;
};

// Most objects are used by one context, whose record is inline.
class Uses {
public:
    Uses() = default;
    ~Uses();

    Use& of(Timeline& timeline)
    {
        if (first_.timeline.load(std::memory_order_relaxed) == &timeline) [[likely]]
            return first_;
        return find_or_add(timeline);
    }
    bool shared() const { return first_.next.load(std::memory_order_relaxed); }

    // `which` is Use::last or Use::write.
    bool pending(Stamp Use::* which) const
    {
        bool found = false;
        for_each([&](Timeline& timeline, const Use& use) { found |= !timeline.has_reached(use.*which); });
        return found;
    }
    // Only for what has been submitted.
    void wait(Stamp Use::* which) const;
    void forget();

    void for_each(const auto& visit) const
    {
        for (const Use* use = &first_; use; use = use->next.load(std::memory_order_acquire)) {
            if (Timeline* timeline = use->timeline.load(std::memory_order_acquire))
                visit(*timeline, *use);
        }
    }

private:
    Use& find_or_add(Timeline& timeline);

    Use first_;
};

// The screen's timelines, and the Vulkan objects that wait on them to be destroyed.
class Lifetimes {
public:
    explicit Lifetimes(const Device& device) : device_(device) {}
    ~Lifetimes();

    Timeline& take_timeline();
    void return_timeline(Timeline& timeline);

    // Runs `destroy` once the uses so far have finished, which may be at once.
    void after(const Uses& uses, std::function<void()> destroy);
    void collect();

private:
    struct Garbage {
        std::vector<std::pair<Timeline*, u64>> waits;
        std::function<void()> destroy;
    };

    const Device& device_;
    std::mutex mutex_;
    std::deque<Timeline> timelines_;
    std::vector<Garbage> garbage_;
};

} // namespace eka::zink
