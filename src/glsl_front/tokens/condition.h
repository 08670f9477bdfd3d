#pragma once

#include "glsl_front/tokens/token.h"

namespace eka::glsl {

// Evaluates the preprocessor expression at the start of the expanded `tokens`, and removes it from them. A name that
// is left counts as zero, except in ES, where it is an error.
i64 evaluate_condition(std::span<const Token>& tokens, bool es, Location at, Log& log);

// Of a binary operator, the same in GLSL and its preprocessor: higher binds tighter. Zero for any other token.
u32 precedence_of(Tok op);

} // namespace eka::glsl
