#include "gallium/zink_compat/resources.h"

#include "gallium/zink_compat/formats.h"
#include "gallium/zink_compat/screen.h"

#include <algorithm>

namespace eka::zink {
namespace {

using pipe::TextureTarget;

constexpr VkImageUsageFlags attachment_usage =
    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;

bool is_1d(TextureTarget target)
{
    return target == TextureTarget::tex_1d || target == TextureTarget::tex_1d_array;
}

VkImageViewType view_type(TextureTarget target)
{
    constexpr VkImageViewType types[] = {
        VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, VK_IMAGE_VIEW_TYPE_2D,        VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE,     VK_IMAGE_VIEW_TYPE_CUBE_ARRAY};
    return types[static_cast<u32>(target)];
}

VkImageUsageFlags image_usage(const Screen& screen, Format format)
{
    const pipe::FormatUse uses = screen.format_uses(format);
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (has_any(uses, pipe::FormatUse::sample))
        usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (has_any(uses, pipe::FormatUse::render))
        usage |= layout_of(format).aspects() == Aspect::color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                              : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return usage;
}

VkImageCreateInfo describe_image(const Texture& texture)
{
    const pipe::TextureDesc& desc = texture.desc;
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = is_1d(desc.target) ? VK_IMAGE_TYPE_1D : VK_IMAGE_TYPE_2D,
                           .format = vulkan_format(desc.format),
                           .extent = texture.extent(0),
                           .mipLevels = desc.levels,
                           .arrayLayers = texture.is_3d() ? 1 : desc.depth,
                           .samples = static_cast<VkSampleCountFlagBits>(desc.samples),
                           .usage = texture.usage};
    if (texture.is_3d()) {
        info.imageType = VK_IMAGE_TYPE_3D;
        info.flags = texture.usage & attachment_usage ? VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT : 0;
    } else if (desc.target == TextureTarget::cube || desc.target == TextureTarget::cube_array) {
        info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    }
    if (texture.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT && layout_of(desc.format).depth_bits &&
        desc.samples > 1 && texture.screen.device.features.movable_samples)
        info.flags |= VK_IMAGE_CREATE_SAMPLE_LOCATIONS_COMPATIBLE_DEPTH_BIT_EXT;
    return info;
}

VkImageView create_view(const Texture& texture, const pipe::ViewDesc& desc, VkImageUsageFlags usage)
{
    const auto channel = [&](u32 index) {
        constexpr VkComponentSwizzle channels[] = {VK_COMPONENT_SWIZZLE_R,    VK_COMPONENT_SWIZZLE_G,
                                                   VK_COMPONENT_SWIZZLE_B,    VK_COMPONENT_SWIZZLE_A,
                                                   VK_COMPONENT_SWIZZLE_ZERO, VK_COMPONENT_SWIZZLE_ONE};
        const auto wanted = static_cast<u32>(desc.swizzle[index]);
        return wanted == index ? VK_COMPONENT_SWIZZLE_IDENTITY : channels[wanted];
    };
    // A twin format need not allow all that the image does.
    const VkImageViewUsageCreateInfo narrowed{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr,
                                              texture.usage & usage};
    const Device& device = texture.screen.device;
    return device.create(
        device.vk.CreateImageView,
        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
         .pNext = &narrowed,
         .image = texture.image,
         .viewType = view_type(desc.target),
         .format = vulkan_format(desc.format),
         .components = {channel(0), channel(1), channel(2), channel(3)},
         .subresourceRange = {vulkan_aspects(desc.aspect), desc.first_level, desc.levels, desc.first_layer,
                              desc.target == TextureTarget::tex_3d ? 1 : desc.layers}});
}

void destroy_view(const Texture& texture, VkImageView view)
{
    texture.screen.lifetimes.after(texture.uses, [&device = texture.screen.device, view] {
        device.vk.DestroyImageView(device.handle, view, nullptr);
    });
}

// Exact for the three colours that Vulkan names; otherwise the nearest of them.
VkBorderColor named_border(const pipe::SamplerDesc& desc, bool& exact)
{
    const u32 one = desc.integer_border ? 1 : std::bit_cast<u32>(1.0f);
    const auto is_high = [&](u32 bits) { return desc.integer_border ? bits != 0 : std::bit_cast<float>(bits) >= 0.5f; };
    const bool opaque = is_high(desc.border[3]), white = opaque && is_high(desc.border[0]);
    const u32 grey = white ? one : 0;
    exact = desc.border == std::array<u32, 4>{grey, grey, grey, opaque ? one : 0};
    // Transparent black, opaque black and white, each as float and then as integer.
    return static_cast<VkBorderColor>(2 * (opaque + white) + desc.integer_border);
}

VkSampler create_sampler(const Screen& screen, const pipe::SamplerDesc& desc)
{
    const Device& device = screen.device;
    // Filters, wrap modes and comparisons are numbered as in Vulkan.
    const auto address_mode = [&](u32 axis) {
        const bool unsupported = desc.wrap[axis] == pipe::Wrap::mirror_clamp_to_edge && !device.features.mirror_clamp;
        return static_cast<VkSamplerAddressMode>(unsupported ? pipe::Wrap::mirrored_repeat : desc.wrap[axis]);
    };
    const float anisotropy = std::min(desc.max_anisotropy, screen.caps.max_anisotropy);
    VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                             .magFilter = static_cast<VkFilter>(desc.mag_filter),
                             .minFilter = static_cast<VkFilter>(desc.min_filter),
                             .mipmapMode = static_cast<VkSamplerMipmapMode>(desc.mip_filter == pipe::MipFilter::linear),
                             .addressModeU = address_mode(0),
                             .addressModeV = address_mode(1),
                             .addressModeW = address_mode(2),
                             .mipLodBias =
                                 std::clamp(desc.lod_bias, -screen.caps.max_lod_bias, screen.caps.max_lod_bias),
                             .anisotropyEnable = anisotropy > 1,
                             .maxAnisotropy = anisotropy,
                             .compareEnable = desc.compare,
                             .compareOp = static_cast<VkCompareOp>(desc.compare_func),
                             .minLod = std::min(desc.min_lod, desc.max_lod),
                             .maxLod = std::max(desc.min_lod, desc.max_lod)};
    if (desc.mip_filter == pipe::MipFilter::none) {
        // Always level 0, with room left to tell minification from magnification.
        info.minLod = std::clamp(info.minLod, 0.0f, 0.25f);
        info.maxLod = std::clamp(info.maxLod, 0.0f, 0.25f);
    }
    if (!desc.seamless_cube && device.features.non_seamless_cubes)
        info.flags = VK_SAMPLER_CREATE_NON_SEAMLESS_CUBE_MAP_BIT_EXT;

    VkSamplerCustomBorderColorCreateInfoEXT custom{VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT,
                                                   nullptr, std::bit_cast<VkClearColorValue>(desc.border)};
    bool exact = false;
    info.borderColor = named_border(desc, exact);
    if (!exact && device.features.custom_border_color && std::ranges::count(desc.wrap, pipe::Wrap::clamp_to_border)) {
        info.borderColor = desc.integer_border ? VK_BORDER_COLOR_INT_CUSTOM_EXT : VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
        info.pNext = &custom;
    }
    return device.create(device.vk.CreateSampler, info);
}

} // namespace

Buffer::Buffer(Screen& owner, u64 bytes, Placement where)
    : size_class(SizeClass::of(bytes)), placement(where), screen(owner)
{
    size = bytes;
    storage = screen.allocate_buffer(size_class.bytes, placement);
}

Buffer::~Buffer()
{
    replace_storage({});
}

void Buffer::replace_storage(const Allocation& next)
{
    screen.lifetimes.after(uses, [&memory = screen.memory, old = storage] { memory.release(old); });
    storage = next;
}

Texture::Texture(Screen& owner, const pipe::TextureDesc& description) : screen(owner)
{
    const Device& device = screen.device;
    desc = description;
    usage = image_usage(screen, desc.format);
    VkImageCreateInfo info = describe_image(*this);

    const Format twin = twin_format(desc.format);
    const VkFormat formats[] = {info.format, vulkan_format(twin)};
    const VkImageFormatListCreateInfo format_list{VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, nullptr, 2, formats};
    if (twin != Format::none && screen.format_uses(twin) != pipe::FormatUse::none) {
        info.pNext = &format_list;
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
        if (const VkImageUsageFlags more = image_usage(screen, twin) & ~usage) {
            info.flags |= VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
            info.usage = usage |= more;
        }
    }

    VkImageFormatProperties allowed;
    if (vkGetPhysicalDeviceImageFormatProperties(device.adapter.handle, info.format, info.imageType, info.tiling, usage,
                                                 info.flags, &allowed) != VK_SUCCESS)
        throw std::bad_alloc();
    const PixelLayout& layout = layout_of(desc.format);
    const u64 texels = u64{desc.width} * desc.height * desc.depth * desc.samples;
    if (texels / (layout.block_size * layout.block_size) * layout.bytes >
        std::min(allowed.maxResourceSize, device.adapter.max_allocation_size))
        throw std::bad_alloc();

    image = device.create(device.vk.CreateImage, info);
    try {
        storage = screen.allocate_image(image);
    } catch (const std::bad_alloc&) {
        device.vk.DestroyImage(device.handle, image, nullptr);
        throw;
    }
}

Texture::~Texture()
{
    screen.lifetimes.after(uses, [&device = screen.device, &memory = screen.memory, image = image, storage = storage] {
        device.vk.DestroyImage(device.handle, image, nullptr);
        memory.release(storage);
    });
}

VkExtent3D Texture::extent(u32 level) const
{
    const auto minify = [&](u32 size) { return std::max(size >> level, 1u); };
    return {minify(desc.width), minify(desc.height), is_3d() ? minify(desc.depth) : 1};
}

ImageView::ImageView(std::shared_ptr<Texture> of, const pipe::ViewDesc& desc)
    : texture(std::move(of)), handle(create_view(*texture, desc, VK_IMAGE_USAGE_SAMPLED_BIT)),
      filterable(has_any(texture->screen.format_uses(desc.format), pipe::FormatUse::filter))
{
}

ImageView::~ImageView()
{
    destroy_view(*texture, handle);
}

BufferView::BufferView(std::shared_ptr<Buffer> of, Format format, u64 offset, u64 size)
    : buffer(std::move(of)), format_(format), offset_(offset)
{
    const u64 texel = layout_of(format).bytes;
    size_ = std::min<u64>(size / texel, buffer->screen.device.limits.maxTexelBufferElements) * texel;
}

void BufferView::retire()
{
    if (handle_)
        buffer->screen.lifetimes.after(uses, [&device = buffer->screen.device, view = handle_] {
            device.vk.DestroyBufferView(device.handle, view, nullptr);
        });
    handle_ = VK_NULL_HANDLE;
}

VkBufferView BufferView::handle()
{
    if ((handle_ && generation_ == buffer->generation) || !size_)
        return handle_;
    retire();
    generation_ = buffer->generation;
    const Device& device = buffer->screen.device;
    return handle_ = device.create(device.vk.CreateBufferView, {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                                                .buffer = buffer->storage.buffer,
                                                                .format = vulkan_format(format_),
                                                                .offset = buffer->storage.offset + offset_,
                                                                .range = size_});
}

Surface::Surface(std::shared_ptr<pipe::Texture> of, const pipe::SurfaceDesc& description)
{
    texture = std::move(of);
    desc = description;
    const TextureTarget target =
        is_1d(texture->desc.target) ? TextureTarget::tex_1d_array : TextureTarget::tex_2d_array;
    handle = create_view(image(),
                         {target, desc.format, layout_of(desc.format).aspects(), identity_swizzle, desc.level, 1,
                          desc.first_layer, desc.layers},
                         attachment_usage);
}

Surface::~Surface()
{
    destroy_view(image(), handle);
}

Sampler::Sampler(Screen& owner, const pipe::SamplerDesc& desc)
    : handle(create_sampler(owner, desc)), screen(owner), desc_(desc)
{
}

Sampler::~Sampler()
{
    screen.lifetimes.after(uses, [&device = screen.device, samplers = std::array{handle, unfiltered_}] {
        for (const VkSampler sampler : samplers)
            device.vk.DestroySampler(device.handle, sampler, nullptr);
    });
}

VkSampler Sampler::unfiltered()
{
    std::call_once(made_unfiltered_, [this] {
        pipe::SamplerDesc nearest = desc_;
        nearest.min_filter = nearest.mag_filter = pipe::Filter::nearest;
        if (nearest.mip_filter == pipe::MipFilter::linear)
            nearest.mip_filter = pipe::MipFilter::nearest;
        // Comparisons may always be filtered.
        if (nearest != desc_ && !desc_.compare)
            unfiltered_ = create_sampler(screen, nearest);
    });
    return unfiltered_ ? unfiltered_ : handle;
}

} // namespace eka::zink
