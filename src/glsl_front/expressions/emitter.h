// Turns expressions into nir. A value of any type is the list of its leaves: its scalars, vectors and columns in order.
// One that holds anything opaque is a deref instead.
#pragma once

#include "glsl_front/expressions/tree.h"

namespace eka::glsl {

using Leaves = std::span<nir::Value>;

// The words of a literal, or of a constant variable or a part of one. Null for any other expression.
const u32* stored_words(const Expr& expr);

class Emitter {
public:
    Emitter(Context& context, nir::Builder& builder) : context_(context), b_(builder) {}

    Leaves leaves(const Expr& expr);
    // Of a scalar or a vector.
    nir::Value value(const Expr& expr) { return leaves(expr)[0]; }
    // For its effects alone.
    void run(const Expr& expr);
    void store(nir::Value deref, const Type& type, Leaves leaves);

private:
    enum class Access : u8 { read, write, both };

    // A deref, and perhaps some components of the vector there.
    struct Place {
        nir::Value deref;
        const Type* type = nullptr; // Of the deref.
        u32 count = 0;              // Of `channels`; zero for the whole.
        std::array<u8, 4> channels{};
        nir::Value dynamic_channel;
    };

    Leaves allocate(u32 count);
    Leaves single(nir::Value value);
    Leaves constant(const Type& type, const u32* words);

    Place place(const Expr& expr, Access access, u64 elements = ~u64{0});
    nir::Value variable_deref(Symbol& symbol);
    Place component_place(Place vector, const Expr& step);
    Leaves load(nir::Value deref, const Type& type);
    Leaves load(const Place& place);
    void store(const Place& place, Leaves leaves);
    Leaves part_of_value(const Expr& expr);

    Leaves assign(const Expr& expr);
    Leaves choose(nir::Value condition, bool is_guarded, FunctionRef<Leaves()> if_true, FunctionRef<Leaves()> if_false);
    Leaves call(const Expr& expr);
    Leaves call_function(const Overload& callee, std::span<Leaves> arguments);

    // arithmetic.cpp
    Leaves unary(const Expr& expr);
    Leaves binary(const Expr& expr);
    Leaves operate(Tok op, const Type& left_type, Leaves left, const Type& right_type, Leaves right);
    Leaves multiply_matrices(const Type& left_type, Leaves left, const Type& right_type, Leaves right);
    nir::Value equal(Leaves left, Leaves right);
    Leaves convert(Leaves leaves, BaseType from, BaseType to);
    Leaves construct(const Expr& expr);
    Leaves resize_matrix(const Type& type, Leaves source, nir::Value diagonal);

    Context& context_;
    nir::Builder& b_;
};

} // namespace eka::glsl
