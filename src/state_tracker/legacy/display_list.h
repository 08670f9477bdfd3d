#pragma once

#include "state_tracker/objects/object.h"
#include "util/arena.h"

#include <vector>

namespace eka::gl {

struct Context;

struct DisplayList : Object {
    struct Step {
        void (*run)(Context& ctx, const void* data);
        const void* data;
        bool makes_vertices = false; // It only sets attributes, or begins or ends a primitive.
    };

    Arena arena;
    std::vector<Step> steps;
    std::vector<Ref<Object>> baked;
};

constexpr u32 max_list_nesting = 64;

struct ListState {
    Ref<DisplayList> compiling;
    bool executes = false; // GL_COMPILE_AND_EXECUTE.
    u32 base = 0;
    u32 depth = 0;
};

} // namespace eka::gl
