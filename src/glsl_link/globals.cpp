#include "glsl_link/linker.h"

#include <algorithm>
#include <unordered_map>

namespace eka::glsl {
namespace {

bool is_uniform(Mode mode)
{
    return mode == Mode::uniform || mode == Mode::uniform_block;
}

bool same_member_qualifiers(const nir::Qualifiers& a, const nir::Qualifiers& b)
{
    return a.interpolation == b.interpolation && a.sampling == b.sampling && a.matrix_order == b.matrix_order &&
           a.precision == b.precision;
}

// The type that both declarations allow, or null.
const Type* unify(Arena& arena, const Type& a, const Type& b)
{
    if (a.is_array() && b.is_array()) {
        const Type* const element = unify(arena, *a.element, *b.element);
        const bool fits = element && (a.length == b.length || !a.length || !b.length);
        return fits ? &nir::array_type(arena, *element, std::max(a.length, b.length)) : nullptr;
    }
    if (!a.has_fields() || a.base != b.base)
        return same_type(a, b) ? &a : nullptr;
    if (a.name != b.name || a.packing != b.packing || a.fields.size() != b.fields.size())
        return nullptr;

    std::vector<nir::Field> fields(a.fields.begin(), a.fields.end());
    for (u32 i = 0; i < fields.size(); ++i) {
        fields[i].type = unify(arena, *fields[i].type, *b.fields[i].type);
        if (!fields[i].type || fields[i].name != b.fields[i].name ||
            !same_member_qualifiers(fields[i].qualifiers, b.fields[i].qualifiers))
            return nullptr;
    }
    return &nir::record_type(arena, a.base, a.name, fields, a.packing);
}

void merge_number(i32& merged, i32 given, std::string_view what, std::string_view name)
{
    if (merged >= 0 && given >= 0 && merged != given)
        fail_link("`{}' is declared with {} {} and with {} {}", name, what, merged, what, given);
    merged = std::max(merged, given);
}

void merge_qualifiers(SharedVariable& shared, const nir::Qualifiers& given, bool compares_precision)
{
    nir::Qualifiers& merged = shared.variable.qualifiers;
    const std::string_view name = shared.name();
    merge_number(merged.location, given.location, "location", name);
    merge_number(merged.index, given.index, "index", name);
    merge_number(merged.binding, given.binding, "binding", name);
    merge_number(merged.offset, given.offset, "offset", name);
    if (compares_precision && merged.precision != given.precision)
        fail_link("`{}' is declared with different precisions", name);
    if (merged.interpolation != given.interpolation || merged.sampling != given.sampling ||
        merged.invariant != given.invariant)
        fail_link("`{}' is declared with different interpolation or invariance", name);
}

void merge_initializer(SharedVariable& shared, const nir::Variable& given, const nir::Global& facts)
{
    if (!facts.has_initializer)
        return;
    if (shared.facts.has_initializer &&
        (given.initializer.empty() || !std::ranges::equal(given.initializer, shared.variable.initializer)))
        fail_link("`{}' has several initializers, which are not one constant", shared.name());
    shared.variable.initializer = given.initializer;
    shared.facts.has_initializer = true;
}

void merge_declaration(Linker& linker, SharedVariable& shared, const nir::Variable& given, const nir::Global& facts)
{
    nir::Variable& merged = shared.variable;
    if (merged.mode != given.mode || shared.facts.is_constant != facts.is_constant)
        fail_link("`{}' is declared with different storage qualifiers", shared.name());
    const Type* const type = unify(*linker.arena, *merged.type, *given.type);
    if (!type && name_of(*merged.type) == name_of(*given.type))
        fail_link("the definitions of `{}' differ", merged.type->innermost().name);
    if (!type)
        fail_link("`{}' is declared as `{}' and as `{}'", shared.name(), name_of(*merged.type), name_of(*given.type));
    if (is_uniform(given.mode) ? merged.name.empty() != given.name.empty() : merged.name != given.name)
        fail_link("block `{}' is declared with the instance names `{}' and `{}'", shared.name(), merged.name,
                  given.name);
    merged.type = type;
    // Programs for ES 1.00 rely on a mismatch being harmless where only one stage uses the uniform.
    merge_qualifiers(shared, given.qualifiers, linker.program.version > 100 || (shared.facts.used() && facts.used()));
    merge_initializer(shared, given, facts);

    nir::Global& known = shared.facts;
    known.read |= facts.read;
    known.written |= facts.written;
    known.elements |= facts.elements;
    known.least_length = std::max(known.least_length, facts.least_length);
    for (u32 i = 0; i < known.member_least_lengths.size(); ++i)
        known.member_least_lengths[i] = std::max(known.member_least_lengths[i], facts.member_least_lengths[i]);
}

const Type& sized(Arena& arena, const Type& type, u32 least_length, std::string_view name)
{
    if (!type.is_array())
        return type;
    if (type.length && least_length > type.length)
        fail_link("`{}' has {} elements, but is indexed with {}", name, type.length, least_length - 1);
    return type.length ? type : nir::array_type(arena, *type.element, std::max(least_length, 1u));
}

const Type& with_sized_members(Arena& arena, const Type& type, std::span<const u32> least_lengths)
{
    if (type.is_array())
        return nir::array_type(arena, with_sized_members(arena, *type.element, least_lengths), type.length);
    std::vector<nir::Field> fields(type.fields.begin(), type.fields.end());
    for (u32 i = 0; i < fields.size(); ++i)
        fields[i].type = &sized(arena, *fields[i].type, least_lengths[i], fields[i].name);
    return nir::record_type(arena, type.base, type.name, fields, type.packing);
}

void settle_type(Arena& arena, SharedVariable& shared, const StageLink& stage)
{
    const Type* type = shared.variable.type;
    if (shared.variable.mode == Mode::input && stage.stage == Stage::geometry && type->is_array()) {
        const u32 vertices = nir::vertex_count(stage.shader.declared.input_primitive);
        if (type->length && type->length != vertices)
            fail_link("`{}' has {} vertices, but the input primitive has {}", shared.name(), type->length, vertices);
        type = &nir::array_type(arena, *type->element, vertices);
    }
    type = &sized(arena, *type, shared.facts.least_length, shared.name());
    shared.variable.type =
        shared.is_block() ? &with_sized_members(arena, *type, shared.facts.member_least_lengths) : type;
}

// Variables share one space of names with the members of blocks that have no instance name. Each kind of block has
// its own.
class Namespaces {
public:
    SharedVariable*& find(const nir::Variable& variable)
    {
        const Type& element = variable.type->innermost();
        return element.base == BaseType::block ? blocks_[static_cast<u32>(variable.mode)][element.name]
                                               : variables_[variable.name];
    }

    void claim_members(SharedVariable& block)
    {
        for (const nir::Field& field : block.variable.type->fields) {
            if (std::exchange(variables_[field.name], &block))
                fail_link("`{}' is declared both in block `{}' and outside it", field.name, block.name());
        }
    }

private:
    std::unordered_map<std::string_view, SharedVariable*> variables_;
    std::array<std::unordered_map<std::string_view, SharedVariable*>, static_cast<u32>(Mode::shared)> blocks_;
};

SharedVariable& share(Linker& linker, Namespaces& names, const nir::Variable& variable, const nir::Global& facts)
{
    const bool is_block = variable.type->innermost().base == BaseType::block;
    SharedVariable* unshared = nullptr;
    SharedVariable*& known = variable.name.empty() && !is_block ? unshared : names.find(variable);
    if (known) {
        merge_declaration(linker, *known, variable, facts);
        return *known;
    }
    SharedVariable& made = *(known = &linker.variables.emplace_back(variable, facts));
    if (is_block && variable.name.empty())
        names.claim_members(made);
    if (is_uniform(variable.mode)) {
        made.uniform = static_cast<u32>(linker.uniforms.size());
        linker.uniforms.push_back(&made);
    }
    return made;
}

} // namespace

void merge_globals(Linker& linker)
{
    Namespaces uniforms;
    for (StageLink& stage : linker.stages) {
        Namespaces others;
        std::unordered_map<const SharedVariable*, u32> positions;
        for (const nir::Unit* unit : stage.units) {
            std::vector<u32>& map = stage.unit_globals.emplace_back();
            for (const nir::Global& global : unit->globals) {
                const nir::Variable& variable = unit->shader.variables[global.variable];
                SharedVariable& shared = share(linker, is_uniform(variable.mode) ? uniforms : others, variable, global);
                const auto [position, is_new] = positions.emplace(&shared, stage.globals.size());
                if (is_new)
                    stage.globals.push_back(&shared);
                map.push_back(position->second);
            }
        }
    }

    for (StageLink& stage : linker.stages) {
        for (SharedVariable* shared : stage.globals) {
            settle_type(*linker.arena, *shared, stage);
            stage.shader.add_variable(shared->variable);
        }
    }
}

} // namespace eka::glsl
