#include "glsl_link/deref_path.h"

#include <algorithm>

namespace eka::glsl {

using nir::Index;
using nir::Op;

DerefPath::DerefPath(const nir::Shader& shader, const nir::Body& body, nir::Value deref)
{
    for (; body[deref].op != Op::deref_var; deref = body[deref].source(0)) {
        const nir::Instr& instr = body[deref];
        if (instr.op == Op::deref_struct)
            steps.push_back({.child = instr.index(Index::field)});
        else if (const nir::Instr& index = body[instr.source(1)]; index.op == Op::constant)
            steps.push_back({.child = static_cast<u32>(index.constant_bits())});
        else
            steps.push_back({.dynamic = instr.source(1)});
    }
    std::ranges::reverse(steps);

    variable = body[deref].index(Index::variable);
    const nir::Type* type = shader.variables[variable].type;
    for (Step& step : steps)
        step.parent = std::exchange(type, &type->child(type->has_fields() ? step.child : 0));
}

u32 first_leaf_of(const nir::Type& parent, u32 child)
{
    if (!parent.has_fields())
        return child * parent.child(0).leaf_count();
    u32 first = 0;
    for (const nir::Field& earlier : parent.fields.first(child))
        first += earlier.type->leaf_count();
    return first;
}

void for_each_reached_leaf(std::span<const DerefPath::Step> steps, FunctionRef<void(u32)> visit, u32 first)
{
    if (steps.empty())
        return visit(first);
    const DerefPath::Step& step = steps[0];
    for (u32 child = step.child; child < (step.dynamic ? step.parent->child_count() : step.child + 1); ++child)
        for_each_reached_leaf(steps.subspan(1), visit, first + first_leaf_of(*step.parent, child));
}

u32 accessed_variable(const nir::Body& body, const nir::Instr& instr)
{
    if (instr.source_count == 0 || instr.type.scalar == nir::Scalar::deref ||
        body[instr.source(0)].type.scalar != nir::Scalar::deref)
        return ~0u;
    return deref_root(body, instr.source(0)).index(Index::variable);
}

} // namespace eka::glsl
