"""Values near a given one: simpler ones for shrinking, and slightly wrong ones for testing a contract."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling.values import COLLECTIONS, Args, collect, item_type, items_of, simplest

_Vary = Callable[[Any, Type], Iterator[Any]]
_LETTERS = b"ab"


def nearby(value: Any, type_: Type) -> Iterator[Any]:
    """Off by one, constant, reversed, an item dropped, doubled or changed. Some may equal `value`."""
    match type_.kind:
        case "int" if type_.is_enum:
            yield from range(len(type_.fields))
        case "int":
            yield from (value + 1, value - 1, 0, -value, value + 2, value * 2, value // 2)
        case "bool":
            yield not value
        case "optional":
            yield simplest(type_.item) if value is None else None
            yield from nearby(simplest(type_.item) if value is None else value, type_.item)
        case "tuple":
            yield from map(tuple, _one_changed(list(value), list(enumerate(type_.args)), nearby))
            if len(set(type_.args)) == 1:
                yield value[::-1]
        case kind if kind in COLLECTIONS:
            items, inner = items_of(value), item_type(type_)
            middle, extra = len(items) // 2, _LETTERS[0] if kind == "str" else simplest(inner)
            edits = [items[::-1], items[1:], items[:-1], items + items[-1:], [*items, extra], [], [extra, *items]]
            edits += [items[:1] + items, items[:middle] + items[middle + 1 :], items[1::-1] + items[2:]]
            edits += [items[:1] + items[:-1], items[1:] + items[-1:]]
            edits += _one_changed(items, [(at, inner) for at in sorted({0, middle, len(items) - 1}) if items], nearby)
            yield from (collect(edit, type_) for edit in edits)


def simpler(value: Any, type_: Type) -> Iterator[Any]:
    """Boldest first. Each is strictly simpler, so shrinking ends."""
    match type_.kind:
        case "int" if value:
            sign, whole = (1 if value > 0 else -1), abs(value)
            steps = [whole - (whole >> shift) for shift in range(1, min(whole.bit_length(), 16))]
            less = [n for n in dict.fromkeys([0, 1, 2, whole >> 32, whole >> 8, *steps, whole - 1]) if n < whole]
            yield from (sign * n for n in less)
            if value < 0:
                yield whole
        case "bool" if value:
            yield False
        case "optional" if value is not None:
            yield None
            yield from simpler(value, type_.item)
        case "tuple":
            yield from map(tuple, _one_changed(list(value), list(enumerate(type_.args)), simpler))
        case kind if kind in COLLECTIONS and value:
            items = items_of(value)
            edits = [items[:start] + items[stop:] for start, stop in _spans(len(items))]
            places = [(at, item_type(type_)) for at in range(min(len(items), 16))]
            edits += _one_changed(items, places, _plainer_letter if kind == "str" else simpler)
            yield from (collect(edit, type_) for edit in edits)


def simpler_arguments(args: Args, type_: Type) -> Iterator[Args]:
    """Arguments also shrink together, since a failure may need their lengths or values to stay equal."""
    sequences = [at for at, arg in enumerate(args) if isinstance(arg, list | str | bytes) and arg]
    if len(sequences) > 1:
        for start, stop in _spans(min(len(args[at]) for at in sequences)):
            yield tuple(arg[:start] + arg[stop:] if at in sequences else arg for at, arg in enumerate(args))
    pairs = list(zip(args, type_.args, strict=True))
    for at, pair in enumerate(pairs):
        if pair in pairs[at + 1 :]:
            yield from (tuple(new if other == pair else other[0] for other in pairs) for new in simpler(*pair))
    yield from simpler(args, type_)


def _spans(length: int) -> Iterator[tuple[int, int]]:
    width = length
    while width:
        yield from ((start, start + width) for start in range(0, length, width)[:16])
        width //= 2


def _plainer_letter(code: int, _: Type) -> Iterator[int]:
    yield from _LETTERS[: _LETTERS.index(code)] if code in list(_LETTERS) else _LETTERS


def _one_changed(items: list[Any], places: list[tuple[int, Type]], vary: _Vary) -> Iterator[list[Any]]:
    for at, type_ in places:
        yield from ([*items[:at], new, *items[at + 1 :]] for new in vary(items[at], type_))
