#pragma once

#include "glsl_link/linked_program.h"
#include "nir_core/compiler_options.h"

namespace eka::nir {
struct Unit;
}

namespace eka::glsl {

// From glBindAttribLocation or glBindFragDataLocationIndexed. Of two with one name, the later counts.
struct NameBinding {
    std::string name;
    u32 location = 0;
    u32 index = 0;
};

struct LinkRequest {
    std::vector<std::shared_ptr<const nir::Unit>> units;
    std::vector<NameBinding> attribute_bindings;
    std::vector<NameBinding> fragment_output_bindings;
    std::vector<std::string> captured_varyings;
    bool capture_separately = false; // GL_SEPARATE_ATTRIBS.
    bool separable = false;
};

struct LinkResult {
    std::shared_ptr<LinkedProgram> program; // Null after an error.
    std::string log;
};

// Safe to call from several threads at once. The result keeps no reference to the arguments.
LinkResult link(const LinkRequest& request, const nir::CompilerOptions& options);

} // namespace eka::glsl
