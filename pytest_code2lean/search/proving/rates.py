"""Where a variable is after so many iterations, if each moves it by literals or scales it."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site

_SCALING = {
    ops.MULTIPLY: ops.MULTIPLY,
    ops.SHIFT_LEFT: ops.MULTIPLY,
    ops.FLOOR_DIVIDE: ops.FLOOR_DIVIDE,
    ops.SHIFT_RIGHT: ops.FLOOR_DIVIDE,
}


def rates(site: Site) -> Iterator[ir.Expr]:
    """For a variable that may begin at any value. Other guesses cover one that begins at a literal."""
    if not site.counter or site.counter.start != b.ZERO:
        return
    for var in (var for var in site.state if var.type == INT and ir.free(site.initial(var))):
        moves = [_move(end.values.get(var.name, var), var) for _, end in paths.ends(site.body)]
        known = [move for move in moves if move is not None]
        if known and len(known) == len(moves):
            low, high = (_after(site.initial(var), rate, site.counter.index) for rate in (min(known), max(known)))
            yield from (apply(ops.AT_MOST, low, var), apply(ops.AT_MOST, var, high))


def scalings(site: Site) -> Iterator[ir.Expr | None]:
    """A variable that each iteration multiplies or divides by the same number."""
    if not site.clock:
        return
    clock, start, way = site.clock
    count = b.simplified(apply(ops.SUBTRACT, *(clock, start)[::way]))
    for var in (var for var in site.state if var.type == INT):
        value = site.next_value(var)
        if isinstance(value, ir.Prim) and value.op in _SCALING and var in value.args:
            op, factor = _SCALING[value.op], value.args[value.args[0] == var]
            if value.op in (ops.SHIFT_LEFT, ops.SHIFT_RIGHT):
                factor = b.unguarded(apply(ops.POWER, b.number(2), factor))
            power = b.unguarded(apply(ops.POWER, factor, count))
            scaled = power if (op, site.initial(var)) == (ops.MULTIPLY, b.ONE) else apply(op, site.initial(var), power)
            yield None if site.moves(factor) else b.unguarded(apply(ops.EQUAL, var, scaled))


def last_test(site: Site) -> Iterator[ir.Expr]:
    """A variable is multiplied while a test holds, so the test held of it before the last time."""
    for var in (var for var in site.state if var.type == INT and not site.counter):
        value = site.next_value(var)
        if b.applies(value, ops.MULTIPLY) and isinstance(factor := value.args[value.args[0] == var], ir.Const):
            before = b.unguarded(apply(ops.FLOOR_DIVIDE, var, factor))
            yield b.either(apply(ops.EQUAL, var, site.initial(var)), b.bind(site.tests[0], {var.name: before}))


def _move(value: ir.Expr, var: ir.Var) -> int | None:
    if value == var:
        return 0
    if b.applies(value, ops.ADD, ops.SUBTRACT) and value.args[0] == var and isinstance(step := value.args[1], ir.Const):
        return int(step.value if value.op is ops.ADD else -step.value)
    return None


def _after(start: ir.Expr, rate: int, index: ir.Var) -> ir.Expr:
    moved = index if rate == 1 else apply(ops.MULTIPLY, b.number(rate), index)
    return apply(ops.ADD, start, moved) if rate else start
