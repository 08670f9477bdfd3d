// Seeded random shaders, on which the passes must keep what the interpreter computes.

#include "nir_core/interpreter.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/text.h"
#include "nir_core/validate.h"
#include "unit/nir_core/random_shader.h"

#include <gtest/gtest.h>

namespace eka::nir {
namespace {

constexpr u32 shader_count = 1000;

// Everything that the shader stores to its outputs, in order, for a few sets of inputs.
std::vector<u64> outputs_of(const Shader& shader)
{
    std::vector<u64> outputs;
    for (u32 run = 0; run < 4; ++run) {
        const auto environment = [&](const Instr& instr, std::span<const Constant> sources) {
            Constant input{instr.type};
            for (u32 i = 0; i < instr.type.components; ++i) {
                const u32 noise = (run * 97 + instr.index(Index::location) * 13 + i) * 0x9e3779b9 >> 29;
                input.bits[i] =
                    bits_of_number(instr.type.scalar, instr.type.scalar == Scalar::bool_ ? noise % 2 : noise - 3.0);
            }
            if (instr.op == Op::store_output)
                outputs.insert(outputs.end(), sources[0].bits.begin(), sources[0].bits.end());
            return input;
        };
        EXPECT_TRUE(interpret(shader, environment, 1 << 24));
    }
    return outputs;
}

TEST(RandomShaders, EveryPassKeepsTheirResults)
{
    const std::pair<const char*, void (*)(Shader&)> passes[] = {
        {"inline_functions", [](Shader& shader) { ASSERT_TRUE(inline_functions(shader)); }},
        {"split_copies", [](Shader& shader) { split_copies(shader); }},
        {"promote_variables", [](Shader& shader) { promote_variables(shader); }},
        {"optimize", optimize},
        {"remove_unused_temporaries", [](Shader& shader) { remove_unused_temporaries(shader); }},
    };
    std::size_t compared = 0;
    for (u32 seed = 0; seed < shader_count; ++seed) {
        Shader shader = random_shader(seed);
        ASSERT_EQ(validate(shader), "") << "seed " << seed;
        const std::vector<u64> expected = outputs_of(shader);
        compared += expected.size();
        for (const auto& [name, pass] : passes) {
            pass(shader);
            ASSERT_EQ(validate(shader), "") << name << ", seed " << seed;
            ASSERT_EQ(outputs_of(shader), expected) << name << ", seed " << seed;
        }
    }
    EXPECT_GT(compared, 10 * shader_count);
}

TEST(RandomShaders, TheirTextParsesBack)
{
    for (u32 seed = 0; seed < shader_count / 10; ++seed) {
        const Shader shader = random_shader(seed);
        const Shader parsed = parse(print(shader));
        ASSERT_EQ(print(parsed), print(shader)) << "seed " << seed;
        ASSERT_EQ(outputs_of(parsed), outputs_of(shader)) << "seed " << seed;
    }
}

} // namespace
} // namespace eka::nir
