#include "glsl_front/expressions/tree.h"

namespace eka::glsl {
namespace {

// One argument for each element, field, column or component.
Expr& construct_from_parts(Context& context, Location at, const Type& declared, Operands arguments)
{
    const Type* type = &declared;
    if (type->is_array()) {
        const Type& element = complete_type(context, *type->element, *arguments[0]->type);
        type = &context.array_of(element, type->length ? type->length : static_cast<u32>(arguments.size()));
    }
    const bool is_vector = type->is_vector_or_scalar();
    const u32 count = is_vector ? type->rows : type->child_count();
    if (arguments.size() != count)
        context.log.reject(at, "`{}' needs {} values, not {}", name_of(*type), count, arguments.size());
    if (type->leaf_count() > max_leaves)
        context.log.reject(at, "`{}' holds more than the limit of {} vectors", name_of(*type), max_leaves);

    std::vector<Expr*> parts(count);
    for (u32 i = 0; i < count; ++i)
        parts[i] = &convert_implicitly(context, *arguments[i], is_vector ? nir::basic_type(type->base) : type->child(i),
                                       "a constructor");
    return make_node(context, ExprKind::construct, at, *type, parts);
}

void check_components(Context& context, Location at, const Type& type, Operands arguments)
{
    const u32 needed = type.rows * type.columns;
    u32 given = 0;
    for (const Expr* argument : arguments) {
        if (!argument->type->is_numeric_or_bool())
            context.log.reject(argument->at, "`{}' cannot be made from `{}'", name_of(type), name_of(*argument->type));
        if (given >= needed)
            context.log.reject(argument->at, "too many arguments to the constructor of `{}'", name_of(type));
        if (type.is_matrix() && argument->type->is_matrix()) {
            context.language.require({120, 100}, at, "a matrix made from a matrix");
            if (arguments.size() > 1)
                context.log.reject(at, "a matrix made from a matrix takes no other argument");
            return;
        }
        given += argument->type->rows * argument->type->columns;
    }
    if (given < needed && given != 1)
        context.log.reject(at, "`{}' needs {} components, not {}", name_of(type), needed, given);
}

void check_constructible(Context& context, Location at, const Type& type, Operands arguments)
{
    if (type.innermost().base == BaseType::void_ || contains_opaque(type))
        context.log.reject(at, "`{}' cannot be constructed", name_of(type));
    if (arguments.empty())
        context.log.reject(at, "the constructor of `{}' needs arguments", name_of(type));
}

} // namespace

const Type& complete_type(Context& context, const Type& declared, const Type& actual)
{
    if (!is_unsized(declared) || !actual.is_array())
        return declared;
    return context.array_of(complete_type(context, *declared.element, *actual.element),
                            declared.length ? declared.length : actual.length);
}

Expr& make_constructor(Context& context, Location at, const Type& type, Operands arguments)
{
    check_constructible(context, at, type, arguments);
    if (type.is_array())
        context.language.require(gate::glsl120, at, "array constructors");
    if (!type.is_numeric_or_bool())
        return construct_from_parts(context, at, type, arguments);
    check_components(context, at, type, arguments);
    return make_node(context, ExprKind::construct, at, type, arguments);
}

Expr& make_aggregate(Context& context, Location at, const Type& type, Operands items)
{
    check_constructible(context, at, type, items);
    return construct_from_parts(context, at, type, items);
}

} // namespace eka::glsl
