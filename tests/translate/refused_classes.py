"""Each function is refused at exactly the lines that end in a comment, with a message that holds its words."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntFlag
from typing import TypedDict, TypeVar

from pytest_code2lean import lean_verified

T = TypeVar("T")


@dataclass
class Cell:
    n: int = 0
    below: list["Cell"] = field(default_factory=list)


@dataclass
class Item:
    n: int = 0


@dataclass
class Shelf:
    items: list[Item]
    best: Item


@lean_verified
def kept_and_then_changed(shelf: Shelf, n: int) -> None:
    shelf.best = shelf.items[0]
    shelf.best.n = n  # several places


@lean_verified
def changed_after_the_items_moved(shelf: Shelf) -> None:
    first = shelf.items[0]
    shelf.items.reverse()
    first.n += 1  # another name


@lean_verified
def changed_through_a_shallow_copy(shelf: Shelf) -> None:
    other = copy.copy(shelf)
    other.best.n = 1  # may change the argument


@lean_verified
def two_items_that_may_be_one(shelf: Shelf, at: int) -> None:
    pour(shelf.items[0], shelf.items[at])  # helps to pick another


def pour(source: Item, target: Item) -> None:
    target.n += source.n
    source.n = 0


@lean_verified
def taken_out_under_two_names(shelf: Shelf) -> int:
    last = shelf.items[-1]
    shelf.items.pop().n += 1  # another name
    return last.n


@lean_verified
def further_down_a_tree(root: Cell) -> None:
    root.below[0].below.append(Cell())  # its own class


@lean_verified
def emptied_while_its_values_change(table: dict[str, Item]) -> None:
    for item in table.values():  # that container itself
        item.n += 1
        table.pop("a", None)


class Early:
    def __init__(self, n: int) -> None:  # before it is set
        self.twice = self._doubled()
        self.n = n

    def _doubled(self) -> int:
        return 2 * self.n


@lean_verified
def read_before_it_is_set(n: int) -> int:
    return Early(n).twice


@lean_verified
def grown_under_an_iterator(xs: list[int]) -> int:
    items = iter(xs)
    xs.append(1)  # another name
    return next(items, 0)


@lean_verified
def truth_of_anything(value: T) -> bool:
    return bool(value)  # has no model


@lean_verified
def until_it_repeats(step: Callable[[int], int], n: int) -> int:
    while step(n) != step(n + 1):  # unknown function
        n += 1
    return n


class Row(TypedDict):
    name: str
    size: int


@lean_verified
def order_of_keys(row: Row) -> list[str]:
    return list(row)  # has no model


class Bits(IntFlag):
    HIGH = 2


@lean_verified
def unnamed_bits(bits: Bits) -> bool:  # bits that have no name
    return True


@dataclass
class Link:
    n: int
    rest: "Link | None" = None


@lean_verified
def ring(n: int) -> Link:
    link = Link(n)
    link.rest = link  # hold itself
    return link


@lean_verified
def key_from_another_part(items: list[Item]) -> int:
    first = items[0]
    other = items[first.n]
    items[0].n = 0  # another name
    return other.n


@lean_verified
def picked_and_removed(items: list[Item]) -> None:
    for item in [item for item in items if item.n]:  # that container itself
        item.n = 0
        items.pop()


@lean_verified
def picked_before_the_items_moved(items: list[Item]) -> None:
    some = [item for item in items if item.n]
    items.reverse()
    some[0].n = 0  # may change the argument


def kept_as_best(shelf: Shelf) -> Item:
    item = Item()
    shelf.best = item
    return item


@lean_verified
def result_changed_through_its_owner(shelf: Shelf) -> int:
    item = kept_as_best(shelf)
    shelf.best.n = 1  # another name
    return item.n


@lean_verified
def picked_and_then_shortened(items: list[Item]) -> None:
    some = [item for item in items if item.n > 0]
    if some[0].n > 2:
        some.pop(0)
    some[0].n = 8  # may change the argument


@lean_verified
def picked_and_shortened_under_another_name(items: list[Item]) -> None:
    some = [item for item in items if item.n > 0]
    same = some
    same.pop()  # another name
    for item in some:
        item.n = 9


def put(items: list[Item], item: Item) -> None:
    items.append(item)


@lean_verified
def one_field_put_in_another(shelf: Shelf) -> int:
    put(shelf.items, shelf.best)
    shelf.items[-1].n = 5  # several places
    return shelf.best.n
