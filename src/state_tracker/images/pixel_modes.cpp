#include "state_tracker/images/pixel_modes.h"

namespace eka::gl {

i32* find_pixel_store(Context& ctx, GLenum name)
{
    struct Row {
        GLenum unpack, pack;
        i32 PixelStore::* field;
        Since unpack_since, pack_since;
    };
    static constexpr Row rows[] = {
        {GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, &PixelStore::alignment, everywhere, everywhere},
        {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, &PixelStore::row_length, everywhere, everywhere},
        {GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, &PixelStore::skip_pixels, everywhere, everywhere},
        {GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, &PixelStore::skip_rows, everywhere, everywhere},
        {GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, &PixelStore::image_height, everywhere, desktop_only},
        {GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, &PixelStore::skip_images, everywhere, desktop_only},
        {GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES, &PixelStore::swap_bytes, desktop_only, desktop_only},
        {GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, &PixelStore::lsb_first, desktop_only, desktop_only},
        {GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_PACK_COMPRESSED_BLOCK_WIDTH, &PixelStore::block_width, desktop_only,
         desktop_only},
        {GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, GL_PACK_COMPRESSED_BLOCK_HEIGHT, &PixelStore::block_height, desktop_only,
         desktop_only},
        {GL_UNPACK_COMPRESSED_BLOCK_DEPTH, GL_PACK_COMPRESSED_BLOCK_DEPTH, &PixelStore::block_depth, desktop_only,
         desktop_only},
        {GL_UNPACK_COMPRESSED_BLOCK_SIZE, GL_PACK_COMPRESSED_BLOCK_SIZE, &PixelStore::block_bytes, desktop_only,
         desktop_only},
    };
    for (const Row& row : rows) {
        if (name == row.unpack && ctx.has(row.unpack_since))
            return &(ctx.images->unpack.*row.field);
        if (name == row.pack && ctx.has(row.pack_since))
            return &(ctx.images->pack.*row.field);
    }
    return nullptr;
}

float* find_pixel_transfer(Context& ctx, GLenum name)
{
    PixelTransfer& transfer = ctx.images->transfer;
    switch (ctx.is_compatibility() ? name : GL_NONE) {
    case GL_RED_SCALE: return &transfer.scale[0];
    case GL_GREEN_SCALE: return &transfer.scale[1];
    case GL_BLUE_SCALE: return &transfer.scale[2];
    case GL_ALPHA_SCALE: return &transfer.scale[3];
    case GL_RED_BIAS: return &transfer.bias[0];
    case GL_GREEN_BIAS: return &transfer.bias[1];
    case GL_BLUE_BIAS: return &transfer.bias[2];
    case GL_ALPHA_BIAS: return &transfer.bias[3];
    case GL_DEPTH_SCALE: return &transfer.depth_scale;
    case GL_DEPTH_BIAS: return &transfer.depth_bias;
    case GL_INDEX_SHIFT: return &transfer.index_shift;
    case GL_INDEX_OFFSET: return &transfer.index_offset;
    case GL_MAP_COLOR: return &transfer.map_color;
    case GL_MAP_STENCIL: return &transfer.map_stencil;
    default: return nullptr;
    }
}

} // namespace eka::gl
