"""Idioms of textbook code, whose models must agree with CPython."""

import copy
import math

from pytest_code2lean import lean_verified


def partition(items, low, high):
    wall = low
    for at in range(low, high):
        if items[at] < items[high]:
            items[at], items[wall] = items[wall], items[at]
            wall += 1
    items[wall], items[high] = items[high], items[wall]
    return wall


def sort_between(items, low, high):
    if low >= high:
        return items
    wall = partition(items, low, high)
    items = sort_between(items, low, wall - 1)
    return sort_between(items, wall + 1, high)


@lean_verified
def helpers_give_their_argument_back(xs: list[int], rows: list[list[int]]) -> list[int]:
    try:
        xs = sort_between(xs, 0, len(xs) - 1)
    except TypeError:
        return []
    xs.append(len(sort_between(rows[0], 0, 1)))
    return sort_between(xs, 0, len(xs) - 1) + sum(copy.copy(rows), [])  # noqa: RUF017


def pops_and_may_give_back(items):
    if len(items) < 2:
        return items
    pivot = items.pop()
    return [*pops_and_may_give_back([x for x in items if x <= pivot]), pivot]


@lean_verified(fixtures=[([3, 1, 2], 2), ([], None)])
def guards_and_prints(items, wanted, verbose=False):
    if type(items) is not list or type(wanted) in (str, bytes):
        raise TypeError("not {} or {}".format(str(type(items)), type(wanted).__name__))
    print("looking for", wanted, *items, f"{items[0]}", sep=", ")
    if wanted in items:
        return pops_and_may_give_back(copy.deepcopy(items))[-1]
    return False


@lean_verified
def infinite_sentinels(xs: list[int], n: int) -> int:
    least, most = float("inf"), -math.inf
    costs = [0] + [math.inf] * (n % 5)
    for x in xs:
        if x < least:
            least = x
        most = max(most, x)
        costs[-1] = min(costs[-1], costs[x % len(costs)] + 1)
    if costs[-1] == math.inf or most <= -least:
        return -1
    return most - least + costs[-1]


@lean_verified(requires=lambda a, b: abs(a) < 2**53 and abs(b) < 2**53, fixtures=[(2**53 - 1, 2**53 - 2, [])])
def rounded_floats(a: int, b: int, xs: list[int]) -> list[int]:
    by_literal = [int(a / 3), math.floor(a / 3), math.ceil(a / 3), int(len(xs) / 2), math.ceil(len(xs) / 2)]
    return [*by_literal, int(a / b), math.floor(a / b), math.ceil(a / b), int(math.sqrt(a // 4))]


def find(items, wanted, at):
    if at >= len(items):
        return False
    return at if items[at] == wanted else find(items, wanted, at + 1)


@lean_verified(
    requires=lambda xs: len(xs) != 1,
    ensures=lambda xs, n, result: n not in xs if result is False else xs[result] == n and result >= 0,
    allow_weak=True,
)
def an_index_or_false(xs: list[int], n: int) -> int | bool:
    return find(xs, n, 0) if xs else False


def halves(n):
    if n <= 0:
        yield 10 // (n + 1)
        return
    yield n
    yield from halves(n // 2)


@lean_verified(requires=lambda xs, n: xs and abs(n) < 2**48, fixtures=[([1], 2**48 - 1), ([1], (2**24 - 1) ** 2)])
def stores_under_a_second_name(xs: list[int], n: int) -> list[int]:
    if not xs:
        return "empty"
    items = xs
    items[0] = int(abs(n) ** 0.5)
    xs.append(len(items))
    return items + sorted(halves(n % 7 - 1)) + list(halves(-3))


@lean_verified
def pops_from_either(xs: list[int], n: int) -> list[int]:
    if not xs:
        text = f"{xs} of {type(xs)} is empty, {1 // n}"
        raise ValueError(text)
    left, right, merged, counts = xs[::2], xs[1::2], [], {x: x % 3 for x in xs}
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return [*merged, *left, *right, max(counts, key=counts.get)]
