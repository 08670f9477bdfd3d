// What compiled code computes, by the interpreter.
#include "unit/compiler/compiler_testing.h"

namespace eka::glsl {
namespace {

using testing::ElementsAre;

// The values of `r` for n = 0, 1, 2 and 3.
std::vector<i32> results(const std::string& body, const std::string& globals = "")
{
    const LinkedProgram program = link({fragment("#version 330\n#extension GL_ARB_shading_language_420pack : require\n"
                                                 "#extension GL_ARB_shading_language_packing : require\n"
                                                 "uniform int n; out int r;\n" +
                                                 globals + "\nvoid main() { r = 0;\n" + body + "\n}")});
    std::vector<i32> values;
    for (i32 n = 0; n < 4; ++n)
        values.push_back(static_cast<i32>(run(program, n)[0]));
    return values;
}

TEST(Meaning, SwitchFallsThroughADefaultInTheMiddle)
{
    EXPECT_THAT(results("switch (n) { case 0: r += 1; default: r += 10; case 2: r += 100; break; case 3: r = -1; }"),
                ElementsAre(111, 110, 100, -1));
}

TEST(Meaning, ContinueInASwitchReachesTheLoop)
{
    EXPECT_THAT(results("for (int i = 0; i < 3; ++i) { switch (i) { case 0: switch (n) { case 1: continue; } break; } "
                        "r += 1 << i; }"),
                ElementsAre(7, 6, 7, 7));
}

TEST(Meaning, DoTestsItsConditionAfterContinue)
{
    EXPECT_THAT(results("int i = 0; do { if (++i == 2) continue; r += i; } while (i < n);"), ElementsAre(1, 1, 1, 4));
}

TEST(Meaning, OnlyTheChosenOperandHasEffects)
{
    EXPECT_THAT(results("bool b = n > 1 && ++r > 0; b = n > 0 || (r += 10) > 0; n == 3 ? r += 100 : r;"),
                ElementsAre(10, 0, 1, 101));
}

TEST(Meaning, ArgumentsAreCopiedInAndOut)
{
    EXPECT_THAT(results("int a[2] = int[](5, 7); int i = 0; r = f(a[i++], n) + 10 * a[0] + 100 * i;",
                        "int f(inout int x, int y) { x += y; if (y > 1) return 1; y = 0; return 2; }"),
                ElementsAre(152, 162, 171, 181));
}

TEST(Meaning, SwizzlesAndIndicesComposeAsTargets)
{
    EXPECT_THAT(results("ivec4 v = ivec4(0); v.wzyx[n] = 1; v.yx.y += 2; r = v.x * 1000 + v.y * 100 + v.z * 10 + v.w;"),
                ElementsAre(2001, 2010, 2100, 3000));
}

TEST(Meaning, AnIndexOutOfBoundsStaysInTheArray)
{
    EXPECT_THAT(results("r = table[n * 1000 - 1000];", "const int table[] = {4, 5, 6};"), ElementsAre(6, 4, 6, 6));
}

TEST(Meaning, MatricesAreColumnMajor)
{
    EXPECT_THAT(
        results("mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6); r = int((m * vec2(1, n)).z * 100.0 + (vec3(0, 0, 1) * m).y);"),
        ElementsAre(306, 906, 1506, 2106));
    EXPECT_THAT(
        results(
            "mat3 m = mat3(2, 0, 1, n, 1, 0, 0, 0, 4); r = int(determinant(m)) + 10 * int(inverse(m) * m == mat3(1));"),
        testing::Each(18));
}

TEST(Meaning, BuiltinsFoldInConstantExpressions)
{
    EXPECT_THAT(results("float a[int(length(vec2(3, 4))) + S(1, ivec2(2, 3)).b.y]; r = a.length();",
                        "struct S { int a; ivec2 b; };"),
                testing::Each(8));
}

TEST(Meaning, PackingRoundsAndClamps)
{
    EXPECT_THAT(results("r = int(packSnorm4x8(vec4(n - 2, 0.5, 0, 0)));"), ElementsAre(0x4081, 0x4081, 0x4000, 0x407f));
}

TEST(Meaning, GlobalsAndUniformsStartWithTheirInitializers)
{
    EXPECT_THAT(
        results("r = g + u[n & 1].y;", "uniform ivec2 u[2] = ivec2[](ivec2(0, 10), ivec2(0, 20)); int g = n * 2;"),
        ElementsAre(10, 22, 14, 26));
}

TEST(Meaning, MacrosExpandOnceAndPaste)
{
    EXPECT_THAT(results("int x1 = 3, F = 4; r = F(JOIN(x, 1)) + F + __LINE__;",
                        "#define F(a) (a * F)\n#define JOIN(a, b) a ## b\n#line 100"),
                testing::Each(117));
}

TEST(Meaning, ConditionalsSkipWhatIsNotGlsl)
{
    EXPECT_THAT(results("#if defined(X) && 1 / X\n it's $ #else\n#elif (2 << 2) - 8\n r = 1;\n#else\n r = 2;\n#endif"),
                testing::Each(2));
}

TEST(Meaning, FilesAsPeopleSaveThemGiveTheSameResult)
{
    const std::string text = "\xef\xbb\xbf#version 130\r\n// caf\xc3\xa9\r\n#define A 1 + \\\r\n 2\rout int r; void "
                             "main() { r = A + __LINE__; } // end";
    EXPECT_EQ(run(link({fragment(text)}))[0], 8u);
}

} // namespace
} // namespace eka::glsl
