#include "gallium/zink_compat/context.h"

#include "gallium/auxiliary/blitter.h"
#include "gallium/zink_compat/formats.h"
#include "gallium/zink_compat/screen.h"

namespace eka::zink {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

// A box in Vulkan's terms, where slices are part of the extent and layers are not.
struct Region {
    Region(const Texture& texture, u32 level, const pipe::Box& box, Aspect aspects)
        : layers{vulkan_aspects(aspects), level, texture.is_3d() ? 0 : static_cast<u32>(box.z),
                 texture.is_3d() ? 1 : static_cast<u32>(box.depth)},
          offset{box.x, box.y, texture.is_3d() ? box.z : 0},
          end{box.x + box.width, box.y + box.height, texture.is_3d() ? box.z + box.depth : 1}
    {
    }

    VkExtent3D extent() const
    {
        return {static_cast<u32>(end.x - offset.x), static_cast<u32>(end.y - offset.y),
                static_cast<u32>(end.z - offset.z)};
    }

    VkImageSubresourceLayers layers;
    VkOffset3D offset, end;
};

bool is_empty(const pipe::Box& box)
{
    return !box.width || !box.height || !box.depth;
}

bool lies_within(const pipe::Box& box, VkExtent3D extent)
{
    const auto within = [](i64 start, i64 size, i64 limit) {
        return std::min(start, start + size) >= 0 && std::max(start, start + size) <= limit;
    };
    return within(box.x, box.width, extent.width) && within(box.y, box.height, extent.height);
}

pipe::MappedImage packed_layout(const pipe::TextureRegion& region, Aspect aspect)
{
    const PixelLayout& layout = layout_of(plane_format(region.texture->desc.format, aspect));
    const std::size_t row = divide_round_up<std::size_t>(region.box.width, layout.block_size) * layout.bytes;
    return {nullptr, row, row * divide_round_up<std::size_t>(region.box.height, layout.block_size)};
}

VkBufferImageCopy describe_copy(const pipe::TextureRegion& region, Aspect aspect, u64 buffer_offset)
{
    const Region image(static_cast<Texture&>(*region.texture), region.level, region.box, aspect);
    return {buffer_offset, 0, 0, image.layers, image.offset, image.extent()};
}

} // namespace

void Context::write_texture(const pipe::TextureRegion& region, Aspect aspect, FunctionRef<void(pipe::MappedImage)> fill)
{
    if (is_empty(region.box))
        return;
    auto& texture = static_cast<Texture&>(*region.texture);
    pipe::MappedImage image = packed_layout(region, aspect);
    const u64 size = image.slice_pitch * region.box.depth;
    const pipe::Transient space = staging_.allocate(size, 16);
    image.data = space.data;
    fill(image);

    const pipe::TextureDesc& desc = texture.desc;
    const bool fills_base_level = aspect == layout_of(desc.format).aspects() && region.level == 0 &&
                                  u64{desc.width} * desc.height * desc.depth ==
                                      static_cast<u64>(region.box.width) * region.box.height * region.box.depth;
    submit_if_heavy();
    stream_.initialize(texture, !fills_base_level);
    auto& staged = static_cast<Buffer&>(*space.buffer);
    const VkBufferImageCopy copy = describe_copy(region, aspect, staged.storage.offset + space.offset);
    stream_.vk.CmdCopyBufferToImage(begin_transfer(nullptr, texture.uses), staged.storage.buffer, texture.image,
                                    general, 1, &copy);
    stream_.weight += size;
    staging_.retire(stream_.stamp);
}

std::shared_ptr<Buffer> Context::download(const pipe::TextureRegion& region, Aspect aspect)
{
    auto& texture = static_cast<Texture&>(*region.texture);
    auto staged = std::make_shared<Buffer>(screen_, packed_layout(region, aspect).slice_pitch * region.box.depth,
                                           Placement::host);
    const VkBufferImageCopy copy = describe_copy(region, aspect, staged->storage.offset);
    stream_.vk.CmdCopyImageToBuffer(begin_transfer(&texture.uses, staged->uses), texture.image, general,
                                    staged->storage.buffer, 1, &copy);
    wait_for(staged->uses, &Use::write);
    return staged;
}

void Context::read_texture(const pipe::TextureRegion& region, Aspect aspect, FunctionRef<void(pipe::MappedImage)> use)
{
    constexpr u32 reads_before_fetching_all = 16;
    constexpr std::size_t max_fetched_bytes = 16 << 20;
    if (is_empty(region.box))
        return;
    auto& texture = static_cast<Texture&>(*region.texture);
    stream_.initialize(texture);

    // A read submits the writes before it, so any later write has another stamp.
    const u64 version = texture.uses.of(stream_.timeline).write;
    const std::tuple subject(region.level, region.box.z, aspect, version);
    if (last_read_.texture.lock().get() != &texture || last_read_.level_slice_aspect_version != subject)
        last_read_ = {texture.weak_from_this(), subject};

    const VkExtent3D extent = texture.extent(region.level);
    const pipe::TextureRegion all{
        &texture,
        region.level,
        {0, 0, region.box.z, static_cast<i32>(extent.width), static_cast<i32>(extent.height), 1}};
    const PixelLayout& layout = layout_of(plane_format(texture.desc.format, aspect));
    const bool from_whole = ++last_read_.repeats > reads_before_fetching_all && region.box.depth == 1 &&
                            !layout.is_compressed() && !texture.uses.shared() &&
                            packed_layout(all, aspect).slice_pitch <= max_fetched_bytes;
    if (from_whole && !last_read_.whole)
        last_read_.whole = download(all, aspect);

    const std::shared_ptr<Buffer> staged = from_whole ? last_read_.whole : download(region, aspect);
    pipe::MappedImage image = packed_layout(from_whole ? all : region, aspect);
    image.data = staged->storage.data;
    if (from_whole)
        image.data += region.box.y * image.row_pitch + std::size_t{layout.bytes} * region.box.x;
    use(image);
}

void Context::copy_texture(const pipe::TextureRegion& destination, const pipe::TextureRegion& source)
{
    if (is_empty(source.box))
        return;
    auto &to = static_cast<Texture&>(*destination.texture), &from = static_cast<Texture&>(*source.texture);
    const Aspect aspects = layout_of(from.desc.format).aspects();
    const Region read(from, source.level, source.box, aspects),
        written(to, destination.level, destination.box, aspects);
    // Between a 3D image and layers, the extent counts the slices.
    const VkImageCopy copy{read.layers, read.offset, written.layers, written.offset,
                           from.is_3d() ? read.extent() : written.extent()};
    stream_.initialize(from);
    stream_.initialize(to);
    stream_.vk.CmdCopyImage(begin_transfer(&from.uses, to.uses), from.image, general, to.image, general, 1, &copy);
}

// Vulkan's transfers take whole boxes within their images, in the images' own formats.
bool Context::blit_by_transfer(const pipe::Blit& blit)
{
    const pipe::BlitImage &source = blit.source, &destination = blit.destination;
    auto &from = static_cast<Texture&>(*source.texture), &to = static_cast<Texture&>(*destination.texture);
    const pipe::Rect rect = pipe::written_rect(blit);
    const bool is_color = blit.aspects == Aspect::color;
    if ((is_color && blit.swizzle != identity_swizzle) || from.is_3d() != to.is_3d() ||
        (from.desc.target <= pipe::TextureTarget::tex_1d_array) !=
            (to.desc.target <= pipe::TextureTarget::tex_1d_array) ||
        !lies_within(source.box, from.extent(source.level)) || rect.width != std::abs(i64{destination.box.width}) ||
        rect.height != std::abs(i64{destination.box.height}))
        return false;

    const bool same_format = source.format == destination.format && from.desc.format == to.desc.format;
    const bool same_shape = source.box.width > 0 && source.box.height > 0 &&
                            source.box.width == destination.box.width && source.box.height == destination.box.height &&
                            source.box.depth == destination.box.depth;
    if (same_format && same_shape && from.desc.samples == to.desc.samples &&
        blit.aspects == layout_of(source.format).aspects()) {
        copy_texture({&to, destination.level, destination.box}, {&from, source.level, source.box});
        return true;
    }
    if (!is_color || source.format != from.desc.format || destination.format != to.desc.format || to.desc.samples > 1 ||
        layout_of(source.format).is_integer() || layout_of(destination.format).is_integer())
        return false;

    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_BLIT_SRC_BIT |
        (blit.filter == pipe::Filter::linear ? VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT : 0);
    const bool resolves = from.desc.samples > 1;
    if (resolves ? !same_format || !same_shape
                 : (screen_.format_features(source.format) & needed) != needed ||
                       !(screen_.format_features(destination.format) & VK_FORMAT_FEATURE_BLIT_DST_BIT))
        return false;

    const Region read(from, source.level, source.box, Aspect::color);
    const Region written(to, destination.level, destination.box, Aspect::color);
    stream_.initialize(from);
    stream_.initialize(to);
    const VkCommandBuffer commands = begin_transfer(&from.uses, to.uses);
    if (resolves) {
        const VkImageResolve resolve{read.layers, read.offset, written.layers, written.offset, read.extent()};
        stream_.vk.CmdResolveImage(commands, from.image, general, to.image, general, 1, &resolve);
    } else {
        const VkImageBlit boxes{read.layers, {read.offset, read.end}, written.layers, {written.offset, written.end}};
        stream_.vk.CmdBlitImage(commands, from.image, general, to.image, general, 1, &boxes,
                                static_cast<VkFilter>(blit.filter));
    }
    return true;
}

void Context::blit(const pipe::Blit& blit)
{
    if (is_empty(blit.source.box) || is_empty(blit.destination.box) || blit_by_transfer(blit))
        return;
    with_blitter([&](pipe::Blitter& blitter) { blitter.blit(blit); });
}

} // namespace eka::zink
