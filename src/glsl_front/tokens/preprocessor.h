#pragma once

#include "glsl_front/language.h"
#include "glsl_front/tokens/token.h"

namespace eka::glsl {

// The tokens that the parser reads, with a last one of kind `end`. #version and #extension set `language`. The tokens
// point into `text`, which normalize_source made.
std::vector<Token> preprocess(const std::string& text, nir::Stage stage, Language& language, Arena& arena,
                              NameTable& names, Log& log);

} // namespace eka::glsl
