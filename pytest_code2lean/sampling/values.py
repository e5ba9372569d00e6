"""Python values, taken apart and put together by their `Type`."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from pytest_code2lean.ir import types
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library.containers import CONTAINERS

Args = tuple[Any, ...]

#: The kinds of any length, and the class of each.
COLLECTIONS: dict[str, type] = {"str": str, "bytes": bytes, "list": list, "vtuple": tuple, "set": set, "dict": dict}
_CLASSES: dict[str, Any] = {
    **{name: cls for cls, (_, name) in CONTAINERS.items() if name},
    # Items that have no order, or can be read only once, cannot be copied into a list.
    **dict.fromkeys(("Iterable", "Collection"), Sequence),
    **{"frozenset": (set, frozenset), "bytearray": bytearray},
}
_CONTAINERS = (list, tuple, set, dict)
_SHOWN = 400


class Misfit(Exception):
    """A value is not of the type that it should be."""


class TooLarge(Exception):
    """A value is past the size that was allowed."""


def item_type(type_: Type) -> Type:
    """Text and bytes hold numbers, and a dict holds pairs."""
    if type_.kind in ("str", "bytes"):
        return types.INT
    return types.tuple_of(*type_.args) if type_.kind == "dict" else type_.item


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


def collect(items: Iterable[Any], type_: Type) -> Any:
    """The inverse of `items_of`. Numbers that are no byte or code point wrap around."""
    if type_.kind == "str":
        return "".join(chr(item % (sys.maxunicode + 1)) for item in items)
    return bytes(item % 256 for item in items) if type_.kind == "bytes" else COLLECTIONS[type_.kind](items)


def simplest(type_: Type) -> Any:
    if type_.kind == "tuple":
        return tuple(map(simplest, type_.args))
    return collect((), type_) if type_.kind in COLLECTIONS else {"int": 0, "bool": False}.get(type_.kind)


def conform(value: Any, type_: Type, limit: float = float("inf")) -> Any:
    """A copy of an object as plain data, with no shared mutable part.

    Raises `Misfit`, or `TooLarge` past `limit`, which counts items, characters and each 4 bits of a long integer.
    """

    def spend(amount: int) -> None:
        nonlocal limit
        limit -= amount
        if limit < 0:
            raise TooLarge

    def copy(value: Any, type_: Type) -> Any:
        kind = type_.kind
        if type_.cls:
            return of_class(value, type_)
        if kind == "int" and isinstance(value, int):
            if value.bit_length() > 128:
                spend(value.bit_length() // 4)
            return int(value)
        if (kind == "bool" and isinstance(value, bool)) or (kind in ("none", "optional") and value is None):
            return value
        if kind == "number" and type(value) in (int, *types.NUMBERS):
            return value
        if kind == "optional":
            return copy(value, type_.item)
        if kind == "tuple" and isinstance(value, tuple) and len(value) == len(type_.args):
            return tuple(map(copy, value, type_.args))
        if kind not in COLLECTIONS or not isinstance(value, _CLASSES.get(type_.name) or COLLECTIONS[kind]):
            raise Misfit
        spend(len(value))  # type: ignore[arg-type]
        items: Any = value
        if kind in ("str", "bytes"):
            return items[:] if kind == "str" else bytes(items)
        inner = item_type(type_)
        return COLLECTIONS[kind]([copy(item, inner) for item in (items.items() if kind == "dict" else items)])

    def of_class(value: Any, type_: Type) -> Any:
        if not isinstance(value, type_.cls or ()):
            raise Misfit
        if type_.is_enum:
            return type_.fields.index(getattr(value, "name", ""))
        return tuple(
            copy(getattr(value, name, ...), inner) for name, inner in zip(type_.fields, type_.args, strict=True)
        )

    return copy(value, type_)


def erased(type_: Type) -> Type:
    """The type of the plain data that stands for a value. An enum stays, for the number of its members."""
    return type_ if type_.is_enum else Type(type_.kind, tuple(map(erased, type_.args)))


def wrapped(value: Any, type_: Type) -> Any:
    """With any integer that stands for an enum's member brought into range."""
    if value is None or not any(part.is_enum for part in type_.parts):
        return value
    if type_.kind in ("int", "optional"):
        return value % len(type_.fields) if type_.is_enum else wrapped(value, type_.item)
    if type_.kind == "tuple":
        return tuple(map(wrapped, value, type_.args))
    return collect((wrapped(item, item_type(type_)) for item in items_of(value)), type_)


def fresh(value: Any) -> Any:
    """A copy of a value that already conforms."""
    if isinstance(value, list | tuple):
        return type(value)([item if type(item) is int else fresh(item) for item in value])
    if isinstance(value, dict):
        return {key: fresh(item) for key, item in value.items()}
    return set(value) if isinstance(value, set) else value


def frozen(value: Any) -> Hashable:
    """Equal for two values of one type exactly when no program can tell them apart: a dict's order counts."""
    if isinstance(value, _CONTAINERS):
        return tuple([item if type(item) is int else frozen(item) for item in items_of(value)])
    scalar: Hashable = value
    return scalar


def scalars(value: Any) -> list[Any]:
    if not isinstance(value, _CONTAINERS):
        return [value]
    found = []
    for item in items_of(value):
        found += scalars(item) if isinstance(item, _CONTAINERS) else [item]
    return found


def extreme(value: Any) -> int:
    """The integer furthest from zero anywhere in a value."""
    return max((part for part in scalars(value) if isinstance(part, int)), key=abs, default=0)


def size(value: Any) -> tuple[int, int]:
    """Orders values from the simplest."""
    parts = scalars(value)
    length = sum(len(part) + 1 if isinstance(part, str | bytes) else 1 for part in parts)
    return length, sum(2 * abs(part) + (part < 0) for part in parts if isinstance(part, int))


def show(value: Any) -> str:
    """`repr`, cut to a readable length."""
    try:
        text = "{" + repr(items_of(value))[1:-1] + "}" if isinstance(value, set) and value else repr(value)
    except Exception:
        # An integer past the cap on digits, or an object of the user's.
        return f"<{type(value).__name__} that cannot be printed>"
    if len(text) <= _SHOWN:
        return text
    return _patterned(value) or f"{text[:_SHOWN]}… ({len(text):,} characters)"


def _patterned(value: Any) -> str | None:
    """A long sequence that counts, or that is made of a few runs, as an expression that makes it."""
    if type(value) not in (str, bytes, list, tuple) or len(value) < 2:
        return None
    if isinstance(value, list | tuple) and type(value[0]) is type(value[1]) is int and (step := value[1] - value[0]):
        counted = range(value[0], value[0] + step * len(value), step)
        if list(counted) == list(value):
            return f"{type(value).__name__}({counted!r})"
    pieces, start = list[str](), 0
    while start < len(value) and len(pieces) < _SHOWN // 10:
        times, width = max((_repeats(value, start, width), width) for width in range(1, 13))
        times, width = (times, width) if times > 9 else (1, 1)
        pieces.append(repr(value[start : start + width]) + f" * {times}" * (times > 1))
        start += times * width
    text = " + ".join(pieces)
    return text if start >= len(value) and len(text) <= _SHOWN else None


def _repeats(value: Any, start: int, width: int) -> int:
    piece = value[start : start + width]
    return sum(
        1 for _ in itertools.takewhile(lambda at: value[at : at + width] == piece, range(start, len(value), width))
    )
