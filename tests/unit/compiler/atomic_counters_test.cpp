#include "glsl_link/uniforms/lower_atomics.h"
#include "unit/compiler/compiler_testing.h"
#include "unit/nir_core/nir_testing.h"

namespace eka::glsl {
namespace {

using testing::AllOf;
using testing::ElementsAre;

const std::string header =
    "#version 330\n#extension GL_ARB_shader_atomic_counters : require\n#extension GL_ARB_arrays_of_arrays : require\n";

std::string counting(const std::string& declarations, const std::vector<std::string>& counters)
{
    std::string text = header + declarations + "void bump(atomic_uint c) { atomicCounterIncrement(c); } void main() {";
    for (const std::string& counter : counters)
        text += "bump(" + counter + ");";
    return text + "}";
}

TEST(AtomicCounters, OffsetsRunOnForEachBinding)
{
    const LinkedProgram program = link({fragment(counting(R"(
        layout(binding = 5) uniform atomic_uint a, b[2][3];
        layout(binding = 2, offset = 12) uniform atomic_uint;
        layout(binding = 5) uniform atomic_uint c;
        layout(binding = 2) uniform atomic_uint d;)",
                                                          {"a", "b[1][2]", "c", "d"}))});
    EXPECT_EQ(find_uniform(program, "b[1][0]").offset, 16u);
    EXPECT_EQ(find_uniform(program, "b[1][0]").array_stride, 4u);
    EXPECT_EQ(find_uniform(program, "c").offset, 28u);
    EXPECT_EQ(find_uniform(program, "d").offset, 12u);
    ASSERT_EQ(program.counter_buffers.size(), 2u);
    EXPECT_EQ(program.counter_buffers[find_uniform(program, "c").owner].binding, 5u);
    EXPECT_EQ(program.counter_buffers[1].size, 32u);
}

TEST(AtomicCounters, EachStageNumbersOnlyItsOwnBuffers)
{
    const std::string declarations =
        "layout(binding = 1) uniform atomic_uint a; layout(binding = 7) uniform atomic_uint b;";
    const LinkedProgram program =
        link({vertex(counting(declarations, {"b"})), fragment(counting(declarations, {"b", "a"}))});
    EXPECT_THAT(program.stages[Stage::vertex].counter_buffers, ElementsAre(1));
    EXPECT_THAT(program.stages[Stage::fragment].counter_buffers, ElementsAre(0, 1));
    EXPECT_EQ(program.counter_buffers[0].stages, 1u << static_cast<u32>(Stage::fragment));
}

TEST(AtomicCounters, BadDeclarationsDoNotCompile)
{
    const std::pair<std::string, std::string> cases[] = {
        {"layout(binding = 0, offset = 2) uniform atomic_uint a;", "multiple of 4"},
        {"layout(binding = 0) uniform atomic_uint a[];", "needs a size"},
        {"layout(binding = 1000) uniform atomic_uint a;", "past the limit"},
        {"layout(binding = 0, offset = 2147483644) uniform atomic_uint a;", "past the limit"},
        {"uniform atomic_uint a;", "needs a `binding'"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(compile(fragment(header + text)).log, AllOf(HasSubstr("error"), HasSubstr(message)));
}

TEST(AtomicCounters, LinkErrorsNameTheCounters)
{
    const Source first = vertex(counting("layout(binding = 0) uniform atomic_uint a[2];", {"a[0]"}));
    const auto log_with = [&](const std::string& declaration, const std::string& use,
                              const nir::CompilerOptions& options = {}) {
        return try_link({first, fragment(counting(declaration, {use}))}, {}, options).log;
    };
    EXPECT_THAT(log_with("layout(binding = 0, offset = 4) uniform atomic_uint b;", "b"),
                HasSubstr("`a' and `b' overlap"));
    EXPECT_THAT(log_with("layout(binding = 1) uniform atomic_uint a[2];", "a[0]"),
                HasSubstr("`a' is declared with binding 0 and with binding 1"));

    const std::string apart = "layout(binding = 1) uniform atomic_uint b;";
    nir::CompilerOptions options;
    options.limits.combined_atomic_counter_buffers = 1;
    EXPECT_THAT(log_with(apart, "b", options), HasSubstr("2 atomic counter buffers for `a', `b'"));
    options.limits.stages[Stage::vertex].atomic_counters = 1;
    EXPECT_THAT(log_with(apart, "b", options), HasSubstr("vertex shader uses 2 atomic counters for `a'"));
}

void expect_lowering(bool to_range_base, const std::string& constant, const std::string& range_base)
{
    const std::string start = R"(
        vertex {
            uniform atomic_uint[4][2] @c binding=1 offset=8
            %i = u32 load_vertex_id)";
    nir::expect_rewrite([&](nir::Shader& shader) { return lower_atomics(shader, to_range_base); }, start + R"(
            %c = deref deref_var @c
            %row = deref deref_array %c, %i
            %one = u32 constant 1
            %counter = deref deref_array %row, %one
            %old = u32 counter_atomic_deref %counter, atomic=increment
        })",
                        start + R"(
            %stride = u32 constant 8
            %row = u32 imul %i, %stride
            %constant = u32 constant )" +
                            constant + R"(
            %offset = u32 iadd %row, %constant
            %old = u32 counter_atomic %offset, base=0, atomic=increment, range_base=)" +
                            range_base + "\n}");
}

TEST(LowerAtomics, KeepsTheWholeOffsetInTheSource)
{
    expect_lowering(false, "12", "0");
}

TEST(LowerAtomics, MovesOnlyTheVariablesOffsetToRangeBase)
{
    expect_lowering(true, "4", "8");
}

TEST(LowerAtomics, LeavesAShaderWithoutCountersAlone)
{
    nir::expect_unchanged([](nir::Shader& shader) { return lower_atomics(shader, true); }, R"(
        vertex {
            %i = u32 load_vertex_id
            store_output %i, location=32
        })");
}

} // namespace
} // namespace eka::glsl
