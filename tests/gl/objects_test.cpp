#include "gl/harness.h"

#include <thread>

namespace eka::test {
namespace {

using Objects = CoreTest;

const char* const block_color_shader = R"(#version 330
    uniform Block { vec4 given; };
    out vec4 color;
    void main() { color = given; })";

TEST_F(Objects, NeedGeneratedNamesInTheCoreProfile)
{
    glBindBuffer(GL_ARRAY_BUFFER, 77);
    expect_error(GL_INVALID_OPERATION);
}

TEST(ObjectNames, MayBeAnyNumberInTheCompatibilityProfile)
{
    const GlContext context(Profile::compatibility);
    for (const GLuint name : {1u, 5000u, 0xfffffffeu}) {
        glBindBuffer(GL_ARRAY_BUFFER, name);
        EXPECT_TRUE(glIsBuffer(name));
    }
    GLuint generated = 0;
    glGenBuffers(1, &generated);
    EXPECT_EQ(generated, 2u);
}

TEST_F(Objects, OutliveDeletionByAnotherContext)
{
    use_program({covering_vertex_shader, block_color_shader});
    const GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, std::vector<float>{0, 1, 0, 1});
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    {
        const GlContext other(Profile::core, &context);
        glDeleteBuffers(1, &buffer);
    }
    context.make_current();
    EXPECT_FALSE(glIsBuffer(buffer));
    draw_viewport();
    EXPECT_EQ(pixel_at(0, 0), green);
}

TEST_F(Objects, ShowStorageThatAnotherThreadReplaced)
{
    use_program({covering_vertex_shader, block_color_shader});
    const GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, std::vector<float>{1, 0, 0, 1});
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    draw_viewport();
    glFinish();
    std::thread([&] {
        const GlContext other(Profile::core, &context);
        const float larger[8] = {0, 0, 1, 1};
        glBindBuffer(GL_UNIFORM_BUFFER, buffer);
        glBufferData(GL_UNIFORM_BUFFER, sizeof larger, larger, GL_STATIC_DRAW);
        glFinish();
    }).join();
    draw_viewport();
    EXPECT_EQ(pixel_at(0, 0), blue);
}

TEST_F(Objects, QueriesCountSamplesAndGateRendering)
{
    use_program({covering_vertex_shader, "#version 330\nout vec4 color; void main() { color = vec4(1); }"});
    GLuint queries[2] = {}, samples = 0;
    glGenQueries(2, queries);
    glBeginQuery(GL_SAMPLES_PASSED, queries[0]);
    draw_viewport();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, &samples);
    EXPECT_EQ(samples, 256u);

    glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[1]);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glClear(GL_COLOR_BUFFER_BIT);
    glBeginConditionalRender(queries[1], GL_QUERY_WAIT);
    draw_viewport();
    glEndConditionalRender();
    EXPECT_EQ(pixel_at(0, 0), black);
}

TEST_F(Objects, SyncsSignalAndDie)
{
    const GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFinish();
    EXPECT_EQ(glClientWaitSync(sync, 0, 0), GLenum{GL_ALREADY_SIGNALED});
    glDeleteSync(sync);
    EXPECT_EQ(glClientWaitSync(sync, 0, 0), GLenum{GL_WAIT_FAILED});
    expect_error(GL_INVALID_VALUE);
}

} // namespace
} // namespace eka::test
