// The cost of an indexed draw after each kind of state change.

#include "bench.h"

#include <array>

namespace {

constexpr unsigned draws_per_frame = 5000;
constexpr unsigned object_count = 16;
constexpr GLintptr block_stride = 256;

using Names = std::array<GLuint, object_count>;

constexpr const char* vertex_source = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform mat4 transform;
layout(std140) uniform Material { vec4 tint; vec4 light; };
out vec4 color;
out vec2 coordinates;
void main()
{
    gl_Position = transform * vec4(position, 1);
    color = tint * max(dot(normal, light.xyz), 0.1);
    coordinates = uv;
})";

std::string fragment_source(unsigned variant)
{
    return R"(#version 330 core
uniform sampler2D albedo;
in vec4 color;
in vec2 coordinates;
out vec4 result;
void main() { result = texture(albedo, coordinates) * color + 0.001 * )" +
           std::to_string(variant + 1) + ".0; }";
}

class Scene {
public:
    Scene()
    {
        glGenTextures(object_count, textures_.data());
        glGenVertexArrays(object_count, arrays_.data());
        for (unsigned i = 0; i < object_count; ++i) {
            make_program(i);
            make_texture(i);
            make_array(i);
        }
        const std::vector<float> materials(object_count * block_stride / sizeof(float), 0.5F);
        glGenBuffers(1, &blocks_);
        glBindBuffer(GL_UNIFORM_BUFFER, blocks_);
        glBufferData(GL_UNIFORM_BUFFER, object_count * block_stride, materials.data(), GL_DYNAMIC_DRAW);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glEnable(GL_DEPTH_TEST);
    }

    void reset()
    {
        program(0);
        texture(0);
        array(0);
        range(0);
        blend_and_depth(0);
    }

    void program(unsigned i) { glUseProgram(programs_[current_ = i % object_count]); }
    void texture(unsigned i) { glBindTexture(GL_TEXTURE_2D, textures_[i % object_count]); }
    void array(unsigned i) { glBindVertexArray(arrays_[i % object_count]); }
    void range(unsigned i) { glBindBufferRange(GL_UNIFORM_BUFFER, 0, blocks_, i % object_count * block_stride, 32); }

    void uniform(unsigned i)
    {
        const float shift = static_cast<float>(i) / draws_per_frame;
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shift, 0, 0, 1};
        glUniformMatrix4fv(transforms_[current_], 1, GL_FALSE, matrix);
    }

    static void blend_and_depth(unsigned i)
    {
        (i & 1 ? glEnable : glDisable)(GL_BLEND);
        glDepthMask(!(i & 1));
        glDepthFunc(i & 2 ? GL_LEQUAL : GL_LESS);
    }

    static void sub_data(unsigned i)
    {
        const float material[8] = {static_cast<float>(i), 1, 1, 1, 0, 0, 1, 0};
        glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof material, material);
    }

    // Sorted by material, as a game sorts: the dearer a change, the rarer.
    void mix(unsigned i)
    {
        if (i % 64 == 0)
            blend_and_depth(i / 64);
        if (i % 16 == 0)
            program(i / 16);
        if (i % 4 == 0)
            range(i / 4);
        if (i % 2 == 0)
            texture(i / 2);
        array(i);
        uniform(i);
    }

private:
    void make_program(unsigned i)
    {
        programs_[i] = build_program({{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source(i)}});
        transforms_[i] = glGetUniformLocation(programs_[i], "transform");
    }

    void make_texture(unsigned i)
    {
        constexpr GLsizei size = 64;
        const std::vector<GLuint> texels(std::size_t{size} * size, 0xff808080 + i);
        texture(i);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    void make_array(unsigned i)
    {
        const float x = static_cast<float>(i) / object_count;
        const float vertices[4][8] = {{x, 0, 0, 0, 0, 1, 0, 0},
                                      {x + 0.1F, 0, 0, 0, 0, 1, 1, 0},
                                      {x, 0.1F, 0, 0, 0, 1, 0, 1},
                                      {x + 0.1F, 0.1F, 0, 0, 0, 1, 1, 1}};
        const GLushort indices[] = {0, 1, 2, 2, 1, 3};
        GLuint buffers[2];
        array(i);
        glGenBuffers(2, buffers);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
        for (GLuint attribute = 0; attribute < 3; ++attribute) {
            const auto* offset = reinterpret_cast<const void*>(3 * sizeof(float) * attribute);
            glVertexAttribPointer(attribute, attribute < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof vertices[0], offset);
            glEnableVertexAttribArray(attribute);
        }
    }

    Names programs_{}, textures_{}, arrays_{};
    std::array<GLint, object_count> transforms_{};
    GLuint blocks_ = 0;
    unsigned current_ = 0;
};

} // namespace

void measure_draws(const Rows& rows)
{
    Scene scene;
    const auto row = [&](const std::string& name, const auto& change) {
        scene.reset();
        rows.measure(name, draws_per_frame, [&](unsigned i) {
            if (i == 0)
                glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            change(i);
            glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr);
        });
    };
    row("no change", [](unsigned) {});
    row("uniform", [&](unsigned i) { scene.uniform(i); });
    row("texture", [&](unsigned i) { scene.texture(i); });
    row("vertex array", [&](unsigned i) { scene.array(i); });
    row("buffer range", [&](unsigned i) { scene.range(i); });
    row("blend, depth", [](unsigned i) { Scene::blend_and_depth(i); });
    row("program", [&](unsigned i) { scene.program(i); });
    row("game-like mix", [&](unsigned i) { scene.mix(i); });
    row("glBufferSubData", [](unsigned i) { Scene::sub_data(i); });
}
