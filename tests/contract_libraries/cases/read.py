"""A name says what becomes of the mark: `holds`, `false` or `refused`. The line of a refusal ends in `# here`."""

import copy
import functools
from collections.abc import Iterable
from dataclasses import dataclass

import deal
import icontract
from icontract import ensure, invariant, require, snapshot

from pytest_code2lean import lean_verified

LIMIT = 10


@require(lambda n: n > 0, error=ValueError)
def positive(n: int) -> int:
    return n


@ensure(lambda result: result != 7)
def unlucky(n: int) -> int:
    return n


@deal.pre(lambda n: n > 0)
def dealt(n: int) -> int:
    return n


@lean_verified
@require(lambda n: n >= 0)
def false_require(n: int) -> int:
    return positive(n)


@lean_verified
@ensure(lambda n, result: result > n)
def false_ensure(n: int) -> int:
    return abs(n)


@lean_verified
@require(lambda n: n < LIMIT)
def false_ensure_of_callee(n: int) -> int:
    return unlucky(n)


@lean_verified
@snapshot(lambda xs: len(xs), name="size")
@ensure(lambda OLD, xs: len(xs) == OLD.size + 1)
def false_snapshot(xs: list[int], x: int) -> None:
    if x not in xs:
        xs.append(x)


@lean_verified
@ensure(lambda xs, result: result == len(xs))
def false_since_arguments_are_read_afterwards(xs: list[int]) -> int:
    xs.append(0)
    return len(xs) - 1


@lean_verified
@ensure(lambda result: result >= 0)
def false_crash(xs: list[int]) -> int:
    return abs(xs[0])


@lean_verified
@deal.pre(lambda n: n >= 0)
def false_pre(n: int) -> int:
    return dealt(n)


@lean_verified
@deal.post(lambda size: size > 0)
def false_post(text: str) -> int:
    return len(text)


@lean_verified
@deal.post(lambda text: text + "!")
def false_since_text_is_a_message(text: str) -> str:
    return text


@lean_verified
@deal.ensure(lambda _: _.result in _["items"])
def false_deal_ensure(items: list[int]) -> int:
    return max(items, default=0)


@lean_verified
@deal.raises(LookupError)
def false_raises_a_subclass(xs: list[int]) -> int:
    return xs[0]


@lean_verified
@deal.safe
def false_safe(n: int) -> int:
    if n == 3:
        raise ValueError(n)
    return n


@lean_verified
@deal.chain(deal.raises(ValueError), deal.reason(ValueError, lambda n: n < 0))
def false_reason(n: int) -> int:
    if n <= 0:
        raise ValueError(n)
    return n


@lean_verified(name="invariant")
@invariant(lambda self: self.count >= 0)
class Stock:
    @require(lambda count: count >= 0)
    def __init__(self, count: int) -> None:
        self.count = count

    def false_take(self) -> None:
        self.count -= 1

    @require(lambda n: n >= 0)
    def holds_add(self, n: int) -> None:
        self.count += n

    def holds_since_inner_calls_are_not_checked(self) -> None:
        self.count -= LIMIT
        self.holds_add(LIMIT)


@lean_verified(name="inv")
@deal.inv(lambda _: _.likes >= 0)
class Post:
    def __init__(self) -> None:
        self.likes = 0

    def false_between_assignments(self) -> None:
        self.likes -= 1
        self.likes += 1


@invariant(lambda self: self.n >= 0, check_on=icontract.InvariantCheckEvent.ALL)
class Watched:
    def __init__(self) -> None:
        self.n = 0


@lean_verified
@require(lambda n: n < LIMIT)
def false_assignment_from_outside(watched: Watched, n: int) -> None:
    watched.n = n


@invariant(lambda self: self.low <= self.high)
@dataclass(frozen=True)
class Span:
    low: int
    high: int


@lean_verified
@ensure(lambda result: result >= 0)
def holds_of_valid_instances(spans: list[Span], other: Span | None) -> int:
    return sum(span.high - span.low for span in spans) + (other.high - other.low if other else 0)


@lean_verified
@require(lambda n: n < LIMIT)
def false_construction(n: int) -> Span:
    return Span(0, n)


class Base(icontract.DBC):
    @require(lambda n: n > 0)
    @ensure(lambda result: result > 0)
    def false_once_weakened(self, n: int) -> int:
        return n


class Child(Base):
    @lean_verified
    @require(lambda n: n < -LIMIT)
    def false_once_weakened(self, n: int) -> int:
        return n


above_zero = require(lambda n: n > 0)


@above_zero
@lean_verified
@ensure(lambda result: result > 0)
def holds_with_the_mark_between(n: int) -> int:
    return n


@lean_verified
@ensure(lambda result: result >= 0)
def holds_though_it_raises(n: int) -> int:
    if n < 0:
        raise ValueError(n)
    return n


@lean_verified
@deal.pre(lambda m, *_, **__: m > 0 or "too small")
@deal.ensure(lambda m, step, result: result > step and all(n > 0 for n in [m]))
@deal.pure
def holds_under_other_names(n: int, step: int = 1) -> int:
    return n + step


@lean_verified
@snapshot(lambda rows: copy.copy(rows))
@ensure(lambda OLD, rows: OLD.rows == rows)
def refused_shallow_snapshot(rows: list[list[int]]) -> None:
    for row in rows:
        row.append(0)  # here


@lean_verified
@require(lambda _ARGS: len(_ARGS) == 1)  # here
def refused_args(n: int) -> int:
    return n


@lean_verified
@require(lambda m: m > 0)  # here
def refused_unknown_name(n: int) -> int:
    return n


@lean_verified
@deal.pre(lambda _: len(_.items) > 0)  # here
def refused_method_of_the_container(items: list[int]) -> int:
    return items[0]


@lean_verified
@ensure(lambda result: hash(result) > 0)  # here
def refused_condition(n: int) -> int:
    return n


@lean_verified
@require(lambda n: n > 0)
@ensure(lambda result: result < 0, enabled=False)  # here
def refused_switched_off(n: int) -> int:
    return n


@lean_verified
@require(lambda xs: all(x > 0 for x in xs))
def refused_iterable(xs: Iterable[int]) -> int:  # here
    return sum(xs)


@lean_verified
@deal.pure
def refused_output(n: int) -> int:
    print(n)  # here
    return n


@lean_verified
@deal.pre(lambda n: n > 0)
def refused_call_by_name(n: int) -> int:
    return holds_under_other_names(n=n, step=1)  # here


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


@lean_verified  # here
@logged
@require(lambda n: n > 0)
def refused_under_another_decorator(n: int) -> int:
    return n
