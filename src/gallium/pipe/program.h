#pragma once

#include "gallium/pipe/resource.h"
#include "nir_core/stage.h"

#include <vector>

namespace eka::nir {
struct Shader;
}

namespace eka::pipe {

constexpr u32 max_stream_out_buffers = 4;

// Components of one output slot of the last vertex-processing stage, captured as the shader wrote them.
struct StreamOutput {
    u8 slot = 0; // A nir::Varying.
    u8 first_component = 0;
    u8 components = 0;
    u8 buffer = 0;
    u32 offset = 0; // Bytes into a vertex.
};

struct StreamOutLayout {
    std::vector<StreamOutput> outputs;
    std::array<u32, max_stream_out_buffers> strides{}; // Bytes.
};

// Shaders in driver form (see nir_core/shader.h). Stages match by varying slot; the driver compacts the slots, drops
// outputs that nothing reads, and gives zero for inputs that nothing writes. The fragment stage may be absent.
struct ProgramDesc {
    nir::PerStage<std::shared_ptr<const nir::Shader>> shaders;
    StreamOutLayout stream_out;
};

// Owns the driver's variants and pipelines. Making one may start compiling on a worker.
struct Program : Object {};

} // namespace eka::pipe
