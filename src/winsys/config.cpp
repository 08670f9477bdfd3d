#include "winsys/config.h"

#include <algorithm>
#include <utility>

namespace eka::winsys {
namespace {

Format first_renderable(const pipe::Screen& screen, Format preferred, Format other)
{
    return has_any(screen.format_uses(preferred), pipe::FormatUse::render) ? preferred : other;
}

} // namespace

std::vector<gl::Visual> list_visuals(const pipe::Screen& screen, Format color)
{
    const Format depth_formats[] = {first_renderable(screen, Format::d24_unorm_s8_uint, Format::d32_sfloat_s8_uint),
                                    Format::none, first_renderable(screen, Format::d24_unorm, Format::d32_sfloat),
                                    Format::d16_unorm};
    std::vector<gl::Visual> visuals;
    for (const Format depth : depth_formats)
        visuals.push_back({color, depth, layout_of(color).bits[3], layout_of(depth).stencil_bits});

    // Appends a changed copy of each visual so far that the change accepts.
    const auto vary = [&](const auto& change) {
        for (gl::Visual visual : std::vector(visuals)) {
            if (change(visual))
                visuals.push_back(visual);
        }
    };
    vary([](gl::Visual& visual) { return std::exchange(visual.alpha_bits, 0) != 0; });
    vary([](gl::Visual& visual) { return std::exchange(visual.double_buffered, false); });
    for (const u8 samples : {4, 2, 8, 16}) {
        vary([&](gl::Visual& visual) {
            const u32 for_depth =
                visual.depth_stencil == Format::none ? ~0u : screen.sample_counts(visual.depth_stencil);
            return std::exchange(visual.samples, samples) == 1 && screen.sample_counts(color) & for_depth & samples;
        });
    }
    vary([](gl::Visual& visual) {
        visual.accum_bits = 16;
        return visual.samples == 1;
    });
    vary([&](gl::Visual& visual) { return visual.srgb_capable = layout_of(color).bytes == 4 && !visual.accum_bits; });
    return visuals;
}

bool compatible(const gl::Visual& context, const gl::Visual& surface)
{
    const bool either_lacks_depth = context.depth_stencil == Format::none || surface.depth_stencil == Format::none;
    return context.color == Format::none ||
           (context.color == surface.color && (either_lacks_depth || layout_of(context.depth_stencil).depth_bits ==
                                                                         layout_of(surface.depth_stencil).depth_bits));
}

std::optional<int> Attributes::find(int name) const
{
    const auto found = std::ranges::find(pairs_, name, &std::pair<int, int>::first);
    return found == pairs_.end() ? std::nullopt : std::optional(found->second);
}

void Attributes::set(int name, int value)
{
    std::erase_if(pairs_, [&](const auto& pair) { return pair.first == name; });
    pairs_.emplace_back(name, value);
}

bool Attributes::has_only(std::initializer_list<int> names) const
{
    return std::ranges::all_of(pairs_, [&](const auto& pair) { return std::ranges::count(names, pair.first) > 0; });
}

bool satisfies(const Config& config, const Attributes& wanted, std::span<const Criterion> criteria)
{
    const auto meets = [&](const Criterion& criterion) {
        const int asked = wanted.get(criterion.name, criterion.fallback),
                  offered = config.attributes.get(criterion.name);
        switch (asked == dont_care ? Criterion::ignored : criterion.match) {
        case Criterion::exact: return offered == asked;
        case Criterion::at_least: return offered >= asked;
        case Criterion::mask: return (offered & asked) == asked;
        default: return true;
        }
    };
    return std::ranges::all_of(criteria, meets) && std::ranges::all_of(wanted, [&](const auto& pair) {
               return std::ranges::count(criteria, pair.first, &Criterion::name) ||
                      meets({pair.first, Criterion::exact});
           });
}

int wanted_bits(const Config& config, const Attributes& wanted, std::initializer_list<int> names)
{
    int bits = 0;
    for (const int name : names)
        bits += wanted.get(name) > 0 ? config.attributes.get(name) : 0;
    return bits;
}

} // namespace eka::winsys
