// The time from source to a first draw and glFinish, so that no work hides in laziness.

#include "bench.h"

#include <iostream>

namespace {

bool is_sampler(GLenum type)
{
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW) ||
           (type >= GL_SAMPLER_1D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER) ||
           (type >= GL_SAMPLER_2D_MULTISAMPLE && type <= GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY);
}

// Samplers of different types may not share a unit.
void separate_samplers(GLuint program)
{
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    GLint next_unit = 0;
    for (GLint i = 0; i < count; ++i) {
        char name[256];
        GLint size = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(program, i, sizeof name, nullptr, &size, &type, name);
        if (!is_sampler(type))
            continue;
        const std::vector<GLint> units(size, next_unit++);
        glUniform1iv(glGetUniformLocation(program, name), size, units.data());
    }
}

bool draw_with(const Sources& sources)
{
    const GLuint program = build_program(sources);
    if (!program)
        return false;
    GLint mode = GL_TRIANGLES;
    for (const auto& [stage, source] : sources) {
        if (stage == GL_GEOMETRY_SHADER)
            glGetProgramiv(program, GL_GEOMETRY_INPUT_TYPE, &mode);
    }
    glUseProgram(program);
    separate_samplers(program);
    glDrawArrays(mode, 0, 6);
    glFinish();
    return glGetError() == GL_NO_ERROR;
}

void bind_buffers()
{
    const std::vector<char> zeros(1 << 16);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(zeros.size()), zeros.data(), GL_STATIC_DRAW);
    for (GLuint binding = 1; binding < 16; ++binding)
        glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

} // namespace

void measure_compiles()
{
    bind_buffers();
    std::string name;
    for (unsigned count = 0; std::cin >> name >> count;) {
        Sources sources(count);
        for (auto& [stage, source] : sources) {
            std::streamsize size = 0;
            std::cin >> stage >> size;
            source.resize(size);
            std::cin.ignore().read(source.data(), size);
        }
        const Stopwatch stopwatch;
        if (draw_with(sources))
            stopwatch.report(name, 1);
        while (glGetError() != GL_NO_ERROR) {
        }
    }
}
