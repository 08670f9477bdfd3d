#include "gl/harness.h"

#include <EGL/eglext.h>

#include <stdexcept>

namespace eka::test {

namespace {

EGLDisplay display()
{
    static const EGLDisplay initialized = [] {
        const EGLDisplay opened = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        if (!eglInitialize(opened, nullptr, nullptr) || std::string(eglQueryString(opened, EGL_VENDOR)) != "Eka")
            throw std::runtime_error("libEGL did not load Eka: run the tests through meson test or eka-run");
        return opened;
    }();
    return initialized;
}

EGLConfig config()
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT | EGL_OPENGL_ES3_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_NONE};
    EGLConfig chosen = nullptr;
    EGLint count = 0;
    eglChooseConfig(display(), wanted, &chosen, 1, &count);
    return chosen;
}

void attach(GLuint program, GLenum type, const std::string& source)
{
    if (source.empty())
        return;
    const GLuint shader = glCreateShader(type);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    std::array<char, 4096> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    EXPECT_TRUE(compiled) << log.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

GlContext::GlContext(Profile profile, const GlContext* share)
{
    const EGLint mask =
        profile == Profile::core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint desktop[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK, mask, EGL_NONE};
    const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLint extent[] = {EGL_WIDTH, size, EGL_HEIGHT, size, EGL_NONE};
    eglBindAPI(profile == Profile::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context_ = eglCreateContext(display(), config(), share ? share->context_ : EGL_NO_CONTEXT,
                                profile == Profile::es ? es : desktop);
    surface_ = eglCreatePbufferSurface(display(), config(), extent);
    make_current();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (profile == Profile::core) {
        GLuint array = 0;
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
    }
}

GlContext::~GlContext()
{
    if (eglGetCurrentContext() == context_)
        eglMakeCurrent(display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(display(), surface_);
    eglDestroyContext(display(), context_);
}

void GlContext::make_current() const
{
    if (!context_ || !eglMakeCurrent(display(), surface_, surface_, context_))
        throw std::runtime_error("the context cannot be made current");
}

GLuint use_program(const ProgramSources& sources)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, sources.vertex);
    attach(program, GL_GEOMETRY_SHADER, sources.geometry);
    attach(program, GL_FRAGMENT_SHADER, sources.fragment);
    glTransformFeedbackVaryings(program, static_cast<GLsizei>(sources.captured.size()), sources.captured.data(),
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    std::array<char, 4096> log{};
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    EXPECT_TRUE(linked) << log.data();
    glUseProgram(program);
    return program;
}

const char* const covering_vertex_shader = R"(#version 330
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

void draw_viewport()
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

Pixel pixel_at(int x, int y)
{
    std::array<GLubyte, 4> bytes{};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

int count_pixels(const Pixel& color)
{
    std::array<std::array<GLubyte, 4>, std::size_t{GlContext::size} * GlContext::size> pixels{};
    glReadPixels(0, 0, GlContext::size, GlContext::size, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    int count = 0;
    for (const auto& [r, g, b, a] : pixels)
        count += Pixel{r, g, b, a} == color;
    return count;
}

GLint get_integer(GLenum name)
{
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

void expect_error(GLenum error)
{
    EXPECT_EQ(glGetError(), error);
}

} // namespace eka::test
