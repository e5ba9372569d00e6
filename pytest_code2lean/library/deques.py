"""A `deque` with no `maxlen`. It is held as a list."""

import collections
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import ListType
from pytest_code2lean.library.sequences import Lists


class DequeType(ListType, written="deque", view=True): ...


#: `ops.POP` stands for `popleft`.
_AS_A_LIST = (
    *(ops.LEN, ops.BOOL, ops.IN, ops.ITEM, ops.SET_ITEM, ops.DELETE_ITEM, ops.COUNT, ops.INDEX, ops.COPY, ops.CLEAR),
    *(ops.APPEND, ops.EXTEND, ops.ADD_IN_PLACE, ops.INSERT, ops.POP_LAST, ops.POP),
    *(ops.method("reverse", 0), ops.method("remove", 1)),
)


class Deques(Lists, of=DequeType, annotations=[collections.deque]):
    @property
    def accepted(self) -> tuple[type, ...]:
        return list, collections.deque

    def embodied(self, value: list[Any]) -> collections.deque[Any]:
        return collections.deque(value)

    def shares(self, row: Row, slot: int) -> bool:
        return row.op in _AS_A_LIST


def as_deque(items: ir.Expr) -> ir.Expr:
    """Of a new list."""
    return ir.Widen(items, DequeType(items.type.args))
