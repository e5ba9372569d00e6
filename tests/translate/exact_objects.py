"""Classes, and the types that act like others. `difftest` passes on each."""

from __future__ import annotations

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from operator import attrgetter, itemgetter
from typing import Annotated, Dict, List, Literal, NamedTuple, NewType, Optional, Tuple, Union, assert_never, cast

from annotated_types import Ge

from pytest_code2lean import lean_verified

Cents = NewType("Cents", int)
Prices = Dict[str, Cents]


class Tier(Enum):
    FREE = "free"
    PAID = "paid"
    GRATIS = "free"

    @property
    def is_paid(self):
        return self is Tier.PAID


class Level(IntEnum):
    OFF = 0
    HIGH = 10
    LOW = 3


class Colour(StrEnum):
    RED = auto()
    GREEN = auto()


class Span(NamedTuple):
    start: int
    end: int = 0

    def width(self):
        return self.end - self.start


@dataclass(frozen=True, order=True)
class Version:
    major: Annotated[int, Ge(0)]
    minor: int = 0

    def __post_init__(self):
        if self.minor < 0:
            raise ValueError(f"bad minor in {self}")

    @lean_verified
    def bumped(self, by: int) -> Version:
        return dataclasses.replace(self, minor=self.minor + by)

    @classmethod
    @lean_verified
    def first(cls, major: int) -> Version:
        return cls(major=abs(major), minor=cls.twice(1))

    @lean_verified
    @staticmethod
    def twice(n: int) -> int:
        return 2 * n

    @property
    @lean_verified
    def is_stable(self) -> bool:
        return self >= Version(1)


@dataclass
class Basket:
    tier: Tier
    items: list[int] = field(default_factory=list)


class Meter:
    RATE = 3

    def __init__(self, reading: int, log):
        self.reading = reading
        self.log = log

    @lean_verified
    def cost(self, more: int) -> int:
        return (self.reading + more) * self.RATE


class Overdrawn(ValueError):
    def __init__(self, balance, wanted=0):
        super().__init__(f"{balance!r} is {100 // wanted}% of it")
        self.balance = balance


ORIGIN, DISCOUNTS = Span(0, 1), {Tier.FREE: 0, Tier.PAID: 15}


@lean_verified
def named_tuples(spans: List[Span], other: Optional[Span]) -> Tuple[List[Span], int, bool]:
    start, _ = min([*spans, ORIGIN])
    return sorted(span._replace(end=span.width()) for span in spans), other.start + Span(start)[1], other == (0, 0)


@lean_verified
def enums(tier: Tier, text: str, level: Level) -> tuple[Tier | None, str, int, bool]:
    try:
        found = Tier(text)
    except ValueError:
        found = None
    names = "".join(each.name for each in Tier if each != tier)
    return found, names + tier.value, DISCOUNTS[tier] + level, tier.is_paid or (level > Level.LOW and bool(level))


@lean_verified
def text_enum(colour: Colour, seen: set[Colour]) -> bool:
    return colour == "red" or colour in seen or len(colour) > 4


@lean_verified
def records_in_containers(versions: tuple[Version, ...], baskets: dict[Tier, Basket]) -> tuple[list[Version], Basket]:
    basket = Basket(Tier.FREE)
    for each in baskets.values():
        basket.items.extend(each.items)
    return sorted(versions), basket


@lean_verified(ensures=lambda basket, n, after: after.basket.items == [*basket.items, n] and after.n == n)
def changes_a_field(basket: Basket, n: int) -> None:
    basket.items.append(n)


@lean_verified
def aliases(prices: Prices, unit: Literal["one", "dozen"], extra: Union[int, None]) -> Cents:
    return Cents(sum(prices.values()) * (12 if unit == "dozen" else 1) + (extra or 0))


@lean_verified
def abstract(xs: Sequence[int], table: Mapping[int, str], banned: frozenset[int]) -> Sequence[str]:
    banned |= {0}
    return [table.get(x, "?") for x in xs[1:] if x not in banned and xs.count(x) < len(xs)]


@lean_verified
def byte_arrays(data: bytes, buffer: bytearray, n: int) -> tuple[bytes, bytearray, bool]:
    out = bytearray(data)
    for i, byte in enumerate(buffer):
        out.append(byte ^ n)
        buffer[i] = 0
    out += b"!"
    return bytes(out), out[1:].strip(), out == data


@lean_verified
def tallies(words: list[str]) -> dict[str, list[int]]:
    counts, places, seen = Counter(words), defaultdict(list), defaultdict(int)
    lengths = {}
    for i, word in enumerate(words):
        seen[word] += 2
        counts[word[:1]] += 1
        places[word].append(i + seen["a"] + counts["b"])
        lengths.setdefault(len(word), []).append(i)
    places["n"].extend(lengths.get(1, []))
    return places


@lean_verified(requires=lambda n: not isinstance(n, bool))
def guards(n: int | None, text: str, span: Span) -> int:
    if not isinstance(text, str | bytes) or isinstance(span, list):
        raise TypeError("never")
    if isinstance(n, int) and not isinstance(n, bool):
        return n + 1
    return isinstance(span, tuple) + 0


@lean_verified
def patterns(xs: list[int], span: Span | None, tier: Tier) -> int:
    match xs, tier:
        case [], _:
            total = -1
        case (([x] | [0, x]), Tier.PAID):
            total = x
        case [first, *middle, last], _ if first < last:
            total = sum(middle)
        case _:
            total = 7
    match span:
        case None:
            return total
        case Span(0, end=int(end)) | Span(end, 0):
            return end
        case Span() as whole:
            return whole.width()


@lean_verified
def own_exceptions(balance: int, wanted: int, xs: list[int]) -> int:
    try:
        if wanted > balance:
            raise Overdrawn(balance, wanted=wanted)
        return xs[wanted] // balance
    except LookupError as error:
        raise KeyError(f"no such item: {error}") from error
    except (ValueError, ArithmeticError):
        if xs:
            raise
        return 0


@lean_verified
def shown_and_picked(tier: Tier, level: Level, spans: list[Span], buffer: bytearray) -> tuple[str, list[Span], bool]:
    match tier:
        case Tier.FREE | Tier.PAID:
            text = f"{tier} {len(Tier)} {cast(int, level + 1)}"
        case _:
            assert_never(tier)
    return text, sorted(sorted(spans, key=itemgetter(0)), key=attrgetter("end")), isinstance(2 * buffer, bytes)
