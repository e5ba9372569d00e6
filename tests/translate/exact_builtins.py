"""Text, and the builtins that are more than a row. `difftest` passes on each."""

import functools
import itertools
import operator
from bisect import bisect, insort

from pytest_code2lean import lean_verified

GREETING = "{1}, {name:>5}{0!s}"


@lean_verified
def f_strings(n: int, text: str, flag: bool, width: int, maybe: int | None) -> str:
    return f"{n}:{text:.2}|{flag}{flag:3}|{n:+,}|{abs(n):0{width % 9}b}|{maybe}{n!r:>4}{{}}" + format(n, "#x")


@lean_verified
def older_formats(n: int, text: str) -> str:
    return "%s=%-4d|%05x|%3s%%" % (text, n, n, n) + GREETING.format(n, text, name=text) + "{} {}".format(n, "%d" % n)


@lean_verified(fixtures=["1, 2", "1,2,x", "x,1,2"])
def parse_pair(text: str) -> tuple[int, int] | None:
    try:
        a, b = map(int, text.split(sep=","))
    except ValueError:
        return None
    return a, b


@lean_verified
def with_keywords(text: str, n: int) -> tuple[list[str], int]:
    data = n.to_bytes(byteorder="little", length=2, signed=True) + text.encode()
    return text.split(maxsplit=1), int.from_bytes(data, "big")


@lean_verified
def strict_zips(a: list[int], b: list[int], c: str) -> int:
    for x, y in zip(a, b, strict=True):
        if x < y:
            return -1
    return sum(x * ord(y) for x, y in zip(a, c, strict=True))


@lean_verified
def first_and_best(xs: list[int], words: list[str]) -> tuple[int | None, str]:
    return next((i for i in range(len(xs)) if xs[i] > 2), None), max(words, key=len, default="none")


@lean_verified
def reductions(data: bytes, xs: list[int]) -> tuple[int, int, int]:
    horner = functools.reduce(lambda total, x: total * 10 + x, xs, 0)
    return functools.reduce(operator.xor, data, 0), horner, functools.reduce(max, xs)


@lean_verified
def iterators(xs: list[int], rows: list[list[int]]) -> list[int]:
    gaps = [b - a for a, b in itertools.pairwise(xs)]
    return list(itertools.chain(gaps, itertools.accumulate(xs), itertools.chain.from_iterable(rows)))


@lean_verified
def slices_and_searches(xs: list[int], i: int, j: int) -> list[int]:
    ys = list(xs)
    ys[i:j] = [bisect(xs, i), len(range(i, j))]
    ys[::2] = sorted(ys[::2])
    del ys[:1]
    insort(ys, j)
    ys[:] = reversed(list(ys))
    return ys


@lean_verified
def sets_and_dicts(a: set[int], b: list[int], d: dict[int, int]) -> tuple[list[int], dict[int, int], int | None]:
    both = {**d, 0: 1, **dict.fromkeys(b, 2)}
    both.pop(1, 0)
    both.update(d)
    return sorted((a - set(b)) | a.intersection(d)), both, d.get(len(a))


@lean_verified
def takes_the_first_of_a_strict_zip(xs: list[int], ys: list[int]) -> tuple[int, int]:
    return next(iter(zip(xs, ys, strict=True)), (0, 0))


@lean_verified
def gets_from_a_dict_of_none(xs: list[int], n: int) -> bool:
    found = dict.fromkeys(xs).get(n)
    return found is None


def negative_after_an_assignment(n: int) -> int:
    n = n + 1
    return -n


@lean_verified
def calls_a_helper_that_ends_in_a_minus(n: int) -> int:
    return negative_after_an_assignment(n)


@lean_verified
def leaves_a_loop_over_a_wrapped_strict_zip(xs: list[int], ys: list[int]) -> int:
    for total in (x + y for x, y in zip(xs, ys, strict=True)):
        if total:
            return total
    return 0
