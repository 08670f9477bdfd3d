#include "gl/harness.h"

namespace eka::test {
namespace {

class Programs : public CoreTest {
protected:
    GLint location(const char* name) const { return glGetUniformLocation(program, name); }

    GLuint program = use_program({covering_vertex_shader, R"(#version 330
        uniform mat2x3 matrix;
        uniform float weights[3];
        uniform bool opaque = true;
        out vec4 color;
        void main() { color = vec4(matrix * vec2(weights[0], weights[2]), opaque); })"});
};

TEST_F(Programs, StoreTransposedMatricesArraysAndBooleans)
{
    const float rows[] = {1, 0, 0, 0, 0, 1}, weights[] = {0, 1, 99};
    glUniformMatrix2x3fv(location("matrix"), 1, GL_TRUE, rows);
    glUniform1fv(location("weights[1]"), 3, weights);
    draw_viewport();
    EXPECT_EQ(pixel_at(0, 0), blue);
    glUniform1f(location("opaque"), -0.0F);
    draw_viewport();
    EXPECT_EQ(pixel_at(0, 0), (Pixel{0, 0, 255, 0}));
}

TEST_F(Programs, RefuseUniformsOfAnotherShape)
{
    glUniform1i(location("weights"), 1);
    expect_error(GL_INVALID_OPERATION);
    glUniform2f(location("weights"), 1, 1);
    expect_error(GL_INVALID_OPERATION);
    glUniform1f(-1, 1);
}

TEST_F(Programs, LastWhileInUse)
{
    glDeleteProgram(program);
    EXPECT_TRUE(glIsProgram(program));
    glUseProgram(0);
    EXPECT_FALSE(glIsProgram(program));
}

TEST_F(Programs, KeepDrawingAfterAFailedRelink)
{
    glAttachShader(program, glCreateShader(GL_GEOMETRY_SHADER));
    glLinkProgram(program);
    draw_viewport();
    EXPECT_EQ(pixel_at(0, 0), (Pixel{0, 0, 0, 255}));
    glUseProgram(program);
    expect_error(GL_INVALID_OPERATION);
}

TEST_F(Programs, LoadTheirBinaryUnlessItIsDamaged)
{
    std::vector<char> binary(4096);
    GLsizei length = 0;
    GLenum format = 0;
    glGetProgramBinary(program, static_cast<GLsizei>(binary.size()), &length, &format, binary.data());
    const auto loads = [&](GLsizei size) {
        GLint linked = 0;
        program = glCreateProgram();
        glProgramBinary(program, format, binary.data(), size);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        return linked;
    };
    EXPECT_TRUE(loads(length));
    EXPECT_GE(location("matrix"), 0);
    EXPECT_FALSE(loads(length - 1));
    EXPECT_FALSE(loads(3));
    binary[length / 2] ^= 1;
    EXPECT_FALSE(loads(length));
}

} // namespace
} // namespace eka::test
