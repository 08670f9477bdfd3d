"""What a display list keeps of each command. The wrappers that copy what a pointer points to are in recording.h."""
import re

from registry import Command, Parameter

# GL 4.6 compatibility, "Commands Not Usable In Display Lists". Array draws are among them here because they look at
# the list being compiled themselves.
RUN_AT_ONCE = re.compile(
    r"Gen|Delete|Get|Is|Create|Read[nP]|Flush|Finish|NewList|EndList|FeedbackBuffer|SelectBuffer|PixelStore"
    r"|.*Pointer|.*Client|.*VertexAttribArray|InterleavedArrays|.*VertexArray|PrimitiveRestartIndex|ArrayElement"
    r"|VertexAttrib(I?Format|Binding|Divisor)|VertexBindingDivisor|BindVertexBuffer|(Multi)?Draw(Arrays|.*Elements)"
    r"|BindBuffer|Buffer|CopyBuffer|Invalidate|Discard|TexBuffer|Tex(Image.DMultisample|Storage)"
    r"|Bind(Frame|Render)buffer|Framebuffer|Renderbuffer|.*Shader|.*Program(Binary|Parameter)|(Link|Validate)Program"
    r"|Bind(Attrib|FragData)|TransformFeedbackVaryings|Debug|.*DebugGroup|Object.*Label|WaitSync")

COPIES = {
    ("CallLists", "lists"): "ListArray{lists, i64{n} * list_name_size(type)}",
    ("ProgramStringARB", "string"): "ListArray{string, len}",
    ("Bitmap", "bitmap"): "ListPixels{bitmap, 2, width, height, 1, GL_COLOR_INDEX, GL_BITMAP}",
    ("PolygonStipple", "mask"): "ListPixels{mask, 2, 32, 32, 1, GL_COLOR_INDEX, GL_BITMAP}",
    **{(f"Map1{suffix}", "points"): "ListArray{points, map_extent(target, stride, order, 0, 1)}" for suffix in "fd"},
    **{(f"Map2{suffix}", "points"): "ListArray{points, map_extent(target, ustride, uorder, vstride, vorder)}"
       for suffix in "fd"},
}


def recorded_argument(command: Command, parameter: Parameter) -> str | None:
    name, length = parameter.name, parameter.length
    if not parameter.is_pointer:
        return name
    if (command.name, name) in COPIES:
        return COPIES[command.name, name]
    others = [other.name for other in command.parameters]
    if "format" in others and "type" in others:
        sizes = [size for size in ("width", "height", "depth") if size in others]
        return f"ListPixels{{{name}, {len(sizes)}, {', '.join((sizes + ['1', '1'])[:3])}, format, type}}"
    if length in ("imageSize", "mapsize"):
        return f"ListUnpacked{{{name}, {length}}}"
    if selector := re.fullmatch(r"COMPSIZE\((pname|buffer)\)", length):
        return f"ListArray{{{name}, parameter_count({selector[1]})}}"
    if re.fullmatch(r"\w+(\*\d+)?", length):
        return f"ListArray{{{name}, i64{{1}} * {length}}}"
    return None


def recorded_arguments(command: Command) -> list[str] | None:
    """None for a command that runs at once even while a list is compiled."""
    if command.result != "void" or RUN_AT_ONCE.match(command.name):
        return None
    arguments = [recorded_argument(command, parameter) for parameter in command.parameters]
    return None if None in arguments else [argument for argument in arguments if argument]
