"""Values are plain data here: a record is a tuple and an enum's member its position. The user's code gets objects."""

from __future__ import annotations

import collections
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.types import Type
from pytest_code2lean.sampling.values import COLLECTIONS, show

VIEWS: dict[str, Callable[[Any], Any]] = {
    "bytearray": bytearray,
    "frozenset": frozenset,
    "AbstractSet": frozenset,
    "Counter": collections.Counter,
}


def embodied(value: Any, type_: Type) -> Any:
    """A new object. No constructor is run: what `__post_init__` checks is part of `requires`."""
    return _made(value, type_, instance)


def native(value: Any, type_: Type) -> Any:
    """With Python's own containers, and the user's classes left plain: as the intermediate form is run."""
    return _made(value, type_, lambda plain, _: plain)


def shown(value: Any, type_: Type) -> str:
    """As a user would write it."""
    return show(_made(value, type_, Written))


def instance(plain: Any, type_: Type) -> Any:
    cls: Any = type_.cls
    if type_.is_enum:
        return cls[type_.fields[plain]]
    if issubclass(cls, tuple):
        return tuple.__new__(cls, plain)
    record = object.__new__(cls)
    for name, value in zip(type_.fields, plain, strict=True):
        object.__setattr__(record, name, value)
    return record


@dataclass(frozen=True)
class Written:
    plain: Any
    type: Type

    def __repr__(self) -> str:
        name, fields = self.type.name, self.type.fields
        if self.type.is_enum:
            return f"{name}.{fields[self.plain]}"
        return f"{name}({', '.join(f'{field}={value!r}' for field, value in zip(fields, self.plain, strict=True))})"

    def __lt__(self, other: object) -> bool:
        return repr(self) < repr(other)


def _made(value: Any, type_: Type, of_class: Callable[[Any, Type], Any]) -> Any:
    kind, args = type_.kind, type_.args
    if value is None or not (args or type_.name):
        return value
    if kind == "optional":
        return _made(value, type_.item, of_class)
    if kind == "tuple":
        value = tuple([_made(item, inner, of_class) for item, inner in zip(value, args, strict=True)])
    elif kind == "dict":
        value = {_made(key, args[0], of_class): _made(item, args[1], of_class) for key, item in value.items()}
    elif args:
        value = COLLECTIONS[kind](
            [_made(item, args[0], of_class) for item in value] if args[0].args or args[0].name else value
        )
    if type_.cls:
        return of_class(value, type_)
    return VIEWS[type_.name](value) if type_.name in VIEWS else value
