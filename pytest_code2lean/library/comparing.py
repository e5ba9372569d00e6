"""Which parts of its operands an operation compares, orders or hashes."""

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import DecimalType, DictType, FloatType, SetType, Type
from pytest_code2lean.library.table import COMPARABLE, KEY, ORDERED


def compared_by(call: ir.Prim) -> Iterator[tuple[Type, ir.Expr, Type]]:
    """`COMPARABLE`, `ORDERED` or `KEY`; an operand; and the type of the part of it that is used so."""
    for pattern, arg in zip(call.row.params, call.args, strict=True):
        yield from ((use, arg, part) for use, part in _matched(pattern, arg.type))
        # A row that compares floats or `Decimal` values is made for its operands, and has no variable for them.
        if pattern.contains(FloatType, DecimalType) and call.op in (ops.EQUAL, ops.UNEQUAL, ops.IN):
            yield COMPARABLE, arg, arg.type
        elif pattern.contains(FloatType) and call.op in ops.BY_KEY.values():
            yield ORDERED, arg, arg.type.item.item


def _matched(pattern: Type, actual: Type) -> Iterator[tuple[Type, Type]]:
    if pattern in (COMPARABLE, ORDERED, KEY):
        yield pattern, actual
    elif isinstance(pattern, SetType | DictType) and actual.args:
        yield KEY, actual.item
    for inner in zip(pattern.args, actual.args, strict=False):
        yield from _matched(*inner)
