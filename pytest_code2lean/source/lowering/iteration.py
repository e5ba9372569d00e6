"""What a `for` loop goes through, as a range of indexes and the item at each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import BytesType, IteratorType, ListType, VarTupleType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.source.lowering.constants import integer, tupled
from pytest_code2lean.source.lowering.frame import Frame

_ZERO, _ONE = integer(0), integer(1)
#: These keep no item from one step to the next, so they show a list as it is at each step.
_FORGETFUL = (ops.ENUMERATE, ops.ZIP, ops.STRICT_ZIP, ops.REVERSED, ops.CHAIN)


@dataclass(frozen=True)
class Indexed:
    start: ir.Expr
    stop: ir.Expr
    item: Callable[[ir.Expr], ir.Expr]

    def from_zero(self) -> Indexed:
        return Indexed(_ZERO, _minus(self.stop, self.start), lambda index: self.item(_plus(self.start, index)))

    @property
    def length(self) -> ir.Expr:
        """A range may stop before it starts."""
        span = _minus(self.stop, self.start)
        return span if _is_natural(span) else apply(ops.MAX, span, _ZERO)


def _is_natural(count: ir.Expr) -> bool:
    match count:
        case ir.Const(value):
            return bool(value >= 0)
        case ir.Prim(op, args) if op is ops.MIN:
            return all(map(_is_natural, args))
    return isinstance(count, ir.Prim) and count.op in (ops.LEN, ops.RANGE_LENGTH)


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


def indexed(source: ir.Expr) -> Indexed:
    match source:
        case ir.Prim(op, (start, stop)) if op is ops.RANGE:
            return Indexed(start, stop, lambda index: index)
        case ir.Prim(op, (start, stop, step)) if op is ops.STEPPED_RANGE:
            return _stepped(start, stop, step)
        case ir.Prim(op, (inner, first)) if op is ops.ENUMERATE:
            counted = indexed(inner).from_zero()
            return replace(counted, item=lambda index: tupled([_plus(first, index), counted.item(index)]))
        case ir.Prim(op, (left, right)) if op in (ops.ZIP, ops.STRICT_ZIP):
            a, b = indexed(left).from_zero(), indexed(right).from_zero()
            return Indexed(_ZERO, apply(ops.MIN, a.stop, b.stop), lambda k: tupled([a.item(k), b.item(k)]))
        case ir.Prim(op, (inner,)) if op is ops.REVERSED:
            forward = indexed(inner)
            last = _minus(forward.stop, _ONE)
            return replace(forward.from_zero(), item=lambda index: forward.item(_minus(last, index)))
        case ir.Prim(op, (text,)) if op is ops.ITER and text.type == types.STR:
            sequence = text
        case ir.Widen(value) if isinstance(value.type, ListType | VarTupleType | BytesType):
            sequence = value
        case _:
            sequence = apply(ops.LIST, source)
    return Indexed(
        _ZERO,
        widen(apply(ops.LEN, sequence), types.INT),
        lambda index: widen(unchecked(apply(ops.ITEM, sequence, index)), source.type.item),
    )


def _stepped(start: ir.Expr, stop: ir.Expr, step: ir.Expr) -> Indexed:
    if not isinstance(step, ir.Const) or step == _ZERO:
        count = unchecked(apply(ops.RANGE_LENGTH, start, stop, step))
        return Indexed(_ZERO, count, lambda index: _plus(start, apply(ops.MULTIPLY, index, step)))
    size, move = integer(abs(step.value)), _plus if step.value > 0 else _minus
    span = _minus(stop, start) if step.value > 0 else _minus(start, stop)
    if size == _ONE:
        return Indexed(_ZERO, span, lambda index: move(start, index))
    count = apply(ops.FLOOR_DIVIDE, _plus(span, _minus(size, _ONE)), size)
    return Indexed(_ZERO, count, lambda index: move(start, apply(ops.MULTIPLY, size, index)))


def _plus(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return b if a == _ZERO else apply(ops.ADD, a, b)


def _minus(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return a if b == _ZERO else apply(ops.SUBTRACT, a, b)
