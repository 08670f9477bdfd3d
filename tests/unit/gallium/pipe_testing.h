// Tests of the driver through pipe. Each runs on the device as it is, and again with its optional extensions hidden.
#pragma once

#include "gallium/pipe/screen.h"

#include <gtest/gtest.h>

namespace eka::pipe {

std::shared_ptr<const nir::Shader> parse_shader(std::string_view text);

// As rgba8_unorm lies in memory.
constexpr u32 red = 0xff0000ff, green = 0xff00ff00, blue = 0xffff0000;

class PipeTest : public testing::TestWithParam<bool> {
protected:
    static constexpr u32 size = 4;

    void SetUp() override;

    std::shared_ptr<Texture> make_texture(Format format, u32 samples = 1);
    // Makes the texture the whole framebuffer.
    void draw_to(const std::shared_ptr<Texture>& texture);
    // The vertex shader passes attribute 0 on as the position and as varying 32.
    void use_program(std::string_view fragment_shader, StreamOutLayout stream_out = {});
    void cover(Dirty dirty);

    template <typename T>
    std::shared_ptr<Buffer> make_buffer(const std::vector<T>& contents)
    {
        auto buffer = screen->create_buffer(contents.size() * sizeof(T), BufferUsage::dynamic);
        context->write_buffer(*buffer, 0, std::as_bytes(std::span(contents)));
        return buffer;
    }
    std::vector<u32> read(Buffer& buffer);
    std::vector<u32> read(Texture& texture, Aspect aspect = Aspect::color);
    void write(Texture& texture, const std::vector<u32>& texels, Aspect aspect = Aspect::color);

    Screen* screen = nullptr;
    std::unique_ptr<Context> context;
    State state;
    StageBindings& fragment = state.stages[nir::Stage::fragment];
    std::shared_ptr<Texture> target;
    std::shared_ptr<Buffer> vertices;

private:
    std::unique_ptr<Surface> surface_;
    std::unique_ptr<Program> program_;
};

} // namespace eka::pipe
