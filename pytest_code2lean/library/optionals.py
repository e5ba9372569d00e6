"""None, values that may be None, and variables that may have no value."""

from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import template
from pytest_code2lean.ir.rows import NotModelled, Row
from pytest_code2lean.ir.types import (
    BOOL,
    NONE,
    NeverType,
    NoneType,
    OpaqueType,
    OptionalType,
    Type,
    UnboundType,
    optional,
    unbound,
)
from pytest_code2lean.library.containers import Holder
from pytest_code2lean.library.families import Atom, Strategy, family
from pytest_code2lean.library.table import T, row, unlisted


class Nones(Atom[Type], of=NoneType, annotations=[type(None)]):
    def lean_type(self) -> lean.Term:
        return lean.UNIT_TYPE

    def literal(self, value: None) -> lean.Term:
        return lean.UNIT

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return template("([] : List Int)")

    def encode(self, value: None) -> list[Any]:
        return []

    def decode(self, data: Any) -> None:
        return None

    def strategy(self) -> Strategy:
        return ("none",)

    def built(self, draw: Callable[[Type], Any]) -> None:
        return None

    def simplest(self) -> None:
        return None

    def nearby(self, value: None) -> Iterator[None]:
        yield from ()

    simpler = nearby


class NoValues(Nones, of=NeverType): ...


class OpaqueValues(Nones, of=OpaqueType):
    """They never reach Lean, and nothing varies them."""


class Optionals(Holder[Type], of=OptionalType):
    def lean_type(self) -> lean.Term:
        return lean.apply("Option", family(self.item_type).lean_type())

    def literal(self, value: Any) -> lean.Term:
        return lean.Name("none") if value is None else lean.apply("some", family(self.item_type).literal(value))

    def items_in_lean(self, value: lean.Term) -> lean.Term:
        return lean.apply("Option.toList", value)

    def encode(self, value: Any) -> list[Any] | None:
        return None if value is None else [family(self.item_type).encode(value)]

    def decode(self, data: Any) -> Any:
        return None if data is None else family(self.item_type).decode(data[0])

    def strategy(self) -> Strategy:
        return "one_of", ("none",), family(self.item_type).strategy()

    def simplest(self) -> None:
        return None

    def nearby(self, value: Any) -> Iterator[Any]:
        inner = family(self.item_type)
        yield inner.simplest() if value is None else None
        yield from inner.nearby(inner.simplest() if value is None else value)

    def simpler(self, value: Any) -> Iterator[Any]:
        if value is not None:
            yield None
            yield from family(self.item_type).simpler(value)


class MaybeUnbound(Optionals, of=UnboundType): ...


row(ops.IS_NONE, [optional(T)], BOOL, "{0} = none")
row(ops.BOOL, [NONE], BOOL, "False")

_VALUE, _IS_THERE = "Option.getD {0} default", "{0} ≠ none"
PRESENT = unlisted(ops.UNWRAP, [optional(T)], T, _VALUE)
BOUND = unlisted(ops.UNWRAP, [unbound(T)], T, _VALUE, {UnboundLocalError: _IS_THERE})
#: In a comprehension or a lambda, the exception is NameError or UnboundLocalError, by the version of Python.
BOUND_OUTSIDE = unlisted(ops.UNWRAP, [unbound(T)], T, _VALUE, {NotModelled: _IS_THERE})


def required(error: type[BaseException]) -> Row:
    """An optional value, where Python raises `error` on None."""
    return unlisted(ops.UNWRAP, [optional(T)], T, _VALUE, {error: _IS_THERE})
