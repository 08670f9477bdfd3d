// Passes copy a body through a Builder, so each one also folds constants, merges equal values, and drops constant
// branches and unreachable code. They leave unused values to remove_dead_code.
#pragma once

#include "nir_core/builder.h"
#include "util/function_ref.h"

namespace eka::nir {

// Sees an instruction whose sources are already values of the builder, and returns what stands for its result:
// b.emit(instr) keeps it. It sees return_, but no other control instruction.
using Visitor = FunctionRef<Value(Builder& b, const Instr& instr)>;

// Appends a body, which may be another shader's, at the builder's position.
void copy_body(Builder& b, const Body& body, Visitor visit);

// These work on the main function.
void rewrite(Shader& shader, Visitor visit);
// Also builds code before and after the old body, which must not return early.
void rewrite(Shader& shader, FunctionRef<void(Builder&)> before, Visitor visit, FunctionRef<void(Builder&)> after);
// Visits only instructions of `op`. False, and free of cost, when there is none.
bool replace_each(Shader& shader, Op op, Visitor visit);

bool contains(const Body& body, Op op);

} // namespace eka::nir
