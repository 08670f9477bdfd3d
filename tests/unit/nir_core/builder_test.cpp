#include "nir_core/builder.h"
#include "nir_core/evaluate.h"

#include <gtest/gtest.h>

namespace eka::nir {
namespace {

struct BuilderTest : testing::Test {
    Shader shader{Stage::vertex};
    Builder b{shader, *shader.functions.front()};
    Value input = b.load_input({Scalar::f32, 4}, 0, 0);
    Value id = b.load_vertex_id();
};

TEST_F(BuilderTest, FoldsConstantsAndWidensScalars)
{
    const Value product = b.fmul(b.vec({b.imm_f32(1), b.imm_f32(2)}), b.imm_f32(3));
    EXPECT_EQ(product, b.vec({b.imm_f32(3), b.imm_f32(6)}));
    EXPECT_EQ(b.fdot(product, product), b.imm_f32(45));
}

TEST_F(BuilderTest, UndefinedArithmeticDoesNotTrap)
{
    EXPECT_EQ(b.idiv(b.imm_u32(0x80000000), b.imm_u32(~0u)), b.imm_u32(0x80000000));
    EXPECT_EQ(b.umod(b.imm_u32(7), b.imm_u32(0)), b.imm_u32(0));
    EXPECT_EQ(b.f2i32(b.imm_f32(1e20f)), b.imm_u32(0x7fffffff));
}

TEST_F(BuilderTest, MergesEqualValuesWhateverTheOrderOfSources)
{
    const Value other = b.load_instance_id();
    EXPECT_EQ(b.iadd(id, other), b.iadd(other, id));
    EXPECT_NE(b.isub(id, other), b.isub(other, id));
}

TEST_F(BuilderTest, ForgetsValuesWhenTheirBranchEnds)
{
    b.begin_if(b.load_front_face());
    const Value inside = b.ineg(id);
    b.begin_else();
    EXPECT_NE(b.ineg(id), inside);
    EXPECT_EQ(b.load_vertex_id(), id);
    b.end_if();
}

TEST_F(BuilderTest, SeesThroughSwizzles)
{
    EXPECT_EQ(b.swizzle(b.swizzle(input, {3, 2, 1, 0}), {3, 2, 1, 0}), input);
    EXPECT_EQ(b.vec({b.channels(input, 0, 2), b.channels(input, 2, 2)}), input);
    EXPECT_EQ(b.extract(input, b.imm_u32(2)), b.channel(input, 2));
}

TEST_F(BuilderTest, AppliesRulesButKeepsMultiplicationByZero)
{
    EXPECT_EQ(b.iadd(b.imm_u32(4), b.iadd(id, b.imm_u32(8))), b.iadd(id, b.imm_u32(12)));
    EXPECT_EQ(b.fmul(b.imm_f32(1), input), input);
    EXPECT_FALSE(b.is_constant(b.fmul(input, b.imm_f32(0))));
}

} // namespace
} // namespace eka::nir
