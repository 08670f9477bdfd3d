// The steps of a link that concern inputs and outputs.
#pragma once

#include "glsl_link/linker.h"

namespace eka::glsl {

// ports.cpp. The built-in ones come placed.
void make_ports(StageLink& stage);
void find_live_inputs(StageLink& stage);
void reflect_port(const Port& port, i32 location, std::vector<InterfaceVariable>& list);

// matching.cpp
void match_stages(const Linker& linker, StageLink& producer, StageLink& consumer);
void check_builtin_outputs(const Linker& linker, const StageLink& stage);

// varyings.cpp. Either stage may be null. The consumer's live inputs are known.
void place_varyings(Linker& linker, StageLink* producer, StageLink* consumer);

// locations.cpp
void place_attributes(Linker& linker, StageLink& vertex);
void place_fragment_outputs(Linker& linker, StageLink& fragment);

// capture.cpp. The outputs are marked before they are placed, and listed after.
struct CapturedLeaves {
    std::span<PortLeaf> leaves;
    u32 buffer = 0;
    u32 offset = 0;
};
std::vector<CapturedLeaves> mark_captured_outputs(Linker& linker, StageLink* stage);
void list_captured_slots(Linker& linker, std::span<const CapturedLeaves> captured);

// lower_io.cpp
void store_outputs(nir::Builder& b, const StageLink& stage);

class InputLowering {
public:
    explicit InputLowering(StageLink& stage);

    // At the start of the shader.
    void copy_indexed_inputs(nir::Builder& b);
    // What stands for the instruction, or nothing when it is not about an input.
    nir::Value lower(nir::Builder& b, const nir::Instr& instr) const;

private:
    StageLink& stage_;
    std::vector<const Port*> ports_; // By variable.
    std::vector<nir::Value> copies_;
};

} // namespace eka::glsl
