"""Integers that know how they depend on the input, and the change of input that meets linear conditions on them."""

from __future__ import annotations

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Self

#: For each unknown, how much a value grows with it. The unknowns are changes, so all are 0 on the input that was run.
Slopes = dict[Hashable, int]

_REPAIRS = 40


@dataclass(frozen=True)
class Condition:
    """`value`, plus each slope times its unknown, is 0; or, if not `exact`, at least 0."""

    value: int
    slopes: Slopes
    exact: bool = False


def _sum(first: Slopes, second: Slopes, times: int) -> Slopes:
    total = dict(first)
    for unknown, slope in second.items():
        total[unknown] = total.get(unknown, 0) + times * slope
    return {unknown: slope for unknown, slope in total.items() if slope}


def slopes_of(value: object) -> Slopes:
    return value.slopes if isinstance(value, Linear) else {}


class Linear(int):
    """Python's own operations carry it through sums, containers and calls. Any other arithmetic gives a plain `int`."""

    slopes: Slopes
    #: Of the whole run. A quotient is one more unknown, and the bounds of its remainder go here.
    path: list[Condition]

    @classmethod
    def of(cls, value: int, slopes: Slopes, path: list[Condition]) -> Self:
        made = cls(value)
        made.slopes, made.path = slopes, path
        return made

    def __add__(self, other: Any) -> Any:
        return self.of(int(self) + int(other), _sum(self.slopes, slopes_of(other), 1), self.path)

    __radd__ = __add__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        result = -self if self < 0 else self
        self.path.append(Condition(int(result), result.slopes))
        return result

    def __mul__(self, other: Any) -> Any:
        """Of two that both vary, the second is held."""
        if not isinstance(other, int):
            return NotImplemented
        if slopes_of(other):
            self.path.append(Condition(0, slopes_of(other), exact=True))
        return self.of(int(self) * int(other), _sum({}, self.slopes, int(other)), self.path)

    __rmul__ = __mul__

    def __divmod__(self, other: Any) -> Any:
        quotient, remainder = divmod(int(self), divisor := int(other))
        if slopes_of(other):
            self.path.append(Condition(0, slopes_of(other), exact=True))
        unknown: Slopes = {(int(self), frozenset(self.slopes.items()), divisor): 1}
        slopes, sign = _sum(self.slopes, unknown, -divisor), 1 if divisor > 0 else -1
        self.path.append(Condition(sign * remainder, _sum({}, slopes, sign)))
        self.path.append(Condition(sign * (divisor - remainder) - 1, _sum({}, slopes, -sign)))
        return self.of(quotient, unknown, self.path), self.of(remainder, slopes, self.path)

    def __floordiv__(self, other: Any) -> Any:
        return divmod(self, other)[0]

    def __mod__(self, other: Any) -> Any:
        return divmod(self, other)[1]

    def __lshift__(self, other: Any) -> Any:
        return self * (1 << int(other))

    def __rshift__(self, other: Any) -> Any:
        return self // (1 << int(other)) if 0 <= other < self.bit_length() + 128 else int(self) >> int(other)

    def __and__(self, other: Any) -> Any:
        mask = int(other)
        return self % (mask + 1) if mask > 0 and not mask & (mask + 1) else int(self) & mask


def solve(conditions: Sequence[Condition]) -> Slopes | None:
    """Values of the unknowns. Equations are solved exactly, and inequalities by repair, which can miss a solution."""
    unknowns = dict.fromkeys(unknown for condition in conditions for unknown in condition.slopes)
    point: Slopes = {}
    #: The steps that keep every equation so far true.
    basis: list[Slopes] = [{unknown: 1} for unknown in unknowns]
    for equation in (condition for condition in conditions if condition.exact):
        rates = [(_dot(equation.slopes, step), step) for step in basis]
        basis, moving = [step for rate, step in rates if not rate], [pair for pair in rates if pair[0]]
        rate, step = moving.pop() if moving else (0, {})
        for other_rate, other in moving:
            while other_rate:  # Euclid's algorithm, on the steps along with their rates.
                times = rate // other_rate
                rate, step, other_rate, other = other_rate, other, rate - times * other_rate, _sum(step, other, -times)
            basis.append(other)
        if off := equation.value + _dot(equation.slopes, point):
            if not rate or off % rate:
                return None
            point = _sum(point, step, -off // rate)
    for step in basis * 2:  # Back towards the input that was run, which met all but one of the conditions.
        length = _dot(step, step)
        point = _sum(point, step, -((2 * _dot(point, step) + length) // (2 * length)))
    return _repaired(point, basis, [condition for condition in conditions if not condition.exact])


def _repaired(point: Slopes, basis: list[Slopes], bounds: list[Condition]) -> Slopes | None:
    """Mend one broken bound at a time, by the step that leaves the fewest broken."""
    rates = [[_dot(bound.slopes, step) for bound in bounds] for step in basis]
    slack = [bound.value + _dot(bound.slopes, point) for bound in bounds]
    pick, last = random.Random(0), None
    for _ in range(_REPAIRS):
        if not (broken := [at for at, room in enumerate(slack) if room < 0]):
            return point
        at, options = pick.choice(broken), []
        for index, row in enumerate(rates):
            if row[at]:
                times = -(slack[at] // abs(row[at])) * (1 if row[at] > 0 else -1)
                after = [room + times * rate for room, rate in zip(slack, row, strict=True)]
                options.append((index == last, sum(room < 0 for room in after), pick.random(), index, times, after))
        if not options:
            return None
        *_, last, times, slack = min(options)
        point = _sum(point, basis[last], times)
    return None


def _dot(first: Slopes, second: Slopes) -> int:
    return sum(slope * second.get(unknown, 0) for unknown, slope in first.items())
