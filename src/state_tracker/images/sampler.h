#pragma once

#include "nir_core/types.h"
#include "state_tracker/context.h"

namespace eka::gl {

struct SamplerParameters {
    GLenum min_filter = GL_NEAREST_MIPMAP_LINEAR, mag_filter = GL_LINEAR;
    std::array<GLenum, 3> wrap = {GL_REPEAT, GL_REPEAT, GL_REPEAT};
    GLenum compare_mode = GL_NONE, compare_func = GL_LEQUAL;
    GLenum srgb_decode = GL_DECODE_EXT;
    float min_lod = -1000, max_lod = 1000, lod_bias = 0, max_anisotropy = 1;
    std::array<u32, 4> border{}; // Floats or integers, as they were given.

    bool operator==(const SamplerParameters&) const = default;
    bool uses_mipmaps() const { return min_filter != GL_NEAREST && min_filter != GL_LINEAR; }
    bool blends_texels() const
    {
        return mag_filter != GL_NEAREST || (min_filter != GL_NEAREST && min_filter != GL_NEAREST_MIPMAP_NEAREST);
    }
};

// What a device sampler must know of the texture and of the shader that samples it.
enum class SamplerUse : u8 { unorm, snorm, floating, integer, shadow };
constexpr u32 sampler_use_count = 5;

pipe::SamplerDesc describe_sampler(const Context& ctx, const SamplerParameters& parameters, SamplerUse use,
                                   float unit_bias);

// The parameters of a texture or of a sampler object, with the device samplers made from them.
class SamplerState {
public:
    explicit SamplerState(const SamplerParameters& initial = {}) : parameters_(initial) {}

    const SamplerParameters& parameters() const { return parameters_; }
    void set(Context& ctx, const SamplerParameters& parameters);
    // The coordinates that GL_CLAMP needs the shader to saturate.
    u8 clamped_coordinates() const { return clamped_coordinates_; }

    pipe::Sampler* device_sampler(Context& ctx, SamplerUse use)
    {
        const u32 variant = 2 * static_cast<u32>(use) + ctx.state.enabled.seamless_cube_map;
        pipe::Sampler* sampler = variants_[variant].load(std::memory_order_acquire);
        return sampler ? sampler : make_variant(ctx, use, variant);
    }

private:
    pipe::Sampler* make_variant(Context& ctx, SamplerUse use, u32 variant);

    SamplerParameters parameters_;
    u8 clamped_coordinates_ = 0;
    std::array<std::atomic<pipe::Sampler*>, 2 * sampler_use_count> variants_{};
    std::vector<std::shared_ptr<pipe::Sampler>> owned_;
};

struct Sampler : Object {
    SamplerState state;
};

} // namespace eka::gl
