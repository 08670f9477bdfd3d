// The rules for a stage's inputs and outputs.
#include "glsl_front/declarations/declarer.h"

#include <algorithm>

namespace eka::glsl {

using nir::Mode;
using nir::Primitive;

namespace {

constexpr i32 max_invocations = 32;

bool has_discrete_part(const Type& type)
{
    return contains_type(type,
                         [](const Type& part) { return is_integer(part.base) || part.base == BaseType::double_; });
}

bool is_too_nested_for_es(const Type& type)
{
    if (type.is_array())
        return !type.element->is_numeric_or_bool();
    return std::ranges::any_of(type.fields, [](const nir::Field& field) { return !field.type->is_numeric_or_bool(); });
}

} // namespace

void Declarer::check_invariant(Location at, Mode mode)
{
    const bool is_fragment = context_.stage == Stage::fragment;
    const bool allowed = mode == Mode::output
                             ? !is_fragment || language_.has({130, 100})
                             : mode == Mode::input && context_.stage != Stage::vertex && !language_.has({0, 300});
    if (!allowed)
        log_.error(at, "only what passes between stages can be invariant");
}

void Declarer::check_interpolation(const Declarator& declarator, Mode mode)
{
    const Qualifiers& qualifiers = declarator.qualifiers;
    if (qualifiers.invariant)
        check_invariant(declarator.at, mode);
    const bool is_varying = mode == Mode::input ? context_.stage != Stage::vertex
                                                : mode == Mode::output && context_.stage != Stage::fragment;
    if (qualifiers.has_interpolation() && !is_varying)
        log_.error(declarator.at, "only what passes between stages is interpolated");
    if (qualifiers.storage == Tok::varying &&
        (qualifiers.interpolation != nir::Interpolation::none || qualifiers.sampling == nir::Sampling::sample))
        log_.error(declarator.at, "interpolation qualifiers go with `in' and `out', not with `varying'");
}

void Declarer::check_interface_type(const Declarator& declarator, Mode mode)
{
    const Type& type = *declarator.type;
    const Type& element = type.innermost();
    const Location at = declarator.at;
    const auto forbid_if = [&](bool broken, std::string_view role) {
        if (broken)
            log_.error(at, "{} cannot have type `{}'", role, name_of(type));
    };
    forbid_if(contains_base(type, BaseType::bool_), "an input or output");
    if (has_discrete_part(type))
        language_.require(gate::glsl130, at, "integer inputs and outputs");

    if (mode == Mode::input && context_.stage == Stage::vertex) {
        forbid_if(element.has_fields() || (type.is_array() && !language_.has({150, 0})) ||
                      (element.base == BaseType::double_ && !language_.has({410, 0})),
                  "a vertex input");
        return;
    }
    if (mode == Mode::output && context_.stage == Stage::fragment) {
        forbid_if(!element.is_vector_or_scalar() || element.base == BaseType::double_ ||
                      (language_.es && is_too_nested_for_es(type)),
                  "a fragment output");
        return;
    }

    if (element.has_fields())
        language_.require({150, 300}, at, "structs between stages");
    forbid_if(language_.es && is_too_nested_for_es(type), "a value between stages");
    const bool is_interpolated = context_.stage == Stage::fragment || (language_.es && language_.version == 300);
    if (is_interpolated && declarator.qualifiers.interpolation != nir::Interpolation::flat && has_discrete_part(type))
        log_.error(at, "`{}' cannot be interpolated, so it must be `flat'", name_of(type));
}

// The type of a geometry shader's input, sized when the primitive is known.
const Type& Declarer::size_per_vertex(const Declarator& declarator)
{
    const Type& type = *declarator.type;
    if (!type.is_array())
        log_.reject(declarator.at, "the inputs of a geometry shader must be arrays");
    if (type.length == 0)
        return context_.array_of(*type.element, nir::vertex_count(context_.shader.declared.input_primitive));
    if (input_vertices_ && type.length != input_vertices_)
        log_.reject(declarator.at, "this input has {} vertices, but earlier declarations say {}", type.length,
                    input_vertices_);
    input_vertices_ = type.length;
    return type;
}

void Declarer::declare_geometry_input(const Qualifiers& qualifiers)
{
    allow_only(context_, qualifiers, {Layout::primitive, Layout::invocations}, "the input of a geometry shader");
    nir::Declarations& declared = context_.shader.declared;
    if (qualifiers.has(Layout::invocations)) {
        const i32 count = qualifiers.get(Layout::invocations);
        if (count < 1 || count > max_invocations ||
            (context_.unit.declares_invocations && declared.invocations != static_cast<u32>(count)))
            log_.error(qualifiers.at, "`invocations' must have one value, from 1 to {}", max_invocations);
        declared.invocations = count;
        context_.unit.declares_invocations = true;
    }
    if (!qualifiers.has(Layout::primitive))
        return;

    const auto primitive = static_cast<Primitive>(qualifiers.get(Layout::primitive));
    const u32 vertices = nir::vertex_count(primitive);
    if (vertices == 0)
        log_.reject(qualifiers.at, "a geometry shader cannot take strips");
    if (input_vertices_ && vertices != input_vertices_)
        log_.reject(qualifiers.at, "this primitive has {} vertices, but earlier declarations say {}", vertices,
                    input_vertices_);
    declared.input_primitive = primitive;
    input_vertices_ = vertices;
    for (Symbol* symbol : context_.global_symbols) {
        if (symbol->mode != Mode::input || !is_unsized(*symbol->type))
            continue;
        if (context_.unit.globals[symbol->global].least_length > vertices)
            log_.error(qualifiers.at, "`{}' is indexed past the {} vertices of this primitive", symbol->name->text,
                       vertices);
        context_.set_type(*symbol, context_.array_of(*symbol->type->element, vertices));
    }
}

void Declarer::declare_geometry_output(const Qualifiers& qualifiers)
{
    allow_only(context_, qualifiers, {Layout::primitive, Layout::max_vertices}, "the output of a geometry shader");
    nir::Declarations& declared = context_.shader.declared;
    if (qualifiers.has(Layout::primitive)) {
        const auto primitive = static_cast<Primitive>(qualifiers.get(Layout::primitive));
        if (nir::vertex_count(primitive) > 1)
            log_.error(qualifiers.at, "a geometry shader gives `points', `line_strip' or `triangle_strip'");
        if (declared.output_primitive != Primitive::unset && declared.output_primitive != primitive)
            log_.error(qualifiers.at, "the output primitive contradicts an earlier one");
        declared.output_primitive = primitive;
    }
    if (qualifiers.has(Layout::max_vertices)) {
        const i32 count = qualifiers.get(Layout::max_vertices);
        const u32 limit = context_.limits.geometry_output_vertices;
        if (static_cast<u32>(count) > limit || (declared.max_vertices >= 0 && declared.max_vertices != count))
            log_.error(qualifiers.at, "`max_vertices' must have one value, of at most {}", limit);
        declared.max_vertices = count;
    }
}

void Declarer::declare_defaults(const Qualifiers& qualifiers)
{
    if (!context_.scopes.is_global() || !qualifiers.layouts || qualifiers.has_interpolation() || qualifiers.invariant)
        log_.reject(qualifiers.at, "these qualifiers need something to declare");

    if (qualifiers.storage == Tok::uniform) {
        allow_only(context_, qualifiers, {Layout::packing, Layout::matrix_order, Layout::binding, Layout::offset},
                   "all uniform blocks");
        if (qualifiers.has(Layout::binding) && !qualifiers.has(Layout::offset))
            log_.error(qualifiers.at, "`binding' does not apply to all uniform blocks");
        else if (qualifiers.has(Layout::offset))
            log_.warn(qualifiers.at, "`offset' has no effect without `atomic_uint'");
        default_packing_ =
            static_cast<nir::Packing>(qualifiers.get(Layout::packing, static_cast<i32>(default_packing_)));
        default_matrix_order_ = static_cast<nir::MatrixOrder>(
            qualifiers.get(Layout::matrix_order, static_cast<i32>(default_matrix_order_)));
    } else if (context_.stage == Stage::geometry && qualifiers.storage == Tok::in) {
        declare_geometry_input(qualifiers);
    } else if (context_.stage == Stage::geometry && qualifiers.storage == Tok::out) {
        declare_geometry_output(qualifiers);
    } else if (context_.stage == Stage::fragment && qualifiers.storage == Tok::in) {
        allow_only(context_, qualifiers, {Layout::early_fragment_tests}, "the input of a fragment shader");
        context_.shader.declared.early_fragment_tests = true;
    } else {
        allow_only(context_, qualifiers, {}, "this declaration");
    }
}

void Declarer::finish(Location end)
{
    // A fragment shader writes its colours in one of three ways.
    std::string_view color_name;
    u32 color_way = 0, own_outputs = 0, unplaced_outputs = 0;
    for (const Symbol* symbol : context_.global_symbols) {
        if (symbol->mode != Mode::output || context_.stage != Stage::fragment)
            continue;
        const nir::Variable& variable = context_.variable_of(*symbol);
        own_outputs += !symbol->is_builtin;
        unplaced_outputs += !symbol->is_builtin && variable.qualifiers.location < 0;
        const auto names = [&](std::string_view part) { return variable.name.find(part) != std::string_view::npos; };
        const u32 way = !symbol->is_builtin ? 1 : names("FragColor") ? 2 : names("FragData") ? 3 : 0;
        if (!way || !context_.unit.globals[symbol->global].written)
            continue;
        if (color_way && color_way != way)
            log_.error(end, "the shader writes both `{}' and `{}'", color_name, variable.name);
        color_way = way;
        color_name = variable.name;
    }
    if (language_.es && own_outputs > 1 && unplaced_outputs && !language_.has({0, 0, ext::EXT_blend_func_extended}))
        log_.error(end, "with several fragment outputs, each needs a `location'");
}

} // namespace eka::glsl
