// What a declaration says before its type.
#pragma once

#include "glsl_front/context.h"

#include <optional>

namespace eka::glsl {

// Layout qualifiers that exclude each other are one Layout with different values.
enum class Layout : u8 {
    location,
    index,
    binding,
    offset,
    max_vertices,
    invocations,
    packing,
    matrix_order,
    primitive,
    depth,
    origin_upper_left,
    pixel_center_integer,
    early_fragment_tests,
    count,
};

struct Qualifiers {
    Location at;
    Tok storage = Tok::end;
    bool is_const = false;
    bool invariant = false;
    bool precise = false;
    nir::Interpolation interpolation = nir::Interpolation::none;
    nir::Sampling sampling = nir::Sampling::center;
    nir::Precision precision = nir::Precision::none;
    u32 layouts = 0; // A bit for each that is given.
    std::array<i32, static_cast<u32>(Layout::count)> layout_values{};

    bool has(Layout layout) const { return layouts >> static_cast<u32>(layout) & 1; }
    i32 get(Layout layout, i32 otherwise = -1) const
    {
        return has(layout) ? layout_values[static_cast<u32>(layout)] : otherwise;
    }
    bool has_interpolation() const
    {
        return interpolation != nir::Interpolation::none || sampling != nir::Sampling::center;
    }
    bool has_only_precision() const
    {
        return storage == Tok::end && !is_const && !invariant && !has_interpolation() && !layouts;
    }
    // As a variable or a field keeps them.
    nir::Qualifiers to_nir() const;
};

// For any qualifier but `layout`.
void add_qualifier(Context& context, Qualifiers& qualifiers, const Token& word);
void add_layout(Context& context, Qualifiers& qualifiers, const Token& name, std::optional<i64> value);
// Before GLSL 4.20, qualifiers come in a fixed order. `seen` starts as zero.
void check_qualifier_order(Context& context, const Token& word, u32& seen);
// `subject` completes "... does not apply to ".
void allow_only(Context& context, const Qualifiers& qualifiers, std::initializer_list<Layout> allowed,
                std::string_view subject);

// The precision that a declaration of this type has, given or by default. Only ES keeps one.
nir::Precision resolve_precision(Context& context, Location at, const Type& type, nir::Precision given);
void declare_default_precision(Context& context, Location at, const Type& type, nir::Precision precision);
void declare_initial_precisions(Context& context);

} // namespace eka::glsl
