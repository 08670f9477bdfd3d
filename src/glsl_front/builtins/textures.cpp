// The texture functions. There are hundreds, but the name says what one does ("textureProjGradOffset", "shadow2DLod")
// and the sampler gives the sizes, so the parameters are worked out rather than listed.
#include "glsl_front/builtins/builtins.h"
#include "util/flags.h"

namespace eka::glsl {
namespace {

using nir::Op;
using nir::SamplerKind;
using nir::TextureDim;
using nir::Value;

// The parameters after the sampler and the coordinate, in their order, and what else an expansion must know.
enum class Form : u16 {
    none = 0,
    compare = 1 << 0, // As a parameter of its own.
    lod = 1 << 1,
    sample_index = 1 << 2,
    grad = 1 << 3,
    offset = 1 << 4,
    offsets = 1 << 5,
    bias = 1 << 6,
    component = 1 << 7,
    project = 1 << 8,
    depth_mode = 1 << 9, // A comparison spreads over four components as GL_DEPTH_TEXTURE_MODE says.
};
[[maybe_unused]] void enable_flags(Form) {}

struct Function {
    Op op = Op::tex_sample;
    Form form = Form::none;
    std::optional<SamplerKind> only_kind; // Old names spell out their sampler.
};

bool take(std::string_view& name, std::string_view prefix)
{
    return name.starts_with(prefix) && (name.remove_prefix(prefix.size()), true);
}

std::optional<SamplerKind> take_kind(std::string_view& name)
{
    constexpr std::pair<std::string_view, SamplerKind> kinds[] = {
        {"1DArray", {.dim = TextureDim::d1, .arrayed = true}},
        {"2DArray", {.dim = TextureDim::d2, .arrayed = true}},
        {"2DRect", {TextureDim::rect}},
        {"1D", {TextureDim::d1}},
        {"2D", {TextureDim::d2}},
        {"3D", {TextureDim::d3}},
        {"Cube", {TextureDim::cube}},
    };
    for (const auto& [spelling, kind] : kinds) {
        if (take(name, spelling))
            return kind;
    }
    return std::nullopt;
}

bool has_old_function(const Context& context, SamplerKind kind, Form form, std::string_view suffix)
{
    const Language& language = context.language;
    const auto enabled = [&](Extensions extension) { return language.has({0, 0, extension}); };
    if (has_any(form, Form::offset) || (kind.shadow && kind.dimensions() == 3) ||
        (kind.arrayed && !enabled(ext::EXT_texture_array)))
        return false;
    if (language.es && language.version > 100)
        return false;
    if (suffix == "ARB")
        return has_any(form, Form::grad) && !kind.arrayed && enabled(ext::ARB_shader_texture_lod);
    if (suffix == "EXT" && kind.shadow)
        return !has_any(form, Form::grad | Form::lod) && enabled(ext::EXT_shadow_samplers);
    if (suffix == "EXT")
        return has_any(form, Form::grad | Form::lod) && enabled(ext::EXT_shader_texture_lod);
    if (!suffix.empty() || has_any(form, Form::grad) || (kind.shadow && language.es) ||
        !language.has({110, 100, 0, Lifetime::until_420}))
        return false;
    return !has_any(form, Form::lod) || context.stage != Stage::fragment ||
           language.has({130, 0, ext::ARB_shader_texture_lod});
}

// Empty when the language has no texture function of this name.
std::optional<Function> parse_name(const Context& context, std::string_view name)
{
    struct Special {
        std::string_view name;
        Function function;
        Gate gate;
    };
    static constexpr Gate gather{400, 310, ext::ARB_texture_gather | ext::ARB_gpu_shader5};
    static constexpr Special specials[] = {
        {"texelFetch", {Op::tex_fetch}, gate::glsl130},
        {"texelFetchOffset", {Op::tex_fetch, Form::offset}, gate::glsl130},
        {"textureSize", {Op::tex_size}, {130, 300, ext::ARB_texture_cube_map_array}},
        {"textureGather", {Op::tex_gather}, gather},
        {"textureGatherOffset", {Op::tex_gather, Form::offset}, gather},
        {"textureGatherOffsets", {Op::tex_gather, Form::offsets}, gate::gpu_shader5},
        {"textureQueryLod", {Op::tex_query_lod}, {400, 0}},
        {"textureQueryLOD", {Op::tex_query_lod}, {0, 0, ext::ARB_texture_query_lod}},
        {"textureQueryLevels", {Op::tex_levels}, {430, 0, ext::ARB_texture_query_levels}},
        {"textureSamples", {Op::tex_samples}, {450, 0, ext::ARB_shader_texture_image_samples}},
    };
    for (const Special& special : specials) {
        if (name == special.name)
            return context.language.has(special.gate) ? std::optional(special.function) : std::nullopt;
    }

    const bool is_shadow = take(name, "shadow");
    if (!is_shadow && !take(name, "texture"))
        return std::nullopt;
    Function function{.only_kind = take_kind(name)};
    function.form |= take(name, "Proj") ? Form::project : Form::none;
    function.form |= take(name, "Lod") ? Form::lod : take(name, "Grad") ? Form::grad : Form::none;
    function.form |= take(name, "Offset") ? Form::offset : Form::none;
    if (!function.only_kind)
        return !is_shadow && name.empty() && context.language.has({130, 300, ext::ARB_texture_cube_map_array})
                   ? std::optional(function)
                   : std::nullopt;

    function.only_kind->shadow = is_shadow;
    if (!has_old_function(context, *function.only_kind, function.form, name))
        return std::nullopt;
    function.form |= is_shadow && !context.language.es ? Form::depth_mode : Form::none;
    return function;
}

bool has_levels(SamplerKind kind)
{
    return kind.dim != TextureDim::rect && kind.dim != TextureDim::buffer && kind.dim != TextureDim::multisample;
}

u32 coordinate_count(SamplerKind kind)
{
    return kind.dimensions() + kind.arrayed;
}

// Where a coordinate carries the reference value of a comparison.
u32 compare_channel(SamplerKind kind)
{
    return std::max(coordinate_count(kind), 2u);
}

bool can_sample(const Language& language, SamplerKind kind, Form form)
{
    const bool is_cube = kind.dim == TextureDim::cube;
    const bool is_full = kind.shadow && coordinate_count(kind) >= 3;
    if (!has_levels(kind) && kind.dim != TextureDim::rect)
        return false;
    if (has_any(form, Form::project) && (is_cube || kind.arrayed))
        return false;
    if (has_any(form, Form::lod) && (!has_levels(kind) || is_full))
        return false;
    if (has_any(form, Form::offset) && (is_cube || (is_full && language.es && !has_any(form, Form::grad))))
        return false;
    return !has_any(form, Form::grad) || !(is_full && is_cube && kind.arrayed);
}

bool can_gather(const Language& language, SamplerKind kind, Form form)
{
    if ((kind.shadow || kind.dim == TextureDim::rect) && !language.has({400, 310, ext::ARB_gpu_shader5}))
        return false;
    return kind.dim == TextureDim::d2 || kind.dim == TextureDim::rect ||
           (kind.dim == TextureDim::cube && form == Form::none);
}

bool suits(const Context& context, const Function& function, SamplerKind kind)
{
    switch (function.op) {
    case Op::tex_sample:
        return function.only_kind.value_or(kind) == kind && can_sample(context.language, kind, function.form);
    case Op::tex_gather: return can_gather(context.language, kind, function.form);
    case Op::tex_fetch:
        return !kind.shadow && kind.dim != TextureDim::cube &&
               (function.form == Form::none || has_levels(kind) || kind.dim == TextureDim::rect);
    case Op::tex_query_lod: return has_levels(kind) && context.stage == Stage::fragment;
    case Op::tex_levels: return has_levels(kind);
    case Op::tex_samples: return kind.dim == TextureDim::multisample;
    default: return true;
    }
}

// Adds the parameters that the sampler asks for.
Form implied_form(Op op, SamplerKind kind)
{
    if (op == Op::tex_fetch && kind.dim == TextureDim::multisample)
        return Form::sample_index;
    if (op == Op::tex_fetch || op == Op::tex_size)
        return has_levels(kind) ? Form::lod : Form::none;
    const bool compares_apart = op == Op::tex_gather || (op == Op::tex_sample && compare_channel(kind) == 4);
    return kind.shadow && compares_apart ? Form::compare : Form::none;
}

// The last parameter, which a call may leave out.
Form optional_form(const Context& context, const Function& function, SamplerKind kind)
{
    if (function.op == Op::tex_gather)
        return !kind.shadow && context.language.has({400, 310, ext::ARB_gpu_shader5}) ? Form::component : Form::none;
    const bool takes_bias = function.op == Op::tex_sample && context.stage == Stage::fragment && has_levels(kind) &&
                            !has_any(function.form, Form::lod | Form::grad) &&
                            !(kind.shadow && kind.arrayed && kind.dimensions() > 1);
    return takes_bias ? Form::bias : Form::none;
}

u32 coordinate_size(Op op, Form form, SamplerKind kind, u32 given)
{
    if (op == Op::tex_query_lod)
        return kind.dimensions();
    if (has_any(form, Form::project))
        return kind.shadow || given == 4 ? 4 : coordinate_count(kind) + 1;
    return kind.shadow && !has_any(form, Form::compare) ? compare_channel(kind) + 1 : coordinate_count(kind);
}

const Type& result_type(Op op, Form form, SamplerKind kind)
{
    constexpr BaseType bases[] = {BaseType::float_, BaseType::int_, BaseType::uint_};
    switch (op) {
    case Op::tex_size: return nir::basic_type(BaseType::int_, coordinate_count(kind) - (kind.dim == TextureDim::cube));
    case Op::tex_levels:
    case Op::tex_samples: return nir::basic_type(BaseType::int_);
    case Op::tex_query_lod: return nir::basic_type(BaseType::float_, 2);
    default: break;
    }
    const bool is_scalar = kind.shadow && op == Op::tex_sample && !has_any(form, Form::depth_mode);
    return nir::basic_type(bases[static_cast<u32>(kind.result)], is_scalar ? 1 : 4);
}

bool has_coordinate(Op op)
{
    return op != Op::tex_size && op != Op::tex_levels && op != Op::tex_samples;
}

void split_coordinate(nir::Builder& b, Value coordinate, Op op, Form form, SamplerKind kind, nir::TexSources& sources)
{
    sources[nir::tex_coord] = coordinate;
    if (op != Op::tex_sample)
        return;
    if (has_any(form, Form::project))
        coordinate = b.fdiv(coordinate, b.channel(coordinate, b.type_of(coordinate).components - 1));
    sources[nir::tex_coord] = b.channels(coordinate, 0, coordinate_count(kind));
    if (kind.shadow && !has_any(form, Form::compare))
        sources[nir::tex_compare] = b.channel(coordinate, compare_channel(kind));
}

void check_range(BuiltinCall& call, Value value, i32 low, i32 high, std::string_view what)
{
    for (const u32 word : call.b[value].indices()) {
        if (const auto number = static_cast<i32>(word); number < low || number > high)
            call.context.log.error(call.expr.at, "{} of {} is outside the range {} to {}", what, number, low, high);
    }
}

// Each texel of textureGatherOffsets is the one at the origin of its own footprint.
Value gather_each(nir::Builder& b, SamplerKind kind, nir::TexSources sources, Leaves offsets, u32 component)
{
    std::array<Value, 4> texels;
    for (u32 i = 0; i < texels.size(); ++i) {
        sources[nir::tex_offset] = offsets[i];
        texels[i] = b.channel(b.tex(Op::tex_gather, kind, sources, 0, 1, component), 3);
    }
    return b.vec(texels);
}

Value expand_texture(BuiltinCall& call)
{
    nir::Builder& b = call.b;
    const auto op = static_cast<Op>(call.expr.callee->variant >> 16);
    const auto form = static_cast<Form>(call.expr.callee->variant & 0xffff);
    const SamplerKind kind = call.type().sampler;

    u32 next = 1;
    const auto next_if = [&](Form wanted) { return has_any(form, wanted) ? call.at(next++) : Value(); };
    const Value coordinate = has_coordinate(op) ? call.at(next++) : Value();
    nir::TexSources sources{call.x};
    sources[nir::tex_compare] = next_if(Form::compare);
    split_coordinate(b, coordinate, op, form, kind, sources);
    sources[nir::tex_lod] = next_if(Form::lod);
    sources[nir::tex_sample_index] = next_if(Form::sample_index);
    sources[nir::tex_ddx] = next_if(Form::grad);
    sources[nir::tex_ddy] = next_if(Form::grad);
    sources[nir::tex_offset] = next_if(Form::offset);
    const Leaves offsets = has_any(form, Form::offsets) ? call.arguments[next++] : Leaves();
    sources[nir::tex_bias] = next_if(Form::bias);
    const Value chosen = next_if(Form::component);

    const nir::Limits& limits = call.context.limits;
    if (sources[nir::tex_offset] && op != Op::tex_gather)
        check_range(call, sources[nir::tex_offset], limits.min_texel_offset, limits.max_texel_offset, "a texel offset");
    if (chosen)
        check_range(call, chosen, 0, 3, "a component");
    const u32 component = chosen ? static_cast<u32>(b[chosen].constant_bits()) : 0;
    if (!offsets.empty())
        return gather_each(b, kind, sources, offsets, component);

    if (!has_any(form, Form::depth_mode))
        return b.tex(op, kind, sources, 0, 1, component);

    // The state tracker merges these into one lookup, and applies the texture's depth mode to each channel.
    std::array<Value, 4> channels;
    for (u32 i = 0; i < channels.size(); ++i)
        channels[i] = b.tex(op, kind, sources, 0, 1, i + 1);
    return b.vec(channels);
}

} // namespace

bool is_texture_builtin(const Context& context, std::string_view name)
{
    return parse_name(context, name).has_value();
}

void for_each_texture_builtin(Context& context, std::string_view name, Operands arguments, OverloadVisitor visit)
{
    const std::optional<Function> function = parse_name(context, name);
    const SamplerKind kind = arguments[0]->type->sampler;
    if (!function || !suits(context, *function, kind))
        return;

    const Op op = function->op;
    Form form = function->form | implied_form(op, kind);
    const BaseType position = op == Op::tex_fetch || op == Op::tex_size ? BaseType::int_ : BaseType::float_;
    std::array<Parameter, 8> parameters = {{{arguments[0]->type}}};
    u32 count = 1;
    const auto add_if = [&](Form wanted, BaseType base, u32 size, bool needs_constant = false) {
        if (has_any(form, wanted))
            parameters[count++] = {.type = &nir::basic_type(base, size), .needs_constant = needs_constant};
    };

    if (has_coordinate(op))
        parameters[count++] = {&nir::basic_type(
            position, coordinate_size(op, form, kind, arguments.size() > 1 ? arguments[1]->type->rows : 0))};
    add_if(Form::compare, BaseType::float_, 1);
    add_if(Form::lod, position, 1);
    add_if(Form::sample_index, BaseType::int_, 1);
    add_if(Form::grad, BaseType::float_, kind.dimensions());
    add_if(Form::grad, BaseType::float_, kind.dimensions());
    add_if(Form::offset, BaseType::int_, kind.dimensions(),
           op != Op::tex_gather || !context.language.has(gate::gpu_shader5));
    if (has_any(form, Form::offsets))
        parameters[count++] = {.type = &context.array_of(nir::basic_type(BaseType::int_, 2), 4),
                               .needs_constant = true};
    if (arguments.size() > count)
        form |= optional_form(context, *function, kind);
    add_if(Form::bias, BaseType::float_, 1);
    add_if(Form::component, BaseType::int_, 1, true);

    visit(*context.arena.make<Overload>(Overload{
        .result = &result_type(op, form, kind),
        .parameters = context.arena.copy<Parameter>(std::span(parameters).first(count)),
        .expand = expand_texture,
        .variant = static_cast<u32>(op) << 16 | bits_of(form),
    }));
}

} // namespace eka::glsl
