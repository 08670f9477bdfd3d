// ARB_vertex_program and ARB_fragment_program. A program replaces a stage of fixed function, and like it is turned into
// nir when a variant is made. So the object keeps only its text, and what a first translation found out.
#pragma once

#include "nir_core/stage.h"
#include "nir_core/types.h"
#include "state_tracker/objects/object.h"
#include "state_tracker/state.h"

#include <memory>

namespace eka::nir {
struct Shader;
}

namespace eka::gl {

class ConstantLayout;

constexpr u32 max_assembly_parameters = 256; // Of the environment, and local.
constexpr u32 max_assembly_constants = 1024;
constexpr u32 max_assembly_instructions = 16384;
constexpr u32 max_assembly_temporaries = 256;
constexpr u32 max_assembly_textures = 32;
constexpr u32 max_program_matrices = 8;

using AssemblyParameters = std::array<Vec4, max_assembly_parameters>;

struct AssemblyCounts {
    u32 instructions = 0, texture_instructions = 0, temporaries = 0, parameters = 0, attributes = 0,
        address_registers = 0;
};

struct AssemblyProgram : Object {
    GLenum target = GL_NONE;
    const std::string* text = nullptr; // Kept by the share group; null until a valid one is loaded.
    AssemblyCounts counts;
    u32 textures = 0; // By unit.
    std::array<nir::SamplerKind, max_assembly_textures> texture_kinds;
    AssemblyParameters locals{};
};

struct AssemblyTarget {
    Ref<AssemblyProgram> unnamed = make_ref<AssemblyProgram>();
    Ref<AssemblyProgram> bound = unnamed;
    AssemblyParameters environment{};
};

struct AssemblyState {
    std::array<AssemblyTarget, 2> targets; // Vertex, then fragment.
    GLint error_position = -1;
    std::string error;
};

struct AssemblyError {
    u32 position;
    const char* message;
};

struct TranslatedAssembly {
    std::shared_ptr<nir::Shader> shader;
    AssemblyCounts counts;
    u32 textures = 0;
    std::array<nir::SamplerKind, max_assembly_textures> texture_kinds;
};

// Throws AssemblyError. With `clips`, a vertex program also writes the position for clip planes.
TranslatedAssembly translate_assembly(std::string_view text, nir::Stage stage, bool clips, ConstantLayout& constants);

} // namespace eka::gl
