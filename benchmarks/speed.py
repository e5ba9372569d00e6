"""The figures of docs/speed.md. Each subcommand measures one row of its table. Needs Linux."""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from speed_probe import Run, run
from speed_projects import CASES, KINDS, PER_MODULE, empty_tests, multiply, new_project, write_module
from speed_released import first, fresh, frozen

_HEAVY = {"hypothesis", "openai", "anthropic"}
_IMPORT = """
import time, pytest
start = time.process_time()
import pytest_code2lean.plugin as plugin
from _pytest.config import get_config
middle = time.process_time()
config = get_config()
resumed = time.process_time()
config.pluginmanager.register(plugin)
print(middle - start + time.process_time() - resumed)
"""


def off(work: Path, options: argparse.Namespace) -> None:
    """Installed, with the flag off."""
    seen = run(empty_tests(work / "off", 1, 1))
    added = [float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(options.repeat)]
    print(f"heavy imports: {sorted(_HEAVY.intersection(seen.modules))}")
    print(f"importing and registering the plugin: {1000 * statistics.median(added):.1f} ms CPU")


def cached(work: Path, options: argparse.Namespace) -> None:
    """Every function is in the cache."""
    project = multiply(_one_module(work, options.kind), work / "cached", options.functions, False, options.kind)
    ours = _best(project, options.repeat, "--code2lean")
    print(f"{ours.passed} items passed, {ours.others} did not: {ours.cost}")
    print(f"functions worked on: {len(ours.worked)}; Lean processes: {ours.checkers}")
    modules = options.functions // PER_MODULE
    for each, tests in (("item", ours.passed // modules), ("function", PER_MODULE)):
        plain = _best(empty_tests(work / "empty", modules, tests), options.repeat)
        print(f"an empty test for each {each}, {plain.passed}: {plain.cost}; ours is {ours.cost.against(plain.cost)}")


def unproved(work: Path, options: argparse.Namespace) -> None:
    """The time that a true contract takes to fail."""
    project = new_project(work / "unproved")
    for file in options.files:
        shutil.copy(file, project)
    ours = run(project, "--code2lean", "--code2lean-retry", "--code2lean-jobs=1", "-k", "compile")
    failed = sorted(ours.seconds[function] for function in ours.failed)
    print(f"{ours.passed} proved, and {len(failed)} not: in {', '.join(f'{each:.1f}' for each in failed)} s")
    print(f"a median of {statistics.median(failed):.1f} s")


def edited(work: Path, options: argparse.Namespace) -> None:
    """One function, which has one caller, is edited."""
    project = multiply(_one_module(work), work / "edited", options.functions, distinct=False)
    module = project / "module_0.py"
    module.write_text(module.read_text().replace("if amount < 100:", "if amount <= 100:"))
    ours = run(project, "--code2lean")
    print(f"{ours.passed} items passed, {ours.others} did not: {ours.cost}")
    print(f"functions worked on: {ours.worked}")


def bugs(work: Path, options: argparse.Namespace) -> None:
    """The time to a counterexample."""
    project = new_project(work / "bugs")
    shutil.copy(CASES / "bugs.py", project)
    # With one job, an item waits for its own function alone.
    ours = run(project, "--code2lean", "--code2lean-jobs=1", "-k", "contract")
    shown = len(re.findall(r"^\[false\]", (project / "pytest.log").read_text(), re.MULTILINE))
    print(f"{shown} counterexamples in {len(ours.failures)} failures; Lean processes: {ours.checkers}")
    print(f"each: median {statistics.median(ours.failures):.2f} s, most {max(ours.failures):.2f} s; all: {ours.cost}")


def scaling(work: Path, options: argparse.Namespace) -> None:
    """Frozen runs of a tenth of the functions, and of them all."""
    proved, runs = _one_module(work), []
    for functions in (options.functions // 10, options.functions):
        project = multiply(proved, work / "scaling", functions, distinct=True)
        runs.append(ours := run(project, "--code2lean-frozen", "--cache-clear"))
        print(f"{functions} functions, {ours.passed} items passed, {ours.others} did not: {ours.cost}")
        print(f"Lean processes: {ours.checkers}; most private memory of one: {ours.checker_mb:.0f} MB", flush=True)
    print(runs[1].cost.against(runs[0].cost))


def _one_module(work: Path, kind: str = "plain") -> Path:
    project = new_project(work / f"one_{kind}_module")
    write_module(project, 0, False, kind)
    if run(project, "--code2lean").others:
        sys.exit((project / "pytest.log").read_text())
    return project


def _best(project: Path, repeat: int, *args: str) -> Run:
    """The first run also compiles the project's modules, so use at least two."""
    return min((run(project, *args) for _ in range(repeat)), key=lambda each: each.cost.cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rows = parser.add_subparsers(required=True)
    for row in (off, first, unproved, frozen, cached, edited, bugs, scaling, fresh):
        own = rows.add_parser(row.__name__, help=row.__doc__)
        own.add_argument("--functions", type=int, default=1000)
        own.add_argument("--repeat", type=int, default=3)
        own.add_argument("--work", type=Path, help="keep the projects here, and reuse their proofs")
        own.set_defaults(row=row)
    for row in (first, frozen, fresh):
        rows.choices[row.__name__].add_argument("released", type=Path, help="a checkout of the release to compare with")
    rows.choices["unproved"].add_argument("files", type=Path, nargs="+")
    rows.choices["cached"].add_argument("--kind", choices=list(KINDS), default="plain")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.row((options.work or Path(scratch)).resolve(), options)


if __name__ == "__main__":
    main()
