"""Runs clang-tidy on each source file, unless it has passed with the same command, settings and includes."""
import functools
import hashlib
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG_TIDY = "clang-tidy-19"


@functools.cache
def digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def read_dependencies(build: Path) -> dict[str, list[str]]:
    """By object file: its source and every header, as the compiler found them."""
    listing = subprocess.check_output(["ninja", "-t", "deps"], cwd=build, text=True)
    records = [record.splitlines() for record in listing.split("\n\n") if record.strip()]
    return {lines[0].split(":")[0]: [line.strip() for line in lines[1:]] for lines in records}


def find_warnings(root: Path, build: Path, cache: Path) -> list[str]:
    cache.mkdir(parents=True, exist_ok=True)
    dependencies = read_dependencies(build)
    settings = subprocess.check_output([CLANG_TIDY, "--version"]) + digest(root / ".clang-tidy")

    def check(entry: dict[str, str]) -> str:
        contents = b"".join(digest(build / file) for file in dependencies[entry["output"]])
        command = entry["command"].replace(str(root), "").encode()
        passed = cache / hashlib.sha256(settings + command + contents).hexdigest()
        if passed.exists():
            return ""
        result = subprocess.run([CLANG_TIDY, "--quiet", "-p", ".", "--extra-arg=-w", entry["file"]],
                                cwd=build, capture_output=True, text=True)
        if result.returncode:
            return result.stdout + result.stderr
        passed.touch()
        return ""

    entries = json.loads((build / "compile_commands.json").read_text())
    written = {entry["file"]: entry for entry in entries if entry["file"].startswith("../")}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return [report for report in pool.map(check, written.values()) if report]
