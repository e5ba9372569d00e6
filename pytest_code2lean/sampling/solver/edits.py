"""Changes to one place in an input: along a scale, towards a value that the code compared, or by chance."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pytest_code2lean.ir.types import (
    INT,
    BytesType,
    DictType,
    EnumType,
    IntType,
    ListType,
    OptionalType,
    ProductType,
    SetType,
    StrType,
    Type,
    VarTupleType,
)
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import is_collection, item_type, items_of
from pytest_code2lean.library.dates.values import Counted
from pytest_code2lean.limits import ORDINARY_LENGTH
from pytest_code2lean.sampling.generation import Generator
from pytest_code2lean.sampling.solver.distances import MEMBER, members
from pytest_code2lean.sampling.solver.tracing import Miss
from pytest_code2lean.sampling.values import Args, Misfit, collect, conform, simplest
from pytest_code2lean.sampling.variation import nearby

#: The most items or characters in an argument of ordinary size.
_LONGEST = ORDINARY_LENGTH + 1000
_PLACES, _FIRST, _LAST = 80, 20, 4
_TEXTS = ("a", "Z", "7", " ", "Ab", "aB3", "é", "\n", "\t", "-", "_", ".", "!", "a b", "-1", "aZ7!")


@dataclass(frozen=True)
class Place:
    value: Any
    type: Type
    #: Positions among the items of each container on the way down.
    path: tuple[int, ...]
    #: Gives the whole input, with another value here.
    put: Callable[[Any], Any]
    is_character: bool = False

    @property
    def is_number(self) -> bool:
        return self.type == INT

    @property
    def is_collection(self) -> bool:
        return is_collection(self.type)


def places(args: Args, type_: Type) -> list[Place]:
    """Outermost first. Of a long collection, only the items at its ends."""
    found = [Place(args, type_, (), lambda value: value)]
    for place in found:
        found += itertools.islice(_inside(place), max(0, _PLACES - len(found)))
    return found[1:]


def _inside(outer: Place) -> Iterator[Place]:
    is_product = isinstance(outer.type, ProductType)
    if isinstance(outer.type, OptionalType) and outer.value is not None:
        yield Place(outer.value, outer.type.item, outer.path, outer.put)
    elif is_product or outer.is_collection:
        items = items_of(outer.value)
        ends = range(len(items)) if is_product else (*range(len(items))[:_FIRST], *range(_FIRST, len(items))[-_LAST:])
        for at in ends:

            def put(item: Any, at: int = at) -> Any:
                changed = [*items[:at], item, *items[at + 1 :]]
                return outer.put(tuple(changed) if is_product else collect(changed, outer.type))

            inner = outer.type.args[at] if is_product else item_type(outer.type)
            yield Place(items[at], inner, (*outer.path, at), put, isinstance(outer.type, StrType | BytesType))


def with_numbers(value: Any, type_: Type, change: Callable[[tuple[int, ...], int], int], *path: int) -> Any:
    """With every integer changed, by its path. Characters stay."""
    if value is None or isinstance(type_, StrType | BytesType):
        return value
    if isinstance(type_, OptionalType):
        return with_numbers(value, type_.item, change, *path)
    if isinstance(type_, ProductType):
        return tuple(with_numbers(item, type_.args[at], change, *path, at) for at, item in enumerate(value))
    if is_collection(type_):
        inner = item_type(type_)
        return collect((with_numbers(item, inner, change, *path, at) for at, item in enumerate(items_of(value))), type_)
    return change(path, value) if type_ == INT else value


def scales(args: Args, type_: Type) -> Iterator[Callable[[int], Args | None]]:
    """Ways to move the input by any number of steps: an integer, a character, or a length."""
    found = places(args, type_)
    for place in found:
        if place.is_number:
            yield lambda steps, place=place: _moved(place, steps)  # type: ignore[misc]
        elif isinstance(values := family(place.type), Counted):
            yield from (functools.partial(_stepped, place, values, size) for size in values.steps)
        elif place.is_collection:
            for distinct in (True,) if isinstance(place.type, SetType | DictType) else (False, True):
                yield lambda steps, place=place, distinct=distinct: _resized(place, steps, distinct)  # type: ignore[misc]
    # `requires` often ties lengths together.
    alike = [place.path for place in found if place.is_collection and len(place.path) == 1]

    def together(steps: int) -> Args | None:
        changed: Args | None = args
        for path in alike:
            changed = changed and _resized(
                next(p for p in places(changed, type_) if p.path == path and p.is_collection), steps, False
            )
        return changed

    if len(alike) > 1:
        yield together


def _moved(place: Place, steps: int) -> Args | None:
    value = place.value + steps
    fits = 0 <= value < 0xD800 if place.is_character else value.bit_length() <= 256
    return place.put(value) if fits else None


def _stepped(place: Place, values: Counted[Any], size: int, steps: int) -> Args:
    changed: Args = place.put(values.moved(place.value, size * steps))
    return changed


def _resized(place: Place, steps: int, distinct: bool) -> Args | None:
    items = items_of(place.value)
    if not 0 <= (length := len(items) + steps) <= _LONGEST:
        return None
    inner, is_text = item_type(place.type), isinstance(place.type, StrType)
    pattern = items or [ord("a") if is_text else simplest(inner)]
    if max(0, steps) * weight(pattern) > 4 * _LONGEST * len(pattern):
        return None
    more = [
        _successor(pattern[-1], inner, step) if distinct else pattern[(step - 1) % len(pattern)]
        for step in range(1, steps + 1)
    ]
    changed: Args = place.put(collect((items + more)[:length], place.type))
    return changed


def _successor(value: Any, type_: Type, steps: int) -> Any:
    match type_:
        case IntType():
            return value + steps
        case StrType():
            return f"{value}{steps}"
        case BytesType():
            return value + str(steps).encode()
        case ProductType() if value:
            return (_successor(value[0], type_.args[0], steps), *value[1:])
    return value


def weight(value: Any) -> int:
    """How many items and characters it holds."""
    if isinstance(value, str | bytes):
        return 1 + len(value)
    if isinstance(value, list | tuple | set | dict):
        return 1 + sum(map(weight, value.items() if isinstance(value, dict) else value))
    return 1


def towards(args: Args, type_: Type, miss: Miss) -> Iterator[Args]:
    """Where the input holds one operand of the comparison, or could, put the other."""
    found = places(args, type_)
    pairs = list(itertools.permutations(miss.operands[:2], 2))
    if miss.op == MEMBER:
        item, container = miss.operands
        whole = [(container, item)] if isinstance(container, str | bytes) else []
        options = members(container)
        pairs = [*whole, *((item, each) for each in options[:3]), *((each, item) for each in options[:1] or [None])]
    elif len(miss.operands) == 1:
        pairs = [(miss.operands[0], text) for text in _TEXTS] if isinstance(miss.operands[0], str) else []
    pairs += [
        pair for a, b in pairs if isinstance(a, tuple) and isinstance(b, tuple) for pair in zip(a, b, strict=False)
    ]
    for exact in (True, False):
        for (have, want), place in itertools.product(pairs, found):
            if not place.is_character:
                yield from map(place.put, _replaced(place, have, want) if exact else _inserted(place, want))


def _as(value: Any, type_: Type) -> list[Any]:
    """The value as plain data of this type, if it is one."""
    try:
        return [conform(value, INT if isinstance(type_, EnumType) else type_)]
    except Misfit:
        return []


def _replaced(place: Place, have: Any, want: Any) -> Iterator[Any]:
    value = place.value
    if value == have or (value is None and want is not None):
        yield from _as(want, place.type)
    if isinstance(place.type, StrType) and type(have) is type(want) is int and abs(have) + abs(want) < 10**40:
        have, want = str(have), str(want)
    if isinstance(place.type, StrType | BytesType) and type(have) is type(want) is type(value) and have:
        for at in dict.fromkeys([value.find(have), value.rfind(have), value.lower().find(have.lower())]):
            if at >= 0:
                yield value[:at] + want + value[at + len(have) :]


def _inserted(place: Place, want: Any) -> Iterator[Any]:
    value, type_ = place.value, place.type
    if isinstance(type_, StrType) and type(want) is int and abs(want) < 10**40:
        want = str(want)
    for whole in _as(want, type_):
        yield whole
        if isinstance(type_, StrType | BytesType | ListType | VarTupleType):
            yield from (whole + value, value + whole, whole + value[len(whole) :], value[: -len(whole)] + whole)
    if place.is_collection and not isinstance(type_, StrType):
        items = items_of(value)
        if isinstance(type_, DictType):
            new = [(key, items[0][1] if items else simplest(type_.args[1])) for key in _as(want, type_.args[0])]
        else:
            new = _as(want, item_type(type_))
        yield from (collect(changed, type_) for item in new for changed in ([*items, item], [item, *items]))


def mutated(args: Args, type_: Type, generator: Generator) -> Args:
    pick: random.Random = generator.random
    found = places(args, type_)
    if not found:
        return args
    place = pick.choice(pick.choice([found, found[: len(args)]]))
    changed: Args = place.put(_another(place, found, generator))
    return changed


def _another(place: Place, found: list[Place], generator: Generator) -> Any:
    pick, value, type_ = generator.random, place.value, place.type
    style = pick.random()
    if style < 0.15:
        return pick.choice([p.value for p in found if (p.type, p.is_character) == (type_, place.is_character)])
    if place.is_character:
        return pick.choice([ord(pick.choice(_TEXTS)[0]), pick.randrange(32, 127)])
    if style < 0.35:
        return generator.value(type_, pick.choice([3, 10, 100, 10_000]))
    if place.is_number and style < 0.7:
        return pick.choice(
            [value + pick.randint(-40, 40), value ^ 1 << pick.randrange(32), pick.getrandbits(pick.randint(4, 40))]
        )
    if place.is_collection and style < 0.85:
        items = items_of(value)
        start, stop = sorted(pick.randint(0, len(items)) for _ in range(2))
        new = generator.items(type_, pick.randint(1, 3), 10)
        if isinstance(type_, StrType) and pick.random() < 0.4:
            new = items_of(pick.choice(_TEXTS))
        middle = pick.choice([[], new, new + items[start:stop], items[start:stop] * pick.choice([2, 2, 3, 8])])
        edited = [*items[:start], *middle, *items[stop:]][:_LONGEST]
        return collect(sorted(edited) if item_type(type_) == INT and pick.random() < 0.15 else edited, type_)
    return pick.choice(list(itertools.islice(nearby(value, type_), 30)) or [value])
