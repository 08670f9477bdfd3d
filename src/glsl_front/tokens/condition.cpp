#include "glsl_front/tokens/condition.h"

#include "glsl_front/tokens/lexer.h"

namespace eka::glsl {
namespace {

constexpr u32 max_depth = 200;

class Evaluator {
public:
    Evaluator(std::span<const Token>& tokens, bool es, Location at, Log& log)
        : tokens_(tokens), es_(es), at_(at), log_(log)
    {
    }

    // Errors of value are not reported in an operand that is not `live`.
    i64 binary(u32 least_precedence, bool live)
    {
        i64 left = unary(live);
        while (!tokens_.empty() && tokens_[0].kind != Tok::xor_ && precedence_of(tokens_[0].kind) >= least_precedence) {
            const Tok op = take().kind;
            const bool decided = (op == Tok::and_ && !left) || (op == Tok::or_ && left);
            const i64 right = binary(precedence_of(op) + 1, live && !decided);
            left = live ? apply(op, left, right) : 0;
        }
        return left;
    }

private:
    const Token& take()
    {
        if (tokens_.empty())
            log_.abort(at_, "the preprocessor expression is incomplete");
        const Token& token = tokens_[0];
        tokens_ = tokens_.subspan(1);
        return token;
    }

    i64 unary(bool live)
    {
        const Nesting nesting(depth_, max_depth, log_, at_);
        const Token& token = take();
        switch (token.kind) {
        case Tok::plus: return unary(live);
        case Tok::minus: return apply(Tok::minus, 0, unary(live));
        case Tok::tilde: return ~unary(live);
        case Tok::bang: return !unary(live);
        case Tok::left_paren: {
            const i64 value = binary(1, live);
            if (take().kind != Tok::right_paren)
                log_.abort(at_, "the preprocessor expression lacks a `)'");
            return value;
        }
        case Tok::identifier:
            if (es_ && live)
                log_.error(at_, "macro `{}' is not defined", token.spelling());
            return 0;
        case Tok::number:
            if (const auto literal = parse_integer(token.spelling());
                literal && (literal->suffix.empty() || literal->suffix == "u" || literal->suffix == "U"))
                return static_cast<i64>(literal->value);
            [[fallthrough]];
        default: log_.abort(at_, "unexpected `{}' in a preprocessor expression", token.spelling());
        }
    }

    i64 apply(Tok op, i64 x, i64 y)
    {
        // Unsigned, so that overflow wraps.
        const auto a = static_cast<u64>(x), b = static_cast<u64>(y);
        if ((op == Tok::slash || op == Tok::percent) && y == 0)
            log_.abort(at_, "division by zero in a preprocessor expression");
        switch (op) {
        case Tok::star: return static_cast<i64>(a * b);
        case Tok::slash: return y == -1 ? static_cast<i64>(-a) : x / y;
        case Tok::percent: return y == -1 ? 0 : x % y;
        case Tok::plus: return static_cast<i64>(a + b);
        case Tok::minus: return static_cast<i64>(a - b);
        case Tok::shift_left: return static_cast<i64>(a << b % 64);
        case Tok::shift_right: return x >> b % 64;
        case Tok::ampersand: return x & y;
        case Tok::caret: return x ^ y;
        case Tok::bar: return x | y;
        case Tok::less: return x < y;
        case Tok::greater: return x > y;
        case Tok::less_equal: return x <= y;
        case Tok::greater_equal: return x >= y;
        case Tok::equal: return x == y;
        case Tok::not_equal: return x != y;
        case Tok::and_: return x && y;
        default: return x || y;
        }
    }

    std::span<const Token>& tokens_;
    bool es_;
    Location at_;
    Log& log_;
    u32 depth_ = 0;
};

} // namespace

u32 precedence_of(Tok op)
{
    switch (op) {
    case Tok::or_: return 1;
    case Tok::xor_: return 2;
    case Tok::and_: return 3;
    case Tok::bar: return 4;
    case Tok::caret: return 5;
    case Tok::ampersand: return 6;
    case Tok::equal:
    case Tok::not_equal: return 7;
    case Tok::less:
    case Tok::greater:
    case Tok::less_equal:
    case Tok::greater_equal: return 8;
    case Tok::shift_left:
    case Tok::shift_right: return 9;
    case Tok::plus:
    case Tok::minus: return 10;
    case Tok::star:
    case Tok::slash:
    case Tok::percent: return 11;
    default: return 0;
    }
}

i64 evaluate_condition(std::span<const Token>& tokens, bool es, Location at, Log& log)
{
    return Evaluator(tokens, es, at, log).binary(1, true);
}

} // namespace eka::glsl
