"""Running the plugin on a scratch project. This module is also the pytest plugin that records the outcome."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

_LOG = "outcomes.jsonl"
_SEARCH: Counter[tuple[str, str]] = Counter()


@dataclass(frozen=True)
class Run:
    seconds: float
    #: For each function, and each of its gates, the dictionary `report.code2lean` with the failure's `text`,
    #: and the seconds of proof `search` so far.
    functions: dict[str, dict[str, dict]]

    def failure(self, function: str) -> dict | None:
        """The first gate that failed, or else the first that was skipped."""
        others = [gate for gate in self.functions[function].values() if gate["status"] != "passed"]
        return min(others, key=lambda gate: gate["status"], default=None)

    @property
    def passed(self) -> list[str]:
        return [function for function in self.functions if self.failure(function) is None]


def run_pytest(folder: Path, *args: str) -> Run:
    (folder / "pytest.ini").write_text("[pytest]\n")
    (folder / _LOG).write_text("")
    paths = [*map(str, Path(__file__).resolve().parents[:2]), os.environ.get("PYTHONPATH", "")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    started = time.monotonic()
    with (folder / "pytest.log").open("w") as log:
        command = [sys.executable, "-m", "pytest", "-p", "running", *args]
        code = subprocess.run(command, cwd=folder, env=environment, stdout=log, stderr=log).returncode
    if code not in (0, 1):
        sys.exit((folder / "pytest.log").read_text())
    functions: dict[str, dict[str, dict]] = {}
    for outcome in map(json.loads, (folder / _LOG).read_text().splitlines()):
        functions.setdefault(outcome["function"], {})[outcome["gate"]] = outcome
    return Run(time.monotonic() - started, functions)


def pytest_runtest_logreport(report) -> None:
    if outcome := getattr(report, "code2lean", None):
        with open(_LOG, "a") as log:
            file, _, name = outcome["function"].partition("::")
            search = _SEARCH[Path(file).name, name.replace("::", ".")]
            print(json.dumps({**outcome, "text": report.longreprtext, "search": search}), file=log)


@pytest.hookimpl(wrapper=True)
def pytest_code2lean_propose_proofs(subject):
    def timed(attempts):
        started = time.monotonic()
        for attempt in attempts:
            _SEARCH[Path(subject.mark.file).name, subject.name] += time.monotonic() - started
            yield attempt
            started = time.monotonic()

    return [timed(attempts) for attempts in (yield)]
