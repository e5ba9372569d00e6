"""Rules that only a rare value shows. Each function's model must agree with CPython."""

import collections
import enum
import itertools
import math
import operator

from pytest_code2lean import lean_verified


class Size(enum.Enum):
    TRÈS_PETIT = "é"
    GRAND = "g"


@lean_verified
def chain_sees_changes(xs: list[int]) -> list[int]:
    ys, seen = [*xs, 0], []
    for i, (a, b) in enumerate(zip(itertools.chain(ys, ys), reversed(ys), strict=False)):
        seen.append(a - b)
        ys[(i + 1) % len(ys)] = i
    return seen


@lean_verified
def pairs_of_a_copy(xs: list[int]) -> list[int]:
    for i, (a, b) in enumerate(itertools.pairwise(xs[:])):
        xs[i + 1] = a + b
    return xs


@lean_verified
def sums_of_a_list_that_is_replaced(xs: list[int]) -> list[int]:
    for total in itertools.accumulate(xs):
        xs = [total, *xs]
    return xs


@lean_verified(fixtures=[(3, 4), (4, 3), (0, 1)])
def empty_ranges(a: int, b: int) -> int:
    a, b, steps = a % 7 - 4, b % 7 - 4, 0
    for _ in zip(range(a), range(1, b), strict=True):
        steps += 1
    for _ in zip(enumerate(range(0, a, 2)), reversed(range(0, -b, -1)), strict=True):
        steps += 1
    for _ in zip(zip(range(a), "ab", strict=False), [], strict=True):
        steps += 1
    return steps


@lean_verified(fixtures=[(4, None), (None, None), (-1, None)])
def arrangements(n: int | None, k: int | None) -> int:
    return math.perm(n and n % 9 - 1, k and k % 9 - 1)


@lean_verified(fixtures=[None])
def counts_of_nothing(words: list[str] | None) -> int:
    return len(collections.Counter(words))


@lean_verified(fixtures=[(None, 0), (None, 1)])
def later_argument_first(xs: list[int] | None, n: int) -> int:
    return max(xs, default=1 // n)


@lean_verified(fixtures=[(None, {1}), ([1], None)])
def none_in_place(xs: list[int] | None, more: set[int] | None) -> int:
    seen = {0}
    seen |= more
    xs += [len(seen)]
    return len(xs)


@lean_verified(fixtures=[({"a": None}, "a")])
def value_that_is_none(table: dict[str, int | None], key: str | None) -> bool:
    return table.get(key) is None


@lean_verified(fixtures=[{"old": 1}])
def renamed_key(table: dict[str, int]) -> dict[str, int]:
    own = dict(table)
    return {**own, "new": own.pop("old", 0)}


@lean_verified
def key_that_reads_its_table(n: int) -> dict[int, int]:
    counts = collections.defaultdict(int)
    counts[len(counts)] += n
    return dict(counts)


@lean_verified
def numbering(a: str, n: int) -> str:
    first = "{name}-{}{{}}{name}{!s:>4}".format(a, n, name="x")
    return first + "{1}{k}{0}{1}".format(a, n, k=n + 1) + "{}{k}{}".format(n, a, k="")


@lean_verified(fixtures=[(None, []), (None, [1])])
def method_before_argument(xs: list[int] | None, ys: list[int]) -> int:
    try:
        return xs.count(ys.pop())
    except AttributeError:
        return len(ys)


@lean_verified
def conversions(size: Size) -> str:
    return f"{size!a} {size!r} {size!s} {size}"


@lean_verified
def padded_message(names: list[str], width: int) -> int:
    if names:
        raise KeyError(f"{names!r:>20} {names[0]!r:.3} {names!s:^{width % 9 - 2}}")
    return 0


@lean_verified(fixtures=[([], 0)])
def value_before_target(grid: list[list[int]], n: int) -> None:
    grid[0][:] = [1 // n]


@lean_verified
def tuples_by_operator(a: int, b: str) -> tuple[int, str]:
    return operator.add((a,), (b,))
