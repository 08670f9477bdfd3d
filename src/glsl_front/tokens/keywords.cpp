#include "glsl_front/tokens/keywords.h"

#include "glsl_front/sorted_table.h"
#include "nir_core/types.h"

namespace eka::glsl {
namespace {

constexpr std::size_t max_identifier_length = 1024;

// Where a word is neither available nor reserved, it is an identifier.
struct Keyword {
    std::string_view name;
    Tok kind;
    Gate available = gate::always;
    Gate reserved = gate::never;
};

constexpr Keyword reserved(std::string_view name, Gate where = gate::always)
{
    return {name, Tok::reserved, gate::never, where};
}

constexpr Gate layouts{140, 300,
                       ext::AMD_conservative_depth | ext::ARB_conservative_depth | ext::ARB_explicit_attrib_location |
                           ext::ARB_explicit_uniform_location | ext::ARB_fragment_coord_conventions |
                           ext::ARB_separate_shader_objects | ext::ARB_shader_atomic_counters |
                           ext::ARB_shading_language_420pack | ext::ARB_uniform_buffer_object |
                           ext::EXT_separate_shader_objects};
constexpr Gate precisions{130, 100};

constexpr auto keywords = sorted_by_name<Keyword>({
    {"attribute", Tok::attribute, {110, 100, 0, Lifetime::until_420}, gate::always},
    {"break", Tok::break_},
    {"case", Tok::case_, gate::glsl130},
    {"centroid", Tok::centroid, gate::glsl120},
    {"const", Tok::const_},
    {"continue", Tok::continue_},
    {"default", Tok::default_, gate::glsl130, gate::always},
    {"discard", Tok::discard},
    {"do", Tok::do_},
    {"else", Tok::else_},
    {"false", Tok::false_},
    {"flat", Tok::flat, gate::glsl130, {0, 100}},
    {"for", Tok::for_},
    {"highp", Tok::highp, precisions, {120, 0}},
    {"if", Tok::if_},
    {"in", Tok::in},
    {"inout", Tok::inout},
    {"invariant", Tok::invariant, {120, 100}},
    {"layout", Tok::layout, layouts},
    {"lowp", Tok::lowp, precisions, {120, 0}},
    {"mediump", Tok::mediump, precisions, {120, 0}},
    {"noperspective", Tok::noperspective, {130, 0}, {0, 300}},
    {"out", Tok::out},
    {"packed", Tok::identifier, gate::uniform_blocks, gate::always},
    {"precise", Tok::precise, gate::gpu_shader5, {0, 310}},
    {"precision", Tok::precision, precisions, {120, 0}},
    {"return", Tok::return_},
    {"row_major", Tok::identifier, gate::uniform_blocks, {130, 0}},
    {"sample", Tok::sample, gate::gpu_shader5, {0, 300}},
    {"smooth", Tok::smooth, gate::glsl130},
    {"struct", Tok::struct_},
    {"switch", Tok::switch_, gate::glsl130, gate::always},
    {"true", Tok::true_},
    {"uniform", Tok::uniform},
    {"varying", Tok::varying, {110, 100, 0, Lifetime::until_420}, gate::always},
    {"while", Tok::while_},
    reserved("active", gate::glsl130),
    reserved("asm"),
    reserved("buffer", {430, 310}),
    reserved("cast"),
    reserved("class"),
    reserved("coherent", {420, 300}),
    reserved("common", gate::glsl130),
    reserved("enum"),
    reserved("extern"),
    reserved("external"),
    reserved("filter", gate::glsl130),
    reserved("fixed"),
    reserved("fvec2"),
    reserved("fvec3"),
    reserved("fvec4"),
    reserved("goto"),
    reserved("half"),
    reserved("hvec2"),
    reserved("hvec3"),
    reserved("hvec4"),
    reserved("image1DArrayShadow", {130, 0}),
    reserved("image1DShadow", {130, 0}),
    reserved("image2DArrayShadow", {130, 0}),
    reserved("image2DShadow", {130, 0}),
    reserved("inline"),
    reserved("input"),
    reserved("interface"),
    reserved("long"),
    reserved("namespace"),
    reserved("noinline"),
    reserved("output"),
    reserved("partition", gate::glsl130),
    reserved("patch", {400, 300}),
    reserved("public"),
    reserved("readonly", {420, 300}),
    reserved("resource", {420, 300}),
    reserved("restrict", {420, 300}),
    reserved("sampler3DRect"),
    reserved("short"),
    reserved("sizeof"),
    reserved("static"),
    reserved("subroutine", {400, 300}),
    reserved("superp", {130, 100}),
    reserved("template"),
    reserved("this"),
    reserved("typedef"),
    reserved("union"),
    reserved("unsigned"),
    reserved("using"),
    reserved("volatile"),
    reserved("writeonly", {420, 300}),
});

Keyword sampler_keyword(nir::SamplerKind kind)
{
    using nir::TextureDim;
    const auto word = [](Gate available, Gate where_reserved) {
        return Keyword{{}, Tok::type_name, available, where_reserved};
    };
    const bool is_float = kind.result == nir::NumberKind::float_;
    const Gate reserved_in_es3{0, 300};
    const Gate reserved_when_old = is_float && !kind.arrayed ? gate::always : reserved_in_es3;
    const u16 first = is_float && !kind.arrayed ? 110 : 130;
    const Extensions arrays = is_float && kind.arrayed ? ext::EXT_texture_array : 0;
    switch (kind.dim) {
    case TextureDim::d1: return word({first, 0, arrays}, reserved_when_old);
    case TextureDim::d2:
        if (first == 110)
            return word(kind.shadow ? Gate{110, 300, ext::EXT_shadow_samplers} : gate::always, gate::always);
        return word({130, 300, arrays}, gate::never);
    case TextureDim::d3: return word({first, 300, is_float ? ext::OES_texture_3D : 0}, reserved_when_old);
    case TextureDim::cube:
        if (kind.arrayed)
            return word({400, 320, ext::ARB_texture_cube_map_array}, {0, 310});
        return word(is_float && !kind.shadow ? gate::always : gate::glsl130, gate::never);
    case TextureDim::rect: return word({140, 0, is_float ? ext::ARB_texture_rectangle : 0}, reserved_when_old);
    case TextureDim::buffer: return word({140, 320}, gate::glsl130);
    default:
        return word({150, static_cast<u16>(kind.arrayed ? 320 : 310), ext::ARB_texture_multisample}, reserved_in_es3);
    }
}

Keyword type_keyword(const nir::Type& type, std::string_view name)
{
    using nir::BaseType;
    switch (type.base) {
    case BaseType::sampler: return sampler_keyword(type.sampler);
    case BaseType::image: return reserved(name, gate::glsl130);
    case BaseType::atomic_uint: return {name, Tok::type_name, gate::atomic_counters, {0, 300}};
    case BaseType::double_: return {name, Tok::type_name, gate::doubles, type.is_matrix() ? gate::never : gate::always};
    case BaseType::int64:
    case BaseType::uint64: return reserved(name, gate::never);
    case BaseType::uint_: return {name, Tok::type_name, gate::glsl130};
    default: return {name, Tok::type_name, type.is_matrix() && name.size() > 4 ? gate::glsl120 : gate::always};
    }
}

Tok classify(Name& name, const Language& language)
{
    const auto decide = [&](const Keyword& keyword) {
        return language.has(keyword.available)  ? keyword.kind
               : language.has(keyword.reserved) ? Tok::reserved
                                                : Tok::identifier;
    };
    if (const auto found = rows_named(keywords, name.text); !found.empty())
        return decide(found[0]);
    name.builtin_type = nir::find_builtin_type(name.text);
    return name.builtin_type ? decide(type_keyword(*name.builtin_type, name.text)) : Tok::identifier;
}

} // namespace

void classify_words(std::span<Token> tokens, const Language& language, Log& log)
{
    for (Token& token : tokens) {
        if (token.kind != Tok::identifier)
            continue;
        if (token.name->kind == Tok::end) {
            token.name->kind = classify(*token.name, language);
            if (language.es && token.name->text.size() > max_identifier_length)
                log.error(token.at, "an identifier is longer than {} characters", max_identifier_length);
        }
        token.kind = token.name->kind;
    }
}

} // namespace eka::glsl
