"""From years, months, hours and the like to a value, and back. `lean/Semantics/Dates.lean` has the calendar."""

import calendar

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import attribute, declare, function, method
from pytest_code2lean.ir.types import INT, STR, tuple_of
from pytest_code2lean.library.dates.values import DATE, DATETIME, DAY, HOUR, MINUTE, SECOND, TIME, TIMEDELTA, within
from pytest_code2lean.library.table import Guards, defaults, row

DATE_FIELDS, TIME_FIELDS = ("year", "month", "day"), ("hour", "minute", "second", "microsecond")
NEW_DATE, NEW_TIME = function("datetime.date", 3), function("datetime.time", 4)
NEW_DATETIME, COMBINE = function("datetime.datetime", 7), function("datetime.datetime.combine", 2)
FROM_ORDINAL, ORDINAL = function("datetime.date.fromordinal", 1), method("toordinal", 0)
DATE_OF, TIME_OF = method("date", 0), method("time", 0)
WEEKDAY, ISO_WEEKDAY, ISO_CALENDAR = (method(name, 0) for name in ("weekday", "isoweekday", "isocalendar"))
ISO_FORMAT = method("isoformat", 0)
#: What `replace` does: unlike `combine`, it keeps the `tzinfo`.
RESET = declare("reset", "datetime.datetime.combine({1}, {2}, {0}.tzinfo)", module="datetime")

_OF_TIME = (
    f"{{0}} / {HOUR}",
    f"{{0}} / {MINUTE} % 60",
    f"{{0}} / {SECOND} % 60",
    f"{{0}} % {SECOND}",
)
_ORDINAL = "Py.Date.beforeMonth {0} {1} + {2}"
_IN_A_MONTH = "1 ≤ {1} ∧ {1} ≤ 12 ∧ 1 ≤ {2} ∧ {2} ≤ Py.Date.monthLength {0} {1}"
_IS_A_DATE = f"1 ≤ {{0}} ∧ {{0}} ≤ 9999 ∧ {_IN_A_MONTH}"


def _parsed(slots: range, valid: str) -> Guards:
    """CPython makes a C `int` of every argument before it looks at any."""
    fitting = (f"{-(2**31)} ≤ {{{at}}} ∧ {{{at}}} < {2**31}" for at in slots)
    return {OverflowError: " ∧ ".join(fitting), ValueError: valid}


def _clock(first: int) -> str:
    return f"{{{first}}} * {HOUR} + {{{first + 1}}} * {MINUTE} + {{{first + 2}}} * {SECOND} + {{{first + 3}}}"


def _is_a_time(first: int) -> str:
    return " ∧ ".join(f"0 ≤ {{{at}}} ∧ {{{at}}} < {end}" for at, end in enumerate((24, 60, 60, SECOND), first))


row(NEW_DATE, [INT] * 3, DATE, _ORDINAL, _parsed(range(3), _IS_A_DATE))
row(NEW_TIME, [INT] * 4, TIME, _clock(0), _parsed(range(4), _is_a_time(0)))
_IS_A_DATETIME = _parsed(range(7), f"{_IS_A_DATE} ∧ {_is_a_time(3)}")
row(NEW_DATETIME, [INT] * 7, DATETIME, f"({_ORDINAL}) * {DAY} + ({_clock(3)})", _IS_A_DATETIME)
row(FROM_ORDINAL, [INT], DATE, "{0}", _parsed(range(1), within(DATE, "{0}")))
row(COMBINE, [DATE, TIME], DATETIME, f"{{0}} * {DAY} + {{1}}")
row(RESET, [DATETIME, DATE, TIME], DATETIME, f"{{1}} * {DAY} + {{2}}")

row(DATE_OF, [DATETIME], DATE, f"{{0}} / {DAY}")
row(TIME_OF, [DATETIME], TIME, f"{{0}} % {DAY}")
for name in DATE_FIELDS:
    row(attribute(name), [DATE], INT, f"Py.Date.{name} {{0}}")
for name, term in zip(TIME_FIELDS, _OF_TIME, strict=True):
    row(attribute(name), [TIME], INT, term)
row(attribute("days"), [TIMEDELTA], INT, f"{{0}} / {DAY}")
row(attribute("seconds"), [TIMEDELTA], INT, f"{{0}} % {DAY} / {SECOND}")
row(attribute("microseconds"), [TIMEDELTA], INT, f"{{0}} % {SECOND}")

row(ORDINAL, [DATE], INT, "{0}")
row(WEEKDAY, [DATE], INT, "({0} + 6) % 7")
row(ISO_WEEKDAY, [DATE], INT, "({0} + 6) % 7 + 1")
# A week belongs to the year that its Thursday is in.
_THURSDAY = "({0} - ({0} + 6) % 7 + 3)"
_WEEK = f"({_THURSDAY} - Py.Date.beforeMonth (Py.Date.year {_THURSDAY}) 1 + 6) / 7"
row(ISO_CALENDAR, [DATE], tuple_of(INT, INT, INT), f"(Py.Date.year {_THURSDAY}, {_WEEK}, ({{0}} + 6) % 7 + 1)")

# For a year that `date` does not take, `calendar` takes one that is a multiple of 400 away, with the same weekdays.
row(
    defaults(function("calendar.weekday", 3), year=..., month=..., day=...),
    [INT] * 3,
    INT,
    f"({_ORDINAL} + 6) % 7",
    _parsed(range(1, 3), _IN_A_MONTH),
)
row(
    defaults(function("calendar.monthrange", 2), year=..., month=...),
    [INT] * 2,
    tuple_of(INT, INT),
    "(Py.Date.beforeMonth {0} {1} % 7, Py.Date.monthLength {0} {1})",
    {calendar.IllegalMonthError: "1 ≤ {1} ∧ {1} ≤ 12"},
)


def _padded(number: str, width: int) -> str:
    return f"Py.rjust (Py.str ({number})) {width} [48]"


def _date_text(ordinal: str) -> str:
    widths = zip(DATE_FIELDS, (4, 2, 2), strict=True)
    return " ++ [45] ++ ".join(_padded(f"Py.Date.{name} {ordinal}", width) for name, width in widths)


def _time_text(clock: str) -> str:
    *whole, rest = (term.format(clock) for term in _OF_TIME)
    fraction = f"(if {rest} = 0 then [] else 46 :: {_padded(rest, 6)})"
    return " ++ [58] ++ ".join(_padded(each, 2) for each in whole) + f" ++ {fraction}"


for op, separator in ((ISO_FORMAT, "T"), (ops.STR, " ")):
    row(op, [DATE], STR, _date_text("{0}"))
    row(op, [TIME], STR, _time_text("{0}"))
    _halves = _date_text(f"({{0}} / {DAY})"), f"[{ord(separator)}]", _time_text(f"({{0}} % {DAY})")
    row(op, [DATETIME], STR, " ++ ".join(_halves))
