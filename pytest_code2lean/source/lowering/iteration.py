"""An iterator that is read while other code runs: by a `for` loop, or later, through a variable."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BytesType, IteratorType, ListType
from pytest_code2lean.library.dead_values import is_for_cost, matters
from pytest_code2lean.library.dicts import VIEWS
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.source.lowering.frame import Frame, stored
from pytest_code2lean.source.lowering.routes import route_to
from pytest_code2lean.source.lowering.scope import is_touched

#: These keep no item from one step to the next, so they show a list as it is at each step.
_FORGETFUL = (ops.ENUMERATE, ops.ZIP, ops.STRICT_ZIP, ops.REVERSED, ops.CHAIN)


def steady(frame: Frame, source: ir.Expr, changes: Sequence[ir.Assign], *, live: bool = True) -> ir.Expr:
    """The source of a loop that makes these changes, in a form that can be read again in each iteration.

    A list that is changed and is not followed `live` gets a second name, and so `passes.aliasing` refuses the change.
    """
    touched = [change for change in changes if change.var.name in {var.name for var in ir.free(source)}]
    if not isinstance(source.type, IteratorType):
        return frame.spill(source) if touched or matters(source) else source
    # Python reads a list as it is at each step. That is easy to follow while its length stays the same.
    held = (
        source.value if isinstance(source, ir.Widen) and isinstance(source.value.type, ListType | BytesType) else None
    )
    if isinstance(held, ir.Var) and all(live and change.var == held and _keeps_length(change) for change in touched):
        return source
    if isinstance(held, ir.Field) and live and not matters(held) and (route := route_to(held)):
        items = replace(route, path=(*route.path, 0))
        stay = all(each.var in ir.free(held) and items.survives(each.var.name, each.moves or None) for each in touched)
        # Only a loop that changes the items needs to read them from the list as it is.
        if stay and any(is_touched(items.path, each.moves) for each in touched):
            return source
    if isinstance(source, ir.Map):
        read = {var.name for part in (source.test, source.element) if part for var in ir.free(part)}
        if any(change.var.name in read or change.path is not None or change.keeps_length for change in touched):
            raise Refusal("the loop changes a variable that its generator reads", "make a list of the generator")
        return replace(source, source=steady(frame, source.source, changes))
    live = live and (not isinstance(source, ir.Prim) or source.op in _FORGETFUL)
    rebuilt = ir.rebuild(source, lambda part: steady(frame, part, changes, live=live))
    frame.evaluate(rebuilt)
    return unchecked(rebuilt)


def _keeps_length(change: ir.Assign) -> bool:
    stores_item = isinstance(change.value, ir.Prim) and change.value.op is ops.SET_ITEM
    return change.keeps_length or (change.path is not None and stores_item)


def resizes(items: ir.Expr, body: ir.Block) -> bool:
    """Whether it is a variable that holds a list, whose length a loop with this body may change and go on."""
    if not isinstance(items, ir.Var) or type(items.type) is not ListType or is_for_cost():
        return False
    nodes = list(ir.walk(*body))
    blocks = [body, *(block for node in nodes if isinstance(node, ir.If) for block in (node.then, node.otherwise))]
    last = {id(each) for block in blocks if block and isinstance(block[-1], ir.Break | ir.Return) for each in block}
    changes = [node for node in nodes if isinstance(node, ir.Assign) and node.var.name == items.name]
    in_place = all(change.path is not None for change in changes)
    return in_place and not all(_keeps_length(change) or id(change) in last for change in changes)


def keep(frame: Frame, name: str, items: ir.Expr) -> None:
    """`name = items`. What Python evaluates at once is evaluated here, and the rest where the name is read."""
    if name in frame.body.captured_by(frame.body) or is_for_cost():
        stored(items)
    items = steady(frame, items, [ir.Assign(ir.Var(name, items.type), items)])
    frame.hide(name, Refusal(f"`{name}` is an iterator, and what it reads may have changed", "make it a list"))
    frame.reached = replace(frame.scope, iterators=frame.scope.iterators | {(name, items)})


def can_be_read_again(items: ir.Expr) -> bool:
    """A range, a list in a set's order, or a view of a dict."""
    if not isinstance(items, ir.Prim):
        return False
    is_view = items.op in VIEWS and (isinstance(items.args[0], ir.Var) or not items.type.is_mutable)
    return is_view or items.op.target is range or (items.op is ops.LIST and not items.type.is_mutable)
