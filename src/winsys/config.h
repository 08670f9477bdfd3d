// The kinds of default framebuffer on offer, and the matching that GLX and EGL both specify for them.
#pragma once

#include "gallium/pipe/screen.h"
#include "state_tracker/images/drawable.h"

namespace eka::winsys {

// Those with this colour format, the most generally useful first.
std::vector<gl::Visual> list_visuals(const pipe::Screen& screen, Format color);

// Whether a context made for one can draw to a surface made for the other.
bool compatible(const gl::Visual& context, const gl::Visual& surface);

// Names and values, in the numbering of GLX or of EGL.
class Attributes {
public:
    Attributes() = default;
    Attributes(std::initializer_list<std::pair<int, int>> pairs) : pairs_(pairs) {}
    // From a list of pairs that ends with `terminator`, or from null.
    template <typename Integer>
    Attributes(const Integer* list, int terminator)
    {
        for (; list && *list != terminator; list += 2)
            set(static_cast<int>(list[0]), static_cast<int>(list[1]));
    }

    std::optional<int> find(int name) const;
    int get(int name, int fallback = 0) const { return find(name).value_or(fallback); }
    void set(int name, int value);
    bool has_only(std::initializer_list<int> names) const;
    auto begin() const { return pairs_.begin(); }
    auto end() const { return pairs_.end(); }

private:
    std::vector<std::pair<int, int>> pairs_;
};

struct Config {
    gl::Visual visual;
    Attributes attributes;
};

// Both APIs spell it so.
constexpr int dont_care = -1;

struct Criterion {
    enum Match : u8 { exact, at_least, mask, ignored };

    int name;
    Match match;
    int fallback = 0;
};

// An attribute that no criterion names must match exactly.
bool satisfies(const Config& config, const Attributes& wanted, std::span<const Criterion> criteria);
// The sum of those sizes that the program asked to be above zero.
int wanted_bits(const Config& config, const Attributes& wanted, std::initializer_list<int> names);

} // namespace eka::winsys
