// Parts of a value: elements, fields and swizzles.
#include "glsl_front/builtins/builtins.h"
#include "glsl_front/expressions/tree.h"

#include <algorithm>

namespace eka::glsl {
namespace {

// Where the linker learns how long an unsized array must be; null for what it cannot size.
u32* least_length_of(Context& context, const Expr& array)
{
    const Symbol* const root = root_symbol(array);
    if (!root || root->global == absent)
        return nullptr;
    nir::Global& global = context.unit.globals[root->global];
    if (array.kind == ExprKind::variable)
        return &global.least_length;
    if (array.kind == ExprKind::field && array.operand(0).type->base == BaseType::block)
        return &global.member_least_lengths[array.field];
    return nullptr;
}

std::string_view name_of(const Expr& expr)
{
    if (expr.kind == ExprKind::field)
        return expr.operand(0).type->fields[expr.field].name;
    return expr.kind == ExprKind::variable && expr.symbol->name ? expr.symbol->name->text : "the array";
}

void check_constant_index(Context& context, Location at, const Expr& base, i64 index)
{
    const Type& type = *base.type;
    u32 length = type.is_vector_or_scalar() ? type.rows : type.child_count();
    if (length == 0)
        length = builtin_array_limit(context, name_of(base)).value_or(max_leaves);
    if (index < 0 || index >= length)
        context.log.reject(at, "index {} is outside the bounds of `{}', 0 to {}", index, nir::name_of(type),
                           length - 1);
    if (u32* const least = type.is_array() ? least_length_of(context, base) : nullptr)
        *least = std::max(*least, static_cast<u32>(index) + 1);
}

void check_dynamic_index(Context& context, Location at, const Expr& base)
{
    const Type& type = *base.type;
    if (!type.is_array())
        return;
    if (type.length == 0)
        context.log.reject(at, "`{}' has no size, so its index must be constant", name_of(base));

    const Language& language = context.language;
    const Symbol* const root = root_symbol(base);
    // The oldest versions allow the indices of simple loops.
    if (type.innermost().base == BaseType::sampler && language.has(gate::glsl130))
        language.require(gate::gpu_shader5, at, "a sampler array's index that is not constant");
    if (root && root->mode == nir::Mode::uniform_block && type.innermost().base == BaseType::block)
        language.require(gate::gpu_shader5, at, "a block array's index that is not constant");
    if (root && root->mode == nir::Mode::output && context.stage == Stage::fragment && language.has({0, 300}) &&
        !root->is_builtin)
        context.log.error(at, "the index of a fragment output must be constant");
}

Expr& make_swizzle(Context& context, Location at, Expr& base, std::string_view letters)
{
    if (base.type->is_scalar())
        context.language.require(gate::pack420, at, "a swizzle of a scalar");
    for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
        if (letters.size() > 4 || letters.find_first_not_of(set.substr(0, base.type->rows)) != std::string_view::npos)
            continue;
        const Type& type = nir::basic_type(base.type->base, static_cast<u32>(letters.size()));
        Expr& node = make_node(context, ExprKind::swizzle, at, type, {&base});
        node.channels = {};
        std::ranges::transform(letters, node.channels.begin(),
                               [&](char letter) { return static_cast<u8>(set.find(letter)); });
        return node;
    }
    context.log.reject(at, "`{}' is not a swizzle of `{}'", letters, nir::name_of(*base.type));
}

} // namespace

Symbol* root_symbol(const Expr& expr)
{
    const Expr* step = &expr;
    while (step->kind == ExprKind::index || step->kind == ExprKind::field || step->kind == ExprKind::swizzle)
        step = step->operands[0];
    return step->kind == ExprKind::variable ? step->symbol : nullptr;
}

void check_value(Context& context, const Expr& expr)
{
    const Type& type = *expr.type;
    if (type.is_numeric_or_bool())
        return;
    if (type.base == BaseType::void_ || type.innermost().base == BaseType::block || is_unsized(type))
        context.log.reject(expr.at, "`{}' cannot be used as a value", nir::name_of(type));
}

void check_writable(Context& context, const Expr& target)
{
    check_value(context, target);
    const Symbol* const root = root_symbol(target);
    if (!root)
        context.log.reject(target.at, "only a variable or a part of one can be changed");
    if (root->read_only)
        context.log.reject(target.at, "`{}' is read-only", root->name ? root->name->text : root->type->name);
    if (contains_opaque(*target.type))
        context.log.reject(target.at, "a value of type `{}' cannot be changed", nir::name_of(*target.type));

    for (const Expr* step = &target; step->kind != ExprKind::variable; step = step->operands[0]) {
        u32 seen = 0;
        for (u32 i = 0; step->kind == ExprKind::swizzle && i < step->type->rows; ++i) {
            if (std::exchange(seen, seen | 1u << step->channels[i]) >> step->channels[i] & 1)
                context.log.reject(step->at, "a swizzle that is written must not repeat a component");
        }
    }
}

Expr& make_index(Context& context, Location at, Expr& base, Expr& index)
{
    const Type& type = *base.type;
    if (!type.is_array() && (!type.is_numeric_or_bool() || type.is_scalar()))
        context.log.reject(at, "`{}' cannot be indexed", nir::name_of(type));
    if (!index.type->is_scalar() || !is_integer(index.type->base))
        context.log.reject(index.at, "an index must be an integer, not `{}'", nir::name_of(*index.type));

    const Type& element = type.is_vector_or_scalar() ? nir::basic_type(type.base) : type.child(0);
    if (!index.is_constant) {
        check_dynamic_index(context, at, base);
        return make_node(context, ExprKind::index, at, element, {&base, &index});
    }
    const i64 value = evaluate_integer(context, index, "an index");
    check_constant_index(context, at, base, value);
    Expr& literal =
        index.kind == ExprKind::literal ? index : make_scalar(context, at, BaseType::int_, static_cast<u64>(value));
    return make_node(context, ExprKind::index, at, element, {&base, &literal});
}

Expr& make_selection(Context& context, Location at, Expr& base, const Name& name)
{
    if (base.type->is_vector_or_scalar())
        return make_swizzle(context, at, base, name.text);

    const auto fields = base.type->fields;
    const auto found = std::ranges::find(fields, name.text, &nir::Field::name);
    if (found == fields.end())
        context.log.reject(at, "`{}' has no member `{}'", nir::name_of(*base.type), name.text);
    Expr& node = make_node(context, ExprKind::field, at, *found->type, {&base});
    node.field = static_cast<u32>(found - fields.begin());
    return node;
}

Expr& make_length(Context& context, Location at, Expr& base)
{
    const Type& type = *base.type;
    context.language.require(gate::glsl120, at, "length()");
    if (!type.is_array() && (!type.is_numeric_or_bool() || type.is_scalar()))
        context.log.reject(at, "`{}' has no length", nir::name_of(type));
    if (!type.is_array())
        context.language.require(gate::pack420_or_es31, at, "the length of a vector or a matrix");
    const u32 length = type.is_vector_or_scalar() ? type.rows : type.child_count();
    if (length == 0)
        context.log.reject(at, "`{}' has no size yet, so it has no length", name_of(base));

    Expr& result = make_scalar(context, at, BaseType::int_, length);
    return base.is_guarded ? make_node(context, ExprKind::sequence, at, *result.type, {&base, &result}) : result;
}

} // namespace eka::glsl
