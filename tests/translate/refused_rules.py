"""Each is refused at the line with a comment, in those words."""

import collections
import itertools

from pytest_code2lean import lean_verified


@lean_verified
def pairs_keep_an_item(xs: list[int]) -> None:
    for i, (a, b) in enumerate(itertools.pairwise(xs)):
        xs[i + 1] = a + b  # by a loop


@lean_verified
def sums_keep_a_total(xs: list[int]) -> None:
    for i, total in zip(range(9), itertools.accumulate(reversed(xs)), strict=False):
        xs[i] = total  # by a loop


@lean_verified
def widened_generator(ys: list[int]) -> int:
    out = [None, 1]
    out.extend(y for y in ys if y not in out)  # while a generator
    return len(out)


@lean_verified
def doubled(data: bytes) -> int:
    buffer = bytearray(data)
    buffer += buffer  # BufferError
    return len(buffer)


@lean_verified
def counts_of_texts(counts: dict[str, str] | None) -> int:
    return len(collections.Counter(counts))  # has no model


@lean_verified
def keys_as_pairs(table: dict[tuple[int, int], int] | None) -> int:
    return len(dict(table))  # has no model


@lean_verified
def format_of_a_repr(n: int) -> int:
    raise KeyError(f"no account {n!r:,}")  # raises ValueError


@lean_verified
def format_in_an_assert(n: int) -> int:
    assert n, f"{n!s:d}"  # raises ValueError
    return n


@lean_verified
def format_of_an_exception(n: int) -> int:
    try:
        return 1 // n
    except ZeroDivisionError as error:
        raise KeyError(f"{error!s:=5}") from None  # raises ValueError


@lean_verified
def nested_format(n: int, width: int) -> int:
    raise KeyError("{!r:{}}".format(n, width))  # has no model


@lean_verified
def name_of_two_handlers(a: int, b: int) -> int:
    try:  # bound again
        return 1 // a
    except ZeroDivisionError as error:
        try:
            a = 1 // b
        except ZeroDivisionError as error:
            if a:
                raise ValueError from error
        raise KeyError from error


@lean_verified
def generator_read_twice(xs: list[int]) -> int:
    return (lambda items: sum(items) + sum(items))(x for x in xs)  # used at once
