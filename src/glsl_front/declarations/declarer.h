// Checks the declarations that the parser has read, and gives their names a meaning.
#pragma once

#include "glsl_front/declarations/qualifiers.h"
#include "glsl_front/expressions/tree.h"

namespace eka::glsl {

// A variable, a member or a parameter. A parameter and a block's instance may have no name.
struct Declarator {
    Location at;
    Name* name = nullptr;
    const Type* type = nullptr;
    Qualifiers qualifiers;
};

class Declarer {
public:
    explicit Declarer(Context& context);

    // variables.cpp. Gives the assignment that is left to run, or null.
    Expr* declare_variable(const Declarator& declarator, Expr* initializer);
    // A type and no name, as in "layout(binding = 1, offset = 8) uniform atomic_uint;".
    void declare_nothing(const Declarator& declarator);
    // "invariant gl_Position;"
    void requalify(const Qualifiers& qualifiers, const Token& name);

    // records.cpp
    const Type& declare_struct(Location at, Name* name, std::span<const Declarator> members);
    // `instance.type` holds only its array lengths, around void.
    void declare_block(const Token& name, std::span<const Declarator> members, const Declarator& instance);

    // interface.cpp. "layout(triangles) in;"
    void declare_defaults(const Qualifiers& qualifiers);
    // Once the whole unit has been read.
    void finish(Location end);

    // functions.cpp. `function.type` is the result.
    const Overload& declare_function(const Declarator& function, std::span<const Declarator> parameters, bool defines);
    void bind_parameters(std::span<const Declarator> parameters, bool defines);

private:
    nir::Mode mode_of(const Declarator& declarator);
    void check_new_name(Location at, const Name& name);
    void check_size(const Declarator& declarator);
    void check_layouts(const Declarator& declarator, nir::Mode mode);
    void check_binding(const Declarator& declarator, u32 limit);
    void place_counter(const Declarator& declarator, nir::Qualifiers& qualifiers);
    bool redeclare(const Declarator& declarator, nir::Mode mode);
    bool redeclare_builtin(const Declarator& declarator, Symbol& symbol);
    void resize(const Declarator& declarator, Symbol& symbol);
    void check_initializer(const Declarator& declarator, nir::Mode mode, const Expr& initializer);
    Expr* initialize(const Declarator& declarator, Symbol& symbol, Expr& initializer);

    std::vector<nir::Field> make_fields(std::span<const Declarator> members);
    void check_block_member(Declarator& member, const Qualifiers& block, nir::Mode mode);
    void redeclare_per_vertex(std::span<const Declarator> members, const Declarator& instance, nir::Mode mode);

    void check_interpolation(const Declarator& declarator, nir::Mode mode);
    void check_interface_type(const Declarator& declarator, nir::Mode mode);
    void check_invariant(Location at, nir::Mode mode);
    const Type& size_per_vertex(const Declarator& declarator);
    void declare_geometry_input(const Qualifiers& qualifiers);
    void declare_geometry_output(const Qualifiers& qualifiers);

    Parameter make_parameter(const Declarator& declarator);
    void check_function_name(const Declarator& function, std::span<const Parameter> parameters);

    Context& context_;
    const Language& language_;
    Log& log_;
    nir::Packing default_packing_ = nir::Packing::shared;
    nir::MatrixOrder default_matrix_order_ = nir::MatrixOrder::column_major;
    std::vector<u32> next_counter_offsets_; // By binding.
    u32 input_vertices_ = 0;                // What the sized inputs of a geometry shader agree on.
    u8 redeclared_per_vertex_ = 0;          // By mode.
};

} // namespace eka::glsl
