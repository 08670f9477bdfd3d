#include "nir_core/passes/lower_returns.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"
#include "nir_core/validate.h"

#include <algorithm>

namespace eka::nir {
namespace {

// Each level of calls takes a few hundred bytes of the program's stack.
constexpr u32 max_call_depth = 128;

struct Expansion {
    u64 instructions = 0; // Zero until measured.
    u32 depth = 0;
};

bool measure(const Shader& shader, u32 function, u32 depth, std::vector<Expansion>& expansions)
{
    Expansion& expansion = expansions[function];
    if (expansion.instructions == 0 && depth <= max_call_depth) {
        const Body& body = shader.functions[function]->body;
        Expansion total{body.size(), 0};
        for (const Value value : body) {
            if (body[value].op != Op::call)
                continue;
            const u32 callee = body[value].index(Index::function);
            if (!measure(shader, callee, depth + 1, expansions))
                return false;
            total.instructions += expansions[callee].instructions;
            total.depth = std::max(total.depth, expansions[callee].depth + 1);
        }
        expansion = total;
    }
    return depth + expansion.depth <= max_call_depth && expansion.instructions <= max_instructions;
}

void expand(Builder& b, const Function& function, std::span<const Value> arguments)
{
    copy_body(b, function.body, [&](Builder&, const Instr& instr) -> Value {
        switch (instr.op) {
        case Op::deref_param: return arguments[instr.index(Index::parameter)];
        case Op::call: expand(b, *b.shader().functions[instr.index(Index::function)], instr.sources()); return {};
        case Op::return_: return {}; // At the top level, so copy_body stops here.
        default: return b.emit(instr);
        }
    });
}

} // namespace

bool inline_functions(Shader& shader)
{
    std::vector<Expansion> expansions(shader.functions.size());
    if (!measure(shader, 0, 0, expansions))
        return false;

    for (u32 i = 0; i < shader.functions.size(); ++i) {
        Function& function = *shader.functions[i];
        if (expansions[i].instructions > 0 && returns_early(function.body))
            function.body = lower_returns(shader, function);
    }

    Body inlined;
    inlined.reserve(static_cast<u32>(expansions[0].instructions));
    Builder b(shader, *shader.functions.front(), inlined);
    expand(b, *shader.functions.front(), {});
    shader.main() = std::move(inlined);
    shader.functions.resize(1);
    debug_validate(shader);
    return true;
}

} // namespace eka::nir
