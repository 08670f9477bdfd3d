#pragma once

#include "state_tracker/images/images.h"
#include "state_tracker/images/texture.h"

namespace eka::gl {

struct Renderbuffer : Object {
    Image image;
    u32 empty_samples = 0; // What an image without pixels reports.
    bool was_attached = false;
};

// Colour attachments come first. A window's buffers are renderbuffers without names.
constexpr u32 depth_attachment = max_draw_buffers, stencil_attachment = depth_attachment + 1;
constexpr u32 attachment_count = stencil_attachment + 1;
constexpr u32 window_front = 0, window_back = 1;

struct Attachment {
    bool operator==(const Attachment&) const = default;
    explicit operator bool() const { return texture || renderbuffer; }
    const Image& image() const { return texture ? texture->image(face, level) : renderbuffer->image; }
    // Only in a complete framebuffer.
    Image& writable_image() const { return texture ? texture->defined_image(face, level) : renderbuffer->image; }

    Ref<Texture> texture;
    Ref<Renderbuffer> renderbuffer;
    u32 face = 0, level = 0, layer = 0;
    bool layered = false;
};

// What stands in for the properties of attachments where there are none.
struct FramebufferDefaults {
    u32 width = 0, height = 0, layers = 0, samples = 0;
    u32 fixed_sample_locations = false;
};

class Framebuffer : public Object {
public:
    bool is_window() const { return name == 0; }
    // After changing any of the public members.
    void invalidate(Context& ctx);
    void attach(Context& ctx, u32 point, const Attachment& attachment);
    // Removes the texture or renderbuffer wherever it is attached.
    void detach(Context& ctx, const Object& object);

    // GL_FRAMEBUFFER_COMPLETE, or why not. The answers below hold once this has been called.
    GLenum status(Context& ctx);
    void require_complete(Context& ctx);
    u32 width() const { return packed_.width; }
    u32 height() const { return packed_.height; }
    u32 samples() const { return packed_.samples > 1 ? packed_.samples : 0; }
    const DrawTargets& targets() const { return targets_; }
    // Null where there is none. For colour this is the read buffer.
    const Attachment* source(Aspect aspect) const;
    const Attachment* color_target(u32 index) const;
    // The device's view of a complete framebuffer.
    const pipe::Framebuffer& pack(Context& ctx);

    // For writes that do not go through pack(), which does the same: the front buffer may need showing.
    void note_drawing(Context& ctx) const;

    // The attachments that a draw or read buffer's name selects, as a mask.
    u32 attachments_named(GLenum buffer) const;

    std::array<Attachment, attachment_count> attachments;
    std::array<GLenum, max_draw_buffers> draw_buffers = {GL_COLOR_ATTACHMENT0};
    GLenum read_buffer = GL_COLOR_ATTACHMENT0;
    FramebufferDefaults defaults;
    Drawable* drawable = nullptr;
    u32 drawable_generation = 0;

private:
    GLenum check(Context& ctx);
    void adopt_window_buffers(Context& ctx);
    void find_targets();
    pipe::Surface* surface(Context& ctx, u32 attachment, bool encodes_srgb);

    bool checked_ = false;
    u32 checked_generation_ = 0;
    GLenum status_ = GL_NONE;
    DrawTargets targets_;
    std::array<i8, max_draw_buffers> color_targets_{}; // The attachment of each, or -1.
    std::optional<bool> packed_srgb_;
    pipe::Framebuffer packed_;
    std::array<std::array<std::unique_ptr<pipe::Surface>, 2>, attachment_count> surfaces_; // Linear and sRGB.
};

// After the storage of anything attached has changed.
void invalidate_framebuffers(Context& ctx);

// The part of a complete draw framebuffer that the scissor test lets through.
pipe::Rect writable_rect(const Context& ctx, const Framebuffer& framebuffer);

// The part of a rectangle within another; corners are 64-bit so that x + width cannot wrap.
pipe::Rect clip_rect(i64 x0, i64 y0, i64 x1, i64 y1, const pipe::Rect& bounds);

} // namespace eka::gl
