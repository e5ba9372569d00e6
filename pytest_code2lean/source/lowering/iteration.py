"""What a `for` loop goes through, while its body changes things."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BytesType, IteratorType, ListType
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.source.lowering.frame import Frame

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
    if isinstance(source, ir.Map):
        read = {var.name for part in (source.test, source.element) if part for var in ir.free(part)}
        if any(change.var.name in read or change.path is not None for change in touched):
            raise Refusal("the loop changes a variable that its generator reads", "make a list of the generator")
        return replace(source, source=steady(frame, source.source, changes))
    live = live and (not isinstance(source, ir.Prim) or source.op in _FORGETFUL)
    rebuilt = ir.rebuild(source, lambda part: steady(frame, part, changes, live=live))
    frame.evaluate(rebuilt)
    return unchecked(rebuilt)


def _keeps_length(change: ir.Assign) -> bool:
    stores_item = isinstance(change.value, ir.Prim) and change.value.op is ops.SET_ITEM
    return change.path is not None and stores_item
