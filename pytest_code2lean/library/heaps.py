"""`heapq`, on a list whose items are compared by plain values.

In `(due, number, job)` Python reaches `job` only if the rest ties. It then raises, or finds the two to be one object.
So such a tie is outside the model, and the theorem has to rule it out.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template, written
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import NONE, Type
from pytest_code2lean.library.matching import apply
from pytest_code2lean.library.table import ORDERED
from pytest_code2lean.library.tuples import product

_ITEM, _OTHER = lean.Local("entry'"), lean.Local("other'")
OPERATIONS = {
    name: ops.declare(name, f"heapq.{name}({operands})", module="heapq", target=name)
    for name, operands in (("heappush", "{0}, {1}"), ("heappop", "{0}"), ("heapify", "{0}"))
}


@dataclass(frozen=True, order=True)
class _Entry:
    key: Any
    item: Any = field(compare=False)


@dataclass(frozen=True)
class _Order:
    item: Type
    #: The positions of the fields that are compared. None if the whole item is.
    fields: tuple[int, ...] | None
    #: On a tie Python goes on to the other fields.
    goes_on: bool = False

    def key(self, item: lean.Term) -> lean.Term:
        return item if self.fields is None else lean.tupled(product(self.item).field(item, at) for at in self.fields)

    def run(self, name: str, heap: list[Any], *items: Any) -> Any:
        entries, added = ([_Entry(self._key(item), item) for item in each] for each in (heap, items))
        compared = [entry.key for entry in entries]
        is_tie = added[0].key in compared if added else any(a == b for a, b in itertools.combinations(compared, 2))
        if self.goes_on and is_tie:
            raise NotModelled
        least = vars(heapq)[name](entries, *added)
        heap[:] = [entry.item for entry in entries]
        return least and least.item

    def _key(self, item: Any) -> Any:
        return item if self.fields is None else tuple(item[at] for at in self.fields)


def on_heap(name: str, args: Sequence[ir.Expr], compared: Callable[[Type], Sequence[int] | None]) -> ir.Prim | None:
    """`compared` gives the fields by which a record is ordered, if those are not all."""
    typed = apply(ops.APPEND if args[1:] else ops.POP_LAST, *args)
    if not isinstance(typed, ir.Prim) or len(args) != 1 + (name == "heappush"):
        return None
    order = _order(typed.args[0].type.item, compared)
    row = order and _row(name, order)
    return ir.Prim(row, typed.args, typed.type if name == "heappop" else NONE) if row else None


def _order(item: Type, compared: Callable[[Type], Sequence[int] | None]) -> _Order | None:
    if not item.lacks("order"):
        return _Order(item, None)
    if type(item) is types.TupleType:
        first = tuple(itertools.takewhile(lambda at: not item.args[at].lacks("order"), range(len(item.args))))
        return _Order(item, first, goes_on=True) if first else None
    fields = compared(item)
    return _Order(item, tuple(fields)) if fields and not any(item.args[at].lacks("order") for at in fields) else None


def _row(name: str, order: _Order) -> Row:
    heap, item = lean.Slot(0), lean.Slot(1)
    key = lean.fun(lean.Parameter(_ITEM), order.key(_ITEM))
    guards: list[tuple[type[BaseException], lean.Term]] = [(IndexError, template("{0} ≠ []"))] * (name == "heappop")
    if name == "heappush":
        becomes = lean.apply("Py.heapPush", key, heap, item)
        apart: lean.Term = lean.OverItems(True, _OTHER, heap, written("{0} ≠ {1}", order.key(_OTHER), order.key(item)))
    else:
        becomes = lean.apply("Py.heapRest" if name == "heappop" else "Py.heapify", key, heap)
        apart = written("List.Nodup (List.map {0} {1})", key, heap)
    guards += [(NotModelled, apart)] * order.goes_on
    params = (types.list_of(ORDERED), ORDERED)[: 1 + (name == "heappush")]
    result, value = (ORDERED, "Py.get {0} 0") if name == "heappop" else (NONE, "()")
    row = Row(OPERATIONS[name], params, result, template(value), tuple(guards), meaning=lambda *a: order.run(name, *a))
    return replace(row, update=replace(row, result=params[0], lean=becomes, is_update=True))
