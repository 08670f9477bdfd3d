#include "glsl_front/builtins/builtins.h"
#include "glsl_front/declarations/declarer.h"

namespace eka::glsl {

using nir::Mode;

namespace {

constexpr Gate attribute_locations{330, 300, ext::ARB_explicit_attrib_location};
constexpr Gate varying_locations{410, 310, ext::ARB_separate_shader_objects | ext::EXT_separate_shader_objects};
constexpr Gate uniform_locations{430, 310, ext::ARB_explicit_uniform_location};
constexpr Gate global_in_out{130, 300,
                             ext::ARB_explicit_attrib_location | ext::ARB_separate_shader_objects |
                                 ext::ARB_fragment_coord_conventions};
constexpr u32 counter_size = 4;

} // namespace

Declarer::Declarer(Context& context)
    : context_(context), language_(context.language), log_(context.log),
      next_counter_offsets_(context.limits.atomic_counter_bindings)
{
}

Mode Declarer::mode_of(const Declarator& declarator)
{
    const Tok storage = declarator.qualifiers.storage;
    const Stage stage = context_.stage;
    if (storage == Tok::end)
        return Mode::temporary;
    if (!context_.scopes.is_global() || storage == Tok::inout || declarator.qualifiers.is_const)
        log_.reject(declarator.at, "this storage qualifier cannot be used on a {} variable",
                    context_.scopes.is_global() ? "global" : "local");
    switch (storage) {
    case Tok::uniform: return Mode::uniform;
    case Tok::attribute:
        if (stage != Stage::vertex)
            log_.reject(declarator.at, "only a vertex shader has attributes");
        return Mode::input;
    case Tok::varying: return stage == Stage::fragment ? Mode::input : Mode::output;
    default:
        language_.require(global_in_out, declarator.at, "global `in' and `out'");
        return storage == Tok::in ? Mode::input : Mode::output;
    }
}

void Declarer::check_new_name(Location at, const Name& name)
{
    if (name.text.starts_with("gl_"))
        log_.reject(at, "`{}' starts with `gl_', which is reserved", name.text);
    const bool is_global = context_.scopes.is_global();
    if (context_.scopes.find_here(name) ||
        (is_global && (name.block_modes || (name.overloads && language_.has({120, 100})))))
        log_.reject(at, "`{}' is already declared in this scope", name.text);
}

void Declarer::check_size(const Declarator& declarator)
{
    const Type& type = *declarator.type;
    if (type.innermost().base == BaseType::void_)
        log_.reject(declarator.at, "`void' cannot be the type of a variable");
    if (type.is_array() && (is_unsized(*type.element) || (type.length == 0 && language_.es)))
        log_.reject(declarator.at, "`{}' needs a size", name_of(type));
    if (type.leaf_count() > max_leaves)
        log_.reject(declarator.at, "`{}' holds more than the limit of {} vectors", name_of(type), max_leaves);
}

void Declarer::check_binding(const Declarator& declarator, u32 limit)
{
    const i64 first = declarator.qualifiers.get(Layout::binding);
    if (first < 0)
        return;
    language_.require(gate::pack420_or_es31, declarator.at, "`binding'");
    if (first + declarator.type->flat_length() > limit)
        log_.error(declarator.at, "binding {} goes past the limit of {} binding points", first, limit);
}

void Declarer::check_layouts(const Declarator& declarator, Mode mode)
{
    const Qualifiers& qualifiers = declarator.qualifiers;
    const BaseType base = declarator.type->innermost().base;
    const bool is_attribute = mode == Mode::input && context_.stage == Stage::vertex;
    const bool is_color = mode == Mode::output && context_.stage == Stage::fragment;
    if (mode == Mode::temporary || qualifiers.storage == Tok::attribute || qualifiers.storage == Tok::varying) {
        allow_only(context_, qualifiers, {}, "a variable that is not `in', `out' or `uniform'");
    } else if (base == BaseType::atomic_uint) {
        allow_only(context_, qualifiers, {Layout::binding, Layout::offset}, "an atomic counter");
    } else if (base == BaseType::sampler) {
        allow_only(context_, qualifiers, {Layout::location, Layout::binding}, "a sampler");
        check_binding(declarator, context_.limits.combined_textures);
    } else if (is_color) {
        allow_only(context_, qualifiers, {Layout::location, Layout::index}, "a fragment output");
        if (qualifiers.has(Layout::index) && (qualifiers.get(Layout::index) > 1 || !qualifiers.has(Layout::location)))
            log_.error(declarator.at, "`index' is 0 or 1, and needs a `location'");
    } else {
        allow_only(context_, qualifiers, {Layout::location}, "this variable");
    }
    if (qualifiers.has(Layout::location)) {
        const Gate& gate = mode == Mode::uniform      ? uniform_locations
                           : is_attribute || is_color ? attribute_locations
                                                      : varying_locations;
        language_.require(gate, declarator.at, "`location' on this variable");
    }
}

// A counter without an offset follows the one before it at its binding.
void Declarer::place_counter(const Declarator& declarator, nir::Qualifiers& qualifiers)
{
    const nir::Limits& limits = context_.limits;
    if (qualifiers.binding < 0)
        log_.reject(declarator.at, "an atomic counter needs a `binding'");
    if (static_cast<u32>(qualifiers.binding) >= limits.atomic_counter_bindings)
        log_.reject(declarator.at, "binding {} goes past the limit of {} atomic counter binding points",
                    qualifiers.binding, limits.atomic_counter_bindings);
    if (is_unsized(*declarator.type))
        log_.reject(declarator.at, "an array of atomic counters needs a size");

    u32& next = next_counter_offsets_[qualifiers.binding];
    const u32 offset = qualifiers.offset < 0 ? next : qualifiers.offset;
    if (offset % counter_size)
        log_.reject(declarator.at, "the offset of an atomic counter must be a multiple of {}, not {}", counter_size,
                    offset);
    const u64 end = offset + (declarator.name ? u64{counter_size} * declarator.type->flat_length() : 0);
    if (end > limits.atomic_counter_buffer_size)
        log_.reject(declarator.at, "the counter ends at byte {}, past the limit of {} for a buffer", end,
                    limits.atomic_counter_buffer_size);
    qualifiers.offset = static_cast<i32>(offset);
    next = static_cast<u32>(end);
}

void Declarer::resize(const Declarator& declarator, Symbol& symbol)
{
    const u32 length = declarator.type->length;
    const u32 limit = builtin_array_limit(context_, symbol.name->text).value_or(max_leaves);
    const u32 least = context_.unit.globals[symbol.global].least_length;
    if (length > limit)
        log_.reject(declarator.at, "`{}' can have at most {} elements", symbol.name->text, limit);
    if (length && length < least)
        log_.reject(declarator.at, "`{}' needs {} elements for an earlier index", symbol.name->text, least);
    context_.set_type(symbol, *declarator.type);
}

bool Declarer::redeclare_builtin(const Declarator& declarator, Symbol& symbol)
{
    const std::string_view name = symbol.name->text;
    const Qualifiers& qualifiers = declarator.qualifiers;
    const bool is_first = !std::exchange(symbol.is_redeclared, true);
    const auto check_order = [&] {
        if (is_first && context_.is_used(symbol))
            log_.error(declarator.at, "`{}' must be redeclared before it is used", name);
    };

    if (name == "gl_FragCoord" && language_.has({150, 0, ext::ARB_fragment_coord_conventions})) {
        allow_only(context_, qualifiers, {Layout::origin_upper_left, Layout::pixel_center_integer}, name);
        check_order();
        nir::Declarations& declared = context_.shader.declared;
        const bool upper_left = qualifiers.has(Layout::origin_upper_left),
                   integer = qualifiers.has(Layout::pixel_center_integer);
        if (!is_first && (declared.origin_upper_left != upper_left || declared.pixel_center_integer != integer))
            log_.error(declarator.at, "`gl_FragCoord' is redeclared with another layout");
        declared.origin_upper_left = upper_left;
        declared.pixel_center_integer = integer;
        context_.unit.redeclares_frag_coord = true;
        return true;
    }
    if (name == "gl_FragDepth" && language_.has({420, 0, ext::ARB_conservative_depth | ext::AMD_conservative_depth})) {
        allow_only(context_, qualifiers, {Layout::depth}, name);
        check_order();
        if (std::exchange(context_.unit.depth_layout, qualifiers.get(Layout::depth)) != qualifiers.get(Layout::depth) &&
            !is_first)
            log_.error(declarator.at, "`gl_FragDepth' is redeclared with another layout");
        return true;
    }

    allow_only(context_, qualifiers, {}, name);
    const bool is_varying = (symbol.mode == Mode::input) == (context_.stage == Stage::fragment);
    if (name.ends_with("Color") && is_varying && language_.has({130, 0})) {
        context_.variable_of(symbol).qualifiers = qualifiers.to_nir();
        return true;
    }
    return (name == "gl_Position" || name == "gl_PointSize") && language_.has(varying_locations);
}

// False when the declaration is of a new variable.
bool Declarer::redeclare(const Declarator& declarator, Mode mode)
{
    context_.lookup(*declarator.name);
    Symbol* const symbol = context_.scopes.find_here(*declarator.name);
    if (!symbol || symbol->global == absent || symbol->field != absent || symbol->is_hidden)
        return false;
    if (mode != symbol->mode)
        return false;
    if (symbol->is_builtin && mode == Mode::output && context_.unit.per_vertex[1])
        log_.reject(declarator.at, "`{}' is already redeclared, in gl_PerVertex", symbol->name->text);

    const Type &old = *symbol->type, &type = *declarator.type;
    if (old.is_array() && old.length == 0 && type.is_array() && same_type(*old.element, *type.element)) {
        if (type.length == 0 && !symbol->is_builtin && language_.has(gate::glsl120))
            return false;
        resize(declarator, *symbol);
        if (symbol->is_builtin) {
            symbol->is_redeclared = true;
            allow_only(context_, declarator.qualifiers, {}, symbol->name->text);
            context_.variable_of(*symbol).qualifiers = declarator.qualifiers.to_nir();
        }
        return true;
    }
    return symbol->is_builtin && same_type(old, type) && redeclare_builtin(declarator, *symbol);
}

void Declarer::check_initializer(const Declarator& declarator, Mode mode, const Expr& initializer)
{
    const Location at = declarator.at;
    if (mode == Mode::input || mode == Mode::output || contains_opaque(*declarator.type))
        log_.reject(at, "`{}' cannot have an initializer", declarator.name->text);
    if (mode == Mode::uniform)
        language_.require({120, 0}, at, "an initializer on a uniform");
    if (declarator.type->is_array())
        language_.require(gate::glsl120, at, "an initializer on an array");

    const bool is_global = context_.scopes.is_global();
    const bool needs_constant = mode == Mode::uniform || (is_global && language_.es) ||
                                (declarator.qualifiers.is_const && (is_global || !language_.has(gate::pack420)));
    if (needs_constant && !initializer.is_constant)
        log_.error(initializer.at, "the initializer of `{}' must be constant", declarator.name->text);
}

Expr* Declarer::initialize(const Declarator& declarator, Symbol& symbol, Expr& initializer)
{
    if (symbol.global != absent)
        context_.unit.globals[symbol.global].has_initializer = true;
    if (initializer.is_constant && symbol.global != absent) {
        const std::span<const u32> words = context_.shader.arena().copy(evaluate(context_, initializer));
        context_.variable_of(symbol).initializer = words;
        symbol.constant = declarator.qualifiers.is_const ? words.data() : nullptr;
        return nullptr;
    }
    if (symbol.variable == absent) {
        symbol.constant = evaluate(context_, initializer).data();
        return nullptr;
    }
    Expr& target = make_reference(context_, declarator.at, symbol);
    Expr& assignment = make_node(context_, ExprKind::assign, declarator.at, *symbol.type, {&target, &initializer});
    assignment.op = Tok::assign;
    return &assignment;
}

Expr* Declarer::declare_variable(const Declarator& given, Expr* initializer)
{
    Declarator declarator = given;
    const Qualifiers& qualifiers = declarator.qualifiers;
    const Mode mode = mode_of(declarator);
    if (initializer) {
        declarator.type = &complete_type(context_, *declarator.type, *initializer->type);
        check_initializer(declarator, mode, *initializer);
        initializer = &convert_implicitly(context_, *initializer, *declarator.type, "an initializer");
    } else if (qualifiers.is_const) {
        log_.error(declarator.at, "the constant `{}' needs an initializer", declarator.name->text);
    }
    check_interpolation(declarator, mode);
    if (mode == Mode::input && context_.stage == Stage::geometry)
        declarator.type = &size_per_vertex(declarator);
    check_size(declarator);
    if (redeclare(declarator, mode))
        return initializer ? initialize(declarator, *declarator.name->symbol, *initializer) : nullptr;

    check_new_name(declarator.at, *declarator.name);
    check_layouts(declarator, mode);
    if (mode == Mode::input || mode == Mode::output)
        check_interface_type(declarator, mode);
    if (mode != Mode::uniform && contains_opaque(*declarator.type))
        log_.reject(declarator.at, "a variable of type `{}' must be a uniform", name_of(*declarator.type));

    nir::Qualifiers kept = qualifiers.to_nir();
    kept.precision = resolve_precision(context_, declarator.at, *declarator.type, qualifiers.precision);
    if (declarator.type->innermost().base == BaseType::atomic_uint)
        place_counter(declarator, kept);

    Symbol* symbol = nullptr;
    if (context_.scopes.is_global()) {
        symbol = &context_.make_global(declarator.name, *declarator.type, mode, kept);
        context_.unit.globals.back().is_constant = qualifiers.is_const;
    } else if (is_unsized(*declarator.type)) {
        // The linker sizes it like a global, but without a name no other unit shares it.
        symbol = &context_.make_global(nullptr, *declarator.type, mode);
        symbol->name = declarator.name;
    } else if (qualifiers.is_const && initializer && initializer->is_constant) {
        symbol = &context_.make_symbol(declarator.name, *declarator.type, mode);
    } else {
        symbol = &context_.make_variable(declarator.name, *declarator.type, mode);
    }
    symbol->read_only |= qualifiers.is_const;
    context_.scopes.bind(*symbol);
    return initializer ? initialize(declarator, *symbol, *initializer) : nullptr;
}

void Declarer::declare_nothing(const Declarator& declarator)
{
    const Mode mode = mode_of(declarator);
    if (language_.es && is_unsized(*declarator.type))
        check_size(declarator);
    if (declarator.qualifiers.precision != nir::Precision::none)
        resolve_precision(context_, declarator.at, *declarator.type, declarator.qualifiers.precision);
    if (mode == Mode::uniform && declarator.type->base == BaseType::atomic_uint && declarator.qualifiers.layouts) {
        check_layouts(declarator, mode);
        nir::Qualifiers qualifiers = declarator.qualifiers.to_nir();
        place_counter(declarator, qualifiers);
    }
}

void Declarer::requalify(const Qualifiers& qualifiers, const Token& name)
{
    Qualifiers rest = qualifiers;
    rest.invariant = false;
    if (!rest.has_only_precision() || rest.precision != nir::Precision::none)
        log_.reject(name.at, "`{}' is not a type", name.spelling());
    const Symbol& symbol = *root_symbol(make_variable(context_, name.at, *name.name));
    if (!qualifiers.invariant)
        return;

    if (!context_.scopes.is_global())
        log_.reject(name.at, "`invariant' can only be used at global scope");
    check_invariant(name.at, symbol.mode);
    if (name.spelling() == "gl_FrontFacing" && language_.es)
        log_.error(name.at, "`gl_FrontFacing' cannot be invariant");
    if (context_.is_used(symbol))
        log_.error(name.at, "`{}' must be made invariant before it is used", name.spelling());
    if (symbol.variable != absent)
        context_.variable_of(symbol).qualifiers.invariant = true;
}

} // namespace eka::glsl
