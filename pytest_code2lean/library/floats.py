"""`float`. A type checker takes an int for one, so a value of this type is either, and Lean knows which.

`EXACT_FLOAT` is for values that are known to be no int. It has the same Lean type, and only saves guards.
"""

import math
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import EXACT_FLOAT, INT, STR, ExactFloatType, FloatType, Type
from pytest_code2lean.library.families import Atom, Strategy
from pytest_code2lean.library.infinities import infinity
from pytest_code2lean.library.integers import Integers
from pytest_code2lean.library.table import unlisted

#: Every int up to this is a float too.
EXACT = 2**53
#: Lean counts in units of `2 ** -UNIT`.
UNIT = 1076
_INTEGERS = Integers(INT)
_DIVISORS = (1, 1, 1, 2, 4, 10, 10, 100, 100, 3)
_EXTREMES = (math.nan, math.inf, -math.inf, -0.0, sys.float_info.max, 5e-324, 1e16, 1e-9)


class Floats(Atom[FloatType], of=FloatType, annotations=[float]):
    spoilers = ("({}) + 1", "-({})", "({}) / 2")

    @property
    def classes(self) -> tuple[type, ...]:
        return float, int

    def accepts(self, value: Any) -> bool:
        return isinstance(value, self.classes)

    def lean_type(self) -> lean.Term:
        return lean.Name("Py.Number")

    def literal(self, value: float) -> lean.Term:
        if isinstance(value, int):
            return lean.apply("Py.Number.int", lean.Number(int(value)))
        if math.isnan(value):
            return lean.Name("Py.Number.nan")
        if math.copysign(1, value) < 0:
            return lean.apply("Py.Number.neg", self.literal(-value))
        if math.isinf(value):
            return lean.Name("Py.Number.infinity")
        _, digits, exponent = Decimal(repr(value).removesuffix(".0")).as_tuple()
        return lean.apply("Py.Number.decimal", lean.Number(int("".join(map(str, digits)))), lean.Number(int(exponent)))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        tests = (f"Py.ofBool (Py.Number.{name} {{0}})" for name in ("isAnInt", "isNaN", "isMinus"))
        return written(f"[Py.Number.units {{0}}, {', '.join(tests)}]", value)

    def encode(self, value: float) -> Any:
        """A float goes as its sign, and its units as digits and a shift. No model can tell one NaN from another."""
        if isinstance(value, int):
            return int(value)
        if math.isnan(value):
            return None
        size = abs(units(value))
        shift = max(2, size.bit_length() - 53)
        return [math.copysign(1, value) < 0, size >> shift, shift]

    def decode(self, data: Any) -> Any:
        if not isinstance(data, list):
            return math.nan if data is None else data
        negative, digits, shift = data
        size = math.inf if digits << shift == units(math.inf) else math.ldexp(digits, shift - UNIT)
        return -size if negative else size

    def strategy(self) -> Strategy:
        return "one_of", ("floats",), ("floats", -1e6, 1e6), ("floats", 0, 1), ("integers", -EXACT, EXACT)

    def built(self, draw: Callable[[Type], Any]) -> float:
        whole, style = max(-EXACT, min(EXACT, draw(INT))), draw(INT) + 7 * draw(INT) + 3 * draw(INT)
        if style % 23 == 13:
            return _EXTREMES[whole % len(_EXTREMES)]
        is_int = style % 7 == 3 and int in self.classes
        return whole if is_int else whole / _DIVISORS[style % len(_DIVISORS)]

    def simplest(self) -> float:
        return 0.0

    def nearby(self, value: float) -> Iterator[float]:
        """None is NaN, since a container's `==` on one is outside the model."""
        if not abs(value) <= sys.float_info.max:
            yield from (0.0, 1.0, -1.0)
            return
        value = float(value)
        yield from (value + 1, value - 1, 0.0, -value, value * 2, value / 2, value + 0.01, value - 0.01)
        yield from (math.nextafter(value, math.inf), math.nextafter(value, -math.inf))

    def simpler(self, value: float) -> Iterator[float]:
        if isinstance(value, int):
            yield from [float(value)] if abs(value) <= EXACT else []
            yield from _INTEGERS.simpler(value)
            return
        options = [0.0, 1.0, -1.0, 0.5, 2.0, 0.1, 1e308, abs(value)]
        if math.isfinite(value):
            options += [float(f"{value:.{digits}e}") for digits in (0, 1, 2, 4, 8, 12, 15)]
            options += [math.copysign(10.0**power, value) for power in (1, 2, 3, 6, 16, 100)]
            options += [value // 1, value / 10, value // 2]
        yield from (each for each in options if complexity(each) < complexity(value))

    def unusual(self, value: Any) -> str | None:
        return "math.isfinite({})" if isinstance(value, float) and not math.isfinite(value) else None


class OnlyFloat:
    """The annotation of a float that is never an int."""


class ExactFloats(Floats, of=ExactFloatType, annotations=[OnlyFloat]):
    @property
    def classes(self) -> tuple[type, ...]:
        return (float,)

    def strategy(self) -> Strategy:
        return ("floats",)


def units(value: float) -> int:
    """Of a float that is not NaN. Infinity counts as `2 ** 1024`."""
    top, bottom = (int(math.copysign(1, value)) << 1024, 1) if math.isinf(value) else value.as_integer_ratio()
    return (top << UNIT) // bottom


def complexity(value: float) -> tuple[int, float]:
    """Orders floats from the simplest: by how long they are to write, with the extremes last."""
    if not math.isfinite(value):
        return 1000, 2 if math.isnan(value) else value < 0
    return len(repr(value)) + 20 * ("e" in repr(value)), abs(value)


_OF_TEXT = ops.function("float", 1)


def float_constant(value: float) -> ir.Expr:
    """Constants are compared with `==`, so one that is -0.0 or NaN has to be an operation."""
    if math.isinf(value):
        return infinity(value)
    if math.isnan(value) or repr(value) == "-0.0":
        term = "Py.Number.nan" if math.isnan(value) else "Py.Number.neg (Py.Number.decimal 0 0)"
        return ir.Prim(unlisted(_OF_TEXT, [STR], EXACT_FLOAT, term), (ir.Const(repr(value), STR),), EXACT_FLOAT)
    return ir.Const(value, EXACT_FLOAT)
