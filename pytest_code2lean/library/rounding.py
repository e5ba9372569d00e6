"""Floats that are rounded to an int at once, as in `int(a / b)`. They are exact while the operands are small.

If `abs(a) < 2 ** 53` and `a / b` is no integer, it is further from one than rounding to a float can move it. Likewise
the root of an integer below `2 ** 52`. A guard keeps all else outside the model.
"""

import functools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import INT, NONE, ListType, StrType
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import apply, unchecked
from pytest_code2lean.library.table import unlisted

ROUNDINGS: tuple[Callable[[Any], int], ...] = (int, math.trunc, math.floor, math.ceil)
#: No machine holds a list this long, and sums of a few such lengths are still exact as floats.
MAX_LENGTH = 2**48
SHORT_ENOUGH = "no list or text has 2 ** 48 items or more"
#: A root below `2 ** 24` is `2 ** -25` or more from any other int, and adding this moves it by far less.
MAX_ADDED = 1000
#: IEEE 754 promises correct rounding of `/` and of roots, and not of powers.
ACCURATE_POWERS = "`n ** 0.5` is off by less than one unit in the last place"
ACCURATE_POW = "`math.pow` is off by less than one unit in the last place"
_QUOTIENT, _ROOT = ops.declare("exact quotient", "{0} / {1}"), ops.declare("exact root", "math.sqrt({0})")
_POWER = ops.declare("exact power", "{0} ** 0.5")
_POW = ops.declare("exact pow", "math.pow({0}, {1})")
#: Each with what the code calls it.
GUARDS = {_QUOTIENT: "/", _ROOT: "math.sqrt", _POWER: "** 0.5", _POW: "math.pow"}
#: Any base but 0, 1 and -1 is past `_EXACT` long before.
_MAX_EXPONENT = 1024
_EXACT, _ZERO = 2**53, ir.Const(0, INT)
_UNBOUNDED = ContextVar("unbounded", default=False)


@contextmanager
def without_bounds() -> Iterator[None]:
    """Meanwhile, quotients and roots are read as the floats that they are."""
    token = _UNBOUNDED.set(True)
    try:
        yield
    finally:
        _UNBOUNDED.reset(token)


def is_unbounded() -> bool:
    return _UNBOUNDED.get()


def _check_quotient(top: int, bottom: int) -> None:
    if bottom == 0:
        raise ZeroDivisionError
    if max(abs(top), abs(bottom)) >= _EXACT:
        raise NotModelled


def _check_root(limit: int, value: int) -> None:
    if abs(value) >= limit:
        raise NotModelled
    math.isqrt(value)


def _check_power(value: int) -> None:
    if not 0 <= value < MAX_LENGTH:
        raise NotModelled


def _check_pow(base: int, exponent: int) -> None:
    if not (0 <= exponent < _MAX_EXPONENT and abs(base) < _EXACT and abs(base**exponent) < _EXACT):
        raise NotModelled


def _within(slot: int, limit: int) -> str:
    return f"-{limit} < {{{slot}}} ∧ {{{slot}}} < {limit}"


def _is_small(divisor: ir.Expr) -> bool:
    return isinstance(divisor, ir.Const) and 0 < divisor.value < _EXACT


def is_of_a_length(top: ir.Expr, bottom: ir.Expr) -> bool:
    """Such a quotient needs no guard, given `SHORT_ENOUGH`."""
    is_length = isinstance(top, ir.Prim) and top.op is ops.LEN and isinstance(top.args[0].type, ListType | StrType)
    return is_length and _is_small(bottom) and not is_for_cost()


def quotient(rounding: Callable[[Any], int], top: ir.Expr, bottom: ir.Expr) -> ir.Expr:
    """`rounding(top / bottom)`, for ints."""
    down = unchecked(apply(ops.FLOOR_DIVIDE, top, bottom))
    up = apply(ops.NEGATE, unchecked(apply(ops.FLOOR_DIVIDE, apply(ops.NEGATE, top), bottom)))
    if is_of_a_length(top, bottom):
        return up if rounding is math.ceil else down
    guards: dict[type[BaseException], str] = {NotModelled: _within(0, _EXACT)}
    positive = apply(ops.AT_MOST, _ZERO, top)
    if not _is_small(bottom):
        guards = {ZeroDivisionError: "{1} ≠ 0", NotModelled: f"{_within(0, _EXACT)} ∧ {_within(1, _EXACT)}"}
        positive = apply(ops.EQUAL, positive, apply(ops.LESS, _ZERO, bottom))
    guard = ir.Prim(unlisted(_QUOTIENT, [INT, INT], NONE, "()", guards, meaning=_check_quotient), (top, bottom), NONE)
    return after([guard], {math.floor: down, math.ceil: up}.get(rounding) or ir.Cond(positive, down, up, INT))


def root(rounding: Callable[[Any], int], value: ir.Expr, added: int) -> ir.Expr:
    """`rounding(math.sqrt(value) + added)`, for an int. The sum is rounded too, which takes more room."""
    limit = MAX_LENGTH if added else _EXACT // 2
    guards = {NotModelled: _within(0, limit), ValueError: "0 ≤ {0}"}
    check = unlisted(_ROOT, [INT], NONE, "()", guards, meaning=functools.partial(_check_root, limit))
    return after([ir.Prim(check, (value,), NONE)], _rounded_root(rounding, value, added))


def half_power(rounding: Callable[[Any], int], value: ir.Expr, added: int) -> ir.Expr:
    """`rounding(value ** 0.5 + added)`, for an int."""
    guards: dict[type[BaseException], str] = {NotModelled: f"0 ≤ {{0}} ∧ {{0}} < {MAX_LENGTH}"}
    guard = ir.Prim(unlisted(_POWER, [INT], NONE, "()", guards, meaning=_check_power), (value,), NONE)
    return after([guard], _rounded_root(rounding, value, added))


def whole_power(base: ir.Expr, exponent: ir.Expr) -> ir.Expr:
    """`math.pow(base, exponent)`, for ints, where that is a whole number which a float holds."""
    small = f"0 ≤ {{1}} ∧ {{1}} < {_MAX_EXPONENT} ∧ {_within(0, _EXACT)} ∧ Py.abs (Py.pow {{0}} {{1}}) < {_EXACT}"
    check = unlisted(_POW, [INT, INT], NONE, "()", {NotModelled: small}, meaning=_check_pow)
    return after([ir.Prim(check, (base, exponent), NONE)], unchecked(apply(ops.POWER, base, exponent)))


def _rounded_root(rounding: Callable[[Any], int], value: ir.Expr, added: int) -> ir.Expr:
    whole = unchecked(apply(ops.find_call(math.isqrt, 1), value))
    if rounding is math.ceil:
        whole = apply(ops.ADD, whole, apply(ops.LESS, apply(ops.MULTIPLY, whole, whole), value))
    return apply(ops.ADD, whole, ir.Const(added, INT)) if added else whole
