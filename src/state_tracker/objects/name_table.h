#pragma once

#include "state_tracker/objects/object.h"
#include "util/function_ref.h"

#include <memory>

namespace eka::gl {

// Maps names to objects. A name is free, reserved (by glGen*), or has an object. Finding a small name takes no lock,
// even while another thread changes the table; everything else locks.
class NameTableBase {
public:
    NameTableBase();
    ~NameTableBase();

    // glGen*. Fails with GL_INVALID_VALUE for a negative count.
    void reserve(i32 count, u32* names);
    // The first of `count` consecutive names, or zero when there is no such run.
    u32 reserve_run(u32 count);
    // Reserved, or with an object.
    bool is_used(u32 name) const;

protected:
    Object* find(u32 name) const
    {
        if (name < capacity_.load(std::memory_order_acquire)) [[likely]]
            return slots_.load(std::memory_order_acquire)[name].load(std::memory_order_acquire);
        return find_large(name);
    }
    Object* insert(u32 name, Object* object);
    Ref<Object> remove(u32 name);
    void for_each(FunctionRef<void(Object&)> visit) const;

private:
    struct Storage;

    Object* find_large(u32 name) const;
    void grow(u32 name);

    std::atomic<u32> capacity_{0};
    std::atomic<std::atomic<Object*>*> slots_{nullptr};
    std::unique_ptr<Storage> storage_;
};

template <typename T>
class NameTable : public NameTableBase {
public:
    // Null for zero, and for a name without an object.
    T* find(u32 name) const { return static_cast<T*>(NameTableBase::find(name)); }
    // Names the object; `name` is not zero. If another thread was first, its object is kept and returned.
    T& insert(u32 name, const Ref<T>& object) { return *static_cast<T*>(NameTableBase::insert(name, object.get())); }
    // Under a new name.
    T& add(const Ref<T>& object) { return insert(reserve_run(1), object); }
    // Frees the name, and returns its object if it had one.
    Ref<T> remove(u32 name) { return static_cast<T*>(NameTableBase::remove(name).get()); }
    void for_each(FunctionRef<void(T&)> visit) const
    {
        NameTableBase::for_each([&](Object& object) { visit(static_cast<T&>(object)); });
    }
};

} // namespace eka::gl
