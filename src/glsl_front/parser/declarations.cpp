#include "glsl_front/parser/parser.h"

namespace eka::glsl {
namespace {

constexpr u32 max_array_levels = 32;

bool is_qualifier(Tok kind)
{
    return kind >= Tok::const_;
}

} // namespace

const Type* Parser::named_type(const Token& token) const
{
    if (token.kind == Tok::type_name)
        return token.name->builtin_type;
    const Symbol* const symbol = token.kind == Tok::identifier ? context_.lookup(*token.name) : nullptr;
    return symbol && symbol->is_type ? symbol->type : nullptr;
}

// A type starts a declaration, unless it is called as a constructor.
bool Parser::at_declaration() const
{
    if (is_qualifier(peek()) || peek() == Tok::struct_ || peek() == Tok::precision)
        return true;
    if (!named_type(*next_))
        return peek() == Tok::identifier && peek(1) == Tok::identifier;
    u32 ahead = 1;
    for (u32 depth = 0; peek(ahead) != Tok::end && (depth > 0 || peek(ahead) == Tok::left_bracket); ++ahead)
        depth += (peek(ahead) == Tok::left_bracket) - (peek(ahead) == Tok::right_bracket);
    return peek(ahead) != Tok::left_paren;
}

void Parser::layout_list(Qualifiers& qualifiers)
{
    expect(Tok::left_paren, "`('");
    do {
        const Token& name = next_->has_name() ? take() : reject_token("a layout qualifier");
        std::optional<i64> value;
        if (accept(Tok::assign)) {
            if (peek() != Tok::number || (peek(1) != Tok::comma && peek(1) != Tok::right_paren))
                language_.require({440, 0}, next_->at, "an expression as the value of a layout qualifier");
            value = evaluate_integer(context_, conditional(), "the value of a layout qualifier");
        }
        add_layout(context_, qualifiers, name, value);
    } while (accept(Tok::comma));
    expect(Tok::right_paren, "`,' or `)'");
}

Qualifiers Parser::qualifiers()
{
    Qualifiers result{next_->at};
    for (u32 seen = 0; is_qualifier(peek());) {
        const Token& word = take();
        check_qualifier_order(context_, word, seen);
        if (word.kind == Tok::layout)
            layout_list(result);
        else
            add_qualifier(context_, result, word);
    }
    return result;
}

const Type& Parser::array_suffix(const Type& element)
{
    const Location at = next_->at;
    std::array<u32, max_array_levels> lengths;
    u32 levels = 0;
    while (accept(Tok::left_bracket)) {
        const bool is_sized = peek() != Tok::right_bracket;
        const i64 length = is_sized ? evaluate_integer(context_, assignment(), "an array's size") : 0;
        if (is_sized && length <= 0)
            log_.reject(at, "an array's size must be positive, not {}", length);
        if (levels == max_array_levels)
            log_.reject(at, "an array has more than the limit of {} dimensions", max_array_levels);
        lengths[levels++] = static_cast<u32>(length);
        expect(Tok::right_bracket, "`]'");
    }
    if (levels + element.is_array() > 1)
        language_.require(gate::arrays_of_arrays, at, "arrays of arrays");

    const Type* type = &element;
    while (levels > 0)
        type = &context_.array_of(*type, lengths[--levels]);
    return *type;
}

const Type& Parser::type_specifier()
{
    const Type* type = named_type(*next_);
    if (type)
        take();
    else if (peek() == Tok::struct_)
        type = &struct_specifier();
    else
        reject_token("a type");
    if (peek() == Tok::left_bracket)
        language_.require({120, 100}, next_->at, "an array's size after its type");
    return array_suffix(*type);
}

std::vector<Declarator> Parser::members()
{
    const Nesting nesting(expression_depth_, max_expression_depth, log_, next_->at);
    expect(Tok::left_brace, "`{'");
    std::vector<Declarator> list;
    do {
        const Qualifiers given = qualifiers();
        if (peek() == Tok::struct_ && language_.has({120, 100}))
            log_.error(next_->at, "a struct cannot be defined here");
        const Type& type = type_specifier();
        do {
            const Token& name = expect(Tok::identifier, "a member's name");
            list.push_back({name.at, name.name, &array_suffix(type), given});
        } while (accept(Tok::comma));
        expect(Tok::semicolon, "`;'");
    } while (!accept(Tok::right_brace));
    return list;
}

const Type& Parser::struct_specifier()
{
    const Location at = take().at;
    Name* const name = peek() == Tok::identifier ? take().name : nullptr;
    return declarer_.declare_struct(at, name, members());
}

void Parser::precision_statement()
{
    const Location at = take().at;
    const Qualifiers given = qualifiers();
    if (given.precision == nir::Precision::none || !given.has_only_precision())
        log_.reject(at, "`precision' is followed by `lowp', `mediump' or `highp'");
    declare_default_precision(context_, at, type_specifier(), given.precision);
}

void Parser::block(const Qualifiers& qualifiers)
{
    const Token& name = take();
    const std::vector<Declarator> list = members();
    Declarator instance{next_->at, nullptr, &nir::basic_type(BaseType::void_), qualifiers};
    if (peek() == Tok::identifier) {
        instance.name = take().name;
        instance.type = &array_suffix(*instance.type);
    }
    declarer_.declare_block(name, list, instance);
}

void Parser::variable(const Declarator& declarator)
{
    try {
        Expr* const value = accept(Tok::assign) ? &initializer(*declarator.type) : nullptr;
        if (const Expr* assignment = declarer_.declare_variable(declarator, value))
            flow_->run(*assignment);
    } catch (const Rejected&) {
        // Otherwise every use would be one more error.
        if (!declarator.name->symbol && declarator.type->leaf_count() <= max_leaves)
            context_.scopes.bind(context_.make_variable(declarator.name, *declarator.type, nir::Mode::temporary));
        throw;
    }
}

void Parser::variables(const Qualifiers& qualifiers, const Type& type)
{
    if (peek() == Tok::semicolon || peek() == Tok::comma) {
        declarer_.declare_nothing({qualifiers.at, nullptr, &type, qualifiers});
        if (!accept(Tok::comma))
            return;
    }
    do {
        const Token& name = expect(Tok::identifier, "a name");
        variable({name.at, name.name, &array_suffix(type), qualifiers});
    } while (accept(Tok::comma));
}

std::vector<Declarator> Parser::parameters()
{
    std::vector<Declarator> list;
    take();
    if (peek(1) == Tok::right_paren && next_->spelling() == "void")
        take();
    if (accept(Tok::right_paren))
        return list;
    do {
        Declarator parameter{.at = next_->at, .qualifiers = qualifiers()};
        if (peek() == Tok::struct_ && language_.es)
            log_.error(next_->at, "a struct cannot be defined here");
        parameter.type = &type_specifier();
        if (peek() == Tok::identifier) {
            parameter.name = take().name;
            parameter.type = &array_suffix(*parameter.type);
        }
        list.push_back(parameter);
    } while (accept(Tok::comma));
    expect(Tok::right_paren, "`,' or `)'");
    return list;
}

void Parser::function(const Declarator& declarator)
{
    const std::vector<Declarator> list = parameters();
    const bool defines = peek() == Tok::left_brace && context_.scopes.is_global();
    const Overload& overload = declarer_.declare_function(declarator, list, defines);
    expect(defines ? Tok::left_brace : Tok::semicolon, "`;'");
    const Scope scope(context_);
    declarer_.bind_parameters(list, defines);
    if (!defines)
        return;

    Flow flow(context_, *context_.shader.functions[overload.function]);
    const Override own_flow(flow_, &flow);
    const Override own_function(function_, &overload);
    saw_return_ = false;
    statements_to_brace();
    if (!saw_return_ && overload.result->base != BaseType::void_)
        log_.error(declarator.at, "`{}' never returns a value", declarator.name->text);
}

void Parser::declaration()
{
    const bool has_qualifiers = is_qualifier(peek());
    const Qualifiers given = qualifiers();
    const bool at_new_name = has_qualifiers && peek() == Tok::identifier;
    if (!has_qualifiers && peek() == Tok::precision) {
        precision_statement();
    } else if (has_qualifiers && peek() == Tok::semicolon) {
        declarer_.declare_defaults(given);
    } else if (at_new_name && peek(1) == Tok::left_brace) {
        block(given);
    } else if (at_new_name && !named_type(*next_) && (peek(1) == Tok::semicolon || peek(1) == Tok::comma)) {
        do
            declarer_.requalify(given, expect(Tok::identifier, "a name"));
        while (accept(Tok::comma));
    } else {
        const bool defines_struct = peek() == Tok::struct_;
        const Type& type = type_specifier();
        if (peek() == Tok::identifier && peek(1) == Tok::left_paren) {
            if (defines_struct && language_.es)
                log_.error(given.at, "a struct cannot be defined here");
            const Token& name = take();
            return function({name.at, name.name, &type, given});
        }
        variables(given, type);
    }
    expect(Tok::semicolon, "`;'");
}

} // namespace eka::glsl
