#include "glsl_front/declarations/qualifiers.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using nir::Precision;
using nir::Primitive;

struct LayoutName {
    std::string_view name;
    Layout layout;
    Gate gate;
    i32 value = -1; // Negative where the source gives it.
};

template <typename Enum>
constexpr LayoutName choice(std::string_view name, Layout layout, Gate gate, Enum value)
{
    return {name, layout, gate, static_cast<i32>(value)};
}

constexpr Gate geometry{150, 320};
constexpr Gate conventions{150, 0, ext::ARB_fragment_coord_conventions};
constexpr Gate conservative_depth{420, 0, ext::ARB_conservative_depth | ext::AMD_conservative_depth};

constexpr LayoutName layout_names[] = {
    {"location", Layout::location, gate::always},
    {"index", Layout::index, {330, 0, ext::ARB_explicit_attrib_location | ext::EXT_blend_func_extended}},
    {"binding", Layout::binding, {420, 310, ext::ARB_shading_language_420pack | ext::ARB_shader_atomic_counters}},
    {"offset", Layout::offset, gate::atomic_counters},
    {"max_vertices", Layout::max_vertices, geometry},
    {"invocations", Layout::invocations, gate::gpu_shader5},
    choice("shared", Layout::packing, gate::uniform_blocks, nir::Packing::shared),
    choice("packed", Layout::packing, gate::uniform_blocks, nir::Packing::packed),
    choice("std140", Layout::packing, gate::uniform_blocks, nir::Packing::std140),
    choice("row_major", Layout::matrix_order, gate::uniform_blocks, nir::MatrixOrder::row_major),
    choice("column_major", Layout::matrix_order, gate::uniform_blocks, nir::MatrixOrder::column_major),
    choice("points", Layout::primitive, geometry, Primitive::points),
    choice("lines", Layout::primitive, geometry, Primitive::lines),
    choice("lines_adjacency", Layout::primitive, geometry, Primitive::lines_adjacency),
    choice("triangles", Layout::primitive, geometry, Primitive::triangles),
    choice("triangles_adjacency", Layout::primitive, geometry, Primitive::triangles_adjacency),
    choice("line_strip", Layout::primitive, geometry, Primitive::line_strip),
    choice("triangle_strip", Layout::primitive, geometry, Primitive::triangle_strip),
    choice("depth_any", Layout::depth, conservative_depth, 0),
    choice("depth_greater", Layout::depth, conservative_depth, 1),
    choice("depth_less", Layout::depth, conservative_depth, 2),
    choice("depth_unchanged", Layout::depth, conservative_depth, 3),
    choice("origin_upper_left", Layout::origin_upper_left, conventions, true),
    choice("pixel_center_integer", Layout::pixel_center_integer, conventions, true),
    choice("early_fragment_tests", Layout::early_fragment_tests, {420, 310}, true),
};

// In the order that old versions ask for. `layout` may be anywhere before `sampling`.
enum class Rank : u8 { precise, invariant, interpolation, layout, sampling, const_, storage, precision };

Rank rank_of(Tok word)
{
    switch (word) {
    case Tok::precise: return Rank::precise;
    case Tok::invariant: return Rank::invariant;
    case Tok::flat:
    case Tok::smooth:
    case Tok::noperspective: return Rank::interpolation;
    case Tok::layout: return Rank::layout;
    case Tok::centroid:
    case Tok::sample: return Rank::sampling;
    case Tok::const_: return Rank::const_;
    case Tok::lowp:
    case Tok::mediump:
    case Tok::highp: return Rank::precision;
    default: return Rank::storage;
    }
}

// The type whose default precision applies; null for one that has no precision.
const Type* precision_class(const Type& type)
{
    const Type& element = type.innermost();
    if (element.base == BaseType::float_ || is_integer(element.base))
        return &nir::basic_type(is_integer(element.base) ? BaseType::int_ : BaseType::float_);
    return element.is_opaque() ? &element : nullptr;
}

} // namespace

nir::Qualifiers Qualifiers::to_nir() const
{
    return {
        .precision = precision,
        .interpolation = interpolation,
        .sampling = sampling,
        .matrix_order = static_cast<nir::MatrixOrder>(get(Layout::matrix_order, 0)),
        .invariant = invariant,
        .location = get(Layout::location),
        .index = get(Layout::index),
        .binding = get(Layout::binding),
        .offset = get(Layout::offset),
    };
}

void check_qualifier_order(Context& context, const Token& word, u32& seen)
{
    const auto bit = [](Rank rank) { return 1u << static_cast<u32>(rank); };
    const Rank rank = rank_of(word.kind);
    if (seen & bit(rank) && rank != Rank::layout)
        context.log.reject(word.at, "`{}' repeats or contradicts an earlier qualifier", word.spelling());
    if (seen & bit(rank))
        context.language.require(gate::pack420_or_es31, word.at, "more than one layout(...)");
    else if ((seen & ~bit(Rank::layout)) > bit(rank))
        context.language.require(gate::pack420_or_es31, word.at, "qualifiers in this order");
    seen |= bit(rank);
}

void add_qualifier(Context& context, Qualifiers& qualifiers, const Token& word)
{
    switch (word.kind) {
    case Tok::const_: qualifiers.is_const = true; break;
    case Tok::invariant: qualifiers.invariant = true; break;
    case Tok::precise: qualifiers.precise = true; break;
    case Tok::flat: qualifiers.interpolation = nir::Interpolation::flat; break;
    case Tok::smooth: qualifiers.interpolation = nir::Interpolation::smooth; break;
    case Tok::noperspective: qualifiers.interpolation = nir::Interpolation::noperspective; break;
    case Tok::centroid: qualifiers.sampling = nir::Sampling::centroid; break;
    case Tok::sample: qualifiers.sampling = nir::Sampling::sample; break;
    case Tok::lowp: qualifiers.precision = Precision::low; break;
    case Tok::mediump: qualifiers.precision = Precision::medium; break;
    case Tok::highp: qualifiers.precision = Precision::high; break;
    default: qualifiers.storage = word.kind; break;
    }
    if (qualifiers.is_const && qualifiers.storage != Tok::end && qualifiers.storage != Tok::in)
        context.log.reject(word.at, "`const' cannot be combined with this storage qualifier");
}

void add_layout(Context& context, Qualifiers& qualifiers, const Token& name, std::optional<i64> value)
{
    const auto same_letter = [&](char given, char known) {
        return given == known || (!context.language.es && given + ('a' - 'A') == known);
    };
    const auto* known = std::ranges::find_if(layout_names, [&](const LayoutName& row) {
        return std::ranges::equal(name.spelling(), row.name, same_letter);
    });
    if (known == std::end(layout_names))
        context.log.reject(name.at, "`{}' is not a layout qualifier", name.spelling());
    context.language.require(known->gate, name.at, known->name);
    if (value.has_value() != (known->value < 0))
        context.log.reject(name.at, "`{}' takes {} value", known->name, value ? "no" : "a");
    if (value && (*value < 0 || *value > INT32_MAX))
        context.log.reject(name.at, "`{}' cannot be {}", known->name, *value);

    const auto given = static_cast<i32>(value.value_or(known->value));
    if (known->layout == Layout::primitive && qualifiers.has(Layout::primitive) &&
        (qualifiers.get(Layout::primitive) != given || !context.language.has(gate::pack420)))
        context.log.error(name.at, "`{}' follows another primitive type", known->name);
    qualifiers.layouts |= 1u << static_cast<u32>(known->layout);
    qualifiers.layout_values[static_cast<u32>(known->layout)] = given;
}

void allow_only(Context& context, const Qualifiers& qualifiers, std::initializer_list<Layout> allowed,
                std::string_view subject)
{
    if (!qualifiers.layouts)
        return;
    for (const LayoutName& row : layout_names) {
        const bool is_given = qualifiers.has(row.layout) && (row.value < 0 || row.value == qualifiers.get(row.layout));
        if (is_given && !std::ranges::count(allowed, row.layout))
            context.log.error(qualifiers.at, "`{}' does not apply to {}", row.name, subject);
    }
}

Precision resolve_precision(Context& context, Location at, const Type& type, Precision given)
{
    const Type* const kind = precision_class(type);
    if (given != Precision::none && !kind)
        context.log.error(at, "`{}' cannot have a precision", name_of(type));
    if (!kind || !context.language.es)
        return Precision::none;
    if (kind->base == BaseType::atomic_uint && given != Precision::none && given != Precision::high)
        context.log.error(at, "an atomic counter can only be `highp'");

    const Precision precision = given != Precision::none ? given : context.scopes.default_precision(*kind);
    if (precision == Precision::none)
        context.log.error(at, "`{}' needs a precision, since it has no default one here", name_of(type));
    return precision;
}

void declare_default_precision(Context& context, Location at, const Type& type, Precision precision)
{
    if (precision_class(type) != &type)
        context.log.reject(at, "only `float', `int' and opaque types have a default precision");
    context.scopes.set_default_precision(type, precision);
    resolve_precision(context, at, type, precision);
}

void declare_initial_precisions(Context& context)
{
    const bool is_fragment = context.stage == Stage::fragment;
    Scopes& scopes = context.scopes;
    if (!is_fragment)
        scopes.set_default_precision(nir::basic_type(BaseType::float_), Precision::high);
    scopes.set_default_precision(nir::basic_type(BaseType::int_), is_fragment ? Precision::medium : Precision::high);
    scopes.set_default_precision(nir::basic_type(BaseType::atomic_uint), Precision::high);
    scopes.set_default_precision(nir::sampler_type({nir::TextureDim::d2}), Precision::low);
    scopes.set_default_precision(nir::sampler_type({nir::TextureDim::cube}), Precision::low);
}

} // namespace eka::glsl
