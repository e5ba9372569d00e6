"""Other ways to pass the same values: as instances of other classes, or with one object in two places."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from pytest_code2lean.ir.types import (
    DictType,
    ItselfType,
    ListType,
    OptionalType,
    ProductType,
    RecordType,
    SetType,
    TupleType,
    Type,
    VarTupleType,
)
from pytest_code2lean.library.containers import items_of
from pytest_code2lean.library.tuples import Text
from pytest_code2lean.sampling import objects
from pytest_code2lean.sampling.objects import embodied, finished, instance
from pytest_code2lean.sampling.values import Args, collect, simplest
from pytest_code2lean.sampling.writing import source
from pytest_code2lean.source.subclasses import descendants

#: The way down to a part of the arguments: a parameter, then positions among fields, items or a dict's values.
Path = tuple[int, ...]


class NoSuchForm(Exception):
    """The value cannot be passed in this form, as `[2, 1]` cannot be a `range` that counts up."""


@dataclass(frozen=True)
class StandIn:
    """Each value of one type, within one argument, is of another class."""

    parameter: int
    #: As `str` gives it: a class cannot be sent to a worker.
    type: str
    #: A key of `STAND_INS`, or the name of a subclass.
    name: str


@dataclass(frozen=True)
class Shared:
    """The object at the first path is at the second too."""

    first: Path
    second: Path
    #: The method of a dict that gives what is at the second.
    view: str = ""


@dataclass(frozen=True)
class Constant:
    """The object at the path is one that the function reads by itself."""

    path: Path
    #: The expression that gives it.
    text: str


@dataclass(frozen=True)
class Step:
    """A call of the constructor or of a method. An argument is plain data, or a `History`."""

    method: str
    args: Args
    raised: bool = False


@dataclass(frozen=True)
class History:
    """An instance, as the calls that lead to it."""

    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Built:
    """For each parameter, the calls that make its argument, if any do."""

    histories: tuple[History | None, ...]


Form = StandIn | Shared | Constant


@dataclass(frozen=True)
class _Class:
    #: From the usual object, and its type.
    make: Callable[[Any, Type], Any]
    #: From the text of the usual object. With None, the `repr` of what is made will do.
    text: str | None = None


def _only(holds: bool, value: Any) -> Any:
    if not holds:
        raise NoSuchForm
    return value


def _default_dict(table: dict[Any, Any], type_: Type) -> Any:
    return collections.defaultdict(lambda: embodied(simplest(type_.args[1]), type_.args[1]), table)


def _range(items: list[int], _: Type) -> Any:
    counted = range(items[0], items[0] + len(items)) if items else range(0)
    return _only(items == list(counted), counted)


STAND_INS = {
    "iterator": _Class(lambda items, _: iter(items), "iter({})"),
    "tuple": _Class(lambda items, _: tuple(items)),
    "range": _Class(_range),
    "str": _Class(lambda items, _: _only(all(len(item) == 1 for item in items), "".join(items))),
    "set": _Class(lambda items, _: _only(isinstance(items, frozenset) or len(items) < 2, set(items)), "set({})"),
    "dict_keys": _Class(lambda items, _: dict.fromkeys(items).keys(), "dict.fromkeys({}).keys()"),
    "mappingproxy": _Class(lambda table, _: MappingProxyType(table), "MappingProxyType({})"),
    "defaultdict": _Class(_default_dict, "defaultdict(lambda: {default}, {})"),
    "Counter": _Class(lambda table, _: collections.Counter(table), "Counter({})"),
    "ChainMap": _Class(lambda table, _: collections.ChainMap({}, table), "ChainMap({{}}, {})"),
    "bool": _Class(lambda number, _: bool(number) if number in (0, 1) else number),
}


def parts(value: Any, type_: Type, path: Path = ()) -> Iterator[tuple[Path, Any, Type]]:
    """The value and those within it, apart from the keys of dicts and the members of sets."""
    if value is None:
        return
    if isinstance(type_, OptionalType):
        yield from parts(value, type_.item, path)
        return
    yield path, value, type_
    if isinstance(type_, ProductType | ListType | VarTupleType | DictType):
        for at, item in enumerate(value.values() if isinstance(type_, DictType) else value):
            yield from parts(item, type_.args[at if isinstance(type_, ProductType) else -1], (*path, at))


def replaced(value: Any, path: Path, new: Any) -> Any:
    """A copy of plain data with another value at one of the paths that `parts` gives."""
    if not path:
        return new
    at, *rest = path
    if isinstance(value, dict):
        return {**value, (key := list(value)[at]): replaced(value[key], tuple(rest), new)}
    return type(value)([*value[:at], replaced(value[at], tuple(rest), new), *value[at + 1 :]])


def formed(args: Args, types: tuple[Type, ...], form: Form, constant: object = None) -> Args:
    """New objects to call a function on, but for the one that a `Constant` names. Raises `NoSuchForm`."""
    return _Maker(form, written=False, constant=constant).arguments(args, types)


def written(args: Args, types: tuple[Type, ...], form: Form) -> tuple[str, ...]:
    """As a user would write them, in one call."""
    return tuple(map(source, _Maker(form, written=True).arguments(args, types)))


class _Maker:
    def __init__(self, form: Form, written: bool, constant: object = None) -> None:
        self._form, self._written, self._constant = form, written, constant
        self._shared: list[Any] = []

    def arguments(self, args: Args, types: tuple[Type, ...]) -> Args:
        if isinstance(form := self._form, Shared):
            # Made ahead, since the place that decides its class need not come first.
            value, type_ = next((v, t) for path, v, t in parts(args, TupleType(types)) if path == form.first)
            made = self._whole(value, type_, form.first)
            self._shared = [Text(f"(same := {source(made)})"), Text("same")] if self._written else [made, made]
        return tuple(self._make(arg, type_, (at,)) for at, (arg, type_) in enumerate(zip(args, types, strict=True)))

    def _make(self, value: Any, type_: Type, path: Path) -> Any:
        if value is None:
            return None
        if isinstance(type_, OptionalType):
            return self._make(value, type_.item, path)
        form = self._form
        if isinstance(form, Shared):
            if path not in (form.first, form.second):
                return self._whole(value, type_, path)
            same = self._shared.pop(0)
            if form.view and path == form.second:
                return Text(f"{same}.{form.view}()") if self._written else getattr(same, form.view)()
            return same
        if isinstance(form, Constant):
            constant = Text(form.text) if self._written else self._constant
            return constant if path == form.path else self._whole(value, type_, path)
        if (path[0], str(type_)) != (form.parameter, form.type):
            return self._whole(value, type_, path)
        if isinstance(type_, RecordType) and type_.cls:
            subclass = next(cls for cls in descendants(type_.cls) if cls.__qualname__ == form.name)
            return self._whole(value, dataclasses.replace(type_, origin=subclass, name=subclass.__name__), path)
        return self._stand_in(value, type_, path, STAND_INS[form.name])

    def _stand_in(self, value: Any, type_: Type, path: Path, other: _Class) -> Any:
        usual = self._whole(value, type_, path)
        if not (self._written and other.text):
            with contextlib.suppress(TypeError):  # Items that cannot be hashed.
                return other.make(usual, type_)
            raise NoSuchForm
        default = source(self._whole(simplest(type_.args[-1]), type_.args[-1], (-1,)))
        return Text(
            other.text.format(source(items_of(set(usual)) if isinstance(type_, SetType) else usual), default=default)
        )

    def _whole(self, value: Any, type_: Type, path: Path) -> Any:
        type_ = type_.whole() if isinstance(type_, ItselfType) else type_
        inner = type_.args
        if isinstance(type_, DictType):
            pairs = enumerate(value.items())
            value = {self._make(k, inner[0], (*path, -1)): self._make(v, inner[1], (*path, at)) for at, (k, v) in pairs}
        elif isinstance(type_, ProductType):
            value = tuple(self._make(item, inner[at], (*path, at)) for at, item in enumerate(value))
        elif inner and value is not None:
            value = collect([self._make(item, type_.item, (*path, at)) for at, item in enumerate(value)], type_)
        return finished(value, type_, objects.written if self._written else instance)
