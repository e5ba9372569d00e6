"""A `datetime`, for code that asks about time zones: what its clock shows, and its offset from UTC if it has one."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterator
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import lean
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.lean_notation import written
from pytest_code2lean.ir.operations import attribute, declare, function, method
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.rows import NotModelled
from pytest_code2lean.ir.types import BOOL, INT, Ability, Type, optional
from pytest_code2lean.library.dates.values import (
    DATETIME,
    SECOND,
    TIMEDELTA,
    TIMEZONE,
    Datetimes,
    Timezones,
    within,
)
from pytest_code2lean.library.families import Atom, Strategy, family
from pytest_code2lean.library.table import ORDER_SIGNS, Guards, row


class ZonedType(Type, written="zoned datetime"):
    def lacks(self, ability: Ability) -> bool:
        """Two may be equal and show different times. It has its own comparisons, and a container of them has none."""
        return True


ZONED, ZONE = ZonedType(), optional(TIMEZONE)
_CLOCKS, _OFFSETS = Datetimes(DATETIME), Timezones(TIMEZONE)


def _naive(value: dt.datetime) -> dt.datetime:
    return value.replace(tzinfo=None)


class ZonedDatetimes(Atom[ZonedType], of=ZonedType):
    spoilers = (*Datetimes.spoilers, "({}).replace(tzinfo=None)")

    @property
    def classes(self) -> tuple[type, ...]:
        return (dt.datetime,)

    def lean_type(self) -> lean.Term:
        return written("Int × Option Int")

    def literal(self, value: dt.datetime) -> lean.Term:
        return lean.tupled([_CLOCKS.literal(value), family(ZONE).literal(value.tzinfo)])

    def facts(self, value: lean.Term, depth: int = 1) -> Iterator[lean.Term]:
        yield written(within(DATETIME, _clock(0)), value)
        yield written(within(TIMEZONE, _offset(0)), value)

    def integers(self, value: lean.Term, depth: int = 1) -> lean.Term:
        return written(f"[{_clock(0)}, {_offset(0)}, if {_zone(0)} = none then 0 else 1]", value)

    def encode(self, value: dt.datetime) -> Any:
        offset = value.utcoffset()
        return [_CLOCKS.encode(value), family(ZONE).encode(None if offset is None else dt.timezone(offset))]

    def decode(self, data: Any) -> dt.datetime:
        return _CLOCKS.decode(data[0]).replace(tzinfo=family(ZONE).decode(data[1]))

    def strategy(self) -> Strategy:
        return "datetimes", dt.datetime.min, dt.datetime.max

    def built(self, draw: Callable[[Type], Any]) -> dt.datetime:
        return _CLOCKS.built(draw).replace(tzinfo=None if draw(INT) % 4 == 1 else _OFFSETS.built(draw))

    def simplest(self) -> dt.datetime:
        return _CLOCKS.simplest().replace(tzinfo=dt.UTC)

    def nearby(self, value: dt.datetime) -> Iterator[dt.datetime]:
        yield from (clock.replace(tzinfo=value.tzinfo) for clock in _CLOCKS.nearby(_naive(value)))
        yield from (value.replace(tzinfo=zone) for zone in (None, dt.UTC, dt.timezone(dt.timedelta(hours=1))))

    def simpler(self, value: dt.datetime) -> Iterator[dt.datetime]:
        zones = _OFFSETS.simpler(value.tzinfo) if isinstance(value.tzinfo, dt.timezone) else [dt.UTC]
        yield from (value.replace(tzinfo=zone) for zone in zones)
        yield from (clock.replace(tzinfo=value.tzinfo) for clock in _CLOCKS.simpler(_naive(value)))

    def unusual(self, value: dt.datetime) -> str | None:
        return "{}.tzinfo is not None" if value.tzinfo is None else _CLOCKS.unusual(value)


def _clock(slot: int) -> str:
    return f"Prod.fst {{{slot}}}"


def _zone(slot: int) -> str:
    return f"Prod.snd {{{slot}}}"


def _offset(slot: int) -> str:
    return f"Option.getD ({_zone(slot)}) 0"


def _instant(slot: int) -> str:
    return f"({_clock(slot)} - {_offset(slot)})"


NEW_TIMEZONE, AS_TIMEZONE = function("datetime.timezone", 1), method("astimezone", 1)
FROM_TIMESTAMP = function("datetime.datetime.fromtimestamp", 2)
CLOCK, TZINFO = declare("clock", "{0}.replace(tzinfo=None)"), attribute("tzinfo")
SINCE_EPOCH = declare("since the epoch", "({0} - datetime.datetime.fromtimestamp(0, datetime.UTC))", module="datetime")
WITH_ZONE = row(method("replace", 0, "tzinfo"), [DATETIME, ZONE], ZONED, "({0}, {1})")
#: For a `datetime` that meets one whose zone is known.
AS_NAIVE = row(declare("as naive", "{0}"), [DATETIME], ZONED, "({0}, (none : Option Int))")

_TWO, _EPOCH = [ZONED, ZONED], _CLOCKS.encode(dt.datetime(1970, 1, 1))
_ALIKE = f"({_zone(0)} = none ↔ {_zone(1)} = none)"
_COMPARABLE: Guards = {TypeError: _ALIKE}

row(NEW_TIMEZONE, [TIMEDELTA], TIMEZONE, "{0}", {ValueError: within(TIMEZONE, "{0}")})
row(CLOCK, [ZONED], DATETIME, _clock(0))
row(TZINFO, [ZONED], ZONE, _zone(0))
row(method("utcoffset", 0), [ZONED], optional(TIMEDELTA), _zone(0))
row(method("utcoffset", 1), [TIMEZONE, optional(ZONED)], TIMEDELTA, "{0}")
row(ops.BOOL, [ZONED], BOOL, "True")

row(ops.EQUAL, _TWO, BOOL, f"{_ALIKE} ∧ {_instant(0)} = {_instant(1)}")
row(ops.UNEQUAL, _TWO, BOOL, f"¬({_ALIKE} ∧ {_instant(0)} = {_instant(1)})")
for op, sign in ORDER_SIGNS.items():
    row(op, _TWO, BOOL, f"{_instant(0)} {sign} {_instant(1)}", _COMPARABLE)
row(ops.MIN, _TWO, ZONED, f"if {_instant(1)} < {_instant(0)} then {{1}} else {{0}}", _COMPARABLE)
row(ops.MAX, _TWO, ZONED, f"if {_instant(0)} < {_instant(1)} then {{1}} else {{0}}", _COMPARABLE)
row(ops.SUBTRACT, _TWO, TIMEDELTA, f"{_instant(0)} - {_instant(1)}", _COMPARABLE)
for op, sign, at in ((ops.ADD, "+", 0), (ops.ADD, "+", 1), (ops.SUBTRACT, "-", 0)):
    moved = f"{_clock(at)} {sign} {{{1 - at}}}"
    params = [TIMEDELTA, ZONED] if at else [ZONED, TIMEDELTA]
    row(op, params, ZONED, f"({moved}, {_zone(at)})", {OverflowError: within(DATETIME, moved)})

# A naive one is read in the machine's own zone. Where the offset stays, the way through UTC is taken unless the two
# zones are one object, which the model cannot tell.
_IN_UTC, _THERE = within(DATETIME, _instant(0)), f"{_instant(0)} + {{1}}"
_CONVERTS: Guards = {
    NotModelled: f"{_zone(0)} ≠ none ∧ ({_offset(0)} ≠ {{1}} ∨ {_IN_UTC})",
    OverflowError: f"{_IN_UTC} ∧ {within(DATETIME, _THERE)}",
}
row(AS_TIMEZONE, [ZONED, TIMEZONE], ZONED, f"({_THERE}, some {{1}})", _CONVERTS)
row(SINCE_EPOCH, [ZONED], TIMEDELTA, f"{_instant(0)} - {_EPOCH}", {NotModelled: f"{_zone(0)} ≠ none"})
# Which exception a timestamp outside the years 1 to 9999 raises is up to the C library.
_STAMPED = f"{{0}} * {SECOND} + {_EPOCH}"
_STAMPS: Guards = {NotModelled: within(DATETIME, _STAMPED), OverflowError: within(DATETIME, f"{_STAMPED} + {{1}}")}
row(FROM_TIMESTAMP, [INT, TIMEZONE], ZONED, f"({_STAMPED} + {{1}}, some {{1}})", _STAMPS)


def is_aware(value: Any) -> bool:
    return type(value) in (dt.datetime, dt.time) and value.tzinfo is not None


def aware_constant(value: dt.datetime | dt.time) -> ir.Expr:
    """In two parts, since constants that are equal are taken for the same."""
    if not (isinstance(value, dt.datetime) and isinstance(value.tzinfo, dt.timezone)):
        what = f"a `{type(value).__name__}` with a `{type(value.tzinfo).__name__}` has no model"
        raise Refusal(what, "use a `datetime` with a fixed offset, such as `timezone.utc`")
    zone = ir.Widen(ir.Const(value.tzinfo, TIMEZONE), ZONE)
    return ir.Prim(WITH_ZONE, (ir.Const(_naive(value), DATETIME), zone), ZONED)
