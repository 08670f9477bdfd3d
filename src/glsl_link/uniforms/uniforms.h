// The steps of a link that concern uniforms, blocks, samplers and counters.
#pragma once

#include "glsl_link/linker.h"
#include "glsl_link/uniforms/memory_layout.h"

namespace eka::glsl {

// One for each of the linker's uniforms.
struct UniformStorage {
    const SharedVariable* shared = nullptr;
    StageMask stages = 0;
    std::vector<bool> used_leaves; // Only of built-in state.
    MemoryLayout layout;           // Of one block where there is an array of them. Its offset is in uniform_data.
    u32 first_block = 0;
    u32 first_uniform = 0;
    u32 uniform_count = 0;
};

// storage.cpp: finds what the optimised code uses, and places and lists it.
std::vector<UniformStorage> place_uniforms(Linker& linker);

// reflection.cpp: appends the variable's entries to the program's uniforms. `model` has what they share.
void reflect_uniform(LinkedProgram& program, UniformStorage& storage, const Uniform& model);

// uniform_locations.cpp
void assign_uniform_locations(Linker& linker, std::span<const UniformStorage> storages);

// counters.cpp
void place_counters(Linker& linker, std::span<UniformStorage> storages);

// lower_uniforms.cpp. Gives out the stage's texture and uniform slots as it goes.
class UniformLowering {
public:
    UniformLowering(Linker& linker, StageLink& stage, std::span<const UniformStorage> storages);

    // What stands for the instruction, or nothing when it is not about a uniform or a texture.
    nir::Value lower(nir::Builder& b, const nir::Instr& instr);

private:
    struct SamplerAccess {
        const MemoryLayout* layout;
        nir::Value index;
    };

    nir::Value load(nir::Builder& b, const UniformStorage& storage, nir::Value deref);
    SamplerAccess find_sampler(nir::Builder& b, const UniformStorage& storage, nir::Value deref) const;
    nir::Value sample(nir::Builder& b, const nir::Instr& instr, SamplerAccess sampler);

    Linker& linker_;
    StageLink& stage_;
    LinkedStage& linked_;
    std::span<const UniformStorage> storages_;
};

} // namespace eka::glsl
