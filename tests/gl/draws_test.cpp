// What reaches the vertex shader, seen through transform feedback.
#include "gl/harness.h"

namespace eka::test {
namespace {

using Floats = std::vector<float>;

class Draws : public CompatibilityTest {
protected:
    Draws()
    {
        use_program({.vertex = R"(#version 330
            layout(location = 1) in float value;
            out float seen;
            void main() { seen = value; gl_Position = vec4(0); })",
                     .captured = {"seen"}});
        glEnable(GL_RASTERIZER_DISCARD);
        glEnableVertexAttribArray(1);
        glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, 0, numbers.data());
    }

    template <typename Draw>
    static Floats capture(GLenum mode, const Draw& draw)
    {
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, Floats(32, -1)));
        glBeginTransformFeedback(mode);
        draw();
        glEndTransformFeedback();
        Floats seen = buffer_contents<float>(GL_TRANSFORM_FEEDBACK_BUFFER, 32);
        std::erase(seen, -1);
        return seen;
    }

    const Floats numbers = {0, 1, 2, 3, 4, 5, 6, 7};
};

TEST_F(Draws, ReadClientArraysAtEachDraw)
{
    Floats values = {1, 2, 3};
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, 0, values.data());
    const auto draw_twice = [&] {
        glDrawArrays(GL_POINTS, 1, 2);
        values[1] = 9;
        glDrawArrays(GL_POINTS, 1, 1);
    };
    EXPECT_EQ(capture(GL_POINTS, draw_twice), (Floats{2, 3, 9}));
}

TEST_F(Draws, UseTheCurrentValueWithoutAnArray)
{
    glDisableVertexAttribArray(1);
    const auto draw_many = [] {
        glVertexAttrib1f(1, 4);
        glDrawArrays(GL_POINTS, 0, 2);
        glVertexAttrib4Nub(1, 255, 0, 0, 0);
        glDrawArrays(GL_POINTS, 0, 1);
    };
    EXPECT_EQ(capture(GL_POINTS, draw_many), (Floats{4, 4, 1}));
}

TEST_F(Draws, ConvertFormatsAndAlignmentsThatTheDeviceLacks)
{
    make_buffer(GL_ARRAY_BUFFER, std::vector<GLubyte>{0, 0, 0x80, 1, 0, 0, 0, 3, 0});
    glVertexAttribPointer(1, 1, GL_FIXED, GL_FALSE, 0, reinterpret_cast<void*>(1));
    EXPECT_EQ(capture(GL_POINTS, [] { glDrawArrays(GL_POINTS, 0, 2); }), (Floats{1.5, 3}));
}

TEST_F(Draws, SplitQuadsAroundTheProvokingVertex)
{
    EXPECT_EQ(capture(GL_TRIANGLES, [] { glDrawArrays(GL_QUADS, 0, 7); }), (Floats{0, 1, 3, 1, 2, 3}));
    EXPECT_EQ(capture(GL_TRIANGLES, [] { glDrawArrays(GL_POLYGON, 0, 4); }), (Floats{1, 2, 0, 2, 3, 0}));
}

TEST_F(Draws, RestartLineLoopsAtAnyIndex)
{
    glEnable(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(3);
    const GLubyte indices[] = {0, 1, 3, 4, 5, 3, 6};
    const auto draw = [&] { glDrawElementsBaseVertex(GL_LINE_LOOP, 7, GL_UNSIGNED_BYTE, indices, 1); };
    EXPECT_EQ(capture(GL_LINES, draw), (Floats{1, 2, 2, 1, 5, 6, 6, 5}));
}

TEST_F(Draws, StepClientArraysByInstance)
{
    glVertexAttribDivisor(1, 2);
    EXPECT_EQ(capture(GL_POINTS, [] { glDrawArraysInstanced(GL_POINTS, 5, 1, 5); }), (Floats{0, 0, 1, 1, 2}));
}

TEST_F(Draws, IgnoreIndicesBeyondTheirBuffer)
{
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::vector<GLushort>{1, 2});
    EXPECT_EQ(capture(GL_POINTS, [] { glDrawElements(GL_POINTS, 3, GL_UNSIGNED_SHORT, nullptr); }), Floats{});
}

TEST_F(Draws, FollowABufferWhoseStorageIsReplaced)
{
    make_buffer(GL_ARRAY_BUFFER, Floats{1});
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, 0, nullptr);
    const auto draw = [&] {
        glDrawArrays(GL_POINTS, 0, 1);
        glBufferData(GL_ARRAY_BUFFER, 8, &numbers[6], GL_DYNAMIC_DRAW);
        glDrawArrays(GL_POINTS, 0, 2);
    };
    EXPECT_EQ(capture(GL_POINTS, draw), (Floats{1, 6, 7}));
}

TEST_F(Draws, RefuseAMappedBuffer)
{
    make_buffer(GL_ARRAY_BUFFER, numbers);
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, 0, nullptr);
    glDrawArrays(GL_POINTS, 0, 1);
    glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
    glDrawArrays(GL_POINTS, 0, 1);
    expect_error(GL_INVALID_OPERATION);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawArrays(GL_POINTS, 0, 1);
}

TEST_F(Draws, CopyArraysIntoADisplayList)
{
    const float positions[4] = {};
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, positions);
    glNewList(1, GL_COMPILE);
    glDrawArrays(GL_POINTS, 0, 2);
    glEndList();
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, 0, &numbers[4]);
    EXPECT_EQ(capture(GL_POINTS, [] { glCallList(1); }), (Floats{0, 1}));
}

} // namespace
} // namespace eka::test
