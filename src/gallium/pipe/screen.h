// A device. Its functions may be called from any thread, and throw std::bad_alloc when memory runs out.
#pragma once

#include "gallium/pipe/context.h"
#include "nir_core/compiler_options.h"

#include <string>

namespace eka::pipe {

struct Capabilities {
    std::string renderer; // Starts with the driver's name.
    u32 max_texture_size = 0;
    u32 max_3d_texture_size = 0;
    u32 max_cube_size = 0;
    u32 max_array_layers = 0;
    u32 max_texel_buffer_elements = 0;
    u32 max_framebuffer_size = 0;
    u32 max_viewport_size = 0;
    u32 subpixel_bits = 0;
    u32 uniform_buffer_alignment = 0;
    u32 storage_buffer_alignment = 0;
    u32 texel_buffer_alignment = 0;
    u32 timestamp_bits = 0;
    u64 max_buffer_size = 0;
    float max_lod_bias = 0;
    float max_anisotropy = 1;
    float max_point_size = 1;
    float max_line_width = 1;
};

class Screen : public Object {
public:
    Capabilities caps;
    nir::CompilerOptions compiler;

    virtual FormatUse format_uses(Format format) const = 0;
    // Bit n is set when a texture with n samples can be rendered to and sampled; n is a power of two, so 1 | 4.
    virtual u32 sample_counts(Format format) const = 0;
    // The standard position of a sample within its pixel.
    virtual std::array<float, 2> sample_position(u32 samples, u32 index) const = 0;
    virtual bool supports(VertexFormat format) const = 0;
    virtual u64 timestamp() = 0;
    // For a process that is exiting: waits for the device and ends the driver's threads. The screen stays usable.
    virtual void quiesce() = 0;

    virtual std::unique_ptr<Context> create_context() = 0;
    virtual std::shared_ptr<Buffer> create_buffer(u64 size, BufferUsage usage) = 0;
    virtual std::shared_ptr<Texture> create_texture(const TextureDesc& desc) = 0;
    virtual std::unique_ptr<TextureView> create_view(std::shared_ptr<Texture> texture, const ViewDesc& desc) = 0;
    virtual std::unique_ptr<TextureView> create_buffer_view(std::shared_ptr<Buffer> buffer, Format format, u64 offset,
                                                            u64 size) = 0;
    virtual std::unique_ptr<Surface> create_surface(std::shared_ptr<Texture> texture, const SurfaceDesc& desc) = 0;
    // Equal descriptions share one device sampler.
    virtual std::shared_ptr<Sampler> create_sampler(const SamplerDesc& desc) = 0;
    virtual std::unique_ptr<Program> create_program(ProgramDesc desc) = 0;
};

} // namespace eka::pipe
