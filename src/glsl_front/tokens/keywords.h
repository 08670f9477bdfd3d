#pragma once

#include "glsl_front/language.h"
#include "glsl_front/tokens/token.h"

namespace eka::glsl {

// Turns the identifiers that the language takes for itself into keywords, type names and reserved words.
void classify_words(std::span<Token> tokens, const Language& language, Log& log);

} // namespace eka::glsl
