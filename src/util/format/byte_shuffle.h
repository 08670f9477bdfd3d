#pragma once

#include "util/format/format.h"

#include <optional>

namespace eka {

// A conversion in which every byte written is a byte of the source pixel or a constant.
class ByteShuffle {
public:
    // Nothing where the channels need arithmetic. `swizzle` names only channels that `from` has.
    static std::optional<ByteShuffle> plan(const PixelLayout& to, const PixelLayout& from, Swizzle swizzle);

    bool is_copy() const { return is_copy_; }
    void run(std::byte* to, const std::byte* from, std::size_t pixels) const;

private:
    static constexpr u32 vector_size = 16;
    using Bytes = std::array<u8, vector_size>;

    // For as many whole pixels as a vector holds.
    Bytes source_{}, mask_{}, constant_{};
    u32 to_bytes_ = 0, from_bytes_ = 0;
    bool is_copy_ = false;
};

} // namespace eka
