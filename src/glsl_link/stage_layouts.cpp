#include "glsl_link/linker.h"

#include <algorithm>

namespace eka::glsl {
namespace {

template <typename T>
void agree(T& merged, T given, T unset, std::string_view what)
{
    if (given != unset && merged != unset && given != merged)
        fail_link("the geometry shaders declare different values of {}", what);
    if (given != unset)
        merged = given;
}

void merge_geometry(StageLink& stage)
{
    using nir::Primitive;
    nir::Declarations& merged = stage.shader.declared;
    u32 invocations = 0;
    for (const nir::Unit* unit : stage.units) {
        const nir::Declarations& given = unit->shader.declared;
        agree(merged.input_primitive, given.input_primitive, Primitive::unset, "the input primitive");
        agree(merged.output_primitive, given.output_primitive, Primitive::unset, "the output primitive");
        agree(merged.max_vertices, given.max_vertices, -1, "max_vertices");
        agree(invocations, unit->declares_invocations ? given.invocations : 0, 0u, "invocations");
    }
    merged.invocations = std::max(invocations, 1u);
    if (merged.input_primitive == Primitive::unset || merged.output_primitive == Primitive::unset ||
        merged.max_vertices < 0)
        fail_link("a geometry shader must declare its input primitive, its output primitive and max_vertices");
}

bool uses_frag_coord(const nir::Unit& unit)
{
    return std::ranges::any_of(unit.globals, [&](const nir::Global& global) {
        return global.used() && unit.shader.variables[global.variable].name == "gl_FragCoord";
    });
}

void merge_fragment(StageLink& stage)
{
    nir::Declarations& merged = stage.shader.declared;
    const nir::Unit* first = nullptr;
    for (const nir::Unit* unit : stage.units) {
        const nir::Declarations& given = unit->shader.declared;
        merged.early_fragment_tests |= given.early_fragment_tests;
        if (!unit->redeclares_frag_coord && !uses_frag_coord(*unit))
            continue;
        if (first && (first->redeclares_frag_coord != unit->redeclares_frag_coord ||
                      merged.origin_upper_left != given.origin_upper_left ||
                      merged.pixel_center_integer != given.pixel_center_integer))
            fail_link("the fragment shaders that use `gl_FragCoord' must all redeclare it in the same way");
        first = unit;
        merged.origin_upper_left = given.origin_upper_left;
        merged.pixel_center_integer = given.pixel_center_integer;
    }
}

} // namespace

void merge_stage_layouts(StageLink& stage)
{
    if (stage.stage == Stage::geometry)
        merge_geometry(stage);
    if (stage.stage == Stage::fragment)
        merge_fragment(stage);

    const Type* outputs = nullptr;
    for (const nir::Unit* unit : stage.units) {
        const Type* const given = unit->per_vertex[1];
        if (given && outputs && !same_type(*given, *outputs))
            fail_link("the {} shaders redeclare gl_PerVertex differently", name_of(stage.stage));
        outputs = given ? given : outputs;
    }
}

} // namespace eka::glsl
