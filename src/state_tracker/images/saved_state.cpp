// This side's part of glPushAttrib and glPushClientAttrib.

#include "state_tracker/images/image_state.h"

namespace eka::gl {
namespace {

struct SavedTexture {
    u32 unit;
    Ref<Texture> texture;
    SamplerParameters sampler;
    TextureParameters parameters;
};

class Saved final : public SavedImageState {
public:
    Saved(const Context& ctx, u32 groups, u32 client_groups)
        : groups_(groups), client_groups_(client_groups), clear_(ctx.images->clear), transfer_(ctx.images->transfer),
          pack_(ctx.images->pack), unpack_(ctx.images->unpack),
          draw_buffers_(ctx.images->draw_framebuffer->draw_buffers),
          read_buffer_(ctx.images->read_framebuffer->read_buffer)
    {
        for (u32 unit = 0; groups & GL_TEXTURE_BIT && unit < max_texture_units; ++unit) {
            for (const TextureTarget& target : texture_targets()) {
                // The default textures are the same at every unit.
                Texture& texture = ctx.images->texture(unit, target.slot());
                if (texture.name != 0 || unit == 0)
                    textures_.push_back({unit, &texture, texture.sampler.parameters(), texture.parameters});
            }
        }
    }

    void restore(Context& ctx) override
    {
        ImageState& images = *ctx.images;
        if (groups_ & GL_COLOR_BUFFER_BIT) {
            images.clear.color = clear_.color;
            images.clear.index = clear_.index;
            if (draw_buffers_[0] == GL_NONE || images.draw_framebuffer->attachments_named(draw_buffers_[0]))
                set_draw_buffers(ctx, *images.draw_framebuffer, draw_buffers_);
        }
        if (groups_ & GL_DEPTH_BUFFER_BIT)
            images.clear.depth = clear_.depth;
        if (groups_ & GL_STENCIL_BUFFER_BIT)
            images.clear.stencil = clear_.stencil;
        if (groups_ & GL_ACCUM_BUFFER_BIT)
            images.clear.accumulation = clear_.accumulation;
        if (groups_ & GL_PIXEL_MODE_BIT) {
            images.transfer = transfer_;
            if (read_buffer_ == GL_NONE || images.read_framebuffer->attachments_named(read_buffer_))
                set_read_buffer(ctx, *images.read_framebuffer, read_buffer_);
        }
        if (groups_ & GL_TEXTURE_BIT)
            restore_textures(ctx);
        if (client_groups_ & GL_CLIENT_PIXEL_STORE_BIT) {
            images.pack = pack_;
            images.unpack = unpack_;
        }
    }

private:
    void restore_textures(Context& ctx)
    {
        for (TextureUnit& unit : ctx.images->units)
            unit.textures = {};
        for (const SavedTexture& saved : textures_) {
            Texture& texture = *saved.texture;
            if (texture.name != 0 && ctx.shared->images->textures.find(texture.name) != &texture)
                continue;
            ctx.images->units[saved.unit].textures[texture.target.slot()] = texture.name ? &texture : nullptr;
            texture.sampler.set(ctx, saved.sampler);
            texture.set_parameters(ctx, saved.parameters);
        }
        ctx.dirty |= Dirty::textures;
    }

    u32 groups_, client_groups_;
    ClearValues clear_;
    PixelTransfer transfer_;
    PixelStore pack_, unpack_;
    std::array<GLenum, max_draw_buffers> draw_buffers_;
    GLenum read_buffer_;
    std::vector<SavedTexture> textures_;
};

} // namespace

std::unique_ptr<SavedImageState> save_image_state(Context& ctx, u32 groups, u32 client_groups)
{
    return std::make_unique<Saved>(ctx, groups, client_groups);
}

} // namespace eka::gl
