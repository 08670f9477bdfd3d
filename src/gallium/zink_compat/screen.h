#pragma once

#include "gallium/auxiliary/work_queue.h"
#include "gallium/pipe/screen.h"
#include "gallium/zink_compat/pipeline_cache.h"
#include "gallium/zink_compat/resources.h"

namespace eka::zink {

class Screen final : public pipe::Screen {
public:
    explicit Screen(const Options& options);
    ~Screen() override;

    pipe::FormatUse format_uses(Format format) const override { return formats_[static_cast<u32>(format)].uses; }
    u32 sample_counts(Format format) const override { return formats_[static_cast<u32>(format)].sample_counts; }
    std::array<float, 2> sample_position(u32 samples, u32 index) const override;
    bool supports(pipe::VertexFormat format) const override;
    u64 timestamp() override;
    void quiesce() override;

    std::unique_ptr<pipe::Context> create_context() override;
    std::shared_ptr<pipe::Buffer> create_buffer(u64 size, pipe::BufferUsage usage) override;
    std::shared_ptr<pipe::Texture> create_texture(const pipe::TextureDesc& desc) override;
    std::unique_ptr<pipe::TextureView> create_view(std::shared_ptr<pipe::Texture> texture,
                                                   const pipe::ViewDesc& desc) override;
    std::unique_ptr<pipe::TextureView> create_buffer_view(std::shared_ptr<pipe::Buffer> buffer, Format format,
                                                          u64 offset, u64 size) override;
    std::unique_ptr<pipe::Surface> create_surface(std::shared_ptr<pipe::Texture> texture,
                                                  const pipe::SurfaceDesc& desc) override;
    std::shared_ptr<pipe::Sampler> create_sampler(const pipe::SamplerDesc& desc) override;
    std::unique_ptr<pipe::Program> create_program(pipe::ProgramDesc desc) override;

    VkFormatFeatureFlags format_features(Format format) const { return formats_[static_cast<u32>(format)].features; }
    // Before giving up, these wait for the device and free what it was holding.
    Allocation allocate_buffer(u64 size, Placement placement);
    Allocation allocate_image(VkImage image);

    Device device;
    Memory memory{device};
    Lifetimes lifetimes{device};
    PipelineCache pipelines{device};
    pipe::WorkQueue workers;

private:
    struct FormatSupport {
        VkFormatFeatureFlags features = 0;
        pipe::FormatUse uses = pipe::FormatUse::none;
        u32 sample_counts = 1;
    };
    struct SamplerCache;

    FormatSupport query_format(Format format) const;
    Allocation allocate(FunctionRef<std::optional<Allocation>()> attempt);

    std::array<FormatSupport, format_count> formats_;
    std::array<bool, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32> vertex_formats_{};
    std::unique_ptr<SamplerCache> samplers_;
};

} // namespace eka::zink
