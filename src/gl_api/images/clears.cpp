#include "gl_api/images/families.h"
#include "state_tracker/images/raster_images.h"

#include <cstring>

namespace eka::gl::api {
namespace {

float saturate(double value)
{
    return static_cast<float>(value > 0 ? std::min(value, 1.0) : 0);
}

// Gathers what one command clears, under the write masks.
class Clearing {
public:
    explicit Clearing(Context& ctx) : ctx_(ctx), framebuffer_(*ctx.images->draw_framebuffer)
    {
        framebuffer_.require_complete(ctx);
    }

    void color(u32 draw_buffer, const void* value)
    {
        const DrawTargets& targets = framebuffer_.targets();
        const u32 selected =
            targets.fan_out ? (draw_buffer == 0 ? targets.bound : 0) : targets.bound & 1u << draw_buffer;
        for (const u32 target : SetBits(selected)) {
            pipe::Color& color = clear_.colors[target];
            std::memcpy(&color, value, sizeof color);
            if (!((targets.integer | targets.unclamped) >> target & 1)) {
                const float low = targets.signed_norm >> target & 1 ? -1 : 0;
                for (float& channel : color.f)
                    channel = channel > low ? std::min(channel, 1.0F) : low;
            }
            // Channels that the format lacks are written too where that makes the mask whole, which is faster.
            const Swizzle kept = reading_swizzle(framebuffer_.color_target(target)->image().format->base);
            u8 needed = 0;
            for (u32 c = 0; c < 4; ++c)
                needed |= (kept[c] <= Channel::a) << c;
            const u8 mask = ctx_.state.color.write_masks[draw_buffer] & needed;
            clear_.color_masks[target] = mask == needed ? 0xf : mask;
        }
    }

    void depth(double value)
    {
        if (framebuffer_.targets().depth_bits && ctx_.state.depth.write)
            clear_.depth = saturate(value);
    }

    void stencil(GLint value)
    {
        clear_.stencil_mask = framebuffer_.targets().stencil_bits ? ctx_.state.stencil.front.write_mask : 0;
        clear_.stencil = static_cast<u8>(value);
    }

    void accumulation() { clears_accumulation_ = true; }

    void run()
    {
        clear_.rect = writable_rect(ctx_, framebuffer_);
        if (clear_.rect.width == 0 || ctx_.state.enabled.rasterizer_discard || !ctx_.should_render())
            return;
        if (clears_accumulation_)
            clear_accumulation(ctx_, clear_.rect);
        if (clear_.depth || clear_.stencil_mask || clear_.color_masks != decltype(clear_.color_masks){})
            clear_all_layers(framebuffer_.pack(ctx_));
    }

private:
    // A clear reaches every layer of each attachment, also those beyond the framebuffer's least count.
    void clear_all_layers(const pipe::Framebuffer& packed)
    {
        ctx_.pipe->clear(packed, clear_);
        for (u32 i = 0; i <= max_draw_buffers; ++i) {
            pipe::Surface* surface = i < max_draw_buffers ? packed.colors[i] : packed.depth_stencil;
            if (!surface || surface->desc.layers == packed.layers)
                continue;
            pipe::Framebuffer alone{.width = packed.width,
                                    .height = packed.height,
                                    .layers = surface->desc.layers,
                                    .samples = packed.samples};
            (i < max_draw_buffers ? alone.colors[i] : alone.depth_stencil) = surface;
            ctx_.pipe->clear(alone, clear_);
        }
    }

    Context& ctx_;
    Framebuffer& framebuffer_;
    pipe::Clear clear_;
    bool clears_accumulation_ = false;
};

// `other` is the buffer besides GL_COLOR that the command's type of value can clear.
template <typename Value>
void clear_buffer(Context& ctx, GLenum buffer, GLenum other, GLint draw_buffer, const Value* value)
{
    require_enum(buffer == GL_COLOR || buffer == other, "invalid buffer");
    require_value(static_cast<u32>(draw_buffer) < (buffer == GL_COLOR ? max_draw_buffers : 1),
                  "there is no such draw buffer");
    Clearing clearing(ctx);
    if (buffer == GL_COLOR)
        clearing.color(draw_buffer, value);
    else if (buffer == GL_DEPTH)
        clearing.depth(*value);
    else
        clearing.stencil(static_cast<GLint>(*value));
    clearing.run();
}

} // namespace

void ClearColor(Context& ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    ctx.images->clear.color = std::bit_cast<std::array<u32, 4>>(Vec4{red, green, blue, alpha});
}

void ClearColorIuiEXT(Context& ctx, GLuint red, GLuint green, GLuint blue, GLuint alpha)
{
    ctx.images->clear.color = {red, green, blue, alpha};
}

void ClearColorIiEXT(Context& ctx, GLint red, GLint green, GLint blue, GLint alpha)
{
    ClearColorIuiEXT(ctx, red, green, blue, alpha);
}

void set_clear_depth(Context& ctx, double depth)
{
    ctx.images->clear.depth = depth > 0 ? std::min(depth, 1.0) : 0;
}

void ClearStencil(Context& ctx, GLint value)
{
    ctx.images->clear.stencil = value;
}

void ClearIndex(Context& ctx, GLfloat index)
{
    ctx.images->clear.index = index;
}

void ClearAccum(Context& ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    std::ranges::transform(Vec4{red, green, blue, alpha}, ctx.images->clear.accumulation.begin(),
                           [](float value) { return std::clamp(value, -1.0F, 1.0F); });
}

void Clear(Context& ctx, GLbitfield mask)
{
    const GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                             (ctx.is_compatibility() ? GL_ACCUM_BUFFER_BIT : 0);
    require_value((mask & ~known) == 0, "the mask has an unknown bit");
    const ClearValues& values = ctx.images->clear;
    Clearing clearing(ctx);
    for (u32 i = 0; mask & GL_COLOR_BUFFER_BIT && i < max_draw_buffers; ++i)
        clearing.color(i, values.color.data());
    if (mask & GL_DEPTH_BUFFER_BIT)
        clearing.depth(values.depth);
    if (mask & GL_STENCIL_BUFFER_BIT)
        clearing.stencil(values.stencil);
    if (mask & GL_ACCUM_BUFFER_BIT)
        clearing.accumulation();
    clearing.run();
}

void ClearBufferfv(Context& ctx, GLenum buffer, GLint draw_buffer, const GLfloat* value)
{
    clear_buffer(ctx, buffer, GL_DEPTH, draw_buffer, value);
}

void ClearBufferiv(Context& ctx, GLenum buffer, GLint draw_buffer, const GLint* value)
{
    clear_buffer(ctx, buffer, GL_STENCIL, draw_buffer, value);
}

void ClearBufferuiv(Context& ctx, GLenum buffer, GLint draw_buffer, const GLuint* value)
{
    clear_buffer(ctx, buffer, GL_COLOR, draw_buffer, value);
}

void ClearBufferfi(Context& ctx, GLenum buffer, GLint draw_buffer, GLfloat depth, GLint stencil)
{
    require_enum(buffer == GL_DEPTH_STENCIL, "the buffer must be GL_DEPTH_STENCIL");
    require_value(draw_buffer == 0, "the draw buffer must be 0");
    Clearing clearing(ctx);
    clearing.depth(depth);
    clearing.stencil(stencil);
    clearing.run();
}

} // namespace eka::gl::api
