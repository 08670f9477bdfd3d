#!/usr/bin/python3
"""Measures the CPU cost of draws, transfers and compiles on Eka and on Mesa's Zink, in turns, on one Vulkan device.

    bench/compare.py --build build-release --peer PREFIX --programs FOLDER

Neither side renders: a Vulkan layer drops what they submit. docs/performance.md has the method.
"""
import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

STAGES = {"vertex": 0x8B31, "geometry": 0x8DD9, "fragment": 0x8B30}
TABLES = {"draws": "Change before each draw", "transfers": "Transfer"}
SECTION = re.compile(rb"^\[([^\]\r\n]+)\][ \t]*\r?\n", re.MULTILINE)

Times = tuple[float, float]  # Wall and CPU, in nanoseconds.
Run = dict[str, Times]


@dataclass
class Side:
    renderer: str
    launcher: list[str]
    environment: dict[str, str]

    def run(self, command: list[str], stdin: bytes) -> Run:
        result = subprocess.run(self.launcher + command, env=self.environment, input=stdin, stdout=subprocess.PIPE)
        lines = result.stdout.decode().splitlines()
        if result.returncode != 0 or not lines:
            sys.exit(f"compare: the benchmark failed on {self.renderer}")
        if not lines[0].startswith(self.renderer):
            sys.exit(f"compare: the renderer is '{lines[0]}', not {self.renderer}")
        return {name: (float(wall), float(cpu)) for name, wall, cpu in (line.split("\t") for line in lines[1:])}


def make_sides(build: Path, peer: Path | None) -> list[Side]:
    shared = os.environ | {"VK_LAYER_PATH": str(build / "bench"), "VK_INSTANCE_LAYERS": "VK_LAYER_EKA_drop_submits",
                           "MESA_SHADER_CACHE_DISABLE": "true"}
    zink = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_LOADER_DRIVER_OVERRIDE" if peer else "GALLIUM_DRIVER": "zink"}
    if peer:
        shared |= {"LD_LIBRARY_PATH": str(peer / "lib"),
                   "VK_ICD_FILENAMES": ":".join(map(str, peer.glob("share/vulkan/icd.d/lvp_icd.*.json")))}
    return [Side("Eka", [str(build / "src/tools/eka-run")], shared), Side("zink", [], shared | zink)]


def encode_programs(files: list[Path]) -> bytes:
    """What `gl-bench compiles` reads. A program's name is its position."""
    encoded = b""
    for position, file in enumerate(files):
        parts = SECTION.split(file.read_bytes())[1:]
        shaders = [(stage, source) for title, source in zip(parts[::2], parts[1::2])
                   for name, stage in STAGES.items() if title == f"{name} shader".encode()]
        encoded += b"%d %d\n" % (position, len(shaders))
        encoded += b"".join(b"%d %d\n%s\n" % (stage, len(source), source) for stage, source in shaders)
    return encoded


def measure(sides: list[Side], command: list[str], stdin: bytes, rounds: int) -> list[Run]:
    """For each side, the median over the rounds of every row that all runs have."""
    runs: list[list[Run]] = [[] for _ in sides]
    for _ in range(rounds):
        for side, results in zip(sides, runs):
            results.append(side.run(command, stdin))
    names = [name for name in runs[0][0] if all(name in run for results in runs for run in results)]
    if not names:
        sys.exit("compare: there is nothing that both sides can run")
    return [{name: (median(run[name][0] for run in results), median(run[name][1] for run in results))
             for name in names} for results in runs]


def print_header(title: str, unit: str) -> None:
    print(f"\n| {title} | Eka, wall {unit} | Zink, wall {unit} | Wall ratio | Eka, CPU {unit} | Zink, CPU {unit} "
          "| CPU ratio |\n|---" + "|--:" * 6 + "|")


def print_row(name: str, eka: Times, zink: Times, digits: int = 0) -> None:
    cells = (f"{ours:,.{digits}f} | {theirs:,.{digits}f} | {theirs / ours:.2f}" for ours, theirs in zip(eka, zink))
    print(f"| {name} | {' | '.join(cells)} |")


def mean(run: Run, unit: float = 1) -> Times:
    walls, cpus = zip(*run.values())
    return geometric_mean(walls) / unit, geometric_mean(cpus) / unit


def total(run: Run, unit: float) -> Times:
    walls, cpus = zip(*run.values())
    return sum(walls) / unit, sum(cpus) / unit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--build", type=Path, default=Path("build"), help="a release build of Eka")
    parser.add_argument("--peer", type=Path, help="a prefix with Mesa's Zink and lavapipe; the system's by default")
    parser.add_argument("--programs", type=Path, help="a folder of .shader_test files to compile")
    parser.add_argument("--only", choices=[*TABLES, "compiles"], help="only this table")
    parser.add_argument("--rows", default="", metavar="TEXT", help="only the rows whose name contains this")
    parser.add_argument("--rounds", type=int, default=5, help="how often each side runs")
    parser.add_argument("--seconds", type=float, default=0.3, help="how long each row runs in each round")
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    sides = make_sides(build, arguments.peer and arguments.peer.resolve())
    bench = str(build / "bench/gl-bench")
    for table, title in TABLES.items():
        if arguments.only not in (None, table):
            continue
        eka, zink = measure(sides, [bench, table, arguments.rows, str(arguments.seconds)], b"", arguments.rounds)
        print_header(title, "ns")
        for name in eka:
            print_row(name, eka[name], zink[name])
        print_row("geometric mean", mean(eka), mean(zink))
    if arguments.programs and arguments.only in (None, "compiles"):
        files = sorted(arguments.programs.rglob("*.shader_test"))
        eka, zink = measure(sides, [bench, "compiles"], encode_programs(files), arguments.rounds)
        print_header(f"Source to first draw, the {len(eka)} of {len(files)} programs that both draw", "ms")
        print_row("all", total(eka, 1e6), total(zink, 1e6))
        print_row("geometric mean", mean(eka, 1e6), mean(zink, 1e6), digits=2)


if __name__ == "__main__":
    main()
