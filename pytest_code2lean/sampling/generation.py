"""Making values: small ones that collide, ones built from the source's constants, and variations on earlier ones."""

from __future__ import annotations

import contextlib
import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.types import (
    BYTES,
    INT,
    STR,
    BoolType,
    BytesType,
    DecimalType,
    DictType,
    EnumType,
    FloatType,
    IntType,
    ItselfType,
    ListType,
    OptionalType,
    ProductType,
    SetType,
    StrType,
    Type,
    UnionType,
    VarTupleType,
)
from pytest_code2lean.library import family
from pytest_code2lean.library.containers import collection, is_collection, item_type, items_of
from pytest_code2lean.library.dates.values import ends_in, family_of, is_counted
from pytest_code2lean.library.families import Atom
from pytest_code2lean.library.patterns.texts import landmarks, text_for
from pytest_code2lean.library.patterns.values import Regex
from pytest_code2lean.library.unions import Unions
from pytest_code2lean.sampling import decimals
from pytest_code2lean.sampling.values import Args, collect, erased, scalars, simplest
from pytest_code2lean.sampling.variation import nearby

_ALPHABETS = ("ab", "abc ", "aAbBeEzZ ", "0123456789", "ab1 ,.-_\n", "abcdefghijklmnopqrstuvwxyz")
_MAX_CONSTANTS = 60
_MAX_LENGTH = 300
_DEEPEST, _TRIES_AT_AN_END = 3, 4
_FEW_NUMBERS, _FEW_TEXTS = ((1,), (1,), (1, 2), (0, 1), (1, 1, 3), (2,)), (("a",), ("a",), ("a", "b"), ("A",))
_FEW_ITEMS = (0, 1, 1, 1, 2, 3)
#: Where rounding, overflow and NaN show. The ints are for a parameter that becomes a float, or an exponent.
_FLOAT_EDGES = (0.5, 2.5, 0.29, 0.1, math.nan, math.inf, -math.inf, 1e308, 1e16, 5e-324, 1100, 2**53 + 1)


def _beside(value: float) -> tuple[float, float]:
    return math.nextafter(value, math.inf), math.nextafter(value, -math.inf)


def _as_float(value: float) -> float:
    return value if isinstance(value, float) else float(max(-(2**1023), min(value, 2**1023)))


class Generator:
    """The same calls give the same values, on every machine."""

    def __init__(self, constants: Iterable[Any], fixtures: Sequence[Args], amounts: Iterable[Any] = ()) -> None:
        """The constants of type `Decimal` are taken from `amounts`."""
        self._amounts = decimals.around(amounts)[:_MAX_CONSTANTS]
        self.random = random.Random(0)
        self._depth = 0
        self._few: dict[Type, Sequence[Any]] = {}
        constants = list(constants)
        self._patterns = [value for value in dict.fromkeys(constants) if isinstance(value, Regex)]
        exact = list(dict.fromkeys(value for value in constants if not isinstance(value, float)))[:_MAX_CONSTANTS]
        floats = [value for value in constants if isinstance(value, float)][:_MAX_CONSTANTS]
        self._floats = [near for value in dict.fromkeys(floats) for near in (value, *_beside(value))]
        numbers = [value for value in exact if isinstance(value, int)]
        texts = [value for value in exact if isinstance(value, str | bytes) and len(value) <= _MAX_LENGTH]
        around = [near for number in numbers for near in (number + 1, number - 1)]
        self._planted = list(dict.fromkeys([*numbers, *texts, *around, *(-number for number in numbers)]))
        dated = list(filter(is_counted, exact))
        self._planted += [*dated, *(family_of(value).moved(value, by) for value in dated for by in (1, -1))]
        given = [part for part in scalars(list(fixtures[:20])) if type(part) in (int, str, bytes)]
        known = list(dict.fromkeys([*self._planted, *given]))
        self._numbers = [value for value in known if isinstance(value, int)]
        self._words = {
            text: [items_of(value)[:40] for value in known if type(value) is collection(text).plain and value]
            for text in (STR, BYTES)
        }
        self._words[BYTES] += [[number] for number in self._numbers if 0 <= number < 256]

    def value(self, type_: Type, scale: int, signed: bool = True) -> Any:
        """Integers are mostly within `scale`, and collections are short."""
        pick = self.random
        if self._few and type_ in self._few and pick.random() < 0.95:
            return pick.choice(self._few[type_])
        match type_:
            case IntType():
                if self._numbers and pick.random() < 0.15:
                    return pick.choice(self._numbers) * pick.choice((1, 1, 1, 2, 3))
                return pick.randint(-scale if signed else 0, scale)
            case StrType() if self._patterns and pick.random() < 0.7:
                return text_for(pick.choice(self._patterns), pick)
            case FloatType() if (known := self._floats + self._numbers) and pick.random() < 0.15:
                return _as_float(pick.choice(known))
            case BoolType():
                return pick.random() < 0.5
            case DecimalType():
                return decimals.drawn(pick, scale, signed, [*self._amounts, *self._numbers])
            case OptionalType():
                return None if pick.random() < 0.25 else self.value(type_.item, scale, signed)
            case ItselfType():
                return self._subtree(type_, scale, signed)
            case UnionType():
                at = pick.randrange(len(type_.args))
                return Unions(type_).only(at, self.value(type_.members[at], scale, signed))
            case ProductType():
                return tuple([self.value(inner, scale, signed) for inner in type_.args])
        if isinstance(atoms := family(type_), Atom):
            return atoms.built(lambda part: self.value(part, scale, signed))
        count = pick.choice(_FEW_ITEMS) if self._few else pick.randint(0, min(scale + 1, 9))
        return collect(self.items(type_, count, scale, signed), type_)

    @contextlib.contextmanager
    def colliding(self) -> Iterator[None]:
        """Meanwhile, nearly all numbers and texts are the same one or two. So one object's ids are another's keys."""
        pick, named = self.random, [(text,) for text in self._planted if isinstance(text, str)]
        texts = named if named and pick.random() < 0.3 else _FEW_TEXTS
        self._few = {INT: pick.choice(_FEW_NUMBERS), STR: pick.choice(texts)}
        try:
            yield
        finally:
            self._few = {}

    def _subtree(self, type_: ItselfType, scale: int, signed: bool) -> Any:
        if self.random.randrange(_DEEPEST) < self._depth:
            return simplest(type_)
        self._depth += 1
        whole = self.value(erased(type_.whole()), min(scale, 2), signed)
        self._depth -= 1
        return whole

    def items(self, type_: Type, count: int, scale: int, signed: bool = True) -> list[Any]:
        """Items for a collection of this type."""
        pick = self.random
        if not isinstance(type_, StrType | BytesType):
            inner = item_type(type_)
            if count and inner.contains(FloatType) and pick.random() < 0.15:
                # Rounding errors add up where the items are alike, and the exact answer is then plain to see.
                return [self.value(inner, scale, signed)] * count
            nested = inner.contains(ListType, VarTupleType, SetType, DictType)
            return [self.value(inner, min(scale, 3) if nested else scale, signed) for _ in range(count)]
        words, style = self._words[type_], pick.random()
        plain = (
            list(pick.choice(_ALPHABETS).encode())
            if isinstance(type_, StrType)
            else [0, 1, 2, 127, 128, 255][: scale + 1]
        )
        if words and style < 0.3:
            plain = pick.choice(words) + pick.choice(words)
        elif words and style < 0.6:
            parts = [pick.choice(words) if pick.random() < 0.6 else [pick.choice(plain)] for _ in range(count)]
            return [code for part in parts for code in part][: count * 4]
        return [pick.choice(plain) for _ in range(count)]

    def planted(self, type_: Type) -> Iterator[Args]:
        """Small arguments, with each constant or neighbour of one in each place that could hold it, or as a length."""
        yield simplest(type_)
        for amount in (*decimals.EDGES, *self._amounts) if type_.contains(DecimalType) else ():
            yield from self._holding(amount, type_)
        # Whether an end of the calendar is passed depends on the other arguments, which are drawn anew each time.
        for end in ends_in(type_) * _TRIES_AT_AN_END:
            yield from self._holding(end, type_)
        for constant in [*landmarks(self._patterns), *self._planted]:
            yield from self._holding(constant, type_)
        if type_.contains(FloatType):
            for number in (*self._floats, *_FLOAT_EDGES):
                yield from self._holding(number, type_)

    def _holding(self, constant: Any, type_: Type) -> Iterator[Any]:
        if isinstance(type_, UnionType):
            for at, member in enumerate(type_.members):
                yield from (Unions(type_).only(at, part) for part in self._holding(constant, member))
        elif isinstance(type_, FloatType):
            yield from [_as_float(constant)] if isinstance(constant, int | float) else []
        elif type(constant) in family(type_).classes or (isinstance(type_, EnumType) and type(constant) is int):
            yield constant
        elif isinstance(type_, OptionalType):
            yield from self._holding(constant, type_.item)
        elif isinstance(type_, ProductType):
            for at, inner in enumerate(type_.args):
                for part in self._holding(constant, inner):
                    others = self.value(type_, 3)
                    yield (*others[:at], part, *others[at + 1 :])
        elif is_collection(type_):
            if not isinstance(type_, StrType) or (isinstance(constant, int) and 32 <= constant < 0xD800):
                for part in self._holding(constant, item_type(type_)):
                    yield collect([*self.items(type_, self.random.randint(0, 2), 3), part], type_)
            if isinstance(constant, int) and 4 < constant <= _MAX_LENGTH:
                yield collect(self.items(type_, constant, constant)[:constant], type_)

    def varied(self, args: Args, type_: Type) -> Args:
        """One small change to one argument."""
        if not args:
            return args
        at = self.random.randrange(len(args))
        choices = list(itertools.islice(nearby(args[at], type_.args[at]), 40)) or [args[at]]
        return (*args[:at], self.random.choice(choices), *args[at + 1 :])

    def related(self, args: Args, type_: Type) -> Args:
        """One argument becomes a copy, item, part or mirror image of another or itself. Chance seldom does that."""
        if not args:
            return args
        at, source = self.random.randrange(len(args)), self.random.randrange(len(args))
        wanted, value, has = type_.args[at], args[source], type_.args[source]
        choices = [value] if has == wanted and at != source else []
        if is_collection(has) and (items := items_of(value)):
            cut = self.random.randrange(len(items))
            if has == wanted:
                edits = [items[:cut], items[cut:], items[::-1]] if at != source else [items + items[::-1][cut % 2 :]]
                choices += [collect(edit, has) for edit in edits]
            elif not isinstance(has, StrType) and wanted in has.args[:1]:
                choices.append(items[cut][0] if isinstance(has, DictType) else items[cut])
            elif isinstance(wanted, IntType):
                choices += [len(items), cut]
        return (*args[:at], self.random.choice(choices), *args[at + 1 :]) if choices else args
