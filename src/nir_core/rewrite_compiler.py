"""Turns the rules of rewrites.py into C++ conditions and replacements."""
import ast
from collections import defaultdict

from rewrites import RULES


def match(node: ast.expr, value: str, bound: dict[str, str]) -> list[str]:
    """The conditions under which `value` fits the pattern. Names are added to `bound`."""
    if isinstance(node, ast.Call):
        conditions = [f"b[{value}].op == Op::{ast.unparse(node.func)}"]
        for position, argument in enumerate(node.args):
            conditions += match(argument, f"b[{value}].source({position})", bound)
        return conditions
    if not isinstance(node, ast.Name):
        return [f"holds(b[{value}], {ast.unparse(node)})"]
    if node.id in bound:
        return [f"{value} == {bound[node.id]}"]
    bound[node.id] = value
    return [f"b.is_constant({value})"] if node.id.startswith("k") else []


def build(node: ast.expr, bound: dict[str, str]) -> str:
    if isinstance(node, ast.Call):
        return f"b.alu(Op::{ast.unparse(node.func)}, {{{', '.join(build(each, bound) for each in node.args)}}})"
    return bound[node.id] if isinstance(node, ast.Name) else f"b.number(type, {ast.unparse(node)})"


def compile_rules() -> dict[str, list[tuple[str, str]]]:
    """For each operation, its rules as a condition on `sources` and the value that replaces it."""
    compiled = defaultdict(list)
    for pattern, replacement in RULES:
        root = ast.parse(pattern, mode="eval").body
        assert isinstance(root, ast.Call)
        bound: dict[str, str] = {}
        conditions = [each for position, argument in enumerate(root.args)
                      for each in match(argument, f"sources[{position}]", bound)]
        result = build(ast.parse(replacement, mode="eval").body, bound)
        compiled[ast.unparse(root.func)].append((" && ".join(conditions), result))
    return compiled
