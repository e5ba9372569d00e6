"""An iterator as a range of indexes and the item at each, so that every loop over one can count."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import BytesType, ListType, VarTupleType
from pytest_code2lean.library.fitting import widen
from pytest_code2lean.library.matching import apply, unchecked

_ZERO, _ONE = ir.Const(0, types.INT), ir.Const(1, types.INT)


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


def indexed(source: ir.Expr) -> Indexed:
    match source:
        case ir.Prim(op, (start, stop)) if op is ops.RANGE:
            return Indexed(start, stop, lambda index: index)
        case ir.Prim(op, (start, stop, step)) if op is ops.STEPPED_RANGE:
            return _stepped(start, stop, step)
        case ir.Prim(op, (inner, first)) if op is ops.ENUMERATE:
            counted = indexed(inner).from_zero()
            return replace(counted, item=lambda index: _pair(_plus(first, index), counted.item(index)))
        case ir.Prim(op, (left, right)) if op in (ops.ZIP, ops.STRICT_ZIP):
            a, b = indexed(left).from_zero(), indexed(right).from_zero()
            return Indexed(_ZERO, apply(ops.MIN, a.stop, b.stop), lambda k: _pair(a.item(k), b.item(k)))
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
    size, move = ir.Const(abs(step.value), types.INT), _plus if step.value > 0 else _minus
    span = _minus(stop, start) if step.value > 0 else _minus(start, stop)
    if size == _ONE:
        return Indexed(_ZERO, span, lambda index: move(start, index))
    count = apply(ops.FLOOR_DIVIDE, _plus(span, _minus(size, _ONE)), size)
    return Indexed(_ZERO, count, lambda index: move(start, apply(ops.MULTIPLY, size, index)))


def _plus(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return b if a == _ZERO else apply(ops.ADD, a, b)


def _minus(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return a if b == _ZERO else apply(ops.SUBTRACT, a, b)


def _pair(a: ir.Expr, b: ir.Expr) -> ir.Expr:
    return ir.Display((a, b), types.tuple_of(a.type, b.type))
