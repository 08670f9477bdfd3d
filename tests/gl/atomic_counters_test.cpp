// Meson runs these under both settings of lower_atomic_offset_to_range_base.
#include "gl/harness.h"

namespace eka::test {
namespace {

using AtomicCounters = CoreTest;
using Words = std::vector<GLuint>;
constexpr GLuint fragments = GlContext::size * GlContext::size;

GLuint use_counting_program(const std::string& declarations, const std::string& statements)
{
    return use_program({covering_vertex_shader, "#version 330\n#extension GL_ARB_shader_atomic_counters : require\n"
                                                "#extension GL_ARB_shader_atomic_counter_ops : require\n"
                                                "#extension GL_ARB_arrays_of_arrays : require\n" +
                                                    declarations + "out vec4 color;\nvoid main() { color = vec4(1); " +
                                                    statements + "}"});
}

TEST_F(AtomicCounters, CountFragmentsAtEveryMultipleOfFour)
{
    use_counting_program("layout(binding = 0) uniform atomic_uint c;", "atomicCounterIncrement(c);");
    for (const GLuint word : {0, 1, 2, 3, 5, 64, 65}) {
        Words expected(66, 7);
        const GLuint buffer = make_buffer(GL_ATOMIC_COUNTER_BUFFER, expected);
        glBindBufferRange(GL_ATOMIC_COUNTER_BUFFER, 0, buffer, GLintptr{4} * word, 4);
        draw_viewport();
        expected[word] += fragments;
        EXPECT_EQ(buffer_contents<GLuint>(GL_ATOMIC_COUNTER_BUFFER, expected.size()), expected) << word;
    }
}

TEST_F(AtomicCounters, AddTheBindingTheDeclarationAndTheIndex)
{
    const GLuint program =
        use_counting_program("layout(binding = 1, offset = 8) uniform atomic_uint c[4][2]; uniform int i;",
                             "atomicCounterAddARB(c[i][1], 2u);");
    Words expected(11);
    glBindBufferRange(GL_ATOMIC_COUNTER_BUFFER, 1, make_buffer(GL_ATOMIC_COUNTER_BUFFER, expected), 4, 40);
    glUniform1i(glGetUniformLocation(program, "i"), 2);
    draw_viewport();
    expected[(4 + 8 + 2 * 8 + 4) / 4] = 2 * fragments;
    EXPECT_EQ(buffer_contents<GLuint>(GL_ATOMIC_COUNTER_BUFFER, expected.size()), expected);
}

TEST_F(AtomicCounters, FollowARebindingBetweenDraws)
{
    use_counting_program("layout(binding = 5) uniform atomic_uint c;", "atomicCounterDecrement(c);");
    const GLuint buffer = make_buffer(GL_ATOMIC_COUNTER_BUFFER, Words{fragments, 2 * fragments});
    for (const GLintptr offset : {4, 0, 4}) {
        glBindBufferRange(GL_ATOMIC_COUNTER_BUFFER, 5, buffer, offset, 4);
        draw_viewport();
    }
    EXPECT_EQ(buffer_contents<GLuint>(GL_ATOMIC_COUNTER_BUFFER, 2), (Words{0, 0}));
}

TEST_F(AtomicCounters, RefuseAMisalignedBinding)
{
    glBindBufferRange(GL_ATOMIC_COUNTER_BUFFER, 0, make_buffer(GL_ATOMIC_COUNTER_BUFFER, Words(4)), 2, 4);
    expect_error(GL_INVALID_VALUE);
}

TEST_F(AtomicCounters, ReportTheirBuffer)
{
    const GLuint program = use_counting_program("layout(binding = 3, offset = 12) uniform atomic_uint a;"
                                                "layout(binding = 3) uniform atomic_uint b[2];",
                                                "atomicCounterIncrement(a); atomicCounterIncrement(b[1]);");
    const auto parameter = [&](GLenum name) {
        GLint value = -1;
        glGetActiveAtomicCounterBufferiv(program, 0, name, &value);
        return value;
    };
    EXPECT_EQ(parameter(GL_ATOMIC_COUNTER_BUFFER_BINDING), 3);
    EXPECT_EQ(parameter(GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTERS), 2);
    EXPECT_EQ(parameter(GL_ATOMIC_COUNTER_BUFFER_DATA_SIZE), 24);
    EXPECT_EQ(parameter(GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_FRAGMENT_SHADER), GL_TRUE);
    EXPECT_EQ(parameter(GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_VERTEX_SHADER), GL_FALSE);
}

} // namespace
} // namespace eka::test
