"""What the constants of a problem about floats are worth, and what rounding makes of the ends of each range."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from pytest_code2lean.library.floats import EXACT, UNIT, units
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import BY_KERNEL, Axiom, Fact
from pytest_code2lean.search.solving.terms import Term

NUMBER = t.make("Py.Number")
_ARITHMETIC: dict[object, Callable[[Fraction, Fraction], Fraction]] = {
    "Py.Number.add": operator.add,
    "Py.Number.sub": operator.sub,
    "Py.Number.mul": operator.mul,
    "Py.Number.div": operator.truediv,
}
_BEFORE_ROUNDING = {"Py.Number.mul": "Py.Number.timesUnits", "Py.Number.div": "Py.Number.over"}
_ORDERINGS = ("Py.Number.le", "Py.Number.lt")
_MOST_LANDMARKS, _LARGEST = 8, 1e100


def about(parts: Sequence[Term]) -> Iterator[Axiom]:
    yield from (_literal(part, value) for part in parts if (value := _value(part)) is not None and _is_float(part))
    yield from map(_whole, dict.fromkeys(_factors(parts)))
    claims = dict.fromkeys(_Ranges(parts).landmarks())
    yield from (Axiom((Fact(claim, BY_KERNEL),)) for claim in itertools.islice(claims, _MOST_LANDMARKS))


def _is_float(literal: Term) -> bool:
    return literal.head != "Py.Number.int"


def _value(literal: Term) -> float | None:
    match literal.head, [arg.head for arg in literal.args]:
        case "Py.Number.decimal", [int(digits), int(exponent)]:
            return float(f"{digits}e{exponent}")
        case "Py.Number.int", [int(whole)] if abs(whole) <= EXACT:
            return float(whole)
        case ("Py.Number.infinity" | "Py.Number.nan") as name, []:
            return float(name.removeprefix("Py.Number."))
    return None


def _units(number: Term) -> Term:
    return t.integer("Py.Number.units", number)


def _literal(literal: Term, value: float) -> Axiom:
    """Its exact value, which the kernel works out."""
    is_nan = math.isnan(value)
    claims = [t.claim("=", _units(literal), t.number(0 if is_nan else units(value)))]
    for test, holds in (("isAnInt", False), ("isNaN", is_nan)):
        answer = t.make("Bool.true" if holds else "Bool.false", (), t.BOOL)
        claims.append(t.claim("=", t.make(f"Py.Number.{test}", (literal,), t.BOOL), answer))
    return Axiom((Fact(t.every(*claims), BY_KERNEL),))


def _factors(parts: Sequence[Term]) -> Iterator[int]:
    """The whole numbers that a product, a mean or a rounded value may be compared with, and that are not ints yet."""
    heads = {part.head for part in parts}
    least = 0 if "Py.Number.roundTo" in heads else 2
    values = (value for part in parts if _is_float(part) and (value := _value(part)) is not None)
    yield from (int(value) for value in values if value.is_integer() and least <= abs(value) <= EXACT)
    if {"Py.Number.div", "Py.sum"} <= heads:
        sides = (side for part in parts if part.depth and part.head in ("<", "≤") for side in part.args)
        yield from (side.head for side in sides if isinstance(side.head, int) and side.sort is t.INT)


def _whole(value: int) -> Axiom:
    """The facts about factors wait for this term."""
    known = t.claim("=", _units(t.make("Py.Number.int", (t.number(value),), NUMBER)), t.number(value << UNIT))
    return Axiom((Fact(known, BY_KERNEL),))


class _Ranges:
    """Rounding is monotone, so what it gives at the ends of a range bounds what it gives inside."""

    def __init__(self, parts: Sequence[Term]) -> None:
        self._parts = [part for part in parts if part.sort is NUMBER and not part.depth]
        self._compared: dict[Term, set[float]] = {}
        for test in (part for part in parts if part.head in _ORDERINGS):
            for one, other in (test.args, test.args[::-1]):
                if (value := _value(other)) is not None and abs(value) < _LARGEST:
                    self._compared.setdefault(one, set()).add(value)

    def landmarks(self) -> Iterator[Term]:
        """Only for a value that is compared with a constant, and what it is computed from."""
        wanted = set(t.subterms(*self._compared))
        for part in (each for each in self._parts if each in wanted):
            for exact, rounded in self._corners(part):
                yield t.claim("=", t.integer("Py.Number.nearest", exact), t.number(units(rounded)))

    def _ends(self, number: Term) -> list[float]:
        if (value := _value(number)) is not None:
            return [value] * (abs(value) < _LARGEST)
        values = [corner[1] for corner in self._corners(number)] or list(self._compared.get(number, ()))
        return sorted({min(values), max(values)}) if values else []

    def _corners(self, number: Term) -> list[tuple[Term, float]]:
        """The least and the greatest result, in units before rounding and as a float."""
        found: list[tuple[Term, float]] = []
        if number.head == "Py.Number.roundTo" and isinstance(places := number.args[1].head, int):
            for end in self._ends(number.args[0]):
                found.append((t.integer("Py.Fact.places", t.number(units(end)), number.args[1]), round(end, places)))
        elif operation := _ARITHMETIC.get(number.head):
            for left, right in itertools.product(*map(self._ends, number.args)):
                if right or operation is not operator.truediv:
                    exact = operation(Fraction(left), Fraction(right))
                    name = _BEFORE_ROUNDING.get(str(number.head))
                    ends = (t.number(units(each)) for each in (left, right))
                    before = t.integer(name, *ends) if name else t.number(int(exact * 2**UNIT))
                    found += [(before, float(exact))] if abs(exact) < _LARGEST else []
        found.sort(key=lambda corner: corner[1])
        return list(dict.fromkeys(found[:1] + found[-1:]))
