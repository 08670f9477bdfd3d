#include "glsl_link/uniforms/lower_atomics.h"

#include "glsl_link/deref_path.h"
#include "nir_core/rewrite.h"

#include <set>

namespace eka::glsl {
namespace {

using nir::Op;
using nir::Value;

constexpr u32 counter_size = 4;

bool is_counter_deref_access(const nir::Instr& instr)
{
    return instr.op == Op::counter_read_deref || instr.op == Op::counter_atomic_deref;
}

Value byte_offset(nir::Builder& b, const DerefPath& path, u32 start)
{
    Value dynamic;
    for (const DerefPath::Step& step : path.steps) {
        const u32 stride = counter_size * step.parent->element->flat_length();
        start += step.child * stride;
        if (step.dynamic) {
            const Value term = b.imul(step.dynamic, b.imm_u32(stride));
            dynamic = dynamic ? b.iadd(dynamic, term) : term;
        }
    }
    return dynamic ? b.iadd(dynamic, b.imm_u32(start)) : b.imm_u32(start);
}

} // namespace

bool lower_atomics(nir::Shader& shader, bool offset_to_range_base)
{
    std::set<i32> bindings;
    for (const Value value : shader.main()) {
        if (const nir::Instr& instr = shader.main()[value]; is_counter_deref_access(instr))
            bindings.insert(shader.variables[accessed_variable(shader.main(), instr)].qualifiers.binding);
    }
    if (bindings.empty())
        return false;

    nir::rewrite(shader, [&](nir::Builder& b, const nir::Instr& instr) {
        if (!is_counter_deref_access(instr))
            return b.emit(instr);
        const DerefPath path(shader, b.body(), instr.source(0));
        const nir::Qualifiers& counter = shader.variables[path.variable].qualifiers;
        const auto base = static_cast<u32>(std::distance(bindings.begin(), bindings.find(counter.binding)));
        const u32 range_base = offset_to_range_base ? counter.offset : 0;
        const Value offset = byte_offset(b, path, counter.offset - range_base);
        if (instr.op == Op::counter_read_deref)
            return b.counter_read(offset, base, range_base);
        const auto atomic = static_cast<nir::AtomicOp>(instr.index(nir::Index::atomic));
        return b.counter_atomic(offset, instr.source(1), instr.source(2), base, range_base, atomic);
    });
    return true;
}

} // namespace eka::glsl
