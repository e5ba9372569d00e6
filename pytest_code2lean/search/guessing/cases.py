"""An expression as a table of cases, over the ranges of an integer that it compares with constants.

`min(n, 100) * 2 + (n - 100) * 3 * (n > 100)` becomes `n * 2 if n <= 100 else 200 + (n - 100) * 3`.
"""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from pytest_code2lean.search.guessing.syntax import build, integer, parse, rewrite, same
from pytest_code2lean.search.guessing.tidying import tidy

_MAX_CASES = 12
#: An open end of a range is a float, and a far larger integer could not be added to it.
_LARGEST = 2**64


@dataclass(frozen=True)
class _Line:
    """`slope * quantity + offset`."""

    quantity: str
    slope: int
    offset: int


@dataclass(frozen=True)
class _Case:
    low: float
    high: float
    value: ast.expr


def table_of_cases(node: ast.expr) -> ast.expr | None:
    lines = Counter(line.quantity for part in ast.walk(node) if (line := _deciding(part)))
    if not lines:
        return None
    ((quantity, _),) = lines.most_common(1)
    cases: list[_Case] = []
    for count, case in enumerate(_split(node, quantity, -math.inf, math.inf)):
        if count > 3 * _MAX_CASES:
            return None
        if cases and _extends(cases[-1], case, quantity):
            case = _Case(cases[-1].low, case.high, cases.pop().value)
        elif cases and _extends(case, cases[-1], quantity):
            case = _Case(cases.pop().low, case.high, case.value)
        cases.append(case)
    constants = {integer(part) for part in ast.walk(node)}
    table = cases[-1].value
    for case in reversed(cases[:-1]):
        end = int(case.high)
        test = f"_0 < {end + 1}" if end + 1 in constants and end not in constants else f"_0 <= {end}"
        table = ast.IfExp(build(test, parse(quantity)), case.value, table)
    return table if len(cases) <= _MAX_CASES else None


def _split(node: ast.expr, quantity: str, low: float, high: float) -> Iterator[_Case]:
    node = rewrite(node, lambda part: tidy(_decided(part, quantity, low, high)))
    for part in reversed(list(ast.walk(node))):
        if (line := _deciding(part)) and line.quantity == quantity:
            root = Fraction(-line.offset, line.slope)
            for cut in (math.floor(root), math.ceil(root) - 1):
                if low <= cut < high:
                    yield from _split(node, quantity, low, cut)
                    yield from _split(node, quantity, cut + 1, high)
                    return
    yield _Case(low, high, node)


def _extends(case: _Case, neighbour: _Case, quantity: str) -> bool:
    def at_neighbour(node: ast.expr) -> ast.expr:
        point = parse(str(int(neighbour.low)))
        return tidy(rewrite(node, lambda part: point if ast.unparse(part) == quantity else part))

    return same(case.value, neighbour.value) or (
        neighbour.low == neighbour.high and same(at_neighbour(case.value), at_neighbour(neighbour.value))
    )


def _deciding(node: ast.AST) -> _Line | None:
    """The difference whose sign decides a comparison, a `min` or a `max`."""
    match node:
        case ast.Compare(a, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [b]) | ast.Call(
            ast.Name("min" | "max"), [a, b], []
        ):
            line = _line(ast.BinOp(a, ast.Sub(), b))
            return line if line and line.slope and abs(line.slope) + abs(line.offset) < _LARGEST else None
    return None


def _decided(node: ast.expr, quantity: str, low: float, high: float) -> ast.expr:
    if not (line := _deciding(node)) or line.quantity != quantity:
        return node
    least, most = sorted(line.slope * end + line.offset for end in (low, high))
    match node:
        case ast.Call(ast.Name(name), [a, b]) if least >= 0 or most <= 0:
            return a if (least >= 0) == (name == "max") else b
        case ast.Compare(_, [ast.Lt() | ast.GtE() as sign]) if least >= 0 or most < 0:
            return ast.Constant((least >= 0) == isinstance(sign, ast.GtE))
        case ast.Compare(_, [ast.LtE() | ast.Gt() as sign]) if least > 0 or most <= 0:
            return ast.Constant((least > 0) == isinstance(sign, ast.Gt))
    return node


def _line(node: ast.expr) -> _Line | None:
    if (value := integer(node)) is not None:
        return _Line("", 0, value)
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as operator, right):
            a, b = _line(left), _line(right)
            if not (a and b) or (a.slope and b.slope and (a.quantity != b.quantity or isinstance(operator, ast.Mult))):
                return None
            quantity = a.quantity or b.quantity
            if isinstance(operator, ast.Mult):
                return _Line(quantity, a.slope * b.offset + b.slope * a.offset, a.offset * b.offset)
            sign = 1 if isinstance(operator, ast.Add) else -1
            return _Line(quantity, a.slope + sign * b.slope, a.offset + sign * b.offset)
        case ast.Name() | ast.Attribute() | ast.Call(ast.Name("sum" | "len")):
            return _Line(ast.unparse(node), 1, 0)
    return None
