#include "harness.h"

#include <gmock/gmock.h>

namespace eka::test {
namespace {

using testing::ElementsAre;
using Bytes = std::vector<GLubyte>;

GLuint make_texture(GLenum target = GL_TEXTURE_2D)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    return texture;
}

void define_level(GLint level, GLsizei size, const Pixel& color)
{
    Bytes texels;
    for (int i = 0; i < size * size; ++i)
        texels.insert(texels.end(), color.begin(), color.end());
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

Pixel sample(const std::string& expression, const std::string& type = "sampler2D")
{
    use_program({covering_vertex_shader,
                 "#version 330\nuniform " + type + " s; out vec4 c; void main() { c = " + expression + "; }"});
    draw_viewport();
    return pixel_at(0, 0);
}

Bytes read_texture(GLenum format, std::size_t size)
{
    Bytes texels(size);
    glGetTexImage(GL_TEXTURE_2D, 0, format, GL_UNSIGNED_BYTE, texels.data());
    return texels;
}

using Textures = CoreTest;
using LegacyTextures = CompatibilityTest;
using EsTextures = EsTest;

TEST_F(Textures, LevelsMayComeInAnyOrder)
{
    make_texture();
    define_level(2, 1, blue);
    define_level(1, 2, green);
    EXPECT_EQ(sample("textureLod(s, vec2(0), 1)"), (Pixel{0, 0, 0, 255})) << "incomplete without level 0";
    define_level(0, 4, red);
    EXPECT_EQ(sample("textureLod(s, vec2(0), 0)"), red);
    EXPECT_EQ(sample("textureLod(s, vec2(0), 1)"), green);
    EXPECT_EQ(sample("textureLod(s, vec2(0), 2)"), blue);
}

TEST_F(Textures, AFramebufferFollowsAnImageThatSamplingMoves)
{
    const GLuint texture = make_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    define_level(0, 2, red);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    define_level(1, 1, blue);
    EXPECT_EQ(sample("texture(s, vec2(0))"), black);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_EQ(sample("texture(s, vec2(0))"), green);
}

TEST_F(Textures, MipmapsOfSrgbAverageLinearValues)
{
    const Bytes texels = {0, 0, 0, 255, 255, 255, 255, 255};
    for (const GLenum format : {GL_SRGB8_ALPHA8, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT}) {
        make_texture();
        glTexImage2D(GL_TEXTURE_2D, 0, format, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        EXPECT_NEAR(sample("texelFetch(s, ivec2(0), 1)")[1], 128, 3) << std::hex << format;
    }
}

TEST_F(Textures, Etc2KeepsItsBlocksAndSamplesDecoded)
{
    const Bytes block = {0x80, 0x00, 0x08, 0x00, 0, 0, 0, 0};
    make_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 4, 4, 0, 8, block.data());
    EXPECT_EQ(sample("texelFetch(s, ivec2(3, 0), 0)"), (Pixel{2, 2, 0x8a, 255}));
    Bytes back(8);
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, back.data());
    EXPECT_EQ(back, block);
}

TEST_F(Textures, AnIntegerSamplerOfTheWrongSignReadsTheSameBits)
{
    if (std::getenv("VK_INSTANCE_LAYERS"))
        GTEST_SKIP() << "Vulkan, like GL, leaves this undefined, and its validation says so";
    make_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const GLuint texel = 51;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &texel);
    EXPECT_EQ(sample("vec4(texture(s, vec2(0))) / 255.0", "isampler2D")[0], 51);
}

TEST_F(Textures, AFailedUploadLeavesTheImage)
{
    make_texture();
    define_level(0, 1, green);
    make_buffer(GL_PIXEL_UNPACK_BUFFER, Bytes(15));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    expect_error(GL_INVALID_OPERATION);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, INT32_MAX);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, INT32_MAX);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, nullptr);
    expect_error(GL_INVALID_OPERATION);
    glTexSubImage2D(GL_TEXTURE_2D, 0, INT32_MAX, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    expect_error(GL_INVALID_VALUE);
    EXPECT_THAT(read_texture(GL_RGBA, 4), ElementsAre(0, 255, 0, 255));
}

TEST_F(Textures, StorageModesLocateAndSwapPixels)
{
    const Bytes source = {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 0xf8, 0x00, 0x00, 0x1f};
    make_texture();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 2, 1, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, source.data());
    EXPECT_THAT(read_texture(GL_BGRA, 8), ElementsAre(0, 0, 255, 255, 255, 0, 0, 255));
}

TEST_F(Textures, ASubImageReadSpansCubeFacesAndHonoursItsSize)
{
    const GLuint texture = make_texture(GL_TEXTURE_CUBE_MAP);
    for (GLubyte face = 0; face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_R8, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE, &face);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    Bytes faces(3);
    glGetTextureSubImage(texture, 0, 0, 0, 2, 1, 1, 3, GL_RED, GL_UNSIGNED_BYTE, 2, faces.data());
    expect_error(GL_INVALID_OPERATION);
    glGetTextureSubImage(texture, 0, 0, 0, 2, 1, 1, 3, GL_RED, GL_UNSIGNED_BYTE, 3, faces.data());
    EXPECT_THAT(faces, ElementsAre(2, 3, 4));
}

TEST_F(Textures, ABlitWritesOnlyPixelsThatHaveASource)
{
    const GLuint texture = make_texture();
    define_level(0, 4, green);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBlitFramebuffer(-4, -4, 4, 4, 16, 16, 0, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBlitFramebuffer(INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    EXPECT_EQ(count_pixels(green), 64);
    EXPECT_EQ(pixel_at(7, 7), green);
}

TEST_F(LegacyTextures, LuminanceSpreadsWhenSampledButNotWhenRead)
{
    const Bytes texel = {10, 20};
    make_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE8_ALPHA8, 1, 1, 0, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, texel.data());
    EXPECT_EQ(sample("texture(s, vec2(0))"), (Pixel{10, 10, 10, 20}));
    EXPECT_THAT(read_texture(GL_RGBA, 4), ElementsAre(10, 0, 0, 20));
}

TEST_F(LegacyTextures, DrawnPixelsAreTransferredZoomedAndMasked)
{
    const Bytes texel = {255, 255, 0, 255};
    glWindowPos2i(2, 2);
    glPixelZoom(3, 2);
    glPixelTransferf(GL_RED_SCALE, 0);
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel.data());
    glPixelTransferf(GL_RED_SCALE, 1);
    EXPECT_EQ(count_pixels(green), 6);

    glStencilMask(0x0f);
    glDrawPixels(1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, texel.data());
    Bytes stencil(2);
    glReadPixels(4, 3, 2, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil.data());
    EXPECT_THAT(stencil, ElementsAre(0x0f, 0));
}

TEST_F(EsTextures, OnlyListedFormatsAndTypesGoTogether)
{
    make_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_FLOAT, nullptr);
    expect_error(GL_INVALID_OPERATION);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    expect_error(GL_INVALID_OPERATION);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 1, 1, 0, GL_RGBA, GL_FLOAT, nullptr);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 1, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, nullptr);
}

} // namespace
} // namespace eka::test
