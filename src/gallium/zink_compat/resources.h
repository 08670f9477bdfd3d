// Buffers, textures, their views, and samplers. Every image stays in the general layout, which any context can rely
// on and which allows a texture to be sampled at one level while another is drawn to.
#pragma once

#include "gallium/pipe/resource.h"
#include "gallium/zink_compat/memory.h"

namespace eka::zink {

class Screen;

struct Buffer final : pipe::Buffer {
    // The contents are undefined.
    Buffer(Screen& owner, u64 bytes, Placement where);
    ~Buffer() override;

    // Sends the present storage to be freed after its uses, and takes `next`.
    void replace_storage(const Allocation& next);

    Allocation storage;
    Uses uses;           // Of the present storage.
    u64 written_end = 0; // Nothing from here on has been written, so nothing can depend on it.
    u32 generation = 0;  // Counts renamings.
    std::atomic<u32> maps = 0;
    const SizeClass size_class;
    const Placement placement;
    Screen& screen;
    // Stands in for a range that was mapped while the device still used it.
    std::unique_ptr<Buffer> mapped_copy;
};

struct Texture final : pipe::Texture {
    Texture(Screen& owner, const pipe::TextureDesc& description);
    ~Texture() override;

    bool is_3d() const { return desc.target == pipe::TextureTarget::tex_3d; }
    VkExtent3D extent(u32 level) const;

    Uses uses;
    std::atomic<bool> initialized = false; // The first context to use it gives it a layout.
    VkImage image = VK_NULL_HANDLE;
    VkImageUsageFlags usage = 0;
    Allocation storage;
    Screen& screen;
};

// A binding's kind says which of the two kinds of view it holds.
struct ImageView final : pipe::TextureView {
    ImageView(std::shared_ptr<Texture> of, const pipe::ViewDesc& desc);
    ~ImageView() override;

    std::shared_ptr<Texture> texture;
    VkImageView handle;
    bool filterable;
};

class BufferView final : public pipe::TextureView {
public:
    BufferView(std::shared_ptr<Buffer> of, Format format, u64 offset, u64 size);
    ~BufferView() override { retire(); }

    // For the buffer's present storage. Null when the range is empty.
    VkBufferView handle();

    const std::shared_ptr<Buffer> buffer;
    Uses uses;

private:
    void retire();

    Format format_;
    u64 offset_, size_;
    VkBufferView handle_ = VK_NULL_HANDLE;
    u32 generation_ = 0;
};

struct Surface final : pipe::Surface {
    Surface(std::shared_ptr<pipe::Texture> of, const pipe::SurfaceDesc& description);
    ~Surface() override;

    Texture& image() const { return static_cast<Texture&>(*texture); }

    VkImageView handle;
};

struct Sampler final : pipe::Sampler {
    Sampler(Screen& owner, const pipe::SamplerDesc& desc);
    ~Sampler() override;

    // For a format that the device cannot filter.
    VkSampler unfiltered();

    VkSampler handle;
    Uses uses;
    Screen& screen;

private:
    pipe::SamplerDesc desc_;
    std::once_flag made_unfiltered_;
    VkSampler unfiltered_ = VK_NULL_HANDLE;
};

} // namespace eka::zink
