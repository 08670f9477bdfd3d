// A constant expression is emitted like any other, into a scratch function, where the builder folds it.
#include "glsl_front/expressions/emitter.h"

#include <algorithm>

namespace eka::glsl {

u32 word_count(const Type& type)
{
    if (type.is_numeric_or_bool())
        return type.value_type().words() * type.columns;
    if (type.is_array())
        return type.length * word_count(*type.element);
    u32 count = 0;
    for (const nir::Field& field : type.fields)
        count += word_count(*field.type);
    return count;
}

const u32* stored_words(const Expr& expr)
{
    if (expr.kind == ExprKind::literal)
        return expr.words;
    if (expr.kind == ExprKind::variable)
        return expr.symbol->constant;
    const bool is_part = expr.kind == ExprKind::field || expr.kind == ExprKind::index;
    const u32* words = is_part && expr.is_constant ? stored_words(expr.operand(0)) : nullptr;
    if (!words)
        return nullptr;
    if (expr.kind == ExprKind::index)
        return words + expr.operand(1).words[0] * word_count(*expr.type);
    for (const nir::Field& earlier : expr.operand(0).type->fields.first(expr.field))
        words += word_count(*earlier.type);
    return words;
}

std::span<const u32> evaluate(Context& context, const Expr& expr)
{
    assert(expr.is_constant);
    const u32 count = word_count(*expr.type);
    if (const u32* words = stored_words(expr))
        return {words, count};

    const std::span<u32> words = context.arena.make_array<u32>(count);
    u32* next = words.data();
    for (const nir::Value leaf : Emitter(context, context.folder).leaves(expr)) {
        assert(context.folder.is_constant(leaf));
        next = std::ranges::copy(context.folder[leaf].indices(), next).out;
    }
    return words;
}

i64 evaluate_integer(Context& context, const Expr& expr, std::string_view purpose)
{
    if (!expr.is_constant || !expr.type->is_scalar() || !is_integer(expr.type->base))
        context.log.reject(expr.at, "{} must be a constant integer", purpose);
    const u32 bits = evaluate(context, expr)[0];
    return expr.type->base == BaseType::int_ ? i64{static_cast<i32>(bits)} : i64{bits};
}

} // namespace eka::glsl
