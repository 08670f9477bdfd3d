#include "glsl_front/parser/parser.h"

namespace eka::glsl {

Parser::Parser(Context& context, std::span<const Token> tokens)
    : context_(context), language_(context.language), log_(context.log), next_(tokens.data()), end_(&tokens.back()),
      declarer_(context), initializers_(context, *context.shader.functions[0])
{
}

const Token& Parser::reject_token(std::string_view wanted)
{
    if (next_->kind == Tok::end)
        log_.abort(next_->at, "expected {}, but the shader ends", wanted);
    if (next_->kind == Tok::reserved)
        log_.reject(next_->at, "`{}' is a reserved word", next_->spelling());
    if (next_->kind == Tok::invalid)
        log_.reject(next_->at, "the character {:#04x} is not part of GLSL", static_cast<u8>(*next_->text));
    log_.reject(next_->at, "expected {}, not `{}'", wanted, next_->spelling());
}

void Parser::recovering(FunctionRef<void()> parse)
{
    const Token* const start = next_;
    try {
        return parse();
    } catch (const Rejected&) {
        next_ = start;
    }
    for (i32 braces = 0, parentheses = 0; next_ < end_;) {
        if (next_->kind == Tok::right_brace && braces == 0 && next_ != start)
            return;
        const Tok kind = take().kind;
        braces += (kind == Tok::left_brace) - (kind == Tok::right_brace);
        parentheses += (kind == Tok::left_paren) - (kind == Tok::right_paren);
        const bool in_for_header = start->kind == Tok::for_ && parentheses > 0;
        const bool ends =
            kind == Tok::right_brace ? peek() != Tok::semicolon : kind == Tok::semicolon && !in_for_header;
        if (braces <= 0 && ends && peek() != Tok::else_)
            return;
    }
}

void Parser::parse_unit()
{
    declare_initial_precisions(context_);
    if (next_ == end_ && language_.es)
        log_.error(end_->at, "the shader is empty");
    while (next_ < end_) {
        if (!accept(Tok::semicolon))
            recovering([&] { declaration(); });
    }
    declarer_.finish(end_->at);
}

} // namespace eka::glsl
