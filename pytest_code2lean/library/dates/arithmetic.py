"""Order, sums and differences. As in CPython, a result that its type cannot hold is an `OverflowError`."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.operations import Operation, declare, function
from pytest_code2lean.ir.types import BOOL, INT, Type, iterator_of, tuple_of
from pytest_code2lean.library.dates.values import (
    DATE,
    DATETIME,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    TIME,
    TIMEDELTA,
    TIMEZONE,
    within,
)
from pytest_code2lean.library.table import ORDER_SIGNS, POSITIVE, Guards, row

#: The parameters of `timedelta`, in order, with the microseconds in each.
UNITS = {
    "days": DAY,
    "seconds": SECOND,
    "microseconds": 1,
    "milliseconds": 1000,
    "minutes": MINUTE,
    "hours": HOUR,
    "weeks": 7 * DAY,
}
OF_UNIT = {unit: function("datetime.timedelta", 0, unit) for unit in UNITS}
IN_MICROSECONDS = declare("in microseconds", "({0} // datetime.timedelta.resolution)", module="datetime")
_TWO = [TIMEDELTA, TIMEDELTA]
_NONZERO: Guards = {ZeroDivisionError: "{1} ≠ 0"}


class _PositiveDurations:
    def __contains__(self, value: object) -> bool:
        return isinstance(value, dt.timedelta) and value > dt.timedelta()

    def __iter__(self) -> Iterator[dt.timedelta]:
        """Some, for the tests of rows."""
        return iter([dt.timedelta(minutes=15), dt.timedelta.resolution, dt.timedelta.max])


def _checked(op: Operation, params: Sequence[Type], result: Type, lean: str, first: Guards | None = None) -> None:
    row(op, params, result, lean, {**(first or {}), OverflowError: within(result, f"({lean})")})


for ordered in (DATE, TIMEDELTA, DATETIME, TIME):
    for op, sign in ORDER_SIGNS.items():
        row(op, [ordered, ordered], BOOL, f"{{0}} {sign} {{1}}")
    row(ops.MIN, [ordered, ordered], ordered, "min {0} {1}")
    row(ops.MAX, [ordered, ordered], ordered, "max {0} {1}")
for always_true in (DATE, DATETIME, TIME, TIMEZONE):
    row(ops.BOOL, [always_true], BOOL, "True")

# A date takes the `days` of a duration, and ignores the rest.
for point, scale in ((DATE, f" / {DAY}"), (DATETIME, "")):
    _checked(ops.ADD, [point, TIMEDELTA], point, f"{{0}} + {{1}}{scale}")
    _checked(ops.ADD, [TIMEDELTA, point], point, f"{{1}} + {{0}}{scale}")
    _checked(ops.SUBTRACT, [point, TIMEDELTA], point, f"{{0}} - {{1}}{scale}")
row(ops.SUBTRACT, [DATE, DATE], TIMEDELTA, f"({{0}} - {{1}}) * {DAY}")
row(ops.SUBTRACT, [DATETIME, DATETIME], TIMEDELTA, "{0} - {1}")

for unit, size in UNITS.items():
    _checked(OF_UNIT[unit], [INT], TIMEDELTA, f"{{0}} * {size}" if size > 1 else "{0}")
row(IN_MICROSECONDS, [TIMEDELTA], INT, "{0}")
row(ops.BOOL, [TIMEDELTA], BOOL, "{0} ≠ 0")
row(ops.PLUS, [TIMEDELTA], TIMEDELTA, "{0}")
row(ops.ABS, [TIMEDELTA], TIMEDELTA, "Py.abs {0}")
_checked(ops.NEGATE, [TIMEDELTA], TIMEDELTA, "-{0}")
_checked(ops.ADD, _TWO, TIMEDELTA, "{0} + {1}")
_checked(ops.SUBTRACT, _TWO, TIMEDELTA, "{0} - {1}")
_checked(ops.MULTIPLY, [TIMEDELTA, INT], TIMEDELTA, "{0} * {1}")
_checked(ops.MULTIPLY, [INT, TIMEDELTA], TIMEDELTA, "{0} * {1}")
_checked(ops.DIVIDE, [TIMEDELTA, INT], TIMEDELTA, "Py.Date.nearest {0} {1}", _NONZERO)
row(ops.FLOOR_DIVIDE, [TIMEDELTA, INT], TIMEDELTA, "{0} / {1}", literals={1: POSITIVE})
_checked(ops.FLOOR_DIVIDE, [TIMEDELTA, INT], TIMEDELTA, "Py.div {0} {1}", _NONZERO)

_LITERAL: dict[str, Any] = {"literals": {1: _PositiveDurations()}}
for quotient, rest, traits in (
    ("{0} / {1}", "{0} % {1}", _LITERAL),
    ("Py.div {0} {1}", "Py.mod {0} {1}", {"raises": _NONZERO}),
):
    row(ops.FLOOR_DIVIDE, _TWO, INT, quotient, **traits)
    row(ops.MODULO, _TWO, TIMEDELTA, rest, **traits)
    row(ops.DIVMOD, _TWO, tuple_of(INT, TIMEDELTA), f"({quotient}, {rest})", **traits)

_SO_FAR = within(TIMEDELTA, "{1} + Py.sum (Py.take {0} (k' + 1))")
_NO_OVERFLOW: Guards = {OverflowError: f"Py.AllIn 0 (Py.len {{0}}) (fun k' => {_SO_FAR})"}
row(ops.SUM_FROM, [iterator_of(TIMEDELTA), TIMEDELTA], TIMEDELTA, "{1} + Py.sum {0}", _NO_OVERFLOW)
