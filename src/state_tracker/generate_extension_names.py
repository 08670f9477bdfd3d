"""Writes the enum of every extension in gl.xml, so that supporting one more changes no header."""
import sys
from pathlib import Path
from xml.etree import ElementTree


def main(registry: str, header: str, source: str) -> None:
    names = sorted(extension.attrib["name"] for extension in ElementTree.parse(registry).iter("extension"))
    # A few vendors' names start with a digit.
    members = "".join(f"    {'_' * name[3].isdigit()}{name[3:]},\n" for name in names)
    strings = "".join(f'    "{name}",\n' for name in names)
    Path(header).write_text(f"""// Generated from gl.xml.
#pragma once

namespace eka::gl {{

enum class Extension : unsigned short {{
{members}}};

constexpr unsigned extension_count = {len(names)};
// Sorted, and indexed by Extension.
extern const char* const extension_names[extension_count];

}} // namespace eka::gl
""")
    Path(source).write_text(f"""// Generated from gl.xml.
#include "state_tracker/extension_names.h"

const char* const eka::gl::extension_names[] = {{
{strings}}};
""")


if __name__ == "__main__":
    main(*sys.argv[1:])
