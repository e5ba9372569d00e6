"""The constructors, attributes and methods of `datetime`'s classes. Each comes down to a few rows.

noon.replace(day=1)   is   reset(noon, date(noon.date().year, noon.date().month, 1), noon.time())
"""

from __future__ import annotations

import contextlib
import datetime as dt
import functools
import types
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation
from pytest_code2lean.ir.problems import Refusal
from pytest_code2lean.ir.types import INT, NONE
from pytest_code2lean.library import apply
from pytest_code2lean.library.dates import fields, zones
from pytest_code2lean.library.dates.arithmetic import IN_MICROSECONDS, OF_UNIT, UNITS
from pytest_code2lean.library.dates.fields import DATE_FIELDS, TIME_FIELDS
from pytest_code2lean.library.dates.values import DATE, DATETIME, SECOND, TIME, TIMEDELTA
from pytest_code2lean.library.dates.zones import ZONED
from pytest_code2lean.library.dead_values import matters
from pytest_code2lean.library.fitting import after
from pytest_code2lean.library.matching import unreachable
from pytest_code2lean.source.lowering.constants import constant, integer

Given = Mapping[str, ir.Expr]

_CLASSES = (dt.date, dt.datetime, dt.time, dt.timedelta, dt.timezone)
_OF_THE_DAY = (*DATE_FIELDS, "toordinal", "weekday", "isoweekday", "isocalendar")
_OF_A_WEEK = ("year", "week", "weekday")
_ALL_FIELDS = (*DATE_FIELDS, *TIME_FIELDS, "tzinfo")


def call(function: Any, args: Sequence[ir.Expr], keywords: Given) -> ir.Expr | None:
    """Of one of the classes, or of a class method. None for any other function."""
    owner = function.__self__ if isinstance(function, types.BuiltinFunctionType) else function
    if not any(owner is cls for cls in _CLASSES):
        return None
    name = function.__qualname__
    if function.__name__ in ("today", "now", "utcnow"):
        raise Refusal(f"`{name}` reads the clock", "do it in the caller, and pass the outcome as an argument")
    if name not in _MAKERS:
        raise Refusal(f"`{name}` has no model", "do it in the caller, and pass the outcome as an argument")
    make, names, required = _MAKERS[name]
    return _in_order([*args, *keywords.values()], make(_bound(name, names, required, args, keywords)))


def method(name: str, args: Sequence[ir.Expr], keywords: Given) -> ir.Expr | None:
    """None where the table has the method as it is written, or does not have it."""
    value, *rest = args
    if value.type not in (DATE, DATETIME, ZONED, TIME, TIMEDELTA):
        return None
    if dead := unreachable([*args, *keywords.values()]):
        return dead
    if name == "replace" and value.type != TIMEDELTA:
        names = {DATE: DATE_FIELDS, TIME: TIME_FIELDS}.get(value.type, _ALL_FIELDS)
        return _in_order([*args, *keywords.values()], _replaced(value, _bound(name, names, 0, rest, keywords)))
    if name == "astimezone" and value.type == ZONED:
        return apply(zones.AS_TIMEZONE, value, _bound(name, ["tz"], 1, rest, keywords)["tz"])
    if rest or keywords:
        return None
    if (name, value.type) in (("total_seconds", TIMEDELTA), ("timestamp", ZONED)):
        span = apply(zones.SINCE_EPOCH, value) if value.type == ZONED else value
        return apply(ops.DIVIDE, apply(IN_MICROSECONDS, span), integer(SECOND))
    if value.type in (DATETIME, ZONED) and name in (*_OF_THE_DAY, "date", "time"):
        return apply(ops.find_call(name, 0), _day(value) if name in _OF_THE_DAY else _clock(value))
    return None


def attribute(value: ir.Expr, name: str) -> ir.Expr | None:
    """None where the table has the attribute as it is written, or does not have it."""
    if isinstance(value, ir.Prim) and value.op is fields.ISO_CALENDAR and name in _OF_A_WEEK:
        return ir.Field(value, _OF_A_WEEK.index(name), INT)
    if value.type in (DATETIME, ZONED) and name in (*DATE_FIELDS, *TIME_FIELDS):
        return apply(ops.find_attribute(name), _day(value) if name in DATE_FIELDS else _time(value))
    return None


def ratio(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    """Of two durations. CPython divides the two integers with `/`."""
    return apply(ops.DIVIDE, apply(IN_MICROSECONDS, left), apply(IN_MICROSECONDS, right))


def _bound(name: str, names: Sequence[str], required: int, args: Sequence[ir.Expr], keywords: Given) -> Given:
    given = dict(zip(names, args, strict=False))
    if others := [keyword for keyword in keywords if keyword not in names[len(args) :]]:
        raise Refusal(f"`{name}` with `{others[0]}=` has no model")
    if len(args) > len(names) or not {*names[:required]} <= {*given, *keywords}:
        raise Refusal(f"`{name}` has a model only with {', '.join(f'`{each}`' for each in names[: required or None])}")
    return {**given, **keywords}


def _in_order(given: Sequence[ir.Expr], result: ir.Expr) -> ir.Expr:
    """Python evaluates all the arguments first, as they are written. The rows may take them later, or not at all."""
    raising = [each for each in given if matters(each)]
    return result if not raising or (len(raising) == 1 and _comes_first(raising[0], result)) else after(given, result)


def _comes_first(part: ir.Expr, whole: ir.Expr) -> bool:
    """Whether nothing in `whole` can raise before it."""
    inner = whole.args if isinstance(whole, ir.Prim) else [whole.value] if isinstance(whole, ir.Widen) else []
    return whole == part or any(_comes_first(part, each) for each in [*filter(matters, inner)][:1])


def _made(op: Operation, *args: ir.Expr) -> ir.Expr:
    """On literals it gives a literal, unless it raises."""
    made = apply(op, *args)
    if isinstance(made, ir.Prim) and all(isinstance(arg, ir.Const) for arg in made.args):
        with contextlib.suppress(ValueError, OverflowError):
            return constant(made.row.run(*(arg.value for arg in made.args if isinstance(arg, ir.Const))))
    return made


def _clock(value: ir.Expr) -> ir.Expr:
    return apply(zones.CLOCK, value) if value.type == ZONED else value


def _day(value: ir.Expr) -> ir.Expr:
    return apply(fields.DATE_OF, _clock(value)) if value.type in (DATETIME, ZONED) else value


def _time(value: ir.Expr) -> ir.Expr:
    return apply(fields.TIME_OF, _clock(value)) if value.type in (DATETIME, ZONED) else value


def _in_zone(clock: ir.Expr, zone: ir.Expr | None) -> ir.Expr:
    return apply(zones.WITH_ZONE.op, clock, zone) if zone else clock


def _date(given: Given) -> ir.Expr:
    return _made(fields.NEW_DATE, *(given[name] for name in DATE_FIELDS))


def _time_of_day(given: Given) -> ir.Expr:
    return _made(fields.NEW_TIME, *(given.get(name, integer(0)) for name in TIME_FIELDS))


def _datetime(given: Given) -> ir.Expr:
    clock = _made(fields.NEW_DATETIME, *(given.get(name, integer(0)) for name in (*DATE_FIELDS, *TIME_FIELDS)))
    return _in_zone(clock, None if given.get("tzinfo") == ir.Const(None, NONE) else given.get("tzinfo"))


def _combined(given: Given) -> ir.Expr:
    return _in_zone(_made(fields.COMBINE, _day(given["date"]), given["time"]), given.get("tzinfo"))


def _timedelta(given: Given) -> ir.Expr:
    literals = {name: each.value for name, each in given.items() if isinstance(each, ir.Const) and not each.type.cls}
    if len(literals) == len(given):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            return constant(dt.timedelta(**literals))
    if len(given) == 1:
        return next(apply(OF_UNIT[name], count) for name, count in given.items())
    parts = (apply(ops.MULTIPLY, count, integer(UNITS[name])) for name, count in given.items())
    return apply(OF_UNIT["microseconds"], functools.reduce(functools.partial(apply, ops.ADD), parts))


def _replaced(value: ir.Expr, given: Given) -> ir.Expr:
    def filled(part: ir.Expr, names: Sequence[str]) -> Given:
        return {name: given.get(name) or apply(ops.find_attribute(name), part) for name in names}

    if value.type in (DATE, TIME):
        return _date(filled(value, DATE_FIELDS)) if value.type == DATE else _time_of_day(filled(value, TIME_FIELDS))
    clock, day, time = _clock(value), _day(value), _time(value)
    if given.keys() - {"tzinfo"}:
        of_day, of_time = filled(day, DATE_FIELDS), filled(time, TIME_FIELDS)
        day = _date(of_day) if given.keys() & {*DATE_FIELDS} else day
        time = _time_of_day(of_time) if given.keys() & {*TIME_FIELDS} else time
        # An hour that is no C `int` is found before a day that is out of its month.
        if matters(day) and matters(time):
            whole = apply(fields.NEW_DATETIME, *of_day.values(), *of_time.values())
            day = after([whole], day)
        clock = apply(fields.RESET, clock, day, time)
    return _in_zone(clock, given.get("tzinfo") or (apply(zones.TZINFO, value) if value.type == ZONED else None))


#: For each: how to make it, its parameters, and how many of them have no default.
_MAKERS: Mapping[str, tuple[Callable[[Given], ir.Expr], Sequence[str], int]] = {
    "date": (_date, DATE_FIELDS, 3),
    "time": (_time_of_day, TIME_FIELDS, 0),
    "datetime": (_datetime, _ALL_FIELDS, 3),
    "timedelta": (_timedelta, [*UNITS], 0),
    "timezone": (lambda given: _made(zones.NEW_TIMEZONE, given["offset"]), ["offset"], 1),
    "date.fromordinal": (lambda given: _made(fields.FROM_ORDINAL, *given.values()), ["the ordinal"], 1),
    "datetime.combine": (_combined, ["date", "time", "tzinfo"], 2),
    "datetime.fromtimestamp": (
        lambda given: apply(zones.FROM_TIMESTAMP, given["timestamp"], given["tz"]),
        ["timestamp", "tz"],
        2,
    ),
}
