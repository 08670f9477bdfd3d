// A program's shaders as some GL state needs them: with fixed function for the absent stages, and with what pipe has
// no state for written into the code.
#pragma once

#include "gallium/pipe/state.h"
#include "glsl_link/linked_program.h"
#include "state_tracker/shaders/state_uniforms.h"

namespace eka::gl {

struct Context;
struct Executable;
struct FixedFunctionKey;

// The texture slot from which a window rectangle's image is sampled.
constexpr u32 rectangle_texture_slot = pipe::max_textures - 1;

// What a shader must do for one texture slot, because no sampler or view can.
struct SamplerFixup {
    nir::Stage stage;
    u8 slot;
    u8 gl_clamp;
    Swizzle swizzle;
};

// The swizzle that needs no fixup.
constexpr Swizzle plain_swizzle(nir::SamplerKind kind)
{
    constexpr Swizzle luminance = {Channel::r, Channel::r, Channel::r, Channel::one};
    return kind.shadow ? luminance : identity_swizzle;
}

// Zero stands for leaving the shaders alone.
struct VariantKey {
    using Words = std::array<u64, 4>;

    VariantKey operator&(const VariantKey& mask) const
    {
        auto words = std::bit_cast<Words>(*this);
        for (u32 i = 0; i < words.size(); ++i)
            words[i] &= std::bit_cast<Words>(mask)[i];
        return std::bit_cast<VariantKey>(words);
    }
    bool operator==(const VariantKey& other) const
    {
        const auto ours = std::bit_cast<Words>(*this), theirs = std::bit_cast<Words>(other);
        return !((ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | (ours[2] ^ theirs[2]) | (ours[3] ^ theirs[3]));
    }

    bool hides_edges() const { return edge_modes[0] || edge_modes[1]; }

    // The addresses of strings that the share group keeps: the bytes of a FixedFunctionKey, and of some SamplerFixups.
    u64 fixed_function = 0;
    u64 sampler_fixups = 0;
    u8 clip_planes = 0;
    u8 points = 0; // PointBits.
    u8 coord_replace = 0;
    u8 clamp_vertex_color = 0;
    u8 clamp_fragment_color = 0;
    u8 flat_shade = 0;
    u8 two_side = 0;
    u8 alpha_test = 0;    // One more than a pipe::CompareFunc, with alpha_clamped.
    u8 extra_targets = 0; // Of a broadcast colour, after the first.
    u8 fan_out = 0;       // The further targets that get output 0.
    u8 polygon_stipple = 0;
    u8 primitive_id_shift = 0; // From the number of a triangle to that of its quad or polygon.
    u8 reads_back = 0;
    std::array<u8, 2> edge_modes{}; // While edges are hidden: the pipe::PolygonMode of front and back faces.
    u8 rectangle = 0;               // One more than a WindowRectangle::Source.
};
static_assert(std::has_unique_object_representations_v<VariantKey>);

template <typename T>
std::span<const T> interned_as(u64 address)
{
    const auto* bytes = reinterpret_cast<const std::string*>(address);
    return bytes ? std::span(reinterpret_cast<const T*>(bytes->data()), bytes->size() / sizeof(T))
                 : std::span<const T>();
}

enum PointBits : u8 { points_drawn = 1, points_sized_by_state = 2, points_origin_lower_left = 4, points_smooth = 8 };
constexpr u8 alpha_clamped = 0x80;

struct Variant {
    // Four components of the kind that an input is declared with.
    pipe::VertexFormat natural_format(u32 input) const
    {
        if (!(integer_inputs >> input & 1))
            return {};
        return {signed_inputs >> input & 1 ? pipe::VertexType::i32 : pipe::VertexType::u32, 4,
                pipe::VertexConversion::integer};
    }

    VariantKey key;
    Variant* next = nullptr;
    std::unique_ptr<pipe::Program> program;
    u32 inputs = 0, integer_inputs = 0, signed_inputs = 0;
    bool reads_ids = false; // Of vertices or primitives.
    u32 constants_size = 0; // The program's uniform data, then state that only this variant reads.
    std::vector<StateUniform> state_uniforms;
};

VariantKey relevant_key_bits(const glsl::LinkedProgram& program);
// The part of the key that does not depend on textures or on fixed function.
VariantKey state_key(const Context& ctx);
const Variant& find_variant(Context& ctx, Executable& executable, const VariantKey& key);
// At link time, so that the driver compiles while the program goes on.
void create_likely_variant(Context& ctx, Executable& executable);

} // namespace eka::gl
