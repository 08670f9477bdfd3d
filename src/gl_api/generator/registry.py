"""Reads the commands of gl.xml, with their aliases and the versions and extensions that have them."""
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

APIS = ("compatibility", "core", "es")
SUPPORTED_AS = {"compatibility": "gl", "core": "gl", "es": "gles2"}
# These differ from the core commands only in their GLX protocol.
UNLISTED_ALIASES = {name + "EXT": name
                    for name in ("AreTexturesResident", "DeleteTextures", "GenTextures", "IsTexture")}


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    length: str

    @property
    def is_pointer(self) -> bool:
        return "*" in self.type


@dataclass
class Command:
    name: str  # Without "gl".
    result: str
    parameters: list[Parameter]
    alias_of: str | None
    since: dict[str, int] = field(default_factory=dict)
    extensions: set[tuple[str, str]] = field(default_factory=set)  # With the API in which each brings the command.


def declared_type(element: Element) -> str:
    return "".join(element.itertext()).strip().removesuffix(element.findtext("name", "")).strip()


def read_command(element: Element) -> Command:
    prototype = element.findall("proto")[0]
    alias = element.find("alias")
    parameters = [Parameter(parameter.findtext("name", ""), declared_type(parameter), parameter.get("len", ""))
                  for parameter in element.findall("param")]
    name = prototype.findtext("name", "")[2:]
    return Command(name, declared_type(prototype), parameters,
                   UNLISTED_ALIASES.get(name) if alias is None else alias.attrib["name"][2:])


def applies(block: Element, api: str) -> bool:
    return block.get("api", SUPPORTED_AS[api]) == SUPPORTED_AS[api] and block.get("profile", api) == api


def commands_in(parent: Element, tag: str, api: str) -> list[str]:
    return [command.attrib["name"][2:] for block in parent.findall(tag) if applies(block, api)
            for command in block.findall("command")]


def read_registry(path: str) -> dict[str, Command]:
    root = ElementTree.parse(path).getroot()
    commands = {command.name: command for command in map(read_command, root.findall("commands/command"))}
    for api in APIS:
        for feature in root.findall(f"feature[@api='{SUPPORTED_AS[api]}']"):
            for name in commands_in(feature, "require", api):
                commands[name].since.setdefault(api, int(feature.attrib["number"].replace(".", "")))
            for name in commands_in(feature, "remove", api):
                commands[name].since.pop(api, None)
        for extension in root.findall("extensions/extension"):
            if SUPPORTED_AS[api] in extension.attrib["supported"].split("|"):
                for name in commands_in(extension, "require", api):
                    commands[name].extensions.add((extension.attrib["name"][3:], api))
    return commands
