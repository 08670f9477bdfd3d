#pragma once

#include "nir_core/compiler_options.h"

#include <memory>
#include <string>

namespace eka::nir {
struct Unit;
}

namespace eka::glsl {

enum class Api : u8 { core, compatibility, es };

// What the context offers to shaders.
struct Environment {
    Api api = Api::compatibility;
    u32 max_desktop_version = 330; // Zero in an ES context.
    u32 max_es_version = 300;      // Zero where ES shaders are not accepted.
    std::array<u64, 2> extensions{};

    // Takes any name of the context's extension list, such as "GL_ARB_texture_rectangle". False when the extension
    // means nothing to shaders.
    bool offer_extension(std::string_view name);
    void offer_all_extensions() { extensions.fill(~u64{0}); }
};

struct CompileResult {
    std::shared_ptr<const nir::Unit> unit; // Null after an error.
    std::string log;
};

// Safe to call from several threads at once. The result keeps no reference to the arguments.
CompileResult compile(std::string_view source, nir::Stage stage, const Environment& environment,
                      const nir::CompilerOptions& options);

} // namespace eka::glsl
