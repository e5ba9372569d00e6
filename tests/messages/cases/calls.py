"""Each raises on some input, so the call that is shown has to raise when it is pasted."""

import collections
import datetime
import enum
import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from pytest_code2lean import lean_invariant, lean_verified

never_raises = lean_verified(allow_weak=True)


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


@dataclass(frozen=True)
class Point:
    x: float
    colour: Colour


@never_raises
def floats(xs: list[float], *, point: Point) -> None:
    assert not (any(math.isnan(x) for x in xs) and point.colour is Colour.BLUE)


@never_raises
def infinite(point: Point) -> None:
    assert point.x != -math.inf


@never_raises
def mixed(price: Decimal, day: datetime.date, tags: set[str], queue: collections.deque[int], *more: bytes) -> None:
    assert not (price.is_finite() and tags and queue and more)


@never_raises
def lazy(n: int) -> Iterator[int]:
    yield 1 // n


class Money:
    def __init__(self, units: int) -> None:
        self.cents = units * 100

    @property
    @never_raises
    def small(self) -> int:
        assert self.cents < 300
        return self.cents


@lean_verified(allow_weak=True, fixtures=[([(n * n) % 1009 for n in range(900)], 5)])
def long(xs: list[int], n: int) -> None:
    assert xs != [(k * k) % 1009 for k in range(900)]


@lean_invariant(lambda self: 0 <= self.grams <= 9000)
class Van:
    def __init__(self) -> None:
        self.grams = 0

    def load(self, grams: int) -> None:
        self.grams += abs(grams)
        if self.grams > 9000:
            raise ValueError("too heavy")


@lean_verified(ensures=lambda n, result: hash(result) == n)
def blocked(n: int, z) -> int:
    print(n)
    with open("log") as file:
        file.read()
    n += id(n)
    return eval("n")
