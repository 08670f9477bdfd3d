// The types of variables. Values have the simpler ValueType of instr.h.
#pragma once

#include "nir_core/instr.h"
#include "util/arena.h"

#include <string>

namespace eka::nir {

// clang-format off
enum class BaseType : u8 {
    void_, bool_, int_, uint_, float_, double_, int64, uint64,
    sampler, image, atomic_uint, struct_, block, array,
};
// clang-format on

enum class TextureDim : u8 { d1, d2, d3, cube, rect, buffer, multisample };
enum class NumberKind : u8 { float_, int_, uint_ };

struct SamplerKind {
    TextureDim dim = TextureDim::d2;
    NumberKind result = NumberKind::float_;
    bool arrayed = false;
    bool shadow = false;

    bool operator==(const SamplerKind&) const = default;

    // Coordinates without the layer.
    constexpr u32 dimensions() const
    {
        if (dim == TextureDim::d1 || dim == TextureDim::buffer)
            return 1;
        return dim == TextureDim::d3 || dim == TextureDim::cube ? 3 : 2;
    }
    // As the `kind` index of a texture instruction.
    constexpr u32 pack() const { return std::bit_cast<u32>(*this); }
    static constexpr SamplerKind unpack(u32 index) { return std::bit_cast<SamplerKind>(index); }
};

enum class Precision : u8 { none, low, medium, high };
enum class Interpolation : u8 { none, smooth, flat, noperspective };
enum class Sampling : u8 { center, centroid, sample };
enum class MatrixOrder : u8 { inherited, column_major, row_major };
enum class Packing : u8 { shared, packed, std140, std430 };

// What a variable and a member of a block can both say about themselves. Negative numbers were not given.
struct Qualifiers {
    Precision precision = Precision::none;
    Interpolation interpolation = Interpolation::none;
    Sampling sampling = Sampling::center;
    MatrixOrder matrix_order = MatrixOrder::inherited;
    bool invariant = false;
    i32 location = -1;
    i32 component = -1;
    i32 index = -1;
    i32 binding = -1;
    i32 offset = -1;
};

struct Type;

struct Field {
    std::string_view name;
    const Type* type = nullptr;
    Qualifiers qualifiers;
};

struct Type {
    BaseType base = BaseType::void_;
    u8 rows = 1; // The components of a vector, or of a matrix's column.
    u8 columns = 1;
    Packing packing = Packing::shared; // Of a block.
    SamplerKind sampler;               // Of a sampler or an image.
    u32 length = 0;                    // Of an array; zero while unsized.
    const Type* element = nullptr;     // Of an array.
    std::string_view name;             // Of a struct or a block.
    std::span<const Field> fields;

    bool is_numeric_or_bool() const { return base >= BaseType::bool_ && base <= BaseType::uint64; }
    bool is_scalar() const { return is_vector_or_scalar() && rows == 1; }
    bool is_vector_or_scalar() const { return is_numeric_or_bool() && columns == 1; }
    bool is_matrix() const { return columns > 1; }
    bool is_array() const { return base == BaseType::array; }
    bool has_fields() const { return base == BaseType::struct_ || base == BaseType::block; }
    bool is_opaque() const { return base >= BaseType::sampler && base <= BaseType::atomic_uint; }

    // The elements, columns or fields that one deref step reaches.
    u32 child_count() const;
    const Type& child(u32 index) const;
    // Past every array level.
    const Type& innermost() const;
    // The product of all array lengths, saturating; 1 for any other type.
    u32 flat_length() const;
    // The scalars, vectors, columns and opaque values inside, saturating.
    u32 leaf_count() const;
    // Of a scalar or a vector, or of a matrix's column.
    ValueType value_type() const;
};

// These have one address each. `base` is void_, atomic_uint, or numeric or bool.
const Type& basic_type(BaseType base, u32 rows = 1, u32 columns = 1);
const Type& sampler_type(SamplerKind kind);
const Type& image_type(SamplerKind kind);

// Arrays, structs and blocks live in an arena, and are compared with same_type.
const Type& array_type(Arena& arena, const Type& element, u32 length);
// Copies the fields and every name.
const Type& record_type(Arena& arena, BaseType base, std::string_view name, std::span<const Field> fields,
                        Packing packing = Packing::shared);

// By structure and names; qualifiers of fields are not compared.
bool same_type(const Type& a, const Type& b);

// As GLSL spells it: "mat2x3", "isampler2DArray", "Light[4][2]".
std::string name_of(const Type& type);
// The built-in type of that name, or null.
const Type* find_builtin_type(std::string_view name);

} // namespace eka::nir
