// The cost of moving pixels, with and without conversion, for small and large images.

#include "bench.h"

namespace {

struct Conversion {
    const char* name;
    GLenum internal_format, format, type;
};

constexpr Conversion uploads[] = {
    {"RGBA bytes to RGBA8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {"BGRA bytes to RGBA8", GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE},
    {"RGB bytes to RGB8", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {"floats to RGBA16F", GL_RGBA16F, GL_RGBA, GL_FLOAT},
};

constexpr Conversion reads[] = {
    {"RGBA8 as RGBA bytes", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {"RGBA8 as RGB bytes", GL_RGBA8, GL_RGB, GL_UNSIGNED_BYTE},
    {"RGBA8 as floats", GL_RGBA8, GL_RGBA, GL_FLOAT},
};

GLuint make_texture(const Conversion& conversion, GLsizei size, const void* pixels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(conversion.internal_format), size, size, 0, conversion.format,
                 conversion.type, pixels);
    return texture;
}

void measure_size(const Rows& rows, GLsizei size, unsigned calls)
{
    std::vector<float> pixels(std::size_t{4} * size * size, 0.3F);
    const std::string suffix = ", " + std::to_string(size) + "x" + std::to_string(size);
    for (const Conversion& upload : uploads) {
        const GLuint texture = make_texture(upload, size, pixels.data());
        rows.measure("upload " + (upload.name + suffix), calls, [&](unsigned) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, size, upload.format, upload.type, pixels.data());
        });
        glDeleteTextures(1, &texture);
    }
    rows.measure("create, mipmap and delete" + suffix, calls, [&](unsigned) {
        const GLuint texture = make_texture(uploads[0], size, pixels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glDeleteTextures(1, &texture);
    });
    for (const Conversion& read : reads) {
        const GLuint texture = make_texture(read, size, pixels.data());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        rows.measure("clear and read " + (read.name + suffix), calls, [&](unsigned) {
            glClear(GL_COLOR_BUFFER_BIT);
            glReadPixels(0, 0, size, size, read.format, read.type, pixels.data());
        });
        glDeleteTextures(1, &texture);
    }
}

} // namespace

void measure_transfers(const Rows& rows)
{
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    measure_size(rows, 16, 100);
    measure_size(rows, 1024, 2);
}
