#include "state_tracker/objects/name_table.h"

#include "state_tracker/error.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

namespace eka::gl {

namespace {

// A program may choose any name. Those from here up go into a map instead of the array.
constexpr u32 first_large_name = 1 << 20;

} // namespace

struct NameTableBase::Storage {
    bool is_used(u32 name) const { return name < used.size() ? used[name] : large.contains(name); }

    std::mutex mutex;
    std::vector<bool> used; // As long as the array.
    u32 lowest_free = 1;    // No name below it is free.
    std::map<u32, Object*> large;
    // The last is current. Another thread may still be reading an earlier one.
    std::vector<std::unique_ptr<std::atomic<Object*>[]>> arrays;
};

NameTableBase::NameTableBase() : storage_(std::make_unique<Storage>()) {}

NameTableBase::~NameTableBase()
{
    for_each([](Object& object) { object.release(); });
}

void NameTableBase::grow(u32 name)
{
    const u32 old_capacity = capacity_;
    if (name < old_capacity)
        return;
    const u32 capacity = std::max(std::bit_ceil(name + 1), 64u);
    const auto& array = storage_->arrays.emplace_back(std::make_unique<std::atomic<Object*>[]>(capacity));
    storage_->used.resize(capacity);
    for (u32 i = 0; i < old_capacity; ++i)
        array[i].store(slots_.load()[i], std::memory_order_relaxed);
    slots_ = array.get();
    capacity_ = capacity;
}

void NameTableBase::reserve(i32 count, u32* names)
{
    require_value(count >= 0, "the count is negative");
    if (names)
        std::generate_n(names, count, [this] { return reserve_run(1); });
}

u32 NameTableBase::reserve_run(u32 count)
{
    const std::lock_guard lock(storage_->mutex);
    while (storage_->is_used(storage_->lowest_free))
        ++storage_->lowest_free;
    if (count > first_large_name * 16)
        return 0;
    u32 first = storage_->lowest_free;
    for (u32 name = first; name - first < count; ++name) {
        if (storage_->is_used(name))
            first = name + 1;
    }
    for (u32 name = first; name - first < count; ++name) {
        if (name >= first_large_name) {
            storage_->large[name] = nullptr;
        } else {
            grow(name);
            storage_->used[name] = true;
        }
    }
    return first;
}

bool NameTableBase::is_used(u32 name) const
{
    const std::lock_guard lock(storage_->mutex);
    return storage_->is_used(name);
}

Object* NameTableBase::find_large(u32 name) const
{
    if (name < first_large_name)
        return nullptr;
    const std::lock_guard lock(storage_->mutex);
    const auto found = storage_->large.find(name);
    return found == storage_->large.end() ? nullptr : found->second;
}

Object* NameTableBase::insert(u32 name, Object* object)
{
    const std::lock_guard lock(storage_->mutex);
    object->name = name;
    if (name >= first_large_name) {
        Object*& slot = storage_->large[name];
        if (slot)
            return slot;
        slot = object;
    } else {
        grow(name);
        if (Object* earlier = slots_.load()[name])
            return earlier;
        storage_->used[name] = true;
        slots_.load()[name] = object;
    }
    object->retain();
    return object;
}

Ref<Object> NameTableBase::remove(u32 name)
{
    const std::lock_guard lock(storage_->mutex);
    if (!storage_->is_used(name))
        return nullptr;
    storage_->lowest_free = std::min(storage_->lowest_free, name);
    Ref<Object> object;
    if (name >= first_large_name) {
        object = storage_->large.extract(name).mapped();
    } else {
        storage_->used[name] = false;
        object = slots_.load()[name].exchange(nullptr);
    }
    if (object)
        object->release();
    return object;
}

void NameTableBase::for_each(FunctionRef<void(Object&)> visit) const
{
    // Collected first, so that the visitor may use the table.
    std::vector<Ref<Object>> objects;
    {
        const std::lock_guard lock(storage_->mutex);
        for (u32 name = 0; name < capacity_; ++name) {
            if (Object* object = slots_.load()[name])
                objects.emplace_back(object);
        }
        for (const auto& [name, object] : storage_->large) {
            if (object)
                objects.emplace_back(object);
        }
    }
    for (const Ref<Object>& object : objects)
        visit(*object);
}

} // namespace eka::gl
