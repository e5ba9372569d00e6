"""Each function is refused at exactly the lines that end in a comment, with a message that holds its words."""

import bisect
import functools
import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from pytest_code2lean import lean_verified

TABLE = [1, 2, 3]
REGISTRY = {"a": 1}
calls = 0


def register(name):
    REGISTRY[name] = 0


@lean_verified
def through_an_alias(xs: list[int]) -> int:
    ys = xs.copy()
    zs = ys
    zs.append(1)  # another name
    return len(ys)


@lean_verified
def through_a_helpers_result(xs: list[int]) -> int:
    ys = xs.copy()
    same(ys).append(1)  # another name
    return len(ys)


def same(value):
    return value


@lean_verified
def through_a_container(n: int) -> list[list[int]]:
    row, grid = [], []
    for i in range(n):
        row.append(i)  # another name
        grid.append(row)
    return grid


@lean_verified
def repeated_rows(n: int) -> list[list[int]]:
    grid = [[0, 0]] * 2
    grid[0][0] = n  # several places
    return grid


@lean_verified
def one_row_for_every_item(n: int) -> list[list[int]]:
    row = [0]
    grid = [row for _ in range(2)]
    grid[0][0] = n  # several places
    return grid


@lean_verified
def shallow_copy(grid: list[list[int]]) -> int:
    rows = grid[:]
    rows.reverse()
    rows[0].append(1)  # the argument `grid`
    return 0


@lean_verified
def argument_changed_unless_it_was_rebound(xs: list[int]) -> int:
    xs = xs or []
    xs.append(1)  # the argument `xs`
    return len(xs)


@lean_verified
def one_list_as_two_arguments(n: int) -> int:
    xs = [n]
    return grow(xs, xs)  # part of another


def grow(a, b):
    a.append(1)
    return len(b)


@lean_verified
def removes_while_looping(xs: list[int]) -> list[int]:
    ys = list(xs)
    for y in reversed(ys):
        ys.remove(y)  # by a loop
    return ys


@lean_verified
def generator_sees_the_change(xs: list[int]) -> list[int]:
    out = [0]
    out.extend(x for x in xs if x not in out)  # a generator or a key reads it
    return out


@lean_verified
def changes_a_constant(n: int) -> int:
    table = TABLE  # state
    table.append(n)
    return len(table)


@lean_verified
def changes_a_default(n: int) -> int:
    return remember(n)  # is state


def remember(n, seen=[]):  # noqa: B006
    seen.append(n)
    return len(seen)


@functools.cache
def cached_list(n):
    return [n]


@lean_verified
def changes_a_cached_result(n: int) -> int:
    return cached_list(n).pop()  # share one list


@lean_verified
def reads_changing_state(name: str) -> int:
    return REGISTRY[name]  # is state


@lean_verified
def set_order(xs: list[int]) -> list[int]:
    for x in set(xs):  # order of a set
        return [x]
    return list(set(xs))  # order of a set


@lean_verified
def every_problem_at_once(n: int) -> int:
    global calls  # `global`
    half = 2.0**n  # float
    input(half)  # outside the function
    return n + random.randint(0, 1)  # outside the function


@lean_verified
def kept_iterator(xs: list[int]) -> int:
    squares = (x * x for x in xs)
    return sum(squares) + sum(squares)  # more than once


@lean_verified
def lazy_failure(xs: list[int]) -> int:
    out = []
    out.extend(6 // x for x in xs)  # one item at a time
    return len(out)


@lean_verified
def two_types(n: int) -> int:
    value = n
    if n:
        value = "a"
    return len(value)  # no one type


@lean_verified
def identity(a: int, b: int) -> bool:
    return a is b  # use `==`


BANNED, SEEN, ROWS = [1], [1], [[1]]


def ban(n):
    bisect.insort(BANNED, n)
    seen = SEEN
    seen.append(n)
    for row in ROWS:
        row.clear()


@lean_verified
def reads_what_is_changed_indirectly(n: int) -> int:
    total = len(BANNED)  # state
    total += len(SEEN)  # state
    return total + len(ROWS)  # state


@lean_verified
@functools.cache
def cached_on_a_list(xs: list[int]) -> int:  # cannot be hashed
    return len(xs)


@functools.cache
def first_of(a, b):
    return a


@lean_verified
def cached_on_a_bool(flag: bool) -> bool:
    return first_of(flag, 0)  # cannot tell True from 1


@lean_verified
def key_reads_the_list(xs: list[int]) -> None:
    xs.sort(key=xs.count)  # a key reads it


def grow_both(a, b):
    a.append(0)
    b.append(5)


@lean_verified
def index_is_changed_by_the_call(n: int) -> int:
    ys, rows = [n], [[1], [1]]
    grow_both(ys, rows[len(ys) - 1])  # helps to pick another
    return len(rows[0])


@lean_verified
def lambda_shares_its_argument(n: int) -> int:
    rows = (lambda row: [row, row])([0])  # a new container
    return n + len(rows)


@lean_verified
def signature_and_body_at_once(
    ratio: complex,  # complex
    n,  # no type annotation
) -> int:
    input("hello")  # outside the function
    return 0


@lean_verified
def shows_a_bool_kept_as_an_int(n: int) -> str:
    best = max(n, n > 3)  # `True` from `1`
    return str(best)


@lean_verified
def sequence_may_be_a_tuple(xs: Sequence[int]) -> bool:
    return xs == [1]  # has no model


class Account:
    balance: int

    @lean_verified
    def deposit(self, amount: int) -> None:
        self.balance += amount  # may leave

    @lean_verified
    def same(self, other: "Account") -> bool:
        return self == other  # has no model


RETURNED, DEFAULTED = [1], [1]


def returned():
    return RETURNED


def grow_them(defaulted=DEFAULTED):
    returned().append(1)
    defaulted.append(1)


@dataclass(frozen=True)
class Sorted:
    xs: list[int]

    def __post_init__(self):
        self.xs.sort()


BOXED = Sorted([1])


def grow_boxed():
    BOXED.xs.append(1)


class Size(IntEnum):
    SMALL = 1


@lean_verified
def what_looks_exact_and_is_not(xs: Sequence[int], size: Size, n: int) -> int:
    n += len(RETURNED)  # state
    n += len(DEFAULTED)  # state
    n += len(BOXED.xs)  # state
    n += next([x for x in xs], 0)  # has no model
    if len(xs) in Size:  # depends on Python's version
        raise ValueError("bad %s" % xs)  # has no model for Sequence
    return n


class Computed:
    def __get__(self, instance, owner):
        return len(BOXED.xs)


class WithProperty(type):
    @property
    def stride(cls):
        return len(BOXED.xs)


class Tuned(metaclass=WithProperty):
    step = Computed()


@lean_verified
def reads_computed_class_attributes(n: int) -> int:
    n += Tuned.step  # computed whenever it is read
    return n + Tuned.stride  # computed whenever it is read
