#include "glsl_front/expressions/emitter.h"

#include "glsl_front/builtins/builtins.h"
#include "nir_core/passes/optimize.h"

#include <algorithm>

namespace eka::glsl {

using nir::Value;

namespace {

template <typename Visit>
void for_each_leaf(nir::Builder& b, Value deref, const Type& type, const Visit& visit)
{
    if (type.is_vector_or_scalar())
        return visit(deref);
    for (u32 i = 0; i < type.child_count(); ++i)
        for_each_leaf(b, b.deref_child(deref, i), type.child(i), visit);
}

void fill_constants(nir::Builder& b, const Type& type, const u32*& words, Value*& leaf)
{
    if (type.is_vector_or_scalar()) {
        const u32 count = type.value_type().words();
        *leaf++ = b.constant(type.value_type(), {std::exchange(words, words + count), count});
        return;
    }
    for (u32 i = 0; i < type.child_count(); ++i)
        fill_constants(b, type.child(i), words, leaf);
}

} // namespace

Leaves Emitter::allocate(u32 count)
{
    if (b_.body().size() > nir::max_instructions)
        context_.log.abort({}, "a function is longer than the limit of {} instructions", nir::max_instructions);
    return context_.arena.make_array<Value>(count);
}

Leaves Emitter::single(Value value)
{
    return {context_.arena.make<Value>(value), 1};
}

Leaves Emitter::constant(const Type& type, const u32* words)
{
    const Leaves result = allocate(type.leaf_count());
    Value* next = result.data();
    fill_constants(b_, type, words, next);
    return result;
}

Value Emitter::variable_deref(Symbol& symbol)
{
    if (symbol.parameter != absent)
        return b_.deref_param(symbol.parameter);
    if (symbol.variable == absent) {
        Arena& lasting = context_.shader.arena();
        symbol.variable = context_.shader.add_variable({
            .name = lasting.copy(symbol.name->text),
            .type = symbol.type,
            .initializer = lasting.copy<u32>({symbol.constant, word_count(*symbol.type)}),
        });
    }
    return b_.deref_var(symbol.variable);
}

Emitter::Place Emitter::component_place(Place vector, const Expr& step)
{
    // A scalar picked dynamically can be swizzled, but only to itself.
    if (vector.dynamic_channel)
        return vector;
    const std::array<u8, 4> outer = vector.count ? vector.channels : std::array<u8, 4>{0, 1, 2, 3};
    if (step.kind == ExprKind::swizzle) {
        vector.count = step.type->rows;
        for (u32 i = 0; i < vector.count; ++i)
            vector.channels[i] = outer[step.channels[i]];
    } else if (step.operand(1).is_constant) {
        vector.count = 1;
        vector.channels[0] = outer[step.operand(1).words[0]];
    } else {
        vector.dynamic_channel = value(step.operand(1));
        if (std::exchange(vector.count, 0)) {
            const std::array<u32, 4> table = {outer[0], outer[1], outer[2], outer[3]};
            vector.dynamic_channel = b_.extract(b_.constant({nir::Scalar::u32, 4}, table), vector.dynamic_channel);
        }
    }
    return vector;
}

// `elements` are those of `expr` that are reached, if it is an array.
Emitter::Place Emitter::place(const Expr& expr, Access access, u64 elements)
{
    if (expr.kind == ExprKind::variable) {
        if (expr.symbol->global != absent) {
            nir::Global& global = context_.unit.globals[expr.symbol->global];
            global.read |= access != Access::write;
            global.written |= access != Access::read;
            global.elements |= elements;
        }
        return {variable_deref(*expr.symbol), expr.type};
    }

    const Expr& base = expr.operand(0);
    if (base.type->is_vector_or_scalar())
        return component_place(place(base, access), expr);
    if (expr.kind == ExprKind::field)
        return {b_.deref_struct(place(base, access).deref, expr.field), expr.type};

    const Expr& index = expr.operand(1);
    const bool is_known = index.is_constant && index.words[0] < 64;
    const Value array = place(base, access, is_known ? u64{1} << index.words[0] : ~u64{0}).deref;
    return {b_.deref_array(array, value(index)), expr.type};
}

Leaves Emitter::load(Value deref, const Type& type)
{
    if (contains_opaque(type))
        return single(deref);
    const Leaves result = allocate(type.leaf_count());
    Value* next = result.data();
    for_each_leaf(b_, deref, type,
                  [&](Value leaf) { *next++ = b_.load_deref(b_.deref_type(leaf).value_type(), leaf); });
    return result;
}

Leaves Emitter::load(const Place& place)
{
    const Leaves whole = load(place.deref, *place.type);
    if (place.dynamic_channel)
        whole[0] = b_.extract(whole[0], place.dynamic_channel);
    else if (place.count)
        whole[0] = b_.swizzle(whole[0], std::span(place.channels).first(place.count));
    return whole;
}

void Emitter::store(Value deref, const Type& type, Leaves leaves)
{
    const Value* next = leaves.data();
    for_each_leaf(b_, deref, type, [&](Value leaf) { b_.store(leaf, *next++); });
}

void Emitter::store(const Place& place, Leaves leaves)
{
    if (place.dynamic_channel)
        return b_.store(place.deref, b_.insert(b_.load(place.deref), leaves[0], place.dynamic_channel));
    if (!place.count)
        return store(place.deref, *place.type, leaves);

    std::array<u8, 4> spread{};
    u32 mask = 0;
    for (u8 i = 0; i < place.count; ++i) {
        spread[place.channels[i]] = i;
        mask |= 1u << place.channels[i];
    }
    b_.store_deref(place.deref, b_.swizzle(leaves[0], std::span(spread).first(place.type->rows)), mask);
}

// A component of a vector, or an element or field of a value that is in no variable.
Leaves Emitter::part_of_value(const Expr& expr)
{
    const Type& type = *expr.operand(0).type;
    const Leaves whole = leaves(expr.operand(0));
    if (expr.kind == ExprKind::swizzle)
        return single(b_.swizzle(whole[0], std::span(expr.channels).first(expr.type->rows)));

    const u32 count = expr.type->leaf_count();
    if (expr.kind == ExprKind::field) {
        u32 first = 0;
        for (const nir::Field& earlier : type.fields.first(expr.field))
            first += earlier.type->leaf_count();
        return whole.subspan(first, count);
    }

    const Expr& index = expr.operand(1);
    if (type.is_vector_or_scalar())
        return single(index.is_constant ? b_.channel(whole[0], index.words[0]) : b_.extract(whole[0], value(index)));
    if (index.is_constant)
        return whole.subspan(index.words[0] * count, count);
    const Value copy = b_.temporary(type);
    store(copy, type, whole);
    return load(b_.deref_array(copy, value(index)), *expr.type);
}

Leaves Emitter::assign(const Expr& expr)
{
    const Expr &target = expr.operand(0), &source = expr.operand(1);
    const Place destination = place(target, expr.op == Tok::assign ? Access::write : Access::both);
    const Leaves given = leaves(source);
    if (expr.op == Tok::assign) {
        store(destination, given);
        return given;
    }
    const Leaves old = load(destination);
    const Leaves changed = operate(expr.op, *target.type, old, *source.type, given);
    store(destination, changed);
    return expr.kind == ExprKind::post_assign ? old : changed;
}

Leaves Emitter::choose(Value condition, bool is_guarded, FunctionRef<Leaves()> if_true, FunctionRef<Leaves()> if_false)
{
    if (b_.is_constant(condition))
        return b_[condition].constant_bits() ? if_true() : if_false();
    if (is_guarded)
        b_.begin_if(condition);
    const Leaves first = if_true();
    if (is_guarded)
        b_.begin_else(first);
    const Leaves second = if_false();
    if (is_guarded)
        b_.end_if(second);

    const Leaves result = allocate(static_cast<u32>(first.size()));
    for (u32 i = 0; i < result.size(); ++i)
        result[i] = is_guarded ? b_.phi(b_.type_of(first[i])) : b_.select(condition, first[i], second[i]);
    return result;
}

// Replaces each argument that is passed out with its new value.
Leaves Emitter::call_function(const Overload& callee, std::span<Leaves> arguments)
{
    const bool has_result = callee.result->base != BaseType::void_;
    const Leaves derefs = allocate(static_cast<u32>(arguments.size()) + has_result);
    for (u32 i = 0; i < arguments.size(); ++i) {
        const Parameter& parameter = callee.parameters[i];
        const bool is_opaque = contains_opaque(*parameter.type);
        derefs[i] = is_opaque ? arguments[i][0] : b_.temporary(*parameter.type);
        if (parameter.in && !is_opaque)
            store(derefs[i], *parameter.type, arguments[i]);
    }
    if (has_result)
        derefs.back() = b_.temporary(*callee.result);

    b_.call(derefs, callee.function);
    for (u32 i = 0; i < arguments.size(); ++i) {
        if (callee.parameters[i].out)
            arguments[i] = load(derefs[i], *callee.parameters[i].type);
    }
    return has_result ? load(derefs.back(), *callee.result) : Leaves();
}

Leaves Emitter::call(const Expr& expr)
{
    const Overload& callee = *expr.callee;
    const auto count = static_cast<u32>(expr.operands.size());
    const std::span<Leaves> arguments = context_.arena.make_array<Leaves>(count);
    std::vector<Place> destinations;
    for (u32 i = 0; i < count; ++i) {
        const Parameter& parameter = callee.parameters[i];
        if (!parameter.out) {
            arguments[i] = leaves(expr.operand(i));
            continue;
        }
        destinations.push_back(place(expr.operand(i), parameter.in ? Access::both : Access::write));
        arguments[i] = parameter.in ? load(destinations.back()) : allocate(1);
    }

    Leaves result;
    if (callee.expand) {
        result = allocate(expr.type->base == BaseType::void_ ? 0 : expr.type->columns);
        BuiltinCall builtin(context_, b_, expr, arguments, result);
        if (const Value only = callee.expand(builtin); only && !result.empty())
            result[0] = only;
    } else {
        result = call_function(callee, arguments);
    }

    for (u32 i = 0, next = 0; i < count; ++i) {
        if (callee.parameters[i].out)
            store(destinations[next++],
                  convert(arguments[i], callee.parameters[i].type->base, expr.operand(i).type->base));
    }
    return result;
}

void Emitter::run(const Expr& expr)
{
    if (expr.is_guarded && root_symbol(expr))
        place(expr, Access::read);
    else if (!root_symbol(expr) || expr.type->is_numeric_or_bool())
        leaves(expr);
}

Leaves Emitter::leaves(const Expr& expr)
{
    if (const u32* words = expr.is_constant ? stored_words(expr) : nullptr)
        return constant(*expr.type, words);

    switch (expr.kind) {
    case ExprKind::variable: return load(place(expr, Access::read));
    case ExprKind::index:
    case ExprKind::field:
    case ExprKind::swizzle:
        if (expr.operand(0).type->is_vector_or_scalar() || !root_symbol(expr))
            return part_of_value(expr);
        return load(place(expr, Access::read));
    case ExprKind::unary: return unary(expr);
    case ExprKind::binary: return binary(expr);
    case ExprKind::conditional:
        return choose(
            value(expr.operand(0)), expr.operand(1).is_guarded || expr.operand(2).is_guarded,
            [&] { return leaves(expr.operand(1)); }, [&] { return leaves(expr.operand(2)); });
    case ExprKind::sequence: run(expr.operand(0)); return leaves(expr.operand(1));
    case ExprKind::assign:
    case ExprKind::post_assign: return assign(expr);
    case ExprKind::construct: return construct(expr);
    default: return call(expr);
    }
}

} // namespace eka::glsl
