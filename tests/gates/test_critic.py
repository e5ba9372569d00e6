import functools
import subprocess
import sys

import pytest

from pytest_code2lean.gates.critic import criticise
from pytest_code2lean.gates.mutants import mutants_of
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.source.definitions import define


@pytest.fixture
def judge(sampler, checker, modelled):
    def judge(function, **arguments):
        subject = modelled(function, **arguments)
        return criticise(subject, sampler.sample(subject, 60), sampler, checker, subject.mark.allow_weak)

    return judge


def area(w: int, h: int) -> int:
    """One expression."""
    return w * h


def positives(xs: list[int]) -> list[int]:
    return [x for x in xs if x > 0]


def larger(a: int, b: int) -> int:
    if a > b:
        return a
    return b


def through_a_helper(first, second):
    best = larger(first, second)
    return best


def both(a: int, b: int) -> tuple[int, int]:
    low = min(a, b)
    return low, a + b - low


def cube_root(n: int) -> int:
    root = 0
    while (root + 1) ** 3 <= n:
        root += 1
    return root


@functools.cache
def steps(n: int) -> int:
    if n <= 0:
        return 0
    return 1 + steps(n // 2)


def steps_again(m):
    if m <= 0:
        return 0
    return 1 + steps_again(m // 2)


def check(n: int) -> None:
    if n < 0:
        raise ValueError


def count_and_reverse(xs: list[int]) -> int:
    count = len(xs)
    xs.reverse()
    return count


def rare(n: int) -> int:
    if n == 40_000:
        return 1
    return 0


@pytest.mark.parametrize(
    ("function", "arguments", "strength"),
    [
        (area, {"equals": lambda w, h: w * h}, "definitional"),
        (area, {"ensures": lambda w, h, result: w * h == result}, "definitional"),
        (positives, {"equals": lambda xs: [y for y in xs if y > 0]}, "definitional"),
        (area, {"equals": lambda w, h: h * w}, "complete"),
        (larger, {"equals": max, "allow_weak": True}, "complete"),
        (larger, {"ensures": lambda a, b, result: result >= a and result >= b and result in (a, b)}, "complete"),
        (both, {"ensures": lambda a, b, result: result[0] == min(a, b) and result[1] == max(a, b)}, "complete"),
        (check, {"raises": {ValueError: lambda n: n < 0}, "allow_weak": True}, "complete"),
        (
            cube_root,
            {"requires": lambda n: n >= 0, "ensures": lambda n, result: result**3 <= n < (result + 1) ** 3},
            "mutation-tested",
        ),
        (steps, {"ensures": lambda n, result: result == (0 if n <= 0 else steps(n // 2) + 1)}, "mutation-tested"),
        (larger, {"allow_weak": True}, "partial"),
    ],
)
def test_labels(judge, function, arguments, strength):
    result = judge(function, **arguments)
    assert (result.status, result.strength) == ("passed", strength), result.message


@pytest.mark.parametrize(
    ("function", "arguments", "shown"),
    [
        (larger, {"equals": larger}, "on the same arguments"),
        (larger, {"equals": through_a_helper}, "on the same arguments"),
        (steps, {"equals": steps_again}, "a copy of its body"),
        (larger, {"equals": lambda a, b: larger(b, a)}, "as from a version that always returns"),
        (steps, {"equals": lambda n: steps(n + 0)}, "as from a version that always returns"),
        (larger, {"ensures": lambda result: result == result}, "would also accept"),
        (area, {"ensures": lambda w, h, result: result == w * h or w == 0}, "area(0, 0) returned 0, but"),
        (both, {"ensures": lambda a, b, result: result[0] == min(a, b)}, "would also accept (0, 1)"),
        (
            count_and_reverse,
            {"equals": len},
            "count_and_reverse([]) left `xs` as [], but the contract would also accept",
        ),
        (rare, {"ensures": lambda n, result: result == 0 or n == 40_000}, "rare(40000) returned 1"),
    ],
)
def test_weak(judge, function, arguments, shown):
    result = judge(function, **arguments)
    assert result.reason == "weak"
    assert shown in result.message


def test_mutants_run_in_place_of_a_closure_and_leave_it_as_it_was(sampler, unmodelled):
    offset = 10

    def shifted(n: int, /, *, by: int = 2) -> int:
        total = n
        total += offset
        return total * by

    mutants = mutants_of(define(shifted), [7])
    with sampler.worker(unmodelled(shifted)) as worker:
        attempts = worker.run([*(Request((1, 3), mutant=m.code) for m in mutants), Request((1, 3))], patience=1)
    assert [attempt.seen.value for attempt in attempts] == [7, -27, 3, 14, 33]
    assert "with `total -= offset` in place of `total += offset` on line" in mutants[1].change


def test_no_gate_imports_a_proposer():
    modules = ", ".join(f"pytest_code2lean.gates.{gate}" for gate in ("contract", "difftest", "critic", "extract"))
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True)
    assert [name for name in loaded.split() if "proposers" in name or "hypothesis" in name] == []
