// This side's part of glGet.

#include "state_tracker/images/pixel_modes.h"

namespace eka::gl {
namespace {

using Answer = std::optional<double>;

Answer binding(Context& ctx, GLenum name)
{
    const ImageState& images = *ctx.images;
    for (const TextureTarget& target : texture_targets()) {
        if (name == target.binding && ctx.has(target.since))
            return bound_texture(ctx, target).name;
    }
    if (name - GL_DRAW_BUFFER0 < max_draw_buffers)
        return images.draw_framebuffer->draw_buffers[name - GL_DRAW_BUFFER0];
    switch (name) {
    case GL_SAMPLER_BINDING: return images.units[ctx.state.active_texture].sampler.name();
    case GL_RENDERBUFFER_BINDING: return images.renderbuffer.name();
    case GL_DRAW_FRAMEBUFFER_BINDING: return images.draw_framebuffer.name();
    case GL_READ_FRAMEBUFFER_BINDING: return images.read_framebuffer.name();
    case GL_READ_BUFFER: return images.read_framebuffer->read_buffer;
    default: break;
    }
    if (ctx.is_es())
        return {};
    const Texture& buffer_texture = bound_texture(ctx, *find_texture_target(ctx, GL_TEXTURE_BUFFER));
    switch (name) {
    case GL_DRAW_BUFFER: return images.draw_framebuffer->draw_buffers[0];
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return buffer_texture.source.buffer.name();
    case GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT: return ctx.caps.texel_buffer_alignment;
    case GL_TEXTURE_BUFFER_FORMAT_ARB: return buffer_texture.buffer_format->name;
    default: return {};
    }
}

Framebuffer& checked_draw_framebuffer(Context& ctx)
{
    ctx.images->draw_framebuffer->status(ctx);
    return *ctx.images->draw_framebuffer;
}

// The image whose properties stand for the framebuffer's, even while no draw buffer selects it.
const Image* color_image(Context& ctx)
{
    const Framebuffer& framebuffer = checked_draw_framebuffer(ctx);
    const Attachment* attachment = framebuffer.color_target(0);
    for (u32 i = 0; !attachment && i < max_draw_buffers; ++i)
        attachment = framebuffer.attachments[i] ? &framebuffer.attachments[i] : nullptr;
    return attachment && attachment->image().format ? &attachment->image() : nullptr;
}

u32 color_bits(Context& ctx, Component component)
{
    const Image* image = color_image(ctx);
    if (!image)
        return 0;
    const u32 grey = component == Component::alpha ? 0 : image->bits(Component::luminance);
    return image->bits(component) + image->bits(Component::intensity) + grey;
}

std::pair<GLenum, GLenum> preferred_read_format(Context& ctx)
{
    Framebuffer& framebuffer = *ctx.images->read_framebuffer;
    require_operation(framebuffer.status(ctx) == GL_FRAMEBUFFER_COMPLETE && framebuffer.source(Aspect::color),
                      "there is no complete read buffer");
    return natural_format_and_type(ctx, *framebuffer.source(Aspect::color)->image().format);
}

Answer framebuffer_property(Context& ctx, GLenum name)
{
    const Drawable* drawable = ctx.images->draw_framebuffer->drawable;
    const auto only_if = [](bool available, double value) { return available ? Answer(value) : Answer(); };
    switch (name) {
    case GL_SAMPLES: return checked_draw_framebuffer(ctx).samples();
    case GL_SAMPLE_BUFFERS: return checked_draw_framebuffer(ctx).samples() > 0;
    case GL_MAX_SAMPLES: return max_samples(ctx);
    case GL_MAX_COLOR_TEXTURE_SAMPLES:
    case GL_MAX_DEPTH_TEXTURE_SAMPLES:
    case GL_MAX_FRAMEBUFFER_SAMPLES:
    case GL_MAX_INTEGER_SAMPLES: return only_if(ctx.has(Since{0, 0, 31}), max_samples(ctx));
    case GL_MAX_FRAMEBUFFER_WIDTH:
    case GL_MAX_FRAMEBUFFER_HEIGHT: return only_if(ctx.has(Since{0, 0, 31}), ctx.caps.max_framebuffer_size);
    case GL_MAX_FRAMEBUFFER_LAYERS: return only_if(ctx.has(Since{0, 0, 32}), ctx.caps.max_array_layers);
    case GL_IMPLEMENTATION_COLOR_READ_FORMAT: return preferred_read_format(ctx).first;
    case GL_IMPLEMENTATION_COLOR_READ_TYPE: return preferred_read_format(ctx).second;
    case GL_DOUBLEBUFFER: return only_if(ctx.is_desktop(), drawable && drawable->visual.double_buffered);
    case GL_STEREO: return only_if(ctx.is_desktop(), false);
    case GL_FRAMEBUFFER_SRGB_CAPABLE_EXT:
        return only_if(ctx.is_desktop(), color_image(ctx) && color_image(ctx)->format->layout().srgb);
    case GL_RED_BITS:
    case GL_GREEN_BITS:
    case GL_BLUE_BITS:
    case GL_ALPHA_BITS: return only_if(!ctx.is_core(), color_bits(ctx, static_cast<Component>(name - GL_RED_BITS)));
    case GL_DEPTH_BITS: return only_if(!ctx.is_core(), checked_draw_framebuffer(ctx).targets().depth_bits);
    case GL_STENCIL_BITS: return only_if(!ctx.is_core(), checked_draw_framebuffer(ctx).targets().stencil_bits);
    case GL_ACCUM_RED_BITS:
    case GL_ACCUM_GREEN_BITS:
    case GL_ACCUM_BLUE_BITS:
    case GL_ACCUM_ALPHA_BITS: return only_if(ctx.is_compatibility(), drawable ? drawable->visual.accum_bits : 0);
    case GL_INDEX_BITS:
    case GL_INDEX_MODE:
    case GL_AUX_BUFFERS: return only_if(ctx.is_compatibility(), 0);
    case GL_RGBA_MODE: return only_if(ctx.is_compatibility(), true);
    case GL_RGBA_FLOAT_MODE_ARB:
        return only_if(ctx.is_desktop(), checked_draw_framebuffer(ctx).targets().unclamped != 0);
    case GL_RGBA_INTEGER_MODE_EXT:
        return only_if(ctx.is_desktop(), checked_draw_framebuffer(ctx).targets().integer != 0);
    default: return {};
    }
}

Answer pixel_setting(Context& ctx, GLenum name)
{
    const ImageState& images = *ctx.images;
    if (const i32* setting = find_pixel_store(ctx, name))
        return *setting;
    if (const float* setting = find_pixel_transfer(ctx, name))
        return *setting;
    switch (name) {
    case GL_DEPTH_CLEAR_VALUE: return images.clear.depth;
    case GL_STENCIL_CLEAR_VALUE: return images.clear.stencil;
    case GL_NUM_COMPRESSED_TEXTURE_FORMATS: return general_compressed_formats(ctx).size();
    default: break;
    }
    if (!ctx.is_compatibility())
        return {};
    if (name - GL_PIXEL_MAP_I_TO_I_SIZE < pixel_map_count)
        return images.maps[name - GL_PIXEL_MAP_I_TO_I_SIZE].size();
    switch (name) {
    case GL_INDEX_CLEAR_VALUE: return images.clear.index;
    case GL_ZOOM_X: return images.transfer.zoom_x;
    case GL_ZOOM_Y: return images.transfer.zoom_y;
    case GL_MAX_PIXEL_MAP_TABLE: return max_pixel_map_size;
    default: return {};
    }
}

} // namespace

bool get_image_state(Context& ctx, u32 name, std::vector<double>& values)
{
    for (const auto ask : {binding, framebuffer_property, pixel_setting}) {
        if (const Answer answer = ask(ctx, name)) {
            values.push_back(*answer);
            return true;
        }
    }
    const auto append = [&](const auto& list) {
        values.insert(values.end(), list.begin(), list.end());
        return true;
    };
    if (name == GL_COLOR_CLEAR_VALUE)
        return append(std::bit_cast<Vec4>(ctx.images->clear.color));
    if (name == GL_ACCUM_CLEAR_VALUE && ctx.is_compatibility())
        return append(ctx.images->clear.accumulation);
    if (name == GL_COMPRESSED_TEXTURE_FORMATS)
        return append(general_compressed_formats(ctx));
    if (name != GL_RGBA_SIGNED_COMPONENTS_EXT || ctx.is_es())
        return false;
    const Image* image = checked_draw_framebuffer(ctx).color_target(0) ? color_image(ctx) : nullptr;
    const ChannelKind kind = image ? image->format->layout().kind : ChannelKind::unorm;
    const bool is_signed = kind == ChannelKind::snorm || kind == ChannelKind::sint || kind == ChannelKind::sfloat;
    for (u32 c = 0; c < 4; ++c)
        values.push_back(is_signed && color_bits(ctx, static_cast<Component>(c)) > 0);
    return true;
}

} // namespace eka::gl
