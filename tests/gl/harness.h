// Tests here use Eka as a program does: through the system's libEGL and libOpenGL, with no display.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

namespace eka::test {

using Pixel = std::array<int, 4>;
constexpr Pixel black = {0, 0, 0, 0}, red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255},
                white = {255, 255, 255, 255};

enum class Profile { compatibility, core, es };

// With a square pbuffer that has RGBA8, depth and stencil. It becomes current when it is made.
class GlContext {
public:
    static constexpr int size = 16;

    explicit GlContext(Profile profile, const GlContext* share = nullptr);
    GlContext(const GlContext&) = delete;
    ~GlContext();

    void make_current() const;

private:
    EGLContext context_;
    EGLSurface surface_;
};

// Each test starts with a cleared pbuffer, and must leave no GL error behind.
template <Profile P>
class GlTest : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

    GlContext context{P};
};

using CompatibilityTest = GlTest<Profile::compatibility>;
using CoreTest = GlTest<Profile::core>;
using EsTest = GlTest<Profile::es>;

struct ProgramSources {
    std::string vertex, fragment, geometry; // Empty for an absent stage.
    std::vector<const char*> captured;
};

// Links the program and puts it in use. A failure fails the test, with the log.
GLuint use_program(const ProgramSources& sources);

// GLSL 3.30: covers the viewport when draw_viewport() is called.
extern const char* const covering_vertex_shader;
void draw_viewport();

// Leaves the buffer bound to the target.
template <typename T>
GLuint make_buffer(GLenum target, const std::vector<T>& contents)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, contents.size() * sizeof(T), contents.data(), GL_DYNAMIC_DRAW);
    return buffer;
}

template <typename T>
std::vector<T> buffer_contents(GLenum target, std::size_t count)
{
    std::vector<T> contents(count);
    glGetBufferSubData(target, 0, count * sizeof(T), contents.data());
    return contents;
}

Pixel pixel_at(int x, int y);
// How many of the pbuffer's pixels have the colour.
int count_pixels(const Pixel& color);
GLint get_integer(GLenum name);
void expect_error(GLenum error);

} // namespace eka::test
