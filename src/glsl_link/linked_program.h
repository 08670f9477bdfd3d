// The result of a link: shaders in driver form, and what GL can ask about them. Everything listed is active.
//
// A resource's `name` is the one that GL reports, so an array's ends in "[0]". Its `type` is never an array or a
// struct, and has a static address. Its `array_size` is zero when it is no array.
#pragma once

#include "nir_core/shader_info.h"
#include "nir_core/stage.h"

#include <memory>
#include <optional>
#include <vector>

namespace eka::nir {
struct Shader;
}

namespace eka::glsl {

// Bit n stands for the nir::Stage of value n.
using StageMask = u32;

enum class UniformKind : u8 {
    loose,        // In the program's uniform_data; has locations.
    state,        // In uniform_data too, but named gl_*: the state tracker fills it, and it has no location.
    sampler,      // Has locations; its elements are `samplers[owner]` onward.
    counter,      // In `counter_buffers[owner]`.
    block_member, // In `blocks[owner]`, or in each block of the array that starts there.
};

struct Uniform {
    std::string name;
    const nir::Type* type = nullptr;
    u32 array_size = 0;
    UniformKind kind = UniformKind::loose;
    i32 location = -1; // Of the first element; the others follow.
    u32 owner = 0;
    // Bytes, within whatever holds it. A bool is a u32, true when not zero. Strides are zero where they do not apply.
    u32 offset = 0;
    u32 array_stride = 0;
    u32 matrix_stride = 0;
    bool row_major = false; // Only in a block.
    StageMask stages = 0;
};

struct UniformLocation {
    static constexpr u32 unused = ~0u;   // Not a location: setting it is an error.
    static constexpr u32 inactive = ~1u; // Given explicitly to an inactive uniform: setting it does nothing.

    u32 uniform = unused;
    u32 element = 0;
};

struct Sampler {
    nir::SamplerKind kind;
    u32 initial_unit = 0;
};

// A uniform block, each element of an array of them, or an atomic counter buffer (which has no name).
struct BufferBlock {
    std::string name;
    u32 binding = 0; // For a uniform block, the initial one.
    u32 size = 0;    // The least that must be bound, in bytes.
    std::vector<u32> uniforms;
    StageMask stages = 0;
};

// An input of the first stage or an output of the last. Built-in ones have location -1.
struct InterfaceVariable {
    std::string name;
    const nir::Type* type = nullptr;
    u32 array_size = 0;
    i32 location = -1;
    i32 index = -1; // Of a fragment output.
    u32 component = 0;
    u32 locations_per_element = 1;
};

// One for each name of the request, in order, with the name as given. gl_NextBuffer and gl_SkipComponents have no type.
struct CapturedVarying {
    std::string name;
    const nir::Type* type = nullptr;
    u32 size = 1; // Elements.
    u32 buffer = 0;
    u32 offset = 0;
};

// Components of one output slot of the last vertex-processing stage.
struct CapturedSlot {
    u8 slot = 0;
    u8 first_component = 0;
    u8 components = 0;
    u8 buffer = 0;
    u32 offset = 0; // Bytes into a vertex.
};

struct LinkedStage {
    std::shared_ptr<const nir::Shader> shader; // Null where the program lacks the stage. Its `usage` is filled.
    std::vector<u32> samplers;                 // By texture slot: an index into the program's samplers.
    std::vector<u32> blocks;                   // By uniform slot minus one: an index into its blocks.
    std::vector<u32> counter_buffers;          // By counter `base`: an index into its counter buffers.
};

struct LinkedProgram {
    nir::PerStage<LinkedStage> stages;
    u32 version = 0; // The highest of the units.
    bool es = false;
    bool separable = false;

    std::vector<Uniform> uniforms;
    std::vector<UniformLocation> locations;
    std::vector<u8> uniform_data; // The initial bytes of uniform slot 0, laid out as std140; a multiple of 16.
    std::vector<Sampler> samplers;
    std::vector<BufferBlock> blocks;
    std::vector<BufferBlock> counter_buffers; // In order of binding.

    std::vector<InterfaceVariable> inputs; // With a vertex stage, the attributes.
    std::vector<InterfaceVariable> outputs;

    std::vector<CapturedVarying> captured_varyings;
    std::vector<CapturedSlot> captured_slots;
    std::array<u32, 4> capture_strides{}; // Bytes; zero for an unused buffer.
    bool capture_separately = false;

    bool has(nir::Stage stage) const { return stages[stage].shader != nullptr; }
};

// The element that a name given to GL picks in a resource. An array "a[0]" answers to "a", "a[0]" and "a[3]".
std::optional<u32> match_resource(std::string_view resource_name, u32 array_size, std::string_view name);

// These give -1 for a name that has no location.
i32 find_uniform_location(const LinkedProgram& program, std::string_view name);
i32 find_location(std::span<const InterfaceVariable> variables, std::string_view name);

} // namespace eka::glsl
