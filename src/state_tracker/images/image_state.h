#pragma once

#include "state_tracker/images/framebuffer.h"
#include "state_tracker/images/pixel_transfer.h"

#include <map>
#include <mutex>

namespace eka::gl {

struct SharedImages {
    NameTable<Texture> textures;
    NameTable<Sampler> samplers;
    NameTable<Renderbuffer> renderbuffers;
    // Held while a shared object's device objects are made, which any context's draw may bring about.
    std::mutex mutex;
    std::atomic<u32> storage_generation{0};
};

struct TextureUnit {
    std::array<Ref<Texture>, binding_slot_count> textures; // Null for the default texture.
    Ref<Sampler> sampler;
};

struct Placeholder {
    std::unique_ptr<pipe::TextureView> view;
    std::shared_ptr<pipe::Sampler> sampler;
};

struct BiasedSampler {
    pipe::SamplerDesc desc;
    std::shared_ptr<pipe::Sampler> sampler;
};

struct ClearValues {
    std::array<u32, 4> color{}; // Floats or integers, as they were given.
    Vec4 accumulation{};
    double depth = 1;
    GLint stencil = 0;
    float index = 0;
};

struct Accumulation {
    Extent size{0, 0};
    std::vector<Vec4> pixels;
};

struct ImageState {
    Texture& texture(u32 unit, u32 slot) const
    {
        const Ref<Texture>& bound = units[unit].textures[slot];
        return bound ? *bound : *default_textures[slot];
    }
    SamplerState& sampler(u32 unit, Texture& texture) const
    {
        return units[unit].sampler ? units[unit].sampler->state : texture.sampler;
    }

    std::array<TextureUnit, max_texture_units> units;
    std::array<Ref<Texture>, binding_slot_count> default_textures, proxies;
    std::map<u32, Placeholder> placeholders; // By packed sampler kind.
    std::array<BiasedSampler, max_texture_coords> biased_samplers;

    NameTable<Framebuffer> framebuffers;
    Ref<Framebuffer> draw_framebuffer, read_framebuffer;
    Ref<Framebuffer> draw_window, read_window;
    Ref<Renderbuffer> renderbuffer;
    bool drew_to_front = false;
    bool had_drawable = false;

    PixelStore pack, unpack;
    PixelTransfer transfer;
    PixelMaps maps;
    ClearValues clear;
    Accumulation accumulation;
};

// At the active unit.
inline Texture& bound_texture(const Context& ctx, const TextureTarget& target)
{
    return ctx.images->texture(ctx.state.active_texture, target.slot());
}

Texture& texture_for(Context& ctx, const ImageTarget& target);

// Sets the draw or read buffers of a framebuffer; a window's are kept alike in both of its roles.
void set_draw_buffers(Context& ctx, Framebuffer& framebuffer, const std::array<GLenum, max_draw_buffers>& buffers);
void set_read_buffer(Context& ctx, Framebuffer& framebuffer, GLenum buffer);

} // namespace eka::gl
