"""Inputs of ordinary size that go as deep, or make integers as long, as any can."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.types import (
    BytesType,
    EnumType,
    IntType,
    ListType,
    OptionalType,
    ProductType,
    SetType,
    StrType,
    Type,
    VarTupleType,
)
from pytest_code2lean.library.containers import is_collection, item_type, items_of
from pytest_code2lean.sampling.forms import parts, replaced
from pytest_code2lean.sampling.values import Args, collect, scalars, simplest

#: An ordinary argument has integers of 64 bits, and so many items or characters.
LARGEST, LONGEST = 2**63 - 1, 10_000
_PLACES = 6


def is_ordinary(args: Args) -> bool:
    def length(part: Any) -> int:
        return len(part) if isinstance(part, str | bytes) else 1

    fits = all(-LARGEST - 1 <= part <= LARGEST for part in scalars(args) if isinstance(part, int))
    return fits and all(sum(map(length, scalars(arg))) <= LONGEST for arg in args)


def stretched(args: Args, type_: Type, size: int) -> Iterator[Args]:
    """With one part at a time brought to this size, and then with every argument at once."""
    places = [(path, value, inner) for path, value, inner in parts(args, type_) if path and not any(path[2:])]
    for path, value, inner in sorted(places, key=lambda place: len(place[0]))[:_PLACES]:
        yield from (replaced(args, path, larger) for larger in _larger(value, inner, size))
    if len(args) > 1:
        choices = [list(_larger(arg, inner, size)) or [arg] for arg, inner in zip(args, type_.args, strict=True)]
        for turn in range(max(map(len, choices))):
            together = tuple(each[turn % len(each)] for each in choices)
            # A position in one of the others may have to be inside it, or to mark its start.
            yield together
            numbers = [
                at
                for at, inner in enumerate(type_.args)
                if isinstance(inner, IntType) and not isinstance(inner, EnumType)
            ]
            for kept in numbers[:_PLACES]:
                yield tuple(
                    (0 if at == kept else size - 1) if at in numbers else arg for at, arg in enumerate(together)
                )
            yield tuple(size - 1 if at in numbers else arg for at, arg in enumerate(together))


def _larger(value: Any, type_: Type, size: int) -> Iterator[Any]:
    if isinstance(type_, OptionalType):
        yield from _larger(simplest(type_.item) if value is None else value, type_.item, size)
    elif isinstance(type_, IntType):
        yield from (size, -size)
    elif is_collection(type_) and size <= LONGEST:
        yield from (collect(items, type_) for items in _longer(items_of(value), type_, size))


def _longer(items: list[Any], type_: Type, size: int) -> Iterator[Sequence[Any]]:
    inner = item_type(type_)
    if isinstance(type_, StrType | BytesType):
        digits = [at for at, code in enumerate(items) if chr(code) in "0123456789"]
        yield b"1" * size
        yield from ([*items[:at], *b"1" * (size - len(items)), *items[at:]] for at in digits[:1] + digits[1:][-1:])
        # As brackets nest.
        yield items[:1] * (size // 2) + items[-1:] * (size // 2)
    elif inner.contains(IntType, StrType):
        # Sorted either way, and each item leading to the next or to the one before.
        for numbers in (range(size), range(size - 1, -1, -1), [*range(1, size), size - 1], [0, *range(size - 1)]):
            yield [_numbered(inner, at, number) for at, number in enumerate(numbers)]
    for cycle in (items[:1] or [simplest(inner)], items):
        yield list(itertools.islice(itertools.cycle(cycle), size))


def _numbered(type_: Type, position: int, number: int) -> Any:
    """The first field of a pair is the position, as a dict's key is."""
    match type_:
        case IntType():
            return number
        case EnumType():
            return number % len(type_.fields)
        case StrType():
            return chr(0x4E00 + number)
        case OptionalType():
            return _numbered(type_.item, position, number)
        case ProductType():
            return tuple(_numbered(inner, position, number if at else position) for at, inner in enumerate(type_.args))
        case ListType() | VarTupleType() | SetType():
            return collect([_numbered(type_.item, position, number)], type_)
    return simplest(type_)
