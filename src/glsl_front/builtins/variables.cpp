// The built-in inputs, outputs, uniforms and constants. The linker knows inputs and outputs by name.
#include "glsl_front/builtins/builtins.h"
#include "glsl_front/sorted_table.h"

namespace eka::glsl {
namespace {

using nir::Limits;
using nir::Mode;

// The fixed-function state has the least sizes that GL allows.
constexpr u32 max_lights = 8, max_texture_coords = 8, max_texture_units = 8, max_viewports = 16;

enum class Length : u8 {
    none,
    unsized,
    lights,
    texture_coords,
    texture_units,
    clip_planes,
    draw_buffers,
    dual_source,
    one
};

constexpr u32 in(Stage stage)
{
    return 1u << static_cast<u32>(stage);
}

constexpr u32 out(Stage stage)
{
    return in(stage) << 8;
}

constexpr u32 vertex_in = in(Stage::vertex), geometry_in = in(Stage::geometry), fragment_in = in(Stage::fragment);
constexpr u32 vertex_out = out(Stage::vertex), geometry_out = out(Stage::geometry), fragment_out = out(Stage::fragment);
constexpr u32 uniform = 1 << 16;
constexpr u32 per_vertex = 1 << 17 | vertex_out | geometry_out;

struct Builtin {
    std::string_view name;
    std::string_view type; // A struct is its name and then "type field field;" for each run of fields.
    u32 roles;
    Gate gate = gate::compatibility;
    Length length = Length::none;
};

constexpr Gate old_outputs{110, 100, 0, Lifetime::until_420};
constexpr Gate geometry{150, 320};
constexpr Gate samples{400, 320, ext::ARB_sample_shading};
constexpr Gate draw_parameters{0, 0, ext::ARB_shader_draw_parameters};
constexpr Gate fragment_layer{430, 0, ext::ARB_fragment_layer_viewport};
constexpr Gate dual_source{0, 0, ext::EXT_blend_func_extended};

constexpr std::string_view material = "gl_MaterialParameters vec4 emission ambient diffuse specular; float shininess;";
constexpr std::string_view light_model_products = "gl_LightModelProducts vec4 sceneColor;";
constexpr std::string_view light_products = "gl_LightProducts vec4 ambient diffuse specular;";

#define MATRIX_FORMS(name, length)                                                                                     \
    {name, "mat4", uniform, gate::compatibility, length},                                                              \
        {name "Inverse", "mat4", uniform, gate::compatibility, length},                                                \
        {name "Transpose", "mat4", uniform, gate::compatibility, length},                                              \
    {                                                                                                                  \
        name "InverseTranspose", "mat4", uniform, gate::compatibility, length                                          \
    }
#define PLANES(axis)                                                                                                   \
    {"gl_EyePlane" axis, "vec4", uniform, gate::compatibility, Length::texture_coords},                                \
    {                                                                                                                  \
        "gl_ObjectPlane" axis, "vec4", uniform, gate::compatibility, Length::texture_coords                            \
    }

constexpr Builtin builtin_list[] = {
    {"gl_Position", "vec4", per_vertex, gate::always},
    {"gl_PointSize", "float", per_vertex, gate::always},
    {"gl_ClipDistance", "float", per_vertex | fragment_in, {130, 0}, Length::unsized},
    {"gl_ClipVertex", "vec4", per_vertex},
    {"gl_FrontColor", "vec4", per_vertex},
    {"gl_BackColor", "vec4", per_vertex},
    {"gl_FrontSecondaryColor", "vec4", per_vertex},
    {"gl_BackSecondaryColor", "vec4", per_vertex},
    {"gl_TexCoord", "vec4", per_vertex | fragment_in, gate::compatibility, Length::unsized},
    {"gl_FogFragCoord", "float", per_vertex | fragment_in},

    {"gl_Vertex", "vec4", vertex_in},
    {"gl_Normal", "vec3", vertex_in},
    {"gl_Color", "vec4", vertex_in | fragment_in},
    {"gl_SecondaryColor", "vec4", vertex_in | fragment_in},
    {"gl_FogCoord", "float", vertex_in},
    {"gl_MultiTexCoord0", "vec4", vertex_in},
    {"gl_MultiTexCoord1", "vec4", vertex_in},
    {"gl_MultiTexCoord2", "vec4", vertex_in},
    {"gl_MultiTexCoord3", "vec4", vertex_in},
    {"gl_MultiTexCoord4", "vec4", vertex_in},
    {"gl_MultiTexCoord5", "vec4", vertex_in},
    {"gl_MultiTexCoord6", "vec4", vertex_in},
    {"gl_MultiTexCoord7", "vec4", vertex_in},
    {"gl_VertexID", "int", vertex_in, gate::glsl130},
    {"gl_InstanceID", "int", vertex_in, {140, 300, ext::ARB_draw_instanced}},
    {"gl_InstanceIDARB", "int", vertex_in, {0, 0, ext::ARB_draw_instanced}},
    {"gl_InstanceIDEXT", "int", vertex_in, {0, 0, ext::EXT_draw_instanced}},
    {"gl_BaseVertex", "int", vertex_in, {460, 0}},
    {"gl_BaseInstance", "int", vertex_in, {460, 0}},
    {"gl_DrawID", "int", vertex_in, {460, 0}},
    {"gl_BaseVertexARB", "int", vertex_in, draw_parameters},
    {"gl_BaseInstanceARB", "int", vertex_in, draw_parameters},
    {"gl_DrawIDARB", "int", vertex_in, draw_parameters},

    {"gl_PrimitiveIDIn", "int", geometry_in, geometry},
    {"gl_InvocationID", "int", geometry_in, gate::gpu_shader5},
    {"gl_PrimitiveID", "int", geometry_out | fragment_in, geometry},
    {"gl_Layer", "int", geometry_out, geometry},
    {"gl_Layer", "int", vertex_out, {0, 0, ext::AMD_vertex_shader_layer | ext::ARB_shader_viewport_layer_array}},
    {"gl_Layer", "int", fragment_in, fragment_layer},
    {"gl_ViewportIndex", "int", geometry_out, {410, 0, ext::ARB_viewport_array}},
    {"gl_ViewportIndex",
     "int",
     vertex_out,
     {0, 0, ext::AMD_vertex_shader_viewport_index | ext::ARB_shader_viewport_layer_array}},
    {"gl_ViewportIndex", "int", fragment_in, fragment_layer},

    {"gl_FragCoord", "vec4", fragment_in, gate::always},
    {"gl_FrontFacing", "bool", fragment_in, gate::always},
    {"gl_PointCoord", "vec2", fragment_in, gate::always},
    {"gl_SampleID", "int", fragment_in, samples},
    {"gl_SamplePosition", "vec2", fragment_in, samples},
    {"gl_SampleMaskIn", "int", fragment_in, gate::gpu_shader5, Length::one},
    {"gl_SampleMask", "int", fragment_out, samples, Length::one},
    {"gl_FragColor", "vec4", fragment_out, old_outputs},
    {"gl_FragData", "vec4", fragment_out, old_outputs, Length::draw_buffers},
    {"gl_SecondaryFragColorEXT", "vec4", fragment_out, dual_source},
    {"gl_SecondaryFragDataEXT", "vec4", fragment_out, dual_source, Length::dual_source},
    {"gl_FragDepth", "float", fragment_out, {110, 300}},
    {"gl_FragDepthEXT", "float", fragment_out, {0, 0, ext::EXT_frag_depth}},
    {"gl_FragStencilRefARB", "int", fragment_out, {0, 0, ext::ARB_shader_stencil_export}},
    {"gl_FragStencilRefAMD", "int", fragment_out, {0, 0, ext::AMD_shader_stencil_export}},

    {"gl_DepthRange", "gl_DepthRangeParameters float near far diff;", uniform, gate::always},
    {"gl_NumSamples", "int", uniform, samples},
    MATRIX_FORMS("gl_ModelViewMatrix", Length::none),
    MATRIX_FORMS("gl_ProjectionMatrix", Length::none),
    MATRIX_FORMS("gl_ModelViewProjectionMatrix", Length::none),
    MATRIX_FORMS("gl_TextureMatrix", Length::texture_coords),
    {"gl_NormalMatrix", "mat3", uniform},
    {"gl_NormalScale", "float", uniform},
    {"gl_ClipPlane", "vec4", uniform, gate::compatibility, Length::clip_planes},
    {"gl_Point",
     "gl_PointParameters float size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation "
     "distanceLinearAttenuation distanceQuadraticAttenuation;",
     uniform},
    {"gl_FrontMaterial", material, uniform},
    {"gl_BackMaterial", material, uniform},
    {"gl_LightSource",
     "gl_LightSourceParameters vec4 ambient diffuse specular position halfVector; vec3 spotDirection; "
     "float spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation;",
     uniform, gate::compatibility, Length::lights},
    {"gl_LightModel", "gl_LightModelParameters vec4 ambient;", uniform},
    {"gl_FrontLightModelProduct", light_model_products, uniform},
    {"gl_BackLightModelProduct", light_model_products, uniform},
    {"gl_FrontLightProduct", light_products, uniform, gate::compatibility, Length::lights},
    {"gl_BackLightProduct", light_products, uniform, gate::compatibility, Length::lights},
    {"gl_TextureEnvColor", "vec4", uniform, gate::compatibility, Length::texture_units},
    PLANES("S"),
    PLANES("T"),
    PLANES("R"),
    PLANES("Q"),
    {"gl_Fog", "gl_FogParameters vec4 color; float density start end scale;", uniform},
};
#undef MATRIX_FORMS
#undef PLANES
constexpr auto builtins = sorted_by_name(builtin_list);

struct Constant {
    std::string_view name;
    u32 (*value)(const Limits&);
    Gate gate;
};

template <u32 value>
u32 fixed(const Limits&)
{
    return value;
}

template <auto member, u32 divisor = 1>
u32 limit(const Limits& limits)
{
    return static_cast<u32>(limits.*member) / divisor;
}

template <Stage stage, u32 nir::StageLimits::* member, u32 divisor = 1>
u32 of_stage(const Limits& limits)
{
    return limits.stages[stage].*member / divisor;
}

constexpr Stage vertex = Stage::vertex, tess_control = Stage::tess_control, tess_eval = Stage::tess_eval,
                fragment = Stage::fragment;
using Each = nir::StageLimits;
constexpr Gate vectors{410, 100}, desktop150{150, 0}, es300{0, 300};
constexpr Gate counters = gate::atomic_counters;
constexpr Stage geometry_stage = Stage::geometry;

constexpr auto constants = sorted_by_name<Constant>({
    {"gl_MaxLights", fixed<max_lights>, gate::compatibility},
    {"gl_MaxClipPlanes", limit<&Limits::clip_distances>, gate::compatibility},
    {"gl_MaxTextureUnits", fixed<max_texture_units>, gate::compatibility},
    {"gl_MaxTextureCoords", fixed<max_texture_coords>, gate::compatibility},
    {"gl_MaxVertexAttribs", limit<&Limits::vertex_attributes>, gate::always},
    {"gl_MaxVertexUniformComponents", of_stage<vertex, &Each::uniform_components>, gate::desktop},
    {"gl_MaxFragmentUniformComponents", of_stage<fragment, &Each::uniform_components>, gate::desktop},
    {"gl_MaxGeometryUniformComponents", of_stage<geometry_stage, &Each::uniform_components>, geometry},
    {"gl_MaxVertexUniformVectors", of_stage<vertex, &Each::uniform_components, 4>, vectors},
    {"gl_MaxFragmentUniformVectors", of_stage<fragment, &Each::uniform_components, 4>, vectors},
    {"gl_MaxVaryingFloats", limit<&Limits::varying_components>, gate::desktop},
    {"gl_MaxVaryingComponents", limit<&Limits::varying_components>, {130, 0}},
    {"gl_MaxVaryingVectors", limit<&Limits::varying_components, 4>, vectors},
    {"gl_MaxVertexOutputVectors", of_stage<vertex, &Each::output_components, 4>, es300},
    {"gl_MaxFragmentInputVectors", of_stage<fragment, &Each::input_components, 4>, es300},
    {"gl_MaxVertexOutputComponents", of_stage<vertex, &Each::output_components>, desktop150},
    {"gl_MaxFragmentInputComponents", of_stage<fragment, &Each::input_components>, desktop150},
    {"gl_MaxGeometryInputComponents", of_stage<geometry_stage, &Each::input_components>, geometry},
    {"gl_MaxGeometryOutputComponents", of_stage<geometry_stage, &Each::output_components>, geometry},
    {"gl_MaxGeometryVaryingComponents", of_stage<geometry_stage, &Each::output_components>, desktop150},
    {"gl_MaxGeometryOutputVertices", limit<&Limits::geometry_output_vertices>, geometry},
    {"gl_MaxGeometryTotalOutputComponents", limit<&Limits::geometry_total_output_components>, geometry},
    {"gl_MaxVertexTextureImageUnits", of_stage<vertex, &Each::textures>, gate::always},
    {"gl_MaxGeometryTextureImageUnits", of_stage<geometry_stage, &Each::textures>, geometry},
    {"gl_MaxTextureImageUnits", of_stage<fragment, &Each::textures>, gate::always},
    {"gl_MaxCombinedTextureImageUnits", limit<&Limits::combined_textures>, gate::always},
    {"gl_MaxDrawBuffers", limit<&Limits::draw_buffers>, gate::always},
    {"gl_MaxDualSourceDrawBuffersEXT", limit<&Limits::dual_source_draw_buffers>, dual_source},
    {"gl_MaxClipDistances", limit<&Limits::clip_distances>, {130, 0}},
    {"gl_MinProgramTexelOffset", limit<&Limits::min_texel_offset>, gate::glsl130},
    {"gl_MaxProgramTexelOffset", limit<&Limits::max_texel_offset>, gate::glsl130},
    {"gl_MaxSamples", limit<&Limits::samples>, {450, 320}},
    {"gl_MaxViewports", fixed<max_viewports>, {410, 0, ext::ARB_viewport_array}},
    {"gl_MaxVertexAtomicCounters", of_stage<vertex, &Each::atomic_counters>, counters},
    {"gl_MaxTessControlAtomicCounters", of_stage<tess_control, &Each::atomic_counters>, counters},
    {"gl_MaxTessEvaluationAtomicCounters", of_stage<tess_eval, &Each::atomic_counters>, counters},
    {"gl_MaxGeometryAtomicCounters", of_stage<geometry_stage, &Each::atomic_counters>, counters},
    {"gl_MaxFragmentAtomicCounters", of_stage<fragment, &Each::atomic_counters>, counters},
    {"gl_MaxCombinedAtomicCounters", limit<&Limits::combined_atomic_counters>, counters},
    {"gl_MaxAtomicCounterBindings", limit<&Limits::atomic_counter_bindings>, counters},
    {"gl_MaxVertexAtomicCounterBuffers", of_stage<vertex, &Each::atomic_counter_buffers>, counters},
    {"gl_MaxTessControlAtomicCounterBuffers", of_stage<tess_control, &Each::atomic_counter_buffers>, counters},
    {"gl_MaxTessEvaluationAtomicCounterBuffers", of_stage<tess_eval, &Each::atomic_counter_buffers>, counters},
    {"gl_MaxGeometryAtomicCounterBuffers", of_stage<geometry_stage, &Each::atomic_counter_buffers>, counters},
    {"gl_MaxFragmentAtomicCounterBuffers", of_stage<fragment, &Each::atomic_counter_buffers>, counters},
    {"gl_MaxCombinedAtomicCounterBuffers", limit<&Limits::combined_atomic_counter_buffers>, counters},
    {"gl_MaxAtomicCounterBufferSize", limit<&Limits::atomic_counter_buffer_size>, counters},
});

const Type& parse_type(Context& context, std::string_view text)
{
    if (!text.ends_with(';'))
        return *nir::find_builtin_type(text);

    const auto take_word = [&] {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        return word;
    };
    const std::string_view name = take_word();
    std::vector<nir::Field> fields;
    for (const Type* type = nullptr; !text.empty();) {
        if (!type)
            type = nir::find_builtin_type(take_word());
        const std::string_view word = take_word();
        fields.push_back({word.substr(0, word.find(';')), word.ends_with(';') ? std::exchange(type, nullptr) : type});
    }
    return nir::record_type(context.shader.arena(), BaseType::struct_, name, fields);
}

const Type& type_of(Context& context, const Builtin& builtin)
{
    const Type& element = parse_type(context, builtin.type);
    switch (builtin.length) {
    case Length::none: return element;
    case Length::unsized: return context.array_of(element, 0);
    case Length::lights: return context.array_of(element, max_lights);
    case Length::texture_coords: return context.array_of(element, max_texture_coords);
    case Length::texture_units: return context.array_of(element, max_texture_units);
    case Length::clip_planes: return context.array_of(element, context.limits.clip_distances);
    case Length::draw_buffers: return context.array_of(element, context.limits.draw_buffers);
    case Length::dual_source: return context.array_of(element, context.limits.dual_source_draw_buffers);
    default: return context.array_of(element, 1);
    }
}

Symbol* make_variable(Context& context, Name& name)
{
    if (name.text == "gl_in" && context.stage == Stage::geometry) {
        const Type& block =
            nir::record_type(context.shader.arena(), BaseType::block, "gl_PerVertex", per_vertex_fields(context));
        const u32 vertices = nir::vertex_count(context.shader.declared.input_primitive);
        return &context.make_global(&name, context.array_of(block, vertices), Mode::input);
    }
    for (const Builtin& builtin : rows_named(builtins, name.text)) {
        const u32 role = builtin.roles & (in(context.stage) | out(context.stage) | uniform);
        if (role && context.language.has(builtin.gate)) {
            const Mode mode = role == uniform ? Mode::uniform : role == in(context.stage) ? Mode::input : Mode::output;
            return &context.make_global(&name, type_of(context, builtin), mode);
        }
    }
    for (const Constant& constant : rows_named(constants, name.text)) {
        if (!context.language.has(constant.gate))
            continue;
        Symbol& symbol = context.make_symbol(&name, nir::basic_type(BaseType::int_), Mode::temporary);
        symbol.constant = context.arena.make<u32>(constant.value(context.limits));
        symbol.read_only = true;
        return &symbol;
    }
    for (const Builtin& builtin : builtins) {
        if (builtin.type.substr(0, builtin.type.find(' ')) == name.text && context.language.has(builtin.gate)) {
            Symbol& symbol = context.make_symbol(&name, parse_type(context, builtin.type), Mode::temporary);
            symbol.is_type = true;
            return &symbol;
        }
    }
    return nullptr;
}

} // namespace

Symbol* make_builtin_variable(Context& context, Name& name)
{
    Symbol* const symbol = make_variable(context, name);
    if (symbol)
        symbol->is_builtin = true;
    return symbol;
}

std::optional<u32> builtin_array_limit(const Context& context, std::string_view name)
{
    if (name == "gl_TexCoord")
        return max_texture_coords;
    if (name == "gl_ClipDistance")
        return context.limits.clip_distances;
    return std::nullopt;
}

std::vector<nir::Field> per_vertex_fields(Context& context)
{
    std::vector<nir::Field> fields;
    for (const Builtin& builtin : builtin_list) {
        if ((builtin.roles & per_vertex) == per_vertex && context.language.has(builtin.gate))
            fields.push_back({builtin.name, &type_of(context, builtin)});
    }
    return fields;
}

} // namespace eka::glsl
