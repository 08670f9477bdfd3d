#include "state_tracker/images/sampler.h"

#include "state_tracker/images/image_state.h"

#include <algorithm>

namespace eka::gl {
namespace {

bool minifies_linearly(GLenum filter)
{
    return filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_NEAREST || filter == GL_LINEAR_MIPMAP_LINEAR;
}

// GL_CLAMP blends with the border once coordinates are saturated; without such blending it clamps to the edge.
bool reaches_border(const SamplerParameters& parameters)
{
    return parameters.mag_filter == GL_LINEAR && minifies_linearly(parameters.min_filter);
}

pipe::Wrap wrap_of(GLenum wrap, const SamplerParameters& parameters)
{
    switch (wrap) {
    case GL_REPEAT: return pipe::Wrap::repeat;
    case GL_MIRRORED_REPEAT: return pipe::Wrap::mirrored_repeat;
    case GL_CLAMP_TO_BORDER: return pipe::Wrap::clamp_to_border;
    case GL_CLAMP: return reaches_border(parameters) ? pipe::Wrap::clamp_to_border : pipe::Wrap::clamp_to_edge;
    default: return pipe::Wrap::clamp_to_edge;
    }
}

} // namespace

pipe::SamplerDesc describe_sampler(const Context& ctx, const SamplerParameters& parameters, SamplerUse use,
                                   float unit_bias)
{
    const auto filter = [](bool linear) { return linear ? pipe::Filter::linear : pipe::Filter::nearest; };
    // Bounded so that NaN, which would defeat any cache of samplers, becomes the lower limit.
    const auto bounded = [](float value, float low, float high) { return value > low ? std::min(value, high) : low; };
    const GLenum min = parameters.min_filter;
    pipe::SamplerDesc desc{
        .min_filter = filter(minifies_linearly(min)),
        .mag_filter = filter(parameters.mag_filter == GL_LINEAR),
        .mip_filter = !parameters.uses_mipmaps()                                          ? pipe::MipFilter::none
                      : min == GL_NEAREST_MIPMAP_LINEAR || min == GL_LINEAR_MIPMAP_LINEAR ? pipe::MipFilter::linear
                                                                                          : pipe::MipFilter::nearest,
        .seamless_cube = ctx.state.enabled.seamless_cube_map,
        .lod_bias = bounded(parameters.lod_bias + unit_bias, -ctx.caps.max_lod_bias, ctx.caps.max_lod_bias),
        .min_lod = bounded(parameters.min_lod, 0, 1000),
        .max_lod = bounded(parameters.max_lod, 0, 1000),
        .max_anisotropy = bounded(parameters.max_anisotropy, 1, ctx.caps.max_anisotropy),
    };
    if (desc.max_lod < desc.min_lod)
        std::swap(desc.min_lod, desc.max_lod);
    if (use == SamplerUse::shadow) {
        desc.compare = true;
        desc.compare_func = static_cast<pipe::CompareFunc>(parameters.compare_func - GL_NEVER);
    }
    for (u32 i = 0; i < 3; ++i)
        desc.wrap[i] = wrap_of(parameters.wrap[i], parameters);

    if (std::ranges::count(desc.wrap, pipe::Wrap::clamp_to_border) > 0) {
        desc.integer_border = use == SamplerUse::integer;
        desc.border = parameters.border;
        if (use != SamplerUse::integer && use != SamplerUse::floating) {
            for (u32& bits : desc.border)
                bits = std::bit_cast<u32>(bounded(std::bit_cast<float>(bits), use == SamplerUse::snorm ? -1 : 0, 1));
        }
    }
    return desc;
}

void SamplerState::set(Context& ctx, const SamplerParameters& parameters)
{
    if (parameters == parameters_)
        return;
    const std::lock_guard lock(ctx.shared->images->mutex);
    parameters_ = parameters;
    clamped_coordinates_ = 0;
    for (u32 i = 0; i < 3; ++i)
        clamped_coordinates_ |= (parameters.wrap[i] == GL_CLAMP && reaches_border(parameters)) << i;
    ctx.dirty |= Dirty::textures;
    if (owned_.empty())
        return;
    for (auto& variant : variants_)
        variant.store(nullptr, std::memory_order_relaxed);
    owned_.clear();
    ctx.mark_shared(Dirty::textures);
}

pipe::Sampler* SamplerState::make_variant(Context& ctx, SamplerUse use, u32 variant)
{
    const std::lock_guard lock(ctx.shared->images->mutex);
    pipe::Sampler* sampler =
        owned_.emplace_back(ctx.screen.create_sampler(describe_sampler(ctx, parameters_, use, 0))).get();
    variants_[variant].store(sampler, std::memory_order_release);
    return sampler;
}

} // namespace eka::gl
