"""Python values, taken apart and put together by their `Type`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from decimal import Decimal
from typing import Any

from pytest_code2lean.checker.protocol import JSON
from pytest_code2lean.ir.types import (
    INT,
    NONE,
    BytesType,
    DictType,
    EnumType,
    GenericType,
    IntType,
    ItselfType,
    NeverType,
    NumberType,
    OptionalType,
    ProductType,
    StrType,
    TupleType,
    Type,
    UnionType,
)
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import Collection, collection, item_type, items_of
from pytest_code2lean.library.decimals import values as decimals
from pytest_code2lean.library.families import Atom
from pytest_code2lean.library.floats import complexity
from pytest_code2lean.library.tuples import Products, product
from pytest_code2lean.sampling.writing import shortened, source

Args = tuple[Any, ...]

_CONTAINERS = (list, tuple, set, dict)
_SEQUENCES = (list, tuple)
_SHORT_BITS = 128


class Misfit(Exception):
    """A value is not of the type that it should be."""


class TooLarge(Exception):
    """A value is past the size that was allowed."""


def collect(items: Iterable[Any], type_: Type) -> Any:
    return collection(type_).collect(items)


def simplest(type_: Type) -> Any:
    return family(type_).simplest()


def encode(value: Any, type_: Type) -> JSON:
    if type(type_) is IntType:
        return int(value)
    data: JSON = family(type_).encode(value)
    return data


def decode(data: JSON, type_: Type) -> Any:
    return family(type_).decode(data)


def conform(value: Any, type_: Type, limit: float = float("inf")) -> Any:
    """A copy of an object as plain data, with no shared mutable part.

    Raises `Misfit`, or `TooLarge` past `limit`, which counts items, characters and each 4 bits of a long integer.
    """
    if type(type_) is IntType and type(value) is int and value.bit_length() <= _SHORT_BITS:
        return value

    def spend(amount: int) -> None:
        nonlocal limit
        limit -= amount
        if limit < 0:
            raise TooLarge

    def copy(value: Any, type_: Type) -> Any:
        if isinstance(type_, EnumType):
            if not isinstance(value, type_.cls or ()):
                raise Misfit
            return type_.fields.index(getattr(value, "name", ""))
        if isinstance(type_, ItselfType):
            spend(1)
            return copy(value, type_.whole())
        if isinstance(type_, IntType) and isinstance(value, int):
            if value.bit_length() > _SHORT_BITS:
                spend(value.bit_length() // 4)
            return int(value)
        if isinstance(type_, OptionalType):
            return None if value is None else copy(value, type_.item)
        if isinstance(type_, NumberType) and type(value) in (int, float, *NumberType.classes):
            return value
        if isinstance(type_, ProductType):
            if (fields := product(type_).taken_apart(value)) is None:
                raise Misfit
            return tuple(map(copy, fields, type_.args))
        if not isinstance(values := family(type_), Collection):
            if not values.accepts(value) or isinstance(type_, NumberType | NeverType):
                raise Misfit
            return value
        if not isinstance(value, values.accepted):
            raise Misfit
        items: Any = value
        spend(len(items))
        if isinstance(type_, StrType | BytesType):
            return items[:] if isinstance(type_, StrType) else bytes(items)
        inner = values.item_type
        if type(inner) is IntType and all(type(item) is int and item.bit_length() <= _SHORT_BITS for item in items):
            return values.collect(items)
        return values.collect([copy(item, inner) for item in (items.items() if isinstance(type_, DictType) else items)])

    try:
        return copy(value, type_)
    except RecursionError:  # A tree that is too deep, or has a cycle.
        raise TooLarge from None


def erased(type_: Type) -> Type:
    """The type of the plain data that stands for a value. An enum stays, for the number of its members."""
    if isinstance(type_, EnumType | ItselfType | GenericType):
        return INT if isinstance(type_, GenericType) else type_
    is_tuple = isinstance(type_, ProductType) and not isinstance(type_, UnionType)
    return (TupleType if is_tuple else type_.stored_as)(tuple(map(erased, type_.args)))


def has_literals(type_: Type) -> bool:
    """Whether the `repr` of its plain data is a Python expression for the value, that needs no import."""
    parts = [part for part in type_.parts if part != NONE and type(part) is not TupleType]
    return not any(part.is_view or isinstance(family(part), Atom | Products) for part in parts)


def wrapped(value: Any, type_: Type) -> Any:
    """With any integer that stands for an enum's member brought into range."""
    if value is None or not type_.contains(EnumType):
        return value
    if isinstance(type_, EnumType | OptionalType):
        return value % len(type_.fields) if isinstance(type_, EnumType) else wrapped(value, type_.item)
    if isinstance(type_, ProductType):
        return tuple(map(wrapped, value, type_.args))
    return collect((wrapped(item, item_type(type_)) for item in items_of(value)), type_)


def fresh(value: Any) -> Any:
    """A copy of a value that already conforms."""
    if isinstance(value, _SEQUENCES):
        return type(value)([item if type(item) is int else fresh(item) for item in value])
    if isinstance(value, dict):
        return {key: fresh(item) for key, item in value.items()}
    return set(value) if isinstance(value, set) else value


def frozen(value: Any) -> Hashable:
    """Equal for two values of one type exactly when no program can tell them apart: a dict's order counts."""
    if type(value) is int:
        return value
    if type(value) in _SEQUENCES:
        return tuple([item if type(item) is int else frozen(item) for item in value])
    if type(value) is Decimal:
        return repr(value)
    if isinstance(value, _CONTAINERS):
        return tuple([item if type(item) is int else frozen(item) for item in items_of(value)])
    scalar: Hashable = value.hex() if isinstance(value, float) else value
    return scalar


def scalars(value: Any) -> list[Any]:
    if not isinstance(value, _CONTAINERS):
        return [value]
    found = []
    for item in value if type(value) in _SEQUENCES else items_of(value):
        if type(item) is not int and isinstance(item, _CONTAINERS):
            found += scalars(item)
        else:
            found.append(item)
    return found


def extreme(value: Any) -> int:
    """The integer furthest from zero anywhere in a value."""
    return max([part for part in scalars(value) if isinstance(part, int)], key=abs, default=0)


def size(value: Any) -> tuple[int, int]:
    """Orders values from the simplest."""
    parts = scalars(value)
    length, magnitude, digits = len(parts), 0, 0
    for part in parts:
        if isinstance(part, int):
            magnitude += 2 * abs(part) + (part < 0)
        elif isinstance(part, str | bytes):
            length += len(part)
        elif isinstance(part, float):
            length += complexity(part)[0] - 3
        elif type(part) is Decimal:
            digits += decimals.complexity(part)[0] - 1
    return length + max(digits, 0), magnitude


def show(value: Any) -> str:
    """As a user would write it, cut to a readable length."""
    return shortened(source(value))
