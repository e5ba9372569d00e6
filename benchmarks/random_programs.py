"""Do the models of random programs agree with CPython? Seeds are tried until COUNT programs have been compared.

python benchmarks/random_programs.py SCRATCH_FOLDER COUNT [FIRST_SEED]
"""

import itertools
import linecache
import sys
import types
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path

from dates_generator import DatesProgram
from floats_generator import FloatProgram
from money_generator import MoneyProgram
from object_generator import ObjectProgram
from patterns_generator import PatternProgram
from program_generator import Program

from pytest_code2lean.checker import Checker
from pytest_code2lean.gates.difftest import check_difftest
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.sampling import Sampler

INPUTS, _BATCH = 25, 100
#: Taken in turn, by the seed.
_KINDS = (*(Program, ObjectProgram) * 2, DatesProgram, FloatProgram, MoneyProgram, PatternProgram)


def subject_of(folder: Path, seed: int):
    """Each program is a project of its own, since their classes have fields of the same names."""
    path = folder / str(seed) / f"program_{seed}.py"
    path.parent.mkdir(exist_ok=True)
    path.with_name("pyproject.toml").touch()
    path.write_text(_KINDS[seed % len(_KINDS)](seed).text, encoding="utf-8")
    module = sys.modules[path.stem] = types.ModuleType(path.stem)
    module.__file__ = str(path)
    with warnings.catch_warnings(action="ignore"):
        code = compile("".join(linecache.getlines(str(path))), str(path), "exec")
    exec(code, vars(module))
    return read_subject(MARKS[-1], "program").subject


def compare(folder: Path, count: int, checker: Checker, first: int = 0, *, is_long=False) -> tuple[Counter, list[str]]:
    """How many programs came to what, and the message of each disagreement.

    A long run reports after each batch, and does not solve for rare branches, which would take a third of its time.
    """
    folder.mkdir(parents=True, exist_ok=True)
    totals, disagreements, seeds, marked = Counter(), [], itertools.count(first), len(MARKS)
    while (missing := count - totals["agreed"] - totals["model_differs"]) > 0:
        subjects = [subject_of(folder, seed) for seed in itertools.islice(seeds, min(missing, _BATCH))]
        with Sampler() as sampler:
            for subject in subjects:
                if subject is None or subject.spec is None:
                    totals["refused"] += 1
                    continue
                # Solving for rare branches is slow where every call goes through a constructor.
                is_slow = is_long or "class Box" in Path(subject.mark.file).read_text("utf-8")
                plain = replace(subject, spec=None) if is_slow else subject
                result = check_difftest(subject, sampler.sample(plain, INPUTS), sampler, checker)
                totals[str(result.reason or "agreed")] += 1
                disagreements += [result.message] if result.reason == "model_differs" else []
        del MARKS[marked:]
        if is_long:
            print(dict(totals), file=sys.stderr, flush=True)
    return totals, disagreements


if __name__ == "__main__":
    with Checker(jobs=1) as shared:
        counts, messages = compare(Path(sys.argv[1]), int(sys.argv[2]), shared, *map(int, sys.argv[3:]), is_long=True)
    print(*messages, dict(counts), sep="\n\n")
    sys.exit(bool(messages))
