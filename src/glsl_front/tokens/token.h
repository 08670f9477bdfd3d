#pragma once

#include "glsl_front/log.h"
#include "util/arena.h"

#include <vector>

namespace eka::nir {
struct Type;
}

namespace eka::glsl {

// clang-format off
enum class Tok : u8 {
    end, newline, invalid, identifier, number,

    left_paren, right_paren, left_bracket, right_bracket, left_brace, right_brace,
    dot, comma, colon, semicolon, question, hash, paste, tilde, bang, increment, decrement,
    // Binary operators. Those up to `bar` have assigning forms, in the same order.
    star, slash, percent, plus, minus, shift_left, shift_right, ampersand, caret, bar,
    less, greater, less_equal, greater_equal, equal, not_equal, and_, xor_, or_,
    star_assign, slash_assign, percent_assign, plus_assign, minus_assign, shift_left_assign, shift_right_assign,
    ampersand_assign, caret_assign, bar_assign, assign,

    // Only inside the macro expander.
    macro_parameter, macro_end,

    // Identifiers become these once the language is known.
    reserved, type_name, true_, false_, struct_, precision,
    if_, else_, for_, while_, do_, switch_, case_, default_, break_, continue_, return_, discard,
    // Qualifiers.
    const_, in, out, inout, attribute, varying, uniform, centroid, sample, flat, smooth, noperspective,
    invariant, precise, layout, lowp, mediump, highp,
};
// clang-format on

struct Macro;
struct Overload;
struct Symbol;

// An interned identifier, which holds everything that it can mean, so that no later step looks it up.
struct Name {
    std::string_view text;
    u32 hash = 0;
    Tok kind = Tok::end; // What the parser sees; `end` until it is classified.
    Macro* macro = nullptr;
    const nir::Type* builtin_type = nullptr;
    Symbol* symbol = nullptr; // The innermost declaration.
    Overload* overloads = nullptr;
    u8 block_modes = 0; // By nir::Mode: the interfaces that have a block of this name.
};

struct Token {
    Tok kind = Tok::end;
    bool starts_line = false;
    bool follows_space = false;
    bool never_expands = false;
    u32 length = 0; // For a macro_parameter, its position.
    Location at;
    union {
        const char* text = nullptr;
        Name* name; // Of an identifier, a keyword or a macro_end.
    };

    bool has_name() const { return kind == Tok::identifier || kind >= Tok::macro_end; }
    std::string_view spelling() const { return has_name() ? name->text : std::string_view(text, length); }
};

class NameTable {
public:
    explicit NameTable(Arena& arena) : arena_(arena), slots_(512) {}

    // `text` must outlive the table.
    Name* intern(std::string_view text);

private:
    Name*& slot_for(std::string_view text, u32 hash);

    Arena& arena_;
    std::vector<Name*> slots_;
    u32 count_ = 0;
};

} // namespace eka::glsl
