#include "state_tracker/images/texture.h"

#include "state_tracker/images/image_state.h"

#include <algorithm>

namespace eka::gl {
namespace {

SamplerParameters initial_sampler(const TextureTarget& target)
{
    if (target.has_mipmaps() || target.dim == nir::TextureDim::buffer)
        return {};
    const GLenum filter = target.is_multisample() ? GL_NEAREST : GL_LINEAR;
    return {.min_filter = filter, .mag_filter = filter, .wrap = {GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE}};
}

} // namespace

Texture::Texture(const Context& ctx, const TextureTarget& of)
    : target(of), sampler(initial_sampler(of)),
      buffer_format(&internal_format(ctx.is_compatibility() ? GL_LUMINANCE8 : GL_R8))
{
    if (ctx.is_compatibility())
        parameters.depth_mode = GL_LUMINANCE;
}

const Image& Texture::image(u32 face, u32 level) const
{
    static const Image undefined;
    const u64 position = u64{level} * target.faces() + face;
    return position < images_.size() ? images_[position] : undefined;
}

Image& Texture::image_slot(u32 face, u32 level)
{
    images_.resize(std::max<std::size_t>(images_.size(), (level + 1) * target.faces()));
    return defined_image(face, level);
}

bool Texture::fits_chain(u32 level, const Image& image) const
{
    if (!chain_ || level < chain_level_ || level - chain_level_ >= chain_->desc.levels)
        return false;
    const pipe::TextureDesc& desc = chain_->desc;
    return desc.format == image.stored &&
           image.size == target.minify({desc.width, desc.height, desc.depth / target.faces()}, level - chain_level_);
}

std::shared_ptr<pipe::Texture> Texture::allocate(Context& ctx, const Image& first, u32 levels, u32 samples) const
{
    return ctx.screen.create_texture({target.storage, first.stored, first.size.width, first.size.height,
                                      first.size.depth * target.faces(), levels, samples});
}

void Texture::define_image(Context& ctx, u32 face, u32 level, Image image, u32 samples)
{
    Image& slot = image_slot(face, level);
    if (image.size.empty()) {
        // Nothing to store.
    } else if (fits_chain(level, image) && chain_->desc.samples == samples) {
        image.storage = chain_;
        image.level = level - chain_level_;
        image.layer = face;
    } else if (!chain_ || level <= std::max(parameters.base_level, chain_level_)) {
        // Guess that the other levels will follow, unless the filter says that they would go unused.
        const bool expect_mipmaps = sampler.parameters().uses_mipmaps() || parameters.generate_mipmap || level > 0;
        const bool is_depth = image.format->aspects() != Aspect::color;
        image.storage = allocate(ctx, image, expect_mipmaps && !is_depth ? target.level_count(image.size) : 1, samples);
        image.layer = face;
        chain_ = image.storage;
        chain_level_ = level;
    } else {
        image.storage = target.faces() == 1 ? allocate(ctx, image, 1, samples)
                                            : create_image(ctx, *image.format, image.size).storage;
    }

    // Programs stream video by defining the same image again and again; that keeps every view.
    const bool is_same = slot.storage == image.storage && slot.format == image.format && slot.size == image.size &&
                         slot.fixed_sample_locations == image.fixed_sample_locations;
    slot = std::move(image);
    if (!is_same)
        images_changed(ctx);
}

void Texture::describe_only(u32 level, const Image& image)
{
    image_slot(0, level) = image;
}

void Texture::define_immutable(Context& ctx, u32 levels, const Image& base, u32 samples)
{
    std::vector<Image> images(std::size_t{levels} * target.faces(), base);
    chain_ = allocate(ctx, base, levels, samples);
    chain_level_ = 0;
    for (u32 i = 0; i < images.size(); ++i) {
        images[i].storage = chain_;
        images[i].level = i / target.faces();
        images[i].layer = i % target.faces();
        images[i].size = target.minify(base.size, images[i].level);
    }
    images_ = std::move(images);
    immutable_levels = levels;
    images_changed(ctx);
}

void Texture::define_mipmaps(Context& ctx, LevelRange levels)
{
    if (immutable_levels)
        return;
    Image next = image(0, levels.first);
    const Extent base_size = next.size;
    next.blocks = nullptr;
    next.size = target.minify(base_size, levels.last - levels.first);
    if (!fits_chain(levels.last, next) || !fits_chain(levels.first, image(0, levels.first))) {
        chain_ = allocate(ctx, image(0, levels.first), levels.last - levels.first + 1, 1);
        chain_level_ = levels.first;
    }
    move_into_chain(ctx, {levels.first, levels.first});
    for (u32 level = levels.first + 1; level <= levels.last; ++level) {
        next.size = target.minify(base_size, level - levels.first);
        for (u32 face = 0; face < target.faces(); ++face)
            define_image(ctx, face, level, next);
    }
}

void Texture::attach_buffer(Context& ctx, const BufferBinding& range, const InternalFormat& format)
{
    source = range;
    buffer_format = &format;
    if (source.buffer)
        source.buffer->backs_texture = true;
    invalidate_sampling(ctx);
}

void Texture::set_parameters(Context& ctx, const TextureParameters& changed)
{
    if (changed == parameters)
        return;
    parameters = changed;
    invalidate_sampling(ctx);
}

LevelRange Texture::level_range() const
{
    u32 first = parameters.base_level;
    u32 limit = parameters.max_level;
    if (immutable_levels) {
        first = std::min(first, immutable_levels - 1);
        limit = std::clamp(limit, first, immutable_levels - 1);
    }
    const Image& base = image(0, first);
    return {first, base.storage ? std::min(limit, first + target.level_count(base.size) - 1) : first};
}

bool Texture::faces_match(u32 level) const
{
    const Image& first = image(0, level);
    for (u32 face = 1; face < target.faces(); ++face) {
        if (image(face, level).format != first.format || image(face, level).size != first.size)
            return false;
    }
    return first.storage != nullptr;
}

bool Texture::is_mipmap_complete(LevelRange levels) const
{
    const Image& base = image(0, levels.first);
    for (u32 level = levels.first + 1; level <= levels.last; ++level) {
        const Image& next = image(0, level);
        if (!faces_match(level) || next.format != base.format ||
            next.size != target.minify(base.size, level - levels.first))
            return false;
    }
    return levels.first <= levels.last;
}

void Texture::move_into_chain(Context& ctx, LevelRange levels)
{
    for (u32 level = levels.first; level <= levels.last; ++level) {
        for (u32 face = 0; face < target.faces(); ++face) {
            Image& moved = defined_image(face, level);
            if (moved.storage == chain_)
                continue;
            const pipe::Box box = box_at(0, 0, static_cast<i32>(face), moved.size);
            ctx.pipe->copy_texture({chain_.get(), level - chain_level_, box},
                                   moved.region(box_at(0, 0, 0, moved.size)));
            moved.storage = chain_;
            moved.level = level - chain_level_;
            moved.layer = face;
            images_changed(ctx);
        }
    }
}

void Texture::gather(Context& ctx, LevelRange levels)
{
    const Image& base = image(0, levels.first);
    bool gathered = base.storage->desc.target == target.storage;
    for (u32 i = levels.first * target.faces(); i < (levels.last + 1) * target.faces(); ++i)
        gathered &= images_[i].storage == base.storage;
    if (gathered)
        return;
    if (!fits_chain(levels.first, base) || !fits_chain(levels.last, image(0, levels.last))) {
        chain_ = allocate(ctx, base, levels.last - levels.first + 1, 1);
        chain_level_ = levels.first;
    }
    move_into_chain(ctx, levels);
}

void Texture::images_changed(Context& ctx)
{
    invalidate_sampling(ctx);
    if (was_attached)
        invalidate_framebuffers(ctx);
}

void Texture::invalidate_sampling(Context& ctx)
{
    if (sampling_is_valid_.exchange(false))
        ctx.mark_shared(Dirty::textures);
}

} // namespace eka::gl
