// Where a program's slots go in Vulkan: descriptor bindings, varying locations and push constants.
#pragma once

#include "gallium/pipe/program.h"

namespace eka::zink {

// What the code depends on in a device.
struct Target {
    u32 push_descriptors = 32;
    bool depth_clip_control = true; // Without it, the last vertex stage moves z to Vulkan's range.
    bool geometry_point_size = true;
};

// Bindings are sorted in this order, so that those which change most often are pushed.
enum class BindingKind : u8 { constants, uniform_buffer, texture, texel_buffer, counter_buffer, storage_buffer };
constexpr u32 binding_kind_count = 6;

struct Binding {
    BindingKind kind;
    nir::Stage stage;
    u8 slot;

    auto operator<=>(const Binding&) const = default;
};

// One variable between two stages: consecutive components of a slot.
struct Varying {
    u8 slot = 0;
    u8 first_component = 0;
    u8 components = 0;
    u8 location = 0;
    i8 capture_buffer = -1;
    u32 capture_offset = 0;
};

struct PushConstants {
    // load_counter_buffer_offset of each stage's counter buffers, in words.
    nir::PerStage<std::array<u8, 8>> counter_offsets{};
};

struct ProgramInterface {
    ProgramInterface(const pipe::ProgramDesc& program, const Target& for_target);

    u32 index_of(Binding binding) const;

    Target target;
    // The first target.push_descriptors make set 0, which is pushed; the rest make the next set.
    std::vector<Binding> bindings;
    nir::PerStage<std::vector<Varying>> outputs;
    nir::Stage last_vertex_stage = nir::Stage::vertex;
};

// Null at either end of the pipeline.
const nir::Shader* producer_of(const pipe::ProgramDesc& program, nir::Stage stage);
const nir::Shader* consumer_of(const pipe::ProgramDesc& program, nir::Stage stage);

// Vertex inputs are numbered without gaps.
constexpr u32 attribute_location(u32 attribute_mask, u32 slot)
{
    return std::popcount(attribute_mask & low_bits(slot));
}

// After lowering, counter buffer n is storage slot first_counter_slot + n.
constexpr u32 first_counter_slot = 16;

} // namespace eka::zink
