"""Near the idioms of `exact_services.py`, and with no exact model. A comment has words from its line's message."""

from dataclasses import dataclass
from enum import IntFlag
from functools import partial
from itertools import accumulate

from pytest_code2lean import lean_verified


class Gapped(IntFlag):
    READ = 1
    RUN = 4


class Plain(IntFlag):
    READ = 1


WIDE = Plain(8)


@dataclass(order=True)
class Pair:
    first: int
    second: int


class BySecond(Pair):
    def __lt__(self, other):
        return self.second < other.second


@dataclass
class Share:
    parts: int

    @property
    def value(self) -> int:
        return 10 // self.parts


@dataclass
class Holder:
    share: Share

    def __lt__(self, other):
        return self.share.value < other.share.value


@lean_verified
def bits_with_no_name() -> int:
    n = (~Gapped.READ).value  # bits that have no name
    return n + WIDE.value  # a bit with no name


@lean_verified
def orders_that_are_no_key(pairs: list[BySecond], holders: list[Holder]) -> int:
    n = max(pairs).first  # has no model
    return n + len(sorted(holders))  # has no model


def first_above(shares: list[Share | None], least: int) -> Share | None:
    for share in shares:
        if share.parts > least:
            return share
    return None


@lean_verified
def changes_what_is_found_among_nones(shares: list[Share | None]) -> None:
    first_above(shares, 0).parts = 1  # has no model


@lean_verified
def rebinds_what_a_step_reads(xs: list[int]) -> int:
    extra = 0

    def step(a, b):
        return a + b + extra

    for total in accumulate(xs, step):  # generator
        extra = total
    return extra


@lean_verified
def keeps_notes_in_a_step(xs: list[int]) -> list[int]:
    seen = []

    def step(a, b):
        seen.append(b)
        return a + b

    next(iter(accumulate(xs, step)), 0)  # changes something
    return seen


@lean_verified
def rebinds_what_a_source_reads(xs: list[int]) -> int:
    extra = 0

    def take(items):
        return next(items, -extra) + extra

    for item in iter(partial(take, iter(xs)), 0):  # generator
        extra = item
    return extra


@lean_verified
def empties_a_list_through_a_source(xs: list[int]) -> int:
    return next(iter(partial(xs.pop), 0), 0)  # changes something
