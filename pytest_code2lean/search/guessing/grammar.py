"""The operations from which guesses are built, most natural first. Adding one is adding a row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pytest_code2lean.ir.types import (
    BOOL,
    BYTES,
    INT,
    STR,
    BytesType,
    DictType,
    ListType,
    ProductType,
    SetType,
    StrType,
    Type,
    VarTupleType,
    list_of,
)
from pytest_code2lean.library.fractions import FRACTION
from pytest_code2lean.search.guessing.evaluation import function_of


@dataclass(frozen=True)
class Operation:
    template: str
    takes: tuple[Type, ...]
    gives: Type
    cost: int = 1
    commutes: bool = False

    @cached_property
    def function(self) -> Callable[..., Any]:
        names = ("a", "b", "c")[: len(self.takes)]
        return function_of(self.template.format(*names), names)

    @property
    def short_circuits(self) -> bool:
        return self.template in ("{} and {}", "{} or {}")


def item_of(type_: Type) -> Type | None:
    """What a `for` loop over such a value yields."""
    if isinstance(type_, ListType | VarTupleType | SetType | DictType):
        return type_.item
    return {STR: STR, BYTES: INT}.get(type_)


def is_sequence(type_: Type) -> bool:
    return isinstance(type_, ListType | VarTupleType | StrType | BytesType)


def operations(types: Iterable[Type]) -> list[Operation]:
    """The operations on these types, and on the types of their items."""
    known = list(dict.fromkeys([*types, INT, BOOL]))
    for type_ in known:
        for part in (item_of(type_), *type_.args):
            if part and part not in known:
                known.append(part)
    rows = [row for type_ in known for row in _on(type_)]
    return sorted(rows, key=lambda row: len(row.takes))


def _on(type_: Type) -> Iterator[Operation]:
    if type_ == INT:
        yield from _on_integers()
    if type_ == FRACTION:
        for template in ("{} + {}", "max({}, {})", "min({}, {})", "{} * {}", "{} - {}", "{} / {}"):
            yield Operation(template, (FRACTION, FRACTION), FRACTION)
        yield Operation("abs({})", (FRACTION,), FRACTION)
    if type_ == BOOL:
        yield Operation("not {}", (BOOL,), BOOL)
        yield Operation("{} and {}", (BOOL, BOOL), BOOL)
        yield Operation("{} or {}", (BOOL, BOOL), BOOL)
        yield Operation("int({})", (BOOL,), INT, 2)
    for template in ("{} == {}", "{} != {}"):
        yield Operation(template, (type_, type_), BOOL, 2 if type_ == BOOL else 1, commutes=True)
    if isinstance(type_, ProductType):
        yield from (Operation(f"{{}}[{index}]", (type_,), part) for index, part in enumerate(type_.args))
    if item := item_of(type_):
        yield from _on_containers(type_, item)
        if is_sequence(type_):
            yield from _on_sequences(type_, item)
    if type_ in (STR, BYTES):
        yield from _on_text(type_)
    if isinstance(type_, DictType):
        key, value = type_.args
        yield Operation("{}[{}]", (type_, key), value)
        yield Operation("{}.get({}, {})", (type_, key, value), value)
        yield Operation("list({}.values())", (type_,), list_of(value))


def _on_integers() -> Iterator[Operation]:
    pair = (INT, INT)
    for template in ("{} + {}", "max({}, {})", "min({}, {})", "{} * {}"):
        yield Operation(template, pair, INT, commutes=True)
    for template in ("{} - {}", "{} // {}", "{} % {}"):
        yield Operation(template, pair, INT)
    for template in ("{} < {}", "{} <= {}"):
        yield Operation(template, pair, BOOL)
    yield Operation("{} <= {} <= {}", (INT, INT, INT), BOOL, 2)
    yield Operation("({0} + {1} - 1) // {1}", pair, INT, 2)
    yield Operation("abs({})", (INT,), INT)
    yield Operation("-{}", (INT,), INT, 2)
    for template in ("math.gcd({}, {})", "math.lcm({}, {})", "{} & {}", "{} | {}", "{} ^ {}"):
        yield Operation(template, pair, INT, 2, commutes=True)
    for template in ("{} ** {}", "{} >> {}"):
        yield Operation(template, pair, INT, 2)
    for template in ("math.factorial({})", "math.isqrt({})", "{}.bit_length()", "{}.bit_count()"):
        yield Operation(template, (INT,), INT, 3)


def _on_containers(type_: Type, item: Type) -> Iterator[Operation]:
    yield Operation("len({})", (type_,), INT)
    yield Operation("not {}", (type_,), BOOL, 2)
    yield Operation("{} in {}", (item, type_), BOOL)
    yield Operation("{} not in {}", (item, type_), BOOL)
    if item in (INT, STR):
        yield Operation("min({})", (type_,), item)
        yield Operation("max({})", (type_,), item)
        yield Operation("sorted({})", (type_,), list_of(item))
        yield Operation("sorted({}, reverse=True)", (type_,), list_of(item), 2)
        yield Operation("sorted(set({}))", (type_,), list_of(item), 2)
        yield Operation("len(set({}))", (type_,), INT, 2)
    if item == INT:
        yield Operation("max({}, default={})", (type_, INT), INT, 2)
        yield Operation("min({}, default={})", (type_, INT), INT, 2)
    if item in (INT, BOOL):
        yield Operation("sum({})", (type_,), INT)
        yield Operation("math.prod({})", (type_,), INT, 2)
    if item == BOOL:
        yield Operation("all({})", (type_,), BOOL)
        yield Operation("any({})", (type_,), BOOL)
    if item == INT:
        yield Operation("all(item == 0 for item in {})", (type_,), BOOL, 2)


def _on_sequences(type_: Type, item: Type) -> Iterator[Operation]:
    yield Operation("{}[::-1]", (type_,), type_)
    yield Operation("{}[-1]", (type_,), item, 2)
    yield Operation("{}[{}]", (type_, INT), item)
    yield Operation("{}.count({})", (type_, item), INT)
    if type_ != BYTES:
        yield Operation("{}.index({})", (type_, item), INT, 2)
    yield Operation("{} + {}", (type_, type_), type_)
    yield Operation("{}[:{}]", (type_, INT), type_)
    yield Operation("{}[{}:]", (type_, INT), type_)
    yield Operation("{} * {}", (type_, INT), type_, 2)
    if isinstance(type_, ListType):
        yield Operation("[{}]", (item,), type_, 2)
    if type_ == list_of(STR):
        yield Operation("{}.join({})", (STR, type_), STR)
    if type_ == list_of(INT):
        yield Operation("list(range({}, {}))", (INT, INT), type_, 2)


def _on_text(type_: Type) -> Iterator[Operation]:
    yield Operation("{}.startswith({})", (type_, type_), BOOL)
    yield Operation("{}.endswith({})", (type_, type_), BOOL)
    yield Operation("{}.find({})", (type_, type_), INT, 2)
