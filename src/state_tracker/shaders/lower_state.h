// The passes that write GL state into driver-form shaders. Each `needs_` function tells whether its pass would change
// anything, so that an untouched shader is shared and not copied.
#pragma once

#include "state_tracker/shaders/constant_layout.h"
#include "state_tracker/shaders/variant.h"

namespace eka::gl {

constexpr u64 slot_bit(u32 slot)
{
    return u64{1} << slot;
}

constexpr u64 front_color_slots = slot_bit(nir::varying::color0) | slot_bit(nir::varying::color1);
constexpr u64 color_slots =
    front_color_slots | slot_bit(nir::varying::back_color0) | slot_bit(nir::varying::back_color1);

// Slots between the fog coordinate and the texture coordinates, which no shader uses.
constexpr u32 spare_slot0 = nir::varying::fog + 1;
constexpr u32 rectangle_coord_slot = spare_slot0;
constexpr u32 edges_slot = spare_slot0 + 1;

// Drivers do not know gl_ClipVertex, so between stages it travels as an ordinary varying.
constexpr u32 clip_vertex_slot = spare_slot0;
void move_clip_vertex(nir::Shader& shader);

// For the last stage before rasterisation, after move_clip_vertex: clip planes, disabled clip distances, point size
// and colour clamping. Redirects the capture of outputs that it changes.
bool needs_output_lowering(const nir::Shader& shader, const VariantKey& key);
void lower_outputs(nir::Shader& shader, const VariantKey& key, ConstantLayout& constants,
                   pipe::StreamOutLayout& capture);

// `written` holds the slots that the previous stage writes.
bool needs_fragment_lowering(const nir::Shader& shader, const VariantKey& key);
void lower_fragment(nir::Shader& shader, const VariantKey& key, u64 written, ConstantLayout& constants);

// GL_CLAMP, and the swizzles of buffer textures and of depth comparisons.
bool needs_sampler_lowering(const nir::Shader& shader, const VariantKey& key);
void lower_samplers(nir::Shader& shader, const VariantKey& key);
// A comparison with a `component` of 1 to 4 stands for that channel of the result under GL_DEPTH_TEXTURE_MODE.
bool reads_depth_mode(const nir::Shader& shader);

// Keeps, in a temporary, the latest value stored to one output slot.
class OutputCopy {
public:
    void create(nir::Builder& b);
    void record(nir::Builder& b, const nir::Instr& store) const;
    nir::Value load(nir::Builder& b) const { return b.load(variable_); }

private:
    nir::Value variable_;
};

} // namespace eka::gl
