"""The types of modelled values, and how they combine."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

Kind = Literal[
    "int",
    "bool",
    "none",
    "str",
    "bytes",
    "list",
    "tuple",  # of fixed length: one argument for each item
    "vtuple",  # tuple[T, ...]
    "set",
    "dict",
    "optional",
    "iterator",  # a generator, range, zip and so on, used where it is made
    "never",  # the items of an empty container
    "unbound",  # a variable that may not have been assigned
    "number",  # a result such as a float: it has no model, and is only tested in Python
    "variable",  # in the table of primitives only
]


#: Each abstract container, and the names of the types of its kind whose values it holds too.
ABSTRACT = {
    "Iterable": ("Collection", "Sequence", "MutableSequence", ""),
    "Collection": ("Sequence", "MutableSequence", ""),
    "Sequence": ("MutableSequence", ""),
    "MutableSequence": ("",),
    "AbstractSet": ("frozenset", ""),
    "Mapping": ("MutableMapping", ""),
    "MutableMapping": ("",),
}


@dataclass(frozen=True)
class Type:
    kind: Kind
    args: tuple[Type, ...] = ()
    #: Of a class: a record is a `tuple`, an enum an `int`, and a view such as `frozenset` what it acts like.
    name: str = ""
    #: The names of a record's fields, or of an enum's members.
    fields: tuple[str, ...] = ()
    cls: type | None = field(default=None, repr=False)

    @property
    def parts(self) -> list[Type]:
        return [self, *(part for arg in self.args for part in arg.parts)]

    @property
    def is_record(self) -> bool:
        return self.kind == "tuple" and bool(self.name)

    @property
    def is_tuple(self) -> bool:
        """Of fixed length. A named tuple is one, and no other record is."""
        return self.kind == "tuple" and (not self.name or (self.cls is not None and issubclass(self.cls, tuple)))

    @property
    def is_enum(self) -> bool:
        return self.kind == "int" and bool(self.name)

    @property
    def is_view(self) -> bool:
        return self.kind in ("list", "set", "dict", "bytes") and bool(self.name)

    @property
    def is_abstract(self) -> bool:
        return self.is_view and self.name in ABSTRACT

    @property
    def may_be_a_tuple(self) -> bool:
        return self.is_view and self.name in ("Iterable", "Collection", "Sequence")

    @property
    def changes_in_place(self) -> bool:
        return self.kind in ("list", "set", "dict") or self.name == "bytearray"

    @property
    def is_mutable(self) -> bool:
        return any(part.changes_in_place for part in self.parts)

    @property
    def item(self) -> Type:
        return self.args[0]

    def contains(self, *kinds: Kind) -> bool:
        return self.kind in kinds or any(arg.contains(*kinds) for arg in self.args)

    def __str__(self) -> str:
        inner = ", ".join(map(str, self.args))
        match self.kind:
            case _ if self.is_view and inner:
                return f"{self.name}[{inner}]"
            case _ if self.is_record:
                return self.name
            case "none":
                return "None"
            case "never":
                return "?"
            case "optional":
                return f"{inner} | None"
            case "vtuple":
                return f"tuple[{inner}, ...]"
            case "tuple":
                return f"tuple[{inner or '()'}]"
            case "unbound":
                return inner
        return self.name or (f"{self.kind}[{inner}]" if inner else self.kind)


INT, BOOL, NONE, STR, BYTES, NEVER = Type("int"), Type("bool"), Type("none"), Type("str"), Type("bytes"), Type("never")
BYTEARRAY = Type("bytes", name="bytearray")
#: The classes of the kind `number`.
NUMBERS = (float, complex, Decimal, Fraction)


def list_of(item: Type) -> Type:
    return Type("list", (item,))


def vtuple_of(item: Type) -> Type:
    return Type("vtuple", (item,))


def set_of(item: Type) -> Type:
    return Type("set", (item,))


def iterator_of(item: Type) -> Type:
    return Type("iterator", (item,))


def tuple_of(*items: Type) -> Type:
    return Type("tuple", items)


def dict_of(key: Type, value: Type) -> Type:
    return Type("dict", (key, value))


def counter_of(key: Type) -> Type:
    return Type("dict", (key, INT), "Counter")


def optional(inner: Type) -> Type:
    if inner == NEVER:
        return NONE
    return inner if inner.kind in ("optional", "none") else Type("optional", (inner,))


def unbound(inner: Type) -> Type:
    return inner if inner.kind == "unbound" else Type("unbound", (inner,))


def without(kind: Kind, type_: Type) -> Type:
    """What is left of an `optional` or `unbound` type when the value is there."""
    if kind == "optional" and type_ == NONE:
        return NEVER
    return type_.item if type_.kind == kind else type_


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds the values of both, if there is one."""
    if a == b or b == NEVER:
        return a
    if a == NEVER:
        return b
    kinds = {a.kind, b.kind}
    if "unbound" in kinds:
        inner = join(without("unbound", a), without("unbound", b))
        return inner and unbound(inner)
    if kinds & {"optional", "none"}:
        inner = join(without("optional", a), without("optional", b))
        return inner and optional(inner)
    if {a, b} == {BOOL, INT}:
        return INT
    for wide, narrow in ((a, b), (b, a)):
        if wide.is_abstract and wide.kind == narrow.kind and narrow.name in ABSTRACT[wide.name]:
            return join(wide, replace(narrow, name=wide.name))
    if (a.name, a.cls) != (b.name, b.cls):
        # A named tuple is a tuple too.
        tuples = all(each.is_tuple or each.kind == "vtuple" for each in (a, b))
        return join(Type(a.kind, a.args), Type(b.kind, b.args)) if tuples else None
    if kinds <= {"tuple", "vtuple"} and ("vtuple" in kinds or len(a.args) != len(b.args)):
        item = join_all(a.args + b.args)
        return item and vtuple_of(item)
    if a.kind != b.kind:
        return None
    args = [joined for x, y in zip(a.args, b.args, strict=True) if (joined := join(x, y))]
    return replace(a, args=tuple(args)) if len(args) == len(a.args) else None


def join_all(types: tuple[Type, ...] | list[Type]) -> Type | None:
    result: Type | None = NEVER
    for type_ in types:
        result = result and join(result, type_)
    return result


def fits(narrow: Type, wide: Type) -> bool:
    return join(narrow, wide) == wide
