"""`A | B`. In Lean it is `Option A × Option B` with exactly one `some`, so the prover needs no theory for it."""

import itertools
import typing
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, types
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import DeclaredType, ItselfType, Type, TypedDictType, UnionType
from pytest_code2lean.library.families import Strategy, family
from pytest_code2lean.library.optionals import PRESENT
from pytest_code2lean.library.tuples import NoSuchValue, Tuples


class Unions(Tuples[UnionType], of=UnionType):
    @property
    def classes(self) -> tuple[type, ...]:
        return tuple(map(class_of, self.type.members))

    def only(self, at: int, value: Any, missing: Any = None) -> tuple[Any, ...]:
        return tuple(value if each == at else missing for each in range(len(self.type.args)))

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        fields = [self.field(value, at) for at in range(len(self.type.args))]
        yield lean.chain("∨", [written("{0} ≠ none", each) for each in fields])
        yield from (written("{0} = none ∨ {1} = none", *pair) for pair in itertools.combinations(fields, 2))
        yield from super().facts(value, depth)

    def taken_apart(self, value: Any) -> Sequence[Any] | None:
        return next((self.only(at, value) for at, cls in enumerate(self.classes) if isinstance(value, cls)), None)

    def put_together(self, fields: tuple[Any, ...]) -> Any:
        if len(held := [each for each in fields if each is not None]) != 1:
            raise NoSuchValue
        return held[0]

    def strategy(self) -> Strategy:
        members = enumerate(self.type.members)
        return "one_of", *(("tuples", *self.only(at, family(each).strategy(), ("none",))) for at, each in members)

    def simplest(self) -> tuple[Any, ...]:
        at = [each.contains(ItselfType) for each in self.type.members].index(False)
        return self.only(at, family(self.type.members[at]).simplest())

    def nearby(self, value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        members = list(enumerate(map(family, self.type.members)))
        yield from (self.only(at, each.simplest()) for at, each in members if value[at] is None)
        for at, each in members:
            yield from () if value[at] is None else (self.only(at, near) for near in each.nearby(value[at]))

    def simpler(self, value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        for at, each in enumerate(map(family, self.type.members)):
            yield from () if value[at] is None else (self.only(at, near) for near in each.simpler(value[at]))


def class_of(member: Type) -> type:
    if isinstance(member, TypedDictType):
        return dict
    return getattr(member, "origin", None) or next(iter(family(member).classes), object)


def can_be_told_apart(members: Sequence[Type]) -> bool:
    """By `isinstance`."""
    is_open = (
        each.is_abstract or class_of(each) is object or typing.Protocol in class_of(each).__bases__ for each in members
    )
    plain = not any(is_open)
    return plain and not any(issubclass(a, b) for a, b in itertools.permutations(map(class_of, members), 2))


def united(options: Sequence[Type]) -> Type | None:
    """A type for values of all these. A union that nobody wrote is made only of ints, text and the user's classes."""
    if joined := types.join_all(options):
        return joined
    held = [types.without_none(each) for each in options]
    members = list(dict.fromkeys(m for each in held if each != types.NEVER for m in members_of(each)))
    is_plain = all(each in (types.INT, types.STR, types.BYTES) or isinstance(each, DeclaredType) for each in members)
    if not (is_plain and can_be_told_apart(members)):
        return None
    return types.union_of(members) if held == list(options) else types.optional(types.union_of(members))


def members_of(type_: Type) -> tuple[Type, ...]:
    return type_.members if isinstance(type_, UnionType) else (type_,)


def slot(value: ir.Expr, at: int) -> ir.Expr:
    """None unless the value is of this member."""
    return ir.Field(value, at, value.type.args[at])


def as_member(value: ir.Expr, at: int) -> ir.Expr:
    """For where it is known to be of this member."""
    return ir.Prim(PRESENT, (slot(value, at),), value.type.args[at].item)
