"""What the constants of a problem about `Decimal` are worth, and what they make of a product."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction

from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Axiom, Fact
from pytest_code2lean.search.solving.rationals import RAT, written
from pytest_code2lean.search.solving.terms import Term

DECIMAL = t.make("Py.Dec")
_BY_KERNEL = t.claim("(by decide +kernel)")
#: The range of `Py.Dec.places`.
_FEWEST, _MOST = -30, 100
_ALWAYS, _MOST_FACTORS = (0, 1, 2, 100), 16


def about(parts: Sequence[Term]) -> list[Axiom]:
    if not any(part.sort is DECIMAL for part in parts):
        return []
    literals = {part: found for part in parts if (found := _read(part))}
    tests = (part for part in parts if part.head in ("<", "≤", "=") and part.args[0].sort is t.INT)
    sides = (arg.head for test in tests if all(each.head != "Py.Dec.kind" for each in test.args) for arg in test.args)
    limits = [side for side in sides if isinstance(side, int)]
    factors = [*map(Fraction, _ALWAYS), *(value for value, _ in literals.values())]
    factors += map(Fraction, (*limits, *(limit - 1 for limit in limits if 1 < limit < 2**64)))
    return [
        *(_literal(term, *found) for term, found in literals.items()),
        *map(_factor, list(dict.fromkeys(factors))[:_MOST_FACTORS]),
    ]


def _read(term: Term) -> tuple[Fraction, int] | None:
    """The value and the exponent of a finite constant."""
    match term.head, [arg.head for arg in term.args]:
        case "Py.Dec.ofInt", [int(units)]:
            return Fraction(units), 0
        case "Py.Dec.number", [int(units), int(exponent)] if abs(exponent) <= _MOST:
            return units * Fraction(10) ** exponent, exponent
    return None


def _places(value: Fraction) -> int:
    return next((k for k in range(_FEWEST, _MOST) if (value * Fraction(10) ** k).denominator == 1), _MOST)


def _rational(name: str, *args: Term) -> Term:
    return t.make(f"Py.Dec.{name}", args, RAT)


@functools.lru_cache(maxsize=1000)
def _literal(term: Term, value: Fraction, exponent: int) -> Axiom:
    own, exact, unit = _rational("value", term), written(value), written(Fraction(10) ** exponent)
    last, places, inverse = map(t.number, (exponent, _places(value), _places(value and 1 / value)))
    claim = t.every(
        t.claim("=", t.integer("Py.Dec.kind", term), t.number(0)),
        t.claim("=", t.integer("Py.Dec.exponent", term), last),
        t.claim("=", own, exact),
        t.claim("=", _rational("ten", last), unit),
        t.claim("≤", t.integer("Py.Dec.places", own), places),
        t.claim("≤", t.integer("Py.Dec.places", _rational("divided", written(Fraction(1)), own)), inverse),
    )
    return Axiom((Fact(claim, t.claim("Py.Dec.literal", term, exact, unit, last, places, inverse, _BY_KERNEL)),))


@functools.lru_cache(maxsize=1000)
def _factor(value: Fraction) -> Axiom:
    c, x, y, zero = written(value), t.hole("x", RAT), t.hole("y", RAT), written(Fraction(0))
    product, linear = _rational("multiplied", x, y), t.make("*", (c, x), RAT)

    def bounds(way: int) -> Term:
        below = t.implies(t.claim("≤", y, c), t.claim("≤", *(product, linear)[::way]))
        above = t.implies(t.claim("≤", c, y), t.claim("≤", *(linear, product)[::way]))
        return t.implies(t.claim("≤", *(zero, x)[::way]), t.every(below, above))

    claim = t.every(t.implies(t.claim("=", y, c), t.claim("=", product, linear)), bounds(1), bounds(-1))
    return Axiom((Fact(claim, t.claim("Py.Dec.by_constant", c, x, y)),), ((product,),), cost=0)
