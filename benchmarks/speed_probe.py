"""Timing one run of pytest. This module is also the plugin that watches the run from inside."""

import ctypes
import json
import os
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

_LOG = "probe.json"
_SET_CHILD_SUBREAPER = 36


@dataclass
class Cost:
    wall: float = 0
    #: Of every process, children included. A busy machine changes it far less than the wall time.
    cpu: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.2f} s wall, {self.cpu:.2f} s CPU"

    def against(self, other: "Cost") -> str:
        return f"{self.wall / other.wall:.2f}x wall, {self.cpu / other.cpu:.2f}x CPU"


@dataclass(frozen=True)
class Run:
    cost: Cost
    #: Items that passed, and those that did not.
    passed: int
    others: int
    #: The functions for which something was worked out that the cache did not have.
    worked: list[str]
    #: Seconds that each failing item took.
    failures: list[float]
    #: By function: the seconds that its items took, and the names of those that failed.
    seconds: dict[str, float]
    failed: dict[str, list[str]]
    checkers: int
    #: The most private memory that a checker was seen to have.
    checker_mb: float
    modules: list[str]


@contextmanager
def timed() -> Iterator[Cost]:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    # Orphans become our children, so that their time is counted too. This needs Linux.
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    cost, wall, used = Cost(), time.monotonic(), cpu()
    yield cost
    cost.wall = time.monotonic() - wall
    with suppress(ChildProcessError):
        while True:
            os.wait()
    cost.cpu = cpu() - used


def run(folder: Path, *args: str, python: str = sys.executable) -> Run:
    """Another `python` uses the plugin that is installed for it, and not this checkout."""
    paths = Path(__file__).resolve().parents[: 2 if python == sys.executable else 1]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # Other plugins that happen to be installed would add the same to both sides of a ratio, and flatter it.
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    command = [python, "-m", "pytest", "-q", "-p", "pytest_code2lean.plugin", "-p", "speed_probe", *args]
    with (folder / "pytest.log").open("w") as log, timed() as cost:
        code = subprocess.run(command, cwd=folder, env=environment, stdout=log, stderr=log).returncode
    if code not in (0, 1):
        sys.exit((folder / "pytest.log").read_text())
    return Run(cost, **json.loads((folder / _LOG).read_text()))


_seen = {"passed": 0, "others": 0, "worked": [], "failures": [], "checkers": 0, "checker_mb": 0}
_seconds, _failed = defaultdict(float), defaultdict(list)


def pytest_sessionstart() -> None:
    if (session := sys.modules.get("pytest_code2lean.checker.session")) is None:
        return
    start, measure = session.Session.__init__, session.private_mb

    def counted(*args):
        _seen["checkers"] += 1
        start(*args)

    def measured(pid):
        megabytes = measure(pid)
        _seen["checker_mb"] = max(_seen["checker_mb"], megabytes)
        return megabytes

    session.Session.__init__, session.private_mb = counted, measured


def pytest_runtest_logreport(report) -> None:
    if report.when == "call":
        _seen["passed" if report.passed else "others"] += 1
        function, _, gate = report.nodeid.rpartition("::")
        _seconds[function] += report.duration
        if report.failed:
            _failed[function].append(gate)
            _seen["failures"].append(report.duration)
        if (outcome := getattr(report, "code2lean", None)) and not outcome["cached"]:
            _seen["worked"].append(outcome["function"])


def pytest_unconfigure() -> None:
    modules = sorted({name.partition(".")[0] for name in sys.modules})
    more = {"worked": sorted(set(_seen["worked"])), "modules": modules, "seconds": _seconds, "failed": _failed}
    Path(_LOG).write_text(json.dumps(_seen | more))
