// The operand types that opcodes.py gives each operation.
#pragma once

#include "nir_core/instr.h"

namespace eka::nir {

constexpr u8 shared_count = 0;
constexpr u8 any_count = 0xff;

struct TypePattern {
    char letter; // As in opcodes.py; '-' for no result.
    u8 count;
    bool optional;

    // The scalar type that the letter names, or none where it leaves a choice.
    constexpr Scalar fixed_scalar() const
    {
        switch (letter) {
        case 'b': return Scalar::bool_;
        case 'u': return Scalar::u32;
        case 'F': return Scalar::f32;
        case 'U': return Scalar::u64;
        case 'D': return Scalar::f64;
        case 'd': return Scalar::deref;
        default: return Scalar::none;
        }
    }
};

struct Signature {
    std::span<const TypePattern> sources;
    TypePattern result;
};

struct IndexInfo {
    std::string_view name;
    std::span<const std::string_view> values; // Empty for a plain number.
};

extern const Signature signatures[op_count];
extern const IndexInfo index_infos[index_count];

inline const Signature& signature_of(Op op)
{
    return signatures[static_cast<u32>(op)];
}

inline const IndexInfo& info_of(Index index)
{
    return index_infos[static_cast<u32>(index)];
}

} // namespace eka::nir
