"""Each of the `RARE` functions returns True only on inputs that chance does not find."""

import enum
from dataclasses import dataclass

import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.sampling.solver.coverage import witnesses
from pytest_code2lean.sampling.solver.linear import Condition, solve

RARE = []
REQUIRES = {
    "within_requires": lambda a, b: 0 <= a <= b <= 10**6,
    "equal_lengths": lambda xs, ys: len(xs) == len(ys),
}


def rare(function):
    RARE.append(function)
    return function


class Tier(enum.Enum):
    FREE = 1
    PAID = 2


@dataclass(frozen=True)
class Order:
    tier: Tier
    cents: int
    count: int


def _is_rare(n, m):
    return 7 * n + 3 * m == 1239554


@rare
def behind_a_helper(n: int, m: int) -> bool:
    if _is_rare(n, m):
        return True
    return False


@rare
def two_equations(a: int, b: int) -> bool:
    if a + b == 100_000:
        if a - 3 * b == 4_444:
            return True
        return False
    return False


@rare
def within_requires(a: int, b: int) -> bool:
    if 11 * a + 13 * b == 9_876_543:
        return True
    return False


@rare
def remainders(n: int) -> bool:
    if n % 997 == 13 and n % 1009 == 500 and n > 10**9:
        return True
    return False


@rare
def quotient(seconds: int) -> bool:
    days, rest = divmod(seconds, 86_400)
    if days == 365 and rest // 3600 == 23 and rest % 60 == 59:
        return True
    return False


@rare
def square(n: int) -> bool:
    if n * n + n == 1_523_990:
        return True
    return False


@rare
def product(order: Order) -> bool:
    if order.tier is Tier.PAID and order.count > 40 and 5_000_000 < order.cents * order.count < 5_000_900:
        return True
    return False


@rare
def masked(n: int) -> bool:
    if (n >> 8) & 0xFFFF == 0xBEEF and n & 0xFF == 0x42:
        return True
    return False


@rare
def prefix(path: str) -> bool:
    if path.startswith("/api/") and path.endswith(".json") and len(path) == 37:
        return True
    return False


@rare
def field(line: str) -> bool:
    parts = line.split(":")
    if len(parts) == 4 and parts[2].upper() == "ROOT" and parts[3] == parts[2] + "!":
        return True
    return False


@rare
def numeral(text: str) -> bool:
    if text.isascii() and text.isdigit() and int(text) * 3 == 370_371:
        return True
    return False


@rare
def letters(code: str) -> bool:
    if len(code) == 6 and code[:2].isupper() and code[2:].isdigit() and ord(code[0]) - ord(code[1]) == 17:
        return True
    return False


@rare
def long_text(text: str) -> bool:
    if len(text) * 2 > 8_000:
        return True
    return False


@rare
def many_words(text: str) -> bool:
    if len(text.split()) * 2 > 150:
        return True
    return False


@rare
def counted(xs: list[int]) -> bool:
    count = 0
    for x in xs:
        if x * 3 == 2_331:
            count += 1
    if count >= 25:
        return True
    return False


@rare
def distinct(xs: list[int]) -> bool:
    if len(set(xs)) * 2 == 246:
        return True
    return False


@rare
def checksum(digits: list[int]) -> bool:
    if len(digits) != 10 or any(d < 0 or d > 9 for d in digits):
        return False
    if sum((i + 1) * d for i, d in enumerate(digits)) == 401:
        return True
    return False


@rare
def equal_lengths(xs: list[int], ys: list[int]) -> bool:
    if len(xs) * 2 > 90 and sum(xs) - sum(ys) == 77_777:
        return True
    return False


@rare
def looked_up(stock: dict[str, int], name: str) -> bool:
    key = "sku-" + name
    if len(name) > 2 and key in stock and stock[key] * 2 == 8_642:
        return True
    return False


@rare
def flags(a: int, b: int) -> bool:
    first, second = a * 3 == 3_711, b * 5 == 44_445
    if first and second:
        return True
    return False


@rare
def optional(limit: int | None, used: int) -> bool:
    if limit is not None and limit > 1_000 and used - limit == 31_337:
        return True
    return False


@rare
def handled(n: int) -> bool:
    try:
        return 1 // (3 * n - 37_035) > 5
    except ZeroDivisionError:
        return True


@rare
def late_iteration(n: int) -> bool:
    for i in range(n):
        if i * 2 == 1_400:
            return True
    return False


@rare
def header(data: bytes) -> bool:
    if len(data) > 5 and data[:2] == b"PK" and data[2] * 256 + data[3] == 51_966:
        return True
    return False


@rare
def unassigned(n: int) -> bool:
    if n * 3 != 37_035:
        found = False
    try:
        return found
    except UnboundLocalError:
        return True


def never_true(function):
    mark = Mark(function, __name__, __file__, 1, requires=REQUIRES.get(function.__name__), ensures=is_false)
    return read_subject(mark, function.__name__).subject


def is_false(result):
    return not result


@pytest.mark.parametrize("function", RARE)
def test_the_rare_input_is_a_counterexample(sampler, function):
    found = sampler.sample(never_true(function), 50).counterexample
    assert found
    assert found.seen.value is True


def after_none(n: int | None) -> int:
    try:
        return n.bit_length()
    except AttributeError:
        return -1


def test_a_handler_is_reached_by_the_exception_that_python_raises(sampler):
    subject = never_true(after_none)
    numbering = Numbering(subject.spec)
    assert len(witnesses(numbering, sampler.sample(subject, 20).trials)) == len(numbering.branches)


def test_every_run_solves_for_the_same_inputs(sampler):
    first, second = (sampler.sample(never_true(field), 50).solved for _ in range(2))
    assert first
    assert [each.args for each in first] == [each.args for each in second]


def test_an_equation_with_no_solution_in_integers_has_none():
    assert solve([Condition(1, {"a": 6, "b": 4}, exact=True)]) is None
    found = solve([Condition(2, {"a": 6, "b": 4}, exact=True), Condition(-100, {"a": 1})])
    assert 2 + 6 * found["a"] + 4 * found["b"] == 0
    assert found["a"] >= 100
