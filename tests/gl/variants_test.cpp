// State that Eka writes into shaders.
#include "gl/harness.h"

namespace eka::test {
namespace {

using Variants = CompatibilityTest;

const char* const plain_vertex_shader = R"(
    void main()
    {
        gl_Position = gl_ClipVertex = gl_Vertex;
        gl_FrontColor = gl_Color;
        gl_BackColor = vec4(0, 0, 1, 1);
    })";
const char* const plain_fragment_shader = "void main() { gl_FragColor = gl_Color; }";

TEST_F(Variants, ClipAgainstPlanesWhileEnabled)
{
    use_program({plain_vertex_shader, plain_fragment_shader});
    const double right_half[] = {1, 0, 0, 0};
    glClipPlane(GL_CLIP_PLANE5, right_half);
    glEnable(GL_CLIP_PLANE5);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(count_pixels(white), 128);
    glDisable(GL_CLIP_PLANE5);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(count_pixels(white), 256);
}

TEST_F(Variants, IgnoreDisabledClipDistancesYetCaptureThem)
{
    use_program({.vertex = "#version 130\nvoid main() { gl_Position = gl_Vertex; gl_ClipDistance[0] = -2.0; }",
                 .fragment = "#version 130\nvoid main() { gl_FragColor = vec4(1); }",
                 .captured = {"gl_ClipDistance[0]"}});
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector<float>(6)));
    glBeginTransformFeedback(GL_TRIANGLES);
    glRectf(-1, -1, 1, 1);
    glEndTransformFeedback();
    EXPECT_EQ(count_pixels(white), 256);
    EXPECT_EQ(buffer_contents<float>(GL_TRANSFORM_FEEDBACK_BUFFER, 6), std::vector<float>(6, -2));
}

TEST_F(Variants, DrawAsManyClientVerticesAsWereCaptured)
{
    use_program({.vertex = "void main() { gl_Position = gl_Vertex; }",
                 .fragment = "void main() { gl_FragColor = vec4(1); }",
                 .captured = {"gl_Position"}});
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, std::vector<float>(64)));
    const float halves[] = {-1, -1, 0, -1, 0, 1, -1, 1, 0, -1, 1, -1, 1, 1, 0, 1};
    glVertexPointer(2, GL_FLOAT, 0, halves);
    glEnableClientState(GL_VERTEX_ARRAY);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 4);
    glEndTransformFeedback();
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawTransformFeedback(GL_QUADS, 0);
    EXPECT_EQ(count_pixels(white), 128);
}

TEST_F(Variants, TestAlphaAgainstAChangingReference)
{
    use_program({plain_vertex_shader, plain_fragment_shader});
    glEnable(GL_ALPHA_TEST);
    glColor4f(1, 1, 1, 0.2F);
    glAlphaFunc(GL_GREATER, 0.5F);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(pixel_at(0, 0), black);
    glAlphaFunc(GL_GREATER, 0.1F);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(pixel_at(0, 0), (Pixel{255, 255, 255, 51}));
}

TEST_F(Variants, ChooseTheBackColour)
{
    use_program({plain_vertex_shader, plain_fragment_shader});
    glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
    glRectf(-1, -1, 0, 1);
    glRectf(1, -1, 0, 1);
    EXPECT_EQ(pixel_at(0, 0), white);
    EXPECT_EQ(pixel_at(15, 0), blue);
}

TEST_F(Variants, TakeThePointSizeFromStateOrShader)
{
    use_program({"void main() { gl_Position = gl_Vertex; gl_PointSize = 6.0; gl_FrontColor = gl_Color; }"});
    glPointSize(2);
    for (const int pixels : {4, 36}) {
        glBegin(GL_POINTS);
        glVertex2f(0, 0);
        glEnd();
        EXPECT_EQ(count_pixels(white), pixels);
        glEnable(GL_PROGRAM_POINT_SIZE);
    }
}

TEST_F(Variants, CountFragmentCoordinatesFromTheTop)
{
    use_program({covering_vertex_shader, R"(#version 330
        layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
        out vec4 color;
        void main() { color = vec4(gl_FragCoord.xy == vec2(2, 1)); })"});
    draw_viewport();
    EXPECT_EQ(pixel_at(2, 14), white);
}

TEST_F(Variants, NumberQuadsAndNotTheirTriangles)
{
    use_program({.fragment = "#version 150\nout vec4 color; void main() { color = vec4(gl_PrimitiveID == 1); }"});
    glBegin(GL_QUAD_STRIP);
    for (const float x : {-1.0F, 0.0F, 1.0F}) {
        glVertex2f(x, -1);
        glVertex2f(x, 1);
    }
    glEnd();
    EXPECT_EQ(count_pixels(white), 128);
    EXPECT_EQ(pixel_at(15, 0), white);
}

TEST_F(Variants, StipplePolygons)
{
    std::array<GLubyte, 128> pattern{};
    pattern[4 * 3] = 0x40;
    glPolygonStipple(pattern.data());
    glEnable(GL_POLYGON_STIPPLE);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(count_pixels(white), 1);
    EXPECT_EQ(pixel_at(1, 3), white);
}

} // namespace
} // namespace eka::test
