"""Uses of floats and of `Decimal` that have no exact model. A comment has words from its line's message."""

import functools
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from pytest_code2lean import lean_verified


class Rate(float, Enum):
    ZERO = 0.0


class Point(NamedTuple):
    x: float
    n: int


@functools.lru_cache
def add(a: float, b: float) -> float:
    return a + b


@lean_verified
def looks_exact_and_is_not(x: Decimal, rate: Rate, points: list[Point], n: int) -> int:
    n += isinstance(x.as_tuple().exponent, int)  # the class of
    n += isinstance(add(2, 1), int)  # cannot tell 1 from 1.0
    n += bool(rate)  # values of
    n += len(sorted(points, key=lambda point: point))  # has no model
    return n + (1, 2)[Decimal(0)]  # has no model
