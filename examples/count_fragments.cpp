// Draws a disc, counts its fragments with atomic counters, and writes the picture. It needs no display.
//
//     count-fragments [PICTURE.png]
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <png.h>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int size = 256;
constexpr GLuint counter_binding = 1;

constexpr const char* vertex_source = R"(#version 330
out vec2 position;
void main()
{
    position = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = vec4(position, 0.0, 1.0);
})";

constexpr const char* fragment_source = R"(#version 330
#extension GL_ARB_shader_atomic_counters : require
#extension GL_ARB_arrays_of_arrays : require
layout(binding = 1, offset = 0) uniform atomic_uint total;
layout(binding = 1, offset = 8) uniform atomic_uint rings[4][2];
in vec2 position;
out vec4 color;
void main()
{
    int ring = int(length(position) * 4.0);
    int side = int(position.x > 0.0);
    if (ring >= 4)
        discard;
    atomicCounterIncrement(total);
    atomicCounterIncrement(rings[ring][side]);
    color = vec4(float(ring) / 3.0, float(side) * 0.6 + 0.2, 1.0 - float(ring) / 3.0, 1.0);
})";

// As the fragment shader declares them.
struct Counters {
    GLuint total;
    GLuint unused;
    GLuint rings[4][2];
};

void make_context()
{
    const EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        throw std::runtime_error("cannot initialise EGL");
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        throw std::runtime_error("cannot make a GL 3.3 context");
}

void make_framebuffer()
{
    GLuint framebuffer = 0, renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size, size);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glViewport(0, 0, size, size);
}

GLuint make_program()
{
    const GLuint program = glCreateProgram();
    std::string log;
    std::array<char, 4096> text{};
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, vertex_source), std::pair(GL_FRAGMENT_SHADER, fragment_source)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
        log += text.data();
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, text.size(), nullptr, text.data());
    if (!linked)
        throw std::runtime_error(log + text.data());
    return program;
}

void print_counter(GLuint program, GLuint uniform)
{
    const auto query = [&](GLenum name) {
        GLint value = 0;
        glGetActiveUniformsiv(program, 1, &uniform, name, &value);
        return value;
    };
    std::array<char, 64> name{};
    glGetActiveUniformName(program, uniform, name.size(), nullptr, name.data());
    std::printf("  %-12s offset %2d, %d element(s), stride %d\n", name.data(), query(GL_UNIFORM_OFFSET),
                query(GL_UNIFORM_SIZE), query(GL_UNIFORM_ARRAY_STRIDE));
}

void print_layout(GLuint program)
{
    GLint buffers = 0;
    glGetProgramiv(program, GL_ACTIVE_ATOMIC_COUNTER_BUFFERS, &buffers);
    for (GLint buffer = 0; buffer < buffers; ++buffer) {
        const auto query = [&](GLenum name) {
            GLint value = 0;
            glGetActiveAtomicCounterBufferiv(program, buffer, name, &value);
            return value;
        };
        std::printf("Counter buffer %d: binding %d, %d bytes\n", buffer, query(GL_ATOMIC_COUNTER_BUFFER_BINDING),
                    query(GL_ATOMIC_COUNTER_BUFFER_DATA_SIZE));
        std::vector<GLint> uniforms(query(GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTERS));
        glGetActiveAtomicCounterBufferiv(program, buffer, GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTER_INDICES,
                                         uniforms.data());
        for (const GLint uniform : uniforms)
            print_counter(program, uniform);
    }
}

Counters draw_and_count(GLuint program)
{
    Counters counters{};
    GLuint buffer = 0, vertex_array = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, counter_binding, buffer);
    glBufferData(GL_ATOMIC_COUNTER_BUFFER, sizeof counters, &counters, GL_DYNAMIC_READ);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(program);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glGetBufferSubData(GL_ATOMIC_COUNTER_BUFFER, 0, sizeof counters, &counters);
    return counters;
}

// Gives the number of pixels that were drawn.
GLuint write_picture(const char* path)
{
    std::vector<std::array<GLubyte, 4>> pixels(size * size);
    glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    png_image image{.version = PNG_IMAGE_VERSION, .width = size, .height = size, .format = PNG_FORMAT_RGBA};
    // A negative stride, because GL's first row is the bottom one.
    if (!png_image_write_to_file(&image, path, false, pixels.data(), -4 * size, nullptr))
        throw std::runtime_error(std::string("cannot write ") + path + ": " + image.message);

    GLuint drawn = 0;
    for (const auto& pixel : pixels)
        drawn += pixel[3] != 0;
    return drawn;
}

void run(const char* path)
{
    make_context();
    std::printf("%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    make_framebuffer();
    const GLuint program = make_program();
    print_layout(program);

    const Counters counters = draw_and_count(program);
    GLuint sum = 0;
    for (int ring = 0; ring < 4; ++ring) {
        std::printf("Ring %d: %5u fragments left, %5u right\n", ring, counters.rings[ring][0], counters.rings[ring][1]);
        sum += counters.rings[ring][0] + counters.rings[ring][1];
    }
    const GLuint drawn = write_picture(path);
    std::printf("Counted %u fragments; %s has %u drawn pixels\n", counters.total, path, drawn);
    if (drawn == 0 || counters.total != drawn || sum != drawn)
        throw std::runtime_error("the counts do not match the picture");
}

} // namespace

int main(int argc, char** argv)
{
    try {
        run(argc > 1 ? argv[1] : "count-fragments.png");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "count-fragments: %s\n", error.what());
        return 1;
    }
}
