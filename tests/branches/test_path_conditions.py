"""The claim holds of each line that is marked `dead`, and of none that is marked `live`."""

import enum
import linecache

import pytest

from pytest_code2lean.emit.path_conditions import STATEMENT, THEOREM, claims, stated
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.passes.branch_numbers import Numbering
from pytest_code2lean.search.dead_branches import candidates


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


def exhaustive(colour: Colour) -> int:
    if colour is Colour.RED:
        return 1
    if colour is Colour.GREEN:
        return 2  # live
    return 0  # dead


def clamp(x, low, high):
    if low > high:
        return 0  # dead
    if x < low:
        return low  # live
    return min(x, high)


def calls_twice(xs: list[int], n: int) -> int:
    return clamp(len(xs), 0, 3) + clamp(n, 0, 3)


def joined(n: int) -> int:
    sign = None
    if n > 0:
        sign = 1
    if sign is None:
        if n > 0:
            return 1  # dead
        return 2  # live
    return 3


def changed_by_a_loop(xs: list[int], n: int) -> int:
    total, limit = 0, 5
    for x in xs:
        if total > 0:
            total = 0  # live
        if x == 7:
            break
        if x == 7 or limit != 5:
            return 1  # dead
        total += x
    else:
        return 0
    while n > 0:
        n -= 1
    if n > 0:
        return 4  # dead
    return total  # live


def handlers(a: int, b: int, xs: list[int]) -> int:
    stage = 0
    try:
        first = a // (abs(b) + 1)
        stage = 1
        return first + xs[b]
    except ZeroDivisionError:
        return 0  # dead
    except IndexError:
        if stage == 0:
            return 1  # dead
        return 2  # live


def count_down(n):
    if n == 3:
        return 1  # live
    return 0 if n <= 0 else count_down(n - 1)


def recursive_helper(n: int) -> int:
    return n + count_down(10)


def double(x):
    if x > 100:
        return x  # live
    if x > 200:
        return 0  # dead
    return 2 * x


def comprehension(xs: list[int]) -> list[int]:
    return [double(x) for x in xs if x > 0]


def words(text: str) -> int:
    for word in text.split():
        if not word:
            return 0  # dead
    return 1


def compare(a: str, b: str) -> int:
    if a < b or a == b or a > b:
        return 1
    return 0  # dead


def share(price: int, count: int, percent: int) -> int:
    total = abs(price) * abs(count)
    if 0 <= percent <= 100 and total * percent // 100 > total:
        return total  # dead
    return 0


@pytest.mark.parametrize("function", [words, compare, share])
def test_facts_that_defensive_code_doubts_are_known(checker, function):
    [(_, attempts)] = marked_claims(function)
    last = attempts[-1]
    assert checker.check(last.chunks, THEOREM, STATEMENT, heartbeats=last.heartbeats).failure is None


@pytest.mark.parametrize(
    "function", [exhaustive, calls_twice, joined, changed_by_a_loop, handlers, recursive_helper, comprehension]
)
def test_only_dead_branches_are_proved_dead(checker, function):
    for mark, (first, *_) in marked_claims(function):
        failure = checker.check(first.chunks, THEOREM, STATEMENT, heartbeats=first.heartbeats).failure
        assert (failure and failure.stage) == {"dead": None, "live": "compile"}[mark], first.chunks[1].text


def marked_claims(function):
    subject = read_subject(Mark(function, __name__, __file__, 1), function.__name__).subject
    numbering = Numbering(subject.spec)
    marks = {b.number: linecache.getline(__file__, b.line).partition("# ")[2].strip() for b in numbering.branches}
    found = claims(numbering, [number for number, mark in marks.items() if mark])
    assert found
    return [
        (marks[at], list(candidates(subject.spec, stated(subject.translation, claim)))) for at, claim in found.items()
    ]
