"""What CrossHair makes of the same contracts: confirmed over all paths, refuted, or unknown.

pip install crosshair-tool
python benchmarks/against_crosshair.py SCRATCH_FOLDER SECONDS_EACH FILE_OR_FOLDER ...
"""

import importlib
import inspect
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pytest_code2lean import marking

_CHECK = '''
import copy as _copy
import types as _types

from {module} import *
from pytest_code2lean.marking import MARKS

MARK = [each for each in MARKS if each.module == "{module}"][{number}]
REQUIRES, ENSURES = (each if isinstance(each, list | tuple) else [each] for each in (MARK.requires, MARK.ensures))
RAISES = list((MARK.raises or {{}}).items())


def check{signature}:
    """
    pre: {requires}
    post: _
    """
    _due = [{raises}]
    _copies = _copy.deepcopy([{names}])
    try:
        {result} = MARK.function(*_copies)
    except Exception as error:
        allowed = isinstance(error, tuple(MARK.may_raise))
        return allowed or any(now and isinstance(error, kind) for now, (kind, _) in zip(_due, RAISES))
    {after} = _types.SimpleNamespace({finals})
    return not any(_due) and {ensures}
'''


def calls(holder: str, given) -> list[str]:
    """Each predicate takes its own subset of the names."""
    predicates = given if isinstance(given, list | tuple) else [given] if given else []
    return [
        f"{holder.format(at)}({', '.join(inspect.signature(each).parameters)})" for at, each in enumerate(predicates)
    ]


def check_text(module: str, number: int, mark: marking.Mark) -> str:
    signature = inspect.signature(mark.function).replace(return_annotation=bool)
    names = ", ".join(signature.parameters)
    result, after = (f"{name}_" if name in signature.parameters else name for name in ("result", "after"))
    equals = [f"{result} == MARK.equals({names})"] if mark.equals else []
    return _CHECK.format(
        module=module,
        number=number,
        signature=signature,
        names=names,
        result=result,
        after=after,
        finals=", ".join(f"{name}=_copies[{at}]" for at, name in enumerate(signature.parameters)),
        requires=" and ".join(calls("REQUIRES[{}]", mark.requires)) or "True",
        raises=", ".join(calls("RAISES[{}][1]", list((mark.raises or {}).values()))),
        ensures=" and ".join(equals + calls("ENSURES[{}]", mark.ensures)) or "True",
    )


def marks_of(files: list[Path]) -> Iterator[tuple[str, int, marking.Mark]]:
    """Each mark with its module, and its number among that module's marks."""
    for file in files:
        importlib.import_module(file.stem)
        for number, mark in enumerate([each for each in marking.MARKS if each.module == file.stem]):
            yield file.stem, number, mark


def main(folder: Path, seconds: str, paths: list[Path]) -> None:
    files = [file for path in paths for file in (sorted(path.glob("*.py")) if path.is_dir() else [path])]
    if not files or any(file.parent.resolve() == folder for file in files):
        sys.exit("Give Python files, or folders of them, outside the scratch folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)
    sys.path.insert(0, str(folder))
    environment = {**os.environ, "PYTHONPATH": f"{folder}{os.pathsep}{Path(marking.__file__).parent.parent}"}
    times = defaultdict(list)
    for module, number, mark in marks_of(files):
        if not (mark.equals or mark.ensures or mark.raises):
            continue  # Fixtures alone are no contract.
        (check := folder / f"check_{module}_{number}.py").write_text(check_text(module, number, mark), "utf-8")
        command = [sys.executable, "-m", "crosshair", "check", "--report_all", f"--per_condition_timeout={seconds}"]
        started = time.monotonic()
        done = subprocess.run([*command, str(check)], env=environment, capture_output=True, text=True)
        if done.returncode not in (0, 1) or not done.stdout:
            sys.exit(f"CrossHair failed on {check}:\n{done.stdout}{done.stderr}")
        verdict = "refuted" if done.returncode else "proved" if "Confirmed over all" in done.stdout else "unknown"
        times[verdict].append(time.monotonic() - started)
        print(f"{module}.py::{mark.function.__name__}: {verdict}", flush=True)
    for verdict, each in times.items():
        print(f"{len(each)} {verdict}, in a median of {statistics.median(each):.1f} s")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2], [Path(path) for path in sys.argv[3:]])
