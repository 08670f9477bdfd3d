#include "gl/harness.h"

#include <gmock/gmock.h>

namespace eka::test {
namespace {

using AssemblyPrograms = CompatibilityTest;

// libOpenGL exports no extension's commands.
#define EXTENSION(name) reinterpret_cast<decltype(&(name))>(eglGetProcAddress(#name))

void load(GLenum target, const std::string& text)
{
    EXTENSION(glProgramStringARB)(target, GL_PROGRAM_FORMAT_ASCII_ARB, static_cast<GLsizei>(text.size()), text.data());
    glEnable(target);
}

TEST_F(AssemblyPrograms, IndexAnArrayOfStateAndLiterals)
{
    load(GL_VERTEX_PROGRAM_ARB, "!!ARBvp1.0\r\nOPTION ARB_position_invariant; # caf\xc3\xa9\r\n"
                                "PARAM colors[] = {{1, 0, 0}, program.env[3..4]}; ADDRESS a;\r\n"
                                "ARL a.x, program.local[0].y; MOV result.color, colors[a.x + 1]; END");
    EXTENSION(glProgramEnvParameter4fARB)(GL_VERTEX_PROGRAM_ARB, 4, 0, 0, 1, 1);
    for (const auto& [index, color] : {std::pair(-0.5, red), std::pair(1.0, blue)}) {
        EXTENSION(glProgramLocalParameter4dARB)(GL_VERTEX_PROGRAM_ARB, 0, 0, index, 0, 0);
        glRectf(-1, -1, 1, 1);
        EXPECT_EQ(pixel_at(0, 0), color);
    }
}

TEST_F(AssemblyPrograms, MaskSwizzleAndKill)
{
    load(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0 TEMP t; SUB t, fragment.position.x, 8; KIL -t;"
                                  "SWZ t, fragment.color, 0, -r, 1, a; MUL_SAT t.yz, t, -2; MOV result.color, t; END");
    glRectf(-1, -1, 1, 1);
    EXPECT_EQ(count_pixels(green), 128);
}

TEST_F(AssemblyPrograms, ReportWhereAnErrorIs)
{
    load(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0\nMOV result.color, missing;\nEND");
    expect_error(GL_INVALID_OPERATION);
    EXPECT_EQ(get_integer(GL_PROGRAM_ERROR_POSITION_ARB), 29);
    EXPECT_THAT(reinterpret_cast<const char*>(glGetString(GL_PROGRAM_ERROR_STRING_ARB)), testing::StartsWith("line 2"));
    glRectf(-1, -1, 1, 1);
    expect_error(GL_INVALID_OPERATION);
}

} // namespace
} // namespace eka::test
