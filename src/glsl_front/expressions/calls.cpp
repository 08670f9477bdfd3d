// Chooses among the overloads of a function.
#include "glsl_front/builtins/builtins.h"
#include "glsl_front/expressions/tree.h"

#include <algorithm>

namespace eka::glsl {
namespace {

enum class Match : u8 { exact, float_to_double, integer_to_float, integer_to_double, int_to_uint, none };

Match match(const Language& language, const Parameter& parameter, const Type& argument)
{
    if (same_type(*parameter.type, argument))
        return Match::exact;
    const Type& from = parameter.out ? *parameter.type : argument;
    const Type& to = parameter.out ? argument : *parameter.type;
    if ((parameter.in && parameter.out) || !converts_implicitly(language, from, to))
        return Match::none;
    if (to.base == BaseType::double_)
        return from.base == BaseType::float_ ? Match::float_to_double : Match::integer_to_double;
    return to.base == BaseType::float_ ? Match::integer_to_float : Match::int_to_uint;
}

// GLSL 4.60, "Function Definitions": a conversion to uint is neither better nor worse than one to a real.
bool is_better(Match a, Match b)
{
    return a < b && (b != Match::int_to_uint || a <= Match::float_to_double);
}

class Resolver {
public:
    Resolver(const Language& language, Operands arguments) : language_(language), arguments_(arguments) {}

    void consider(const Overload& overload)
    {
        if (exact_ || overload.parameters.size() != arguments_.size())
            return;
        Match worst = Match::exact;
        for (u32 i = 0; i < arguments_.size(); ++i)
            worst = std::max(worst, match_at(overload, i));
        if (worst == Match::exact)
            exact_ = &overload;
        else if (worst != Match::none)
            convertible_.push_back(&overload);
    }

    bool found_exact() const { return exact_ != nullptr; }
    bool found_any() const { return exact_ || !convertible_.empty(); }

    // Null when the call is ambiguous.
    const Overload* best() const
    {
        if (exact_)
            return exact_;
        const bool ranks = language_.has(gate::gpu_shader5) || language_.has(gate::doubles);
        for (const Overload* candidate : convertible_) {
            const auto yields = [&](const Overload* other) {
                if (other == candidate || (!candidate->expand && other->expand))
                    return true;
                return (ranks || candidate->expand) && beats(*candidate, *other);
            };
            if (std::ranges::all_of(convertible_, yields))
                return candidate;
        }
        return nullptr;
    }

private:
    Match match_at(const Overload& overload, u32 i) const
    {
        return match(language_, overload.parameters[i], *arguments_[i]->type);
    }

    bool beats(const Overload& a, const Overload& b) const
    {
        bool better_somewhere = false;
        for (u32 i = 0; i < arguments_.size(); ++i) {
            if (is_better(match_at(b, i), match_at(a, i)))
                return false;
            better_somewhere |= is_better(match_at(a, i), match_at(b, i));
        }
        return better_somewhere;
    }

    const Language& language_;
    Operands arguments_;
    const Overload* exact_ = nullptr;
    std::vector<const Overload*> convertible_;
};

const Overload& resolve(Context& context, Location at, const Name& name, Operands arguments)
{
    Resolver resolver(context.language, arguments);
    for (const Overload* overload = name.overloads; overload; overload = overload->next)
        resolver.consider(*overload);
    // Up to GLSL 1.20, a shader's own function hides all the built-in ones of its name.
    const bool hides_builtins = name.overloads && !context.language.has({130, 100});
    if (!resolver.found_exact() && !hides_builtins)
        for_each_builtin(context, name.text, arguments, [&](const Overload& overload) { resolver.consider(overload); });
    if (const Overload* best = resolver.best())
        return *best;

    std::vector<Parameter> given;
    for (const Expr* argument : arguments)
        given.push_back({argument->type});
    if (resolver.found_any())
        context.log.reject(at, "the call `{}' matches several functions", signature_of(name.text, given));
    std::string declared;
    for (const Overload* overload = name.overloads; overload; overload = overload->next)
        declared += fmt::format("{} `{}'", declared.empty() ? "; the shader declares" : ",",
                                signature_of(name.text, overload->parameters));
    context.log.reject(at, "no function matches the call `{}'{}", signature_of(name.text, given), declared);
}

Expr& make_ftransform(Context& context, Location at)
{
    Expr& matrix = make_variable(context, at, *context.names.intern("gl_ModelViewProjectionMatrix"));
    Expr& vertex = make_variable(context, at, *context.names.intern("gl_Vertex"));
    return make_binary(context, {.kind = Tok::star, .at = at}, matrix, vertex);
}

} // namespace

std::string signature_of(std::string_view name, std::span<const Parameter> parameters)
{
    std::string signature = std::string(name) + '(';
    for (const Parameter& parameter : parameters)
        signature.append(&parameter == parameters.data() ? "" : ", ").append(name_of(*parameter.type));
    return signature + ')';
}

Expr& make_call(Context& context, Location at, Name& name, Operands arguments)
{
    const Language& language = context.language;
    // Only GLSL 1.10 keeps the names of functions apart from those of variables.
    if (name.symbol && language.has({120, 100}))
        context.log.reject(at, "`{}' is a variable, not a function", name.text);
    if (name.text == "ftransform" && arguments.empty() && !name.overloads && context.stage == Stage::vertex &&
        language.has(gate::compatibility))
        return make_ftransform(context, at);
    for (const Expr* argument : arguments)
        check_value(context, *argument);

    const Overload& callee = resolve(context, at, name, arguments);
    const std::span<Expr*> passed = context.arena.copy<Expr*>(arguments);
    bool writes = false;
    for (u32 i = 0; i < passed.size(); ++i) {
        const Parameter& parameter = callee.parameters[i];
        if (parameter.out)
            check_writable(context, *passed[i]);
        else
            passed[i] = &convert_implicitly(context, *passed[i], *parameter.type, "a call");
        if (parameter.needs_constant && !passed[i]->is_constant)
            context.log.reject(passed[i]->at, "argument {} of `{}' must be constant", i + 1, name.text);
        writes |= parameter.out;
    }

    Expr& node = make_node(context, ExprKind::call, at, *callee.result, passed);
    node.callee = &callee;
    node.is_constant &= callee.folds && !writes && language.has({120, 100});
    node.is_guarded |= !callee.folds || writes;
    return node;
}

} // namespace eka::glsl
