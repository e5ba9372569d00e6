"""Tuples of a fixed length, which are products in Lean, and records, which are structures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pytest_code2lean.ir import lean, lean_names
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.types import FlagType, ItselfType, ProductType, RecordType, TupleType, Type, TypedDictType
from pytest_code2lean.library.families import Family, Strategy, each_changed, family

P = TypeVar("P", bound=ProductType)
D = TypeVar("D", RecordType, FlagType, TypedDictType)


class NoSuchValue(Exception):
    """Plain data breaks a fact of its type, as a union with no member does. It stands for no Python value."""


@dataclass(frozen=True)
class Text:
    text: str

    def __repr__(self) -> str:
        return self.text

    def __lt__(self, other: object) -> bool:
        return repr(self) < repr(other)


class Products(Family[P]):
    def field(self, whole: lean.Term, index: int) -> lean.Term:
        return lean.component(whole, index, len(self.type.args))

    def together(self, fields: Sequence[lean.Term]) -> lean.Term:
        return lean.tupled(fields)

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        """The fields of an object. None if it is not of this type."""
        return value if isinstance(value, tuple) and len(value) == len(self.type.args) else None

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        """A new object. No code of the user's is run."""
        return fields

    def written(self, fields: tuple[Any, ...]) -> Any:
        """Something whose `repr` is how a user would write it."""
        return self.put_together(fields)

    def literal(self, value: tuple[Any, ...]) -> lean.Term:
        return self.together([family(inner).literal(part) for inner, part in zip(self.type.args, value, strict=True)])

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        # What is known of a tree's root alone would be in the way of an induction.
        is_tree = any(isinstance(part, ItselfType) and part.origin is self.type.cls for part in self.type.parts)
        for index, inner in enumerate(() if is_tree else self.type.args):
            yield from family(inner).facts(self.field(value, index), depth)

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        parts = [family(inner).integers(self.field(value, index), depth) for index, inner in enumerate(self.type.args)]
        return lean.chain("++", parts) if parts else template("([] : List Int)")

    def encode(self, value: tuple[Any, ...]) -> Any:
        return [family(inner).encode(part) for inner, part in zip(self.type.args, value, strict=True)]

    def decode(self, data: Any) -> tuple[Any, ...]:
        return tuple(family(inner).decode(part) for inner, part in zip(self.type.args, data, strict=True))

    def strategy(self) -> Strategy:
        return "tuples", *(family(inner).strategy() for inner in self.type.args)

    def simplest(self) -> tuple[Any, ...]:
        return tuple(family(inner).simplest() for inner in self.type.args)

    def nearby(self, value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        args = self.type.args
        yield from map(tuple, each_changed(value, range(len(args)), lambda at: family(args[at]).nearby(value[at])))
        if len(set(args)) == 1:
            yield value[::-1]

    def simpler(self, value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        args = self.type.args
        return map(tuple, each_changed(value, range(len(args)), lambda at: family(args[at]).simpler(value[at])))


class Tuples(Products[P], of=TupleType):
    @property
    def classes(self) -> tuple[type, ...]:
        return (tuple,)

    def lean_type(self) -> lean.Term:
        return lean.product(family(inner).lean_type() for inner in self.type.args)

    def encode(self, value: tuple[Any, ...]) -> Any:
        """Lean's products are pairs that nest to the right."""
        *parts, nested = super().encode(value) or [[]]
        for part in reversed(parts):
            nested = [part, nested]
        return nested

    def decode(self, data: Any) -> tuple[Any, ...]:
        parts = []
        for _ in self.type.args[1:]:
            part, data = data
            parts.append(part)
        return super().decode([*parts, data] if self.type.args else [])


class Structures(Products[D]):
    def lean_type(self) -> lean.Term:
        return lean.Name(lean_names.declared(self.type.name))

    def field(self, whole: lean.Term, index: int) -> lean.Term:
        return lean.Projection(whole, lean_names.fields(self.type)[index])

    def together(self, fields: Sequence[lean.Term]) -> lean.Term:
        named = tuple(zip(lean_names.fields(self.type), fields, strict=True))
        return lean.Typed(lean.Record(named), self.lean_type())

    def changed(self, whole: lean.Term, fields: dict[int, lean.Term]) -> lean.Term:
        named = tuple((lean_names.fields(self.type)[index], value) for index, value in fields.items())
        return lean.Typed(lean.Record(named, whole), self.lean_type())


class Records(Structures[RecordType], of=RecordType):
    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        return (
            [getattr(value, name, ...) for name in self.type.fields] if isinstance(value, self.type.cls or ()) else None
        )

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        cls: Any = self.type.cls
        if cls is None or issubclass(cls, tuple):
            return tuple.__new__(cls or tuple, fields)
        record = object.__new__(cls)
        for name, value in zip(self.type.fields, fields, strict=True):
            object.__setattr__(record, name, value)
        return record

    def written(self, fields: tuple[Any, ...]) -> Any:
        return _Constructed(self.type, fields)


@dataclass(frozen=True, eq=False)
class _Constructed:
    type: RecordType
    fields: tuple[Any, ...]

    def __repr__(self) -> str:
        named = zip(self.type.fields, self.fields, strict=True)
        return f"{self.type.name}({', '.join(f'{name}={value!r}' for name, value in named)})"

    def __lt__(self, other: object) -> bool:
        return repr(self) < repr(other)


def product(type_: Type) -> Products[Any]:
    found = family(type_)
    assert isinstance(found, Products)
    return found
