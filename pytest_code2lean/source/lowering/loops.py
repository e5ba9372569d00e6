"""`for` and `while`. A body is lowered again until the types at the loop's head hold those of every iteration."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import UnorderedType
from pytest_code2lean.library import apply
from pytest_code2lean.library.cursors import CursorType
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.indexing import indexed
from pytest_code2lean.library.iterables import STRICT_ZIP
from pytest_code2lean.library.matching import iterate, unchecked
from pytest_code2lean.passes import commuting
from pytest_code2lean.source.lowering import (
    cursors,
    eagerness,
    filtered_loops,
    iteration,
    keyed_loops,
    scope,
    special_methods,
    targets,
)
from pytest_code2lean.source.lowering.conditions import FALSE, TRUE, branch_on, choose, negation, test
from pytest_code2lean.source.lowering.constants import integer, static
from pytest_code2lean.source.lowering.eagerness import for_later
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
def _for(node: ast.For, frame: Frame, *, may_filter: bool = True) -> None:
    begin = frame.checkpoint()
    source, number = iterate(REFUSED), frame.count("loop")
    with frame.at(node):
        if isinstance(node.iter, ast.Call) and (found := static(frame, node.iter.func)) and found.value is count:
            _endless(frame, node, number, node.iter)
            return
        given = _either(frame, node.iter) if isinstance(node.iter, ast.IfExp) else for_later(frame, node.iter)
        if isinstance(given.type, CursorType) and isinstance(given, ir.Var):
            _from_cursor(frame, node, number, given)
            return
        items = iterate(special_methods.iterable(frame, given))
        if isinstance(items.type, UnorderedType) and _in_any_order(frame, node, number, items):
            return
        source = _source(frame, items)
    read = {var.name for var in ir.free(source)}
    restore = frame.checkpoint()
    loop = _counted(frame, node, number, source, [])
    changes = [part for part in ir.walk(*loop.body) if isinstance(part, ir.Assign) and part.var.name in read]
    if changes or keyed_loops.needs_parts(frame, node, loop):
        restore()
        is_lazy = isinstance(source, ir.Map) and isinstance(node.iter, ast.Call | ast.GeneratorExp)
        if is_lazy and may_filter and not is_for_cost():
            begin()
            _lazily(frame, node, loop)
            return
        if isinstance(source, ir.Widen) and iteration.resizes(source.value, loop.body):
            _growing(frame, node, number, source.value)
            return
        if keyed_loops.through_keys(frame, node, number, source, loop, _counted):
            return
        if keyed_loops.keeps_keys(frame, node, source, loop):
            source = iterate(frame.spill(apply(ops.LIST, source)))
        _counted(frame, node, number, source, changes)


def _lazily(frame: Frame, node: ast.For, loop: ir.Loop) -> None:
    plain = filtered_loops.unfiltered(frame, node, loop)
    _for(plain or node, frame, may_filter=False)
    if plain and frame.reached and isinstance(node.target, ast.Name):
        what = f"`{node.target.id}` has no model after this loop"
        frame.hide(frame.variable(node.target.id), Refusal(what, "keep the item in a variable of its own"))


def _either(frame: Frame, node: ast.IfExp) -> ir.Expr:
    """`for x in xs if forwards else reversed(xs)`. As values, the two sides would have no one type."""
    restore, problems = frame.checkpoint(), len(frame.problems)
    plain = frame.expr(node)
    if not frame.problems[problems:]:
        return plain
    restore()
    sides: list[ir.Expr] = []

    def side(part: ast.expr) -> ir.Expr:
        sides.append(_source(frame, eagerness.unfailing(frame, for_later(frame, part))))
        if frame.out:
            raise Refusal("this side of the `if` needs statements of its own", "choose the list before the loop")
        return apply(ops.LIST, sides[-1])

    chosen = choose(frame, test(frame, node.test), lambda: side(node.body), lambda: side(node.orelse))
    return eagerness.reading(frame, chosen, sides)


def _growing(frame: Frame, node: ast.For, number: int, items: ir.Expr) -> None:
    """Over a list that grows or shrinks meanwhile. Python compares its position with the length at each step."""
    (whole,), position = ir.free(items), frame.spill(integer(0))

    def opening() -> tuple[ir.Expr, Scope]:
        ended, now = frame.scope, frame.read(whole.name)
        item = frame.spill(unchecked(apply(ops.ITEM, now, position)))
        frame.assign(position.name, apply(ops.ADD, position, integer(1)))
        targets.assign(frame, node.target, item)
        return apply(ops.LESS, position, apply(ops.LEN, now)), ended

    loop = _loop(frame, node, number, opening)
    if any(isinstance(n, ir.Assign) and n.var.name == whole.name and n.path is None for n in ir.walk(*loop.body)):
        raise Refusal("the loop both resizes its list and assigns to that name", "loop over a copy")


def _from_cursor(frame: Frame, node: ast.For, number: int, cursor: ir.Var) -> None:
    def opening() -> tuple[ir.Expr, Scope]:
        ended = frame.scope
        targets.assign(frame, node.target, cursors.advance(frame, cursor))
        return cursors.has_more(cursor), ended

    loop = _loop(frame, node, number, opening)
    if any(isinstance(n, ir.Assign) and n.var.name == cursor.name and n.path is None for n in ir.walk(*loop.body)):
        raise Refusal("the loop assigns to the name of its own iterator", "use another variable")


def _in_any_order(frame: Frame, node: ast.For, number: int, items: ir.Expr) -> bool:
    """A loop over a set runs in ascending order, if nothing can tell. If not, nothing is lowered.

    Each variable that it assigns is either an accumulator, or cannot be read in the next iteration or after the last.
    """
    if frame.tries or is_for_cost() or effects.fails_lazily(items) or items.type.item.lacks("order"):
        return False
    restore, problems = frame.checkpoint(), len(frame.problems)
    ordered = apply(ops.SORTED, items)

    def lowered() -> ir.Loop:
        # Python raises if the set changes its size meanwhile.
        return _counted(frame, node, number, eagerness.reading(frame, ordered, [items]), [])

    loop = lowered()
    restore()
    carried = commuting.accumulators(loop.body)
    returns = any(isinstance(part, ir.Return) for part in ir.walk(*loop.body))
    # A `return` hands the variables of enclosing functions back too.
    outlast = carried | (ir.assigned(*loop.body) & frame.body.captured_by(frame.body))
    if (returns and outlast) or ir.assigned(*loop.body) & {var.name for var in ir.free(items)}:
        return False
    for name in sorted(ir.assigned(*loop.body) - carried):
        frame.hide(
            name, Refusal(f"`{name.partition(chr(39))[0]}` could show the order of a set", "loop over `sorted(…)`")
        )
    again = lowered()
    is_same = commuting.accumulators(again.body) == carried and ir.assigned(*again.body) == ir.assigned(*loop.body)
    if frame.problems[problems:] or not (is_same and commuting.ends_alike(again.body, frame.program.reached)):
        restore()
        return False
    return True


def _endless(frame: Frame, node: ast.For, number: int, call: ast.Call) -> None:
    """`for … in itertools.count(…)`."""
    names = [*("start", "step")[: len(call.args)], *(keyword.arg for keyword in call.keywords)]
    values = frame.operands([*call.args, *(keyword.value for keyword in call.keywords)])
    given = dict(zip(names, values, strict=False))
    if len(given) < len(values) or not given.keys() <= {"start", "step"} or any(v.type != types.INT for v in values):
        raise Refusal("`count` has a model only with ints for its start and step")
    given = {name: frame.spill(value) if ir.free(value) or matters(value) else value for name, value in given.items()}
    position = frame.spill(given.get("start", integer(0)))

    def opening() -> tuple[ir.Expr, None]:
        targets.assign(frame, node.target, position)
        frame.assign(position.name, apply(ops.ADD, position, given.get("step", integer(1))))
        return TRUE, None

    _loop(frame, node, number, opening)


def _source(frame: Frame, value: ir.Expr) -> ir.Expr:
    source = iterate(value)
    if isinstance(source.type, UnorderedType):
        raise Refusal("this loop would show the order of a set", "loop over `sorted(…)`")
    if isinstance(source, ir.Map) and effects.fails_lazily(source) and not is_for_cost():
        return replace(source, source=_source(frame, source.source))
    return eagerness.unfailing(frame, source)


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
    source, steps = iteration.steady(frame, source, changes), list[ir.Map]()
    # A generator that may raise makes each item at the start of its own iteration, as in Python.
    while isinstance(source, ir.Map) and effects.fails_lazily(source):
        steps, source = [source, *steps], source.source
    items, index = indexed(source), ir.Var(f"i{number}'", types.INT)

    def counting(changes: Sequence[ir.Assign]) -> ir.Loop:
        counter = ir.Counter(index, *(iteration.steady(frame, end, changes) for end in (items.start, items.stop)))

        def opening() -> tuple[ir.Counter, Scope]:
            ended = frame.scope
            frame.reached = ended.assigning(index.name, types.INT)
            with frame.at(node):
                item = items.item(index)
                for step in steps:
                    frame.assign(step.var.name, item)
                    if step.test:
                        skip = apply(ops.NOT, step.test)
                        branch_on(frame, skip, lambda: _continue(ast.Continue(), frame), lambda: None)
                    item = step.element
                targets.assign(frame, node.target, item)
            return counter, ended

        return _loop(frame, node, number, opening, uneven)

    restore = frame.checkpoint()
    loop = counting(changes)
    # The rows of a list that only the loop holds may be changed too.
    ends = {var.name for var in ir.walk(loop.control) if isinstance(var, ir.Var) and var.name.endswith("'")}
    if own := [part for part in ir.walk(*loop.body) if isinstance(part, ir.Assign) and part.var.name in ends]:
        restore()
        loop = counting([*changes, *own])
    frame.reached = frame.reached and frame.reached.forgetting(index.name)
    return loop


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
