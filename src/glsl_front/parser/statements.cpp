#include "glsl_front/parser/parser.h"

#include <algorithm>

namespace eka::glsl {

void Parser::statement(bool opens_scope)
{
    const Nesting nesting(statement_depth_, max_statement_depth, log_, next_->at);
    recovering([&] { statement_or_reject(opens_scope); });
}

void Parser::statements_to_brace()
{
    while (!accept(Tok::right_brace))
        statement();
}

void Parser::statement_or_reject(bool opens_scope)
{
    switch (peek()) {
    case Tok::left_brace: {
        take();
        const std::optional<Scope> scope = opens_scope ? std::make_optional<Scope>(context_) : std::nullopt;
        return statements_to_brace();
    }
    case Tok::if_: return if_statement();
    case Tok::for_: return for_statement();
    case Tok::while_: return while_statement();
    case Tok::do_: return do_statement();
    case Tok::switch_: return switch_statement();
    case Tok::break_:
    case Tok::continue_:
    case Tok::return_:
    case Tok::discard: return jump_statement();
    default: return simple_statement();
    }
}

void Parser::simple_statement()
{
    if (at_declaration())
        return declaration();
    if (peek() != Tok::semicolon)
        flow_->run(expression());
    expect(Tok::semicolon, "`;'");
}

Expr& Parser::parenthesized_condition()
{
    expect(Tok::left_paren, "`('");
    Expr& condition = expression();
    check_condition(context_, condition);
    expect(Tok::right_paren, "`)'");
    return condition;
}

void Parser::if_statement()
{
    const auto branch = [&] {
        const Scope scope(context_);
        statement(false);
    };
    take();
    flow_->begin_if(parenthesized_condition());
    branch();
    if (accept(Tok::else_)) {
        flow_->begin_else();
        branch();
    }
    flow_->end_if();
}

// It may declare a variable.
void Parser::loop_condition()
{
    Expr* condition = nullptr;
    if (at_declaration()) {
        Declarator declarator{.at = next_->at, .qualifiers = qualifiers()};
        declarator.type = &type_specifier();
        declarator.name = expect(Tok::identifier, "a name").name;
        if (peek() != Tok::assign)
            reject_token("`='");
        variable(declarator);
        condition = &make_variable(context_, declarator.at, *declarator.name);
    } else {
        condition = &expression();
    }
    check_condition(context_, *condition);
    flow_->break_unless(*condition);
}

void Parser::loop_body(bool opens_scope)
{
    const Override in_loop(loop_depth_, loop_depth_ + 1);
    statement(opens_scope);
}

void Parser::for_statement()
{
    take();
    const Scope scope(context_);
    expect(Tok::left_paren, "`('");
    simple_statement();
    flow_->begin_loop();
    if (peek() != Tok::semicolon)
        loop_condition();
    expect(Tok::semicolon, "`;'");
    const Expr* const step = peek() == Tok::right_paren ? nullptr : &expression();
    expect(Tok::right_paren, "`)'");
    loop_body(!language_.has({130, 100}));
    flow_->end_loop(step);
}

void Parser::while_statement()
{
    take();
    const Scope scope(context_);
    expect(Tok::left_paren, "`('");
    flow_->begin_loop();
    loop_condition();
    expect(Tok::right_paren, "`)'");
    loop_body(!language_.has({130, 100}));
    flow_->end_loop(nullptr);
}

void Parser::do_statement()
{
    take();
    flow_->begin_do();
    {
        const Scope scope(context_);
        loop_body(false);
    }
    expect(Tok::while_, "`while'");
    flow_->end_do(parenthesized_condition());
    expect(Tok::semicolon, "`;'");
}

void Parser::label(Labels& labels)
{
    const Token& word = take();
    if (word.kind == Tok::default_) {
        if (std::exchange(labels.has_default, true))
            log_.error(word.at, "the switch already has a default");
        i32 depth = 0;
        for (const Token* ahead = next_; ahead < end_ && depth >= 0 && (depth > 0 || ahead->kind != Tok::case_);
             ++ahead)
            depth += (ahead->kind == Tok::left_brace) - (ahead->kind == Tok::right_brace);
        flow_->add_default(depth == 0);
    } else {
        const Expr& value = expression();
        const auto bits = static_cast<u32>(evaluate_integer(context_, value, "a case label"));
        if (value.type != labels.selector && !language_.has({400, 0, ext::ARB_gpu_shader5}))
            log_.error(value.at, "the label is `{}', but the switch is on `{}'", name_of(*value.type),
                       name_of(*labels.selector));
        if (std::ranges::count(labels.cases, bits))
            log_.error(value.at, "the switch already has this case");
        labels.cases.push_back(bits);
        flow_->add_case(bits);
    }
    expect(Tok::colon, "`:'");
    if (peek() == Tok::right_brace)
        log_.error(word.at, "a statement must follow the last label");
}

void Parser::switch_statement()
{
    take();
    expect(Tok::left_paren, "`('");
    const Expr& selector = expression();
    if (!selector.type->is_scalar() || !is_integer(selector.type->base))
        log_.reject(selector.at, "a switch needs an integer, not `{}'", name_of(*selector.type));
    expect(Tok::right_paren, "`)'");
    expect(Tok::left_brace, "`{'");

    const Scope scope(context_);
    const Override in_switch(switch_depth_, switch_depth_ + 1);
    Labels labels{selector.type};
    flow_->begin_switch(selector);
    while (!accept(Tok::right_brace)) {
        if (peek() == Tok::case_ || peek() == Tok::default_) {
            label(labels);
            continue;
        }
        if (labels.cases.empty() && !labels.has_default)
            reject_token("`case' or `default'");
        flow_->begin_case_body();
        statement();
    }
    flow_->end_switch();
}

void Parser::return_statement(Location at)
{
    const Type& type = *function_->result;
    saw_return_ = true;
    if ((peek() == Tok::semicolon) != (type.base == BaseType::void_))
        log_.reject(at, "the function returns `{}'", name_of(type));
    if (peek() == Tok::semicolon)
        return flow_->return_(nullptr);

    Expr& result = expression();
    if (!same_type(*result.type, type) && converts_implicitly(language_, *result.type, type))
        language_.require(gate::pack420, at, "a conversion of a function's result");
    flow_->return_(&convert_implicitly(context_, result, type, "a return"));
}

void Parser::jump_statement()
{
    const Token& word = take();
    if (word.kind == Tok::return_)
        return_statement(word.at);
    else if (word.kind == Tok::discard && context_.stage == Stage::fragment)
        flow_->discard();
    else if (word.kind == Tok::break_ && loop_depth_ + switch_depth_ > 0)
        flow_->break_();
    else if (word.kind == Tok::continue_ && loop_depth_ > 0)
        flow_->continue_();
    else
        log_.reject(word.at, "`{}' can only be used in a {}", word.spelling(),
                    word.kind == Tok::discard ? "fragment shader" : "loop");
    expect(Tok::semicolon, "`;'");
}

} // namespace eka::glsl
