#pragma once

#include "glsl_front/tokens/token.h"

#include <optional>

namespace eka::glsl {

// Drops a byte-order mark, makes every line end a line feed, and joins continued lines while keeping the numbers of
// the lines that follow.
std::string normalize_source(std::string_view source);

class Lexer {
public:
    // `text` is normalized, ends with a NUL and outlives the tokens.
    Lexer(const char* text, NameTable& names, Log& log) : next_(text), line_start_(text), names_(names), log_(log) {}

    Token next();
    // The same, but the end of the line is a token, and stays unread.
    Token next_in_line();
    // Goes to the next line that starts with `#`, without making tokens.
    void skip_to_directive();
    // Numbers the next line.
    void set_line(u32 line) { line_ = line - 1; }
    void set_source(u16 source) { source_ = source; }

private:
    bool skip_blanks();
    void skip_block_comment();
    void start_line();
    Location here() const;
    void scan_number();
    Tok scan_punctuator();

    const char* next_;
    const char* line_start_;
    u32 line_ = 1;
    u16 source_ = 0;
    bool at_line_start_ = true;
    NameTable& names_;
    Log& log_;
};

struct IntegerLiteral {
    u64 value = 0;
    bool is_decimal = true;
    std::string_view suffix;
};

// Empty when the digits are malformed or do not fit.
std::optional<IntegerLiteral> parse_integer(std::string_view spelling);

} // namespace eka::glsl
