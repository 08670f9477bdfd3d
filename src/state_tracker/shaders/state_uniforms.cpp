#include "state_tracker/shaders/state_uniforms.h"

#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace eka::gl {

namespace {

using Ctx = const Context&;
using Writer = decltype(StateUniform::write);

// Turns a function of the context, and perhaps of an index, into one that stores its result.
template <typename Value>
constexpr Writer writer(Value)
{
    return [](Ctx ctx, u32 index, std::byte* out) {
        const auto value = [&] {
            if constexpr (std::is_invocable_v<Value, Ctx, u32>)
                return Value()(ctx, index);
            else
                return Value()(ctx);
        }();
        std::memcpy(out, &value, sizeof value);
    };
}

// What the words of a name add to the index.
constexpr u32 subscript_mask = 0xff, back_side = 1 << 8, inverted = 1 << 9, transposed = 1 << 10;
constexpr u32 selector_shift = 11;

u32 side_of(u32 index)
{
    return index & back_side ? 1 : 0;
}

Matrix in_form(const Matrix& matrix, u32 index)
{
    const Matrix result = index & inverted ? matrix.inverse() : matrix;
    return index & transposed ? result.transposed() : result;
}

const Light& light(Ctx ctx, u32 index)
{
    return ctx.legacy->lighting.lights[index & subscript_mask];
}

const TexGen& tex_gen(Ctx ctx, u32 index)
{
    return ctx.legacy->units[index & subscript_mask].gen[index >> selector_shift];
}

Vec4 material(Ctx ctx, u32 index)
{
    return material_color(ctx, side_of(index), index >> selector_shift);
}

Vec4 half_vector(Ctx ctx, u32 index)
{
    const Vec4 direction = normalized(light(ctx, index).position);
    return normalized({direction[0], direction[1], direction[2] + 1, 1});
}

Vec4 light_product(Ctx ctx, u32 index)
{
    const Light& source = light(ctx, index);
    const u32 which = index >> selector_shift;
    const Vec4& color = which == material_ambient   ? source.ambient
                        : which == material_diffuse ? source.diffuse
                                                    : source.specular;
    Vec4 product = material(ctx, index);
    for (u32 i = 0; i < 3; ++i)
        product[i] *= color[i];
    return product;
}

Vec4 scene_color(Ctx ctx, u32 index)
{
    Vec4 color = material_color(ctx, side_of(index), material_diffuse);
    const Vec4 emission = material_color(ctx, side_of(index), material_emission);
    const Vec4 ambient = material_color(ctx, side_of(index), material_ambient);
    for (u32 i = 0; i < 3; ++i)
        color[i] = emission[i] + ambient[i] * ctx.legacy->lighting.ambient[i];
    return color;
}

std::array<Vec4, 3> normal_matrix(Ctx ctx)
{
    const Matrix matrix = ctx.legacy->modelview.top.inverse().transposed();
    return {matrix.columns[0], matrix.columns[1], matrix.columns[2]};
}

float normal_scale(Ctx ctx)
{
    const auto columns = ctx.legacy->modelview.top.inverse().columns;
    const float length = std::hypot(columns[0][2], columns[1][2], columns[2][2]);
    return length == 0 ? 1 : 1 / length;
}

float depth_range(Ctx ctx, u32 end)
{
    return static_cast<float>(ctx.state.viewport.depth_range[end]);
}

constexpr Writer write_material = writer([](Ctx c, u32 i) { return material(c, i); });
constexpr Writer write_product = writer([](Ctx c, u32 i) { return light_product(c, i); });
constexpr Writer write_eye_plane = writer([](Ctx c, u32 i) { return tex_gen(c, i).eye_plane; });
constexpr Writer write_object_plane = writer([](Ctx c, u32 i) { return tex_gen(c, i).object_plane; });
constexpr Writer write_attenuation = writer([](Ctx c, u32 i) { return light(c, i).attenuation[i >> selector_shift]; });
constexpr Writer write_point_attenuation =
    writer([](Ctx c, u32 i) { return c.state.point.attenuation[i >> selector_shift]; });

struct Row {
    std::string_view name; // Without "gl_", "Front", "Back", "Inverse" and "Transpose".
    Writer write;
    u32 selector = 0;
};

constexpr Row rows[] = {
    {"ModelViewMatrix", writer([](Ctx c, u32 i) { return in_form(c.legacy->modelview.top, i); })},
    {"ProjectionMatrix", writer([](Ctx c, u32 i) { return in_form(c.legacy->projection.top, i); })},
    {"ModelViewProjectionMatrix",
     writer([](Ctx c, u32 i) { return in_form(c.legacy->projection.top * c.legacy->modelview.top, i); })},
    {"TextureMatrix",
     writer([](Ctx c, u32 i) { return in_form(c.legacy->texture_matrices[i & subscript_mask].top, i); })},
    {"NormalMatrix", writer([](Ctx c) { return normal_matrix(c); })},
    {"NormalScale", writer([](Ctx c) { return normal_scale(c); })},
    {"DepthRange.near", writer([](Ctx c) { return depth_range(c, 0); })},
    {"DepthRange.far", writer([](Ctx c) { return depth_range(c, 1); })},
    {"DepthRange.diff", writer([](Ctx c) { return depth_range(c, 1) - depth_range(c, 0); })},
    {"NumSamples", writer([](Ctx c) { return c.draw->state.framebuffer.samples; })},
    {"ClipPlane", writer([](Ctx c, u32 i) { return c.legacy->transform.clip_planes[i]; })},
    {"Point.size", writer([](Ctx c) { return c.state.point.size; })},
    {"Point.sizeMin", writer([](Ctx c) { return c.state.point.min_size; })},
    {"Point.sizeMax", writer([](Ctx c) { return c.state.point.max_size; })},
    {"Point.fadeThresholdSize", writer([](Ctx c) { return c.state.point.fade_threshold; })},
    {"Point.distanceConstantAttenuation", write_point_attenuation, 0},
    {"Point.distanceLinearAttenuation", write_point_attenuation, 1},
    {"Point.distanceQuadraticAttenuation", write_point_attenuation, 2},
    {"Material.emission", write_material, material_emission},
    {"Material.ambient", write_material, material_ambient},
    {"Material.diffuse", write_material, material_diffuse},
    {"Material.specular", write_material, material_specular},
    {"Material.shininess", writer([](Ctx c, u32 i) { return c.legacy->lighting.materials[side_of(i)].shininess; })},
    {"LightSource.ambient", writer([](Ctx c, u32 i) { return light(c, i).ambient; })},
    {"LightSource.diffuse", writer([](Ctx c, u32 i) { return light(c, i).diffuse; })},
    {"LightSource.specular", writer([](Ctx c, u32 i) { return light(c, i).specular; })},
    {"LightSource.position", writer([](Ctx c, u32 i) { return light(c, i).position; })},
    {"LightSource.halfVector", writer([](Ctx c, u32 i) { return half_vector(c, i); })},
    {"LightSource.spotDirection", writer([](Ctx c, u32 i) {
         const Vec4& direction = light(c, i).spot_direction;
         return std::array{direction[0], direction[1], direction[2]};
     })},
    {"LightSource.spotExponent", writer([](Ctx c, u32 i) { return light(c, i).spot_exponent; })},
    {"LightSource.spotCutoff", writer([](Ctx c, u32 i) { return light(c, i).spot_cutoff; })},
    {"LightSource.spotCosCutoff",
     writer([](Ctx c, u32 i) { return std::cos(light(c, i).spot_cutoff * std::numbers::pi_v<float> / 180); })},
    {"LightSource.constantAttenuation", write_attenuation, 0},
    {"LightSource.linearAttenuation", write_attenuation, 1},
    {"LightSource.quadraticAttenuation", write_attenuation, 2},
    {"LightModel.ambient", writer([](Ctx c) { return c.legacy->lighting.ambient; })},
    {"LightModelProduct.sceneColor", writer([](Ctx c, u32 i) { return scene_color(c, i); })},
    {"LightProduct.ambient", write_product, material_ambient},
    {"LightProduct.diffuse", write_product, material_diffuse},
    {"LightProduct.specular", write_product, material_specular},
    {"TextureEnvColor", writer([](Ctx c, u32 i) { return fragment_color(c, c.legacy->units[i].color); })},
    {"EyePlaneS", write_eye_plane, 0},
    {"EyePlaneT", write_eye_plane, 1},
    {"EyePlaneR", write_eye_plane, 2},
    {"EyePlaneQ", write_eye_plane, 3},
    {"ObjectPlaneS", write_object_plane, 0},
    {"ObjectPlaneT", write_object_plane, 1},
    {"ObjectPlaneR", write_object_plane, 2},
    {"ObjectPlaneQ", write_object_plane, 3},
    {"Fog.color", writer([](Ctx c) { return fragment_color(c, c.legacy->fog.color); })},
    {"Fog.density", writer([](Ctx c) { return c.legacy->fog.density; })},
    {"Fog.start", writer([](Ctx c) { return c.legacy->fog.start; })},
    {"Fog.end", writer([](Ctx c) { return c.legacy->fog.end; })},
    {"Fog.scale", writer([](Ctx c) { return 1 / (c.legacy->fog.end - c.legacy->fog.start); })},

    {"vertex_env", writer([](Ctx c, u32 i) { return c.legacy->assembly.targets[0].environment[i]; })},
    {"vertex_local", writer([](Ctx c, u32 i) { return c.legacy->assembly.targets[0].bound->locals[i]; })},
    {"fragment_env", writer([](Ctx c, u32 i) { return c.legacy->assembly.targets[1].environment[i]; })},
    {"fragment_local", writer([](Ctx c, u32 i) { return c.legacy->assembly.targets[1].bound->locals[i]; })},
    {"program_matrix",
     writer([](Ctx c, u32 i) { return in_form(c.legacy->program_matrices[i & subscript_mask].top, i); })},
    {"alpha_reference", writer([](Ctx c) { return fragment_color(c, {c.state.color.alpha_reference})[0]; })},
    {"framebuffer_height", writer([](Ctx c) { return static_cast<float>(c.draw->state.framebuffer.height); })},
    {"point_size", writer([](Ctx c) {
         return std::min(std::max(c.state.point.size, c.state.point.min_size), c.state.point.max_size);
     })},
    {"polygon_stipple", writer([](Ctx c) { return c.legacy->polygon_stipple; })},
    {"raster_color", writer([](Ctx c) { return c.state.raster.color; })},
    {"raster_secondary_color", writer([](Ctx c) { return c.state.raster.secondary_color; })},
    {"raster_tex_coord", writer([](Ctx c, u32 i) { return c.state.raster.tex_coords[i]; })},
    {"raster_distance", writer([](Ctx c) { return c.state.raster.distance; })},
    {"raster_depth", writer([](Ctx c) { return c.state.raster.window[2]; })},
};

} // namespace

void StateUniform::fill_part(const Context& ctx, std::byte* out) const
{
    std::array<std::byte, sizeof(Matrix)> whole;
    write(ctx, index, whole.data());
    std::memcpy(out, &whole[first_byte], bytes);
}

StateUniform literal_uniform(float value, u32 offset)
{
    return {writer([](Ctx, u32 bits) { return bits; }), std::bit_cast<u32>(value), offset};
}

StateUniform find_state_uniform(std::string_view name, u32 index, u32 offset)
{
    const auto drop_prefix = [&](std::string_view word, u32 meaning) {
        if (name.starts_with(word)) {
            name.remove_prefix(word.size());
            index |= meaning;
        }
    };
    const auto drop_suffix = [&](std::string_view word, u32 meaning) {
        if (name.ends_with(word)) {
            name.remove_suffix(word.size());
            index |= meaning;
        }
    };
    drop_prefix("gl_", 0);
    drop_prefix("Front", 0);
    drop_prefix("Back", back_side);
    drop_suffix("Transpose", transposed);
    drop_suffix("Inverse", inverted);
    for (const Row& row : rows) {
        if (row.name == name)
            return {row.write, index | row.selector << selector_shift, offset};
    }
    return {};
}

} // namespace eka::gl
