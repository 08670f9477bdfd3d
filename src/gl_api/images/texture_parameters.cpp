#include "gl_api/images/families.h"
#include "gl_api/state/get.h"
#include "state_tracker/images/image_state.h"

#include <cstring>

namespace eka::gl::api {
namespace {

bool is_one_of(GLenum value, std::initializer_list<GLenum> choices)
{
    return std::ranges::find(choices, value) != choices.end();
}

GLenum one_of(Parameters values, std::initializer_list<GLenum> choices)
{
    require_enum(is_one_of(values.enumerant(), choices), "invalid value for the parameter");
    return values.enumerant();
}

bool has_border_color(const Context& ctx)
{
    return ctx.has(Since{0, 0, 32}) || ctx.has(Extension::OES_texture_border_clamp);
}

GLenum wrap_mode(const Context& ctx, Parameters values)
{
    const GLenum mode = values.enumerant();
    if ((mode == GL_CLAMP && ctx.is_compatibility()) || (mode == GL_CLAMP_TO_BORDER && has_border_color(ctx)))
        return mode;
    return one_of(values, {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
}

// `integers` is the border colour of the commands that leave it unconverted.
SamplerParameters with_parameter(const Context& ctx, SamplerParameters sampler, GLenum name, Parameters values,
                                 const void* integers)
{
    switch (name) {
    case GL_TEXTURE_MIN_FILTER:
        sampler.min_filter = one_of(values, {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                                             GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});
        break;
    case GL_TEXTURE_MAG_FILTER: sampler.mag_filter = one_of(values, {GL_NEAREST, GL_LINEAR}); break;
    case GL_TEXTURE_WRAP_S: sampler.wrap[0] = wrap_mode(ctx, values); break;
    case GL_TEXTURE_WRAP_T: sampler.wrap[1] = wrap_mode(ctx, values); break;
    case GL_TEXTURE_WRAP_R: sampler.wrap[2] = wrap_mode(ctx, values); break;
    case GL_TEXTURE_COMPARE_MODE: sampler.compare_mode = one_of(values, {GL_NONE, GL_COMPARE_REF_TO_TEXTURE}); break;
    case GL_TEXTURE_COMPARE_FUNC:
        sampler.compare_func = values.enumerant();
        require_enum(sampler.compare_func - GL_NEVER <= GL_ALWAYS - GL_NEVER, "invalid comparison function");
        break;
    case GL_TEXTURE_SRGB_DECODE_EXT: sampler.srgb_decode = one_of(values, {GL_DECODE_EXT, GL_SKIP_DECODE_EXT}); break;
    case GL_TEXTURE_MIN_LOD: sampler.min_lod = values.number(); break;
    case GL_TEXTURE_MAX_LOD: sampler.max_lod = values.number(); break;
    case GL_TEXTURE_LOD_BIAS:
        require_enum(ctx.is_desktop(), "invalid parameter name");
        sampler.lod_bias = values.number();
        break;
    case GL_TEXTURE_MAX_ANISOTROPY:
        require_enum(ctx.has(Extension::EXT_texture_filter_anisotropic), "invalid parameter name");
        require_value(values.number() >= 1, "the anisotropy is below 1");
        sampler.max_anisotropy = std::min(values.number(), ctx.caps.max_anisotropy);
        break;
    case GL_TEXTURE_BORDER_COLOR:
        require_enum(has_border_color(ctx), "invalid parameter name");
        std::memcpy(sampler.border.data(), integers ? integers : values.color().data(), sizeof sampler.border);
        break;
    default: fail(GL_INVALID_ENUM, "invalid parameter name");
    }
    return sampler;
}

void get_parameter(Context& ctx, const SamplerParameters& sampler, GLenum name, Results results, void* integers)
{
    switch (name) {
    case GL_TEXTURE_MIN_FILTER: return results.integer(sampler.min_filter);
    case GL_TEXTURE_MAG_FILTER: return results.integer(sampler.mag_filter);
    case GL_TEXTURE_WRAP_S: return results.integer(sampler.wrap[0]);
    case GL_TEXTURE_WRAP_T: return results.integer(sampler.wrap[1]);
    case GL_TEXTURE_WRAP_R: return results.integer(sampler.wrap[2]);
    case GL_TEXTURE_COMPARE_MODE: return results.integer(sampler.compare_mode);
    case GL_TEXTURE_COMPARE_FUNC: return results.integer(sampler.compare_func);
    case GL_TEXTURE_SRGB_DECODE_EXT: return results.integer(sampler.srgb_decode);
    case GL_TEXTURE_MIN_LOD: return results.number(sampler.min_lod);
    case GL_TEXTURE_MAX_LOD: return results.number(sampler.max_lod);
    default: break;
    }
    if (name == GL_TEXTURE_LOD_BIAS && ctx.is_desktop())
        return results.number(sampler.lod_bias);
    if (name == GL_TEXTURE_MAX_ANISOTROPY && ctx.has(Extension::EXT_texture_filter_anisotropic))
        return results.number(sampler.max_anisotropy);
    require_enum(name == GL_TEXTURE_BORDER_COLOR && has_border_color(ctx), "invalid parameter name");
    if (integers)
        std::memcpy(integers, sampler.border.data(), sizeof sampler.border);
    else
        results.color(reported_color(ctx, std::bit_cast<Vec4>(sampler.border)));
}

GLenum swizzle_value(float value)
{
    return one_of(value, {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE});
}

u32 level_value(Parameters values)
{
    require_value(values.number() >= 0, "the level is negative");
    return values.number() >= 0x1p31F ? 0x7fffffff : values.enumerant();
}

// False when the name is not one of a texture's own parameters.
bool set_own_parameter(Context& ctx, Texture& texture, GLenum name, Parameters values)
{
    TextureParameters changed = texture.parameters;
    if (name == GL_TEXTURE_BASE_LEVEL) {
        changed.base_level = level_value(values);
        require_operation(texture.target.has_mipmaps() || changed.base_level == 0, "the target has only level 0");
    } else if (name == GL_TEXTURE_MAX_LEVEL) {
        changed.max_level = level_value(values);
    } else if (name - GL_TEXTURE_SWIZZLE_R < 4) {
        changed.swizzle[name - GL_TEXTURE_SWIZZLE_R] = swizzle_value(values.number());
    } else if (name == GL_TEXTURE_SWIZZLE_RGBA && ctx.is_desktop()) {
        std::ranges::transform(values.vector(), changed.swizzle.begin(), swizzle_value);
    } else if (name == GL_DEPTH_TEXTURE_MODE && ctx.is_compatibility()) {
        changed.depth_mode = one_of(values, {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_RED});
    } else if (name == GL_DEPTH_STENCIL_TEXTURE_MODE && ctx.has(Since{0, 0, 31})) {
        changed.sampled_aspect = one_of(values, {GL_DEPTH_COMPONENT, GL_STENCIL_INDEX});
    } else if (name == GL_GENERATE_MIPMAP && ctx.is_compatibility()) {
        changed.generate_mipmap = values.number() != 0;
    } else if (name == GL_TEXTURE_PRIORITY && ctx.is_compatibility()) {
        changed.priority = std::clamp(values.number(), 0.0F, 1.0F);
    } else {
        return false;
    }
    if (texture.immutable_levels && name == GL_TEXTURE_BASE_LEVEL)
        changed.base_level = std::min(changed.base_level, texture.immutable_levels - 1);
    if (texture.immutable_levels && name == GL_TEXTURE_MAX_LEVEL)
        changed.max_level = std::min(std::max(changed.max_level, changed.base_level), texture.immutable_levels - 1);
    texture.set_parameters(ctx, changed);
    return true;
}

Texture& parameter_texture(Context& ctx, GLenum name)
{
    const TextureTarget* target = find_texture_target(ctx, name);
    require_enum(target && name != GL_TEXTURE_BUFFER, "invalid target");
    return bound_texture(ctx, *target);
}

void set_parameter(Context& ctx, Texture& texture, GLenum name, Parameters values, const void* integers)
{
    if (set_own_parameter(ctx, texture, name, values))
        return;
    require_enum(!texture.target.is_multisample(), "a multisample texture has no sampler state");
    const SamplerParameters changed = with_parameter(ctx, texture.sampler.parameters(), name, values, integers);
    if (texture.target.name == GL_TEXTURE_RECTANGLE) {
        const auto repeats = [](GLenum wrap) { return wrap == GL_REPEAT || wrap == GL_MIRRORED_REPEAT; };
        require_enum(!changed.uses_mipmaps() && std::ranges::none_of(changed.wrap, repeats),
                     "a rectangle texture neither repeats nor has mipmaps");
    }
    texture.sampler.set(ctx, changed);
}

void get_parameter(Context& ctx, const Texture& texture, GLenum name, Results results, void* integers)
{
    const TextureParameters& own = texture.parameters;
    if (name - GL_TEXTURE_SWIZZLE_R < 4)
        return results.integer(own.swizzle[name - GL_TEXTURE_SWIZZLE_R]);
    if (name == GL_TEXTURE_SWIZZLE_RGBA && ctx.is_desktop()) {
        for (const GLenum channel : own.swizzle)
            results.integer(channel);
        return;
    }
    if (name == GL_DEPTH_STENCIL_TEXTURE_MODE && ctx.has(Since{0, 0, 31}))
        return results.integer(own.sampled_aspect);
    switch (name) {
    case GL_TEXTURE_BASE_LEVEL: return results.integer(own.base_level);
    case GL_TEXTURE_MAX_LEVEL: return results.integer(own.max_level);
    case GL_TEXTURE_IMMUTABLE_FORMAT: return results.integer(texture.immutable_levels > 0);
    case GL_TEXTURE_IMMUTABLE_LEVELS: return results.integer(texture.immutable_levels);
    default: break;
    }
    switch (ctx.is_compatibility() ? name : GL_NONE) {
    case GL_DEPTH_TEXTURE_MODE: return results.integer(own.depth_mode);
    case GL_GENERATE_MIPMAP: return results.integer(own.generate_mipmap);
    case GL_TEXTURE_PRIORITY: return results.normalized(own.priority);
    case GL_TEXTURE_RESIDENT: return results.integer(GL_TRUE);
    default: return get_parameter(ctx, texture.sampler.parameters(), name, results, integers);
    }
}

SamplerState& named_sampler(Context& ctx, GLuint name)
{
    Sampler* sampler = ctx.shared->images->samplers.find(name);
    require_operation(sampler, "there is no such sampler");
    return sampler->state;
}

} // namespace

void set_tex_parameter(Context& ctx, GLenum target, GLenum name, Parameters values)
{
    set_parameter(ctx, parameter_texture(ctx, target), name, values, nullptr);
}

void set_tex_parameter_integer(Context& ctx, GLenum target, GLenum name, const void* values)
{
    set_parameter(ctx, parameter_texture(ctx, target), name, static_cast<const GLint*>(values), values);
}

void get_tex_parameter(Context& ctx, GLenum target, GLenum name, Results results)
{
    get_parameter(ctx, parameter_texture(ctx, target), name, results, nullptr);
}

void get_tex_parameter_integer(Context& ctx, GLenum target, GLenum name, void* results)
{
    get_parameter(ctx, parameter_texture(ctx, target), name, static_cast<GLint*>(results), results);
}

void set_sampler_parameter(Context& ctx, GLuint sampler, GLenum name, Parameters values)
{
    SamplerState& state = named_sampler(ctx, sampler);
    state.set(ctx, with_parameter(ctx, state.parameters(), name, values, nullptr));
}

void set_sampler_parameter_integer(Context& ctx, GLuint sampler, GLenum name, const void* values)
{
    SamplerState& state = named_sampler(ctx, sampler);
    state.set(ctx, with_parameter(ctx, state.parameters(), name, static_cast<const GLint*>(values), values));
}

void get_sampler_parameter(Context& ctx, GLuint sampler, GLenum name, Results results)
{
    get_parameter(ctx, named_sampler(ctx, sampler).parameters(), name, results, nullptr);
}

void get_sampler_parameter_integer(Context& ctx, GLuint sampler, GLenum name, void* results)
{
    get_parameter(ctx, named_sampler(ctx, sampler).parameters(), name, static_cast<GLint*>(results), results);
}

} // namespace eka::gl::api
