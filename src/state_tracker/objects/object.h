#pragma once

#include "util/integers.h"

#include <atomic>
#include <string>
#include <utility>

namespace eka::gl {

// Set for good once the process makes a context that shares objects. Until then no two threads can reach one object,
// so counting references needs no locked instruction.
inline std::atomic<bool> objects_are_shared{false};

// A GL object. It lives while a Ref, a name table's included, points to it.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    i32 reference_count() const { return references_.load(std::memory_order_relaxed); }
    void retain() { add_references(1); }
    void release()
    {
        if (add_references(-1) == 0) [[unlikely]]
            delete this;
    }

private:
    i32 add_references(i32 change)
    {
        if (objects_are_shared.load(std::memory_order_relaxed))
            return references_.fetch_add(change, std::memory_order_acq_rel) + change;
        const i32 count = references_.load(std::memory_order_relaxed) + change;
        references_.store(count, std::memory_order_relaxed);
        return count;
    }

    std::atomic<i32> references_{0};

public:
    u32 name = 0; // Kept after deletion, while the object is still attached somewhere.
    std::string label;
};

template <typename T>
class Ref {
public:
    Ref() = default;
    Ref(T* object) : object_(object)
    {
        if (object_)
            object_->retain();
    }
    Ref(const Ref& other) : Ref(other.object_) {}
    Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Ref& operator=(Ref other) noexcept
    {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref()
    {
        if (object_)
            object_->release();
    }

    T* get() const { return object_; }
    T* operator->() const { return object_; }
    T& operator*() const { return *object_; }
    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const T* other) const { return object_ == other; }
    bool operator==(const Ref&) const = default;
    // Zero for no object.
    u32 name() const { return object_ ? object_->name : 0; }

private:
    T* object_ = nullptr;
};

template <typename T, typename... Args>
Ref<T> make_ref(Args&&... args)
{
    return Ref<T>(new T(std::forward<Args>(args)...));
}

} // namespace eka::gl
