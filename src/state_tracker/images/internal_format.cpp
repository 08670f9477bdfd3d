#include "state_tracker/images/internal_format.h"

#include "util/format/compression.h"
#include "util/format/convert.h"

#include <algorithm>

namespace eka::gl {
namespace {

bool is_available(const Context& ctx, const InternalFormat& format)
{
    if (ctx.is_es())
        return format.is(FormatTrait::es);
    return format.is(FormatTrait::desktop) || (ctx.is_compatibility() && format.is(FormatTrait::legacy));
}

// The next format that holds everything that this one does; each chain ends in one that Vulkan requires.
Format wider_format(Format format)
{
    using enum Format;
    const PixelLayout& layout = layout_of(format);
    if (layout.is_compressed())
        return decoded_format(format);
    switch (format) {
    case d16_unorm: return d24_unorm;
    case d24_unorm:
    case s8_uint: return d24_unorm_s8_uint;
    case d24_unorm_s8_uint:
    case d32_sfloat: return d32_sfloat_s8_uint;
    case r5g6b5_unorm:
    case bgra8_unorm: return rgba8_unorm;
    case e5b9g9r9_ufloat:
    case b10g11r11_ufloat: return rgba16_sfloat;
    default:
        return layout.is_integer() || layout.aspects() != Aspect::color || format == rgba32_sfloat ? none
                                                                                                   : rgba32_sfloat;
    }
}

} // namespace

GLenum InternalFormat::component_type() const
{
    switch (layout().kind) {
    case ChannelKind::unorm: return GL_UNSIGNED_NORMALIZED;
    case ChannelKind::snorm: return GL_SIGNED_NORMALIZED;
    case ChannelKind::uint: return GL_UNSIGNED_INT;
    case ChannelKind::sint: return GL_INT;
    default: return GL_FLOAT;
    }
}

const InternalFormat* find_internal_format(const Context& ctx, GLenum name)
{
    const auto found = std::ranges::find(internal_formats(), name, &InternalFormat::name);
    return found != internal_formats().end() && is_available(ctx, *found) ? &*found : nullptr;
}

const InternalFormat& internal_format(GLenum name)
{
    return *std::ranges::find(internal_formats(), name, &InternalFormat::name);
}

const InternalFormat* effective_es_format(GLenum base, GLenum type)
{
    if (base == GL_BGRA)
        return type == GL_UNSIGNED_BYTE ? &internal_format(GL_BGRA8_EXT) : nullptr;
    type = type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type;
    for (const InternalFormat& format : internal_formats()) {
        const bool has_unsized_name = !format.is_integer() && format.layout().kind != ChannelKind::snorm;
        if (format.base == base && format.es_types[0] == type && has_unsized_name)
            return &format;
    }
    return nullptr;
}

std::vector<GLenum> general_compressed_formats(const Context& ctx)
{
    // On the desktop the list is for formats fit for any picture, which their extensions say these are not.
    const auto is_special = [](const InternalFormat& format) {
        const bool is_etc = !can_encode(format.format);
        return !is_etc && (format.layout().srgb || format.base == GL_RED || format.base == GL_RG ||
                           format.format == Format::bc1_rgba_unorm);
    };
    std::vector<GLenum> names;
    for (const InternalFormat& format : internal_formats()) {
        if (format.is_compressed() && is_available(ctx, format) && (ctx.is_es() || !is_special(format)))
            names.push_back(format.name);
    }
    return names;
}

Format choose_storage(const pipe::Screen& screen, const InternalFormat& format)
{
    const bool needs_rendering = format.aspects() != Aspect::color || format.is(FormatTrait::es_renderable);
    const pipe::FormatUse needed =
        pipe::FormatUse::sample | (needs_rendering ? pipe::FormatUse::render : pipe::FormatUse::none);
    Format stored = format.format;
    while (!has_all(screen.format_uses(stored), needed) && wider_format(stored) != Format::none)
        stored = wider_format(stored);
    return stored;
}

bool is_renderable(const Context& ctx, const InternalFormat& format)
{
    if (format.aspects() != Aspect::color)
        return true;
    if (format.is_compressed() || format.is(FormatTrait::generic_compressed) || format.name == GL_RGB9_E5)
        return false;
    if (ctx.is_es() && !format.is(FormatTrait::es_renderable))
        return false;
    return has_any(ctx.screen.format_uses(choose_storage(ctx.screen, format)), pipe::FormatUse::render);
}

Swizzle sampling_swizzle(GLenum base)
{
    using enum Channel;
    switch (base) {
    case GL_LUMINANCE: return {r, r, r, one};
    case GL_LUMINANCE_ALPHA: return {r, r, r, a};
    case GL_INTENSITY: return {r, r, r, r};
    default: return reading_swizzle(base);
    }
}

Swizzle reading_swizzle(GLenum base)
{
    using enum Channel;
    switch (base) {
    case GL_RGBA: return identity_swizzle;
    case GL_RGB: return {r, g, b, one};
    case GL_RG: return {r, g, zero, one};
    case GL_ALPHA: return {zero, zero, zero, a};
    case GL_LUMINANCE_ALPHA: return {r, zero, zero, a};
    default: return {r, zero, zero, one};
    }
}

Swizzle copying_swizzle(const InternalFormat& from, const InternalFormat& to)
{
    Swizzle swizzle = reading_swizzle(from.base);
    for (u32 c = 0; c < 4; ++c) {
        if (!from.layout().bits[c] || reading_swizzle(to.base)[c] > Channel::a)
            swizzle[c] = identity_swizzle[c];
    }
    return swizzle;
}

u32 component_bits(const InternalFormat& format, Format stored, Component component)
{
    const PixelLayout& layout = layout_of(stored);
    const bool is_grey = format.base == GL_LUMINANCE || format.base == GL_LUMINANCE_ALPHA;
    switch (component) {
    case Component::depth: return format.layout().depth_bits ? layout.depth_bits : 0;
    case Component::stencil: return format.layout().stencil_bits;
    case Component::luminance: return is_grey ? layout.bits[0] : 0;
    case Component::intensity: return format.base == GL_INTENSITY ? layout.bits[0] : 0;
    case Component::alpha:
        return !format.has_alpha() ? 0 : linear_format(format.format) == Format::bc2_unorm ? 4 : layout.bits[3];
    default:
        const auto channel = static_cast<u32>(component);
        const bool is_present = reading_swizzle(format.base)[channel] == static_cast<Channel>(channel);
        return is_present && !is_grey && format.base != GL_INTENSITY ? layout.bits[channel] : 0;
    }
}

u32 multisample_counts(const Context& ctx, const InternalFormat& format)
{
    return ctx.screen.sample_counts(choose_storage(ctx.screen, format)) & (2 * max_samples(ctx) - 2);
}

u32 choose_samples(const Context& ctx, const InternalFormat& format, u32 requested)
{
    const u32 enough =
        requested > max_samples(ctx) ? 0 : multisample_counts(ctx, format) & ~(std::bit_ceil(requested) - 1);
    require_operation(enough != 0, "the format cannot have that many samples");
    return 1u << std::countr_zero(enough);
}

u32 max_samples(const Context& ctx)
{
    u32 counts = ~0u;
    for (const GLenum name : {GL_RGBA8, GL_RGBA8UI, GL_RGBA32F, GL_DEPTH24_STENCIL8})
        counts &= ctx.screen.sample_counts(choose_storage(ctx.screen, internal_format(name)));
    return std::bit_floor(counts);
}

} // namespace eka::gl
