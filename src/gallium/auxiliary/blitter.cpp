#include "gallium/auxiliary/blitter.h"

#include "nir_core/shader.h"

#include <algorithm>

namespace eka::pipe {
namespace {

nir::NumberKind number_kind(Format format)
{
    const ChannelKind kind = layout_of(format).kind;
    if (kind == ChannelKind::uint)
        return nir::NumberKind::uint_;
    return kind == ChannelKind::sint ? nir::NumberKind::int_ : nir::NumberKind::float_;
}

u32 minify(u32 size, u32 level)
{
    return std::max(size >> level, 1u);
}

StencilFace replace_stencil(u8 value, u8 write_mask)
{
    return {.pass = StencilOp::replace, .reference = value, .write_mask = write_mask};
}

TextureTarget view_target(TextureTarget target)
{
    if (target == TextureTarget::tex_1d || target == TextureTarget::tex_1d_array)
        return TextureTarget::tex_1d_array;
    return target == TextureTarget::tex_3d ? target : TextureTarget::tex_2d_array;
}

BlitKey describe_blit(const Blit& blit, Aspect aspect)
{
    const TextureDesc &source = blit.source.texture->desc, &destination = blit.destination.texture->desc;
    BlitKey key{.aspect = aspect};
    key.source_kind = number_kind(plane_format(blit.source.format, aspect));
    key.destination_kind = number_kind(plane_format(blit.destination.format, aspect));
    if (source.samples > 1) {
        key.dim = nir::TextureDim::multisample;
        key.per_sample = destination.samples == source.samples;
        if (!key.per_sample && aspect == Aspect::color && key.source_kind == nir::NumberKind::float_)
            key.averaged_samples = source.samples;
    } else if (view_target(source.target) != TextureTarget::tex_2d_array) {
        key.dim = source.target == TextureTarget::tex_3d ? nir::TextureDim::d3 : nir::TextureDim::d1;
    }
    key.filtered = blit.filter == Filter::linear && aspect == Aspect::color && source.samples == 1 &&
                   key.source_kind == nir::NumberKind::float_;
    return key;
}

} // namespace

Rect written_rect(const Blit& blit)
{
    const auto overlap = [](i64 start, i64 size, i64 clip_start, i64 clip_size) {
        const i64 low = std::max(std::min(start, start + size), clip_start);
        const i64 high = std::min(std::max(start, start + size), clip_start + clip_size);
        return std::pair(static_cast<i32>(low), static_cast<u32>(std::max<i64>(high - low, 0)));
    };
    const Box& box = blit.destination.box;
    const auto [x, width] = overlap(box.x, box.width, blit.clip.x, blit.clip.width);
    const auto [y, height] = overlap(box.y, box.height, blit.clip.y, blit.clip.height);
    return {x, y, width, height};
}

Blitter::Blitter(Screen& screen, Context& context, bool stencil_export)
    : screen_(screen), context_(context), stencil_export_(stencil_export)
{
}

void Blitter::reset(const Framebuffer& framebuffer, const Rect& rect)
{
    state_.framebuffer = framebuffer;
    state_.viewport = {0, 0, static_cast<float>(framebuffer.width), static_cast<float>(framebuffer.height)};
    state_.scissor = rect;
    state_.depth_stencil = {.depth_func = CompareFunc::always};
    state_.blend = {};
}

Program* Blitter::make_program(std::unique_ptr<Program>& cached, FunctionRef<nir::Shader()> fragment_shader)
{
    if (!cached) {
        ProgramDesc desc;
        desc.shaders[nir::Stage::vertex] = std::make_shared<nir::Shader>(build_covering_triangle());
        desc.shaders[nir::Stage::fragment] = std::make_shared<nir::Shader>(fragment_shader());
        cached = screen_.create_program(std::move(desc));
    }
    return cached.get();
}

void Blitter::draw()
{
    context_.draw(state_, Dirty::all, {.count = 3});
}

void Blitter::clear(const Framebuffer& framebuffer, const Clear& clear)
{
    ClearKey key{.depth = clear.depth.has_value()};
    for (u32 target = 0; target < max_color_targets; ++target) {
        if (framebuffer.colors[target] && clear.color_masks[target]) {
            key.targets |= 1 << target;
            key.kinds[target] = number_kind(framebuffer.colors[target]->desc.format);
        }
    }
    const ClearConstants constants{clear.colors, clear.depth.value_or(0)};
    state_.stages[nir::Stage::fragment].constants = std::as_bytes(std::span(&constants, 1));
    state_.program = make_program(clear_programs_[key], [&] { return build_clear_shader(key); });

    // Layer by layer, since not every device lets a vertex shader choose one.
    for (u32 layer = 0; layer < framebuffer.layers; ++layer) {
        Framebuffer single = framebuffer;
        std::vector<std::unique_ptr<Surface>> surfaces;
        const auto select_layer = [&](Surface*& surface) {
            if (!surface || framebuffer.layers == 1)
                return;
            const SurfaceDesc desc{surface->desc.format, surface->desc.level, surface->desc.first_layer + layer};
            surface = surfaces.emplace_back(screen_.create_surface(surface->texture, desc)).get();
        };
        std::ranges::for_each(single.colors, select_layer);
        select_layer(single.depth_stencil);
        single.layers = 1;

        reset(single, clear.rect);
        for (const u32 target : SetBits(key.targets))
            state_.blend.targets[target].write_mask = clear.color_masks[target];
        DepthStencil& tests = state_.depth_stencil;
        tests.depth_test = tests.depth_write = key.depth;
        tests.stencil_test = clear.stencil_mask != 0;
        tests.front = tests.back = replace_stencil(clear.stencil, clear.stencil_mask);
        draw();
    }
}

void Blitter::blit(const Blit& blit)
{
    const Rect rect = written_rect(blit);
    if (!rect.width || !rect.height)
        return;
    for (const Aspect aspect : {Aspect::color, Aspect::depth, Aspect::stencil}) {
        if (has_any(blit.aspects, aspect))
            blit_aspect(blit, aspect, rect);
    }
}

void Blitter::blit_aspect(const Blit& blit, Aspect aspect, const Rect& rect)
{
    const BlitImage &source = blit.source, &destination = blit.destination;
    const TextureDesc &from = source.texture->desc, &to = destination.texture->desc;
    const bool from_3d = from.target == TextureTarget::tex_3d;
    BlitKey key = describe_blit(blit, aspect);
    key.filtered &= has_any(screen_.format_uses(source.format), FormatUse::filter);
    key.discards_by_bit = aspect == Aspect::stencil && !stencil_export_;

    const auto view = screen_.create_view(source.texture->shared_from_this(),
                                          {view_target(from.target), source.format, aspect,
                                           aspect == Aspect::color ? blit.swizzle : identity_swizzle, source.level, 1,
                                           0, from_3d ? 1 : from.depth});
    const Filter filter = key.filtered ? Filter::linear : Filter::nearest;
    const auto sampler = screen_.create_sampler(
        {filter, filter, MipFilter::none, {Wrap::clamp_to_edge, Wrap::clamp_to_edge, Wrap::clamp_to_edge}});

    // Relative to the written rectangle, where floats are exact enough however far the boxes reach.
    const double scale_x = static_cast<double>(source.box.width) / destination.box.width;
    const double scale_y = static_cast<double>(source.box.height) / destination.box.height;
    BlitConstants constants{
        .origin = {static_cast<float>(rect.x), static_cast<float>(rect.y)},
        .scale = {static_cast<float>(scale_x), static_cast<float>(scale_y)},
        .start = {static_cast<float>(source.box.x + (static_cast<double>(rect.x) - destination.box.x) * scale_x),
                  static_cast<float>(source.box.y + (static_cast<double>(rect.y) - destination.box.y) * scale_y)},
        .size = {static_cast<float>(minify(from.width, source.level)),
                 static_cast<float>(minify(from.height, source.level)),
                 static_cast<float>(from_3d ? minify(from.depth, source.level) : from.depth)},
    };
    StageBindings& bindings = state_.stages[nir::Stage::fragment];
    bindings.constants = std::as_bytes(std::span(&constants, 1));
    bindings.textures[0] = {view.get(), sampler.get()};
    state_.program = make_program(blit_programs_[key], [&] { return build_blit_shader(key); });

    for (i32 slice = 0; slice < destination.box.depth; ++slice) {
        const auto surface = screen_.create_surface(
            destination.texture->shared_from_this(),
            {destination.format, destination.level, static_cast<u32>(destination.box.z + slice)});
        Framebuffer framebuffer{.width = minify(to.width, destination.level),
                                .height = minify(to.height, destination.level),
                                .samples = to.samples};
        (aspect == Aspect::color ? framebuffer.colors[0] : framebuffer.depth_stencil) = surface.get();
        reset(framebuffer, rect);
        DepthStencil& tests = state_.depth_stencil;
        tests.depth_test = tests.depth_write = aspect == Aspect::depth;
        tests.stencil_test = aspect == Aspect::stencil;
        tests.front = tests.back = replace_stencil(0, 0xff);
        constants.start[2] = source.box.z + (slice + 0.5f) * source.box.depth / destination.box.depth;
        if (key.discards_by_bit)
            draw_stencil_bits(constants);
        else
            draw();
    }
}

void Blitter::draw_stencil_bits(BlitConstants& constants)
{
    context_.clear(state_.framebuffer, {.stencil_mask = 0xff, .rect = state_.scissor});
    for (constants.stencil_bit = 1; constants.stencil_bit <= 0x80; constants.stencil_bit *= 2) {
        state_.depth_stencil.front = state_.depth_stencil.back = replace_stencil(0xff, constants.stencil_bit);
        draw();
    }
}

} // namespace eka::pipe
