// Literals and variables.
#include "glsl_front/expressions/tree.h"
#include "glsl_front/tokens/lexer.h"

#include <algorithm>
#include <charconv>
#include <limits>

namespace eka::glsl {
namespace {

// Emitting an expression recurses once for each level.
constexpr u32 max_depth = 2000;

Expr& make_integer(Context& context, const Token& token)
{
    const std::optional<IntegerLiteral> literal = parse_integer(token.spelling());
    const bool is_unsigned = literal && (literal->suffix == "u" || literal->suffix == "U");
    if (!literal || (!is_unsigned && !literal->suffix.empty()))
        context.log.reject(token.at, "malformed number `{}'", token.spelling());
    if (is_unsigned)
        context.language.require(gate::glsl130, token.at, "unsigned integers");
    if (literal->value >> 32 && context.language.has(gate::glsl130))
        context.log.error(token.at, "`{}' does not fit in 32 bits", token.spelling());
    return make_scalar(context, token.at, is_unsigned ? BaseType::uint_ : BaseType::int_,
                       static_cast<u32>(literal->value));
}

// Whether a number that a double cannot hold is too large, rather than too small.
bool overflows(std::string_view digits)
{
    const std::size_t exponent = digits.find_first_of("eE");
    if (exponent != std::string_view::npos)
        return digits[exponent + 1] != '-';
    return digits.find_first_of("123456789") < digits.find('.');
}

Expr& make_real(Context& context, const Token& token)
{
    const std::string_view text = token.spelling();
    double value = 0;
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc::result_out_of_range)
        value = overflows(text) ? std::numeric_limits<double>::infinity() : 0;

    const std::string_view suffix(rest, text.end());
    if (suffix == "lf" || suffix == "LF") {
        context.language.require(gate::doubles, token.at, "double-precision numbers");
        return make_scalar(context, token.at, BaseType::double_, std::bit_cast<u64>(value));
    }
    if (!suffix.empty() && suffix != "f" && suffix != "F")
        context.log.reject(token.at, "malformed number `{}'", text);
    // GLSL 1.10 lacks the suffix too, but programs use it there.
    if (!suffix.empty() && context.language.es)
        context.language.require(gate::glsl120, token.at, "the suffix `f'");
    return make_scalar(context, token.at, BaseType::float_, std::bit_cast<u32>(static_cast<float>(value)));
}

} // namespace

Expr& make_node(Context& context, ExprKind kind, Location at, const Type& type, Operands operands)
{
    Expr& node = *context.arena.make<Expr>(Expr{.kind = kind, .is_constant = true, .at = at, .type = &type});
    if (operands.empty())
        return node;
    node.operands = context.arena.copy<Expr*>(operands);
    for (const Expr* operand : operands) {
        node.is_constant &= operand->is_constant;
        node.is_guarded |= operand->is_guarded;
        node.depth = std::max<u16>(node.depth, operand->depth + 1);
    }
    if (node.depth > max_depth)
        context.log.abort(at, "an expression is deeper than the limit of {}", max_depth);
    return node;
}

Expr& make_scalar(Context& context, Location at, BaseType base, u64 bits)
{
    Expr& node = make_node(context, ExprKind::literal, at, nir::basic_type(base), {});
    node.words = context.arena.make<std::array<u32, 2>>(static_cast<u32>(bits), static_cast<u32>(bits >> 32))->data();
    return node;
}

Expr& make_number(Context& context, const Token& token)
{
    const std::string_view text = token.spelling();
    const bool is_hex = text.size() > 1 && (text[1] | 0x20) == 'x';
    const bool is_real = !is_hex && std::ranges::any_of(text, [](char c) { return c == '.' || (c | 0x20) == 'e'; });
    return is_real ? make_real(context, token) : make_integer(context, token);
}

Expr& make_reference(Context& context, Location at, Symbol& symbol)
{
    Expr& node = make_node(context, ExprKind::variable, at, *symbol.type, {});
    node.symbol = &symbol;
    node.is_constant = symbol.constant != nullptr;
    if (symbol.field == absent)
        return node;

    Expr& member = make_node(context, ExprKind::field, at, *symbol.type, {&node});
    member.field = symbol.field;
    node.symbol = context.global_symbols[symbol.global];
    node.type = node.symbol->type;
    return member;
}

Expr& make_variable(Context& context, Location at, Name& name)
{
    Symbol* const symbol = context.lookup(name);
    if (!symbol)
        context.log.reject(at, "`{}' is not declared", name.text);
    if (symbol->is_type)
        context.log.reject(at, "`{}' is a type, not a variable", name.text);
    if (symbol->is_hidden)
        context.log.reject(at, "`{}' was left out when gl_PerVertex was redeclared", name.text);
    return make_reference(context, at, *symbol);
}

} // namespace eka::glsl
