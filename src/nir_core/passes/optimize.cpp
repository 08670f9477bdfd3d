#include "nir_core/passes/optimize.h"

#include "nir_core/rewrite.h"

namespace eka::nir {

void optimize(Shader& shader)
{
    split_copies(shader);
    // The second round takes the arrays whose indices the first made constant.
    for (int round = 0; round < 2 && promote_variables(shader); ++round) {
        if (contains(shader.main(), Op::if_) || contains(shader.main(), Op::loop))
            rewrite(shader, [](Builder& b, const Instr& instr) { return b.emit(instr); });
    }
    remove_dead_code(shader);
}

} // namespace eka::nir
