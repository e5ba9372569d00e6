"""Enums, which are inductive types in Lean."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean, lean_names, types
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import Row
from pytest_code2lean.ir.types import EnumType, Type
from pytest_code2lean.library.families import Atom, Strategy, family

#: The name in Lean of each table that an enum may have, and the operation that reads it.
TABLES = {
    "name": ops.attribute("name"),
    "value": ops.attribute("value"),
    "str": ops.STR,
    "format": ops.function("format", 1),
    "repr": ops.function("repr", 1),
    "ascii": ops.function("ascii", 1),
}


class Enums(Atom[EnumType], of=EnumType):
    def lean_type(self) -> lean.Term:
        return lean.Name(lean_names.declared(self.type.name))

    def literal(self, value: int) -> lean.Term:
        return lean.Name(f"{lean_names.declared(self.type.name)}.{self.members[value]}")

    @property
    def members(self) -> list[str]:
        return [f"{name}'" if name in TABLES else name for name in lean_names.fields(self.type)]

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return lean.Items("[]", (lean.Typed(lean.Projection(value, "ctorIdx"), lean.Name("Int")),))

    def encode(self, value: int) -> int:
        return value

    def decode(self, data: int) -> int:
        return data

    def strategy(self) -> Strategy:
        return "sampled_from", range(len(self.type.fields))

    def built(self, draw: Callable[[Type], Any]) -> int:
        position: int = draw(types.INT) % len(self.type.fields)
        return position

    def simplest(self) -> int:
        return 0

    def nearby(self, value: int) -> Iterator[int]:
        yield from range(len(self.type.fields))

    def simpler(self, value: int) -> Iterator[int]:
        return family(types.INT).simpler(value)


def is_mixed_in(type_: Type) -> bool:
    """A member of an IntEnum or StrEnum is its value, except when it is shown."""
    return isinstance(type_, EnumType) and issubclass(type_.cls or object, int | str)


def enum_attribute(member: ir.Expr, name: str) -> ir.Expr:
    """`.name` or `.value`."""
    return enum_table(member, name, [getattr(each, name) for each in member.type.cls])  # type: ignore[union-attr]


def enum_table(member: ir.Expr, name: str, values: Sequence[Any]) -> ir.Expr:
    """The one of these values that goes with the member. `name` is among `TABLES`."""
    classes = set(map(type, values))
    type_ = {int: types.INT, str: types.STR, bytes: types.BYTES}.get(classes.pop()) if len(classes) == 1 else None
    if type_ is None:
        raise Refusal(f"the values of `{member.type}` are not all int, str or bytes")
    if isinstance(member, ir.Const):
        return ir.Const(values[member.value], type_)
    table, read = tuple(values), lean.Projection(lean.Slot(0), name)
    return ir.Prim(
        Row(TABLES[name], (member.type,), type_, read, table=table, meaning=table.__getitem__), (member,), type_
    )
