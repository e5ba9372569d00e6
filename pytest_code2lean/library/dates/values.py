"""Dates, durations, times and offsets. Each is one `Int` in Lean, so what code does with them is linear arithmetic."""

from __future__ import annotations

import datetime as dt
from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from pytest_code2lean.ir import lean
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.types import INT, Ability, Type
from pytest_code2lean.library.families import ANNOTATIONS, Atom, Strategy, T, family

#: In microseconds.
SECOND, MINUTE, HOUR, DAY = 10**6, 60 * 10**6, 3600 * 10**6, 86_400 * 10**6
MICROSECOND = dt.timedelta(microseconds=1)
#: Outside these years, and beyond so many days, a value is extreme. No sum of two others can overflow.
_FIRST_YEAR, _LAST_YEAR, _MOST_DAYS = 1000, 8999, 100_000
_MONTH_ENDS = [(2024, 2, 29), (2023, 2, 28), (2024, 1, 31), (2023, 12, 31), (2024, 4, 30), (2024, 3, 31), (2024, 3, 1)]
_CENTURIES = [(2000, 2, 29), (1900, 2, 28), (2100, 3, 1)]


class DateType(Type, written="date"): ...


class TimedeltaType(Type, written="timedelta"): ...


class DatetimeType(Type, written="datetime"):
    """Known by what its clock shows. Python looks no further between two that share a `tzinfo`, or have none."""


class TimeType(Type, written="time"): ...


class TimezoneType(Type, written="timezone"):
    def lacks(self, ability: Ability) -> bool:
        return ability != "equality"


DATE, TIMEDELTA, DATETIME, TIME, TIMEZONE = DateType(), TimedeltaType(), DatetimeType(), TimeType(), TimezoneType()


class Counted(Atom[T]):
    """Its values are numbered in order, with no gap."""

    numbers: ClassVar[range]
    #: How far apart values are that people would call neighbours, the largest first.
    steps: ClassVar[tuple[int, ...]]

    @abstractmethod
    def encode(self, value: Any) -> int: ...

    def lean_type(self) -> lean.Term:
        return lean.Name("Int")

    def literal(self, value: Any) -> lean.Term:
        return lean.Number(self.encode(value))

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        yield written(within(self.type, "{0}"), value)

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written("[({0} : Int)]", value)

    def clamped(self, number: int) -> Any:
        return self.decode(min(max(number, self.numbers[0]), self.numbers[-1]))

    def moved(self, value: Any, by: int) -> Any:
        return self.clamped(self.encode(value) + by)

    def nearby(self, value: Any) -> Iterator[Any]:
        yield from (self.moved(value, sign * step) for step in reversed(self.steps) for sign in (1, -1))

    def simpler(self, value: Any) -> Iterator[Any]:
        """Rounder, or else nearer to the simplest."""
        origin = self.encode(self.simplest())
        away = self.encode(value) - origin
        sign, size = (1 if away > 0 else -1), abs(away)
        strides = [size >> shift for shift in range(size.bit_length())]
        units = [step for step in self.steps if step <= size]
        unit = next((step for step in units if size % step == 0), 1)
        sizes = [0, *(size - size % step for step in units), *(size - stride // unit * unit for stride in strides)]
        sizes += [size - step for step in units]
        yield from (self.decode(origin + sign * each) for each in dict.fromkeys(sizes) if each < size)


def counted(type_: Type) -> Counted[Any]:
    found = family(type_)
    assert isinstance(found, Counted)
    return found


def within(type_: Type, number: str) -> str:
    """In Lean: that some value of the type has this number."""
    numbers = counted(type_).numbers
    return f"{numbers[0]} ≤ {number} ∧ {number} ≤ {numbers[-1]}"


def ends_in(type_: Type) -> list[Any]:
    """The first and last values of the dates and durations that it holds."""
    held = [counted(each) for each in (DATE, DATETIME, TIMEDELTA) if each in type_.parts]
    return [each.decode(each.numbers[at]) for each in held for at in (0, -1)]


def is_counted(value: object) -> bool:
    return issubclass(ANNOTATIONS.get(type(value), Atom), Counted)


def family_of(value: object) -> Counted[Any]:
    return counted(ANNOTATIONS[type(value)].annotated())


def _two(draw: Callable[[Type], Any]) -> tuple[int, int]:
    """A number that picks a kind of value, evenly even from small integers, and a size."""
    first, size = draw(INT), draw(INT)
    return (5 * first + 11 * size) % 29, size


class Dates(Counted[DateType], of=DateType, annotations=[dt.date]):
    numbers, steps = range(1, dt.date.max.toordinal() + 1), (1461, 365, 31, 7, 1)
    spoilers = ("({}).replace(day=1)", "({}).replace(day=28)")

    def encode(self, value: dt.date) -> int:
        return value.toordinal()

    def decode(self, data: int) -> dt.date:
        return dt.date.fromordinal(data)

    def strategy(self) -> Strategy:
        return ("dates",)

    def built(self, draw: Callable[[Type], Any]) -> Any:
        """Most are close together, so that a loop from one to another is short."""
        kind, size = _two(draw)
        edges = [*(dt.date(*each) for each in (*_MONTH_ENDS, *_CENTURIES[size % 3 :][:1])), dt.date.max, dt.date.min]
        if kind % 3 == 1:
            return edges[kind // 3]
        return self.moved(dt.date(2024, 2, 26), size * (30 if kind % 9 == 8 else 1))

    def simplest(self) -> dt.date:
        return dt.date(2000, 1, 1)

    def simpler(self, value: dt.date) -> Iterator[dt.date]:
        """First the same day in another year."""
        years = range(2000, 2005, 4 if (value.month, value.day) == (2, 29) else 1)
        yield from (value.replace(year=year) for year in years if not 1994 < value.year <= year)
        yield from super().simpler(value)

    def unusual(self, value: dt.date) -> str | None:
        ends = {dt.date.max: "{} < date.max", dt.date.min: "{} > date.min"}
        return ends.get(value) or _unusual_year(value)


def _unusual_year(value: dt.date) -> str | None:
    if value.year < _FIRST_YEAR:
        return f"{{}}.year >= {_FIRST_YEAR}"
    return f"{{}}.year < {_LAST_YEAR + 1}" if value.year > _LAST_YEAR else None


class Timedeltas(Counted[TimedeltaType], of=TimedeltaType, annotations=[dt.timedelta]):
    numbers = range(dt.timedelta.min // MICROSECOND, dt.timedelta.max // MICROSECOND + 1)
    steps = (DAY, HOUR, MINUTE, SECOND, 1)
    spoilers = ("-({})", "({}) * 2")

    def encode(self, value: dt.timedelta) -> int:
        return value // MICROSECOND

    def decode(self, data: int) -> dt.timedelta:
        return data * MICROSECOND

    def strategy(self) -> Strategy:
        return ("timedeltas",)

    def built(self, draw: Callable[[Type], Any]) -> Any:
        kind, size = _two(draw)
        units = (DAY, HOUR, DAY, MINUTE, 15 * MINUTE, SECOND, DAY + HOUR + SECOND // 2, DAY, 1)
        return {18: dt.timedelta.max, 28: dt.timedelta.min}.get(kind) or self.clamped(size * units[kind % len(units)])

    def simplest(self) -> dt.timedelta:
        return dt.timedelta()

    def unusual(self, value: dt.timedelta) -> str | None:
        return f"abs({{}}.days) <= {_MOST_DAYS:_}" if abs(value.days) > _MOST_DAYS else None


class Times(Counted[TimeType], of=TimeType, annotations=[dt.time]):
    numbers, steps = range(DAY), (HOUR, MINUTE, SECOND, 1)
    spoilers = ("({}).replace(minute=1)",)

    def encode(self, value: dt.time) -> int:
        return value.hour * HOUR + value.minute * MINUTE + value.second * SECOND + value.microsecond

    def decode(self, data: int) -> dt.time:
        return dt.time(data // HOUR, data // MINUTE % 60, data // SECOND % 60, data % SECOND)

    def strategy(self) -> Strategy:
        return ("times",)

    def built(self, draw: Callable[[Type], Any]) -> dt.time:
        kind, size = _two(draw)
        unit = (HOUR, 15 * MINUTE, 5 * HOUR + 7 * MINUTE, SECOND, 1, 0)[kind % 6]
        return self.decode((size * unit + 12 * HOUR * (kind % 5 < 2)) % DAY)

    def simplest(self) -> dt.time:
        return dt.time()


class Datetimes(Counted[DatetimeType], of=DatetimeType, annotations=[dt.datetime]):
    numbers = range(DAY, Dates.numbers.stop * DAY)
    steps = (365 * DAY, DAY, HOUR, MINUTE, SECOND, 1)
    spoilers = ("({}).replace(day=1)", "({}).replace(minute=1)")

    def encode(self, value: dt.datetime) -> int:
        return value.toordinal() * DAY + Times(TIME).encode(value.time())

    def decode(self, data: int) -> dt.datetime:
        return dt.datetime.min + (data - DAY) * MICROSECOND

    def strategy(self) -> Strategy:
        return ("datetimes",)

    def built(self, draw: Callable[[Type], Any]) -> dt.datetime:
        day, clock = Dates(DATE).built(draw), Times(TIME).built(draw)
        return dt.datetime.combine(day, {dt.date.max: dt.time.max, dt.date.min: dt.time.min}.get(day, clock))

    def simplest(self) -> dt.datetime:
        return dt.datetime(2000, 1, 1)

    def simpler(self, value: dt.datetime) -> Iterator[dt.datetime]:
        yield from (dt.datetime.combine(day, value.time()) for day in Dates(DATE).simpler(value.date()))
        yield from (dt.datetime.combine(value, clock) for clock in Times(TIME).simpler(value.time()))

    def unusual(self, value: dt.datetime) -> str | None:
        return _unusual_year(value)


class Timezones(Counted[TimezoneType], of=TimezoneType, annotations=[dt.timezone]):
    """Its name is left out: `==` and `hash` ignore it, and nothing that shows it has a model."""

    numbers, steps = range(1 - DAY, DAY), (HOUR, MINUTE, 1)

    def encode(self, value: dt.timezone) -> int:
        return value.utcoffset(None) // MICROSECOND

    def decode(self, data: int) -> dt.timezone:
        return dt.timezone(data * MICROSECOND)

    def strategy(self) -> Strategy:
        most = dt.timedelta(days=1) - MICROSECOND
        return "builds", dt.timezone, ("timedeltas", -most, most)

    def built(self, draw: Callable[[Type], Any]) -> Any:
        kind, size = _two(draw)
        return self.clamped(size * (0, HOUR, HOUR, 5 * HOUR + 30 * MINUTE)[kind % 4])

    def simplest(self) -> dt.timezone:
        return dt.UTC
