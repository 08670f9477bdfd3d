// A shader's interface to the pipeline.
#pragma once

#include "nir_core/types.h"

#include <array>

namespace eka::nir {

// Inputs and outputs are slots of four 32-bit components. A vertex input's slot is its attribute: generic ones from 0,
// and those of the compatibility profile from 16.
namespace attribute {
constexpr u32 position = 16, normal = 17, color = 18, secondary_color = 19, fog = 20, edge_flag = 21, tex_coord0 = 24;
}

// Between stages. A driver treats those from color0 up alike. The state tracker lowers clip_vertex and back colours.
namespace varying {
constexpr u32 position = 0, point_size = 1, clip_distance0 = 2, clip_distance1 = 3, cull_distance0 = 4,
              cull_distance1 = 5, layer = 6, viewport_index = 7, primitive_id = 8, tess_level_outer = 9,
              tess_level_inner = 10, clip_vertex = 11;
constexpr u32 color0 = 16, color1 = 17, back_color0 = 18, back_color1 = 19, fog = 20, tex_coord0 = 24, generic0 = 32;
} // namespace varying

// Fragment outputs. Colour targets count from 0. The state tracker spreads `broadcast` over the targets in use.
namespace fragment_result {
constexpr u32 second_source = 8, depth = 9, stencil = 10, sample_mask = 11, broadcast = 12;
}

constexpr u32 io_slot_count = 64;

// Every access to a slot has the scalar type that `kind` says.
struct IoSlot {
    NumberKind kind = NumberKind::float_;
    Interpolation interpolation = Interpolation::none; // None is smooth, or for a colour what the shade model says.
    Sampling sampling = Sampling::center;
    bool invariant = false;

    bool operator==(const IoSlot&) const = default;
};

enum class Primitive : u8 {
    unset,
    points,
    lines,
    lines_adjacency,
    triangles,
    triangles_adjacency,
    line_strip,
    triangle_strip
};

// Zero for a strip, or when unset.
constexpr u32 vertex_count(Primitive primitive)
{
    constexpr u32 counts[] = {0, 1, 2, 4, 3, 6, 0, 0};
    return counts[static_cast<u32>(primitive)];
}

// What the source declares, and the passes that add inputs and outputs keep up to date.
struct Declarations {
    std::array<IoSlot, io_slot_count> inputs{};
    std::array<IoSlot, io_slot_count> outputs{};
    u32 clip_distances = 0;       // Written.
    u32 input_clip_distances = 0; // Read.
    Primitive input_primitive = Primitive::unset;
    Primitive output_primitive = Primitive::unset;
    i32 max_vertices = -1;
    u32 invocations = 1;
    bool origin_upper_left = false; // The state tracker lowers these two.
    bool pixel_center_integer = false;
    bool early_fragment_tests = false;
};

// What the code uses; gather_info finds it.
struct Usage {
    u64 inputs = 0; // By slot.
    u64 outputs = 0;
    std::array<u8, io_slot_count> input_components{}; // Masks.
    std::array<u8, io_slot_count> output_components{};
    u32 textures = 0; // By slot.
    u32 uniform_buffers = 0;
    u32 counter_buffers = 0;
    u32 storage_buffers = 0;
    std::array<SamplerKind, 32> texture_kinds{};
    std::array<bool, op_count> ops{};

    bool uses(Op op) const { return ops[static_cast<u32>(op)]; }
};

} // namespace eka::nir
