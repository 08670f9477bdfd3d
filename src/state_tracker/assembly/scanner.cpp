#include "state_tracker/assembly/scanner.h"

#include "state_tracker/assembly/assembly_program.h"

#include <algorithm>
#include <charconv>

namespace eka::gl {

namespace {

bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool is_letter(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$';
}

} // namespace

void Scanner::skip_digits()
{
    while (is_digit(at(end_)))
        ++end_;
}

void Scanner::scan_number()
{
    skip_digits();
    if (at(end_) == '.' && at(end_ + 1) != '.')
        ++end_;
    skip_digits();
    const u32 exponent = end_ + 1 + (at(end_ + 1) == '-' || at(end_ + 1) == '+');
    if ((at(end_) | 0x20) == 'e' && is_digit(at(exponent)))
        end_ = exponent;
    skip_digits();
}

std::string_view Scanner::next()
{
    const std::string_view left = peek();
    for (bool in_comment = false; end_ < text_.size(); ++end_) {
        const char c = text_[end_];
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && c != ' ' && c != '\t' && c != '\n' && c != '\r')
            break;
    }
    start_ = end_;
    const char first = at(start_), second = at(start_ + 1);
    if (is_letter(first) || (is_digit(first) && second == 'D')) {
        kind_ = Kind::word;
        while (is_letter(at(end_)) || is_digit(at(end_)))
            ++end_;
    } else if (is_digit(first) || (first == '.' && is_digit(second))) {
        kind_ = Kind::number;
        scan_number();
    } else {
        kind_ = Kind::other;
        end_ += start_ == text_.size() ? 0 : first == '.' && second == '.' ? 2 : 1;
    }
    return left;
}

void Scanner::require(bool condition, const char* message) const
{
    if (!condition)
        throw AssemblyError{start_, message};
}

bool Scanner::accept(std::string_view token)
{
    return peek() == token && (next(), true);
}

bool Scanner::accept_member(std::string_view word)
{
    return accept_member_of({word}).has_value();
}

std::optional<u32> Scanner::accept_member_of(std::initializer_list<std::string_view> words)
{
    Scanner ahead = *this;
    const auto* found = ahead.accept(".") ? std::find(words.begin(), words.end(), ahead.next()) : words.end();
    if (found == words.end())
        return {};
    *this = ahead;
    return static_cast<u32>(found - words.begin());
}

u32 Scanner::member_of(std::initializer_list<std::string_view> words)
{
    const std::optional<u32> found = accept_member_of(words);
    require(found.has_value(), "unknown binding");
    return *found;
}

void Scanner::expect(std::string_view token)
{
    require(accept(token), "unexpected token");
}

std::string_view Scanner::identifier()
{
    require(kind_ == Kind::word && !is_digit(at(start_)), "expected a name");
    return next();
}

float Scanner::number()
{
    require(at_number(), "expected a number");
    const std::string_view digits = next();
    double value = 0;
    std::from_chars(digits.begin(), digits.end(), value);
    return static_cast<float>(value);
}

u32 Scanner::integer_below(u32 limit)
{
    const std::string_view digits = peek();
    u32 value = limit;
    require(at_number() && std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end(),
            "expected an integer");
    require(value < limit, "the number is out of range");
    next();
    return value;
}

u32 Scanner::subscript(u32 limit)
{
    expect("[");
    const u32 value = integer_below(limit);
    expect("]");
    return value;
}

} // namespace eka::gl
