"""Iterators that are read in part: by `next`, by `islice`, or by a loop that leaves early."""

from __future__ import annotations

import ast
import functools
import itertools
import sys
from collections.abc import Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import INT, NONE, BytesType, ListType, StrType, VarTupleType
from pytest_code2lean.library import apply
from pytest_code2lean.library.counts import COUNT
from pytest_code2lean.library.cursors import CursorType
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.matching import iterate, unchecked
from pytest_code2lean.source.lowering import changes, eagerness
from pytest_code2lean.source.lowering.conditions import TRUE, branch_on, choose, compare, is_none, negation
from pytest_code2lean.source.lowering.constants import integer, listed, static
from pytest_code2lean.source.lowering.exceptions import exhaustion, guarded
from pytest_code2lean.source.lowering.frame import Computed, Frame, Performed, stored
from pytest_code2lean.source.lowering.routes import settled


def _calls(frame: Frame, node: ast.expr, function: Any) -> bool:
    return (
        isinstance(node, ast.Call)
        and not node.keywords
        and bool((found := static(frame, node.func)) and found.value is function)
    )


def is_read_in_part(frame: Frame, name: str) -> bool:
    """Whether the function gives the variable to `next` or `islice`."""
    calls = (node for node in frame.body.nodes if isinstance(node, ast.Call) and node.args)
    given = (call for call in calls if isinstance(call.args[0], ast.Name) and call.args[0].id == name)
    return any(ast.unparse(call.func).rpartition(".")[2] in ("next", "islice") for call in given)


def opened(frame: Frame, node: ast.expr) -> ir.Expr:
    """The expression, as a cursor if it is `iter` of a sequence."""
    if not (isinstance(node, ast.Call) and _calls(frame, node, iter) and len(node.args) == 1) or is_for_cost():
        return eagerness.for_later(frame, node)
    items = frame.expr(node.args[0])
    if isinstance(items.type, CursorType):
        return items
    if isinstance(items, ir.Prim) and items.op.target is range:
        items = apply(ops.LIST, items)
    if not isinstance(items.type, ListType | VarTupleType | StrType | BytesType):
        return frame.call(node.func, items)
    if items.type.is_abstract:
        items = ir.Widen(items, items.type.unviewed)
    return ir.Display((items, integer(0)), CursorType((items.type, INT)))


def _parts(cursor: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    return ir.Field(cursor, 0, cursor.type.item), ir.Field(cursor, 1, INT)


def has_more(cursor: ir.Expr) -> ir.Expr:
    items, position = _parts(cursor)
    return apply(ops.LESS, position, apply(ops.LEN, items))


def advance(frame: Frame, cursor: ir.Expr) -> ir.Expr:
    """The next item, which is known to be there."""
    items, position = _parts(cursor)
    item = frame.spill(unchecked(apply(ops.ITEM, items, position)))
    changes.store_field(frame, cursor, 1, apply(ops.ADD, position, integer(1)), "")
    return item


def _next(frame: Frame, node: ast.Call, cursor: ir.Expr, default: Sequence[ir.Expr]) -> ir.Expr:
    if default:
        given = frame.spill(default[0]) if matters(default[0]) else default[0]
        return choose(frame, has_more(cursor), lambda: advance(frame, cursor), lambda: given)
    # It leaves a generator expression as a RuntimeError.
    generators = (each for each in frame.body.nodes if isinstance(each, ast.GeneratorExp))
    error = NotModelled if any(node in ast.walk(each) for each in generators) else exhaustion(frame)
    branch_on(frame, negation(has_more(cursor)), lambda: frame.leave(ir.Raise(error)), lambda: None)
    return advance(frame, cursor)


def _taken(frame: Frame, cursor: ir.Expr, count: ir.Expr) -> ir.Expr:
    """A list of up to `count` more items. With None, of all that are left."""
    items, position = _parts(cursor)
    end, count = apply(ops.LEN, items), _checked(frame, count)
    stop = frame.spill(
        choose(
            frame,
            is_none(count),
            lambda: end,
            lambda: apply(ops.MIN, apply(ops.ADD, position, frame.narrowed(count)), end),
        )
    )
    taken = frame.spill(apply(ops.LIST, apply(ops.SLICE, items, position, stop)))
    changes.store_field(frame, cursor, 1, stop, "")
    return taken


def _checked(frame: Frame, count: ir.Expr) -> ir.Expr:
    if types.without_none(count.type) not in (INT, types.NEVER):
        raise Refusal(f"`islice` has no model for {count.type}")
    count = frame.spill(count) if matters(count) else count

    def is_wrong() -> ir.Expr:
        number = frame.narrowed(count)
        return ir.Logic(False, apply(ops.LESS, number, integer(0)), apply(ops.GREATER, number, integer(sys.maxsize)))

    wrong = choose(frame, is_none(count), lambda: negation(TRUE), is_wrong)
    branch_on(frame, wrong, lambda: frame.leave(ir.Raise(ValueError)), lambda: None)
    return count


def call(frame: Frame, node: ast.Call, function: Any, args: Sequence[ir.Expr]) -> ir.Expr | None:
    """None unless it is a builtin that reads some or all of an iterator."""
    if (
        function is itertools.islice
        and len(args) == 2
        and not isinstance(args[0].type, CursorType)
        and not is_for_cost()
    ):
        items = eagerness.unfailing(frame, iterate(args[0]))
        frame.evaluate(items)
        prefix = apply(
            ops.STEPPED_SLICE, stored(apply(ops.LIST, items)), integer(0), _checked(frame, args[1]), integer(1)
        )
        return eagerness.reading(frame, prefix, args[:1])
    if function is next and [arg.type for arg in args] == [COUNT]:
        number = frame.spill(ir.Field(counter := changes.place(frame, args[0]), 0, INT))
        changes.store_field(frame, settled(counter), 0, apply(ops.ADD, number, integer(1)), "")
        return number
    if not (args and isinstance(args[0].type, CursorType)):
        return None
    if function is next and len(args) <= 2:
        return _next(frame, node, changes.place(frame, args[0]), args[1:])
    if function is itertools.islice and len(args) == 2 and node in frame.drained:
        return _taken(frame, changes.place(frame, args[0]), args[1])
    if node.args[0] in frame.drained and not isinstance(node.func, ast.Attribute):
        return frame.call(node.func, _taken(frame, changes.place(frame, args[0]), ir.Const(None, NONE)), *args[1:])
    return None


def until_sentinel(frame: Frame, node: ast.Call) -> ir.Expr | None:
    """`iter(functools.partial(f, …), sentinel)`. The model makes all the calls at once, so they may change nothing but
    an iterator that was made for them."""
    made, sentinel = node.args
    if not (isinstance(made, ast.Call) and _calls(frame, made, functools.partial) and made.args) or is_for_cost():
        return None
    given = [frame.spill(stored(opened(frame, arg))) for arg in made.args[1:]]
    end, items, start = frame.spill(stored(frame.expr(sentinel))), frame.spill(listed([])), len(frame.out)
    outer = [var for var in frame.scope.listed() if var not in (end, items)]

    def step() -> None:
        item = frame.spill(stored(frame.call(made.args[0], *(frame.read(var.name) for var in given))))
        stop = functools.partial(frame.run, [ast.copy_location(ast.Break(), node)])
        branch_on(frame, compare(frame, ast.Eq(), item, end), stop, lambda: None)
        changes.change(frame, ops.APPEND, frame.read(items.name), item)

    loop = ast.copy_location(ast.While(Computed(node, lambda: TRUE), [Performed(node, step)], []), node)
    guarded(frame, [loop], {Exception: lambda: frame.leave(ir.Raise(NotModelled))})
    own = {
        var.name
        for var, arg in zip(given, made.args[1:], strict=True)
        if isinstance(var.type, CursorType) and _calls(frame, arg, iter)
    }
    if {var.name for var in outer} & (ir.assigned(*frame.out[start:]) - own):
        raise Refusal("each item of this iterator changes something", "write the loop out")
    read = {part.name for part in ir.walk(*frame.out[start:]) if isinstance(part, ir.Var)}
    inputs = [var for var in outer if var.name in read and (var.type.is_mutable or var not in given)]
    return eagerness.reading(frame, frame.read(items.name), inputs)
