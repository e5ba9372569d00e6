"""The rows of `speed.py` that compare this checkout with a release, each in an environment of its own."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from speed_probe import Cost, Run, run, timed
from speed_projects import new_project

_CHECKOUT = Path(__file__).resolve().parent.parent
_CASES = ("straight.py", "loops.py")
_EVALS = "".join(f"#eval ({number} : Int) + 1\n" for number in range(5))
_INSTALLATION = """
from pytest_code2lean.checker.build import prepare
found = prepare(allow_download=True, on_progress=lambda line: None)
print(found.toolchain.environment()["PATH"], found.library, sep="\\n")
"""


def first(work: Path, options: argparse.Namespace) -> None:
    """A first proof with all its gates. With one job, an item waits for its own function alone."""
    runs = {}
    for side, (checkout, python) in _sides(work, options.released).items():
        shutil.rmtree(work / side, ignore_errors=True)
        runs[side] = run(_project(work / side, checkout), "--code2lean", "--code2lean-jobs=1", python=python)
    both = _proved_by_all(*runs.values())
    medians = {side: statistics.median(each.seconds[function] for function in both) for side, each in runs.items()}
    for side, each in runs.items():
        print(f"{side}: a median of {medians[side]:.2f} s over {len(both)} functions; all: {each.cost}")
    print(f"the release takes {medians['released'] / medians['ours']:.2f}x")


def frozen(work: Path, options: argparse.Namespace) -> None:
    """A frozen run, against the release's, and against one `lake env lean` for each of the release's files."""
    sides = _sides(work, options.released)
    proved = [run(_project(work / side, at), "--code2lean", python=python) for side, (at, python) in sides.items()]
    both = _proved_by_all(*proved)
    costs: dict[str, dict[str, Cost]] = {}
    for case, flags in (("an empty cache", ["--cache-clear"]), ("kept terms", [])):
        runs: dict[str, list[Run]] = {side: [] for side in sides}
        for _ in range(options.repeat):
            for side, (_, python) in sides.items():
                runs[side].append(run(work / side, "--code2lean-frozen", *flags, *both, python=python))
        if any(each.others for own in runs.values() for each in own):
            sys.exit(f"An item failed: see pytest.log under {work}")
        costs[case] = {side: min((each.cost for each in own), key=lambda cost: cost.wall) for side, own in runs.items()}
        ours, released = costs[case]["ours"], costs[case]["released"]
        print(f"{len(both)} functions, with {case}: {ours}; the release {released}, or {released.against(ours)}")
    plain = _one_by_one(work, sides["released"][1], both)
    print(f"a process for each file: {plain}, or {plain.against(costs['an empty cache']['ours'])}")


def fresh(work: Path, options: argparse.Namespace) -> None:
    """From `pip install` to the verdict on the example project, with no Lean and no cache of any kind."""
    subprocess.run(["make", "wheel"], cwd=_CHECKOUT, check=True, stdout=subprocess.PIPE)
    wheel = max((_CHECKOUT / "dist").glob("*.whl"), key=lambda path: path.stat().st_mtime)
    sides = {"released": (options.released,) * 2, "wheel": (wheel, _CHECKOUT), "checkout": (_CHECKOUT,) * 2}
    costs = {}
    for side, (package, checkout) in sides.items():
        folder = work / f"fresh_{side}"
        shutil.copytree(checkout / "example_project", folder / "project", ignore=shutil.ignore_patterns(".*"))
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        programs, environment = folder / "env" / "bin", {**os.environ, "CODE2LEAN_HOME": str(folder / "home")}
        steps = {
            "pip": [programs / "pip", "install", "--no-cache-dir", package.resolve()],
            "Lean": [programs / "code2lean", "install"],
            "run": [programs / "pytest", "--code2lean-frozen"],
        }
        costs[side] = {}
        for step, command in steps.items():
            with timed() as costs[side][step]:
                subprocess.run(command, cwd=folder / "project", env=environment, check=True, capture_output=True)
        total, released = (sum(cost.wall for cost in costs[each].values()) for each in (side, "released"))
        parts = ", ".join(f"{step} {cost.wall:.0f} s" for step, cost in costs[side].items())
        print(f"{side}: {total:.0f} s ({parts}), or {total / released:.2f}x the release", flush=True)
        shutil.rmtree(folder)


def _sides(work: Path, released: Path) -> dict[str, tuple[Path, str]]:
    """For each, its checkout and its Python. Lean is installed and built before anything is timed."""
    python = work / "env" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", work / "env"], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", released.resolve()], check=True)
    sides = {"released": (released, str(python)), "ours": (_CHECKOUT, sys.executable)}
    for _, each in sides.values():
        _installation(each, work)
    return sides


def _installation(python: str, folder: Path) -> dict[str, str]:
    """The variables that plain Lean needs."""
    found = subprocess.check_output([python, "-c", _INSTALLATION], cwd=folder, text=True)
    return dict(zip(("PATH", "LEAN_PATH"), found.splitlines(), strict=True))


def _project(folder: Path, checkout: Path) -> Path:
    for name in _CASES:
        shutil.copy(checkout / "tests" / "gates" / "cases" / name, new_project(folder))
    return folder


def _proved_by_all(*runs: Run) -> list[str]:
    return [name for name in runs[0].seconds if all(name in each.seconds and name not in each.failed for each in runs)]


def _one_by_one(work: Path, python: str, functions: list[str]) -> Cost:
    package, environment = work / "lake", _installation(python, work)
    package.mkdir(exist_ok=True)
    (package / "lakefile.toml").write_text('name = "plain"\n')
    with timed() as cost:
        for function in functions:
            stored = work / "released" / "lean_proofs" / f"{function.replace('.py::', '/')}.lean"
            (package / "One.lean").write_text(stored.read_text() + _EVALS)
            command = ["lake", "env", "lean", "One.lean"]
            subprocess.run(command, cwd=package, env=environment, check=True, stdout=subprocess.PIPE)
    return cost
