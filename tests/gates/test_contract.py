import functools
import sys
from dataclasses import replace

import pytest

from pytest_code2lean import Case
from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.source.theorem import Theorem


@pytest.fixture
def check(sampler, unmodelled):
    def check(function, **arguments):
        subject = unmodelled(function, **arguments)
        return check_contract(subject, sampler.sample(subject, 80))

    return check


def double(n: int) -> int:
    return n + n


def head(xs: list[int]) -> int:
    return xs[0]


def sort_all_but_the_last(xs: list[int]) -> None:
    xs[:-1] = sorted(xs[:-1])


def falls_off(n: int) -> int:
    if n:
        return n


def spoils(xs: list[int]) -> None:
    xs.append("")


def leaves(n: int) -> int:
    sys.exit(2)


def spins(n: int) -> int:
    while n != 0:
        n = -n
    return n


def keywords(text: str, *, width: int = 3) -> bool:
    return len(text) < 4 or width < 50


@pytest.mark.parametrize(
    ("function", "arguments", "reason", "shown"),
    [
        (double, {"ensures": lambda result: result < 1000}, "false", "double(500) returned 1000, so `result < 1000`"),
        (keywords, {"ensures": lambda result: result}, "false", "keywords('aaaa', width=50) returned False"),
        (head, {"equals": lambda xs: 0}, "false", "head([]) raised IndexError('list index out of range')"),
        (head, {"allow_weak": True}, "false", "    at: return xs[0]"),
        (
            double,
            {"raises": {KeyError: lambda n: n < 0}},
            "false",
            "double(-1) returned -2, but it must raise KeyError",
        ),
        (head, {"raises": {KeyError: lambda xs: not xs}}, "false", "but it must raise KeyError when `not xs`"),
        (
            sort_all_but_the_last,
            {"ensures": lambda xs, after: after.xs == sorted(xs)},
            "false",
            "returned None, so `after.xs == sorted(xs)` is false",
        ),
        (falls_off, {}, "false", "falls_off(0) returned None, which is not of type `int`"),
        (spoils, {}, "false", "spoils([]) left `xs` as [''], which is not of type `list[int]`"),
        (leaves, {"equals": abs}, "false", "leaves(0) raised SystemExit(2)"),
        (spins, {"equals": lambda n: 0}, "false", "spins(1) never ends"),
        (double, {"fixtures": [Case(2, returns=5)]}, "false", "double(2) returned 4, but the fixture expects 5"),
        (double, {"fixtures": [Case(2, raises=KeyError)]}, "false", "but the fixture expects KeyError"),
        (double, {"fixtures": [-1], "requires": lambda n: n > 0}, "bad_fixture", "double(-1): `n > 0` is false"),
        (spins, {"fixtures": [0, 1]}, "bad_fixture", "spins(1), with its contract, went past the limit on steps"),
        (head, {"requires": lambda xs: xs[0] > 0}, "bad_contract", "`xs[0] > 0`, in `requires`, raised IndexError"),
        (double, {"equals": lambda n: 2 * n * n // n}, "bad_contract", "in `equals`, raised ZeroDivisionError"),
        (double, {"requires": lambda n: n * n == 9}, "too_few_inputs", "tried on `double`: 2"),
    ],
)
def test_a_failure_has_a_reason_and_shows_the_simplest_call(check, function, arguments, reason, shown):
    result = check(function, **arguments)
    assert (result.status, result.reason) == ("failed", reason)
    assert shown in result.message
    assert result.message.startswith(f"{__file__}:")


def flags(a: bool, b: bool) -> int:
    return a and b


def constant() -> int:
    return 3


@functools.cache
def cached(n: int) -> int:
    return n if n < 2 else cached(n - 1) + 1


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (flags, {"equals": lambda a, b: int(a) * int(b)}),
        (constant, {"equals": lambda: 3}),
        (cached, {"equals": lambda n: n, "may_raise": [RecursionError]}),
        (double, {"requires": lambda n: 1 <= n <= 3, "equals": lambda n: 2 * n}),
        (head, {"raises": {LookupError: lambda xs: not xs}, "equals": lambda xs: xs[0]}),
        (head, {"requires": [lambda xs: xs, lambda xs: xs[0] > 0], "ensures": lambda result: result > 0}),
        (head, {"fixtures": [Case([], raises=IndexError), Case([4], returns=4)]}),
    ],
)
def test_passes(check, function, arguments):
    result = check(function, **arguments)
    assert result.status == "passed", result.message


def test_slow_loops_whose_variables_repeat_are_not_called_endless(check):
    def slow(n: int) -> int:
        for _ in [0] * (50_000 if n == 1 else 0):
            left = 2
            while left:
                left -= 1
        items = iter([1] * (50_000 if n == 2 else 0))
        while next(items, 0):
            pass
        return n

    result = check(slow, equals=lambda n: n)
    assert (result.status, result.notes[0]) == ("passed", "2 inputs set aside, past a limit (steps: 2)")


def test_a_pinned_theorem_is_checked_and_needs_its_own_samples(sampler, unmodelled):
    plain, theorem = unmodelled(double), Theorem(equals="lambda n: 3 * n")
    pinned = replace(plain, theorem=theorem, contract=theorem.added_to(plain.contract, plain.signature))
    result = check_contract(pinned, sampler.sample(pinned, 20))
    assert "double(1) returned 2, but `3 * n` is 3" in result.message
    assert "--code2lean-update" in result.message
    with pytest.raises(ValueError, match="another theorem"):
        check_contract(pinned, sampler.sample(plain, 20))
