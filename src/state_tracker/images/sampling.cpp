// What a shader sees at a texture unit.

#include "state_tracker/images/image_state.h"

#include <algorithm>

namespace eka::gl {
namespace {

Swizzle swizzle_of(const std::array<GLenum, 4>& names)
{
    Swizzle swizzle;
    std::ranges::transform(names, swizzle.begin(), [](GLenum name) {
        return name == GL_ZERO ? Channel::zero : name == GL_ONE ? Channel::one : static_cast<Channel>(name - GL_RED);
    });
    return swizzle;
}

SamplerUse use_of(const InternalFormat& format)
{

    if (format.is_float() && format.aspects() == Aspect::color)
        return SamplerUse::floating;
    return format.layout().kind == ChannelKind::snorm ? SamplerUse::snorm : SamplerUse::unorm;
}

// A texture that reads as (0, 0, 0, 1), and as 0 when compared.
Placeholder make_placeholder(Context& ctx, nir::SamplerKind kind)
{
    const Format format = kind.shadow                             ? Format::d16_unorm
                          : kind.result == nir::NumberKind::int_  ? Format::r8_sint
                          : kind.result == nir::NumberKind::uint_ ? Format::r8_uint
                                                                  : Format::r8_unorm;
    if (kind.dim == nir::TextureDim::buffer)
        return {
            ctx.screen.create_buffer_view(ctx.screen.create_buffer(16, pipe::BufferUsage::immutable), format, 0, 1)};

    const TextureTarget& target =
        *std::ranges::find(texture_targets(), binding_slot(kind.dim, kind.arrayed), &TextureTarget::slot);
    const u32 layers = kind.dim == nir::TextureDim::cube ? 6 : 1;
    const u32 samples = target.is_multisample() ? std::bit_floor(ctx.screen.sample_counts(format)) : 1;
    const auto texture = ctx.screen.create_texture({target.storage, format, 1, 1, layers, 1, samples});
    const Swizzle black = {Channel::zero, Channel::zero, Channel::zero, Channel::one};
    return {ctx.screen.create_view(texture, {.target = target.storage,
                                             .format = format,
                                             .aspect = layout_of(format).aspects(),
                                             .swizzle = kind.shadow ? identity_swizzle : black,
                                             .layers = layers}),
            ctx.screen.create_sampler({.compare = kind.shadow})};
}

[[gnu::cold]] SampledTexture placeholder(Context& ctx, nir::SamplerKind kind)
{
    Placeholder& cached = ctx.images->placeholders[kind.pack()];
    if (!cached.view)
        cached = make_placeholder(ctx, kind);
    return {.binding = {cached.view.get(), cached.sampler.get()}};
}

bool is_complete(const Texture& texture, const TextureSampling& sampling, const SamplerParameters& sampler)
{
    if (!sampling.view)
        return false;
    if (texture.target.is_multisample())
        return true;
    return (sampling.has_mipmaps || !sampler.uses_mipmaps()) &&
           (sampling.filters || !sampler.blends_texels() || (sampling.shadow_view && sampler.compare_mode != GL_NONE));
}

// A unit's own bias is context state, so such a sampler is kept with the unit.
[[gnu::cold]] pipe::Sampler* biased_sampler(Context& ctx, u32 unit, const SamplerParameters& parameters, SamplerUse use)
{
    BiasedSampler& cached = ctx.images->biased_samplers[unit];
    const pipe::SamplerDesc desc = describe_sampler(ctx, parameters, use, ctx.state.lod_bias[unit]);
    if (!cached.sampler || cached.desc != desc)
        cached = {desc, ctx.screen.create_sampler(desc)};
    return cached.sampler.get();
}

} // namespace

Format texel_buffer_format(const InternalFormat& format)
{
    const PixelLayout& layout = format.layout();
    const bool is_plain = !format.is(FormatTrait::unsized) && !format.is_compressed() && !layout.srgb &&
                          format.aspects() == Aspect::color && layout.kind != ChannelKind::snorm &&
                          layout.bits[0] % 8 == 0 && layout.shift[0] == 0;
    // These are stored wider than their names say, so a buffer cannot hold them.
    static constexpr GLenum widened[] = {GL_RGBA2,
                                         GL_RGBA4,
                                         GL_RGB5_A1,
                                         GL_RGBA12,
                                         GL_ALPHA4,
                                         GL_ALPHA12,
                                         GL_LUMINANCE4,
                                         GL_LUMINANCE12,
                                         GL_INTENSITY4,
                                         GL_INTENSITY12,
                                         GL_LUMINANCE4_ALPHA4,
                                         GL_LUMINANCE6_ALPHA2,
                                         GL_LUMINANCE12_ALPHA4,
                                         GL_LUMINANCE12_ALPHA12};
    if (!is_plain || (format.base == GL_RGB && layout.bits[0] != 32) || std::ranges::count(widened, format.name) > 0)
        return Format::none;

    const u32 channels = format.base == GL_RGBA                                      ? 4
                         : format.base == GL_RGB                                     ? 3
                         : format.base == GL_RG || format.base == GL_LUMINANCE_ALPHA ? 2
                                                                                     : 1;
    const auto found = std::ranges::find_if(format_layouts, [&](const PixelLayout& each) {
        return each.kind == layout.kind && each.bits[0] == layout.bits[0] &&
               8u * each.bytes == channels * layout.bits[0];
    });
    return static_cast<Format>(found - format_layouts.begin());
}

u32 Texture::buffer_texels(const Context& ctx) const
{
    const u64 texels = source.range().size / layout_of(texel_buffer_format(*buffer_format)).bytes;
    return static_cast<u32>(std::min<u64>(texels, ctx.caps.max_texel_buffer_elements));
}

TextureSampling Texture::sample_buffer(Context& ctx) const
{
    TextureSampling sampling{.is_integer = buffer_format->is_integer(),
                             .buffer_generation = source.buffer ? source.buffer->generation : 0};
    const Format format = texel_buffer_format(*buffer_format);
    const u64 texels = buffer_texels(ctx);
    if (texels == 0)
        return sampling;
    sampling.view =
        ctx.screen.create_buffer_view(source.buffer->storage, format, source.offset, texels * layout_of(format).bytes);
    if (buffer_format->is(FormatTrait::legacy)) {
        const Channel alpha = buffer_format->base == GL_ALPHA ? Channel::r : Channel::g;
        sampling.shader_swizzle =
            compose({Channel::r, Channel::g, Channel::b, alpha}, sampling_swizzle(buffer_format->base));
    }
    return sampling;
}

TextureSampling Texture::sample_images(Context& ctx)
{
    TextureSampling sampling;
    LevelRange levels = level_range();
    if (!faces_match(levels.first))
        return sampling;
    sampling.has_mipmaps = is_mipmap_complete(levels);
    if (!sampling.has_mipmaps)
        levels.last = levels.first;
    gather(ctx, levels);

    const Image& base = image(0, levels.first);
    const InternalFormat& format = *base.format;
    const Aspect chosen = parameters.sampled_aspect == GL_STENCIL_INDEX ? Aspect::stencil : Aspect::depth;
    const Aspect aspect = format.aspects() == Aspect::depth_stencil ? chosen : format.aspects();
    const bool is_depth = aspect == Aspect::depth;
    const bool is_sized_es_depth = is_depth && ctx.is_es() && base.requested == format.name;
    const GLenum depth_mode = ctx.is_es() && !is_sized_es_depth ? GL_LUMINANCE : parameters.depth_mode;
    sampling.is_integer = format.is_integer() || aspect == Aspect::stencil;
    sampling.filters = !sampling.is_integer && !is_sized_es_depth;
    sampling.use = sampling.is_integer ? SamplerUse::integer : use_of(format);
    sampling.base_format = is_depth ? depth_mode : format.base;

    const Swizzle as_stored = is_depth ? Swizzle{Channel::r, Channel::r, Channel::r, Channel::r} : identity_swizzle;
    pipe::ViewDesc desc{
        .target = target.storage,
        .format = base.stored,
        .aspect = aspect,
        .swizzle = compose(compose(as_stored, sampling_swizzle(sampling.base_format)), swizzle_of(parameters.swizzle)),
        .first_level = base.level,
        .levels = levels.last - levels.first + 1,
        .layers = target.dim == nir::TextureDim::d3 ? 1 : base.size.depth * target.faces(),
    };
    sampling.view = ctx.screen.create_view(base.storage, desc);
    if (is_depth) {
        sampling.shader_swizzle = std::exchange(desc.swizzle, identity_swizzle);
        sampling.shadow_view = ctx.screen.create_view(base.storage, desc);
    } else if (format.layout().srgb) {
        desc.format = linear_format(desc.format);
        sampling.undecoded_view = ctx.screen.create_view(base.storage, desc);
    }
    return sampling;
}

void Texture::update_sampling(Context& ctx)
{
    const std::lock_guard lock(ctx.shared->images->mutex);
    if (sampling_is_valid_ && (!source.buffer || source.buffer->generation == sampling_.buffer_generation))
        return;
    sampling_ = target.dim == nir::TextureDim::buffer ? sample_buffer(ctx) : sample_images(ctx);
    sampling_is_valid_.store(true, std::memory_order_release);
}

SampledTexture sampled_texture(Context& ctx, u32 unit, nir::SamplerKind kind)
{
    ImageState& images = *ctx.images;
    Texture& texture = images.texture(unit, binding_slot(kind.dim, kind.arrayed));
    const TextureSampling& sampling = texture.sampling(ctx);
    // A sampler of the wrong sign is undefined, but programs rely on its reading the same bits.
    if (sampling.is_integer != (kind.result != nir::NumberKind::float_)) [[unlikely]]
        return placeholder(ctx, kind);
    if (kind.dim == nir::TextureDim::buffer)
        return sampling.view ? SampledTexture{{sampling.view.get()}, 0, sampling.shader_swizzle}
                             : placeholder(ctx, kind);

    SamplerState& sampler = images.sampler(unit, texture);
    if (!is_complete(texture, sampling, sampler.parameters()) || (kind.shadow && !sampling.shadow_view)) [[unlikely]]
        return placeholder(ctx, kind);

    const SamplerUse use = kind.shadow ? SamplerUse::shadow : sampling.use;
    const bool is_biased = unit < max_texture_coords && ctx.state.lod_bias[unit] != 0;
    const bool skips_decode = sampling.undecoded_view && sampler.parameters().srgb_decode == GL_SKIP_DECODE_EXT;
    return {{(kind.shadow    ? sampling.shadow_view
              : skips_decode ? sampling.undecoded_view
                             : sampling.view)
                 .get(),
             is_biased ? biased_sampler(ctx, unit, sampler.parameters(), use) : sampler.device_sampler(ctx, use)},
            kind.dim == nir::TextureDim::cube ? u8{0} : sampler.clamped_coordinates(),
            kind.shadow ? sampling.shader_swizzle : identity_swizzle};
}

std::optional<FixedFunctionTexture> fixed_function_texture(Context& ctx, u32 unit, nir::TextureDim dim)
{
    Texture& texture = ctx.images->texture(unit, binding_slot(dim, false));
    const TextureSampling& sampling = texture.sampling(ctx);
    const SamplerParameters& sampler = ctx.images->sampler(unit, texture).parameters();
    if (!is_complete(texture, sampling, sampler))
        return std::nullopt;
    return FixedFunctionTexture{{.dim = dim, .shadow = sampling.shadow_view && sampler.compare_mode != GL_NONE},
                                sampling.base_format};
}

} // namespace eka::gl
