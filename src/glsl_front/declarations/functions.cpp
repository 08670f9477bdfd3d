#include "glsl_front/builtins/builtins.h"
#include "glsl_front/declarations/declarer.h"

#include <algorithm>

namespace eka::glsl {
namespace {

bool same_types(std::span<const Parameter> a, std::span<const Parameter> b)
{
    return std::ranges::equal(a, b, [](const Parameter& x, const Parameter& y) { return same_type(*x.type, *y.type); });
}

bool same_qualifiers(const Parameter& a, const Parameter& b)
{
    return a.in == b.in && a.out == b.out && a.is_const == b.is_const && a.precision == b.precision;
}

} // namespace

Parameter Declarer::make_parameter(const Declarator& declarator)
{
    Qualifiers rest = declarator.qualifiers;
    const Tok storage = std::exchange(rest.storage, Tok::end);
    const Parameter parameter{
        .type = declarator.type,
        .in = storage != Tok::out,
        .out = storage == Tok::out || storage == Tok::inout,
        .is_const = std::exchange(rest.is_const, false),
        .precision = resolve_precision(context_, declarator.at, *declarator.type, rest.precision),
    };
    if (!rest.has_only_precision() || (storage != Tok::end && storage != Tok::in && !parameter.out))
        log_.error(declarator.at, "this qualifier cannot be used on a parameter");
    check_size(declarator);
    if (is_unsized(*parameter.type) || (parameter.out && contains_opaque(*parameter.type)))
        log_.reject(declarator.at, "`{}' cannot be passed this way", name_of(*parameter.type));
    if (parameter.out && parameter.type->is_array())
        language_.require({120, 100}, declarator.at, "an array that is passed out");
    return parameter;
}

void Declarer::check_function_name(const Declarator& function, std::span<const Parameter> parameters)
{
    const Name& name = *function.name;
    if (name.text.starts_with("gl_"))
        log_.reject(function.at, "`{}' starts with `gl_', which is reserved", name.text);
    if (name.block_modes || (name.symbol && (name.symbol->is_type || language_.has({120, 100}))))
        log_.reject(function.at, "`{}' is already declared as something else", name.text);
    if (!context_.scopes.is_global() && language_.has({120, 100}))
        log_.reject(function.at, "a function cannot be declared inside another");
    if (name.text == "main" && (!parameters.empty() || function.type->base != BaseType::void_))
        log_.reject(function.at, "`main' takes nothing and returns `void'");
    if (!language_.es || !is_builtin_function(context_, name.text))
        return;

    // ES 1.00 may overload a built-in function, but not replace it.
    std::vector<Expr*> arguments;
    for (const Parameter& parameter : parameters)
        arguments.push_back(&make_node(context_, ExprKind::literal, function.at, *parameter.type, {}));
    bool clashes = language_.version > 100;
    for_each_builtin(context_, name.text, arguments,
                     [&](const Overload& builtin) { clashes |= same_types(builtin.parameters, parameters); });
    if (clashes)
        log_.reject(function.at, "the built-in function `{}' cannot be redeclared", name.text);
}

const Overload& Declarer::declare_function(const Declarator& function, std::span<const Declarator> declarators,
                                           bool defines)
{
    const Type& result = *function.type;
    if (!function.qualifiers.has_only_precision())
        log_.error(function.at, "a function's result can have no qualifier but a precision");
    if (result.base != BaseType::void_)
        check_size(function);
    if (is_unsized(result) || contains_opaque(result))
        log_.reject(function.at, "a function cannot return `{}'", name_of(result));
    if (contains_base(result, BaseType::array))
        language_.require(result.is_array() ? gate::glsl120 : Gate{110, 300}, function.at,
                          "a result that holds an array");
    const nir::Precision precision = resolve_precision(context_, function.at, result, function.qualifiers.precision);

    const std::span<Parameter> parameters = context_.arena.make_array<Parameter>(declarators.size());
    std::ranges::transform(declarators, parameters.begin(),
                           [&](const Declarator& declarator) { return make_parameter(declarator); });
    check_function_name(function, parameters);

    Overload* overload = function.name->overloads;
    while (overload && !same_types(overload->parameters, parameters))
        overload = overload->next;
    if (!overload) {
        const auto index = static_cast<u32>(context_.shader.functions.size());
        nir::Function& made = *context_.shader.functions.emplace_back(std::make_unique<nir::Function>());
        made.name = context_.shader.arena().copy(std::string_view(signature_of(function.name->text, parameters)));
        for (const Parameter& parameter : parameters)
            made.parameters.push_back(parameter.type);
        if (result.base != BaseType::void_)
            made.parameters.push_back(&result);
        context_.unit.functions.push_back({defines, &result});
        return *(function.name->overloads = context_.arena.make<Overload>(Overload{.result = &result,
                                                                                   .parameters = parameters,
                                                                                   .function = index,
                                                                                   .precision = precision,
                                                                                   .next = function.name->overloads}));
    }

    const std::string_view signature = context_.shader.functions[overload->function]->name;
    if (!same_type(*overload->result, result) || overload->precision != precision ||
        !std::ranges::equal(overload->parameters, parameters, same_qualifiers))
        log_.reject(function.at, "`{}' was declared with another result or other qualifiers", signature);
    bool& defined = context_.unit.functions[overload->function].defined;
    if (defines && defined)
        log_.reject(function.at, "`{}' is already defined", signature);
    if (!defines && !defined && language_.es && language_.version == 100)
        log_.error(function.at, "`{}' is already declared", signature);
    defined |= defines;
    return *overload;
}

void Declarer::bind_parameters(std::span<const Declarator> parameters, bool defines)
{
    for (u32 i = 0; i < parameters.size(); ++i) {
        const Declarator& parameter = parameters[i];
        if (!parameter.name && defines)
            log_.error(parameter.at, "a parameter of a function's definition needs a name");
        if (!parameter.name)
            continue;
        check_new_name(parameter.at, *parameter.name);
        Symbol& symbol = context_.make_symbol(parameter.name, *parameter.type, nir::Mode::temporary);
        symbol.parameter = i;
        // What holds a sampler is passed by reference to the uniform.
        symbol.read_only = parameter.qualifiers.is_const || contains_opaque(*parameter.type);
        context_.scopes.bind(symbol);
    }
}

} // namespace eka::glsl
