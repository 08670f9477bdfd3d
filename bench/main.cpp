#include "bench.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

double nanoseconds(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

bool make_context(EGLint profile)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void bind_framebuffer()
{
    constexpr GLsizei size = 256;
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, point] :
         {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0), std::pair(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT)}) {
        GLuint renderbuffer = 0;
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, size, size);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
    }
    glViewport(0, 0, size, size);
}

// Keeps two frames in flight, as a swap would, and returns once the last has finished.
unsigned run_frames(double seconds, const std::function<void()>& frame)
{
    const Stopwatch stopwatch;
    std::array<GLsync, 2> fences{};
    unsigned frames = 0;
    for (; frames < 3 || stopwatch.wall_seconds() < seconds; ++frames) {
        frame();
        GLsync oldest = std::exchange(fences[frames % 2], glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        glFlush();
        if (oldest)
            glClientWaitSync(oldest, 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(oldest);
    }
    glFinish();
    for (GLsync fence : fences)
        glDeleteSync(fence);
    return frames;
}

} // namespace

void Rows::measure_frames(const std::string& name, unsigned calls, const std::function<void()>& frame) const
{
    if (name.find(filter) == std::string::npos)
        return;
    run_frames(seconds / 2, frame); // Lets compiles in the background finish.
    const Stopwatch stopwatch;
    const unsigned frames = run_frames(seconds, frame);
    stopwatch.report(name, static_cast<double>(frames) * calls);
    if (const GLenum error = glGetError()) {
        std::fprintf(stderr, "gl-bench: GL error %#x in row '%s'\n", error, name.c_str());
        std::exit(1);
    }
}

Stopwatch::Stopwatch() : wall_(nanoseconds(CLOCK_MONOTONIC)), cpu_(nanoseconds(CLOCK_PROCESS_CPUTIME_ID)) {}

double Stopwatch::wall_seconds() const
{
    return (nanoseconds(CLOCK_MONOTONIC) - wall_) / 1e9;
}

void Stopwatch::report(const std::string& name, double count) const
{
    const Stopwatch now;
    std::printf("%s\t%.1f\t%.1f\n", name.c_str(), (now.wall_ - wall_) / count, (now.cpu_ - cpu_) / count);
}

GLuint build_program(const Sources& sources)
{
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] : sources) {
        const GLuint shader = glCreateShader(stage);
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}

int main(int argc, char** argv)
{
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool has_rows = arguments.size() == 3 && (arguments[0] == "draws" || arguments[0] == "transfers");
    if (!has_rows && arguments != std::vector<std::string>{"compiles"}) {
        std::fputs("usage: gl-bench draws|transfers FILTER SECONDS_PER_ROW | gl-bench compiles < PROGRAMS\n", stderr);
        return 2;
    }
    if (!make_context(has_rows ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT)) {
        std::fprintf(stderr, "gl-bench: no GL 3.3 context: EGL error %#x\n", eglGetError());
        return 1;
    }
    std::printf("%s\n", glGetString(GL_RENDERER));
    bind_framebuffer();
    if (has_rows)
        (arguments[0] == "draws" ? measure_draws : measure_transfers)({arguments[1], std::stod(arguments[2])});
    else
        measure_compiles();
    return 0;
}
