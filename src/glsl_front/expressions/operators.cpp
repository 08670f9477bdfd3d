#include "glsl_front/expressions/tree.h"

namespace eka::glsl {
namespace {

bool is_number(const Type& type)
{
    return is_integer(type.base) || is_real(type.base);
}

bool is_bool_scalar(const Type& type)
{
    return &type == &nir::basic_type(BaseType::bool_);
}

bool base_converts(const Language& language, BaseType from, BaseType to)
{
    if (from == to)
        return true;
    if (!language.has({120, 0}))
        return false;
    switch (to) {
    case BaseType::uint_: return from == BaseType::int_ && language.has(gate::gpu_shader5);
    case BaseType::float_: return is_integer(from);
    case BaseType::double_: return is_integer(from) || from == BaseType::float_;
    default: return false;
    }
}

Expr& with_base(Context& context, Expr& expr, BaseType base)
{
    if (expr.type->base == base)
        return expr;
    return make_node(context, ExprKind::construct, expr.at, nir::basic_type(base, expr.type->rows, expr.type->columns),
                     {&expr});
}

// Converts whichever operand can be, so that both have one base type.
bool unify_bases(Context& context, Expr*& left, Expr*& right)
{
    if (base_converts(context.language, right->type->base, left->type->base))
        right = &with_base(context, *right, left->type->base);
    else if (base_converts(context.language, left->type->base, right->type->base))
        left = &with_base(context, *left, right->type->base);
    return left->type->base == right->type->base;
}

const Type* componentwise_type(const Type& left, const Type& right)
{
    return left.is_scalar() ? &right : right.is_scalar() || &left == &right ? &left : nullptr;
}

const Type* product_type(const Type& left, const Type& right)
{
    if (left.is_scalar() || right.is_scalar() || (!left.is_matrix() && !right.is_matrix()))
        return componentwise_type(left, right);
    if (!left.is_matrix())
        return left.rows == right.rows ? &nir::basic_type(left.base, right.columns) : nullptr;
    return left.columns == right.rows ? &nir::basic_type(left.base, left.rows, right.columns) : nullptr;
}

bool can_compare(Context& context, Location at, Expr*& left, Expr*& right)
{
    check_value(context, *left);
    check_value(context, *right);
    if (contains_base(*left->type, BaseType::array))
        context.language.require(gate::glsl120, at, "comparison of arrays");
    return unify_bases(context, left, right) && same_type(*left->type, *right->type) && !contains_opaque(*left->type);
}

// Null when the operands do not suit the operator.
const Type* binary_type(Context& context, Tok op, Location at, Expr*& left, Expr*& right)
{
    const Type* const truth = &nir::basic_type(BaseType::bool_);
    const bool numbers = is_number(*left->type) && is_number(*right->type);
    const bool integers = is_integer(left->type->base) && is_integer(right->type->base);
    switch (op) {
    case Tok::and_:
    case Tok::or_:
    case Tok::xor_: return is_bool_scalar(*left->type) && is_bool_scalar(*right->type) ? truth : nullptr;
    case Tok::equal:
    case Tok::not_equal: return can_compare(context, at, left, right) ? truth : nullptr;
    case Tok::shift_left:
    case Tok::shift_right:
        context.language.require(gate::glsl130, at, "shifts");
        return integers && (right->type->rows == 1 || right->type->rows == left->type->rows) ? left->type : nullptr;
    default: break;
    }

    if (!numbers || !unify_bases(context, left, right))
        return nullptr;
    switch (op) {
    case Tok::star: return product_type(*left->type, *right->type);
    case Tok::plus:
    case Tok::minus:
    case Tok::slash: return componentwise_type(*left->type, *right->type);
    case Tok::percent:
    case Tok::ampersand:
    case Tok::caret:
    case Tok::bar:
        context.language.require(gate::glsl130, at, "`%' and the bitwise operators");
        return integers ? componentwise_type(*left->type, *right->type) : nullptr;
    default: return left->type->is_scalar() && right->type->is_scalar() ? truth : nullptr;
    }
}

[[noreturn]] void reject_operands(Context& context, const Token& op, const Expr& left, const Expr& right)
{
    context.log.reject(op.at, "`{}' cannot be applied to `{}' and `{}'", op.spelling(), name_of(*left.type),
                       name_of(*right.type));
}

[[noreturn]] void reject_operand(Context& context, const Token& op, const Expr& operand)
{
    context.log.reject(op.at, "`{}' cannot be applied to `{}'", op.spelling(), name_of(*operand.type));
}

Expr& make_store(Context& context, ExprKind kind, Location at, Tok op, Expr& target, Expr& value)
{
    Expr& node = make_node(context, kind, at, *target.type, {&target, &value});
    node.op = op;
    node.is_constant = false;
    node.is_guarded = true;
    return node;
}

} // namespace

bool converts_implicitly(const Language& language, const Type& from, const Type& to)
{
    if (!from.is_numeric_or_bool())
        return same_type(from, to);
    return from.rows == to.rows && from.columns == to.columns && base_converts(language, from.base, to.base);
}

Expr& convert_implicitly(Context& context, Expr& expr, const Type& type, std::string_view purpose)
{
    check_value(context, expr);
    if (!converts_implicitly(context.language, *expr.type, type))
        context.log.reject(expr.at, "cannot convert `{}' to `{}' in {}", name_of(*expr.type), name_of(type), purpose);
    return with_base(context, expr, type.base);
}

void check_condition(Context& context, const Expr& condition)
{
    if (!is_bool_scalar(*condition.type))
        context.log.reject(condition.at, "a condition must be `bool', not `{}'", name_of(*condition.type));
}

Expr& make_unary(Context& context, const Token& op, Expr& operand)
{
    const Type& type = *operand.type;
    if (op.kind == Tok::tilde)
        context.language.require(gate::glsl130, op.at, "`~'");
    if (!(op.kind == Tok::bang    ? is_bool_scalar(type)
          : op.kind == Tok::tilde ? is_integer(type.base)
                                  : is_number(type)))
        reject_operand(context, op, operand);
    Expr& node = make_node(context, ExprKind::unary, op.at, type, {&operand});
    node.op = op.kind;
    return node;
}

Expr& make_increment(Context& context, const Token& op, Expr& target, bool is_postfix)
{
    if (!is_number(*target.type))
        reject_operand(context, op, target);
    check_writable(context, target);
    Expr& one = with_base(context, make_scalar(context, op.at, BaseType::int_, 1), target.type->base);
    return make_store(context, is_postfix ? ExprKind::post_assign : ExprKind::assign, op.at,
                      op.kind == Tok::increment ? Tok::plus : Tok::minus, target, one);
}

Expr& make_binary(Context& context, const Token& op, Expr& left, Expr& right)
{
    Expr *x = &left, *y = &right;
    const Type* const type = binary_type(context, op.kind, op.at, x, y);
    if (!type)
        reject_operands(context, op, left, right);
    Expr& node = make_node(context, ExprKind::binary, op.at, *type, {x, y});
    node.op = op.kind;
    return node;
}

Expr& make_assignment(Context& context, const Token& op, Expr& target, Expr& value)
{
    check_writable(context, target);
    if (op.kind == Tok::assign) {
        if (context.language.es ? contains_base(*target.type, BaseType::array) : target.type->is_array())
            context.language.require(gate::glsl120, op.at, "assignment of a whole array");
        Expr& converted = convert_implicitly(context, value, *target.type, "an assignment");
        return make_store(context, ExprKind::assign, op.at, Tok::assign, target, converted);
    }
    const auto plain =
        static_cast<Tok>(static_cast<u8>(op.kind) - static_cast<u8>(Tok::star_assign) + static_cast<u8>(Tok::star));
    Expr *x = &target, *y = &value;
    if (binary_type(context, plain, op.at, x, y) != target.type)
        reject_operands(context, op, target, value);
    return make_store(context, ExprKind::assign, op.at, plain, target, *y);
}

Expr& make_conditional(Context& context, Location at, Expr& condition, Expr& if_true, Expr& if_false)
{
    check_condition(context, condition);
    Expr *x = &if_true, *y = &if_false;
    if (!unify_bases(context, x, y) || !same_type(*x->type, *y->type))
        context.log.reject(at, "the results of `?:' have different types, `{}' and `{}'", name_of(*x->type),
                           name_of(*y->type));
    if (x->type->base != BaseType::void_)
        check_value(context, *x);
    if (contains_opaque(*x->type))
        context.log.reject(at, "`?:' cannot choose a value of type `{}'", name_of(*x->type));
    if (x->type->is_array())
        context.language.require(gate::glsl120, at, "`?:' on arrays");
    return make_node(context, ExprKind::conditional, at, *x->type, {&condition, x, y});
}

Expr& make_sequence(Context& context, Location at, Expr& first, Expr& second)
{
    if (second.type->base != BaseType::void_)
        check_value(context, second);
    if (contains_opaque(*second.type))
        context.log.reject(at, "`,' cannot give a value of type `{}'", name_of(*second.type));
    Expr& node = make_node(context, ExprKind::sequence, at, *second.type, {&first, &second});
    node.is_constant &= !context.language.has(gate::glsl120);
    return node;
}

} // namespace eka::glsl
