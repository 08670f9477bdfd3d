"""Commands that differ only in the type or number of their values share one function, declared in families.h."""
import re
from collections.abc import Callable

from registry import Command

Arguments = Callable[[Command, re.Match[str]], list[str]]


def names(command: Command) -> list[str]:
    return [parameter.name for parameter in command.parameters]


def unchanged(command: Command, _: re.Match[str]) -> list[str]:
    """The function's parameters convert from every type in the family."""
    return names(command)


def split_values(command: Command, count: int) -> tuple[list[str], list[str]]:
    """The leading arguments, and an expression for each of the trailing values."""
    if command.parameters[-1].is_pointer:
        return names(command)[:-1], [f"{names(command)[-1]}[{i}]" for i in range(count)]
    return names(command)[:-count], names(command)[-count:]


def vector(conversion: str) -> Arguments:
    def arguments(command: Command, match: re.Match[str]) -> list[str]:
        leading, values = split_values(command, int(match.groupdict().get("count", 1)))
        return [*leading, f"{conversion}({', '.join(values)})"]
    return arguments


def packed(normalized: str) -> Arguments:
    def arguments(command: Command, match: re.Match[str]) -> list[str]:
        leading, (word,) = split_values(command, 1)
        selectors = [name for name in leading if name not in ("type", "normalized")]
        return [*selectors, f"unpack_attribute(ctx, type, {normalized}, {match['count']}, {word})"]
    return arguments


def uniform_vector(command: Command, match: re.Match[str]) -> list[str]:
    shape = f"UniformShape{{UniformScalar::{match['type']}, {match['count']}, 1}}"
    if command.parameters[-1].is_pointer:
        return ["location", "count", shape, "value"]
    return ["location", "1", shape, f"std::array{{{', '.join(names(command)[1:])}}}.data()"]


def uniform_matrix(_: Command, match: re.Match[str]) -> list[str]:
    shape = f"UniformShape{{UniformScalar::f, {match['rows'] or match['columns']}, {match['columns']}, transpose != 0}}"
    return ["location", "count", shape, "value"]


def rectangle(command: Command, _: re.Match[str]) -> list[str]:
    corners = ["v1[0]", "v1[1]", "v2[0]", "v2[1]"] if command.parameters[0].is_pointer else names(command)
    return [f"plain_vector({', '.join(corners)})"]


COUNT = "(?P<count>[1-4])"
TYPE = "(?:u?[bsi]|f|d)v?"
PLAIN, NORMALIZED = vector("plain_vector"), vector("normalized_vector")

FAMILIES: list[tuple[str, str, Arguments]] = [
    (f"Vertex{COUNT}{TYPE}", "set_vertex", PLAIN),
    (f"Normal{COUNT}{TYPE}", "set_normal", NORMALIZED),
    (f"Color{COUNT}{TYPE}", "set_color", NORMALIZED),
    (f"SecondaryColor{COUNT}{TYPE}", "set_secondary_color", NORMALIZED),
    (f"TexCoord{COUNT}{TYPE}", "set_tex_coord", PLAIN),
    (f"MultiTexCoord{COUNT}{TYPE}", "set_multi_tex_coord", PLAIN),
    (f"FogCoord{TYPE}", "set_fog_coord", PLAIN),
    (f"Index{TYPE}", "set_color_index", PLAIN),
    ("EdgeFlagv?", "set_edge_flag", PLAIN),
    (f"VertexAttrib{COUNT}{TYPE}", "set_vertex_attrib", PLAIN),
    (f"VertexAttrib{COUNT}N{TYPE}", "set_vertex_attrib", NORMALIZED),
    (f"VertexAttribI{COUNT}{TYPE}", "set_vertex_attrib_integer", vector("integer_vector")),
    (f"VertexP{COUNT}uiv?", "set_vertex", packed("false")),
    (f"NormalP{COUNT}uiv?", "set_normal", packed("true")),
    (f"ColorP{COUNT}uiv?", "set_color", packed("true")),
    (f"SecondaryColorP{COUNT}uiv?", "set_secondary_color", packed("true")),
    (f"TexCoordP{COUNT}uiv?", "set_tex_coord", packed("false")),
    (f"MultiTexCoordP{COUNT}uiv?", "set_multi_tex_coord", packed("false")),
    (f"VertexAttribP{COUNT}uiv?", "set_vertex_attrib", packed("normalized")),
    (f"EvalCoord(?P<count>1){TYPE}", "evaluate_curve", PLAIN),
    (f"EvalCoord(?P<count>2){TYPE}", "evaluate_surface", PLAIN),
    (f"RasterPos{COUNT}{TYPE}", "set_raster_position", PLAIN),
    (f"WindowPos{COUNT}{TYPE}", "set_window_position", PLAIN),
    (f"Rect{TYPE}", "draw_rectangle", rectangle),
    (f"Uniform{COUNT}(?P<type>f|i|ui)v?", "set_uniform", uniform_vector),
    ("UniformMatrix(?P<columns>[2-4])(?:x(?P<rows>[2-4]))?fv", "set_uniform", uniform_matrix),
    (f"ProgramEnvParameter{COUNT}{TYPE}ARB", "set_program_environment", PLAIN),
    (f"ProgramLocalParameter{COUNT}{TYPE}ARB", "set_program_local", PLAIN),
    ("GetProgramEnvParameter[df]vARB", "get_program_environment", unchanged),
    ("GetProgramLocalParameter[df]vARB", "get_program_local", unchanged),
    ("Translate[fd]", "translate", unchanged),
    ("Rotate[fd]", "rotate", unchanged),
    ("Scale[fd]", "scale", unchanged),
    ("LoadMatrix[fd]", "load_matrix", unchanged),
    ("MultMatrix[fd]", "multiply_matrix", unchanged),
    ("LoadTransposeMatrix[fd]", "load_transposed_matrix", unchanged),
    ("MultTransposeMatrix[fd]", "multiply_transposed_matrix", unchanged),
    ("DepthRangef?", "set_depth_range", unchanged),
    ("Map1[fd]", "set_curve", unchanged),
    ("Map2[fd]", "set_surface", unchanged),
    ("MapGrid1[fd]", "set_curve_grid", unchanged),
    ("MapGrid2[fd]", "set_surface_grid", unchanged),
    ("Light[fi]v?", "set_light", unchanged),
    ("LightModel[fi]v?", "set_light_model", unchanged),
    ("Material[fi]v?", "set_material", unchanged),
    ("Fog[fi]v?", "set_fog", unchanged),
    ("TexEnv[fi]v?", "set_tex_env", unchanged),
    ("TexGen[dfi]v?", "set_tex_gen", unchanged),
    ("PointParameter[fi]v?", "set_point_parameter", unchanged),
    ("GetLight[fi]v", "get_light", unchanged),
    ("GetMaterial[fi]v", "get_material", unchanged),
    ("GetTexEnv[fi]v", "get_tex_env", unchanged),
    ("GetTexGen[dfi]v", "get_tex_gen", unchanged),
    ("GetMap[dfi]v", "get_map", unchanged),
    ("Get(Boolean|Integer|Integer64|Float|Double)v", "get_state", unchanged),
    ("Get(Boolean|Integer|Integer64|Float|Double)i_v", "get_indexed_state", unchanged),
    ("GetBufferParameter(i|i64)v", "get_buffer_parameter", unchanged),
    ("GetVertexAttrib[dfi]v", "get_vertex_attrib", unchanged),
    ("GetQueryObjectu?i(64)?v", "get_query_object", unchanged),
    ("GetUniform(f|i|ui)v", "get_uniform", unchanged),
    ("GetObjectParameter[fi]vARB", "get_object_parameter", unchanged),
    ("TexParameter[fi]v?", "set_tex_parameter", unchanged),
    ("TexParameterIu?iv", "set_tex_parameter_integer", unchanged),
    ("GetTexParameter[fi]v", "get_tex_parameter", unchanged),
    ("GetTexParameterIu?iv", "get_tex_parameter_integer", unchanged),
    ("SamplerParameter[fi]v?", "set_sampler_parameter", unchanged),
    ("SamplerParameterIu?iv", "set_sampler_parameter_integer", unchanged),
    ("GetSamplerParameter[fi]v", "get_sampler_parameter", unchanged),
    ("GetSamplerParameterIu?iv", "get_sampler_parameter_integer", unchanged),
    ("GetTexLevelParameter[fi]v", "get_tex_level_parameter", unchanged),
    ("PixelStore[fi]", "set_pixel_store", unchanged),
    ("PixelTransfer[fi]", "set_pixel_transfer", unchanged),
    ("ClearDepthf?", "set_clear_depth", unchanged),
]
PATTERNS = [(re.compile(pattern), function, arguments) for pattern, function, arguments in FAMILIES]


def family_call(command: Command, defined: set[str]) -> str | None:
    for pattern, function, arguments in PATTERNS:
        if function in defined and (match := pattern.fullmatch(command.name)):
            return f"{function}({', '.join(['ctx', *arguments(command, match)])})"
    return None
