#include "nir_core/text.h"
#include "unit/compiler/compiler_testing.h"

namespace eka::glsl {
namespace {

using testing::ElementsAre;

const std::string v330 = "#version 330\n";

TEST(Link, JoinsTheUnitsOfAStage)
{
    const LinkedProgram program =
        link({fragment(v330 + "int a[]; int f(); out int r; void main() { a[1] = 3; r = f(); }"),
              fragment(v330 + "int a[]; int f() { a[4] = 2; return a[1] * a[4]; }")});
    EXPECT_EQ(run(program)[0], 6u);
}

TEST(Link, ErrorsNameTheDeclarations)
{
    const std::string main = " void main() {}";
    const std::pair<std::vector<Source>, std::string> cases[] = {
        {{vertex(v330 + "uniform vec2 u;" + main), fragment(v330 + "uniform vec3 u;" + main)},
         "`u' is declared as `vec2' and as `vec3'"},
        {{vertex(v330 + "out vec2 v;" + main), fragment(v330 + "in vec3 v;" + main)},
         "`vec2 v' and the fragment shader's input `vec3 v'"},
        {{vertex(v330 + "flat out vec2 v;" + main), fragment(v330 + "in vec2 v;" + main)}, "differ in interpolation"},
        {{vertex(v330 + main), fragment(v330 + "in float v; void main() { gl_FragDepth = v; }")}, "reads `v'"},
        {{vertex(v330 + "uniform B { int a; };" + main), fragment(v330 + "uniform B { uint a; };" + main)},
         "definitions of `B' differ"},
        {{vertex(v330 + "void f(int); void main() { f(1); }")}, "`f(int)' is called"},
        {{vertex(v330 + "void f() { f(); }" + main)}, "recursion"},
        {{vertex(v330 + main), geometry(v330 + "layout(points) in;" + main)}, "max_vertices"},
        {{vertex("#version 300 es\n" + main)}, "needs a fragment shader"},
        {{fragment(v330 + "uniform vec4 u[4000]; void main() { gl_FragDepth = u[1].x; }")}, "uniform components"},
    };
    for (const auto& [sources, message] : cases)
        EXPECT_THAT(try_link(sources).log, HasSubstr(message));
}

TEST(Link, RefusesCallsThatExpandWithoutBound)
{
    std::string text = v330 + "void f0() { gl_FragDepth += 1.0; }";
    for (int i = 1; i < 60; ++i)
        text +=
            "void f" + std::to_string(i) + "() { f" + std::to_string(i - 1) + "(); f" + std::to_string(i - 1) + "(); }";
    EXPECT_THAT(try_link({fragment(text + "void main() { f59(); }")}).log, HasSubstr("instructions"));
}

TEST(Link, AnUnreadVaryingTakesItsInputsWithIt)
{
    const LinkedProgram program =
        link({vertex(v330 + "in vec4 a, b; uniform vec4 u; out vec4 v; void main() { gl_Position = a; v = b * u; }"),
              fragment(v330 + "in vec4 v; out vec4 c; void main() { vec4 unused = v; c = vec4(1); }")});
    EXPECT_EQ(program.stages[Stage::vertex].shader->usage.outputs, 1u << nir::varying::position);
    EXPECT_EQ(find_location(program.inputs, "b"), -1);
    EXPECT_TRUE(program.uniforms.empty());
}

TEST(Link, PacksVaryingsAcrossSlotsWhenItMust)
{
    const LinkedProgram program = link(
        {vertex(v330 +
                "flat out ivec3 v[42]; void main() { for (int i = 0; i < 42; ++i) v[i] = ivec3(i, 2 * i, 3 * i); }"),
         fragment(v330 + "flat in ivec3 v[42]; uniform int n; out ivec3 c; void main() { c = v[n]; }")});
    for (u32 n = 0; n < 42; ++n)
        EXPECT_THAT(run(program, static_cast<i32>(n)), ElementsAre(n, 2 * n, 3 * n, 0));
}

TEST(Link, TheShaderOutranksABindingForALocation)
{
    const LinkedProgram program = link(
        {vertex(
            v330 +
            "layout(location = 1) in vec4 a; in vec4 b; in mat2 m; void main() { gl_Position = a + b + vec4(m); }")},
        {.attribute_bindings = {{"a", 7}, {"b", 3}}});
    EXPECT_EQ(find_location(program.inputs, "a"), 1);
    EXPECT_EQ(find_location(program.inputs, "b"), 3);
    EXPECT_EQ(find_location(program.inputs, "m"), 4);
}

TEST(Link, LaysBlocksOutAsStd140)
{
    const LinkedProgram program = link({fragment(v330 + R"(
        struct S { bool a; vec2 b[2]; };
        layout(std140) uniform B { float f; vec3 v; int i; layout(row_major) mat2x3 m; S s[2]; } b[2];
        void main() {})")});
    EXPECT_EQ(find_uniform(program, "B.v").offset, 16u);
    EXPECT_EQ(find_uniform(program, "B.i").offset, 28u);
    EXPECT_TRUE(find_uniform(program, "B.m").row_major);
    EXPECT_EQ(find_uniform(program, "B.s[1].b[0]").offset, 144u);
    ASSERT_EQ(program.blocks.size(), 2u);
    EXPECT_EQ(program.blocks[1].name, "B[1]");
    EXPECT_EQ(program.blocks[1].size, 176u);
}

TEST(Link, ALoadRecordsTheBytesThatItCanTouch)
{
    const LinkedProgram program = link({fragment(v330 + R"(
        struct S { vec4 a; vec2 b; };
        layout(std140) uniform B { vec4 first; S s[4]; layout(row_major) mat3 m; };
        uniform int n; out vec4 c;
        void main() { c = vec4(s[n].b + m[1].xy, 0, 0); })")});
    const std::string text = nir::print(*program.stages[Stage::fragment].shader);
    EXPECT_THAT(text, HasSubstr("range_base=32, range=104"));
    EXPECT_THAT(text, HasSubstr("range_base=148, range=36"));
}

TEST(Link, ListsOnlyTheStateThatIsUsed)
{
    const LinkedProgram program =
        link({vertex("void main() { gl_Position = gl_TextureMatrix[1] * gl_LightSource[2].diffuse; }")});
    ASSERT_EQ(program.uniforms.size(), 2u);
    EXPECT_EQ(find_uniform(program, "gl_TextureMatrix[0]").array_size, 2u);
    EXPECT_EQ(find_uniform(program, "gl_LightSource[2].diffuse").kind, UniformKind::state);
}

TEST(Link, SamplersInArraysOfStructsGetSlots)
{
    const LinkedProgram program = link({fragment(R"(
        struct S { sampler2D a; float f; samplerCube b; }; uniform S s[2];
        vec4 look(S one) { return textureCube(one.b, vec3(one.f)); }
        void main() { gl_FragColor = look(s[1]); })")});
    const LinkedStage& stage = program.stages[Stage::fragment];
    ASSERT_EQ(std::popcount(stage.shader->usage.textures), 1);
    EXPECT_EQ(stage.samplers[std::countr_zero(stage.shader->usage.textures)], find_uniform(program, "s[1].b").owner);
}

TEST(Link, NamesPickElementsAsGlSpellsThem)
{
    const LinkedProgram program = link({fragment("uniform float a[12]; void main() { gl_FragDepth = a[1]; }")});
    EXPECT_EQ(find_uniform_location(program, "a"), 0);
    EXPECT_EQ(find_uniform_location(program, "a[11]"), 11);
    for (const char* name : {"a[12]", "a[01]", "a[]", "a[-1]", "a[ 1]", "a[1]x", "ab", ""})
        EXPECT_EQ(find_uniform_location(program, name), -1) << name;
}

TEST(Link, CapturesPartsOfOutputs)
{
    const std::vector<Source> sources = {
        vertex(v330 + "out B { vec3 v[2]; } b; void main() { b.v[1] = vec3(1); gl_Position = vec4(0); }")};
    const LinkedProgram program = link(sources, {.captured_varyings = {"B.v[1]", "gl_SkipComponents2", "gl_Position"}});
    EXPECT_EQ(program.capture_strides[0], 36u);
    ASSERT_EQ(program.captured_slots.size(), 2u);
    EXPECT_EQ(program.captured_slots[1].slot, nir::varying::position);
    EXPECT_EQ(program.captured_slots[1].offset, 20u);
    EXPECT_THAT(try_link(sources, {.captured_varyings = {"B.v", "B.v[1]"}}).log, HasSubstr("twice"));
    EXPECT_THAT(try_link(sources, {.captured_varyings = {"B.v[2]"}}).log, HasSubstr("not an output"));
}

} // namespace
} // namespace eka::glsl
