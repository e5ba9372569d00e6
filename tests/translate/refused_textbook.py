"""Close to what `exact_textbook.py` does, and with no exact model. A comment has words of the line's refusal."""

import copy
import math
import sys

from pytest_code2lean import lean_verified


def marked(items):
    items[0] = 1
    return items


def marked_or_new(items):
    items[0] = 1
    return items if items[-1] else []


@lean_verified
def changes_what_was_given_back(xs: list[int]) -> int:
    ys = list(xs)
    same = marked(ys)
    same.append(1)  # under another name
    return len(ys)


@lean_verified
def changes_what_may_have_been_given_back(xs: list[int]) -> int:
    ys = list(xs)
    same = marked_or_new(ys)
    ys.append(1)  # under another name
    return len(same)


@lean_verified
def changes_a_row_that_was_given_back(n: int) -> int:
    rows = [[n]]
    same = marked(rows[0])
    same.append(1)  # under another name
    return len(rows[0])


@lean_verified
def goes_on_from_a_helpers_exception(xs: list[int]) -> int:
    try:
        marked(xs)  # inside `try`
    except LookupError:
        return 0
    return 1


@lean_verified
def shares_rows_with_a_copy(n: int) -> int:
    rows = [[n]]
    other = copy.copy(rows)
    other[0].append(1)  # under another name
    return len(rows[0])


@lean_verified
def returns_infinities(n: int) -> list[int]:  # infinity
    return [n, math.inf]


@lean_verified
def rounds_without_a_bound(n: int) -> int:
    return int(math.sqrt(n))  # bound the integers


@lean_verified
def asks_for_the_very_class(n: int, pair: tuple[int, int]) -> bool:
    if type(pair) is tuple:  # very class
        return True
    return type(n) is int  # tests for a bool


@lean_verified
def prints_elsewhere(n: int) -> int:
    print(n, file=sys.stderr)  # only with literals
    return n


@lean_verified(ensures=lambda result: result is not False)
def keeps_false_as_zero(xs: list[int]) -> int | bool:
    found = False
    for x in xs:
        found = x  # a bool is kept as an int
    return found


def counts(n):
    yield from range(n)


@lean_verified
def reads_a_generator_in_part(n: int) -> int:
    for k in counts(n):  # to its end
        return k
    return 0


@lean_verified(ensures=lambda result: result is not False)
def masks_a_bool_with_a_bool(n: int, m: int) -> int | bool:
    return (True if n > 3 else 1) & (m != n)  # a bool is kept as an int


@lean_verified(ensures=lambda result: result is not False)
def masks_a_bool_twice(n: int, m: int) -> int | bool:
    return (n > 3 or n) ^ (m > 0) | (m == n)  # a bool is kept as an int


@lean_verified(ensures=lambda result: result is not False)
def returns_its_default(n: int, missing: int = False) -> int | bool:  # is a bool that is kept as an int
    return n if n > 0 else missing


@lean_verified(ensures=lambda result: result is not False)
def masks_its_default(n: int, flag: int = True) -> int | bool:  # is a bool that is kept as an int
    return flag & (n != 7)
