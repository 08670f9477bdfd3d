#include "gallium/zink_compat/screen.h"

#include "gallium/zink_compat/context.h"
#include "gallium/zink_compat/formats.h"
#include "gallium/zink_compat/zink_compat.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace eka::zink {
namespace {

pipe::Capabilities describe_device(const Device& device)
{
    const VkPhysicalDeviceLimits& limits = device.limits;
    const VkPhysicalDeviceFeatures& features = device.features.core;
    const u32 renderable = std::min(limits.maxFramebufferWidth, limits.maxFramebufferHeight);
    return {
        .renderer = std::string("zink_compat (") + device.adapter.properties.deviceName + ")",
        .max_texture_size = std::min({limits.maxImageDimension1D, limits.maxImageDimension2D, renderable}),
        // Every slice must be reachable as a layer, to be drawn to.
        .max_3d_texture_size = std::min(limits.maxImageDimension3D, limits.maxImageArrayLayers),
        .max_cube_size = std::min(limits.maxImageDimensionCube, renderable),
        .max_array_layers = limits.maxImageArrayLayers,
        .max_texel_buffer_elements = limits.maxTexelBufferElements,
        .max_framebuffer_size = renderable,
        .max_viewport_size = std::min(limits.maxViewportDimensions[0], limits.maxViewportDimensions[1]),
        .subpixel_bits = limits.subPixelPrecisionBits,
        .uniform_buffer_alignment = std::max<u32>(limits.minUniformBufferOffsetAlignment, 16),
        .storage_buffer_alignment = static_cast<u32>(limits.minStorageBufferOffsetAlignment),
        .texel_buffer_alignment = static_cast<u32>(limits.minTexelBufferOffsetAlignment),
        .timestamp_bits = device.adapter.timestamp_bits,
        .max_buffer_size = std::min<u64>(device.adapter.max_allocation_size, u64{1} << 31),
        .max_lod_bias = limits.maxSamplerLodBias,
        .max_anisotropy = features.samplerAnisotropy ? limits.maxSamplerAnisotropy : 1,
        .max_point_size = features.largePoints ? limits.pointSizeRange[1] : 1,
        .max_line_width = features.wideLines ? limits.lineWidthRange[1] : 1,
    };
}

void fit_limits(nir::Limits& limits, const Device& device)
{
    const VkPhysicalDeviceLimits& offered = device.limits;
    const auto lower = [](u32& limit, std::initializer_list<u32> bounds) { limit = std::min(limit, std::min(bounds)); };
    for (nir::StageLimits& stage : limits.stages) {
        lower(stage.uniform_blocks, {offered.maxPerStageDescriptorUniformBuffers - 1});
        lower(stage.textures, {offered.maxPerStageDescriptorSamplers, offered.maxPerStageDescriptorSampledImages});
        lower(stage.atomic_counter_buffers, {offered.maxPerStageDescriptorStorageBuffers / 2});
        lower(stage.storage_blocks, {offered.maxPerStageDescriptorStorageBuffers / 2});
    }
    if (!device.features.core.vertexPipelineStoresAndAtomics) {
        for (const nir::Stage name : {nir::Stage::vertex, nir::Stage::geometry}) {
            nir::StageLimits& stage = limits.stages[name];
            stage.atomic_counters = stage.atomic_counter_buffers = stage.storage_blocks = stage.images = 0;
        }
    }
    // Vulkan counts the position, and the point size that is always written.
    lower(limits.stages[nir::Stage::vertex].output_components, {std::max(offered.maxVertexOutputComponents - 4, 64u)});
    lower(limits.stages[nir::Stage::geometry].input_components, {offered.maxGeometryInputComponents});
    lower(limits.stages[nir::Stage::geometry].output_components, {offered.maxGeometryOutputComponents});
    lower(limits.stages[nir::Stage::fragment].input_components, {offered.maxFragmentInputComponents});
    lower(limits.varying_components,
          {std::max(offered.maxVertexOutputComponents - 8, 60u), offered.maxFragmentInputComponents});
    lower(limits.draw_buffers, {offered.maxColorAttachments});
    lower(limits.uniform_block_size, {offered.maxUniformBufferRange});
    lower(limits.geometry_total_output_components, {offered.maxGeometryTotalOutputComponents});
    limits.samples = std::bit_floor(offered.framebufferColorSampleCounts & offered.framebufferDepthSampleCounts &
                                    offered.sampledImageColorSampleCounts & offered.sampledImageDepthSampleCounts & 31);
}

struct HashSampler {
    std::size_t operator()(const pipe::SamplerDesc& desc) const
    {
        std::size_t hash = 0;
        const auto mix = [&](auto... fields) { ((hash = hash * 31 + std::hash<decltype(fields)>()(fields)), ...); };
        mix(desc.min_filter, desc.mag_filter, desc.mip_filter, desc.wrap[0], desc.wrap[1], desc.compare, desc.lod_bias,
            desc.min_lod, desc.max_lod, desc.border[0], desc.border[1], desc.border[2], desc.border[3]);
        return hash;
    }
};

} // namespace

// Unused samplers stay for a while, since programs flip between a few settings.
struct Screen::SamplerCache {
    std::mutex mutex;
    std::unordered_map<pipe::SamplerDesc, std::shared_ptr<Sampler>, HashSampler> entries;
    std::size_t sweep_at = 256;
};

std::unique_ptr<pipe::Screen> create_screen(const Options& options)
{
    return std::make_unique<Screen>(options);
}

Screen::Screen(const Options& options) : device(options), samplers_(std::make_unique<SamplerCache>())
{
    caps = describe_device(device);
    fit_limits(compiler.limits, device);
    compiler.lower_atomic_offset_to_range_base = options.lower_atomic_offset_to_range_base;
    for (u32 index = 1; index < format_count; ++index)
        formats_[index] = query_format(static_cast<Format>(index));
    for (u32 index = 1; index < vertex_formats_.size(); ++index) {
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(device.adapter.handle, static_cast<VkFormat>(index), &properties);
        vertex_formats_[index] = properties.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
    }
}

Screen::~Screen()
{
    quiesce();
}

void Screen::quiesce()
{
    workers.stop();
    device.wait_idle();
    lifetimes.collect();
}

Screen::FormatSupport Screen::query_format(Format format) const
{
    using pipe::FormatUse;
    const PixelLayout& layout = layout_of(format);
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device.adapter.handle, vulkan_format(format), &properties);
    // Texels of 12 bytes would need staging offsets of their own, and GL wants them only in buffers.
    FormatSupport support{std::has_single_bit(layout.bytes) ? properties.optimalTilingFeatures : 0};
    const auto add = [&](FormatUse use, VkFormatFeatureFlags present) {
        support.uses |= present ? use : FormatUse::none;
    };
    add(FormatUse::texel_buffer, properties.bufferFeatures & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT);
    add(FormatUse::sample, support.features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
    add(FormatUse::filter, support.features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    add(FormatUse::blend, support.features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT);
    add(FormatUse::render,
        support.features & (VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT));
    if (!has_all(support.uses, FormatUse::render | FormatUse::sample))
        return support;

    const VkImageUsageFlags attachment = layout.aspects() == Aspect::color
                                             ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkImageFormatProperties image;
    if (vkGetPhysicalDeviceImageFormatProperties(device.adapter.handle, vulkan_format(format), VK_IMAGE_TYPE_2D,
                                                 VK_IMAGE_TILING_OPTIMAL, attachment | VK_IMAGE_USAGE_SAMPLED_BIT, 0,
                                                 &image) == VK_SUCCESS)
        support.sample_counts = image.sampleCounts & (2 * compiler.limits.samples - 1);
    return support;
}

std::array<float, 2> Screen::sample_position(u32 samples, u32 index) const
{
    // Vulkan's standard patterns for 1, 2, 4, 8 and 16 samples, as 0xXY in sixteenths.
    constexpr u8 patterns[] = {0x88, 0xcc, 0x44, 0x62, 0xe6, 0x2a, 0xae, 0x95, 0x7b, 0xd9, 0x53,
                               0x3d, 0x17, 0xbf, 0xf1, 0x99, 0x75, 0x5a, 0xc7, 0x36, 0xad, 0xdb,
                               0xb3, 0x6e, 0x81, 0x42, 0x2c, 0x08, 0xf4, 0xef, 0x10};
    const u8 position = patterns[samples - 1 + index];
    return {static_cast<float>(position >> 4) / 16, static_cast<float>(position & 15) / 16};
}

bool Screen::supports(pipe::VertexFormat format) const
{
    return vertex_formats_[vulkan_format(format)];
}

u64 Screen::timestamp()
{
    if (device.features.calibrated_timestamps) {
        const VkCalibratedTimestampInfoEXT info{VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, nullptr,
                                                VK_TIME_DOMAIN_DEVICE_EXT};
        u64 ticks = 0, deviation = 0;
        check(device.vk.GetCalibratedTimestampsEXT(device.handle, 1, &info, &ticks, &deviation));
        return nanoseconds(device, ticks);
    }
    const auto context = create_context();
    const auto query = context->create_query(pipe::QueryType::timestamp);
    context->end_query(*query);
    return context->query_result(*query, true).value_or(0);
}

Allocation Screen::allocate(FunctionRef<std::optional<Allocation>()> attempt)
{
    if (const auto allocation = attempt())
        return *allocation;
    device.wait_idle();
    lifetimes.collect();
    if (const auto allocation = attempt())
        return *allocation;
    throw std::bad_alloc();
}

Allocation Screen::allocate_buffer(u64 size, Placement placement)
{
    if (size > caps.max_buffer_size)
        throw std::bad_alloc();
    return allocate([&] { return memory.allocate_buffer(size, placement); });
}

Allocation Screen::allocate_image(VkImage image)
{
    VkMemoryRequirements requirements;
    device.vk.GetImageMemoryRequirements(device.handle, image, &requirements);
    const Allocation storage = allocate([&] { return memory.allocate_image(requirements); });
    if (device.vk.BindImageMemory(device.handle, image, storage.block->memory, storage.offset) != VK_SUCCESS) {
        memory.release(storage);
        throw std::bad_alloc();
    }
    return storage;
}

std::unique_ptr<pipe::Context> Screen::create_context()
{
    return std::make_unique<Context>(*this);
}

std::shared_ptr<pipe::Buffer> Screen::create_buffer(u64 size, pipe::BufferUsage usage)
{
    const bool for_host = usage == pipe::BufferUsage::stream || usage == pipe::BufferUsage::readback;
    auto buffer = std::make_shared<Buffer>(*this, size, for_host ? Placement::host : Placement::device);
    std::memset(buffer->storage.data, 0, buffer->storage.size);
    return buffer;
}

std::shared_ptr<pipe::Texture> Screen::create_texture(const pipe::TextureDesc& desc)
{
    return std::make_shared<Texture>(*this, desc);
}

std::unique_ptr<pipe::TextureView> Screen::create_view(std::shared_ptr<pipe::Texture> texture,
                                                       const pipe::ViewDesc& desc)
{
    return std::make_unique<ImageView>(std::static_pointer_cast<Texture>(std::move(texture)), desc);
}

std::unique_ptr<pipe::TextureView> Screen::create_buffer_view(std::shared_ptr<pipe::Buffer> buffer, Format format,
                                                              u64 offset, u64 size)
{
    return std::make_unique<BufferView>(std::static_pointer_cast<Buffer>(std::move(buffer)), format, offset, size);
}

std::unique_ptr<pipe::Surface> Screen::create_surface(std::shared_ptr<pipe::Texture> texture,
                                                      const pipe::SurfaceDesc& desc)
{
    return std::make_unique<Surface>(std::move(texture), desc);
}

std::shared_ptr<pipe::Sampler> Screen::create_sampler(const pipe::SamplerDesc& desc)
{
    const std::lock_guard lock(samplers_->mutex);
    auto& entries = samplers_->entries;
    if (const auto found = entries.find(desc); found != entries.end())
        return found->second;
    if (entries.size() >= samplers_->sweep_at) {
        std::erase_if(entries, [](const auto& entry) { return entry.second.use_count() == 1; });
        samplers_->sweep_at = entries.size() + 256;
    }
    return entries.emplace(desc, std::make_shared<Sampler>(*this, desc)).first->second;
}

std::unique_ptr<pipe::Program> Screen::create_program(pipe::ProgramDesc desc)
{
    return std::make_unique<Program>(*this, std::move(desc));
}

} // namespace eka::zink
