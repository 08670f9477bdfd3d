// The state of one compile.
#pragma once

#include "glsl_front/language.h"
#include "glsl_front/tokens/token.h"
#include "nir_core/builder.h"
#include "nir_core/unit.h"

namespace eka::glsl {

using nir::BaseType;
using nir::Stage;
using nir::Type;

constexpr u32 absent = ~0u;
// Aggregates are handled a vector at a time, so their size is bounded.
constexpr u32 max_leaves = 1 << 16;

// A variable or a struct type.
struct Symbol {
    Name* name = nullptr;
    const Type* type = nullptr;
    bool is_type = false;
    bool is_builtin = false;
    bool is_redeclared = false;
    bool is_hidden = false; // Left out of a redeclared gl_PerVertex.
    bool read_only = false;
    nir::Mode mode = nir::Mode::temporary;
    u32 variable = absent; // A constant gets one only when it is indexed dynamically.
    u32 parameter = absent;
    u32 field = absent;            // For a member of a block without an instance name.
    u32 global = absent;           // Among the unit's globals.
    const u32* constant = nullptr; // As Variable::initializer.

    u32 depth = 0;
    Symbol* shadowed = nullptr;
};

struct Parameter {
    const Type* type = nullptr;
    bool in = true;
    bool out = false;
    bool is_const = false;
    bool needs_constant = false; // Of a built-in function.
    nir::Precision precision = nir::Precision::none;
};

struct BuiltinCall;
// Gives a result of one vector; any other it writes into the call.
using Expansion = nir::Value (*)(BuiltinCall&);

struct Overload {
    const Type* result = nullptr;
    std::span<const Parameter> parameters;
    u32 function = absent;      // Of the unit, for one that the shader declares.
    Expansion expand = nullptr; // For a built-in one.
    u32 variant = 0;            // Means something to `expand`.
    bool folds = false;         // A call with constant arguments is a constant expression.
    nir::Precision precision = nir::Precision::none;
    Overload* next = nullptr;
};

class Scopes {
public:
    void enter() { ++depth_; }
    void leave();
    u32 depth() const { return depth_; }
    bool is_global() const { return depth_ == 0; }

    void bind(Symbol& symbol);
    // What the name already means in the innermost scope.
    Symbol* find_here(const Name& name) const
    {
        return name.symbol && name.symbol->depth == depth_ ? name.symbol : nullptr;
    }

    // `type` is float, int or opaque.
    void set_default_precision(const Type& type, nir::Precision precision);
    nir::Precision default_precision(const Type& type) const;

private:
    struct DefaultPrecision {
        const Type* type;
        nir::Precision precision;
        u32 depth;
    };

    u32 depth_ = 0;
    std::vector<Symbol*> bound_;
    std::vector<DefaultPrecision> precisions_;
};

struct Context {
    Context(Stage of, const Environment& environment, const nir::Limits& device_limits, Log& to, nir::Unit& into)
        : stage(of), limits(device_limits), log(to), language(environment, to), unit(into), shader(into.shader)
    {
    }

    // Also brings a built-in variable into being. Null when the name means nothing.
    Symbol* lookup(Name& name);
    // These leave the binding of the name to the caller.
    Symbol& make_symbol(Name* name, const Type& type, nir::Mode mode);
    Symbol& make_variable(Name* name, const Type& type, nir::Mode mode, const nir::Qualifiers& qualifiers = {});
    Symbol& make_global(Name* name, const Type& type, nir::Mode mode, const nir::Qualifiers& qualifiers = {});
    void set_type(Symbol& symbol, const Type& type);

    nir::Variable& variable_of(const Symbol& symbol) { return shader.variables[symbol.variable]; }
    bool is_used(const Symbol& symbol) const { return symbol.global != absent && unit.globals[symbol.global].used(); }
    const Type& array_of(const Type& element, u32 length) { return nir::array_type(shader.arena(), element, length); }

    const Stage stage;
    const nir::Limits& limits;
    Log& log;
    Language language;
    nir::Unit& unit;
    nir::Shader& shader;
    Arena arena; // For what does not outlive the compile.
    NameTable names{arena};
    Scopes scopes;
    std::vector<Symbol*> global_symbols; // As the unit's globals.

    nir::Function scratch; // Where constant expressions are folded.
    nir::Builder folder{shader, scratch};
};

bool contains_type(const Type& type, FunctionRef<bool(const Type&)> wanted);
bool contains_base(const Type& type, BaseType base);
bool contains_opaque(const Type& type);
bool is_unsized(const Type& type);

constexpr bool is_integer(BaseType base)
{
    return base == BaseType::int_ || base == BaseType::uint_;
}

constexpr bool is_real(BaseType base)
{
    return base == BaseType::float_ || base == BaseType::double_;
}

} // namespace eka::glsl
