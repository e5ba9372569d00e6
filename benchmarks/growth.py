"""How the time of the proof search grows with the size of a function.

    python benchmarks/growth.py [--timeout SECONDS] [--factor N] [FAMILY ...]

Each family is a function written at a usual size, and again at ten times that. Growth is linear if the ratio of the
two times is at most ten. The times leave out starting Lean.
"""

from __future__ import annotations

import argparse
import importlib.util
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.search.proofs import search_proof

_IMPORTS = "from dataclasses import dataclass, replace\n\nfrom pytest_code2lean import lean_verified\n\n"


def updates(size: int) -> str:
    """Each `if` changes a variable."""
    body = "".join(f"    if x > {3 * k} + y:\n        score += {k % 3 + 1}\n" for k in range(size))
    return (
        f"@lean_verified(ensures=lambda result: 0 <= result <= {3 * size})\n"
        f"def f(x: int, y: int) -> int:\n    score = 0\n{body}    return score\n"
    )


def guards(size: int) -> str:
    """Each `if` has a branch that can raise, so the paths part and join again."""
    body = "".join(f"    if x > {3 * k} + y:\n        score += xs[{k}] % 3\n" for k in range(size))
    return (
        f"@lean_verified(requires=lambda xs: len(xs) >= {size}, ensures=lambda result: 0 <= result <= {2 * size})\n"
        f"def f(xs: list[int], x: int, y: int) -> int:\n    score = 0\n{body}    return score\n"
    )


def returns(size: int) -> str:
    """Each `if` returns."""
    body = "".join(f"    if x < {10 * (k + 1)}:\n        return {k}\n" for k in range(size))
    return (
        f"@lean_verified(requires=lambda x: x >= 0, equals=lambda x: min(x // 10, {size}))\n"
        f"def f(x: int) -> int:\n{body}    return {size}\n"
    )


def loops(size: int) -> str:
    body = "".join(f"    for x{k} in xs:\n        if x{k} > {k}:\n            total += 1\n" for k in range(size))
    return (
        f"@lean_verified(ensures=lambda xs, result: 0 <= result <= {size} * len(xs))\n"
        f"def f(xs: list[int]) -> int:\n    total = 0\n{body}    return total\n"
    )


def fields(size: int) -> str:
    declared = "".join(f"    a{k}: int\n" for k in range(size))
    summed = ", ".join(f"r.a{k} + s.a{k}" for k in range(size))
    swapped = ", ".join(f"s.a{k} + r.a{k}" for k in range(size))
    return (
        f"@dataclass(frozen=True)\nclass Row:\n{declared}\n\n"
        f"@lean_verified(equals=lambda r, s: Row({swapped}))\n"
        f"def f(r: Row, s: Row) -> Row:\n    return Row({summed})\n"
    )


def table(size: int) -> str:
    return (
        f"TABLE = tuple(3 * k + 1 for k in range({size}))\n\n\n"
        f"@lean_verified(requires=lambda i: 0 <= i < {size}, equals=lambda i: 3 * i + 1)\n"
        "def f(i: int) -> int:\n    return TABLE[i]\n"
    )


def wrapped(size: int) -> str:
    """A table, read at an index that no bound on the arguments confines."""
    return (
        f"TABLE = tuple(k * k % 101 for k in range({size}))\n\n\n"
        "@lean_verified(ensures=lambda n, result: n <= result <= n + 100)\n"
        f"def f(n: int) -> int:\n    return n + TABLE[n % {size}]\n"
    )


def codes(size: int) -> str:
    return (
        f'CODES = {{f"k{{k}}": k for k in range({size})}}\n\n\n'
        f"@lean_verified(ensures=lambda result: 0 <= result < {size})\n"
        "def f(s: str) -> int:\n    return CODES.get(s, 0)\n"
    )


#: With the usual size of each.
FAMILIES: dict[Callable[[int], str], int] = {
    updates: 4,
    guards: 4,
    returns: 4,
    loops: 2,
    fields: 5,
    table: 100,
    wrapped: 100,
    codes: 30,
}


class Timing(NamedTuple):
    seconds: float
    #: Empty if a proof was found and passed the check.
    failure: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s" + (f" ({self.failure})" if self.failure else "")


def measure(family: Callable[[int], str], size: int, checker: Checker, timeout: float) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{family.__name__}_{size}.py")
        path.write_text(_IMPORTS + family(size))
        found = importlib.util.spec_from_file_location(path.stem, path)
        assert found and found.loader
        sys.modules[path.stem] = module = importlib.util.module_from_spec(found)
        found.loader.exec_module(module)
        subject = read_subject(MARKS.pop(), "f").subject
    if not (subject and subject.spec and subject.translation):
        return Timing(0, "refused")
    # Lean reads the model once, whatever is then done with it.
    checker.explore(subject.translation.chunks, "True", "trivial", [])
    start = time.monotonic()
    proof = search_proof(subject.spec, subject.translation, checker, [], timeout).proof
    seconds = time.monotonic() - start
    if not proof:
        return Timing(seconds, "not proved")
    return Timing(
        seconds, "rejected" if checker.check((*subject.translation.chunks, Chunk(proof, False))).failure else ""
    )


def main() -> None:
    named = {family.__name__: family for family in FAMILIES}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=", ".join(named))
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--factor", type=int, default=10)
    options = parser.parse_args()
    if unknown := set(options.families) - set(named):
        parser.error(f"there is no family {min(unknown)}")
    print("| Family | Size | Search | Size | Search | Ratio |\n|---|---|---|---|---|---|")
    with Checker(jobs=1) as checker:
        measure(loops, 1, checker, options.timeout)  # The first search also reads the library's facts.
        for family in map(named.__getitem__, options.families or named):
            sizes = FAMILIES[family], options.factor * FAMILIES[family]
            small, large = (measure(family, size, checker, options.timeout) for size in sizes)
            ratio = "" if small.failure or large.failure else f"{large.seconds / small.seconds:.1f}"
            print(f"| {family.__name__} | {sizes[0]} | {small} | {sizes[1]} | {large} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
