#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// How the markers and jumps of a well-nested body belong together.
class Structure {
public:
    explicit Structure(const Body& body);

    // From if_ to else_ to end_if, and from loop to latch to end_loop.
    Value next_marker(Value marker) const { return links_[marker.id]; }
    // The marker whose phis receive the arguments of an edge.
    Value target(Value edge) const;
    u32 phi_count(Value marker) const;

private:
    const Body& body_;
    std::vector<Value> links_; // Also from a jump or an end marker back to the start of its construct.
};

// Whether the operation passes arguments to phis.
constexpr bool is_edge(Op op)
{
    return op == Op::else_ || op == Op::end_if || op == Op::loop || op == Op::latch || op == Op::end_loop ||
           op == Op::break_ || op == Op::continue_;
}

constexpr bool opens_section(Op op)
{
    return op == Op::if_ || op == Op::else_ || op == Op::loop || op == Op::latch;
}

constexpr bool closes_section(Op op)
{
    return op == Op::else_ || op == Op::end_if || op == Op::latch || op == Op::end_loop;
}

// The values that stand for an old body's in a new one.
class ValueMap {
public:
    explicit ValueMap(const Body& old) : values_(old.size()) {}

    Value& operator[](Value old) { return values_[old.id]; }
    // The instruction with its sources mapped, valid until the next call.
    const Instr& remap(const Instr& instr);

private:
    std::vector<Value> values_;
    std::vector<u64> scratch_;
};

} // namespace eka::nir
