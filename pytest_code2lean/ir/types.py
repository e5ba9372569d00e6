"""The types of modelled values, and how they combine.

A family of values that the rest of the core never takes apart, such as `Fraction`, declares its type in its own module.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal

Ability = Literal["equality", "order", "hash"]


@dataclass(frozen=True)
class Type:
    """A subclass that is declared with `view=True` is held as its base is, and shares some of that one's operations."""

    #: The types of its items, keys and values, or fields.
    args: tuple[Type, ...] = ()

    #: How an annotation writes it.
    written: ClassVar[str]
    is_view: ClassVar[bool]
    #: The class itself, or the one that a view is of.
    stored_as: ClassVar[type[Type]]
    changes_in_place: ClassVar[bool] = False
    #: For an abstract container: the other classes whose values it holds too.
    covers: ClassVar[tuple[type[Type], ...]] = ()

    def __init_subclass__(cls, written: str = "", view: bool = False) -> None:
        cls.written, cls.is_view = written, view
        if not view:
            cls.stored_as = cls

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.written, self.args))

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    def __str__(self) -> str:
        return f"{self.written}[{', '.join(map(str, self.args))}]" if self.args else self.written

    @property
    def cls(self) -> type | None:
        """The user's class, for a record or an enum."""
        return None

    @property
    def parts(self) -> list[Type]:
        return [self, *(part for arg in self.args for part in arg.parts)]

    @property
    def item(self) -> Type:
        return self.args[0]

    @property
    def is_tuple(self) -> bool:
        """Of fixed length. A named tuple is one, and no other record is."""
        return False

    @property
    def is_ours(self) -> bool:
        """`after` or `old`: a record of the arguments, which no class stands behind."""
        return isinstance(self, RecordType) and not self.cls

    @property
    def is_abstract(self) -> bool:
        return bool(self.covers)

    @property
    def is_unhashable(self) -> bool:
        """A list, a set, a dict or the like. A frozenset is held as a set is, and is none."""
        return self.can_change and not isinstance(self, ObjectType | ItselfType)

    @property
    def can_change(self) -> bool:
        """Such a container, or an instance whose fields can be assigned to."""
        return self.changes_in_place and not isinstance(self, FrozenSetType)

    @property
    def is_mutable(self) -> bool:
        return any(part.changes_in_place for part in self.parts)

    @property
    def unviewed(self) -> Type:
        return self.stored_as(self.args) if self.is_view else self

    def contains(self, *classes: type[Type]) -> bool:
        return isinstance(self, classes) or any(arg.contains(*classes) for arg in self.args)

    def lacks(self, ability: Ability) -> bool:
        """Whether Python would not compare or hash some part of it as the model does."""
        return any(arg.lacks(ability) for arg in self.args)


class IntType(Type, written="int"): ...


class ExtendedIntType(Type):
    """An int, or one of the two infinite floats: a sentinel that is below or above every int."""

    infinity: ClassVar[float]

    def lacks(self, ability: Ability) -> bool:
        """It has comparisons of its own, and a container of them has none."""
        return ability != "equality"


class IntOrAboveType(ExtendedIntType, written="int | inf"):
    infinity = math.inf


class IntOrBelowType(ExtendedIntType, written="int | -inf"):
    infinity = -math.inf


class FloatType(Type, written="float"):
    """A float, or an int that stands for one."""

    def lacks(self, ability: Ability) -> bool:
        """To Python `0.0 == -0.0 == 0`, and NaN is not equal to itself."""
        return True


class ExactFloatType(FloatType, written="float"):
    """It is known to be no int."""


class BoolType(Type, written="bool"): ...


class NoneType(Type, written="None"):
    def lacks(self, ability: Ability) -> bool:
        return ability == "order"


class NeverType(Type, written="?"):
    """Of the items of an empty container, and of an expression that always raises."""


class StrType(Type, written="str"): ...


class BytesType(Type, written="bytes"): ...


class ByteArrayType(BytesType, written="bytearray", view=True):
    changes_in_place = True


class ListType(Type, written="list"):
    changes_in_place = True


class MutableSequenceType(ListType, written="MutableSequence", view=True):
    covers = (ListType,)


class ReadOnlyListType(ListType, view=True):
    """It may be a list or a tuple, and those are never equal."""

    def lacks(self, ability: Ability) -> bool:
        return True


class SequenceType(ReadOnlyListType, written="Sequence", view=True):
    covers = (ListType, MutableSequenceType)


class CollectionType(ReadOnlyListType, written="Collection", view=True):
    covers = (*SequenceType.covers, SequenceType)


class IterableType(ReadOnlyListType, written="Iterable", view=True):
    covers = (*CollectionType.covers, CollectionType)


class VarTupleType(Type, written="tuple"):
    def __str__(self) -> str:
        return f"tuple[{self.item}, ...]"


class SetType(Type, written="set"):
    changes_in_place = True

    def lacks(self, ability: Ability) -> bool:
        return ability == "order" or super().lacks(ability)


class FrozenSetType(SetType, written="frozenset", view=True): ...


class AbstractSetType(SetType, written="AbstractSet", view=True):
    covers = (SetType, FrozenSetType)


class DictType(Type, written="dict"):
    changes_in_place = True

    def lacks(self, ability: Ability) -> bool:
        """The model's items are in order, so its dicts are compared by an operation of their own."""
        return True


class CounterType(DictType, written="Counter", view=True): ...


class OrderedDictType(DictType, written="OrderedDict", view=True): ...


def spelt(value: object) -> object:
    """Equal for two scalars of one type only if no program can tell them apart."""
    return repr(value) if type(value) in (Decimal, float) else value


@dataclass(frozen=True)
class Constantly:
    """`lambda: value`. The type keeps `True` apart from 1."""

    value: object
    type: Type

    def __call__(self) -> object:
        return self.value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constantly) and (spelt(self.value), self.type) == (spelt(other.value), other.type)

    def __hash__(self) -> int:
        return hash((spelt(self.value), self.type))


@dataclass(frozen=True)
class DefaultDictType(DictType, written="defaultdict", view=True):
    factory: Callable[[], object] = int
    __hash__ = Type.__hash__


class MutableMappingType(DictType, written="MutableMapping", view=True):
    covers = (DictType,)


class MappingType(DictType, written="Mapping", view=True):
    covers = (DictType, MutableMappingType)


class DecimalType(Type, written="Decimal"):
    def lacks(self, ability: Ability) -> bool:
        """To Python 1.0 equals 1.00, and NaN does not equal itself."""
        return True


class IntOrDecimalType(DecimalType, written="int | Decimal"):
    """Such as a total that began as `0`."""


class OptionalType(Type):
    def __str__(self) -> str:
        return f"{self.item} | None"

    def lacks(self, ability: Ability) -> bool:
        return ability == "order" or super().lacks(ability)


class UnboundType(Type):
    """Of a variable that may not have been assigned."""

    def __str__(self) -> str:
        return str(self.item)


class IteratorType(Type, written="iterator"):
    """A generator, a `range`, a `zip` and so on, used where it is made."""

    def lacks(self, ability: Ability) -> bool:
        return True


class UnorderedType(IteratorType, written="a set's items", view=True):
    def __str__(self) -> str:
        return self.written


class UnorderedListType(UnorderedType, written="a list in a set's order", view=True): ...


class ProductType(Type):
    """A fixed number of fields, each of its own type."""


class TupleType(ProductType, written="tuple"):
    @property
    def is_tuple(self) -> bool:
        return True

    def __str__(self) -> str:
        return super().__str__() if self.args else "tuple[()]"


class UnionType(ProductType):
    """It has an optional field for each member, and exactly one of them holds a value."""

    def __str__(self) -> str:
        return " | ".join(map(str, self.members))

    @property
    def members(self) -> tuple[Type, ...]:
        return tuple(arg.item for arg in self.args)

    def lacks(self, ability: Ability) -> bool:
        """Two named tuples may be equal, and so may an `IntEnum`'s member and an int."""
        kinds = [_compared_as(member) for member in self.members]
        return len(set(kinds)) < len(kinds) or super().lacks(ability)


def _compared_as(type_: Type) -> object:
    if type_.is_tuple or isinstance(type_, VarTupleType):
        return tuple
    if type_.cls:
        return next((kind for cls, kind in ((int, IntType), (str, StrType)) if issubclass(type_.cls, cls)), type_.cls)
    if isinstance(type_, DeclaredType):
        return DictType
    return type_.stored_as if type_.args or type_.stored_as in (StrType, BytesType) else IntType


@dataclass(frozen=True)
class DeclaredType(Type):
    """One of the user's classes."""

    name: str = ""
    #: The names of a record's fields, or of an enum's members.
    fields: tuple[str, ...] = ()
    #: None for `after` and `old`, which are records of ours.
    origin: type | None = field(default=None, repr=False)
    lacking: frozenset[Ability] = field(default=frozenset(), repr=False, compare=False)
    __hash__ = Type.__hash__

    def __str__(self) -> str:
        return self.name

    @property
    def cls(self) -> type | None:
        return self.origin

    def lacks(self, ability: Ability) -> bool:
        return ability in self.lacking or super().lacks(ability)


class RecordType(DeclaredType, ProductType):
    @property
    def is_tuple(self) -> bool:
        return self.origin is not None and issubclass(self.origin, tuple)


class ObjectType(RecordType):
    """Of a plain class, or of a dataclass that is not frozen."""

    changes_in_place = True


class FlagType(DeclaredType, ProductType):
    """It has a bool for each bit."""


@dataclass(frozen=True)
class TypedDictType(DeclaredType, ProductType):
    """Its fields are its keys. One that may be missing is an optional field."""

    may_lack: tuple[str, ...] = ()
    changes_in_place = True
    __hash__ = Type.__hash__


@dataclass(frozen=True)
class ItselfType(Type):
    """Within the fields of a recursive class, that class. Reading a field puts the whole type in its place."""

    name: str = ""
    origin: type | None = field(default=None, repr=False)
    whole: Callable[[], Type] = field(default=Type, repr=False, compare=False)
    changes_in_place = True
    __hash__ = Type.__hash__

    def __str__(self) -> str:
        return self.name

    def lacks(self, ability: Ability) -> bool:
        return True


@dataclass(frozen=True)
class GenericType(Type):
    """The user's `TypeVar`. Its values can only be moved and compared."""

    name: str = ""
    __hash__ = Type.__hash__

    def __str__(self) -> str:
        return self.name


class EnumType(DeclaredType):
    """In the intermediate form, a member is its position."""


@dataclass(frozen=True)
class OpaqueType(Type):
    """Known by name alone: it has no model."""

    name: str = ""
    __hash__ = Type.__hash__

    def __str__(self) -> str:
        return self.name


class NumberType(OpaqueType):
    """A result such as a complex number, which is only tested in Python."""

    classes: ClassVar[tuple[type, ...]] = (complex, Decimal, Fraction)


class TypeVariable(OpaqueType):
    """In a row of the library, it stands for any type."""


INT, BOOL, NONE, NEVER = IntType(), BoolType(), NoneType(), NeverType()
FLOAT, EXACT_FLOAT = FloatType(), ExactFloatType()
STR, BYTES, BYTEARRAY = StrType(), BytesType(), ByteArrayType()
DECIMAL, INT_OR_DECIMAL = DecimalType(), IntOrDecimalType()


def list_of(item: Type) -> Type:
    return ListType((item,))


def vtuple_of(item: Type) -> Type:
    return VarTupleType((item,))


def set_of(item: Type) -> Type:
    return SetType((item,))


def iterator_of(item: Type) -> Type:
    return IteratorType((item,))


def tuple_of(*items: Type) -> Type:
    return TupleType(items)


def dict_of(key: Type, value: Type) -> Type:
    return DictType((key, value))


def counter_of(key: Type) -> Type:
    return CounterType((key, INT))


def optional(inner: Type) -> Type:
    if inner == NEVER:
        return NONE
    return inner if isinstance(inner, OptionalType | NoneType) else OptionalType((inner,))


def union_of(members: Iterable[Type]) -> Type:
    return UnionType(tuple(map(optional, sorted(members, key=str))))


def substituted(type_: Type, replacements: Mapping[Type, Type]) -> Type:
    if type_ in replacements or not type_.args:
        return replacements.get(type_, type_)
    args = tuple(substituted(arg, replacements) for arg in type_.args)
    return optional(args[0]) if isinstance(type_, OptionalType) else replace(type_, args=args)


def unrolled(type_: Type) -> Type:
    """With the whole type in place of each `ItselfType` that no record around it accounts for."""
    if isinstance(type_, ItselfType):
        return type_.whole()
    if isinstance(type_, RecordType) or not type_.contains(ItselfType):
        return type_
    return replace(type_, args=tuple(map(unrolled, type_.args)))


def unbound(inner: Type) -> Type:
    return inner if isinstance(inner, UnboundType) else UnboundType((inner,))


def without_none(type_: Type) -> Type:
    return NEVER if type_ == NONE else type_.item if isinstance(type_, OptionalType) else type_


def when_bound(type_: Type) -> Type:
    return type_.item if isinstance(type_, UnboundType) else type_


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds the values of both, if there is one."""
    if a == b or b == NEVER:
        return a
    if a == NEVER:
        return b
    if isinstance(a, UnboundType) or isinstance(b, UnboundType):
        inner = join(when_bound(a), when_bound(b))
        return inner and unbound(inner)
    if isinstance(a, OptionalType | NoneType) or isinstance(b, OptionalType | NoneType):
        inner = join(without_none(a), without_none(b))
        return inner and optional(inner)
    if {a, b} <= {INT, DECIMAL, INT_OR_DECIMAL}:
        return INT_OR_DECIMAL
    if {a, b} == {BOOL, INT}:
        return INT
    if INT in (a, b) and isinstance(other := b if a == INT else a, ExtendedIntType):
        return other
    if isinstance(a, FloatType) or isinstance(b, FloatType):
        return FLOAT if all(isinstance(each, FloatType | IntType | ExtendedIntType) for each in (a, b)) else None
    if isinstance(a, UnionType) or isinstance(b, UnionType):
        return None
    if replace(a, args=()) == replace(b, args=()) and len(a.args) == len(b.args):
        return _joined_args(a, b)
    if type(b) in a.covers or type(a) in b.covers:
        return _joined_args(*((a, b) if type(b) in a.covers else (b, a)))
    if not all(each.is_tuple or isinstance(each, VarTupleType) for each in (a, b)):
        return None
    if a.is_tuple and b.is_tuple and len(a.args) == len(b.args):
        return _joined_args(TupleType(a.args), b)
    item = join_all(a.args + b.args)
    return item and vtuple_of(item)


def _joined_args(a: Type, b: Type) -> Type | None:
    args = [joined for x, y in zip(a.args, b.args, strict=True) if (joined := join(x, y))]
    return replace(a, args=tuple(args)) if len(args) == len(a.args) else None


def join_all(types: Iterable[Type]) -> Type | None:
    result: Type | None = NEVER
    for type_ in types:
        result = result and join(result, type_)
    return result


def fits(narrow: Type, wide: Type) -> bool:
    return join(narrow, wide) == wide
