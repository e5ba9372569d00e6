"""Values are plain data here: a record is a tuple and an enum's member its position. The user's code gets objects."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.types import DeclaredType, DictType, EnumType, OptionalType, ProductType, Type
from pytest_code2lean.library.containers import collection
from pytest_code2lean.sampling.values import collect, show


def embodied(value: Any, type_: Type) -> Any:
    """A new object. No constructor is run: what `__post_init__` checks is part of `requires`."""
    return _made(value, type_, instance)


def native(value: Any, type_: Type) -> Any:
    """With Python's own containers, and the user's classes left plain: as the intermediate form is run."""
    return _made(value, type_, lambda plain, _: plain)


def shown(value: Any, type_: Type) -> str:
    """As a user would write it."""
    return show(_made(value, type_, Written))


def instance(plain: Any, type_: DeclaredType) -> Any:
    cls: Any = type_.cls
    if isinstance(type_, EnumType):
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
    type: DeclaredType

    def __repr__(self) -> str:
        name, fields = self.type.name, self.type.fields
        if isinstance(self.type, EnumType):
            return f"{name}.{fields[self.plain]}"
        return f"{name}({', '.join(f'{field}={value!r}' for field, value in zip(fields, self.plain, strict=True))})"

    def __lt__(self, other: object) -> bool:
        return repr(self) < repr(other)


def _made(value: Any, type_: Type, of_class: Callable[[Any, DeclaredType], Any]) -> Any:
    args = type_.args
    if value is None or not (args or type_.is_view or type_.cls):
        return value
    if isinstance(type_, OptionalType):
        return _made(value, type_.item, of_class)
    if isinstance(type_, ProductType):
        value = tuple([_made(item, inner, of_class) for item, inner in zip(value, args, strict=True)])
    elif isinstance(type_, DictType):
        value = {_made(key, args[0], of_class): _made(item, args[1], of_class) for key, item in value.items()}
    elif args:
        is_plain = not (type_.item.args or type_.item.is_view or type_.item.cls)
        value = collect(value if is_plain else [_made(item, type_.item, of_class) for item in value], type_)
    return finished(value, type_, of_class)


def finished(value: Any, type_: Type, of_class: Callable[[Any, DeclaredType], Any]) -> Any:
    """Plain data whose parts are objects already, as an object."""
    if isinstance(type_, DeclaredType) and type_.cls:
        return of_class(value, type_)
    return collection(type_).embodied(value) if type_.is_view else value
