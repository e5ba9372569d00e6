"""The rows of `Decimal`: arithmetic, comparisons, rounding and tests."""

import decimal
import functools
from collections.abc import Mapping
from decimal import DivisionByZero, InvalidOperation, Overflow

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation, function, method
from pytest_code2lean.ir.rows import Digits, NotModelled, Row
from pytest_code2lean.ir.types import BOOL, DECIMAL, INT, NONE, STR, tuple_of
from pytest_code2lean.library.integers import CEILING, FLOOR, ROUND
from pytest_code2lean.library.table import Guards, defaults, row, unlisted

_ONE, _TWO = [DECIMAL], [DECIMAL, DECIMAL]
MODES: Mapping[object, str] = {
    None: "halfEven",
    decimal.ROUND_HALF_EVEN: "halfEven",
    decimal.ROUND_HALF_UP: "halfUp",
    decimal.ROUND_HALF_DOWN: "halfDown",
    decimal.ROUND_UP: "up",
    decimal.ROUND_DOWN: "down",
    decimal.ROUND_CEILING: "ceiling",
    decimal.ROUND_FLOOR: "floor",
    decimal.ROUND_05UP: "up05",
}


def _traps(result: str, other: str = "{1}", *, divides: bool = False, may_overflow: bool = True) -> Guards:
    guards: dict[type[BaseException], str] = {InvalidOperation: f"Py.Dec.Valid {{0}} {other} ({result})"}
    guards |= {DivisionByZero: "Py.Dec.Divisible {0} {1}"} if divides else {}
    return guards | ({Overflow: f"Py.Dec.InRange {{0}} {other} ({result})"} if may_overflow else {})


TO_DECIMAL = function("decimal.Decimal", 1, rejects_none=True)
OF_INT = row(TO_DECIMAL, [INT], DECIMAL, "Py.Dec.ofInt {0}")
row(TO_DECIMAL, _ONE, DECIMAL, "{0}")
defaults(TO_DECIMAL, value=0)

for _op, _name in ((ops.ADD, "add"), (ops.SUBTRACT, "sub"), (ops.MULTIPLY, "mul"), (ops.DIVIDE, "div")):
    row(_op, _TWO, DECIMAL, _term := f"Py.Dec.{_name} {{0}} {{1}}", _traps(_term, divides=_op is ops.DIVIDE))

_QUOTIENT, _REST = "Py.Dec.floorDiv {0} {1}", "Py.Dec.mod {0} {1}"
_HAS_A_REST: Guards = {**_traps(_REST), Overflow: f"Py.Dec.kind {{1}} = 2 ∨ Py.Dec.InRange {{0}} {{0}} ({_REST})"}
row(ops.FLOOR_DIVIDE, _TWO, DECIMAL, _QUOTIENT, _traps(_QUOTIENT, divides=True, may_overflow=False))
row(ops.MODULO, _TWO, DECIMAL, _REST, _HAS_A_REST)
row(ops.DIVMOD, _TWO, tuple_of(*_TWO), f"({_QUOTIENT}, {_REST})", _HAS_A_REST)
_POWER: Guards = {NotModelled: "Py.Dec.Moderate {0} {1}", InvalidOperation: "{1} ≠ 0 ∨ Py.Dec.isZero {0} = false"}
row(ops.POWER, [DECIMAL, INT], DECIMAL, "Py.Dec.powerOf {0} {1}", _POWER)
row(method("scaleb", 1), [DECIMAL, INT], DECIMAL, _term := "Py.Dec.scaleb {0} {1}", _traps(_term, "{0}"))

for _op, _name in ((ops.PLUS, "plus"), (ops.NEGATE, "neg"), (ops.ABS, "abs"), (method("normalize", 0), "normalize")):
    row(_op, _ONE, DECIMAL, _term := f"Py.Dec.{_name} {{0}}", _traps(_term, "{0}"))
row(method("copy_abs", 0), _ONE, DECIMAL, "Py.Dec.copyAbs {0}")
row(method("copy_negate", 0), _ONE, DECIMAL, "Py.Dec.copyNegate {0}")
row(method("copy_sign", 1), _TWO, DECIMAL, "Py.Dec.withSign (Py.Dec.negative {1}) {0}")
row(method("adjusted", 0), _ONE, INT, "Py.Dec.adjusted {0}")

_QUIET: Guards = {InvalidOperation: "Py.Dec.kind {0} < 3 ∧ Py.Dec.kind {1} < 3"}
_NO_NAN: Guards = {InvalidOperation: "Py.Dec.kind {0} < 2 ∧ Py.Dec.kind {1} < 2"}
row(ops.EQUAL, _TWO, BOOL, "Py.Dec.eq {0} {1} = true", _QUIET)
row(ops.UNEQUAL, _TWO, BOOL, "¬Py.Dec.eq {0} {1} = true", _QUIET)
for _op, _term in zip(ops.ORDERINGS, ("lt {0} {1}", "le {0} {1}", "lt {1} {0}", "le {1} {0}"), strict=True):
    row(_op, _TWO, BOOL, f"Py.Dec.{_term} = true", _NO_NAN)
row(ops.MIN, _TWO, DECIMAL, "Py.Dec.lesser {0} {1}", _NO_NAN)
row(ops.MAX, _TWO, DECIMAL, "Py.Dec.greater {0} {1}", _NO_NAN)

row(ops.BOOL, _ONE, BOOL, "¬Py.Dec.isZero {0} = true")
IS_FINITE = row(method("is_finite", 0), _ONE, BOOL, "Py.Dec.kind {0} = 0")
for _name, _term in {
    "is_infinite": "Py.Dec.kind {0} = 1 ∨ Py.Dec.kind {0} = -1",
    "is_nan": "2 ≤ Py.Dec.kind {0}",
    "is_zero": "Py.Dec.isZero {0} = true",
    "is_signed": "Py.Dec.negative {0} = true",
}.items():
    row(method(_name, 0), _ONE, BOOL, _term)

_FINITE: Guards = {ValueError: "Py.Dec.kind {0} < 2", OverflowError: "Py.Dec.kind {0} = 0"}
_TO_INT = {ops.INT: "down", function("math.trunc", 1): "down", FLOOR: "floor", CEILING: "ceiling", ROUND: "halfEven"}
for _op, _name in _TO_INT.items():
    row(_op, _ONE, INT, f"Py.Dec.toInt {{0}} Py.Dec.Rounding.{_name}", _FINITE, sized_by=(0,), digits=Digits.GROWS)

ROUND_TO = function("round", 2)
_PLACED = "Py.Dec.quantize {0} (Py.Dec.number 1 (-{1})) Py.Dec.Rounding.halfEven"
_IN_RANGE: Guards = {NotModelled: "Py.abs {1} ≤ 999999"}
row(ROUND_TO, [DECIMAL, INT], DECIMAL, _PLACED, {**_IN_RANGE, **_traps(_PLACED, "{0}", may_overflow=False)})

QUANTIZE = defaults(method("quantize", 2), exp=..., rounding=None)
_TO_INTEGRAL = [defaults(method(name, 1), rounding=None) for name in ("to_integral_value", "to_integral")]
TAKE_A_MODE = (QUANTIZE, *_TO_INTEGRAL)


def _rounded(op: Operation, mode: str) -> tuple[str, Guards]:
    if op is QUANTIZE:
        return (term := f"Py.Dec.quantize {{0}} {{1}} {mode}"), _traps(term, may_overflow=False)
    return f"Py.Dec.toIntegral {{0}} {mode}", {InvalidOperation: "Py.Dec.kind {0} < 3"}


for _op in TAKE_A_MODE:
    _operands = _TWO if _op is QUANTIZE else _ONE
    _named = f"Py.Dec.named {{{len(_operands)}}}"
    _term, _guards = _rounded(_op, f"(Option.getD ({_named}) default)")
    row(_op, [*_operands, STR], DECIMAL, _term, {TypeError: f"{_named} ≠ none", **_guards})


@functools.cache
def in_mode(op: Operation, mode: str | None) -> Row:
    """For one of `TAKE_A_MODE`, whose last argument is this constant."""
    params = [*(_TWO if op is QUANTIZE else _ONE), STR if mode else NONE]
    return unlisted(op, params, DECIMAL, *_rounded(op, f"Py.Dec.Rounding.{MODES[mode]}"))
