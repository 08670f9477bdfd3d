// A window, pixmap or pbuffer. It presents by copy, which needs nothing of the driver but reading a texture.
#pragma once

#include "gallium/pipe/screen.h"
#include "state_tracker/images/drawable.h"
#include "winsys/x11.h"

namespace eka::winsys {

class Surface final : public gl::Drawable {
public:
    // A pbuffer. It is allocated at once, so that a lack of memory is reported at its creation.
    Surface(pipe::Screen& screen, const gl::Visual& description, u32 pbuffer_width, u32 pbuffer_height);
    Surface(pipe::Screen& screen, const gl::Visual& description, std::unique_ptr<X11Target> target);

    void update() override;
    void require_front(pipe::Context& pipe) override;
    void present_front(pipe::Context& pipe) override { present(pipe, *front); }

    // The back buffer keeps its contents.
    void swap(pipe::Context& pipe);
    // Takes in what X has drawn to a pixmap.
    void load_pixmap(pipe::Context& pipe);
    void copy_to(pipe::Context& pipe, X11Target& pixmap, const X11Geometry& geometry);
    // The present size, which the buffers take at the next update.
    std::pair<u32, u32> query_size() const;
    X11Target* target() const { return target_.get(); }

private:
    void allocate(u32 new_width, u32 new_height);
    std::shared_ptr<pipe::Texture> create_texture(Format format, u32 samples) const;
    pipe::TextureRegion whole(pipe::Texture& texture) const;
    void copy(pipe::Context& pipe, pipe::Texture& destination, pipe::Texture& source) const;
    std::size_t pitch() const;
    void download(pipe::Context& pipe, pipe::Texture& texture, std::vector<std::byte>& pixels);
    void upload(pipe::Context& pipe, pipe::Texture& texture, std::span<const std::byte> pixels);
    void present(pipe::Context& pipe, pipe::Texture& texture);

    pipe::Screen& screen_;
    std::unique_ptr<X11Target> target_;
    u8 depth_ = 0;
    std::shared_ptr<pipe::Texture> resolved_; // Single-sampled, where the buffers are not.
    std::vector<std::byte> shown_;            // What was last sent to the window.
};

} // namespace eka::winsys
