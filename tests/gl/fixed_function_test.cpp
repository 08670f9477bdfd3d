#include "gl/harness.h"

namespace eka::test {
namespace {

using FixedFunction = CompatibilityTest;

TEST_F(FixedFunction, DrawsBatchedVerticesWithTheStateOfTheirTime)
{
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 0, 0);
    glColor3ub(0, 255, 0);
    glRectf(0, -1, 1, 0);
    glTranslatef(0, 1, 0);
    glColor3f(0, 0, 1);
    glRectf(0, -1, 1, 0);
    EXPECT_EQ(pixel_at(0, 0), red);
    EXPECT_EQ(pixel_at(15, 0), green);
    EXPECT_EQ(pixel_at(15, 15), blue);
    EXPECT_EQ(pixel_at(0, 15), black);
}

TEST_F(FixedFunction, LightsWithATrackedColour)
{
    const float none[] = {0, 0, 0, 1};
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, none);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(1, 0, 0);
    glNormal3f(0.8F, 0, 0.6F);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(pixel_at(8, 8), (Pixel{153, 0, 0, 255}));
}

TEST_F(FixedFunction, ModulatesByATextureAndFogs)
{
    const GLubyte yellow[] = {255, 255, 0, 255};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, yellow);
    glEnable(GL_TEXTURE_2D);
    glColor3f(0, 1, 1);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(pixel_at(0, 0), green);

    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glTranslatef(0, 0, -0.8F);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(pixel_at(0, 0), (Pixel{0, 51, 0, 255}));
}

TEST_F(FixedFunction, OutlinesAQuadWithoutItsDiagonal)
{
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glOrtho(-0.5, 15.5, -0.5, 15.5, -1, 1);
    for (const bool culls : {false, true}) {
        glClear(GL_COLOR_BUFFER_BIT);
        (culls ? glEnable : glDisable)(GL_CULL_FACE);
        glRectf(2, 2, 12, 12);
        EXPECT_EQ(pixel_at(7, 2), white);
        EXPECT_EQ(pixel_at(7, 7), black);
    }
}

TEST_F(FixedFunction, RunsNestedListsOnlyWhenCalled)
{
    const GLuint first = glGenLists(2);
    float color[] = {0, 1, 0};
    glNewList(first, GL_COMPILE);
    glColor3fv(color);
    glCallList(first + 1);
    glEndList();
    glNewList(first + 1, GL_COMPILE);
    glRectf(-1, -1, 1, 1);
    glCallList(first + 1); // Ends at the nesting limit.
    glEndList();
    EXPECT_EQ(pixel_at(0, 0), black);
    color[0] = 1;
    glCallList(first);
    EXPECT_EQ(pixel_at(0, 0), green);
}

void draw_cells(int first_row, int last_row)
{
    for (int cell = first_row * 16; cell < last_row * 16; ++cell)
        glRecti(cell % 16, cell / 16, cell % 16 + 1, cell / 16 + 1);
}

TEST_F(FixedFunction, TakesFromTheContextWhatALongListDoesNotSet)
{
    glOrtho(0, 16, 0, 16, -1, 1);
    glNewList(1, GL_COMPILE);
    draw_cells(0, 4);
    glShadeModel(GL_FLAT);
    draw_cells(4, 8);
    glColor3f(1, 0, 0);
    draw_cells(8, 12);
    glShadeModel(GL_SMOOTH);
    glColor3f(1, 1, 1);
    draw_cells(12, 15);
    glColor3f(0, 0, 1);
    glEndList();
    glColor3f(0, 1, 0);
    glCallList(1);
    draw_cells(15, 16);
    EXPECT_EQ(count_pixels(green), 128);
    EXPECT_EQ(count_pixels(red), 64);
    EXPECT_EQ(count_pixels(white), 48);
    EXPECT_EQ(count_pixels(blue), 16);
}

TEST_F(FixedFunction, EvaluatesASurface)
{
    const float corners[] = {-1, -1, 0, -1, 1, 0, 0, -1, 0, 0, 1, 0};
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, corners);
    glEnable(GL_MAP2_VERTEX_3);
    glMapGrid2f(2, 0, 1, 3, 0, 1);
    glEvalMesh2(GL_FILL, 0, 2, 0, 3);
    EXPECT_EQ(count_pixels(white), 128);
}

TEST_F(FixedFunction, TakesAMaterialFromEachVertexOfAStrip)
{
    const float colors[][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}}, none[] = {0, 0, 0, 1};
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, none);
    glMaterialfv(GL_FRONT, GL_EMISSION, colors[0]);
    glEnable(GL_LIGHTING);
    glShadeModel(GL_FLAT);
    glBegin(GL_QUAD_STRIP);
    for (int x = -1; x <= 1; ++x) {
        glMaterialfv(GL_FRONT, GL_EMISSION, colors[x == 1]);
        glVertex2i(x, 1);
        glVertex2i(x, -1);
    }
    glEnd();
    EXPECT_EQ(count_pixels(red), 128);
    EXPECT_EQ(count_pixels(green), 128);
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(count_pixels(green), 256) << "the last material stays";
}

TEST_F(FixedFunction, LightsTheRasterPosition)
{
    const float emission[] = {0.5F, 0, 0, 1}, none[] = {0, 0, 0, 1};
    glMaterialfv(GL_FRONT, GL_EMISSION, emission);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, none);
    glEnable(GL_LIGHTING);
    glRasterPos2f(0.5F, 0);
    std::array<float, 4> value{};
    glGetFloatv(GL_CURRENT_RASTER_COLOR, value.data());
    EXPECT_EQ(value, (std::array<float, 4>{0.5F, 0, 0, 1}));
    glGetFloatv(GL_CURRENT_RASTER_POSITION, value.data());
    EXPECT_EQ(value, (std::array<float, 4>{12, 8, 0.5F, 1}));
}

TEST_F(FixedFunction, SelectsWhatIsInView)
{
    std::array<GLuint, 8> hits{};
    glSelectBuffer(hits.size(), hits.data());
    glRenderMode(GL_SELECT);
    glPushName(7);
    glRectf(2, 2, 3, 3);
    glLoadName(8);
    glRectf(-5, -5, 5, 5);
    EXPECT_EQ(glRenderMode(GL_RENDER), 1);
    EXPECT_EQ(hits[0], 1u);
    EXPECT_EQ(hits[3], 8u);
    EXPECT_EQ(count_pixels(black), 256);
}

TEST_F(FixedFunction, FeedsBackAClippedLine)
{
    std::array<float, 7> tokens{};
    glFeedbackBuffer(tokens.size(), GL_2D, tokens.data());
    glRenderMode(GL_FEEDBACK);
    glPassThrough(3);
    glBegin(GL_LINES);
    glVertex2f(0, 0);
    glVertex2f(2, 0);
    glEnd();
    EXPECT_EQ(glRenderMode(GL_RENDER), 7);
    EXPECT_EQ(tokens, (std::array<float, 7>{GL_PASS_THROUGH_TOKEN, 3, GL_LINE_RESET_TOKEN, 8, 8, 16, 8}));
}

} // namespace
} // namespace eka::test
