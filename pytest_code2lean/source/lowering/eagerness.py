"""The model makes all the items of an iterator at once, and Python each when it is asked for.

The two agree if making them raises nothing, and what they are made from stays as it is while they are read. An
exception is therefore outside the model, and the iterator goes on mentioning its inputs, so that whatever refuses a
change under a generator expression refuses one under this too.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import effects, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import IteratorType, UnorderedListType, UnorderedType
from pytest_code2lean.library import apply
from pytest_code2lean.library.dead_values import is_for_cost
from pytest_code2lean.library.matching import iterate
from pytest_code2lean.source.lowering.context import Callee
from pytest_code2lean.source.lowering.frame import REFUSED, Frame


def outside(expr: ir.Expr) -> ir.Expr:
    """With NotModelled for whatever its operations raise."""
    expr = ir.rebuild(expr, outside)
    if isinstance(expr, ir.Prim) and expr.row.raises:
        return replace(expr, row=replace(expr.row, raises=tuple((NotModelled, when) for _, when in expr.row.raises)))
    return expr


def has_calls(*exprs: ir.Expr) -> bool:
    """Of functions that may fail."""
    return any(isinstance(node, ir.Call) and not node.total for node in ir.walk(*exprs))


def unfailing(frame: Frame, items: ir.Expr) -> ir.Expr:
    """An iterator that can be read in part, or between other steps."""
    if not effects.fails_lazily(items):
        return items
    if isinstance(items.type, UnorderedType) or is_for_cost():
        raise effects.lazy_refusal()
    return at_once(frame, apply(ops.LIST, items), [items])


def at_once(frame: Frame, items: ir.Expr, inputs: Iterable[ir.Expr]) -> ir.Expr:
    """The iterator over a list, whose items Python makes one by one from these inputs."""
    callees = frame.program.reached(items)
    if callees is None or set(effects.raised(*callees)) - {NotModelled}:
        items = unless_raising(frame, items)
    return reading(frame, outside(items), inputs)


def reading(frame: Frame, items: ir.Expr, inputs: Iterable[ir.Expr]) -> ir.Expr:
    """The same, where whatever making the list raises, Python raises as it makes the iterator."""
    source = iterate(items)
    read = sorted({var for each in inputs for var in ir.free(each)}, key=lambda var: var.name)
    var = ir.Var(f"item'{frame.count('bound')}", source.type.item)
    return ir.Map(var, source, None, mentioning(var, read), source.type)


def for_later(frame: Frame, node: ast.expr) -> ir.Expr:
    """An expression that may be an iterator, to be read while other statements run.

    Types settle a test such as `best is None`, which leaves no trace of a variable that Python reads for each item.
    """
    first = len(frame.inner_reads)
    value = frame.expr(node)
    if not isinstance(value.type, IteratorType) or isinstance(value.type, UnorderedListType):
        return value
    read = frame.inner_reads[first:]
    for name in read:
        if name in dict(frame.scope.iterators) and not frame.body.keeps(name):
            what = f"this reads the iterator `{name}` for each item, and that name is assigned more than once"
            with frame.at(node):
                raise Refusal(what, "give each its own variable")
    # The source of a generator is evaluated at once. In a comprehension, `inner_reads` cannot tell it from the rest.
    later = [replace(each, source=REFUSED) for each in ir.walk(value) if isinstance(each, ir.Binder)]
    shown = {var for each in ([value] if frame.in_inner_scope else later) for var in ir.free(each)}
    if not (lost := [var for var in frame.scope.listed() if var.name in read and var not in shown]):
        return value
    if isinstance(value, ir.Map):
        return replace(value, element=mentioning(value.element, lost))
    return reading(frame, unfailing(frame, value), lost)


def mentioning(value: ir.Expr, variables: Sequence[ir.Var]) -> ir.Expr:
    together = ir.Display((value, *variables), types.tuple_of(value.type, *(var.type for var in variables)))
    return ir.Field(together, 0, value.type) if variables else value


def unless_raising(frame: Frame, value: ir.Expr) -> ir.Var:
    before = frame.scope
    with frame.branch(before) as body:
        result = frame.spill(value)
    frame.reached = body.scope
    handler = ir.Handler((Exception,), (ir.Raise(NotModelled, line=frame.line),))
    frame.emit(ir.Try(body.block, (handler,), (), before.listed(), frame.scope.listed(), frame.scope.listed()))
    return result


def is_endless(frame: Frame, generator: Callee) -> bool:
    """Whether it has a `while True` with no way out. Its caller stops it, and the model would not."""
    callees = frame.program.reached(ir.Call(generator.name, (), generator.returns)) or ()
    return any(
        isinstance(node, ir.Loop)
        and node.control == ir.Const(True, types.BOOL)
        and node.after is None
        and not any(isinstance(part, ir.Return) for part in ir.walk(node))
        for node in ir.walk(*callees)
    )
