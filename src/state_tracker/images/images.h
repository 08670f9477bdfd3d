// What the rest of the state tracker sees of textures, samplers, framebuffers and pixel transfer. This side marks
// Dirty::textures and Dirty::framebuffer when the answers below may change.
#pragma once

#include "gallium/pipe/state.h"
#include "nir_core/types.h"
#include "util/function_ref.h"

#include <optional>
#include <string>

namespace eka::gl {

struct Context;
class Drawable;
struct ImageState;   // Of one context.
struct SharedImages; // Of one share group.

constexpr u32 max_texture_units = 96;

std::shared_ptr<SharedImages> create_shared_images();
// Once the context has its API, screen, pipe context and share group.
std::shared_ptr<ImageState> create_image_state(Context& ctx);

// Both null for a context with no surface. The drawables outlive the binding.
void set_drawables(Context& ctx, Drawable* draw, Drawable* read);
// Notices resized or swapped drawables: after a swap, and at glViewport.
void update_drawables(Context& ctx);
// Shows what was drawn to the front buffer: at glFlush and glFinish.
void flush_front_buffer(Context& ctx);

// Masks have a bit for each draw buffer.
struct DrawTargets {
    bool complete = false;
    bool is_window = false;
    u8 depth_bits = 0;
    u8 stencil_bits = 0;
    u8 draw_buffer_count = 0;
    u8 bound = 0;
    u8 integer = 0;
    u8 unclamped = 0;     // Floating point.
    u8 signed_norm = 0;   // Fixed point from -1 to 1.
    u8 without_alpha = 0; // The stored alpha means nothing: blending must take destination alpha as 1.
    u8 alpha_in_red = 0;  // An intensity format: blending must take destination alpha from the colour.
    bool fan_out = false; // One draw buffer names several (GL_FRONT_AND_BACK): output 0 goes to every bound target.
};

// Checks the draw framebuffer and packs it, with the context's GL_FRAMEBUFFER_SRGB setting.
const DrawTargets& pack_draw_framebuffer(Context& ctx, pipe::Framebuffer& packed);

// What a shader's sampler of this kind sees at a unit; a placeholder when the texture is incomplete. The bits of
// `gl_clamp` say which coordinates the shader must saturate for GL_CLAMP with linear filtering.
struct SampledTexture {
    pipe::TextureBinding binding;
    u8 gl_clamp = 0;
    // What the shader must apply to the result, where no view can: to a buffer's texels, and to the red of a
    // comparison.
    Swizzle swizzle = identity_swizzle;
};
SampledTexture sampled_texture(Context& ctx, u32 unit, nir::SamplerKind kind);

// For fixed function: the complete texture at a unit's target, or nothing.
struct FixedFunctionTexture {
    nir::SamplerKind kind;
    u32 base_format = 0; // GL_ALPHA, GL_LUMINANCE and so on.
};
std::optional<FixedFunctionTexture> fixed_function_texture(Context& ctx, u32 unit, nir::TextureDim dim);

// glGet of this side's state (bindings, pixel store and transfer, framebuffer properties, clear values, formats).
// Appends the values; false when the name is not one of them.
bool get_image_state(Context& ctx, u32 name, std::vector<double>& values);

// KHR_debug: the label of a GL_TEXTURE, GL_SAMPLER, GL_RENDERBUFFER or GL_FRAMEBUFFER, or null.
std::string* image_object_label(Context& ctx, u32 identifier, u32 name);

// For display lists and stipples: pixels as the unpack state locates them, without padding, and bitmaps with their
// highest bit first. Empty for a null pointer or bad arguments.
std::vector<std::byte> capture_pixels(Context& ctx, u32 dimensions, i32 width, i32 height, i32 depth, u32 format,
                                      u32 type, const void* pixels);
// Runs `use` with the unpack state that reads such pixels.
void with_tight_unpacking(Context& ctx, FunctionRef<void()> use);
// Writes such a bitmap as the pack state says.
void pack_bitmap(Context& ctx, i32 width, i32 height, const std::byte* tight, void* pixels);

// glPushAttrib and glPushClientAttrib: saves this side's part of the groups, which `restore` puts back.
struct SavedImageState {
    virtual ~SavedImageState() = default;
    virtual void restore(Context& ctx) = 0;
};
std::unique_ptr<SavedImageState> save_image_state(Context& ctx, u32 groups, u32 client_groups);

} // namespace eka::gl
