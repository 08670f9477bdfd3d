#include "glsl_front/context.h"

#include "glsl_front/builtins/builtins.h"

#include <algorithm>

namespace eka::glsl {

void Scopes::leave()
{
    for (; !bound_.empty() && bound_.back()->depth == depth_; bound_.pop_back())
        bound_.back()->name->symbol = bound_.back()->shadowed;
    while (!precisions_.empty() && precisions_.back().depth == depth_)
        precisions_.pop_back();
    --depth_;
}

void Scopes::bind(Symbol& symbol)
{
    symbol.depth = depth_;
    symbol.shadowed = std::exchange(symbol.name->symbol, &symbol);
    bound_.push_back(&symbol);
}

void Scopes::set_default_precision(const Type& type, nir::Precision precision)
{
    std::erase_if(precisions_, [&](const DefaultPrecision& old) { return old.type == &type && old.depth == depth_; });
    precisions_.push_back({&type, precision, depth_});
}

nir::Precision Scopes::default_precision(const Type& type) const
{
    const auto found = std::find_if(precisions_.rbegin(), precisions_.rend(),
                                    [&](const DefaultPrecision& entry) { return entry.type == &type; });
    return found == precisions_.rend() ? nir::Precision::none : found->precision;
}

Symbol* Context::lookup(Name& name)
{
    if (!name.symbol && name.text.starts_with("gl_"))
        name.symbol = make_builtin_variable(*this, name);
    return name.symbol;
}

Symbol& Context::make_symbol(Name* name, const Type& type, nir::Mode mode)
{
    const bool read_only = mode == nir::Mode::input || mode == nir::Mode::uniform || mode == nir::Mode::uniform_block;
    return *arena.make<Symbol>(Symbol{.name = name, .type = &type, .read_only = read_only, .mode = mode});
}

Symbol& Context::make_variable(Name* name, const Type& type, nir::Mode mode, const nir::Qualifiers& qualifiers)
{
    Symbol& symbol = make_symbol(name, type, mode);
    symbol.variable = shader.add_variable({name ? shader.arena().copy(name->text) : "", &type, mode, qualifiers});
    return symbol;
}

Symbol& Context::make_global(Name* name, const Type& type, nir::Mode mode, const nir::Qualifiers& qualifiers)
{
    Symbol& symbol = make_variable(name, type, mode, qualifiers);
    symbol.global = static_cast<u32>(unit.globals.size());
    nir::Global& global = unit.globals.emplace_back(nir::Global{.variable = symbol.variable});
    if (type.innermost().base == BaseType::block)
        global.member_least_lengths.resize(type.innermost().fields.size());
    global_symbols.push_back(&symbol);
    return symbol;
}

void Context::set_type(Symbol& symbol, const Type& type)
{
    symbol.type = variable_of(symbol).type = &type;
}

bool contains_type(const Type& type, FunctionRef<bool(const Type&)> wanted)
{
    if (wanted(type))
        return true;
    if (type.is_array())
        return contains_type(*type.element, wanted);
    return std::ranges::any_of(type.fields,
                               [&](const nir::Field& field) { return contains_type(*field.type, wanted); });
}

bool contains_base(const Type& type, BaseType base)
{
    return contains_type(type, [&](const Type& part) { return part.base == base; });
}

bool contains_opaque(const Type& type)
{
    return !type.is_numeric_or_bool() && contains_type(type, [](const Type& part) { return part.is_opaque(); });
}

bool is_unsized(const Type& type)
{
    return type.is_array() && (type.length == 0 || is_unsized(*type.element));
}

} // namespace eka::glsl
