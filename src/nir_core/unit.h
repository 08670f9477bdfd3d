// What a front end hands to the linker.
#pragma once

#include "nir_core/shader.h"

namespace eka::nir {

// A variable that other units and stages can see. A block without an instance name has an empty variable name.
struct Global {
    u32 variable = 0;
    bool read = false;
    bool written = false;
    bool has_initializer = false; // Constant or not.
    bool is_constant = false;
    // Of an array: the elements below 64 that the code names, and one more than the highest constant index.
    u64 elements = 0;
    u32 least_length = 0;
    std::vector<u32> member_least_lengths; // Of a block, by field.

    bool used() const { return read || written; }
};

struct FunctionLinkage {
    bool defined = false;
    const Type* result = nullptr;
};

// Function 0 runs the initialisers that are not constant. The others are named with their parameter types, as in
// "main()" or "shade(vec3, int)"; one that returns a value has one more parameter, the last, which receives it.
struct Unit {
    explicit Unit(Stage stage) : shader(stage) {}

    Shader shader;
    std::vector<Global> globals;
    std::vector<FunctionLinkage> functions; // As many as the shader has.
    u32 version = 110;
    bool es = false;
    bool all_invariant = false;
    bool redeclares_frag_coord = false;
    bool declares_invocations = false;
    i32 depth_layout = -1;                   // Stands for the layout qualifier of gl_FragDepth.
    std::array<const Type*, 2> per_vertex{}; // gl_PerVertex where it is redeclared: as an input, and as an output.
};

} // namespace eka::nir
