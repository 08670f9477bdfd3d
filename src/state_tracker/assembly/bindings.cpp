#include "state_tracker/assembly/bindings.h"

#include "state_tracker/assembly/assembly_program.h"
#include "state_tracker/objects/vertex_array.h"

namespace eka::gl {

namespace {

using nir::Stage;
using Names = std::initializer_list<std::string_view>;
using Parameters = std::vector<AssemblyParameter>;

AssemblyParameter vector_state(const std::string& name, u32 index = 0, u32 components = 4, u32 column = 0)
{
    StateUniform piece = find_state_uniform(name, index, 0);
    piece.first_byte = static_cast<u8>(16 * column);
    piece.bytes = static_cast<u8>(4 * components);
    return {.pieces = {piece}};
}

// Puts scalars into the components from `first` on.
AssemblyParameter with_scalars(AssemblyParameter parameter, u32 first, const std::string& prefix, Names names,
                               u32 index = 0)
{
    for (const std::string_view name : names)
        parameter.pieces.push_back(find_state_uniform(prefix + std::string(name), index, 4 * first++));
    return parameter;
}

std::string chosen(Scanner& scanner, Names words)
{
    return std::string(words.begin()[scanner.member_of(words)]);
}

std::string side(Scanner& scanner)
{
    return scanner.accept_member_of({"front", "back"}) == 1u ? "gl_Back" : "gl_Front";
}

AssemblyParameter material_state(Scanner& scanner)
{
    const std::string prefix = side(scanner) + "Material.";
    if (scanner.accept_member("shininess"))
        return with_scalars({}, 0, prefix, {"shininess"});
    return vector_state(prefix + chosen(scanner, {"ambient", "diffuse", "specular", "emission"}));
}

AssemblyParameter light_state(Scanner& scanner)
{
    const u32 light = scanner.subscript(max_lights);
    const std::string prefix = "gl_LightSource.";
    if (scanner.accept_member("attenuation"))
        return with_scalars(
            {}, 0, prefix, {"constantAttenuation", "linearAttenuation", "quadraticAttenuation", "spotExponent"}, light);
    if (scanner.accept_member("spot")) {
        scanner.member_of({"direction"});
        return with_scalars(vector_state(prefix + "spotDirection", light, 3), 3, prefix, {"spotCosCutoff"}, light);
    }
    if (scanner.accept_member("half"))
        return vector_state(prefix + "halfVector", light);
    return vector_state(prefix + chosen(scanner, {"ambient", "diffuse", "specular", "position"}), light);
}

AssemblyParameter vertex_state(Scanner& scanner)
{
    switch (scanner.member_of({"texgen", "clip", "point"})) {
    case 0: {
        const u32 unit = scanner.optional_subscript(max_texture_coords);
        const std::string plane = scanner.member_of({"eye", "object"}) ? "gl_ObjectPlane" : "gl_EyePlane";
        return vector_state(plane + "STRQ"[scanner.member_of({"s", "t", "r", "q"})], unit);
    }
    case 1: {
        const u32 plane = scanner.subscript(max_clip_planes);
        scanner.member_of({"plane"});
        return vector_state("gl_ClipPlane", plane);
    }
    default:
        if (scanner.member_of({"size", "attenuation"}) == 0)
            return with_scalars({}, 0, "gl_Point.", {"size", "sizeMin", "sizeMax", "fadeThresholdSize"});
        return with_scalars({}, 0, "gl_Point.distance",
                            {"ConstantAttenuation", "LinearAttenuation", "QuadraticAttenuation"});
    }
}

AssemblyParameter fragment_state(Scanner& scanner)
{
    if (scanner.member_of({"texenv", "depth"}) == 1) {
        scanner.member_of({"range"});
        return with_scalars({}, 0, "gl_DepthRange.", {"near", "far", "diff"});
    }
    const u32 unit = scanner.optional_subscript(max_texture_coords);
    scanner.member_of({"color"});
    return vector_state("gl_TextureEnvColor", unit);
}

AssemblyParameter state(Scanner& scanner, Stage stage)
{
    if (scanner.accept_member("material"))
        return material_state(scanner);
    if (scanner.accept_member("light"))
        return light_state(scanner);
    if (scanner.accept_member("lightmodel")) {
        if (scanner.accept_member("ambient"))
            return vector_state("gl_LightModel.ambient");
        const std::string prefix = side(scanner);
        scanner.member_of({"scenecolor"});
        return vector_state(prefix + "LightModelProduct.sceneColor");
    }
    if (scanner.accept_member("lightprod")) {
        const u32 light = scanner.subscript(max_lights);
        const std::string prefix = side(scanner) + "LightProduct.";
        return vector_state(prefix + chosen(scanner, {"ambient", "diffuse", "specular"}), light);
    }
    if (scanner.accept_member("fog"))
        return scanner.member_of({"color", "params"})
                   ? with_scalars({}, 0, "gl_Fog.", {"density", "start", "end", "scale"})
                   : vector_state("gl_Fog.color");
    return stage == Stage::vertex ? vertex_state(scanner) : fragment_state(scanner);
}

// "[a]", or in an array also "[a..b]".
std::pair<u32, u32> range(Scanner& scanner, u32 limit, bool in_array)
{
    scanner.expect("[");
    const u32 first = scanner.integer_below(limit);
    const u32 last = in_array && scanner.accept("..") ? scanner.integer_below(limit) : first;
    scanner.require(first <= last, "the range runs backward");
    scanner.expect("]");
    return {first, last};
}

Parameters matrix_rows(Scanner& scanner, bool in_array)
{
    constexpr const char* matrices[] = {"gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix",
                                        "gl_TextureMatrix", "program_matrix"};
    const u32 which = scanner.member_of({"modelview", "projection", "mvp", "texture", "program"});
    const u32 index = which == 4                 ? scanner.subscript(max_program_matrices)
                      : which == 3 || which == 0 ? scanner.optional_subscript(which ? max_texture_coords : 1)
                                                 : 0;
    // A row is a column of the transpose.
    constexpr const char* forms[] = {"InverseTranspose", "", "Inverse", "Transpose"};
    const std::string name = std::string(matrices[which]) +
                             forms[scanner.accept_member_of({"inverse", "transpose", "invtrans"}).value_or(3)];
    const bool has_rows = scanner.accept_member("row");
    scanner.require(has_rows || in_array, "a whole matrix needs an array");
    const auto [first, last] = has_rows ? range(scanner, 4, in_array) : std::pair(0u, 3u);
    Parameters rows;
    for (u32 row = first; row <= last; ++row)
        rows.push_back(vector_state(name, index, 4, row));
    return rows;
}

float signed_number(Scanner& scanner)
{
    if (scanner.accept("-"))
        return -scanner.number();
    scanner.accept("+");
    return scanner.number();
}

Vec4 literal(Scanner& scanner)
{
    Vec4 value = {0, 0, 0, 1};
    if (!scanner.accept("{")) {
        value.fill(signed_number(scanner));
        return value;
    }
    for (u32 i = 0; i < 4 && (i == 0 || scanner.accept(",")); ++i)
        value[i] = signed_number(scanner);
    scanner.expect("}");
    return value;
}

u32 secondary(Scanner& scanner)
{
    return scanner.accept_member_of({"primary", "secondary"}).value_or(0);
}

} // namespace

u32 parse_input(Scanner& scanner, Stage stage)
{
    const bool is_vertex = stage == Stage::vertex;
    if (is_vertex && scanner.accept_member("attrib"))
        return scanner.subscript(max_generic_attributes);
    if (is_vertex && scanner.accept_member("normal"))
        return attribute::normal;
    switch (scanner.member_of({"position", "color", "fogcoord", "texcoord"})) {
    case 0: return is_vertex ? attribute::position : window_position_input;
    case 1: return (is_vertex ? attribute::color : nir::varying::color0) + secondary(scanner);
    case 2: return is_vertex ? attribute::fog : nir::varying::fog;
    default:
        return (is_vertex ? attribute::tex_coord0 : nir::varying::tex_coord0) +
               scanner.optional_subscript(max_texture_coords);
    }
}

u32 parse_output(Scanner& scanner, Stage stage, bool draw_buffers)
{
    if (stage == Stage::fragment) {
        if (scanner.member_of({"color", "depth"}) == 1)
            return nir::fragment_result::depth;
        return draw_buffers ? scanner.optional_subscript(max_draw_buffers) : nir::fragment_result::broadcast;
    }
    switch (scanner.member_of({"position", "pointsize", "fogcoord", "texcoord", "color"})) {
    case 0: return nir::varying::position;
    case 1: return nir::varying::point_size;
    case 2: return nir::varying::fog;
    case 3: return nir::varying::tex_coord0 + scanner.optional_subscript(max_texture_coords);
    default: {
        const u32 first = side(scanner) == "gl_Back" ? nir::varying::back_color0 : nir::varying::color0;
        return first + secondary(scanner);
    }
    }
}

Parameters parse_parameters(Scanner& scanner, Stage stage, bool in_array)
{
    if (scanner.accept("state"))
        return scanner.accept_member("matrix") ? matrix_rows(scanner, in_array) : Parameters{state(scanner, stage)};
    if (!scanner.accept("program"))
        return {{literal(scanner)}};
    const std::string name = std::string(nir::name_of(stage)) + "_" + chosen(scanner, {"env", "local"});
    const auto [first, last] = range(scanner, max_assembly_parameters, in_array);
    Parameters parameters;
    for (u32 index = first; index <= last; ++index)
        parameters.push_back(vector_state(name, index));
    return parameters;
}

} // namespace eka::gl
