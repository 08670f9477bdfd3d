// Built-in functions and variables are constant tables. Nothing is made of them until a shader names one.
#pragma once

#include "glsl_front/expressions/emitter.h"

#include <optional>

namespace eka::glsl {

constexpr nir::Op by_base(BaseType base, nir::Op real, nir::Op signed_op, nir::Op unsigned_op)
{
    return is_real(base) ? real : base == BaseType::int_ ? signed_op : unsigned_op;
}

struct BuiltinCall {
    BuiltinCall(Context& in, nir::Builder& builder, const Expr& call, std::span<const Leaves> values, Leaves results)
        : context(in), b(builder), expr(call), arguments(values), result(results), x(at(0)), y(at(1)), z(at(2))
    {
    }

    nir::Value at(u32 position) const { return position < arguments.size() ? arguments[position][0] : nir::Value(); }
    const Type& type(u32 position = 0) const { return *expr.callee->parameters[position].type; }
    // A scalar of the first argument's type.
    nir::Value number(double value) const { return b.number(b.type_of(x).scalar, value); }

    Context& context;
    nir::Builder& b;
    const Expr& expr;
    std::span<const Leaves> arguments; // An expansion fills those that are passed out.
    Leaves result;
    nir::Value x, y, z;
};

// The visitor may keep the overload.
using OverloadVisitor = FunctionRef<void(const Overload&)>;

// Visits the overloads that have the shape of these arguments.
void for_each_builtin(Context& context, std::string_view name, Operands arguments, OverloadVisitor visit);
void for_each_texture_builtin(Context& context, std::string_view name, Operands arguments, OverloadVisitor visit);
bool is_builtin_function(Context& context, std::string_view name);
bool is_texture_builtin(const Context& context, std::string_view name);

// Null when the language and stage have no such variable.
Symbol* make_builtin_variable(Context& context, Name& name);
// The greatest size that a shader can give to an unsized built-in array.
std::optional<u32> builtin_array_limit(const Context& context, std::string_view name);
// The members that gl_PerVertex has until it is redeclared.
std::vector<nir::Field> per_vertex_fields(Context& context);

// matrices.cpp
nir::Value expand_transpose(BuiltinCall& call);
nir::Value expand_outer_product(BuiltinCall& call);
nir::Value expand_matrix_comp_mult(BuiltinCall& call);
nir::Value expand_determinant(BuiltinCall& call);
nir::Value expand_inverse(BuiltinCall& call);

} // namespace eka::glsl
