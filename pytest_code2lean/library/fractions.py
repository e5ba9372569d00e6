"""`fractions.Fraction`, which is `Rat` in Lean. An int beside one is converted, as Python does."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import attribute, function
from pytest_code2lean.ir.rows import Digits
from pytest_code2lean.ir.types import BOOL, INT, Type, iterator_of
from pytest_code2lean.library.families import Atom, Strategy, family
from pytest_code2lean.library.integers import CEILING, FLOOR, ROUND
from pytest_code2lean.library.table import ORDER_SIGNS, Guards, row


class FractionType(Type, written="Fraction"): ...


class Fractions(Atom[FractionType], of=FractionType, annotations=[Fraction]):
    spoilers = ("({}) + 1", "-({})", "({}) / 2")

    def lean_type(self) -> lean.Term:
        return lean.Name("Rat")

    def literal(self, value: Fraction) -> lean.Term:
        top = lean.Number(value.numerator)
        return top if value.denominator == 1 else lean.infix(top, "/", lean.Number(value.denominator))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written("[Rat.num {0}, (Rat.den {0} : Int)]", value)

    def encode(self, value: Fraction) -> list[int]:
        return [value.numerator, value.denominator]

    def decode(self, data: list[int]) -> Fraction:
        return Fraction(*data)

    def strategy(self) -> Strategy:
        return ("fractions",)

    def built(self, draw: Callable[[Type], Any]) -> Fraction:
        return Fraction(draw(INT), abs(draw(INT)) or 1)

    def simplest(self) -> Fraction:
        return Fraction(0)

    def nearby(self, value: Fraction) -> Iterator[Fraction]:
        step = Fraction(1, 2 * value.denominator)
        yield from (value + 1, value - 1, value + step, value - step, -value, Fraction(int(value)), value * 2)

    def simpler(self, value: Fraction) -> Iterator[Fraction]:
        top, bottom, integers = value.numerator, value.denominator, family(INT)
        yield from (Fraction(smaller, bottom) for smaller in integers.simpler(top))
        yield from (Fraction(top, smaller) for smaller in integers.simpler(bottom) if smaller)


FRACTION = FractionType()
_ONE, _TWO = [FRACTION], [FRACTION, FRACTION]
_FROM_ONE, _FROM_TWO = (function("fractions.Fraction", count) for count in (1, 2))
_NONZERO: Guards = {ZeroDivisionError: "{1} ≠ 0"}


def _rational(slot: int, type_: Type) -> str:
    return f"(Int.cast {{{slot}}} : Rat)" if type_ == INT else f"{{{slot}}}"


for pair in (_TWO, [FRACTION, INT], [INT, FRACTION], [INT, INT]):
    a, b = _rational(0, pair[0]), _rational(1, pair[1])
    row(_FROM_TWO, pair, FRACTION, f"{a} / {b}", _NONZERO)
    if FRACTION in pair:
        for op, sign in {ops.EQUAL: "=", ops.UNEQUAL: "≠", **ORDER_SIGNS}.items():
            row(op, pair, BOOL, f"{a} {sign} {b}")
        for op, sign in ((ops.ADD, "+"), (ops.SUBTRACT, "-"), (ops.MULTIPLY, "*")):
            row(op, pair, FRACTION, f"{a} {sign} {b}", digits=Digits.GROWS_IF_REPEATED)
        row(ops.DIVIDE, pair, FRACTION, f"{a} / {b}", _NONZERO, digits=Digits.GROWS_IF_REPEATED)
        row(ops.FLOOR_DIVIDE, pair, INT, f"Rat.floor ({a} / {b})", _NONZERO)
        row(ops.MODULO, pair, FRACTION, f"{a} - {b} * (Int.cast (Rat.floor ({a} / {b})) : Rat)", _NONZERO)

row(_FROM_ONE, [INT], FRACTION, _rational(0, INT))
for op in (_FROM_ONE, ops.PLUS):
    row(op, _ONE, FRACTION, "{0}")
row(ops.NEGATE, _ONE, FRACTION, "-{0}")
row(ops.ABS, _ONE, FRACTION, "if {0} < 0 then -{0} else {0}")
row(ops.MIN, _TWO, FRACTION, "if {1} < {0} then {1} else {0}")
row(ops.MAX, _TWO, FRACTION, "if {0} < {1} then {1} else {0}")
row(ops.POWER, [FRACTION, INT], FRACTION, "{0} ^ {1:nat}", literals={1: range(129)}, digits=Digits.GROWS)
_INVERTIBLE: Guards = {ZeroDivisionError: "0 ≤ {1} ∨ {0} ≠ 0"}
row(ops.POWER, [FRACTION, INT], FRACTION, "{0} ^ {1}", _INVERTIBLE, sized_by=(1,), digits=Digits.GROWS)
row(ops.SUM_FROM, [iterator_of(FRACTION), FRACTION], FRACTION, "{1} + List.sum {0}", drains=True, any_order=True)

row(ops.BOOL, _ONE, BOOL, "{0} ≠ 0")
row(FLOOR, _ONE, INT, "Rat.floor {0}")
row(CEILING, _ONE, INT, "Rat.ceil {0}")
row(ROUND, _ONE, INT, "Py.roundToEven {0}")
for op in (ops.INT, function("math.trunc", 1)):
    row(op, _ONE, INT, "Py.truncate {0}")
row(attribute("numerator"), _ONE, INT, "Rat.num {0}")
row(attribute("denominator"), _ONE, INT, "(Int.ofNat (Rat.den {0}))")
