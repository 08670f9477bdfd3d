// The name=value attributes of the text form, listed once for the printer and the parser. A visitor is called with an
// attribute's name, its field, and for an enum the names of its values.
#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

using Names = std::span<const std::string_view>;

constexpr std::string_view scalar_names[] = {"none", "bool", "u32", "f32", "u64", "f64", "deref"};
constexpr std::string_view mode_names[] = {"temporary",     "input",         "output", "uniform",
                                           "uniform_block", "storage_block", "shared"};
constexpr std::string_view packing_names[] = {"shared", "packed", "std140", "std430"};
constexpr std::string_view bool_names[] = {"false", "true"};
constexpr std::string_view interpolation_names[] = {"none", "smooth", "flat", "noperspective"};
constexpr std::string_view sampling_names[] = {"center", "centroid", "sample"};

template <typename Visit>
void visit_attributes(Qualifiers& qualifiers, const Visit& visit)
{
    static constexpr std::string_view precisions[] = {"none", "low", "medium", "high"};
    static constexpr std::string_view orders[] = {"inherited", "column_major", "row_major"};
    visit("precision", qualifiers.precision, precisions);
    visit("interpolation", qualifiers.interpolation, interpolation_names);
    visit("sampling", qualifiers.sampling, sampling_names);
    visit("matrix_order", qualifiers.matrix_order, orders);
    visit("invariant", qualifiers.invariant, bool_names);
    visit("location", qualifiers.location, Names{});
    visit("component", qualifiers.component, Names{});
    visit("index", qualifiers.index, Names{});
    visit("binding", qualifiers.binding, Names{});
    visit("offset", qualifiers.offset, Names{});
}

template <typename Visit>
void visit_attributes(Variable& variable, const Visit& visit)
{
    visit_attributes(variable.qualifiers, visit);
}

template <typename Visit>
void visit_attributes(IoSlot& slot, const Visit& visit)
{
    static constexpr std::string_view kinds[] = {"float", "int", "uint"};
    visit("kind", slot.kind, kinds);
    visit("interpolation", slot.interpolation, interpolation_names);
    visit("sampling", slot.sampling, sampling_names);
    visit("invariant", slot.invariant, bool_names);
}

template <typename Visit>
void visit_attributes(Declarations& declared, const Visit& visit)
{
    static constexpr std::string_view primitives[] = {"unset",           "points",        "lines",
                                                      "lines_adjacency", "triangles",     "triangles_adjacency",
                                                      "line_strip",      "triangle_strip"};
    visit("clip_distances", declared.clip_distances, Names{});
    visit("input_clip_distances", declared.input_clip_distances, Names{});
    visit("input_primitive", declared.input_primitive, primitives);
    visit("output_primitive", declared.output_primitive, primitives);
    visit("max_vertices", declared.max_vertices, Names{});
    visit("invocations", declared.invocations, Names{});
    visit("origin_upper_left", declared.origin_upper_left, bool_names);
    visit("pixel_center_integer", declared.pixel_center_integer, bool_names);
    visit("early_fragment_tests", declared.early_fragment_tests, bool_names);
}

// What the parser assumes for an index that is left out.
constexpr u32 default_index(Index index)
{
    return index == Index::slots ? 1 : index == Index::range ? ~0u : 0;
}

} // namespace eka::nir
