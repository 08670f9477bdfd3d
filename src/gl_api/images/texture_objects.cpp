#include "gl_api/objects/lookup.h"
#include "state_tracker/images/image_state.h"

#include <algorithm>

namespace eka::gl::api {
namespace {

Texture& texture_to_invalidate(Context& ctx, GLuint name, GLint level)
{
    Texture* texture = ctx.shared->images->textures.find(name);
    require_value(texture, "there is no such texture");
    require_value(static_cast<u32>(level) < texture->target.max_levels(ctx.caps), "the level is out of range");
    return *texture;
}

// Without a range, the texture follows the whole buffer.
void attach_buffer(Context& ctx, GLenum target, GLenum internalformat, GLuint name,
                   std::optional<std::pair<i64, i64>> range)
{
    require_enum(target == GL_TEXTURE_BUFFER, "the target must be GL_TEXTURE_BUFFER");
    const InternalFormat* format = find_internal_format(ctx, internalformat);
    const Format texel = format ? texel_buffer_format(*format) : Format::none;
    require_enum(has_any(ctx.screen.format_uses(texel), pipe::FormatUse::texel_buffer),
                 "a buffer cannot have this format");
    BufferBinding binding{ctx.shared->buffers.find(name)};
    require_operation(binding.buffer || name == 0, "there is no such buffer");
    if (range && binding.buffer) {
        const auto [offset, size] = *range;
        binding.offset = offset;
        binding.size = size;
        require_value(offset >= 0 && size > 0 && binding.offset + binding.size <= binding.buffer->size,
                      "the range is outside the buffer");
        require_value(offset % ctx.caps.texel_buffer_alignment == 0, "the offset is not aligned");
    }
    bound_texture(ctx, *find_texture_target(ctx, target)).attach_buffer(ctx, binding, *format);
}

} // namespace

void ActiveTexture(Context& ctx, GLenum texture)
{
    require_enum(texture - GL_TEXTURE0 < max_texture_units, "there is no such texture unit");
    ctx.state.active_texture = texture - GL_TEXTURE0;
}

void GenTextures(Context& ctx, GLsizei n, GLuint* textures)
{
    ctx.shared->images->textures.reserve(n, textures);
}

GLboolean IsTexture(Context& ctx, GLuint texture)
{
    return ctx.shared->images->textures.find(texture) != nullptr;
}

void BindTexture(Context& ctx, GLenum target, GLuint name)
{
    Texture* texture = ctx.shared->images->textures.find(name);
    const TextureTarget* binding = texture ? &texture->target : nullptr;
    if (!binding || binding->name != target) [[unlikely]] {
        binding = find_texture_target(ctx, target);
        require_enum(binding, "invalid target");
        require_operation(!texture, "the texture was made for another target");
        texture = object_to_bind(ctx.shared->images->textures, name, ctx.is_core(), ctx, *binding);
    }
    Ref<Texture>& bound = ctx.images->units[ctx.state.active_texture].textures[binding->slot()];
    if (bound == texture)
        return;
    bound = texture;
    ctx.dirty |= Dirty::textures;
}

void DeleteTextures(Context& ctx, GLsizei n, const GLuint* textures)
{
    delete_objects(ctx.shared->images->textures, n, textures, [&](Texture& texture) {
        for (TextureUnit& unit : ctx.images->units) {
            if (Ref<Texture>& bound = unit.textures[texture.target.slot()]; bound == &texture)
                bound = nullptr;
        }
        ctx.dirty |= Dirty::textures;
        ctx.images->draw_framebuffer->detach(ctx, texture);
        ctx.images->read_framebuffer->detach(ctx, texture);
    });
}

void PrioritizeTextures(Context& ctx, GLsizei n, const GLuint* textures, const GLfloat* priorities)
{
    require_value(n >= 0, "the count is negative");
    for (GLsizei i = 0; i < n; ++i) {
        if (Texture* texture = ctx.shared->images->textures.find(textures[i]))
            texture->parameters.priority = std::clamp(priorities[i], 0.0F, 1.0F);
    }
}

GLboolean AreTexturesResident(Context& ctx, GLsizei n, const GLuint* textures, GLboolean*)
{
    for (const GLuint name : name_list(n, textures))
        require_value(IsTexture(ctx, name), "there is no such texture");
    return GL_TRUE;
}

void TexBuffer(Context& ctx, GLenum target, GLenum internalformat, GLuint buffer)
{
    attach_buffer(ctx, target, internalformat, buffer, std::nullopt);
}

void TexBufferRange(Context& ctx, GLenum target, GLenum internalformat, GLuint buffer, GLintptr offset, GLsizeiptr size)
{
    attach_buffer(ctx, target, internalformat, buffer, std::pair(offset, size));
}

// Invalidation is a hint, and keeping the contents is one way to take it.
void InvalidateTexImage(Context& ctx, GLuint texture, GLint level)
{
    texture_to_invalidate(ctx, texture, level);
}

void InvalidateTexSubImage(Context& ctx, GLuint name, GLint level, GLint xoffset, GLint yoffset, GLint zoffset,
                           GLsizei width, GLsizei height, GLsizei depth)
{
    const Texture& texture = texture_to_invalidate(ctx, name, level);
    const Extent size = texture.target.swap_layers(texture.image(0, level).size);
    const auto within = [](i64 offset, i64 length, i64 limit) {
        return offset >= 0 && length >= 0 && offset + length <= limit;
    };
    require_value(within(xoffset, width, size.width) && within(yoffset, height, size.height) &&
                      within(zoffset, depth, i64{size.depth} * texture.target.faces()),
                  "the region is outside the image");
}

void GenSamplers(Context& ctx, GLsizei count, GLuint* samplers)
{
    NameTable<Sampler>& table = ctx.shared->images->samplers;
    table.reserve(count, samplers);
    for (const GLuint name : std::span(samplers, count))
        table.insert(name, make_ref<Sampler>());
}

GLboolean IsSampler(Context& ctx, GLuint sampler)
{
    return ctx.shared->images->samplers.find(sampler) != nullptr;
}

void BindSampler(Context& ctx, GLuint unit, GLuint name)
{
    require_value(unit < max_texture_units, "there is no such texture unit");
    Sampler* sampler = ctx.shared->images->samplers.find(name);
    require_operation(sampler || name == 0, "there is no such sampler");
    if (ctx.images->units[unit].sampler == sampler)
        return;
    ctx.images->units[unit].sampler = sampler;
    ctx.dirty |= Dirty::textures;
}

void DeleteSamplers(Context& ctx, GLsizei count, const GLuint* samplers)
{
    delete_objects(ctx.shared->images->samplers, count, samplers, [&](Sampler& sampler) {
        for (TextureUnit& unit : ctx.images->units) {
            if (unit.sampler == &sampler)
                unit.sampler = nullptr;
        }
        ctx.dirty |= Dirty::textures;
    });
}

} // namespace eka::gl::api
