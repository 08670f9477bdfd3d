// The text form of a shader, which docs/nir.md describes.
#pragma once

#include "nir_core/shader.h"

#include <stdexcept>

namespace eka::nir {

struct ParseError : std::runtime_error {
    using runtime_error::runtime_error;
};

std::string print(const Shader& shader);

// Takes the instructions as they are written, without folding. Throws ParseError, which names the line.
Shader parse(std::string_view text);

} // namespace eka::nir
