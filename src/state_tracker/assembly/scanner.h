#pragma once

#include "util/integers.h"

#include <optional>
#include <string_view>

namespace eka::gl {

// The tokens of an assembly program, with one of look-ahead. Failures throw AssemblyError.
class Scanner {
public:
    Scanner(std::string_view text, u32 start) : text_(text), end_(start) { next(); }

    std::string_view peek() const { return text_.substr(start_, end_ - start_); }
    bool at_number() const { return kind_ == Kind::number; }
    // Returns the token that it leaves.
    std::string_view next();
    bool accept(std::string_view token);
    // A dot and this word, or neither.
    bool accept_member(std::string_view word);
    // The position among `words` of the one that follows a dot.
    std::optional<u32> accept_member_of(std::initializer_list<std::string_view> words);
    u32 member_of(std::initializer_list<std::string_view> words);
    void expect(std::string_view token);
    std::string_view identifier();
    float number();
    u32 integer_below(u32 limit);
    // "[n]".
    u32 subscript(u32 limit);
    u32 optional_subscript(u32 limit) { return peek() == "[" ? subscript(limit) : 0; }

    void require(bool condition, const char* message) const;

private:
    enum class Kind : u8 { word, number, other };

    char at(u32 position) const { return position < text_.size() ? text_[position] : '\0'; }
    void skip_digits();
    void scan_number();

    std::string_view text_;
    u32 start_ = 0, end_ = 0;
    Kind kind_ = Kind::other;
};

} // namespace eka::gl
