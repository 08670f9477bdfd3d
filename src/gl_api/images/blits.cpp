#include "state_tracker/images/image_state.h"

#include <algorithm>
#include <cmath>

namespace eka::gl::api {
namespace {

// One axis of a blit. Doubles hold any difference of two GLints.
struct Axis {
    double source0, source1, destination0, destination1;

    bool is_unscaled() const { return std::abs(source1 - source0) == std::abs(destination1 - destination0); }
    bool stays_in_place() const { return source0 == destination0 && source1 == destination1; }
    bool is_empty() const { return source0 == source1 || destination0 == destination1; }
    double source_at(double destination) const
    {
        return source0 + (destination - destination0) * (source1 - source0) / (destination1 - destination0);
    }

    // The destination pixels whose centres come from within a source of this size.
    std::pair<i64, i64> covered(u32 source_size) const
    {
        const Axis inverse{destination0, destination1, source0, source1};
        const auto edge = [&](double source) { return inverse.source_at(std::clamp<double>(source, 0, source_size)); };
        const auto [low, high] = std::minmax({edge(source0), edge(source1)});
        const auto pixel = [&](double at) {
            const auto [first, last] = std::minmax(destination0, destination1);
            return static_cast<i64>(std::ceil(std::clamp(at, first, last) - 0.5));
        };
        return {pixel(low), pixel(high)};
    }

    // Coordinates too large for a device's floats are brought in to the pixels that are written.
    Axis limited_to(i32 start, u32 length) const
    {
        constexpr double limit = 1 << 20;
        if (std::max({std::abs(source0), std::abs(source1), std::abs(destination0), std::abs(destination1)}) < limit)
            return *this;
        const double end = start + static_cast<double>(length);
        const auto near = [&](double at) { return std::clamp(source_at(at), -limit, limit); };
        const auto [low, high] = std::minmax({near(start), near(end)});
        const double first = std::floor(low), last = std::max(std::ceil(high), first + 1);
        return near(start) <= near(end) ? Axis{first, last, static_cast<double>(start), end}
                                        : Axis{last, first, static_cast<double>(start), end};
    }
};

pipe::Box box_between(double x0, double x1, double y0, double y1, u32 layer)
{
    return {static_cast<i32>(x0), static_cast<i32>(y0), static_cast<i32>(layer), static_cast<i32>(x1 - x0),
            static_cast<i32>(y1 - y0)};
}

void check_color(const Context& ctx, const Attachment& from, const Attachment& to, GLenum filter)
{
    const InternalFormat& source = *from.image().format;
    const InternalFormat& destination = *to.image().format;
    require_operation((!source.is_integer() && !destination.is_integer()) ||
                          source.component_type() == destination.component_type(),
                      "an integer buffer blits only to one of the same sign");
    require_operation(!source.is_integer() || filter == GL_NEAREST, "integers cannot be filtered");
    if (ctx.is_desktop())
        return;
    require_operation(from != to, "the source is the destination");
    require_operation(
        from.image().samples() == 0 ||
            (source.base == destination.base && linear_format(source.format) == linear_format(destination.format)),
        "a resolve needs equal formats");
}

void check_depth_stencil(const Context& ctx, const Attachment& from, const Attachment& to, Aspect aspect)
{
    const PixelLayout& source = from.image().format->layout();
    const PixelLayout& destination = to.image().format->layout();
    const bool compares_depth = aspect == Aspect::depth || (source.depth_bits && destination.depth_bits);
    require_operation(!compares_depth ||
                          (source.depth_bits == destination.depth_bits && source.kind == destination.kind),
                      "the depth formats differ");
    require_operation(ctx.is_desktop() || from != to, "the source is the destination");
}

struct Copy {
    const Attachment *from, *to;
    Aspect aspects;
};

// A buffer that either framebuffer lacks is left out.
std::vector<Copy> checked_copies(const Context& ctx, const Framebuffer& read, const Framebuffer& draw, GLbitfield mask,
                                 GLenum filter)
{
    std::vector<Copy> copies;
    const Attachment* color = mask & GL_COLOR_BUFFER_BIT ? read.source(Aspect::color) : nullptr;
    for (const u32 target : SetBits(color ? draw.targets().bound : 0)) {
        copies.push_back({color, draw.color_target(target), Aspect::color});
        check_color(ctx, *color, *copies.back().to, filter);
    }
    for (const auto& [aspect, bit] :
         {std::pair(Aspect::depth, GL_DEPTH_BUFFER_BIT), std::pair(Aspect::stencil, GL_STENCIL_BUFFER_BIT)}) {
        if (!(mask & bit) || !read.source(aspect) || !draw.source(aspect))
            continue;
        check_depth_stencil(ctx, *read.source(aspect), *draw.source(aspect), aspect);
        // A framebuffer's depth and stencil are one image.
        if (!copies.empty() && copies.back().aspects == Aspect::depth)
            copies.back().aspects |= aspect;
        else
            copies.push_back({read.source(aspect), draw.source(aspect), aspect});
    }
    return copies;
}

} // namespace

void BlitFramebuffer(Context& ctx, GLint source_x0, GLint source_y0, GLint source_x1, GLint source_y1, GLint x0,
                     GLint y0, GLint x1, GLint y1, GLbitfield mask, GLenum filter)
{
    Framebuffer& read = *ctx.images->read_framebuffer;
    Framebuffer& draw = *ctx.images->draw_framebuffer;
    read.require_complete(ctx);
    draw.require_complete(ctx);
    require_enum(filter == GL_NEAREST || filter == GL_LINEAR, "invalid filter");
    require_value((mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)) == 0,
                  "the mask has an unknown bit");
    require_operation(filter == GL_NEAREST || (mask & ~GL_COLOR_BUFFER_BIT) == 0,
                      "depth and stencil cannot be filtered");

    const auto axis = [](double a, double b, double c, double d) { return Axis{a, b, c, d}; };
    Axis x = axis(source_x0, source_x1, x0, x1), y = axis(source_y0, source_y1, y0, y1);
    if (ctx.is_es()) {
        require_operation(draw.samples() == 0, "the draw framebuffer is multisampled");
        require_operation(read.samples() == 0 || (x.stays_in_place() && y.stays_in_place()),
                          "a resolve needs equal rectangles");
    } else if (read.samples() || draw.samples()) {
        require_operation(!read.samples() || !draw.samples() || read.samples() == draw.samples(),
                          "the sample counts differ");
        require_operation(x.is_unscaled() && y.is_unscaled(), "a multisampled blit cannot scale");
    }
    const std::vector<Copy> copies = checked_copies(ctx, read, draw, mask, filter);
    if (x.is_empty() || y.is_empty() || !ctx.should_render())
        return;

    const auto [left, right] = x.covered(read.width());
    const auto [bottom, top] = y.covered(read.height());
    const pipe::Rect clip = clip_rect(left, bottom, right, top, writable_rect(ctx, draw));
    if (clip.width == 0)
        return;
    x = x.limited_to(clip.x, clip.width);
    y = y.limited_to(clip.y, clip.height);

    for (const auto& [from, to, aspects] : copies) {
        pipe::Blit blit = plain_blit(
            to->image(), box_between(x.destination0, x.destination1, y.destination0, y.destination1, to->layer),
            from->image(), box_between(x.source0, x.source1, y.source0, y.source1, from->layer), aspects);
        blit.clip = clip;
        if (aspects == Aspect::color) {
            blit.swizzle = copying_swizzle(*from->image().format, *to->image().format);
            blit.filter = filter == GL_LINEAR && !(x.is_unscaled() && y.is_unscaled()) ? pipe::Filter::linear
                                                                                       : pipe::Filter::nearest;
        }
        if (ctx.state.enabled.framebuffer_srgb) {
            blit.source.format = from->image().stored;
            blit.destination.format = to->image().stored;
        }
        ctx.pipe->blit(blit);
    }
    draw.note_drawing(ctx);
}

} // namespace eka::gl::api
