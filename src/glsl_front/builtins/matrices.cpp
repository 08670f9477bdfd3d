#include "glsl_front/builtins/builtins.h"

namespace eka::glsl {

using nir::Value;

namespace {

// The determinant of the chosen columns and rows, by cofactors. The builder merges the minors that repeat.
Value minor_of(nir::Builder& b, Leaves matrix, u32 columns, u32 rows)
{
    const u32 column = std::countr_zero(columns);
    Value sum;
    bool subtracts = false;
    for (const u32 row : SetBits(rows)) {
        Value term = b.channel(matrix[column], row);
        if (!std::has_single_bit(rows))
            term = b.fmul(term, minor_of(b, matrix, columns & (columns - 1), rows & ~(1u << row)));
        sum = !sum ? term : subtracts ? b.fsub(sum, term) : b.fadd(sum, term);
        subtracts = !subtracts;
    }
    return sum;
}

void fill_result(BuiltinCall& call, FunctionRef<Value(u32 column, u32 row)> element)
{
    const u32 rows = call.expr.type->rows;
    for (u32 column = 0; column < call.result.size(); ++column) {
        std::array<Value, 4> parts;
        for (u32 row = 0; row < rows; ++row)
            parts[row] = element(column, row);
        call.result[column] = call.b.vec(std::span(parts).first(rows));
    }
}

} // namespace

Value expand_transpose(BuiltinCall& call)
{
    fill_result(call, [&](u32 column, u32 row) { return call.b.channel(call.arguments[0][row], column); });
    return {};
}

Value expand_outer_product(BuiltinCall& call)
{
    for (u32 column = 0; column < call.result.size(); ++column)
        call.result[column] = call.b.fmul(call.x, call.b.channel(call.y, column));
    return {};
}

Value expand_matrix_comp_mult(BuiltinCall& call)
{
    for (u32 column = 0; column < call.result.size(); ++column)
        call.result[column] = call.b.fmul(call.arguments[0][column], call.arguments[1][column]);
    return {};
}

Value expand_determinant(BuiltinCall& call)
{
    const u32 all = low_bits(call.type().rows);
    return minor_of(call.b, call.arguments[0], all, all);
}

Value expand_inverse(BuiltinCall& call)
{
    const u32 all = low_bits(call.type().rows);
    fill_result(call, [&](u32 column, u32 row) {
        const Value minor = minor_of(call.b, call.arguments[0], all & ~(1u << row), all & ~(1u << column));
        return (column + row) % 2 ? call.b.fneg(minor) : minor;
    });
    const Value determinant = expand_determinant(call);
    for (Value& column : call.result)
        column = call.b.fdiv(column, determinant);
    return {};
}

} // namespace eka::glsl
