#include "winsys/surface.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace eka::winsys {

Surface::Surface(pipe::Screen& screen, const gl::Visual& description, u32 pbuffer_width, u32 pbuffer_height)
    : screen_(screen)
{
    visual = description;
    if (std::max(pbuffer_width, pbuffer_height) > screen.caps.max_framebuffer_size)
        throw std::bad_alloc();
    allocate(pbuffer_width, pbuffer_height);
}

Surface::Surface(pipe::Screen& screen, const gl::Visual& description, std::unique_ptr<X11Target> target)
    : screen_(screen), target_(std::move(target))
{
    visual = description;
}

std::shared_ptr<pipe::Texture> Surface::create_texture(Format format, u32 samples) const
{
    return screen_.create_texture(
        {.format = format, .width = std::max(width, 1u), .height = std::max(height, 1u), .samples = samples});
}

void Surface::allocate(u32 new_width, u32 new_height)
{
    const auto old_size = std::pair(std::exchange(width, new_width), std::exchange(height, new_height));
    try {
        auto new_back = visual.double_buffered ? create_texture(visual.color, visual.samples) : nullptr;
        auto new_front = front || !visual.double_buffered ? create_texture(visual.color, visual.samples) : nullptr;
        auto new_resolved = visual.samples > 1 ? create_texture(visual.color, 1) : nullptr;
        if (visual.depth_stencil != Format::none)
            depth_stencil = create_texture(visual.depth_stencil, visual.samples);
        back = std::move(new_back);
        front = std::move(new_front);
        resolved_ = std::move(new_resolved);
    } catch (const std::bad_alloc&) {
        std::tie(width, height) = old_size;
        throw;
    }
    shown_.clear();
    ++generation;
}

void Surface::update()
{
    if (!target_ || (generation && !target_->is_window))
        return;
    const X11Geometry geometry = target_->geometry().value_or(X11Geometry{width, height, depth_});
    const u32 limit = screen_.caps.max_framebuffer_size;
    const u32 new_width = std::clamp(geometry.width, 1u, limit), new_height = std::clamp(geometry.height, 1u, limit);
    depth_ = geometry.depth;
    if (new_width != width || new_height != height)
        allocate(new_width, new_height);
}

std::pair<u32, u32> Surface::query_size() const
{
    const auto geometry = target_ ? target_->geometry() : std::nullopt;
    return geometry ? std::pair(geometry->width, geometry->height) : std::pair(width, height);
}

pipe::TextureRegion Surface::whole(pipe::Texture& texture) const
{
    return {&texture, 0, {.width = static_cast<i32>(width), .height = static_cast<i32>(height)}};
}

void Surface::copy(pipe::Context& pipe, pipe::Texture& destination, pipe::Texture& source) const
{
    const pipe::Box box = whole(source).box;
    pipe.blit({{&source, visual.color, 0, box}, {&destination, visual.color, 0, box}, {0, 0, width, height}});
}

std::size_t Surface::pitch() const
{
    return align_up<std::size_t>(std::size_t{width} * layout_of(visual.color).bytes, 4);
}

void Surface::download(pipe::Context& pipe, pipe::Texture& texture, std::vector<std::byte>& pixels)
{
    if (resolved_)
        copy(pipe, *resolved_, texture);
    pixels.resize(pitch() * height);
    pipe.read_texture(whole(resolved_ ? *resolved_ : texture), Aspect::color, [&](pipe::MappedImage image) {
        for (u32 y = 0; y < height; ++y)
            std::memcpy(&pixels[(height - 1 - y) * pitch()], image.data + y * image.row_pitch,
                        std::size_t{width} * layout_of(visual.color).bytes);
    });
}

void Surface::upload(pipe::Context& pipe, pipe::Texture& texture, std::span<const std::byte> pixels)
{
    if (pixels.empty() || pixels.size() != pitch() * height)
        return;
    pipe.write_texture(whole(resolved_ ? *resolved_ : texture), Aspect::color, [&](pipe::MappedImage image) {
        for (u32 y = 0; y < height; ++y)
            std::memcpy(image.data + y * image.row_pitch, &pixels[(height - 1 - y) * pitch()],
                        std::size_t{width} * layout_of(visual.color).bytes);
    });
    if (resolved_)
        copy(pipe, texture, *resolved_);
}

void Surface::present(pipe::Context& pipe, pipe::Texture& texture)
{
    if (!target_)
        return;
    download(pipe, texture, shown_);
    target_->put(shown_, {width, height, depth_});
}

void Surface::require_front(pipe::Context& pipe)
{
    if (front)
        return;
    front = create_texture(visual.color, visual.samples);
    ++generation;
    upload(pipe, *front, shown_);
}

void Surface::swap(pipe::Context& pipe)
{
    if (back && (!target_ || target_->is_window)) {
        if (front)
            copy(pipe, *front, *back);
        present(pipe, *back);
    }
    pipe.flush();
    update();
}

void Surface::load_pixmap(pipe::Context& pipe)
{
    if (!target_ || target_->is_window || !front)
        return;
    const std::vector<std::byte> pixels = target_->get({width, height, depth_});
    if (pixels != shown_)
        upload(pipe, *front, pixels);
}

void Surface::copy_to(pipe::Context& pipe, X11Target& pixmap, const X11Geometry& geometry)
{
    std::vector<std::byte> pixels;
    download(pipe, back ? *back : *front, pixels);
    pixmap.put(pixels, geometry);
}

} // namespace eka::winsys
