"""Does the matcher agree with `re`, on random patterns and on those of CPython's own tests?

python benchmarks/patterns_matching.py COUNT [CPYTHON_TEST_FOLDER]
"""

import ast
import contextlib
import random
import re
import runpy
import sys
import warnings
from collections import defaultdict
from pathlib import Path

from patterns_generator import random_pattern

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.emit.printer import show
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, STR, list_of, optional, tuple_of
from pytest_code2lean.library import unicode
from pytest_code2lean.library.patterns.texts import text_for
from pytest_code2lean.library.patterns.trees import in_lean
from pytest_code2lean.library.patterns.values import Regex, pattern_of
from pytest_code2lean.sampling.values import encode

_BATCH, _LONGEST, _SHORT = 50, 100, 6
_MATCH = list_of(tuple_of(INT, INT, optional(STR)))
_GIVEN, _SEEN = tuple_of(INT, INT, STR, INT), tuple_of(list_of(optional(_MATCH)), list_of(_MATCH), STR)
_OBSERVE = """
def observe (given : Int × Int × List Int × Int) :=
  let (number, groups, s, count) := given
  let p := patterns[number.toNat]!
  let shown (m : Py.Re.Match) := (List.range (groups.toNat + 1)).map fun n =>
    (Py.Re.start m n, Py.Re.stop m n, Py.Re.groupIfAny m n)
  ([Py.Re.fullmatch p s, Py.Re.prefixmatch p s, Py.Re.search p s].map (Option.map shown),
    List.map shown (Py.Re.finditer p s 0), Py.Re.sub p [124] s count)
"""


def observed(regex: Regex, text: str, count: int):
    def shown(match):
        return match and [(*match.span(n), match[n]) for n in range(regex.groups + 1)]

    firsts = [shown(find(text)) for find in (regex.fullmatch, regex.match, regex.search)]
    return firsts, [*map(shown, regex.finditer(text))], regex.sub("|", text, count)


def differences(cases: dict[Regex, list[str]], checker: Checker) -> list[str]:
    found, regexes, pick = [], list(cases), random.Random(0)
    for batch in (regexes[at : at + _BATCH] for at in range(0, len(regexes), _BATCH)):
        listed = ",\n  ".join(show(in_lean(regex.tree)) for regex in batch)
        chunk = Chunk(f"def patterns : List Py.Re := [{listed}]\n{_OBSERVE}", trusted=True)
        calls = [
            (at, regex.groups, text, pick.choice([0, 0, 1, 2, -1]))
            for at, regex in enumerate(batch)
            for text in cases[regex]
            if all(map(unicode.agrees, text))
        ]
        done = checker.evaluate([chunk], "Py.entry observe", [encode(each, _GIVEN) for each in calls], timeout=60)
        if done.failure:
            at, _, text, _ = calls[len(done.outputs)]
            found.append(f"{batch[at]!a} on {text!a}: {done.failure.message}")
        for (at, _, text, count), output in zip(calls, done.outputs, strict=False):
            if output != encode(expected := observed(batch[at], text, count), _SEEN):
                found.append(f"{batch[at]!a} on {text!a}, {count}: Python gives {expected!a}, and the model {output}")
    return found


def random_cases(count: int, seed: int = 0) -> dict[Regex, list[str]]:
    """The texts are short, since nested repeats take time that is exponential in their length."""
    pick, cases = random.Random(seed), {}
    while len(cases) < count:
        flags = sum(flag for flag in (re.ASCII, re.IGNORECASE, re.MULTILINE, re.DOTALL) if pick.random() < 0.2)
        regex = pattern_of(random_pattern(pick, pick.choice([2, 3, 3])), flags).value
        plain = ["".join(pick.choices("aabb-1 \n", k=size)) for size in (0, 1, 2, 3, 4, 6)]
        cases[regex] = [*plain, *(text_for(regex, pick)[:_SHORT] for _ in range(8))]
    return cases


def published(folder: Path):
    """The table in `re_tests.py`, and each call in `test_re.py` of a function of `re` on literals."""
    yield from ((source, 0, text) for source, text, *_ in runpy.run_path(str(folder / "re_tests.py"))["tests"])
    for node in ast.walk(ast.parse((folder / "test_re.py").read_bytes())):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re")), [ast.Constant(str(source)), *rest]):
                flags = {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
                given = sum({re.RegexFlag[name] for name in flags & re.RegexFlag.__members__.keys()})
                texts = (each.value for each in rest if isinstance(each, ast.Constant))
                yield from ((source, int(given), text) for text in texts if isinstance(text, str))


def published_cases(folder: Path) -> tuple[dict[Regex, list[str]], int]:
    """And how many of the patterns that Python takes are refused."""
    cases, refused = defaultdict(list), set()
    for source, flags, text in published(folder):
        with contextlib.suppress(re.error, ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
            re.compile(source, flags & ~re.DEBUG)
            try:
                cases[pattern_of(source, flags).value].append(text[:_LONGEST])
            except Refusal:
                refused.add((source, flags))
    return cases, len(refused)


if __name__ == "__main__":
    groups, failed = {"random": (random_cases(int(sys.argv[1]), seed=1), 0)}, False
    groups |= {folder: published_cases(Path(folder)) for folder in sys.argv[2:]}
    with Checker(jobs=1) as shared:
        for title, (each, left_out) in groups.items():
            wrong = differences(each, shared)
            texts = sum(map(len, each.values()))
            print(*wrong[:20], f"{title}: {len(wrong)} of {texts} texts differ, on {len(each)} patterns", sep="\n")
            print(f"{left_out} more patterns are refused", flush=True)
            failed = failed or bool(wrong)
    sys.exit(failed)
