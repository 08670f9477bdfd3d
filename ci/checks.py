"""Runs the checks on a finished build, and ends with the line "N passed, N failed". ci/test calls it."""
import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import layers
import tidy

ROOT = Path(__file__).resolve().parent.parent
CODE_FOLDERS = ["src", "tests", "bench", "examples", "ci"]
LAVAPIPE = f"/usr/share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"

Tally = Counter[str]


def verdict(passed: bool) -> Tally:
    return Counter(["passed" if passed else "failed"])


def run(*command: str | Path) -> Tally:
    return verdict(subprocess.run(command, cwd=ROOT).returncode == 0)


def report(problems: list[str]) -> Tally:
    print(*problems, sep="\n", end="\n" if problems else "")
    return verdict(not problems)


def code_files(*patterns: str) -> list[Path]:
    return sorted(file for folder in CODE_FOLDERS for pattern in patterns for file in (ROOT / folder).rglob(pattern))


def check_types(build: Path) -> Tally:
    """Scripts import their neighbours by name, so each folder is checked on its own."""
    scripts = [file for file in code_files("*.py") if not file.name.startswith("test_")]
    return sum((run("/usr/bin/mypy", "--strict", "--no-error-summary", "--cache-dir", build / "mypy",
                    *(file for file in scripts if file.parent == folder))
                for folder in sorted({file.parent for file in scripts})), Counter())


def run_meson_tests(build: Path) -> Tally:
    log = build / "meson-logs/testlog.json"
    log.unlink(missing_ok=True)
    overall = run("meson", "test", "-C", build, "--no-rebuild", "--print-errorlogs", "--timeout-multiplier", "3")
    tally: Tally = Counter()
    for test in map(json.loads, log.read_text().splitlines() if log.exists() else []):
        cases = len(re.findall(r"^\[       OK \]", test.get("stdout", ""), re.MULTILINE))
        passed = test["result"] == "OK"
        tally.update(passed=max(cases, passed), failed=not passed)
    return tally if tally["failed"] else tally + overall


def run_piglit(build: Path) -> Tally:
    command = ["/usr/bin/python3", "-B", str(ROOT / "tests/piglit/run.py"), f"--build={build}", "--slice", "--validate"]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    print(result.stdout, end="")
    counts = re.search(r"^(\d+) as expected, (\d+) not", result.stdout, re.MULTILINE)
    return Counter(passed=int(counts[1]), failed=int(counts[2])) if counts else verdict(False)


CHECKS: dict[str, Callable[[Path], Tally]] = {
    "layers": lambda build: report(layers.find_violations(ROOT / "src")),
    "format": lambda build: run("clang-format-19", "--dry-run", "--Werror", *code_files("*.cpp", "*.h")),
    "flake8": lambda build: run("/usr/bin/flake8", *code_files("*.py")),
    "mypy": check_types,
    "tests": run_meson_tests,
    "piglit": run_piglit,
    "tidy": lambda build: report(tidy.find_warnings(ROOT, build, Path(os.environ["EKA_CACHE"]) / "tidy")),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="ci/test", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(CHECKS)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(CHECKS):
        parser.error(f"there is no check {', '.join(unknown)}; there are {', '.join(CHECKS)}")

    # The expected results are those of one device, whatever else the machine has.
    os.environ["VK_ICD_FILENAMES"] = LAVAPIPE
    os.environ.pop("EKA_OPTIONS", None)
    total: Tally = Counter()
    for name in arguments.checks or CHECKS:
        print(f"== {name}", flush=True)
        start = time.monotonic()
        tally = CHECKS[name](arguments.build.resolve())
        print(f"== {name}: {'FAILED' if tally['failed'] else 'ok'} in {time.monotonic() - start:.0f} s", flush=True)
        total += tally
    print(f"{total['passed']} passed, {total['failed']} failed")
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
