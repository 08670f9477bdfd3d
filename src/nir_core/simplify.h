#pragma once

#include "nir_core/builder.h"

namespace eka::nir {

// A simpler value that equals the instruction described, or none.
Value simplify(Builder& b, Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices);

// The part of that which rewrites.py declares.
Value apply_rules(Builder& b, Op op, ValueType type, std::span<const Value> sources);

} // namespace eka::nir
