// Which commands a context takes, its errors, and its state queries.
#include "gl/harness.h"

#include <gmock/gmock.h>

namespace eka::test {
namespace {

using CoreDispatch = CoreTest;
using EsDispatch = EsTest;
using CompatibilityDispatch = CompatibilityTest;

std::string get_string(GLenum name)
{
    return reinterpret_cast<const char*>(glGetString(name));
}

TEST_F(CoreDispatch, NamesItself)
{
    EXPECT_EQ(get_string(GL_VENDOR), "Eka");
    EXPECT_THAT(get_string(GL_RENDERER), testing::StartsWith("Eka zink_compat"));
    EXPECT_THAT(get_string(GL_VERSION), testing::StartsWith("3.3 (Core Profile)"));
    EXPECT_EQ(get_string(GL_SHADING_LANGUAGE_VERSION), "3.30");
}

TEST_F(CoreDispatch, RefusesRemovedCommandsAndNames)
{
    glColor3f(1, 0, 0);
    expect_error(GL_INVALID_OPERATION);
    glEnable(GL_LIGHTING);
    expect_error(GL_INVALID_ENUM);
    glDrawArrays(GL_QUADS, 0, 4);
    expect_error(GL_INVALID_ENUM);
}

TEST_F(EsDispatch, RefusesDesktopCommands)
{
    EXPECT_THAT(get_string(GL_VERSION), testing::StartsWith("OpenGL ES 3.0"));
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    expect_error(GL_INVALID_OPERATION);
}

TEST_F(CoreDispatch, KeepsTheFirstErrorAndTheOldState)
{
    glDepthFunc(GL_TRIANGLES);
    glLineWidth(-1);
    expect_error(GL_INVALID_ENUM);
    EXPECT_EQ(get_integer(GL_DEPTH_FUNC), GL_LESS);
}

TEST_F(CoreDispatch, ReportsAnImpossibleAllocation)
{
    make_buffer(GL_ARRAY_BUFFER, std::vector<int>{5});
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr{1} << 60, nullptr, GL_STATIC_DRAW);
    expect_error(GL_OUT_OF_MEMORY);
    EXPECT_EQ(buffer_contents<int>(GL_ARRAY_BUFFER, 1)[0], 5);
}

TEST_F(CoreDispatch, NamesTheCommandInDebugMessagesUnlessFiltered)
{
    std::vector<std::string> messages;
    const auto collect = [](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text, const void* list) {
        static_cast<std::vector<std::string>*>(const_cast<void*>(list))->emplace_back(text);
    };
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(collect, &messages);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "quiet");
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glCullFace(0);
    glPopDebugGroup();
    glFrontFace(0);
    expect_error(GL_INVALID_ENUM);
    EXPECT_THAT(messages, testing::ElementsAre("quiet", "quiet", testing::StartsWith("glFrontFace: ")));
}

TEST_F(CoreDispatch, ConvertsStateToEachType)
{
    glLineWidth(1.6F);
    EXPECT_EQ(get_integer(GL_LINE_WIDTH), 2);
    glDepthRange(1, 0);
    std::array<GLint, 2> range{};
    glGetIntegerv(GL_DEPTH_RANGE, range.data());
    EXPECT_EQ(range, (std::array{INT32_MAX, 0}));
    glColorMaski(2, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
    std::array<GLboolean, 4> mask{};
    glGetBooleani_v(GL_COLOR_WRITEMASK, 2, mask.data());
    EXPECT_EQ(mask, (std::array<GLboolean, 4>{1, 0, 0, 1}));
}

TEST_F(CompatibilityDispatch, RefusesStateChangesInsideAPrimitive)
{
    glBegin(GL_POINTS);
    glEnable(GL_BLEND);
    glEnd();
    expect_error(GL_INVALID_OPERATION);
    EXPECT_FALSE(glIsEnabled(GL_BLEND));
}

TEST_F(CompatibilityDispatch, RoutesAliasesToOneCommand)
{
    EXPECT_NE(eglGetProcAddress("glActiveTextureARB"), nullptr);
    reinterpret_cast<PFNGLACTIVETEXTUREARBPROC>(eglGetProcAddress("glActiveTextureARB"))(GL_TEXTURE3);
    EXPECT_EQ(get_integer(GL_ACTIVE_TEXTURE), GL_TEXTURE3);
}

TEST_F(CompatibilityDispatch, PopsOnlyThePushedGroups)
{
    glPushAttrib(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_EQUAL);
    glEnable(GL_BLEND);
    glPopAttrib();
    EXPECT_FALSE(glIsEnabled(GL_DEPTH_TEST));
    EXPECT_EQ(get_integer(GL_DEPTH_FUNC), GL_LESS);
    EXPECT_TRUE(glIsEnabled(GL_BLEND));
    glPopAttrib();
    expect_error(GL_STACK_UNDERFLOW);
}

} // namespace
} // namespace eka::test
