#pragma once

#include "glsl_front/tokens/token.h"
#include "util/function_ref.h"

namespace eka::glsl {

struct Macro {
    enum class Kind : u8 { object, function, line, file };

    Kind kind = Kind::object;
    bool predefined = false;
    bool expanding = false;
    std::span<Name* const> parameters;
    std::span<const Token> body; // Parameters are macro_parameter tokens.
};

class MacroExpander {
public:
    // `source` gives the tokens that directives leave; it may call expand_line.
    MacroExpander(FunctionRef<Token()> source, Arena& arena, NameTable& names, Log& log)
        : source_(source), arena_(arena), names_(names), log_(log)
    {
    }

    Token next();
    // Expands the rest of a directive. In a condition, `defined` gives 0 or 1.
    std::vector<Token> expand_line(std::span<const Token> tokens, bool is_condition);
    Token make_number(u32 value, Location at);

private:
    using Arguments = std::vector<std::vector<Token>>;

    Token next_unexpanded();
    std::vector<Token> expand_all(std::span<const Token> tokens);
    bool expand(const Token& use);
    Arguments read_arguments(const Token& use);
    std::vector<Token> substitute(const Macro& macro, const Arguments& arguments, Location at);
    Token paste(const Token& left, const Token& right, Location at);
    Token evaluate_defined(Location at);
    void push(std::span<const Token> tokens, Location at);

    FunctionRef<Token()> source_;
    Arena& arena_;
    NameTable& names_;
    Log& log_;
    std::vector<Token> pending_; // The next token is last.
    bool in_condition_ = false;
    u32 depth_ = 0;
    std::size_t produced_ = 0;
};

} // namespace eka::glsl
