"""Compares piglit's results with expected.toml."""
import re
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

GOOD = ("pass", "warn")


@dataclass(frozen=True)
class Expectation:
    cause: str
    tests: list[str]
    device: str = ""
    flaky: bool = False


def read_expectations(text: str, device: str) -> list[Expectation]:
    """Those that apply to the device."""
    entries = [Expectation(**entry) for entry in tomllib.loads(text).get("failure", [])]
    return [entry for entry in entries if re.search(entry.device, device)]


def find_surprise(name: str, result: dict[str, Any], expectations: list[Expectation], may_skip: bool) -> str | None:
    """What is wrong with a test's result, or None."""
    if errors := re.findall(r"Validation Error: \[ (\S+) \]", result.get("out", "") + result.get("err", "")):
        return "validation error " + ", ".join(sorted(set(errors)))
    outcome = result["result"]
    expected = next((entry for entry in expectations if any(fnmatchcase(name, test) for test in entry.tests)), None)
    if expected:
        return f"unexpected pass (listed under: {expected.cause})" if outcome in GOOD and not expected.flaky else None
    return None if outcome in GOOD or (outcome == "skip" and may_skip) else f"regression: {outcome}"
