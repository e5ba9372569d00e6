"""Say which unmarked functions could be modelled today, and what blocks the rest, without running your code. With
--prove, which imports your project, look for crashes and prove theorems.
"""

import argparse
import contextlib
import math
import os
import sys
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from pytest_code2lean.autoprove.command import scan_and_prove
from pytest_code2lean.checker.client import default_jobs
from pytest_code2lean.gates.wording import count
from pytest_code2lean.scanning.judging import Judgement, State, kind_of
from pytest_code2lean.scanning.scan import scan

_MAX_KINDS = 15
_BUDGET = 300
_NEXT = "Next: mark one with pytest_code2lean's @lean_verified and any types shown, and run `pytest --code2lean`."
_PROVE = """try each ready function, Hypothesis test and icontract or deal contract. This imports the project,
and so runs whatever its modules and conftest files do on import. It changes no source"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=_existing, default=[Path()], metavar="PATH", help="files or folders")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every function, and each line in its way")
    group = parser.add_argument_group("proving")
    group.add_argument("--prove", action="store_true", help=_PROVE)
    group.add_argument("--budget", type=_seconds, metavar="SECONDS", help=f"stop after this long (default: {_BUDGET})")
    group.add_argument("--jobs", type=_jobs, metavar="N", help="work at one time (default: one for each core, up to 8)")
    group.add_argument(
        "--write", type=_module, metavar="FILE", help="keep the theorems, as a new test module with proofs"
    )


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"it is a positive number of seconds, not {text}")


def _jobs(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"it is a positive whole number, not {text}")
    return int(text)


def _module(text: str) -> Path:
    if not text.endswith(".py") or Path(text).name.count(".") > 1 or Path(text).stem in ("conftest", "__init__"):
        raise argparse.ArgumentTypeError(f"it names a new test module, such as tests/test_proved.py, not {text}")
    return Path(text)


def _existing(text: str) -> Path:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"there is no file or folder {text}")
    return Path(text)


def run(arguments: argparse.Namespace) -> int:
    if arguments.prove:
        budget, jobs = arguments.budget or _BUDGET, arguments.jobs or default_jobs()
        return scan_and_prove(arguments.paths, budget, jobs, arguments.write, arguments.verbose)
    if given := next((name for name in ("budget", "jobs", "write") if getattr(arguments, name)), None):
        print(f"code2lean: --{given} goes with --prove", file=sys.stderr)
        return 2
    found = scan(arguments.paths, lambda files: tqdm(files, unit="file", leave=False, disable=None, delay=1))
    if not found.files:
        print(f"code2lean: only tests, or no Python files, in {', '.join(map(str, arguments.paths))}", file=sys.stderr)
        return 2
    for state in State if arguments.verbose else (State.READY, State.NEEDS_TYPES, State.CRASHED):
        for judgement in (each for each in found.judgements if each.state is state):
            _describe(judgement)
    blocked = [each for each in found.judgements if each.state in (State.BLOCKED, State.UNDECIDED)]
    kinds = Counter(kind for each in blocked for kind in dict.fromkeys(map(kind_of, each.problems)))
    if kinds:
        print(f"\nIn the way, by number of functions{'' if arguments.verbose else ' (-v gives each line)'}:")
    for kind, number in kinds.most_common(None if arguments.verbose else _MAX_KINDS):
        print(f"{number:>7,}  {kind}")
    states = Counter(each.state for each in found.judgements)
    tally = ", ".join(f"{states[state]:,} {state}" for state in State if states[state])
    print(f"\n{count(len(found.judgements), 'function')} in {count(len(found.files), 'file')}{tally and ': '}{tally}")
    if states[State.READY] or states[State.NEEDS_TYPES]:
        print(_NEXT + ("\nOr add --prove, to have all that are ready tried." if states[State.READY] else ""))
    for file, error in found.unreadable.items():
        print(f"code2lean: {_shown(file)} cannot be read: {error}", file=sys.stderr)
    return int(bool(found.unreadable or states[State.CRASHED]))


def _describe(judgement: Judgement) -> None:
    guess = ", ".join(f'"{name}": {type_}' for name, type_ in judgement.guess)
    place = f"{_shown(judgement.file)}:{judgement.line}"
    print(f"{judgement.state:<12}{place} {judgement.name}" + (f", such as types={{{guess}}}" if guess else ""))
    for problem in judgement.problems:
        print(f"    {_shown(problem.file)}{str(problem).removeprefix(problem.file)}")


def _shown(file: str | Path) -> str:
    return str(file).removeprefix(f"{os.getcwd()}{os.sep}")
