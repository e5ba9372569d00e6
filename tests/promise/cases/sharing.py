from collections.abc import Iterable
from dataclasses import dataclass

from pytest_code2lean import lean_verified, unshared


def moved(src, dst, after):
    return after.dst == dst + src and after.src == []


@lean_verified(ensures=moved)
def move_all(src: list[int], dst: list[int]) -> None:
    dst.extend(src)
    src.clear()


@lean_verified(requires=lambda src, dst: src is not dst, ensures=moved)
def move_distinct(src: list[int], dst: list[int]) -> None:
    dst.extend(src)
    src.clear()


def marked(grid, after):
    return after.grid[0][0] == 1 and after.grid[1] == grid[1]


@lean_verified(requires=lambda grid: len(grid) == 2 and len(grid[0]) > 0, ensures=marked)
def mark(grid: list[list[int]]) -> None:
    grid[0][0] = 1


@lean_verified(requires=lambda grid: unshared(grid) and len(grid) == 2 and len(grid[0]) > 0, ensures=marked)
def mark_unshared(grid: list[list[int]]) -> None:
    grid[0][0] = 1


@lean_verified(requires=lambda a, b: a is not b and len(a) > 0, ensures=lambda b, after: after.b == b)
def rows_of_distinct_grids(a: list[list[int]], b: list[list[int]]) -> None:
    a[0].append(1)


@dataclass
class Cart:
    prices: list[int]


@lean_verified(ensures=lambda source, target, after: after.target.prices == target.prices + source.prices)
def merge(source: Cart, target: Cart) -> None:
    target.prices.extend(source.prices)
    source.prices.clear()


@lean_verified(ensures=lambda index, key, after: all(after.index[k] == index[k] for k in index if k != key))
def post(index: dict[int, list[int]], key: int) -> None:
    if key in index:
        index[key].append(key)


@lean_verified(ensures=lambda table, keys, after: all(key not in after.table for key in keys))
def drop(table: dict[int, int], keys: Iterable[int]) -> None:
    for key in keys:
        table.pop(key, 0)


@lean_verified(ensures=lambda src, dst, after: after.dst == dst + src)
def harmless(src: list[int], dst: list[int]) -> None:
    dst.extend(src)


@lean_verified(ensures=lambda grid, after: after.grid == grid[::-1])
def only_the_outer_list(grid: list[list[int]]) -> None:
    grid.reverse()


@lean_verified(equals=lambda a, b: len(a) + len(b))
def only_reads(a: list[int], b: list[int]) -> int:
    both = list(a)
    both.extend(b)
    return len(both)


@lean_verified(ensures=lambda xs, result: result is not xs)
def identity_of_the_result(xs: list[int]) -> list[int]:
    return xs[:]


@lean_verified(
    requires=lambda grid, i: 0 < i < len(grid) and grid[0] is not grid[i], equals=lambda grid, i: len(grid[i])
)
def identity_of_rows(grid: list[list[int]], i: int) -> int:
    return len(grid[i])


@lean_verified(requires=lambda a, b: a is b or len(a) > 0, equals=lambda a, b: a[0])
def admits_only_when_shared(a: list[int], b: list[int]) -> int:
    return a[0]


RESERVED = [1, 2]
GROUPS = {"staff": [1]}


@lean_verified(ensures=lambda x, result: result == (x in (1, 2)))
def note(xs: list[int], x: int) -> bool:
    xs.append(x)
    return x in RESERVED


def is_staff(x, groups=GROUPS):
    return x in groups["staff"]


@lean_verified(ensures=lambda x, result: result == (x == 1))
def enrol(xs: list[int], x: int) -> bool:
    xs.append(x)
    return is_staff(x)


@lean_verified(requires=lambda xs: xs is not RESERVED, ensures=lambda x, result: result == (x in (1, 2)))
def note_elsewhere(xs: list[int], x: int) -> bool:
    xs.append(x)
    return x in RESERVED


@lean_verified(requires=lambda xs: unshared(xs, GROUPS), ensures=lambda x, result: result == (x == 1))
def enrol_elsewhere(xs: list[int], x: int) -> bool:
    xs.append(x)
    return is_staff(x)


@lean_verified(ensures=lambda x, result: result == (x in RESERVED))
def look_first(xs: list[int], x: int) -> bool:
    found = x in RESERVED
    xs.append(x)
    return found
