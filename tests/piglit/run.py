#!/usr/bin/python3
"""Runs Debian's piglit on Eka, and fails on a regression or an unexpected pass against expected.toml."""
import argparse
import bz2
import gzip
import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from expectations import find_surprise, read_expectations

HERE = Path(__file__).resolve().parent
PIGLIT = Path("/usr/lib") / str(sysconfig.get_config_var("MULTIARCH")) / "piglit"
PROFILES = ["quick_gl", "quick_shader", "glslparser"]
VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation"
# Without -noreset, the server drops connections as it resets between tests.
XVFB = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24 -noreset"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", nargs="?", default="", help="only tests whose name matches this regular expression")
    parser.add_argument("--slice", action="store_true", help="only the tests of slice.txt, none of which may skip")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build", help="the build folder")
    parser.add_argument("--driver", default="zink_compat")
    parser.add_argument("-O", dest="options", action="append", default=[], metavar="NAME=VALUE", help="set an option")
    parser.add_argument("--validate", action="store_true", help="fail on any error from Vulkan's validation layer")
    parser.add_argument("--keep", type=Path, help="keep piglit's results in this folder")
    return parser.parse_args()


def choose_tests(pattern: str, only_slice: bool) -> dict[str, list[str]]:
    """By profile."""
    chosen = {}
    sliced = {line for line in (HERE / "slice.txt").read_text().splitlines() if line and not line.startswith("#")}
    missing = set(sliced)
    for profile in PROFILES:
        with gzip.open(PIGLIT / f"tests/{profile}.xml.gz") as file:
            names = [test.attrib["name"].lower() for test in ElementTree.parse(file).getroot()]
        missing -= set(names)
        chosen[profile] = [name for name in names if re.search(pattern, name) and (name in sliced or not only_slice)]
    if only_slice and missing:
        sys.exit(f"piglit has no test {min(missing)}, which slice.txt names")
    return {profile: names for profile, names in chosen.items() if names}


def find_device(launcher: list[str], validates: bool) -> str:
    probe = subprocess.run([*launcher, "wflinfo", "--platform", "surfaceless_egl", "--api", "gl"],
                           env={**os.environ, "VK_LOADER_DEBUG": "layer"}, capture_output=True, text=True)
    renderer = re.search(r"renderer string: (Eka .*)", probe.stdout)
    if not renderer:
        sys.exit(f"{probe.stdout}{probe.stderr}Eka does not start")
    if validates and not re.search(f"Insert instance layer \"?{VALIDATION_LAYER}", probe.stderr):
        sys.exit(f"{VALIDATION_LAYER} does not load")
    return renderer[1]


def run_profile(launcher: list[str], profile: str, names: list[str], folder: Path) -> dict[str, dict[str, Any]]:
    listing = folder / f"{profile}.txt"
    listing.write_text("".join(name + "\n" for name in names))
    subprocess.run([*XVFB, *launcher, "piglit", "run", "--platform", "mixed_glx_egl", "--all-concurrent", "--overwrite",
                    "--log-level", "dummy", "--timeout", "120", "--test-list", listing, profile, folder / profile],
                   env={**os.environ, "PIGLIT_NO_WINDOW": "1", "PIGLIT_COMPRESSION": "bz2"}, stdout=subprocess.DEVNULL)
    with bz2.open(folder / profile / "results.json.bz2") as file:
        results = json.load(file)["tests"]
    return {name: results.get(name, {"result": "notrun"}) for name in names}


def main() -> int:
    arguments = parse_arguments()
    eka_run = arguments.build.resolve() / "src/tools/eka-run"
    if not eka_run.exists():
        sys.exit(f"there is no {eka_run}; build Eka, or give --build")
    launcher = [str(eka_run), "--driver", arguments.driver, *(f"-O{option}" for option in arguments.options)]
    if arguments.validate:
        os.environ["VK_INSTANCE_LAYERS"] = VALIDATION_LAYER
    device = find_device(launcher, arguments.validate)
    expectations = read_expectations((HERE / "expected.toml").read_text(), device)
    chosen = choose_tests(arguments.match, arguments.slice)
    if not chosen:
        sys.exit("no test matches")
    print(f"{sum(map(len, chosen.values()))} tests on {device}", flush=True)

    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for profile, names in chosen.items():
            results.update(run_profile(launcher, profile, names, folder))

    surprises = 0
    for name, result in sorted(results.items()):
        if surprise := find_surprise(name, result, expectations, may_skip=not arguments.slice):
            surprises += 1
            last_lines = (result.get("out", "") + result.get("err", "")).splitlines()[-4:]
            print(f"{name}: {surprise}", *(line[:300] for line in last_lines), sep="\n    ")
    outcomes = Counter(result["result"] for result in results.values())
    print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()))
    print(f"{len(results) - surprises} as expected, {surprises} not")
    return int(surprises > 0)


if __name__ == "__main__":
    sys.exit(main())
