#include "glsl_front/parser/parser.h"
#include "glsl_front/tokens/condition.h"

namespace eka::glsl {

Expr& Parser::expression()
{
    Expr* result = &assignment();
    while (peek() == Tok::comma) {
        const Location at = take().at;
        result = &make_sequence(context_, at, *result, assignment());
    }
    return *result;
}

Expr& Parser::assignment()
{
    const Nesting nesting(expression_depth_, max_expression_depth, log_, next_->at);
    Expr& left = conditional();
    if (peek() < Tok::star_assign || peek() > Tok::assign)
        return left;
    const Token& op = take();
    return make_assignment(context_, op, left, assignment());
}

Expr& Parser::conditional()
{
    Expr& condition = binary(1);
    if (peek() != Tok::question)
        return condition;
    const Location at = take().at;
    Expr& if_true = expression();
    expect(Tok::colon, "`:'");
    return make_conditional(context_, at, condition, if_true, assignment());
}

Expr& Parser::binary(u32 least_precedence)
{
    Expr* left = &unary();
    while (precedence_of(peek()) >= least_precedence) {
        const Token& op = take();
        left = &make_binary(context_, op, *left, binary(precedence_of(op.kind) + 1));
    }
    return *left;
}

Expr& Parser::unary()
{
    const Tok kind = peek();
    const bool increments = kind == Tok::increment || kind == Tok::decrement;
    if (!increments && kind != Tok::plus && kind != Tok::minus && kind != Tok::bang && kind != Tok::tilde)
        return postfix(primary());
    const Nesting nesting(expression_depth_, max_expression_depth, log_, next_->at);
    const Token& op = take();
    return increments ? make_increment(context_, op, unary(), false) : make_unary(context_, op, unary());
}

Expr& Parser::postfix(Expr& primary)
{
    for (Expr* result = &primary;;) {
        const Location at = next_->at;
        if (accept(Tok::left_bracket)) {
            result = &make_index(context_, at, *result, expression());
            expect(Tok::right_bracket, "`]'");
        } else if (accept(Tok::dot)) {
            const Name& name = *expect(Tok::identifier, "a member or a swizzle").name;
            const bool is_length = name.text == "length" && accept(Tok::left_paren);
            if (is_length)
                expect(Tok::right_paren, "`)'");
            result = is_length ? &make_length(context_, at, *result) : &make_selection(context_, at, *result, name);
        } else if (peek() == Tok::increment || peek() == Tok::decrement) {
            result = &make_increment(context_, take(), *result, true);
        } else {
            return *result;
        }
    }
}

Operands Parser::arguments()
{
    expect(Tok::left_paren, "`('");
    if (peek(1) == Tok::right_paren && next_->spelling() == "void")
        take();
    if (accept(Tok::right_paren))
        return {};

    std::span<Expr*> list = context_.arena.make_array<Expr*>(4);
    std::size_t count = 0;
    do {
        if (count == list.size()) {
            const std::span<Expr*> full = std::exchange(list, context_.arena.make_array<Expr*>(2 * count));
            std::copy(full.begin(), full.end(), list.begin());
        }
        list[count++] = &assignment();
    } while (accept(Tok::comma));
    expect(Tok::right_paren, "`,' or `)'");
    return list.first(count);
}

Expr& Parser::primary()
{
    const Location at = next_->at;
    if (named_type(*next_)) {
        const Type& type = type_specifier();
        return make_constructor(context_, at, type, arguments());
    }
    switch (peek()) {
    case Tok::number: return make_number(context_, take());
    case Tok::true_:
    case Tok::false_: return make_scalar(context_, at, BaseType::bool_, take().kind == Tok::true_);
    case Tok::identifier: {
        Name& name = *take().name;
        return peek() == Tok::left_paren ? make_call(context_, at, name, arguments())
                                         : make_variable(context_, at, name);
    }
    default: {
        expect(Tok::left_paren, "an expression");
        Expr& inner = expression();
        expect(Tok::right_paren, "`)'");
        return inner;
    }
    }
}

Expr& Parser::initializer(const Type& type)
{
    if (peek() != Tok::left_brace)
        return assignment();
    const Nesting nesting(expression_depth_, max_expression_depth, log_, next_->at);
    const Location at = take().at;
    language_.require(gate::pack420, at, "an initializer in braces");
    if (type.is_scalar() || (!type.is_numeric_or_bool() && !type.is_array() && !type.has_fields()))
        log_.reject(at, "`{}' cannot be initialized with braces", name_of(type));

    std::vector<Expr*> items;
    do {
        if (type.has_fields() && items.size() == type.fields.size())
            log_.reject(next_->at, "`{}' has only {} members", name_of(type), items.size());
        const auto position = static_cast<u32>(type.has_fields() ? items.size() : 0);
        items.push_back(&initializer(type.is_vector_or_scalar() ? nir::basic_type(type.base) : type.child(position)));
    } while (accept(Tok::comma) && peek() != Tok::right_brace);
    expect(Tok::right_brace, "`,' or `}'");
    return make_aggregate(context_, at, type, items);
}

} // namespace eka::glsl
