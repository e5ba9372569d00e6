"""Reading a `while` loop or a recursion as a `for` loop, by the variable that runs out.

`while n > 0: ...; n //= 10` goes over the digits of `n`, and `f(xs[1:])` over the items of `xs`.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pytest_code2lean.search.guessing.folds import Variable
from pytest_code2lean.search.guessing.syntax import (
    TRUE,
    UNKNOWN,
    build,
    free_names,
    integer,
    is_known,
    rewrite,
    same,
    substitute,
    unused_name,
)
from pytest_code2lean.search.guessing.tidying import tidy

_MIRRORED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


@dataclass(frozen=True)
class Descent:
    variable: Variable
    target: ast.expr
    items: ast.expr
    #: Puts an expression about the variable in terms of the target.
    in_pass: Callable[[ast.expr], ast.expr]
    final: ast.expr
    #: `items` is right only if this holds. Otherwise there is no pass.
    entered: ast.expr = TRUE


def descent(
    variable: Variable, test: ast.expr, update: ast.expr, users: Sequence[ast.expr], taken: Collection[str]
) -> Descent | None:
    """`test` keeps the loop going, `update` is the variable after a pass, and `users` is all else that a pass does."""
    test = tidy(test)
    if not variable.is_in(test):
        return None
    match tidy(update):
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, step) if same(left, variable.head) and is_known(step):
            return _counting(variable, test, step, isinstance(sign, ast.Add), taken)
        case ast.BinOp(left, ast.FloorDiv(), ast.Constant(int(base))) if same(left, variable.head):
            return _dividing(variable, test, base, users, taken)
        case ast.BinOp(left, ast.RShift(), ast.Constant(int(bits))) if same(left, variable.head) and 0 < bits <= 64:
            return _dividing(variable, test, 2**bits, users, taken)
        case ast.Subscript(left, ast.Slice() as rest) if same(left, variable.head):
            return _consuming(variable, ast.unparse(rest), taken)
    return None


def _stop(variable: Variable, test: ast.expr, rising: bool) -> ast.expr | None:
    """The first value in its direction at which the test fails."""
    operator: type[ast.cmpop]
    match test:
        case ast.Name():
            return ast.Constant(0)
        case ast.Compare(left, [written], [bound]) if same(left, variable.head):
            operator = type(written)
        case ast.Compare(bound, [written], [right]) if same(right, variable.head):
            operator = _MIRRORED.get(type(written), type(written))
        case _:
            return None
    ends: dict[type[ast.cmpop], str]
    ends = {ast.Lt: "_0", ast.LtE: "_0 + 1"} if rising else {ast.Gt: "_0", ast.GtE: "_0 - 1"}
    template = "_0" if operator is ast.NotEq else ends.get(operator)
    return tidy(build(template, bound)) if template and is_known(bound) else None


def _replacing(variable: Variable, value: ast.expr) -> Callable[[ast.expr], ast.expr]:
    return lambda node: substitute(node, {variable.head.id: value})


def _counting(
    variable: Variable, test: ast.expr, step: ast.expr, rising: bool, taken: Collection[str]
) -> Descent | None:
    if (stop := _stop(variable, test, rising)) is None:
        return None
    start, index = variable.start, ast.Name(unused_name(taken))
    if integer(step) == 1:
        items = build("range(_0, _1)" if rising else "range(_0, _1, -1)", start, stop)
        final = build("max(_0, _1)" if rising else "min(_0, _1)", start, stop)
        return Descent(variable, index, items, _replacing(variable, index), final)
    count = build("max((_0 - _1 + _2 - 1) // _2, 0)", *((stop, start) if rising else (start, stop)), step)
    moved = "_0 + _1 * _2" if rising else "_0 - _1 * _2"
    current, final = build(moved, start, step, index), build(moved, start, step, count)
    return Descent(variable, index, build("range(_0)", count), _replacing(variable, current), final)


def _dividing(
    variable: Variable, test: ast.expr, base: int, users: Sequence[ast.expr], taken: Collection[str]
) -> Descent | None:
    stop, start = _stop(variable, test, rising=False), variable.start
    if stop is None or base < 2 or integer(stop) not in (0, base - 1):
        return None
    # A loop that stops at one digit leaves the leading one.
    whole, entered = integer(stop) == 0, substitute(test, {variable.head.id: start})
    digit = ast.Name(unused_name(taken, ["digit", "d"]))

    def by_digit(node: ast.expr) -> ast.expr:
        last = build("_0 % 10", variable.head)
        return rewrite(node, lambda part: build("int(_0)", digit) if same(part, last) else part)

    if base == 10 and not any(variable.is_in(by_digit(user)) for user in users):
        items = build("str(_0)[::-1]" if whole else "str(_0)[1:][::-1]", start)
        return Descent(variable, digit, items, by_digit, build("0" if whole else "int(str(_0)[0])", start), entered)
    if base == 10 ** (width := len(str(base)) - 1):
        length = build("len(str(_0))", start)
    elif base == 2 ** (width := base.bit_length() - 1):
        length = build("_0.bit_length()", start)
    else:
        return None
    count = build(f"(_0 + {width - 1}) // {width} - {int(not whole)}", length)
    index, shifted = ast.Name(unused_name(taken)), f"_0 // {base} ** _1"
    final = ast.Constant(0) if whole else build(shifted, start, count)
    current = _replacing(variable, build(shifted, start, index))
    return Descent(variable, index, tidy(build("range(_0)", count)), current, final, entered)


def _consuming(variable: Variable, rest: str, taken: Collection[str]) -> Descent | None:
    if rest not in ("1:", ":-1"):
        return None
    item, start = ast.Name(unused_name({*taken, *free_names(variable.start)}, "xyz")), variable.start
    end = build("_0[0]" if rest == "1:" else "_0[-1]", variable.head)

    def by_item(node: ast.expr) -> ast.expr:
        return _replacing(variable, UNKNOWN)(rewrite(node, lambda part: item if same(part, end) else part))

    return Descent(variable, item, start if rest == "1:" else build("_0[::-1]", start), by_item, build("_0[:0]", start))
