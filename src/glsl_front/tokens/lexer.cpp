#include "glsl_front/tokens/lexer.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace eka::glsl {
namespace {

constexpr bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

constexpr bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c);
}

// The characters of the line end at the start of `text`, or zero.
std::size_t line_end_length(std::string_view text)
{
    if (text.starts_with("\r\n"))
        return 2;
    return text.starts_with('\n') || text.starts_with('\r');
}

} // namespace

std::string normalize_source(std::string_view source)
{
    if (source.starts_with("\xef\xbb\xbf"))
        source.remove_prefix(3);
    source = source.substr(0, source.find('\0'));
    if (source.find('\r') == std::string_view::npos && source.find('\\') == std::string_view::npos)
        return std::string(source);

    std::string text;
    text.reserve(source.size());
    std::size_t joined_lines = 0;
    while (!source.empty()) {
        if (const std::size_t length = line_end_length(source)) {
            text.append(1 + std::exchange(joined_lines, 0), '\n');
            source.remove_prefix(length);
        } else if (const std::size_t continued = source[0] == '\\' ? line_end_length(source.substr(1)) : 0) {
            ++joined_lines;
            source.remove_prefix(1 + continued);
        } else {
            text += source[0];
            source.remove_prefix(1);
        }
    }
    return text;
}

Location Lexer::here() const
{
    return {line_, static_cast<u16>(std::min<std::ptrdiff_t>(next_ - line_start_ + 1, 0xffff)), source_};
}

void Lexer::start_line()
{
    line_start_ = ++next_;
    ++line_;
}

void Lexer::skip_block_comment()
{
    const Location start = here();
    for (next_ += 2; next_[0] != '*' || next_[1] != '/';) {
        if (!*next_)
            log_.abort(start, "unterminated comment");
        if (*next_ == '\n')
            start_line();
        else
            ++next_;
    }
    next_ += 2;
}

// Stops at the end of the line. True when it moved.
bool Lexer::skip_blanks()
{
    const char* const start = next_;
    for (;;) {
        if (*next_ == ' ' || *next_ == '\t' || *next_ == '\v' || *next_ == '\f')
            ++next_;
        else if (next_[0] == '/' && next_[1] == '/')
            next_ = strchrnul(next_, '\n');
        else if (next_[0] == '/' && next_[1] == '*')
            skip_block_comment();
        else
            return next_ != start;
    }
}

void Lexer::skip_to_directive()
{
    for (skip_blanks(); *next_ && !(at_line_start_ && *next_ == '#'); skip_blanks()) {
        at_line_start_ = *next_ == '\n';
        if (at_line_start_)
            start_line();
        else
            next_ += 1 + std::strcspn(next_ + 1, "/\n");
    }
}

// Takes any suffix too; whoever needs the value checks it.
void Lexer::scan_number()
{
    const auto skip = [&](auto accepts) {
        while (accepts(*next_))
            ++next_;
    };
    skip(is_digit);
    if (*next_ == '.') {
        ++next_;
        skip(is_digit);
    }
    if ((*next_ | 0x20) == 'e' && (next_[1] == '+' || next_[1] == '-') && is_digit(next_[2]))
        next_ += 2;
    skip(is_word_character);
}

Tok Lexer::scan_punctuator()
{
    const auto take = [&](char wanted) { return *next_ == wanted && ++next_; };
    const auto or_assign = [&](Tok plain, Tok assigning) { return take('=') ? assigning : plain; };
    switch (*next_++) {
    case '(': return Tok::left_paren;
    case ')': return Tok::right_paren;
    case '[': return Tok::left_bracket;
    case ']': return Tok::right_bracket;
    case '{': return Tok::left_brace;
    case '}': return Tok::right_brace;
    case '.': return Tok::dot;
    case ',': return Tok::comma;
    case ':': return Tok::colon;
    case ';': return Tok::semicolon;
    case '?': return Tok::question;
    case '~': return Tok::tilde;
    case '#': return take('#') ? Tok::paste : Tok::hash;
    case '!': return or_assign(Tok::bang, Tok::not_equal);
    case '=': return or_assign(Tok::assign, Tok::equal);
    case '*': return or_assign(Tok::star, Tok::star_assign);
    case '/': return or_assign(Tok::slash, Tok::slash_assign);
    case '%': return or_assign(Tok::percent, Tok::percent_assign);
    case '+': return take('+') ? Tok::increment : or_assign(Tok::plus, Tok::plus_assign);
    case '-': return take('-') ? Tok::decrement : or_assign(Tok::minus, Tok::minus_assign);
    case '&': return take('&') ? Tok::and_ : or_assign(Tok::ampersand, Tok::ampersand_assign);
    case '^': return take('^') ? Tok::xor_ : or_assign(Tok::caret, Tok::caret_assign);
    case '|': return take('|') ? Tok::or_ : or_assign(Tok::bar, Tok::bar_assign);
    case '<':
        return take('<') ? or_assign(Tok::shift_left, Tok::shift_left_assign) : or_assign(Tok::less, Tok::less_equal);
    case '>':
        return take('>') ? or_assign(Tok::shift_right, Tok::shift_right_assign)
                         : or_assign(Tok::greater, Tok::greater_equal);
    default: return Tok::invalid;
    }
}

Token Lexer::next_in_line()
{
    Token token;
    token.follows_space = skip_blanks();
    token.at = here();
    token.text = next_;
    if (*next_ == '\n' || !*next_) {
        token.kind = Tok::newline;
        return token;
    }

    token.starts_line = std::exchange(at_line_start_, false);
    if (is_letter(*next_)) {
        while (is_word_character(*++next_)) {
        }
        token.kind = Tok::identifier;
        token.name = names_.intern({token.text, next_});
        return token;
    }
    if (is_digit(*next_) || (*next_ == '.' && is_digit(next_[1]))) {
        scan_number();
        token.kind = Tok::number;
    } else {
        token.kind = scan_punctuator();
    }
    token.length = static_cast<u32>(next_ - token.text);
    return token;
}

Token Lexer::next()
{
    for (;;) {
        Token token = next_in_line();
        if (token.kind != Tok::newline)
            return token;
        if (!*next_) {
            token.kind = Tok::end;
            return token;
        }
        start_line();
        at_line_start_ = true;
    }
}

std::optional<IntegerLiteral> parse_integer(std::string_view spelling)
{
    const bool is_hex = spelling.starts_with("0x") || spelling.starts_with("0X");
    const int base = is_hex ? 16 : spelling.starts_with('0') ? 8 : 10;
    IntegerLiteral literal{.is_decimal = base == 10};
    const auto [rest, error] =
        std::from_chars(spelling.begin() + (is_hex ? 2 : 0), spelling.end(), literal.value, base);
    literal.suffix = {rest, spelling.end()};
    if (error != std::errc() || !std::ranges::all_of(literal.suffix, is_letter))
        return std::nullopt;
    return literal;
}

} // namespace eka::glsl
