// The emitter's operators, conversions and constructors.
#include "glsl_front/builtins/builtins.h"
#include "glsl_front/expressions/emitter.h"

#include <algorithm>

namespace eka::glsl {

using nir::Op;
using nir::Value;

namespace {

Op operation_of(Tok op, BaseType base)
{
    switch (op) {
    case Tok::plus: return by_base(base, Op::fadd, Op::iadd, Op::iadd);
    case Tok::minus: return by_base(base, Op::fsub, Op::isub, Op::isub);
    case Tok::star: return by_base(base, Op::fmul, Op::imul, Op::imul);
    case Tok::slash: return by_base(base, Op::fdiv, Op::idiv, Op::udiv);
    case Tok::percent: return base == BaseType::int_ ? Op::irem : Op::umod;
    case Tok::shift_left: return Op::ishl;
    case Tok::shift_right: return base == BaseType::int_ ? Op::ishr : Op::ushr;
    case Tok::ampersand: return Op::iand;
    case Tok::caret: return Op::ixor;
    case Tok::bar: return Op::ior;
    case Tok::less:
    case Tok::greater: return by_base(base, Op::flt, Op::ilt, Op::ult);
    case Tok::less_equal:
    case Tok::greater_equal: return by_base(base, Op::fge, Op::ige, Op::uge);
    default: return Op::bne;
    }
}

Value convert_vector(nir::Builder& b, Value x, BaseType from, BaseType to)
{
    const nir::ValueType source = b.type_of(x);
    const nir::ValueType result = nir::basic_type(to, source.components).value_type();
    if (source == result)
        return x;
    if (from == BaseType::bool_)
        return b.select(x, b.number(result, 1), b.zero(result));
    switch (to) {
    case BaseType::bool_: return b.alu(is_real(from) ? Op::fne : Op::ine, {x, b.zero(source)});
    case BaseType::int_: return b.f2i32(x);
    case BaseType::uint_: return b.f2u32(x);
    case BaseType::float_: return b.alu(by_base(from, Op::f2f32, Op::i2f32, Op::u2f32), {x});
    default: return b.alu(by_base(from, Op::f2f64, Op::i2f64, Op::u2f64), {x});
    }
}

} // namespace

Leaves Emitter::convert(Leaves leaves, BaseType from, BaseType to)
{
    if (from == to)
        return leaves;
    const Leaves result = allocate(static_cast<u32>(leaves.size()));
    std::ranges::transform(leaves, result.begin(), [&](Value leaf) { return convert_vector(b_, leaf, from, to); });
    return result;
}

Leaves Emitter::unary(const Expr& expr)
{
    const Leaves operand = leaves(expr.operand(0));
    if (expr.op == Tok::plus)
        return operand;
    const Op op = expr.op == Tok::bang       ? Op::bnot
                  : expr.op == Tok::tilde    ? Op::inot
                  : is_real(expr.type->base) ? Op::fneg
                                             : Op::ineg;
    const Leaves result = allocate(expr.type->columns);
    std::ranges::transform(operand, result.begin(), [&](Value leaf) { return b_.alu(op, {leaf}); });
    return result;
}

Value Emitter::equal(Leaves left, Leaves right)
{
    Value all;
    for (u32 i = 0; i < left.size(); ++i) {
        const nir::ValueType type = b_.type_of(left[i]);
        const Op op = type.is_float() ? Op::feq : type.scalar == nir::Scalar::bool_ ? Op::beq : Op::ieq;
        Value same = b_.alu(op, {left[i], right[i]});
        if (type.components > 1)
            same = b_.all(same);
        all = all ? b_.band(all, same) : same;
    }
    return all;
}

Leaves Emitter::multiply_matrices(const Type& left_type, Leaves left, const Type& right_type, Leaves right)
{
    const Leaves result = allocate(right_type.columns);
    if (!left_type.is_matrix()) {
        std::ranges::transform(right, result.begin(), [&](Value column) { return b_.fdot(left[0], column); });
        return single(b_.vec(result));
    }
    std::ranges::transform(right, result.begin(), [&](Value weights) {
        Value sum;
        for (u32 i = 0; i < left.size(); ++i) {
            const Value term = b_.fmul(left[i], b_.channel(weights, i));
            sum = sum ? b_.fadd(sum, term) : term;
        }
        return sum;
    });
    return result;
}

Leaves Emitter::operate(Tok op, const Type& left_type, Leaves left, const Type& right_type, Leaves right)
{
    if (op == Tok::equal)
        return single(equal(left, right));
    if (op == Tok::not_equal)
        return single(b_.bnot(equal(left, right)));
    if (op == Tok::star && (left_type.is_matrix() || right_type.is_matrix()) && !left_type.is_scalar() &&
        !right_type.is_scalar())
        return multiply_matrices(left_type, left, right_type, right);
    if (op == Tok::greater || op == Tok::less_equal)
        std::swap(left, right);

    const Op operation = operation_of(op, left_type.base);
    const Leaves result = allocate(std::max(left_type.columns, right_type.columns));
    for (u32 i = 0; i < result.size(); ++i)
        result[i] = b_.alu(operation, {left[left.size() > 1 ? i : 0], right[right.size() > 1 ? i : 0]});
    return result;
}

Leaves Emitter::binary(const Expr& expr)
{
    const Leaves left = leaves(expr.operand(0));
    const Expr& right = expr.operand(1);
    if (expr.op != Tok::and_ && expr.op != Tok::or_)
        return operate(expr.op, *expr.operand(0).type, left, *right.type, leaves(right));
    if (!right.is_guarded)
        return single(b_.alu(expr.op == Tok::and_ ? Op::band : Op::bor, {left[0], value(right)}));

    const auto decided = [&] { return single(b_.imm_bool(expr.op == Tok::or_)); };
    const auto undecided = [&] { return leaves(right); };
    return expr.op == Tok::and_ ? choose(left[0], true, undecided, decided) : choose(left[0], true, decided, undecided);
}

// What `source` does not cover has `diagonal` on the diagonal, and zero elsewhere.
Leaves Emitter::resize_matrix(const Type& type, Leaves source, Value diagonal)
{
    const Leaves result = allocate(type.columns);
    const Value zero = b_.zero(b_.type_of(diagonal));
    for (u32 column = 0; column < type.columns; ++column) {
        const u32 covered = column < source.size() ? b_.type_of(source[column]).components : 0;
        std::array<Value, 4> parts;
        for (u32 row = 0; row < type.rows; ++row)
            parts[row] = row < covered ? b_.channel(source[column], row) : row == column ? diagonal : zero;
        result[column] = b_.vec(std::span(parts).first(type.rows));
    }
    return result;
}

Leaves Emitter::construct(const Expr& expr)
{
    const Type& type = *expr.type;
    if (!type.is_numeric_or_bool()) {
        const Leaves result = allocate(type.leaf_count());
        auto next = result.begin();
        for (const Expr* operand : expr.operands)
            next = std::ranges::copy(leaves(*operand), next).out;
        return result;
    }

    const auto converted = [&](const Expr& operand) { return convert(leaves(operand), operand.type->base, type.base); };
    if (const Expr& only = expr.operand(0); expr.operands.size() == 1) {
        if (only.type->rows == type.rows && only.type->columns == type.columns)
            return converted(only);
        if (only.type->is_scalar())
            return type.is_matrix() ? resize_matrix(type, {}, converted(only)[0])
                                    : single(b_.splat(converted(only)[0], type.rows));
        if (only.type->is_matrix() && type.is_matrix())
            return resize_matrix(type, converted(only), b_.number(type.value_type().scalar, 1));
    }

    // The components of the arguments fill the columns in order.
    const Leaves result = allocate(type.columns);
    std::array<Value, 4> parts;
    u32 part_count = 0, row = 0, column = 0;
    for (const Expr* operand : expr.operands) {
        for (const Value leaf : converted(*operand)) {
            for (u32 first = 0; first < operand->type->rows && column < type.columns;) {
                const u32 count = std::min<u32>(operand->type->rows - first, type.rows - row);
                parts[part_count++] = b_.channels(leaf, first, count);
                first += count;
                row = (row + count) % type.rows;
                if (row == 0)
                    result[column++] = b_.vec(std::span(parts).first(std::exchange(part_count, 0)));
            }
        }
    }
    return result;
}

} // namespace eka::glsl
