#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"

namespace eka::nir {
namespace {

// Longer arrays are copied by a loop, so that code does not grow with data.
constexpr u32 max_unrolled_leaves = 256;

void copy_leaves(Builder& b, Value destination, Value source, const Type& type)
{
    if (type.is_vector_or_scalar()) {
        b.store(destination, b.load_deref(type.value_type(), source));
        return;
    }
    if (type.is_array() && type.leaf_count() > max_unrolled_leaves) {
        b.begin_loop(std::array{b.imm_u32(0)});
        const Value index = b.phi(Scalar::u32);
        b.begin_if(b.uge(index, b.imm_u32(type.length)));
        b.break_();
        b.end_if();
        const Value to = b.deref_array(destination, index);
        copy_leaves(b, to, b.deref_array(source, index), *type.element);
        b.begin_latch();
        b.end_loop(std::array{b.iadd(index, b.imm_u32(1))});
        return;
    }
    for (u32 i = 0; i < type.child_count(); ++i) {
        const Value to = b.deref_child(destination, i);
        copy_leaves(b, to, b.deref_child(source, i), type.child(i));
    }
}

} // namespace

bool split_copies(Shader& shader)
{
    return replace_each(shader, Op::copy_deref, [](Builder& b, const Instr& copy) {
        copy_leaves(b, copy.source(0), copy.source(1), b.deref_type(copy.source(0)));
        return Value{};
    });
}

} // namespace eka::nir
