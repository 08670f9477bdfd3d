"""Generates the entry points and the dispatch table from gl.xml and from the commands that the sources define.

A source defines glFoo as `RESULT Foo(Context& ctx, ...)` at the start of a line, in namespace eka::gl::api. Aliases
of one command share a slot and an entry point, unless a source defines the alias too.
"""
import argparse
import re
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from families import family_call
from recording import recorded_arguments
from registry import APIS, Command, read_registry

DEFINITION = re.compile(r"^\w[\w *]*[ *](\w+)\(\s*Context&", re.MULTILINE)

# The commands that neither end a batch of immediate-mode vertices nor are errors between glBegin and glEnd.
PER_VERTEX = re.compile(r"(Vertex|Normal|Color|SecondaryColor|TexCoord|MultiTexCoord|VertexAttrib)[IP]?[1-4]"
                        r"|(FogCoord|Index)(ub|[sifd])v?$|EdgeFlagv?$|CallLists?$")
IN_PRIMITIVE = re.compile(r"End$|Material|ArrayElement|Eval(Coord|Point)|PrimitiveRestartNV")
BETWEEN_PRIMITIVES = re.compile(r"Begin$|Rect")

FAILURE_RESULTS = {"ClientWaitSync": "GL_WAIT_FAILED", "GetUniformBlockIndex": "-1", "GetFragDataIndex": "-1",
                   **{f"Get{kind}Location": "-1" for kind in ("Attrib", "Uniform", "FragData")}}


@dataclass
class Slot:
    command: Command
    family_call: str | None
    aliases: list[Command] = field(default_factory=list)  # The command itself included.

    @property
    def since(self) -> list[str]:
        return [str(min(alias.since.get(api, 255) for alias in self.aliases)) for api in APIS]

    @property
    def extensions(self) -> list[tuple[str, str]]:
        return sorted(set().union(*(alias.extensions for alias in self.aliases)))

    @property
    def vertex_flags(self) -> tuple[bool, bool, bool]:
        name = self.command.name
        return (bool(PER_VERTEX.match(name) or IN_PRIMITIVE.match(name)),
                bool(PER_VERTEX.match(name) or BETWEEN_PRIMITIVES.match(name)),
                bool(PER_VERTEX.match(name) or name in ("Begin", "End") or name.startswith("Rect"))
                and not name.startswith("CallList"))

    @property
    def failure(self) -> str:
        return FAILURE_RESULTS.get(self.command.name, "0")

    @property
    def recorded(self) -> list[str] | None:
        return recorded_arguments(self.command)


def find_slots(commands: dict[str, Command], defined: set[str]) -> list[Slot]:
    slots = {}
    for name, command in commands.items():
        call = None if name in defined else family_call(command, defined)
        if name in defined or call:
            slots[name] = Slot(command, call)
    for name, command in commands.items():
        if slot := slots.get(name) or slots.get(command.alias_of or ""):
            slot.aliases.append(command)
    return list(slots.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--registry", required=True)
    parser.add_argument("--outputs", nargs="+", type=Path, required=True)
    parser.add_argument("--sources", nargs="+", type=Path, required=True)
    arguments = parser.parse_args()

    defined = {name for source in arguments.sources for name in DEFINITION.findall(source.read_text())}
    slots = find_slots(read_registry(arguments.registry), defined)
    names = sorted(("gl" + alias.name, slot.command.name) for slot in slots for alias in slot.aliases)
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
                                   trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    for output in arguments.outputs:
        text = templates.get_template(output.name + ".j2").render(slots=slots, names=names)
        # Most edits add no command, and then nothing needs compiling again.
        if not output.exists() or output.read_text() != text:
            output.write_text(text)


if __name__ == "__main__":
    main()
