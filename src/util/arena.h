#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace eka {

// Bump allocation, freed all at once. Addresses are stable, also when the arena is moved.
class Arena {
public:
    Arena() = default;
    Arena(Arena&& other) noexcept { swap(other); }
    Arena& operator=(Arena&& other) noexcept
    {
        swap(other);
        return *this;
    }
    ~Arena();

    // Aligned to 8 bytes.
    void* allocate(std::size_t size)
    {
        size = (size + 7) & ~std::size_t{7};
        if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]]
            grow(size);
        return std::exchange(next_, next_ + size);
    }

    template <typename T, typename... Args>
    T* make(Args&&... args)
    {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
        return new (allocate(sizeof(T))) T{std::forward<Args>(args)...};
    }

    template <typename T>
    std::span<T> make_array(std::size_t count)
    {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
        return {new (allocate(sizeof(T) * count)) T[count]{}, count};
    }

    template <typename T>
    std::span<T> copy(std::span<const T> items)
    {
        const std::span<T> result = make_array<T>(items.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            result[i] = items[i];
        return result;
    }

    std::string_view copy(std::string_view text) { return {copy(std::span(text)).data(), text.size()}; }

private:
    struct Chunk {
        Chunk* previous;
        std::size_t size;
    };

    void grow(std::size_t size);
    void swap(Arena& other) noexcept;

    Chunk* chunk_ = nullptr;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
};

} // namespace eka
