// Expressions are the only tree: each is typed and checked as it is made, and emitted once it is whole. The makers
// reject what the language forbids.
#pragma once

#include "glsl_front/context.h"

namespace eka::glsl {

enum class ExprKind : u8 {
    literal,
    variable,
    index,
    field,
    swizzle,
    unary,
    binary,
    conditional,
    sequence,
    assign,      // With `op` for a compound assignment.
    post_assign, // Gives the old value.
    construct,   // Conversions too.
    call,
};

struct Expr {
    ExprKind kind = ExprKind::literal;
    Tok op = Tok::end;
    bool is_constant = false;
    bool is_guarded = false; // Has an effect, a cost or a hazard, so it runs only where the source says.
    u16 depth = 0;
    Location at;
    const Type* type = nullptr;
    std::span<Expr* const> operands;
    union {
        const u32* words = nullptr;
        Symbol* symbol;
        const Overload* callee;
        u32 field;
        std::array<u8, 4> channels;
    };

    Expr& operand(u32 position) const { return *operands[position]; }
};

using Operands = std::span<Expr* const>;

// A node that is constant when all its operands are.
Expr& make_node(Context& context, ExprKind kind, Location at, const Type& type, Operands operands);
inline Expr& make_node(Context& context, ExprKind kind, Location at, const Type& type,
                       std::initializer_list<Expr*> operands)
{
    return make_node(context, kind, at, type, Operands(operands));
}

// leaves.cpp
Expr& make_scalar(Context& context, Location at, BaseType base, u64 bits);
Expr& make_number(Context& context, const Token& token);
Expr& make_variable(Context& context, Location at, Name& name);
Expr& make_reference(Context& context, Location at, Symbol& symbol);

// access.cpp
Expr& make_index(Context& context, Location at, Expr& base, Expr& index);
Expr& make_selection(Context& context, Location at, Expr& base, const Name& name);
Expr& make_length(Context& context, Location at, Expr& base);
// The variable that a chain of indices, fields and swizzles starts from, or null.
Symbol* root_symbol(const Expr& expr);
void check_writable(Context& context, const Expr& target);
// Rejects what cannot be handled as a value: void, a block, or an array that is unsized or too large.
void check_value(Context& context, const Expr& expr);

// operators.cpp
bool converts_implicitly(const Language& language, const Type& from, const Type& to);
// `purpose` completes "cannot convert X to Y in ...".
Expr& convert_implicitly(Context& context, Expr& expr, const Type& type, std::string_view purpose);
Expr& make_unary(Context& context, const Token& op, Expr& operand);
Expr& make_increment(Context& context, const Token& op, Expr& target, bool is_postfix);
Expr& make_binary(Context& context, const Token& op, Expr& left, Expr& right);
Expr& make_assignment(Context& context, const Token& op, Expr& target, Expr& value);
Expr& make_conditional(Context& context, Location at, Expr& condition, Expr& if_true, Expr& if_false);
Expr& make_sequence(Context& context, Location at, Expr& first, Expr& second);
void check_condition(Context& context, const Expr& condition);

// constructors.cpp
Expr& make_constructor(Context& context, Location at, const Type& type, Operands arguments);
// From a braced initialiser, whose items fill the elements, fields, columns or components.
Expr& make_aggregate(Context& context, Location at, const Type& type, Operands items);
// `declared`, with the array lengths that it leaves open taken from `actual`.
const Type& complete_type(Context& context, const Type& declared, const Type& actual);

// calls.cpp
Expr& make_call(Context& context, Location at, Name& name, Operands arguments);
// As the linker names a function: "shade(vec3, int)".
std::string signature_of(std::string_view name, std::span<const Parameter> parameters);

// constants.cpp
u32 word_count(const Type& type);
// The value of a constant expression, laid out as Variable::initializer.
std::span<const u32> evaluate(Context& context, const Expr& expr);
// Rejects anything but a constant integer scalar; `purpose` is the subject of the message.
i64 evaluate_integer(Context& context, const Expr& expr, std::string_view purpose);

} // namespace eka::glsl
