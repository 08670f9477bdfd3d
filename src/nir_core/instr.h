#pragma once

#include "nir_core/opcodes.h"
#include "util/integers.h"

#include <cassert>
#include <span>
#include <string_view>

namespace eka::nir {

// Integers have no sign; operations do.
enum class Scalar : u8 { none, bool_, u32, f32, u64, f64, deref };

struct ValueType {
    Scalar scalar = Scalar::none;
    u8 components = 0;

    constexpr ValueType() = default;
    constexpr ValueType(Scalar of, u32 count = 1) : scalar(of), components(static_cast<u8>(count)) {}
    constexpr bool operator==(const ValueType&) const = default;
    constexpr bool is_64_bit() const { return scalar == Scalar::u64 || scalar == Scalar::f64; }
    constexpr bool is_float() const { return scalar == Scalar::f32 || scalar == Scalar::f64; }
    constexpr u32 words() const { return is_64_bit() ? 2 * components : components; }
};

// An instruction's position in its function. Position 0 is no instruction: an absent source.
struct Value {
    u32 id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    constexpr bool operator==(const Value&) const = default;
};

enum class OpClass : u8 {
    alu,     // Depends on its sources alone, and folds.
    pure,    // Equal instructions give equal results.
    load,    // May be removed when unused, but not merged.
    effect,  // Always kept.
    control, // A structure marker, a jump or a phi.
};

struct OpInfo {
    std::string_view name;
    OpClass op_class;
    bool commutative;
    bool variadic;
    std::span<const std::string_view> sources;
    std::span<const Index> indices;
    std::array<i8, index_count> index_position; // Negative where the op has no such index.
};

extern const OpInfo op_infos[op_count];

inline const OpInfo& info_of(Op op)
{
    return op_infos[static_cast<u32>(op)];
}

// A header, followed in memory by its sources and then its indices (a constant's are its bits).
struct Instr {
    Op op;
    ValueType type;
    u16 source_count;
    u16 index_count;

    std::span<const Value> sources() const { return {reinterpret_cast<const Value*>(this + 1), source_count}; }
    std::span<const u32> indices() const
    {
        return {reinterpret_cast<const u32*>(this + 1) + source_count, index_count};
    }
    Value source(u32 position) const { return sources()[position]; }
    bool has(Index name) const { return info_of(op).index_position[static_cast<u32>(name)] >= 0; }
    u32 index(Index name) const
    {
        assert(has(name));
        return indices()[info_of(op).index_position[static_cast<u32>(name)]];
    }

    // One component of a constant, zero-extended. True is 1.
    u64 constant_bits(u32 component = 0) const
    {
        assert(op == Op::constant);
        const u32* words = indices().data();
        return type.is_64_bit() ? words[2 * component] | u64{words[2 * component + 1]} << 32 : words[component];
    }
    // The source component that a swizzle puts at `component`.
    u32 swizzle_channel(u32 component) const { return indices()[0] >> 2 * component & 3; }
};
static_assert(sizeof(Instr) == 8);

// Positions of the sources that every texture instruction has; those that it does not use are absent.
enum TexSource : u8 {
    tex_texture, // A deref. In driver form, a u32 added to `base`, or absent.
    tex_coord,   // With the layer last, after any projection.
    tex_compare,
    tex_lod,
    tex_bias,
    tex_ddx,
    tex_ddy,
    tex_offset,
    tex_sample_index,
    tex_source_count,
};

} // namespace eka::nir
