"""Refuses an include that goes against the table of folders in docs/architecture.md."""
import re
from pathlib import Path

BUILDS_ON: dict[str, list[str]] = {
    "util": [],
    "nir_core": ["util"],
    "glsl_front": ["nir_core"],
    "glsl_link": ["nir_core"],
    "gallium/pipe": ["nir_core"],
    "gallium/auxiliary": ["gallium/pipe"],
    "gallium/zink_compat": ["gallium/auxiliary"],
    "state_tracker": ["glsl_front", "glsl_link", "gallium/auxiliary"],
    "gl_api": ["state_tracker"],
    "winsys": ["gl_api", "gallium/zink_compat"],
    "tools": ["winsys"],
}
# The folders that may include a family of system headers.
SYSTEM_HEADERS = {
    r"vulkan/": {"gallium/zink_compat"},
    r"(GL|GLES\d?|KHR)/": {"state_tracker", "gl_api", "winsys"},
    r"(EGL|X11|xcb|glvnd)/": {"winsys"},
}


def layer_of(path: str) -> str | None:
    return next((layer for layer in BUILDS_ON if path.startswith(layer + "/")), None)


def reachable(layer: str) -> set[str]:
    return {layer}.union(*map(reachable, BUILDS_ON[layer]))


def may_include(layer: str, header: str, is_system: bool) -> bool:
    if is_system and not layer_of(header):
        return all(layer in users for family, users in SYSTEM_HEADERS.items() if re.match(family, header))
    return layer_of(header) in reachable(layer) and ".." not in header


def find_violations(source: Path) -> list[str]:
    violations = []
    for file in sorted(file for pattern in ("*.cpp", "*.h", "*.j2") for file in source.rglob(pattern)):
        layer = layer_of(file.relative_to(source).as_posix())
        if not layer:
            violations.append(f"{file}: is in no known folder")
            continue
        for bracket, header in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', file.read_text(), re.MULTILINE):
            if not may_include(layer, header, bracket == "<"):
                violations.append(f"{file}: {layer} may not include {header}")
    return violations
