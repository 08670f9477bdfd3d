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

bool uses_any(const nir::Unit& unit, FunctionRef<bool(const nir::Variable&)> wanted)
{
    return std::ranges::any_of(unit.globals, [&](const nir::Global& global) {
        return global.used() && wanted(unit.shader.variables[global.variable]);
    });
}

bool uses(const nir::Unit& unit, std::string_view name)
{
    return uses_any(unit, [&](const nir::Variable& variable) { return variable.name == name; });
}

bool uses_per_vertex(const nir::Unit& unit, Mode mode)
{
    constexpr std::string_view outside[] = {"gl_Layer", "gl_ViewportIndex", "gl_PrimitiveID"};
    if (mode == Mode::input)
        return uses(unit, "gl_in");
    return uses_any(unit, [&](const nir::Variable& variable) {
        return variable.mode == mode && variable.name.starts_with("gl_") && !std::ranges::count(outside, variable.name);
    });
}

void check_depth_layouts(const StageLink& stage)
{
    const nir::Unit* first = nullptr;
    for (const nir::Unit* unit : stage.units) {
        if (unit->depth_layout < 0 && !uses(*unit, "gl_FragDepth"))
            continue;
        if (first && first->depth_layout != unit->depth_layout)
            fail_link("the fragment shaders that use `gl_FragDepth' must all give it the same layout");
        first = unit;
    }
}

void merge_fragment(StageLink& stage)
{
    nir::Declarations& merged = stage.shader.declared;
    const nir::Unit* first = nullptr;
    for (const nir::Unit* unit : stage.units) {
        const nir::Declarations& given = unit->shader.declared;
        merged.early_fragment_tests |= given.early_fragment_tests;
        if (!unit->redeclares_frag_coord && !uses(*unit, "gl_FragCoord"))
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
    if (stage.stage == Stage::fragment) {
        merge_fragment(stage);
        check_depth_layouts(stage);
    }
}

void check_per_vertex(const StageLink& producer, const StageLink* consumer)
{
    std::vector<const Type*> blocks; // Null for the one that is built in.
    const auto add = [&](const StageLink& stage, Mode mode) {
        for (const nir::Unit* unit : stage.units) {
            if (const Type* block = unit->per_vertex[mode == Mode::output]; block || uses_per_vertex(*unit, mode))
                blocks.push_back(block);
        }
    };
    add(producer, Mode::output);
    if (consumer)
        add(*consumer, Mode::input);
    const auto differ = [](const Type* a, const Type* b) {
        return a && b ? !std::ranges::equal(a->fields, b->fields, {}, &nir::Field::name, &nir::Field::name) : a != b;
    };
    if (std::ranges::adjacent_find(blocks, differ) != blocks.end())
        fail_link("the shaders that write or read the {} stage's gl_PerVertex must all redeclare it in the same way",
                  name_of(producer.stage));
}

} // namespace eka::glsl
