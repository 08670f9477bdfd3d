// GL lets a program define levels in any order and with any sizes, while a device allocates a whole chain at once. So
// each image points into some device texture, and the images that a shader needs are gathered into one when it does.
#pragma once

#include "state_tracker/images/image.h"
#include "state_tracker/images/sampler.h"
#include "state_tracker/images/texture_target.h"

namespace eka::gl {

struct TextureParameters {
    u32 base_level = 0, max_level = 1000;
    std::array<GLenum, 4> swizzle = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
    GLenum depth_mode = GL_RED;
    GLenum sampled_aspect = GL_DEPTH_COMPONENT; // Of a texture with both depth and stencil.
    bool generate_mipmap = false;
    float priority = 1;

    bool operator==(const TextureParameters&) const = default;
};

// What sampling needs to know, worked out again after the images or the parameters change.
struct TextureSampling {
    std::unique_ptr<pipe::TextureView> view;           // Null while the base level is incomplete.
    std::unique_ptr<pipe::TextureView> shadow_view;    // Of a depth texture.
    std::unique_ptr<pipe::TextureView> undecoded_view; // Of an sRGB texture.
    bool has_mipmaps = false;
    bool filters = true;
    bool is_integer = false;
    SamplerUse use = SamplerUse::unorm;
    Swizzle shader_swizzle = identity_swizzle; // Of a buffer's texels, or a comparison's result.
    GLenum base_format = GL_NONE;
    u32 buffer_generation = 0;
};

struct LevelRange {
    u32 first = 0, last = 0;
};

class Texture : public Object {
public:
    Texture(const Context& ctx, const TextureTarget& of);

    // An undefined image for any level that was never given.
    const Image& image(u32 face, u32 level) const;
    // Only of a level that has been defined.
    Image& defined_image(u32 face, u32 level) { return images_[level * target.faces() + face]; }

    // glTexImage: gives the described image storage. Its contents are undefined.
    void define_image(Context& ctx, u32 face, u32 level, Image image, u32 samples = 1);
    // For a proxy: records the image and allocates nothing.
    void describe_only(u32 level, const Image& image);
    // glTexStorage.
    void define_immutable(Context& ctx, u32 levels, const Image& base, u32 samples = 1);
    // Gives the levels after the first its format and their sizes, all in one device texture.
    void define_mipmaps(Context& ctx, LevelRange levels);
    void attach_buffer(Context& ctx, const BufferBinding& range, const InternalFormat& format);
    u32 buffer_texels(const Context& ctx) const;
    void set_parameters(Context& ctx, const TextureParameters& changed);

    // The base level, and the last that mipmapping would use.
    LevelRange level_range() const;
    bool faces_match(u32 level) const;
    // Moves the levels into one device texture, unless they are in one already.
    void gather(Context& ctx, LevelRange levels);

    const TextureSampling& sampling(Context& ctx)
    {
        if (!sampling_is_valid_.load(std::memory_order_acquire) ||
            (source.buffer && source.buffer->generation != sampling_.buffer_generation)) [[unlikely]]
            update_sampling(ctx);
        return sampling_;
    }

    const TextureTarget& target;
    SamplerState sampler;
    TextureParameters parameters;
    u32 immutable_levels = 0;
    u32 proxy_samples = 0;
    bool was_attached = false; // To a framebuffer, ever.
    BufferBinding source;      // Of a buffer texture.
    const InternalFormat* buffer_format;

private:
    Image& image_slot(u32 face, u32 level);
    bool fits_chain(u32 level, const Image& image) const;
    std::shared_ptr<pipe::Texture> allocate(Context& ctx, const Image& first, u32 levels, u32 samples) const;
    bool is_mipmap_complete(LevelRange levels) const;
    void move_into_chain(Context& ctx, LevelRange levels);
    void images_changed(Context& ctx);
    void invalidate_sampling(Context& ctx);
    void update_sampling(Context& ctx);
    TextureSampling sample_images(Context& ctx);
    TextureSampling sample_buffer(Context& ctx) const;

    std::atomic<bool> sampling_is_valid_{false};
    TextureSampling sampling_;
    std::vector<Image> images_;            // By level, then face.
    std::shared_ptr<pipe::Texture> chain_; // Where new images go when they fit.
    u32 chain_level_ = 0;                  // The GL level of its level 0.
};

// The device format of a buffer texture's texels, or none where the internal format is not for buffers.
Format texel_buffer_format(const InternalFormat& format);

// glGenerateMipmap, once the texture has been checked.
void generate_mipmaps(Context& ctx, Texture& texture);

} // namespace eka::gl
