"""The floats that are modelled in integers: those made of ints in one step, and at once rounded or compared with one.

Both uses need only the two ints that the float lies between.
"""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply, rounding
from pytest_code2lean.source.lowering.constants import integer, static
from pytest_code2lean.source.lowering.frame import Frame

Rounding = Callable[[Any], int]
_EXACTLY_ROUNDED: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
#: In `n < x`, and so on, the int that can stand for the float `x`.
_ON_THE_RIGHT: dict[type[ast.AST], Rounding] = {
    ast.Lt: math.ceil,
    ast.GtE: math.ceil,
    ast.LtE: math.floor,
    ast.Gt: math.floor,
}


@dataclass(frozen=True)
class _Float:
    operands: Sequence[ast.expr]
    #: Takes the way to round, and the values of the operands.
    rounded: Callable[..., ir.Expr]


def rounded(frame: Frame, function: Rounding, node: ast.expr) -> ir.Expr | None:
    """`int(a / b)` and its like. None, with nothing lowered, for any other argument."""
    if (found := _read(frame, node)) and (values := _ints(frame, found.operands)) is not None:
        return found.rounded(function, *values)
    return None


def compared(frame: Frame, node: ast.Compare) -> ir.Expr | None:
    """`i < n / 2` and its like. None, with nothing lowered, for any other comparison."""
    sides, sign = [node.left, *node.comparators], type(node.ops[0])
    found = [_read(frame, side) for side in sides]
    if len(sides) > 2 or found.count(None) != 1 or sign not in (*_ON_THE_RIGHT, ast.Eq, ast.NotEq):
        return None
    on_the_right, number = found[0] is None, next(filter(None, found))
    restore, start = frame.checkpoint(), len(frame.out)
    values = _ints(frame, [sides[0], *number.operands] if on_the_right else [*number.operands, sides[1]])
    # Making a float on the left may raise, which has to come before any statement of the right side.
    if not values or (number.operands and not on_the_right and frame.out[start:]):
        restore()
        return None
    other = values.pop(0 if on_the_right else -1)

    def holds(sign: type[ast.AST]) -> ir.Expr:
        if on_the_right:
            return apply(ops.BINARY[sign], other, number.rounded(_ON_THE_RIGHT[sign], *values))
        function = math.floor if _ON_THE_RIGHT[sign] is math.ceil else math.ceil
        return apply(ops.BINARY[sign], number.rounded(function, *values), other)

    if sign in _ON_THE_RIGHT:
        return holds(sign)
    equal = ir.Logic(True, holds(ast.LtE), holds(ast.GtE))
    return equal if sign is ast.Eq else apply(ops.NOT, equal)


def _ints(frame: Frame, nodes: Sequence[ast.expr]) -> list[ir.Expr] | None:
    restore, values = frame.checkpoint(), frame.operands(nodes)
    if all(value.type == INT for value in values):
        return values
    restore()
    return None


def _read(frame: Frame, node: ast.expr) -> _Float | None:
    def quotient(function: Rounding, top: ir.Expr, bottom: ir.Expr) -> ir.Expr:
        if rounding.is_of_a_length(top, bottom):
            frame.premises.add(rounding.SHORT_ENOUGH)
        return rounding.quotient(function, top, bottom)

    def power(_: Rounding, base: ir.Expr, exponent: ir.Expr) -> ir.Expr:
        frame.premises.add(rounding.ACCURATE_POW)
        return rounding.whole_power(base, exponent)

    if type(value := _literal(node)) is float and math.isfinite(value):
        return _Float([], lambda function: integer(function(value)))
    match node:
        case ast.BinOp(left, ast.Div(), right) if not rounding.is_unbounded():
            return _Float([left, right], quotient)
        case ast.Call(callee, [inner], []) if (found := static(frame, callee)) and found.value is float:
            return _read(frame, inner)
        case ast.Call(callee, [_, _] as both, []) if (found := static(frame, callee)) and found.value is math.pow:
            return _Float(both, power)
        case ast.BinOp(inner, ast.Add(), ast.Constant(int(added))) if 0 < added <= rounding.MAX_ADDED:
            return _root(frame, inner, int(added))
    return _root(frame, node, 0)


def _root(frame: Frame, node: ast.expr, added: int) -> _Float | None:
    def power(function: Rounding, value: ir.Expr) -> ir.Expr:
        frame.premises.add(rounding.ACCURATE_POWERS)
        return rounding.half_power(function, value, added)

    match node:
        case ast.BinOp(base, ast.Pow(), ast.Constant(0.5)):
            return _Float([base], power)
        case ast.Call(callee, [only], []) if (found := static(frame, callee)) and found.value is math.sqrt:
            if not rounding.is_unbounded():
                return _Float([only], lambda function, value: rounding.root(function, value, added))
    return None


def _literal(node: ast.expr) -> float | None:
    """The value of arithmetic on small literals, such as `1e9 + 7`. It is the same on every machine."""
    match node:
        case ast.Constant(int(value) | float(value)) if abs(value) < 2**200:
            return value
        case ast.UnaryOp(ast.USub(), operand) if (inner := _literal(operand)) is not None:
            return -inner
        case ast.BinOp(left, sign, right) if type(sign) in _EXACTLY_ROUNDED:
            first, second = _literal(left), _literal(right)
            if first is not None and second is not None and max(abs(first), abs(second)) < 2**200:
                return _EXACTLY_ROUNDED[type(sign)](first, second)  # type: ignore[no-any-return]
    return None
