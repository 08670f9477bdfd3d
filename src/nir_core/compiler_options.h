// What a driver tells the compiler. The limits default to what ekac assumes when it has no device.
#pragma once

#include "nir_core/stage.h"

namespace eka::nir {

struct StageLimits {
    u32 uniform_components = 5120; // Three stages of them fit in the 64 KiB that they share.
    u32 uniform_blocks = 14;
    u32 textures = 32;
    u32 input_components = 128;
    u32 output_components = 128;
    u32 atomic_counters = 4096;
    u32 atomic_counter_buffers = 8;
    u32 storage_blocks = 8;
    u32 images = 8;
};

struct Limits {
    PerStage<StageLimits> stages{};
    u32 vertex_attributes = 16;
    u32 varying_components = 124;
    u32 clip_distances = 8;
    u32 draw_buffers = 8;
    u32 dual_source_draw_buffers = 1;
    u32 geometry_output_vertices = 256;
    u32 geometry_total_output_components = 1024;
    u32 uniform_locations = 16384;
    u32 combined_textures = 96;
    u32 combined_uniform_blocks = 42;
    u32 uniform_buffer_bindings = 84;
    u32 uniform_block_size = 65536;
    u32 combined_atomic_counters = 4096;
    u32 combined_atomic_counter_buffers = 24;
    u32 atomic_counter_bindings = 24;
    u32 atomic_counter_buffer_size = 16384;
    u32 stream_out_interleaved_components = 128;
    u32 stream_out_separate_components = 4;
    u32 stream_out_buffers = 4;
    i32 min_texel_offset = -8;
    i32 max_texel_offset = 7;
    u32 samples = 4;
};

struct CompilerOptions {
    Limits limits;
    bool lower_atomic_offset_to_range_base = false;
};

} // namespace eka::nir
