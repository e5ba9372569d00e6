"""What CrossHair makes of the same contracts: confirmed over all paths, refuted, or unknown.

pip install crosshair-tool
python benchmarks/against_crosshair.py SCRATCH_FOLDER SECONDS_EACH FILE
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
from pathlib import Path

from pytest_code2lean import marking

_CHECK = '''
import copy

from {module} import *
from pytest_code2lean.marking import MARKS

MARK = MARKS[{number}]
REQUIRES, ENSURES = (each if isinstance(each, list | tuple) else [each] for each in (MARK.requires, MARK.ensures))
RAISES = list((MARK.raises or {{}}).items())


def check{signature}:
    """
    pre: {requires}
    post: _
    """
    due = [{raises}]
    try:
        result = MARK.function(*copy.deepcopy([{names}]))
    except Exception as error:
        return any(now and isinstance(error, kind) for now, (kind, _) in zip(due, RAISES))
    return not any(due) and {ensures}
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
    equals = [f"result == MARK.equals({names})"] if mark.equals else []
    return _CHECK.format(
        module=module,
        number=number,
        signature=signature,
        names=names,
        requires=" and ".join(calls("REQUIRES[{}]", mark.requires)) or "True",
        raises=", ".join(calls("RAISES[{}][1]", list((mark.raises or {}).values()))),
        ensures=" and ".join(equals + calls("ENSURES[{}]", mark.ensures)) or "True",
    )


def main(folder: Path, seconds: str, file: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)
    sys.path.insert(0, str(folder))
    importlib.import_module(file.stem)
    environment = {**os.environ, "PYTHONPATH": f"{folder}{os.pathsep}{Path(marking.__file__).parent.parent}"}
    times = defaultdict(list)
    for number, mark in enumerate(marking.MARKS):
        if not (mark.equals or mark.ensures or mark.raises):
            continue  # Fixtures alone are no contract.
        (check := folder / f"check_{number}.py").write_text(check_text(file.stem, number, mark), "utf-8")
        command = [sys.executable, "-m", "crosshair", "check", "--report_all", f"--per_condition_timeout={seconds}"]
        started = time.monotonic()
        done = subprocess.run([*command, str(check)], env=environment, capture_output=True, text=True)
        if done.returncode not in (0, 1) or not done.stdout:
            sys.exit(f"CrossHair failed on {check}:\n{done.stdout}{done.stderr}")
        verdict = "refuted" if done.returncode else "proved" if "Confirmed over all" in done.stdout else "unknown"
        times[verdict].append(time.monotonic() - started)
        print(f"{mark.function.__name__}: {verdict}", flush=True)
    for verdict, each in times.items():
        print(f"{len(each)} {verdict}, in a median of {statistics.median(each):.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3]))
