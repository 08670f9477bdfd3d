// A function is one list of instructions, in which markers nest the control flow:
//
//     if_ c          ... else_ (args) ... end_if (args)    phis
//     loop (args) phis ... latch (args) phis ... end_loop (args) phis
//
// A phi has no sources. Instead each edge passes arguments to the phis after the marker that it leads to: else_ and
// end_if to those after end_if; loop and end_loop to those after loop; continue_ and latch to those after latch; and
// break_ to those after end_loop. A marker that cannot be reached may pass none. No jump leaves a latch section.
//
// A value is visible from its definition to the end of its branch or loop section; a loop's own phis are visible in
// its latch section too. So every source precedes its use, and a pass is one sweep that builds a new list.
//
// The linker leaves a shader in *driver form*: one function with no call, return or copy_deref; temporaries as the
// only variables; inputs, outputs, uniforms, textures and counters reached by slot; no dead or unreachable code.
#pragma once

#include "nir_core/shader_info.h"
#include "nir_core/stage.h"
#include "nir_core/variable.h"

#include <memory>
#include <vector>

namespace eka::nir {

class Body {
public:
    Body();

    const Instr& operator[](Value value) const { return *instrs_[value.id]; }
    // One past the last id: the size of a side table.
    u32 size() const { return static_cast<u32>(instrs_.size()); }
    bool empty() const { return size() == 1; }
    void reserve(u32 size) { instrs_.reserve(size); }
    // Appends as given. The Builder folds and merges.
    Value append(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices);

    // Visits the values in order.
    struct Iterator {
        Value value;
        Value operator*() const { return value; }
        void operator++() { ++value.id; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {{1}}; }
    Iterator end() const { return {{size()}}; }

private:
    Arena arena_;
    std::vector<const Instr*> instrs_;
};

// Every argument is a deref: the caller copies in and out, and passes a place for any result.
struct Function {
    std::string_view name;
    std::vector<const Type*> parameters;
    Body body;
};

struct Shader {
    explicit Shader(Stage of);

    // For new types, names and initialisers.
    Arena& arena() { return *arenas.front(); }
    u32 add_variable(const Variable& variable);
    // Once functions have been inlined.
    Body& main() { return functions.front()->body; }
    const Body& main() const { return functions.front()->body; }
    Shader clone() const;

    Stage stage;
    Declarations declared;
    Usage usage;
    std::vector<Variable> variables;
    std::vector<std::unique_ptr<Function>> functions; // Starts with an empty "main".
    std::vector<std::shared_ptr<Arena>> arenas;       // Its own, then those of the shaders that it borrows from.
};

// The type of what a deref points to. `function` is needed only for parameters.
const Type& deref_type(const Shader& shader, const Function& function, const Body& body, Value deref);
// The deref_var or deref_param at which a chain starts.
const Instr& deref_root(const Body& body, Value deref);

} // namespace eka::nir
