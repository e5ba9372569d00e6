"""What the families that hold any number of items have in common."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.families import Family, T, each_changed, family
from pytest_code2lean.library.table import row

#: In nodes of Lean's tree.
_LONGEST_LITERAL, _PIECE = 1025, 250
_MOST_SHRUNK = 16
SEQUENCE_SPOILERS = ("({})[1:]", "({})[::-1]", "({}) * 2")


class Holder(Family[T]):
    """Its Lean values have any number of items of one type."""

    @property
    def item_type(self) -> Type:
        return self.type.item

    def items_in_lean(self, value: lean.Term) -> lean.Term:
        return value

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        item = lean.Local(f"item'{depth}")
        return (lean.OverItems(True, item, value, fact) for fact in family(self.item_type).facts(item, depth + 1))

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        items, inner, item = self.items_in_lean(value), family(self.item_type), lean.Local(f"part'{depth}")
        each = lean.fun(lean.Parameter(item, inner.lean_type()), inner.integers(item, depth + 1))
        return written("Py.len {0} :: List.flatMap {1} {0}", items, each)


class Collection(Holder[T]):
    """It is a list in Lean."""

    #: The class of its plain data.
    plain: ClassVar[builtins.type]

    @property
    def accepted(self) -> tuple[builtins.type, ...]:
        """The classes whose instances can be copied into plain data."""
        return self.annotations or (self.plain,)

    def collect(self, items: Iterable[Any]) -> Any:
        """The inverse of `items_of`."""
        return self.plain(items)

    def embodied(self, value: Any) -> Any:
        """Plain data as the user's code gets it."""
        return value

    def lean_type(self) -> lean.Term:
        return lean.apply("List", family(self.item_type).lean_type())

    def literal(self, value: Any) -> lean.Term:
        return listed(map(family(self.item_type).literal, items_of(value)), self.type)

    def encode(self, value: Any) -> Any:
        return list(map(family(self.item_type).encode, items_of(value)))

    def decode(self, data: Any) -> Any:
        return self.collect(map(family(self.item_type).decode, data))

    def simplest(self) -> Any:
        return self.collect(())

    def simplest_item(self) -> Any:
        return family(self.item_type).simplest()

    def simpler_items(self, item: Any) -> Iterable[Any]:
        return family(self.item_type).simpler(item)

    def nearby(self, value: Any) -> Iterator[Any]:
        """Reversed, or with an item dropped, added, doubled, moved or changed."""
        items, inner, extra = items_of(value), family(self.item_type), self.simplest_item()
        middle = len(items) // 2
        edits = [items[::-1], items[1:], items[:-1], items + items[-1:], [*items, extra], [], [extra, *items]]
        edits += [items[:1] + items, items[:middle] + items[middle + 1 :], items[1::-1] + items[2:]]
        edits += [items[:1] + items[:-1], items[1:] + items[-1:]]
        places = sorted({0, middle, len(items) - 1}) if items else []
        return map(self.collect, [*edits, *each_changed(items, places, lambda at: inner.nearby(items[at]))])

    def simpler(self, value: Any) -> Iterator[Any]:
        items = items_of(value)
        yield from (self.collect(items[:start] + items[stop:]) for start, stop in spans(len(items)))
        places = range(min(len(items), _MOST_SHRUNK))
        yield from map(self.collect, each_changed(items, places, lambda at: self.simpler_items(items[at])))


def is_collection(type_: Type) -> bool:
    return isinstance(family(type_), Collection)


def collection(type_: Type) -> Collection[Any]:
    found = family(type_)
    assert isinstance(found, Collection)
    return found


def spans(length: int) -> Iterator[tuple[int, int]]:
    """Parts to drop from a collection, longest first."""
    width = length
    while width:
        yield from ((start, start + width) for start in range(0, length, width)[:_MOST_SHRUNK])
        width //= 2


def item_type(type_: Type) -> Type:
    """Text and bytes hold numbers, and a dict holds pairs."""
    holder = family(type_)
    assert isinstance(holder, Holder)
    return holder.item_type


def items_of(value: Any) -> list[Any]:
    """The items of a collection. A set's are in ascending order, which no hash seed changes."""
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, str):
        return list(map(ord, value))
    if isinstance(value, set):
        return sorted(value, key=_rank)
    return list(value.items() if isinstance(value, dict) else value)


def _rank(value: Any) -> tuple[Any, ...]:
    return () if value is None else (tuple(map(_rank, value)) if isinstance(value, tuple) else value,)


def listed(items: Iterable[lean.Term], type_: Type) -> lean.Term:
    """The items of a value of this type. A long literal is written in pieces."""
    whole = lean.Items("[]", tuple(items))
    nodes = list(lean.walk(whole, into_pieces=False))
    if len(nodes) <= _LONGEST_LITERAL or len(whole.items) < 2 or any(isinstance(node, lean.Local) for node in nodes):
        return whole
    width, of = max(1, len(whole.items) * _PIECE // len(nodes)), family(type_).lean_type()
    parts = (lean.Items("[]", whole.items[at : at + width]) for at in range(0, len(whole.items), width))
    return lean.apply("List.flatten", lean.Items("[]", tuple(lean.Piece(part, of) for part in parts)))


def sized(container: Type) -> None:
    """Add the rows that every collection has."""
    row(ops.BOOL, [container], types.BOOL, "{0} ≠ []")
    row(ops.LEN, [container], types.INT, "Py.len {0}")
