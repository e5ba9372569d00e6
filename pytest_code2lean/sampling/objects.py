"""Values are plain data here: a record is a tuple and an enum's member its position. The user's code gets objects."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable
from keyword import iskeyword
from typing import Any

from pytest_code2lean.ir.types import (
    DeclaredType,
    DictType,
    EnumType,
    IntType,
    ItselfType,
    ListType,
    OptionalType,
    ProductType,
    RecordType,
    Type,
)
from pytest_code2lean.library.containers import collection
from pytest_code2lean.library.deques import DequeType
from pytest_code2lean.library.tuples import Text, product
from pytest_code2lean.sampling.values import collect
from pytest_code2lean.sampling.writing import shortened, source
from pytest_code2lean.source.constructors import takes_its_fields


def embodied(value: Any, type_: Type) -> Any:
    """A new object. No constructor is run: what `__post_init__` checks is part of `requires`. Raises `NoSuchValue`."""
    return _made(value, type_, instance)


def native(value: Any, type_: Type) -> Any:
    """As the intermediate form is run: with the user's classes left plain, and a list for each deque."""
    made = _made(value, type_, lambda plain, _: plain)
    return _listed(made) if type_.contains(DequeType) else made


def _listed(part: Any) -> Any:
    """The model pops from a deque by position."""
    if isinstance(part, dict) and type(part) is not Counter:
        part.update({key: _listed(each) for key, each in part.items()})
    if type(part) not in (list, tuple, deque):
        return part
    return (tuple if isinstance(part, tuple) else list)(map(_listed, part))


def shown(value: Any, type_: Type) -> str:
    """As a user would write it, cut to a readable length."""
    return shortened(pasteable(value, type_))


def pasteable(value: Any, type_: Type) -> str:
    return source(_made(value, type_, written))


def instance(plain: Any, type_: Type) -> Any:
    if isinstance(type_, EnumType):
        return getattr(type_.cls, "__members__", {})[type_.fields[plain]]
    return product(type_).put_together(plain)


def written(plain: Any, type_: Type) -> Any:
    if isinstance(type_, EnumType):
        name = type_.fields[plain]
        return Text(
            f"{type_.name}.{name}" if name.isidentifier() and not iskeyword(name) else f"{type_.name}[{name!r}]"
        )
    if isinstance(type_, RecordType) and not takes_its_fields(type_):
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(type_.fields, plain, strict=True))
        return Text(f"<{type_.name} with {fields}>")
    return product(type_).written(plain)


def _made(value: Any, type_: Type, of_class: Callable[[Any, Type], Any]) -> Any:
    if value is None or type(type_) is IntType:
        return value
    if type(type_) is ListType and type(type_.args[0]) is IntType:
        return list(value)
    if isinstance(type_, ItselfType):
        type_ = type_.whole()
    args = type_.args
    if _is_plain(type_):
        return value
    if isinstance(type_, OptionalType):
        return _made(value, type_.item, of_class)
    if isinstance(type_, ProductType):
        value = tuple([_made(item, inner, of_class) for item, inner in zip(value, args, strict=True)])
    elif isinstance(type_, DictType):
        value = {_made(key, args[0], of_class): _made(item, args[1], of_class) for key, item in value.items()}
    elif args:
        value = collect(value if _is_plain(args[0]) else [_made(item, args[0], of_class) for item in value], type_)
    return finished(value, type_, of_class)


def _is_plain(type_: Type) -> bool:
    return not (type_.args or type_.is_view or isinstance(type_, DeclaredType | ItselfType | ProductType))


def finished(value: Any, type_: Type, of_class: Callable[[Any, Type], Any]) -> Any:
    """Plain data whose parts are objects already, as an object."""
    if isinstance(type_, EnumType | ProductType) and not type_.is_ours:
        return of_class(value, type_)
    return collection(type_).embodied(value) if type_.is_view else value
