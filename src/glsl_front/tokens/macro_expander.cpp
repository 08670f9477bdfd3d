// A macro's replacement goes on a stack of pending tokens, above a marker. Until the marker is reached, the macro does
// not expand again.
#include "glsl_front/tokens/macro_expander.h"

#include "glsl_front/tokens/lexer.h"

namespace eka::glsl {
namespace {

constexpr std::size_t max_produced_tokens = 1 << 22;
constexpr u32 max_argument_depth = 200;

} // namespace

Token MacroExpander::make_number(u32 value, Location at)
{
    const std::string_view digits = arena_.copy(std::string_view(std::to_string(value)));
    return {.kind = Tok::number, .length = static_cast<u32>(digits.size()), .at = at, .text = digits.data()};
}

void MacroExpander::push(std::span<const Token> tokens, Location at)
{
    produced_ += tokens.size() + 1;
    if (produced_ > max_produced_tokens)
        log_.abort(at, "macros expand to more than the limit of {} tokens", max_produced_tokens);
    for (auto token = tokens.rbegin(); token != tokens.rend(); ++token)
        pending_.emplace_back(*token).at = at;
}

Token MacroExpander::next_unexpanded()
{
    while (!pending_.empty()) {
        Token token = pending_.back();
        pending_.pop_back();
        if (token.kind == Tok::macro_end) {
            token.name->macro->expanding = false;
            continue;
        }
        if (token.kind == Tok::identifier && token.name->macro && token.name->macro->expanding)
            token.never_expands = true;
        return token;
    }
    return source_();
}

Token MacroExpander::next()
{
    for (;;) {
        const Token token = next_unexpanded();
        if (token.kind != Tok::identifier)
            return token;
        if (in_condition_ && token.name->text == "defined")
            return evaluate_defined(token.at);
        if (!token.name->macro || token.never_expands || !expand(token))
            return token;
    }
}

Token MacroExpander::evaluate_defined(Location at)
{
    Token operand = next_unexpanded();
    const bool parenthesized = operand.kind == Tok::left_paren;
    if (parenthesized)
        operand = next_unexpanded();
    if (operand.kind != Tok::identifier || (parenthesized && next_unexpanded().kind != Tok::right_paren))
        log_.abort(at, "`defined' needs the name of a macro");
    return make_number(operand.name->macro != nullptr, at);
}

std::vector<Token> MacroExpander::expand_all(std::span<const Token> tokens)
{
    std::vector<Token> expanded;
    if (tokens.empty())
        return expanded;
    const Nesting nesting(depth_, max_argument_depth, log_, tokens[0].at);
    pending_.push_back({.kind = Tok::end, .at = tokens[0].at});
    push(tokens, tokens[0].at);
    for (Token token = next(); token.kind != Tok::end; token = next())
        expanded.push_back(token);
    return expanded;
}

std::vector<Token> MacroExpander::expand_line(std::span<const Token> tokens, bool is_condition)
{
    in_condition_ = is_condition;
    std::vector<Token> expanded = expand_all(tokens);
    in_condition_ = false;
    return expanded;
}

MacroExpander::Arguments MacroExpander::read_arguments(const Token& use)
{
    Arguments arguments(1);
    for (u32 depth = 0;;) {
        const Token token = next_unexpanded();
        if (token.kind == Tok::end)
            log_.abort(use.at, "the arguments of macro `{}' do not end", use.name->text);
        if (depth == 0 && token.kind == Tok::right_paren)
            return arguments;
        depth += (token.kind == Tok::left_paren) - (token.kind == Tok::right_paren);
        if (depth == 0 && token.kind == Tok::comma)
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
}

Token MacroExpander::paste(const Token& left, const Token& right, Location at)
{
    const std::string joined = fmt::format("{}{}", left.spelling(), right.spelling());
    produced_ += joined.size();
    Lexer lexer(arena_.copy(std::string_view(joined.c_str(), joined.size() + 1)).data(), names_, log_);
    Token token = lexer.next();
    if (token.spelling() != joined || produced_ > max_produced_tokens)
        log_.abort(at, "pasting gives `{:.80}', which is not a token", joined);
    token.starts_line = false;
    return token;
}

std::vector<Token> MacroExpander::substitute(const Macro& macro, const Arguments& arguments, Location at)
{
    std::vector<Token> result;
    Arguments expanded(arguments.size());
    bool has_left_operand = false;
    for (std::size_t i = 0; i < macro.body.size(); ++i) {
        const Token& token = macro.body[i];
        if (token.kind == Tok::paste)
            continue;
        const bool after_paste = i > 0 && macro.body[i - 1].kind == Tok::paste;
        const bool before_paste = i + 1 < macro.body.size() && macro.body[i + 1].kind == Tok::paste;

        std::span<const Token> part(&token, 1);
        if (token.kind == Tok::macro_parameter && (after_paste || before_paste)) {
            part = arguments[token.length];
        } else if (token.kind == Tok::macro_parameter) {
            if (expanded[token.length].empty())
                expanded[token.length] = expand_all(arguments[token.length]);
            part = expanded[token.length];
        }

        const bool joins = after_paste && has_left_operand;
        has_left_operand = joins || !part.empty();
        if (joins && !part.empty()) {
            result.back() = paste(result.back(), part[0], at);
            part = part.subspan(1);
        }
        result.insert(result.end(), part.begin(), part.end());
        if (result.size() > max_produced_tokens)
            break; // Pushing it reports the limit.
    }
    return result;
}

// False when the name of a function-like macro has no arguments, and so stays as it is.
bool MacroExpander::expand(const Token& use)
{
    const Macro macro = *use.name->macro;
    if (macro.kind == Macro::Kind::line || macro.kind == Macro::Kind::file) {
        pending_.push_back(make_number(macro.kind == Macro::Kind::line ? use.at.line : use.at.source, use.at));
        return true;
    }

    Arguments arguments;
    if (macro.kind == Macro::Kind::function) {
        if (const Token following = next_unexpanded(); following.kind != Tok::left_paren) {
            pending_.push_back(following);
            return false;
        }
        arguments = read_arguments(use);
        if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty())
            arguments.clear();
        if (arguments.size() != macro.parameters.size())
            log_.abort(use.at, "macro `{}' takes {} arguments, not {}", use.name->text, macro.parameters.size(),
                       arguments.size());
    }

    const std::vector<Token> replacement = substitute(macro, arguments, use.at);
    // A directive among the arguments may have removed the macro.
    if (use.name->macro) {
        use.name->macro->expanding = true;
        pending_.push_back({.kind = Tok::macro_end, .name = use.name});
    }
    push(replacement, use.at);
    return true;
}

} // namespace eka::glsl
