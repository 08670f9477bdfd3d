"""Writes the C++ that derives from opcodes.py and rewrites.py. The output's file name selects its template."""
import sys
from dataclasses import dataclass
from pathlib import Path

import jinja2

from opcodes import INDEX_ENUMS, OPCODES, Opcode
from rewrite_compiler import compile_rules

SCALARS = {"b": "bool_", "u": "u32", "F": "f32", "U": "u64", "D": "f64", "d": "deref"}
CPP_TYPES = {"b": "bool", "u": "u32", "F": "float", "U": "u64", "D": "double"}
GENERIC = {"f": "FD", "i": "uU", "a": "buFUD"}
HAND_WRITTEN_METHODS = {"constant", "vec", "swizzle"}


@dataclass(frozen=True)
class Operand:
    name: str
    letter: str
    count: str  # A digit, "*" for any, or "" for the shared count.
    optional: bool
    repeats: bool

    @staticmethod
    def parse(name: str, text: str) -> "Operand":
        return Operand(name, text[:1], text[1:].rstrip("?."), text[1:].endswith("?"), text.endswith("..."))

    @property
    def pattern(self) -> str:
        count = {"": "shared_count", "*": "any_count"}.get(self.count, self.count)
        return f"{{'{self.letter or '-'}', {count}, {str(self.optional).lower()}}}"

    def cpp_type(self, instance: str) -> str:
        return CPP_TYPES[instance if self.letter in GENERIC else self.letter]


class Operation:
    """An opcode, as the templates see it."""

    def __init__(self, opcode: Opcode) -> None:
        self.name, self.op_class, self.indices = opcode.name, opcode.op_class, opcode.indices
        self.meaning, self.commutative = opcode.meaning, opcode.commutative
        self.sources = [Operand.parse(*source) for source in opcode.sources]
        self.result = Operand.parse("", opcode.result)
        self.variadic = any(source.repeats for source in self.sources)
        self.infers_type = self.op_class == "alu" or (self.result.letter not in "?" and not self.result.count)
        is_hand_written = self.op_class == "control" or self.name in HAND_WRITTEN_METHODS or "kind" in self.indices
        self.has_method = not is_hand_written
        generic = [position for position, source in enumerate(self.sources) if source.letter in GENERIC]
        self.generic_source = generic[0] if generic else None
        self.instances = GENERIC[self.sources[generic[0]].letter] if generic else "-"

    @property
    def parameters(self) -> str:
        given = ["ValueType type"] if self.result.letter == "?" else []
        sources = [f"{'std::span<const Value>' if s.repeats else 'Value'} {s.name}" for s in self.sources]
        indices = [f"{INDEX_ENUMS[name][0] if name in INDEX_ENUMS else 'u32'} {name}" for name in self.indices]
        return ", ".join(given + sources + indices)

    @property
    def result_type(self) -> str:
        if self.result.letter in SCALARS:
            return f"{{Scalar::{SCALARS[self.result.letter]}, {self.result.count}}}"
        return "type" if self.result.letter else "{}"


def main() -> None:
    operations = [Operation(opcode) for opcode in OPCODES]
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
                                   trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True,
                                   undefined=jinja2.StrictUndefined)
    for output in map(Path, sys.argv[1:]):
        output.write_text(templates.get_template(output.name + ".j2").render(
            operations=operations, scalars=SCALARS, index_enums=INDEX_ENUMS, rules=compile_rules(),
            indices=list(dict.fromkeys(name for opcode in OPCODES for name in opcode.indices))))


if __name__ == "__main__":
    main()
