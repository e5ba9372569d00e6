"""The types of `Decimal` values, and how such values are written, sent to Lean, varied and shrunk."""

from __future__ import annotations

import contextlib
import decimal
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import DECIMAL, INT, INT_OR_DECIMAL, DecimalType, IntOrDecimalType, Type
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.integers import Integers
from pytest_code2lean.library.table import unlisted

#: Written out, since a program can change `decimal.DefaultContext`.
CONTEXT = decimal.Context(
    28,
    decimal.ROUND_HALF_EVEN,
    Emin=-999_999,
    Emax=999_999,
    capitals=1,
    clamp=0,
    flags=[],
    traps=[decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow],
)
_SPECIAL = {"F": 1, "n": 2, "N": 3}
#: An amount with more digits than this, on either side of the point, is an extreme case.
_USUAL_DIGITS = 12
_INTEGERS = Integers(INT)


def number(units: int, exponent: int) -> Decimal:
    """`units * 10 ** exponent`, whatever the context is."""
    sign, digits, _ = Decimal(units).as_tuple()
    return Decimal((sign, digits, exponent))


def parts(value: Decimal) -> tuple[int, int, int, int]:
    """As in `Py.Dec.parts`: its kind, its sign, its coefficient or payload, and its exponent."""
    sign, digits, exponent = value.as_tuple()
    coefficient = int(Decimal((0, digits, 0)))
    return (0, sign, coefficient, exponent) if isinstance(exponent, int) else (_SPECIAL[exponent], sign, coefficient, 0)


def is_in_range(value: Decimal) -> bool:
    return parts(value)[3] >= CONTEXT.Etiny()


def complexity(value: Decimal) -> tuple[int, int, int]:
    """Orders values from the simplest."""
    kind, sign, coefficient, exponent = parts(value)
    length = len(value.as_tuple().digits) + abs(exponent).bit_length() + (exponent > 0)
    return length + 8 * bool(kind), abs(exponent) + kind, 2 * coefficient + sign


def constant(value: Decimal) -> ir.Const:
    if not is_in_range(value):
        raise Refusal(f"`{value!r}` has no model: its exponent is below that of any result, {CONTEXT.Etiny()}")
    return ir.Const(value, DECIMAL)


class Decimals(Atom[DecimalType], of=DecimalType, annotations=[Decimal]):
    spoilers = ("({}) + 1", "-({})", "({}) * 2")

    @property
    def classes(self) -> tuple[type, ...]:
        return (Decimal,)

    def accepts(self, value: Any) -> bool:
        return type(value) is Decimal and is_in_range(value)

    def lean_type(self) -> lean.Term:
        return lean.Name("Py.Dec")

    def literal(self, value: Decimal) -> lean.Term:
        kind, sign, coefficient, exponent = parts(value)
        negative, units = str(bool(sign)).lower(), lean.Number(-coefficient if sign else coefficient)
        if kind == 1:
            return written(f"Py.Dec.infinite {negative}")
        if kind:
            return written(f"Py.Dec.nan {negative} {str(kind == 3).lower()} {{0}}", lean.Number(coefficient))
        if sign and not coefficient:
            return written("Py.Dec.signed true 0 {0}", lean.Number(exponent))
        return written("Py.Dec.number {0} {1}" if exponent else "Py.Dec.ofInt {0}", units, lean.Number(exponent))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return lean.apply("Py.Dec.parts", value)

    def encode(self, value: Decimal) -> list[int]:
        return list(parts(value))

    def decode(self, data: list[int]) -> Decimal:
        kind, sign, coefficient, exponent = data
        if kind:
            return Decimal("-" * sign + ("Infinity", f"NaN{coefficient}", f"sNaN{coefficient}")[kind - 1])
        return Decimal((sign, Decimal(coefficient).as_tuple().digits, exponent))

    def strategy(self) -> Strategy:
        """With no bounds it would draw signalling NaNs, which cannot even be compared."""
        return "decimals", -(10**30), 10**30

    def built(self, draw: Callable[[Type], Any]) -> Decimal:
        return number(draw(INT), -(draw(INT) % 3))

    def simplest(self) -> Decimal:
        return Decimal(0)

    def nearby(self, value: Decimal) -> Iterator[Decimal]:
        _, sign, coefficient, exponent = parts(value)
        units, context = -coefficient if sign else coefficient, CONTEXT.copy()
        yield from (number(near, exponent) for near in (units + 1, units - 1, -units, units * 2, 0))
        for step in (Decimal(1), Decimal(-1), Decimal("0.01"), Decimal("-0.01"), Decimal("0.005")):
            with contextlib.suppress(ArithmeticError):
                yield context.add(value, step)

    def simpler(self, value: Decimal) -> Iterator[Decimal]:
        _, sign, coefficient, exponent = parts(value)
        units, length = -coefficient if sign else coefficient, len(value.as_tuple().digits)
        cuts = dict.fromkeys(cut for cut in (length - 1, length // 2, 1) if cut)
        found = [number(units, 0), *(number(coefficient // 10**cut * (-1) ** sign, exponent + cut) for cut in cuts)]
        found += (number(units, smaller) for smaller in _INTEGERS.simpler(exponent))
        found += (number(smaller, exponent) for smaller in _INTEGERS.simpler(units))
        options = (Decimal(0), Decimal(1), value.copy_abs(), *found)
        return (each for each in options if complexity(each) < complexity(value))

    def unusual(self, value: Any) -> str | None:
        if not isinstance(value, Decimal):
            return None
        if not value.is_finite():
            return "{}.is_finite()"
        if value and value.adjusted() >= _USUAL_DIGITS:
            return f"abs({{}}) < 10**{_USUAL_DIGITS}"
        is_fine = value.quantize(number(1, -_USUAL_DIGITS), context=CONTEXT.copy()) != value
        return f"{{}} == round({{}}, {_USUAL_DIGITS})" if is_fine else None


class IntsOrDecimals(Decimals, of=IntOrDecimalType):
    @property
    def classes(self) -> tuple[type, ...]:
        return Decimal, int

    def accepts(self, value: Any) -> bool:
        return isinstance(value, int) or super().accepts(value)

    def lean_type(self) -> lean.Term:
        return lean.Name("Py.Dec.Mixed")

    def literal(self, value: Decimal | int) -> lean.Term:
        if isinstance(value, int):
            return lean.apply("Py.Dec.Mixed.int", _INTEGERS.literal(value))
        return lean.apply("Py.Dec.Mixed.dec", super().literal(value))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written("Py.len (Py.Dec.Mixed.parts {0}) :: Py.Dec.Mixed.parts {0}", value)

    def encode(self, value: Decimal | int) -> list[int]:
        return [int(value)] if isinstance(value, int) else super().encode(value)

    def decode(self, data: list[int]) -> Any:
        return super().decode(data) if data[1:] else data[0]

    def nearby(self, value: Decimal | int) -> Iterator[Decimal]:
        return super().nearby(Decimal(value))

    def simpler(self, value: Decimal | int) -> Iterator[Any]:
        return _INTEGERS.simpler(value) if isinstance(value, int) else super().simpler(value)


def _no_int(value: Decimal | int) -> Decimal:
    if isinstance(value, int):
        raise NotModelled
    return value


_AS_DECLARED = unlisted(
    ops.declare("a Decimal, as declared", "{0}"),
    [INT_OR_DECIMAL],
    DECIMAL,
    "Py.Dec.Mixed.toDec {0}",
    {NotModelled: "Py.Dec.Mixed.isInt {0} = false"},
    meaning=_no_int,
)


def as_declared(value: ir.Expr, declared: Type) -> ir.Expr:
    """Where a `Decimal` is declared and an int may be given, the theorem has to show that none is."""
    if declared.contains(DecimalType) and isinstance(value, ir.Display) and value.type.is_tuple and declared.is_tuple:
        items = (*map(as_declared, value.items, declared.args), *value.items[len(declared.args) :])
        return value if value.type.cls else ir.Display(items, types.tuple_of(*(item.type for item in items)))
    if types.without_none(declared) != DECIMAL or value.type not in (INT, INT_OR_DECIMAL):
        return value
    return ir.Prim(_AS_DECLARED, (ir.Widen(value, INT_OR_DECIMAL) if value.type == INT else value,), DECIMAL)
