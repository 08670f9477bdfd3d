// GL lets a counter buffer be bound at any multiple of 4, while a device may want coarser alignment for storage
// buffers. So the driver rounds the binding down, and every address here adds the remainder at run time.

#include "nir_core/passes/lower_atomics_to_ssbo.h"

#include "nir_core/rewrite.h"

namespace eka::nir {
namespace {

bool is_counter_barrier(const Instr& instr)
{
    return instr.op == Op::memory_barrier && static_cast<Memory>(instr.index(Index::memory)) == Memory::counters;
}

bool is_counter_access(const Instr& instr)
{
    return instr.op == Op::counter_read || instr.op == Op::counter_atomic;
}

Value lower_access(Builder& b, const Instr& instr, u32 first_slot)
{
    const u32 buffer = instr.index(Index::base);
    const u32 slot = first_slot + buffer;
    const Value in_range = b.iadd(instr.source(0), b.imm_u32(instr.index(Index::range_base)));
    const Value address = b.iadd(in_range, b.load_counter_buffer_offset(buffer));
    if (instr.op == Op::counter_read)
        return b.load_ssbo(Scalar::u32, {}, address, slot, 1, true);

    const auto atomic = static_cast<AtomicOp>(instr.index(Index::atomic));
    if (atomic != AtomicOp::increment && atomic != AtomicOp::pre_decrement && atomic != AtomicOp::post_decrement)
        return b.ssbo_atomic({}, address, instr.source(1), instr.source(2), slot, 1, atomic);
    const Value step = b.imm_u32(atomic == AtomicOp::increment ? 1 : ~0u);
    const Value old = b.ssbo_atomic({}, address, step, {}, slot, 1, AtomicOp::add);
    return atomic == AtomicOp::pre_decrement ? b.iadd(old, step) : old;
}

} // namespace

bool lower_atomics_to_ssbo(Shader& shader, u32 first_slot)
{
    bool found = false;
    for (const Value value : shader.main())
        found |= is_counter_access(shader.main()[value]) || is_counter_barrier(shader.main()[value]);
    if (!found)
        return false;

    rewrite(shader, [&](Builder& b, const Instr& instr) {
        if (is_counter_barrier(instr))
            return b.memory_barrier(Memory::buffers);
        return is_counter_access(instr) ? lower_access(b, instr, first_slot) : b.emit(instr);
    });
    return true;
}

} // namespace eka::nir
