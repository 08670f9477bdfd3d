// Structs and interface blocks.
#include "glsl_front/builtins/builtins.h"
#include "glsl_front/declarations/declarer.h"

#include <algorithm>

namespace eka::glsl {

using nir::Mode;

namespace {

constexpr u32 max_type_depth = 64;

u32 depth_of(const Type& type)
{
    u32 deepest = type.is_array() ? depth_of(*type.element) : 0;
    for (const nir::Field& field : type.fields)
        deepest = std::max(deepest, depth_of(*field.type));
    return deepest + 1;
}

const Type& with_lengths_of(Context& context, const Type& lengths, const Type& element)
{
    return lengths.is_array() ? context.array_of(with_lengths_of(context, *lengths.element, element), lengths.length)
                              : element;
}

u8 bit_of(Mode mode)
{
    return static_cast<u8>(1 << static_cast<u32>(mode));
}

} // namespace

std::vector<nir::Field> Declarer::make_fields(std::span<const Declarator> members)
{
    std::vector<nir::Field> fields;
    u64 leaves = 0;
    for (const Declarator& member : members) {
        check_size(member);
        leaves += std::max(member.type->leaf_count(), 1u);
        if (leaves > max_leaves || depth_of(*member.type) > max_type_depth)
            log_.reject(member.at, "a type is past the limit of {} vectors or {} levels", max_leaves, max_type_depth);
        if (std::ranges::count(fields, member.name->text, &nir::Field::name))
            log_.reject(member.at, "two members are named `{}'", member.name->text);
        nir::Field& field = fields.emplace_back(nir::Field{member.name->text, member.type, member.qualifiers.to_nir()});
        field.qualifiers.precision = resolve_precision(context_, member.at, *member.type, member.qualifiers.precision);
    }
    return fields;
}

const Type& Declarer::declare_struct(Location at, Name* name, std::span<const Declarator> members)
{
    for (const Declarator& member : members) {
        if (!member.qualifiers.has_only_precision())
            log_.error(member.at, "a struct's member can have no qualifier but a precision");
        if (is_unsized(*member.type) || contains_base(*member.type, BaseType::atomic_uint) ||
            member.name->text.starts_with("gl_"))
            log_.reject(member.at, "a struct cannot have the member `{} {}'", name_of(*member.type), member.name->text);
    }
    const Type& type = nir::record_type(context_.shader.arena(), BaseType::struct_, name ? name->text : "(anonymous)",
                                        make_fields(members));
    if (name) {
        check_new_name(at, *name);
        if (name->overloads && context_.scopes.is_global())
            log_.reject(at, "`{}' is already declared as a function", name->text);
        Symbol& symbol = context_.make_symbol(name, type, Mode::temporary);
        symbol.is_type = true;
        context_.scopes.bind(symbol);
    }
    return type;
}

// Also gives the member what it inherits from the block.
void Declarer::check_block_member(Declarator& member, const Qualifiers& block, Mode mode)
{
    Qualifiers& qualifiers = member.qualifiers;
    if (qualifiers.is_const || (qualifiers.storage != Tok::end && qualifiers.storage != block.storage))
        log_.error(member.at, "the storage qualifier of `{}' differs from its block's", member.name->text);
    if (contains_opaque(*member.type))
        log_.reject(member.at, "a block cannot hold `{}'", name_of(*member.type));
    check_interpolation(member, mode);
    if (mode == Mode::uniform_block)
        return allow_only(context_, qualifiers, {Layout::matrix_order}, "a member of a uniform block");
    allow_only(context_, qualifiers, {}, "a member of this block");
    check_interface_type(member, mode);
}

void Declarer::redeclare_per_vertex(std::span<const Declarator> members, const Declarator& instance, Mode mode)
{
    const bool is_input = mode == Mode::input;
    if (mode == Mode::uniform_block || context_.stage == Stage::fragment ||
        (is_input ? !instance.name || instance.name->text != "gl_in" : instance.name != nullptr))
        log_.reject(instance.at, "gl_PerVertex is redeclared as an output without a name, or as the input `gl_in'");
    if (std::exchange(redeclared_per_vertex_, redeclared_per_vertex_ | bit_of(mode)) & bit_of(mode))
        log_.reject(instance.at, "gl_PerVertex is redeclared twice");

    const std::vector<nir::Field> builtins = per_vertex_fields(context_);
    const std::vector<nir::Field> fields = make_fields(members);
    for (const nir::Field& field : fields) {
        const auto builtin = std::ranges::find(builtins, field.name, &nir::Field::name);
        const bool fits = builtin != builtins.end() &&
                          same_type(complete_type(context_, *builtin->type, *field.type), *field.type) &&
                          field.type->length <= builtin_array_limit(context_, field.name).value_or(0);
        if (!fits)
            log_.reject(instance.at, "gl_PerVertex has no member `{} {}'", name_of(*field.type), field.name);
    }

    const auto unused_builtin = [&](Name& name) -> Symbol& {
        Symbol& symbol = *context_.lookup(name);
        if (context_.is_used(symbol) || symbol.is_redeclared)
            log_.reject(instance.at, "gl_PerVertex must be redeclared before `{}' is used", name.text);
        return symbol;
    };
    const Type& block = nir::record_type(context_.shader.arena(), BaseType::block, "gl_PerVertex", fields);
    context_.unit.per_vertex[is_input ? 0 : 1] = &block;
    if (is_input) {
        if (instance.type->is_array() && instance.type->element->is_array())
            log_.reject(instance.at, "`gl_in' has one dimension");
        const Type& type = with_lengths_of(context_, *instance.type, block);
        return context_.set_type(unused_builtin(*instance.name), size_per_vertex({instance.at, instance.name, &type}));
    }
    for (const nir::Field& builtin : builtins) {
        Symbol& symbol = unused_builtin(*context_.names.intern(builtin.name));
        const auto field = std::ranges::find(fields, builtin.name, &nir::Field::name);
        symbol.is_hidden = field == fields.end();
        if (!symbol.is_hidden) {
            context_.set_type(symbol, *field->type);
            context_.variable_of(symbol).qualifiers = field->qualifiers;
        }
    }
}

void Declarer::declare_block(const Token& name, std::span<const Declarator> given_members, const Declarator& instance)
{
    const Qualifiers& qualifiers = instance.qualifiers;
    const Tok storage = qualifiers.storage;
    if ((storage != Tok::uniform && storage != Tok::in && storage != Tok::out) || !context_.scopes.is_global())
        log_.reject(name.at, "a block is global, and is `uniform', `in' or `out'");
    const Mode mode = storage == Tok::uniform ? Mode::uniform_block : mode_of(instance);
    const bool is_uniform = mode == Mode::uniform_block;
    language_.require(is_uniform ? gate::uniform_blocks : Gate{150, 320}, name.at, "this kind of block");
    if (instance.name)
        language_.require({150, 300}, instance.at, "a block's instance name");
    if (!is_uniform && context_.stage == (mode == Mode::input ? Stage::vertex : Stage::fragment))
        log_.reject(name.at, "vertex inputs and fragment outputs cannot be in a block");
    if (qualifiers.has_interpolation() || qualifiers.invariant || qualifiers.is_const ||
        qualifiers.precision != nir::Precision::none)
        log_.error(qualifiers.at, "this qualifier belongs on a member, not on the block");

    std::vector<Declarator> members(given_members.begin(), given_members.end());
    for (Declarator& member : members)
        check_block_member(member, qualifiers, mode);
    if (name.spelling() == "gl_PerVertex")
        return redeclare_per_vertex(members, instance, mode);
    if (name.spelling().starts_with("gl_") || name.name->block_modes & bit_of(mode) || name.name->symbol ||
        name.name->overloads)
        log_.reject(name.at, "the name `{}' is taken", name.spelling());
    name.name->block_modes |= bit_of(mode);

    std::vector<nir::Field> fields = make_fields(members);
    const auto order =
        static_cast<nir::MatrixOrder>(qualifiers.get(Layout::matrix_order, static_cast<i32>(default_matrix_order_)));
    for (nir::Field& field : fields) {
        if (field.name.starts_with("gl_"))
            log_.reject(name.at, "`{}' starts with `gl_', which is reserved", field.name);
        if (is_uniform && field.qualifiers.matrix_order == nir::MatrixOrder::inherited)
            field.qualifiers.matrix_order = order;
    }
    const auto packing = static_cast<nir::Packing>(qualifiers.get(Layout::packing, static_cast<i32>(default_packing_)));
    const Type& block = nir::record_type(context_.shader.arena(), BaseType::block, name.spelling(), fields,
                                         is_uniform ? packing : nir::Packing::shared);

    Declarator variable = instance;
    variable.type = &with_lengths_of(context_, *instance.type, block);
    if (mode == Mode::input && context_.stage == Stage::geometry)
        variable.type = &size_per_vertex(variable);
    check_size(variable);
    if (is_uniform) {
        allow_only(context_, qualifiers, {Layout::packing, Layout::matrix_order, Layout::binding}, "a uniform block");
        if (is_unsized(*variable.type))
            log_.error(instance.at, "an array of uniform blocks needs a size");
        check_binding(variable, context_.limits.uniform_buffer_bindings);
    } else {
        check_layouts(variable, mode);
    }

    Symbol& symbol = context_.make_global(instance.name, *variable.type, mode, qualifiers.to_nir());
    if (instance.name) {
        check_new_name(instance.at, *instance.name);
        return context_.scopes.bind(symbol);
    }
    for (u32 i = 0; i < members.size(); ++i) {
        check_new_name(members[i].at, *members[i].name);
        Symbol& member = context_.make_symbol(members[i].name, *members[i].type, mode);
        member.global = symbol.global;
        member.field = i;
        context_.scopes.bind(member);
    }
}

} // namespace eka::glsl
