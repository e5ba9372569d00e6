"""`for` and `while`. A body is lowered again until the types at the loop's head hold those of every iteration."""

from __future__ import annotations

import ast
from collections.abc import Callable

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import UnorderedType
from pytest_code2lean.library import apply
from pytest_code2lean.library.indexing import indexed
from pytest_code2lean.library.iterables import STRICT_ZIP
from pytest_code2lean.library.matching import iterate, unchecked
from pytest_code2lean.source.lowering import iteration, scope, targets
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, branch_on, negation, test
from pytest_code2lean.source.lowering.frame import REFUSED, Exits, Frame, lower_statement
from pytest_code2lean.source.lowering.scope import Scope

_MAX_PASSES = 8
#: Lowers the start of an iteration. Gives the loop's control, and the scope if the loop ends there.
Opening = Callable[[], tuple[ir.Counter | ir.Expr, Scope | None]]


@lower_statement.register
def _break(node: ast.Break, frame: Frame) -> None:
    frame.loops[-1].breaks.append(frame.scope)
    frame.leave(ir.Break())


@lower_statement.register
def _continue(node: ast.Continue, frame: Frame) -> None:
    frame.loops[-1].continues.append(frame.scope)
    frame.leave(ir.Continue())


@lower_statement.register
def _while(node: ast.While, frame: Frame) -> None:
    def opening() -> tuple[ir.Expr, Scope | None]:
        condition = test(frame, node.test)
        if frame.out:
            if node.orelse:
                raise Refusal("a test that changes something has no model in a `while` with an `else`")
            branch_on(frame, negation(condition), lambda: _break(ast.Break(), frame), lambda: None)
            return TRUE, None
        ended = None if condition == TRUE else frame.scope.given(condition, False)
        frame.reached = frame.scope.given(condition, True)
        if condition == FALSE:
            frame.leave(ir.Continue())
        return condition, ended

    _loop(frame, node, frame.count("loop"), opening)


@lower_statement.register
def _for(node: ast.For, frame: Frame) -> None:
    source, number = iterate(REFUSED), frame.count("loop")
    with frame.at(node):
        source = _source(frame.expr(node.iter))
    read = {var.name for var in ir.free(source)}
    restore = frame.checkpoint()
    loop = _counted(frame, node, number, source, [])
    if changes := [part for part in ir.walk(*loop.body) if isinstance(part, ir.Assign) and part.var.name in read]:
        restore()
        _counted(frame, node, number, source, changes)


def _source(value: ir.Expr) -> ir.Expr:
    source = iterate(value)
    if isinstance(source.type, UnorderedType):
        raise Refusal("this loop would show the order of a set", "loop over `sorted(…)`")
    if effects.fails_lazily(source):
        raise effects.lazy_refusal()
    return source


def _counted(frame: Frame, node: ast.For, number: int, source: ir.Expr, changes: list[ir.Assign]) -> ir.Loop:
    uneven: ir.Expr = FALSE
    if (
        isinstance(source, ir.Prim)
        and source.row == STRICT_ZIP
        and not changes
        and not any(map(effects.may_fail, source.args))
    ):
        source = unchecked(source)
        uneven = apply(ops.UNEQUAL, *(indexed(side).length for side in source.args))  # type: ignore[union-attr]
    items = indexed(iteration.steady(frame, source, changes))
    start, stop = (iteration.steady(frame, end, changes) for end in (items.start, items.stop))
    counter = ir.Counter(ir.Var(f"i{number}'", types.INT), start, stop)

    def opening() -> tuple[ir.Counter, Scope]:
        ended = frame.scope
        frame.reached = ended.assigning(counter.index.name, types.INT)
        with frame.at(node):
            targets.assign(frame, node.target, items.item(counter.index))
        return counter, ended

    return _loop(frame, node, number, opening, uneven)


def _loop(frame: Frame, node: ast.For | ast.While, number: int, opening: Opening, uneven: ir.Expr = FALSE) -> ir.Loop:
    """`uneven` is when a strict `zip` raises, as it runs out."""
    head, restore = frame.scope, frame.checkpoint()
    for _ in range(_MAX_PASSES):
        restore()
        frame.loops.append(exits := Exits([], []))
        try:
            with frame.branch(head) as body:
                control, ended = opening()
                frame.run(node.body)
        finally:
            frame.loops.pop()
        wider = scope.join([head, body.scope, *exits.continues])
        assert wider is not None
        if wider == head:
            break
        head = wider
    else:
        raise Refusal("the type of a variable keeps growing in this loop", "keep each variable of one type")
    with frame.branch(ended) as otherwise:
        if ended:
            branch_on(frame, uneven, lambda: frame.leave(ir.Raise(ValueError)), lambda: None)
        frame.run(node.orelse)
    frame.reached = joined = scope.join([otherwise.scope, *exits.breaks])
    loop = ir.Loop(number, control, body.block, otherwise.block, head.listed(), joined.listed() if joined else None)
    frame.emit(loop)
    return loop
