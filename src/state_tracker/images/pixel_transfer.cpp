#include "state_tracker/images/pixel_transfer.h"

#include "state_tracker/images/image_state.h"

#include <algorithm>
#include <cmath>

namespace eka::gl {
namespace {

double saturate(double value)
{
    return value > 0 ? std::min(value, 1.0) : 0;
}

void saturate_channels(PixelRun& run, u32 channels)
{
    for (u32 c = 0; c < channels; ++c)
        std::transform(run.channels[c], run.channels[c] + run.count, run.channels[c], saturate);
}

class Operations {
public:
    explicit Operations(const Context& ctx) : state_(ctx.images->transfer), maps_(ctx.images->maps) {}

    void apply(Aspect aspect, bool is_index, PixelRun& run) const
    {
        for (u32 i = 0; i < run.count; ++i) {
            double& first = run.channels[0][i];
            if (aspect == Aspect::depth) {
                first = saturate(first * state_.depth_scale + state_.depth_bias);
            } else if (aspect == Aspect::stencil) {
                first =
                    whole(state_.map_stencil ? look_up(GL_PIXEL_MAP_S_TO_S, shifted(first)) : shifted(first)) & 0xff;
            } else if (is_index) {
                const double index = shifted(first);
                for (u32 c = 0; c < 4; ++c)
                    run.channels[c][i] = look_up(GL_PIXEL_MAP_I_TO_R + c, index);
            } else {
                for (u32 c = 0; c < 4; ++c)
                    run.channels[c][i] = color(c, run.channels[c][i]);
            }
        }
    }

private:
    static i64 whole(double value) { return std::abs(value) < 0x1p62 ? static_cast<i64>(value) : 0; }

    double shifted(double index) const
    {
        return std::floor(std::ldexp(index, static_cast<int>(std::clamp(state_.index_shift, -64.0F, 64.0F)))) +
               state_.index_offset;
    }

    double look_up(GLenum name, double index) const
    {
        const std::vector<float>& map = maps_[name - GL_PIXEL_MAP_I_TO_I];
        return map[whole(index) & (map.size() - 1)];
    }

    double color(u32 channel, double value) const
    {
        value = value * state_.scale[channel] + state_.bias[channel];
        if (!state_.map_color)
            return value;
        const std::vector<float>& map = maps_[GL_PIXEL_MAP_R_TO_R + channel - GL_PIXEL_MAP_I_TO_I];
        return map[std::lround(saturate(value) * static_cast<double>(map.size() - 1))];
    }

    const PixelTransfer& state_;
    const PixelMaps& maps_;
};

bool clamps_reads(const Context& ctx, const InternalFormat& source, const PixelLayout& to)
{
    if (ctx.is_es() || source.is_integer() || source.layout().kind == ChannelKind::unorm)
        return false;
    const GLenum setting = ctx.state.color.clamp_read;
    if (setting == GL_TRUE || (setting == GL_FIXED_ONLY && !source.is_float()))
        return true;
    return source.is_float() && to.kind == ChannelKind::snorm;
}

} // namespace

bool PixelTransfer::changes(Aspect aspect) const
{
    if (aspect == Aspect::color)
        return map_color || scale != Vec4{1, 1, 1, 1} || bias != Vec4{};
    return (has_any(aspect, Aspect::depth) && (depth_scale != 1 || depth_bias != 0)) ||
           (has_any(aspect, Aspect::stencil) && (map_stencil || index_shift != 0 || index_offset != 0));
}

void transfer_pixels(const Context& ctx, Aspect aspect, const Pixels& to, const ConstPixels& from, Extent extent,
                     Swizzle swizzle, bool is_index)
{
    const auto apply = [&](PixelRun& run) { Operations(ctx).apply(aspect, is_index, run); };
    const PixelOperation operation = apply;
    // Depth is clamped and stencil is masked, whatever the state.
    const bool may_overflow =
        (aspect == Aspect::depth && from.layout.kind != ChannelKind::unorm) ||
        (aspect == Aspect::stencil && (from.layout.bits[0] > 8 || from.layout.kind != ChannelKind::uint));
    const bool is_integer = aspect == Aspect::color && from.layout.is_integer();
    const bool needed = is_index || may_overflow || (!is_integer && ctx.images->transfer.changes(aspect));
    convert_pixels(to, from, extent, swizzle, needed ? &operation : nullptr);
}

void upload_pixels(Context& ctx, Image& image, i32 x, i32 y, i32 z, const ClientImage& source)
{
    const ClientFormat& format = source.format();
    const Extent extent = source.extent();
    source.read([&](ConstPixels from) {
        for (const Aspect aspect : each_aspect) {
            if (!has_any(format.aspects & image.format->aspects(), aspect))
                continue;
            from.layout = format.layout_for(aspect);
            write_image(ctx, image, box_at(x, y, z, extent), aspect, [&](const Pixels& to) {
                transfer_pixels(ctx, aspect, to, from, extent, format.expand, format.base == GL_COLOR_INDEX);
            });
        }
    });
}

void download_pixels(Context& ctx, const Image& image, Aspect aspect, const pipe::Box& box, const ClientFormat& format,
                     Pixels to, Download kind)
{
    const bool reads_pixels = kind == Download::read_pixels;
    const bool is_color = aspect == Aspect::color;
    const bool transfers = reads_pixels && !format.integer && ctx.images->transfer.changes(aspect);
    const bool sums = reads_pixels && format.is_luminance();
    const bool clamps = reads_pixels && is_color &&
                        (clamps_reads(ctx, *image.format, format.layout) ||
                         ((transfers || sums) && image.format->layout().kind == ChannelKind::unorm &&
                          ctx.state.color.clamp_read != GL_FALSE));
    const auto apply = [&](PixelRun& run) {
        if (transfers)
            Operations(ctx).apply(aspect, false, run);
        if (clamps)
            saturate_channels(run, 4);
        for (u32 i = 0; sums && i < run.count; ++i)
            run.channels[0][i] += run.channels[1][i] + run.channels[2][i];
        if (sums && clamps)
            saturate_channels(run, 1);
    };
    const PixelOperation operation = apply;
    to.layout = format.layout_for(aspect);
    read_image(ctx, image, box, aspect, [&](const ConstPixels& from) {
        convert_pixels(to, from, extent_of(box), reading_swizzle(image.format->base),
                       transfers || sums || clamps ? &operation : nullptr);
    });
}

} // namespace eka::gl
