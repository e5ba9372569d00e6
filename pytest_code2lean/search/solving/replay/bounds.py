"""Why some linear bounds on integers cannot all hold, by eliminating one unknown after another."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pytest_code2lean.search.solving.polynomials import Polynomial, plus
from pytest_code2lean.search.solving.terms import Term

_MOST_BOUNDS = 400


@dataclass(frozen=True)
class Part:
    """A part of a `Py.Replay.Sum`: its sign, its numbers after `times`, and the sum inside it."""

    sign: str
    numbers: tuple[int, ...]
    inner: tuple[tuple[Part, int], ...] | None = None


@dataclass(frozen=True)
class Bound:
    """The polynomial is not negative, being the sum of the parts."""

    polynomial: Polynomial
    parts: Counter[Part]

    @classmethod
    def of(cls, polynomial: Polynomial, sign: str, *numbers: int, inner: Bound | None = None) -> Bound:
        return cls(polynomial, Counter([Part(sign, numbers, tuple(inner.parts.items()) if inner else None)]))

    @property
    def slope(self) -> frozenset[tuple[tuple[Term, ...], int]]:
        return frozenset((factors, weight) for factors, weight in self.polynomial.items() if factors)

    @property
    def constant(self) -> int:
        return self.polynomial.get((), 0)


def words(parts: Iterable[tuple[Part, int]]) -> Iterator[str]:
    for part, times in parts:
        yield part.sign + ",".join(map(str, (times, *part.numbers)))
        yield from () if part.inner is None else words(part.inner)
    yield "."


def negative(given: Iterable[Bound], spend: Callable[[int], None]) -> Bound | None:
    """A sum of them that is a negative constant. `spend` is told how many bounds each step makes."""
    bounds = list(given)
    while 0 < len(bounds) < _MOST_BOUNDS:
        tightest = {each.slope: each for each in sorted(map(_rounded, bounds), key=lambda each: -each.constant)}
        if (constant := tightest.pop(frozenset(), None)) and constant.constant < 0:
            return constant
        bounds = list(tightest.values())
        unknowns = dict.fromkeys(factors for each in bounds for factors in each.polynomial if factors)
        if unknowns:
            bounds = _without(min(unknowns, key=lambda unknown: _loss(unknown, bounds)), bounds)
        spend(len(bounds) + 1)
    return None


def _rounded(bound: Bound) -> Bound:
    if (divisor := math.gcd(*(weight for _, weight in bound.slope))) < 2:
        return bound
    divided = {factors: weight // divisor for factors, weight in bound.polynomial.items()}
    return Bound.of(divided, "c", divisor, inner=bound)


def _sides(unknown: tuple[Term, ...], bounds: Iterable[Bound]) -> list[list[Bound]]:
    """The lower bounds and the upper."""
    return [[each for each in bounds if each.polynomial.get(unknown, 0) * way > 0] for way in (1, -1)]


def _loss(unknown: tuple[Term, ...], bounds: list[Bound]) -> tuple[bool, int]:
    """Whether eliminating it may let in fractions, and how many bounds that makes."""
    lower, upper = _sides(unknown, bounds)
    units = [[each for each in side if abs(each.polynomial[unknown]) == 1] for side in (lower, upper)]
    is_solved = any(not plus(low.polynomial, high.polynomial) for low, high in itertools.product(*units))
    is_exact = is_solved or len(units[0]) == len(lower) or len(units[1]) == len(upper)
    return not is_exact, len(lower) * len(upper) - len(lower) - len(upper)


def _without(unknown: tuple[Term, ...], bounds: list[Bound]) -> list[Bound]:
    kept = [each for each in bounds if unknown not in each.polynomial]
    for low, high in itertools.product(*_sides(unknown, bounds)):
        common = math.gcd(low.polynomial[unknown], high.polynomial[unknown])
        first, second = -high.polynomial[unknown] // common, low.polynomial[unknown] // common
        parts = Counter({part: first * times for part, times in low.parts.items()})
        parts.update({part: second * times for part, times in high.parts.items()})
        kept.append(Bound(plus(plus({}, low.polynomial, first), high.polynomial, second), parts))
    return kept
