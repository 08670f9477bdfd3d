#include "nir_core/types.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace eka::nir {
namespace {

constexpr u32 base_count = static_cast<u32>(BaseType::array) + 1;
constexpr u32 sampler_kind_count = 7 * 3 * 2 * 2;

constexpr auto basic_types = [] {
    std::array<Type, base_count * 16> types;
    for (u32 i = 0; i < types.size(); ++i)
        types[i] = {static_cast<BaseType>(i / 16), static_cast<u8>(i % 4 + 1), static_cast<u8>(i / 4 % 4 + 1)};
    return types;
}();

constexpr std::array<Type, sampler_kind_count> make_opaque_types(BaseType base)
{
    std::array<Type, sampler_kind_count> types;
    for (u32 i = 0; i < types.size(); ++i) {
        types[i].base = base;
        types[i].sampler = {static_cast<TextureDim>(i / 12), static_cast<NumberKind>(i / 4 % 3), (i & 2) != 0,
                            (i & 1) != 0};
    }
    return types;
}

constexpr auto sampler_types = make_opaque_types(BaseType::sampler);
constexpr auto image_types = make_opaque_types(BaseType::image);

u32 position_of(SamplerKind kind)
{
    return static_cast<u32>(kind.dim) * 12 + static_cast<u32>(kind.result) * 4 + kind.arrayed * 2 + kind.shadow;
}

u32 saturate(u64 count)
{
    return static_cast<u32>(std::min<u64>(count, ~0u));
}

bool exists_in_glsl(const Type& type)
{
    if (type.base == BaseType::sampler || type.base == BaseType::image) {
        const auto [dim, result, arrayed, shadow] = type.sampler;
        const bool solid = dim == TextureDim::d3 || dim == TextureDim::buffer;
        const bool comparable =
            type.base == BaseType::sampler && result == NumberKind::float_ && !solid && dim != TextureDim::multisample;
        return (!arrayed || (!solid && dim != TextureDim::rect)) && (!shadow || comparable);
    }
    if (type.is_matrix())
        return type.rows > 1 && (type.base == BaseType::float_ || type.base == BaseType::double_);
    return type.is_numeric_or_bool() ||
           (type.rows == 1 && (type.base == BaseType::void_ || type.base == BaseType::atomic_uint));
}

} // namespace

u32 Type::child_count() const
{
    if (is_array())
        return length;
    return has_fields() ? static_cast<u32>(fields.size()) : is_matrix() ? columns : 0;
}

const Type& Type::child(u32 index) const
{
    if (is_array())
        return *element;
    return has_fields() ? *fields[index].type : basic_type(base, rows);
}

const Type& Type::innermost() const
{
    return is_array() ? element->innermost() : *this;
}

u32 Type::flat_length() const
{
    return is_array() ? saturate(u64{length} * element->flat_length()) : 1;
}

u32 Type::leaf_count() const
{
    if (is_array())
        return saturate(u64{length} * element->leaf_count());
    u64 count = has_fields() ? 0 : columns;
    for (const Field& field : fields)
        count += field.type->leaf_count();
    return saturate(count);
}

ValueType Type::value_type() const
{
    switch (base) {
    case BaseType::bool_: return {Scalar::bool_, rows};
    case BaseType::int_:
    case BaseType::uint_: return {Scalar::u32, rows};
    case BaseType::float_: return {Scalar::f32, rows};
    case BaseType::double_: return {Scalar::f64, rows};
    case BaseType::int64:
    case BaseType::uint64: return {Scalar::u64, rows};
    default: return {};
    }
}

const Type& basic_type(BaseType base, u32 rows, u32 columns)
{
    assert(rows - 1 < 4 && columns - 1 < 4);
    return basic_types[static_cast<u32>(base) * 16 + (columns - 1) * 4 + rows - 1];
}

const Type& sampler_type(SamplerKind kind)
{
    return sampler_types[position_of(kind)];
}

const Type& image_type(SamplerKind kind)
{
    return image_types[position_of(kind)];
}

const Type& array_type(Arena& arena, const Type& element, u32 length)
{
    return *arena.make<Type>(Type{.base = BaseType::array, .length = length, .element = &element});
}

const Type& record_type(Arena& arena, BaseType base, std::string_view name, std::span<const Field> fields,
                        Packing packing)
{
    const std::span<Field> owned = arena.copy(fields);
    for (Field& field : owned)
        field.name = arena.copy(field.name);
    return *arena.make<Type>(Type{.base = base, .packing = packing, .name = arena.copy(name), .fields = owned});
}

bool same_type(const Type& a, const Type& b)
{
    if (&a == &b)
        return true;
    if (a.base != b.base)
        return false;
    if (a.is_array())
        return a.length == b.length && same_type(*a.element, *b.element);
    const auto same_field = [](const Field& x, const Field& y) {
        return x.name == y.name && same_type(*x.type, *y.type);
    };
    return a.has_fields() && a.name == b.name && std::ranges::equal(a.fields, b.fields, same_field);
}

std::string name_of(const Type& type)
{
    static constexpr std::string_view scalars[] = {"void",  "bool",   "int",     "uint",
                                                   "float", "double", "int64_t", "uint64_t"};
    static constexpr std::string_view prefixes[] = {"", "b", "i", "u", "", "d", "i64", "u64"};
    static constexpr std::string_view results[] = {"", "i", "u"};
    static constexpr std::string_view dims[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "2DMS"};

    if (type.is_array()) {
        std::string name = name_of(type.innermost());
        for (const Type* level = &type; level->is_array(); level = level->element)
            name += level->length ? fmt::format("[{}]", level->length) : "[]";
        return name;
    }
    if (type.has_fields())
        return std::string(type.name);
    if (type.base == BaseType::atomic_uint)
        return "atomic_uint";
    if (type.is_opaque()) {
        const SamplerKind kind = type.sampler;
        return fmt::format("{}{}{}{}{}", results[static_cast<u32>(kind.result)],
                           type.base == BaseType::image ? "image" : "sampler", dims[static_cast<u32>(kind.dim)],
                           kind.arrayed ? "Array" : "", kind.shadow ? "Shadow" : "");
    }
    const u32 base = static_cast<u32>(type.base);
    if (type.is_matrix() && type.rows != type.columns)
        return fmt::format("{}mat{}x{}", prefixes[base], type.columns, type.rows);
    if (type.rows > 1)
        return fmt::format("{}{}{}", prefixes[base], type.is_matrix() ? "mat" : "vec", type.rows);
    return std::string(scalars[base]);
}

const Type* find_builtin_type(std::string_view name)
{
    // Never destroyed: another thread may compile while the process exits.
    static const auto& by_name = *[] {
        auto* types = new std::map<std::string, const Type*, std::less<>>;
        for (const std::span<const Type> table :
             std::initializer_list<std::span<const Type>>{basic_types, sampler_types, image_types}) {
            for (const Type& type : table) {
                const bool in_wrong_table =
                    table.data() == basic_types.data() && type.is_opaque() && type.base != BaseType::atomic_uint;
                if (in_wrong_table || !exists_in_glsl(type))
                    continue;
                types->emplace(name_of(type), &type);
                if (type.is_matrix() && type.rows == type.columns)
                    types->emplace(fmt::format("{}x{}", name_of(type), type.rows), &type);
            }
        }
        return types;
    }();
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

} // namespace eka::nir
