"""Loops that walk through dates or times. Claims are made of the numbers that Lean holds those as."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import INT
from pytest_code2lean.library import apply
from pytest_code2lean.library.dates import fields
from pytest_code2lean.library.dates.arithmetic import IN_MICROSECONDS
from pytest_code2lean.library.dates.values import DATE, DATETIME, DAY, TIMEDELTA, counted
from pytest_code2lean.library.matching import unchecked
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site

_WEEK = 7
_SINCE = ops.declare(
    "since the first day", "(({0} - datetime.datetime.min) // datetime.timedelta.resolution)", module="datetime"
)
_NUMBERS = {
    DATE: unlisted(fields.ORDINAL, [DATE], INT, "{0}"),
    TIMEDELTA: unlisted(IN_MICROSECONDS, [TIMEDELTA], INT, "{0}"),
    DATETIME: unlisted(_SINCE, [DATETIME], INT, f"{{0}} - {DAY}"),
}


def number(value: ir.Expr) -> ir.Expr | None:
    """None for a value of any other type."""
    return ir.Prim(_NUMBERS[value.type], (value,), INT) if value.type in _NUMBERS else None


def numbered(values: Iterable[ir.Expr]) -> list[ir.Expr]:
    """With a number in place of each that has one."""
    return [number(value) or value for value in values]


def in_range(site: Site) -> Iterator[ir.Expr]:
    """Python's values always are. Lean has to be told so."""
    for var in (var for var in site.state if var.type in _NUMBERS):
        values = counted(var.type)
        first, last = (ir.Const(values.decode(values.numbers[at]), var.type) for at in (0, -1))
        yield ir.Logic(True, apply(ops.AT_MOST, first, var), apply(ops.AT_MOST, var, last))


def _phases(tests: Sequence[ir.Expr], sign: int) -> Iterator[ir.Expr]:
    """The days that have gone by since each day of the week, or with -1 those that are left until it."""
    for day in dict.fromkeys(
        term.args[0] for term in b.subterms(*tests) if b.applies(term, fields.WEEKDAY, fields.ISO_WEEKDAY)
    ):
        ordinal = apply(fields.ORDINAL, day)
        for weekday in map(b.number, range(_WEEK)):
            gap = apply(ops.SUBTRACT, *(ordinal, weekday)[::sign])
            yield apply(ops.MODULO, gap, b.number(_WEEK))


def measures(tests: Sequence[ir.Expr], moving: Sequence[ir.Var], simple: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """The way to a day of the week, and to either end of the calendar, where the loop ends by raising."""
    phases = [*_phases(tests, -1), *_phases(tests, 1)]
    yield from phases
    for major, minor in itertools.product(simple, phases):
        yield apply(ops.ADD, apply(ops.MULTIPLY, b.number(_WEEK), major), minor)
    for var in moving:
        if var.type in (DATE, DATETIME) and (now := number(var)):
            yield apply(ops.SUBTRACT, b.number(counted(var.type).numbers[-1]), now)


def _steps(site: Site) -> Iterator[tuple[ir.Var, int]]:
    """Each date or time that moves by a literal, and by how much its number does."""
    for var in (var for var in site.state if var.type in (DATE, DATETIME)):
        values = (end.values.get(var.name) for _, end in paths.ends(site.body) if end.goes_on)
        for value in dict.fromkeys(values):
            if b.is_step(value, var) and isinstance(value, ir.Prim) and isinstance(span := value.args[1], ir.Const):
                size = span.value.days if var.type == DATE else counted(TIMEDELTA).encode(span.value)
                yield from [(var, size if value.op is ops.ADD else -size)] * bool(size)


def _shifted(start: ir.Expr, by: ir.Expr) -> ir.Expr:
    unit = "days" if start.type == DATE else "microseconds"
    span = unchecked(apply(ops.function("datetime.timedelta", 0, unit), by))
    return unchecked(apply(ops.ADD, start, span))


def progress(site: Site) -> Iterator[ir.Expr | None]:
    """How far it has moved, against how far each count has."""
    for var, step in _steps(site):
        ends = numbered([var, site.entry(var)])
        moved = apply(ops.SUBTRACT, *ends[:: 1 if step > 0 else -1])
        yield apply(ops.AT_MOST, b.ZERO, moved)
        if abs(step) > 1:
            yield apply(ops.EQUAL, apply(ops.MODULO, moved, b.number(abs(step))), b.ZERO)
        for count in filter(None, (each if each.type == INT else b.length(each) for each in site.state)):
            before = b.bind(count, {each.name: site.initial(each) for each in site.state})
            for gained in (apply(ops.SUBTRACT, count, before), apply(ops.SUBTRACT, before, count)):
                if site.holds(apply(ops.AT_MOST, b.ZERO, gained)):
                    yield apply(ops.AT_MOST, apply(ops.MULTIPLY, b.number(abs(step)), gained), moved)
                    weeks = apply(ops.MULTIPLY, b.number(_WEEK), gained)
                    phases = _phases([apply(fields.WEEKDAY, var)] if var.type == DATE else [], 1 if step > 0 else -1)
                    bounds = (apply(ops.AT_MOST, moved, apply(ops.ADD, weeks, phase)) for phase in phases)
                    yield next(filter(site.holds, bounds), None)


def passed(site: Site) -> Iterator[ir.Expr]:
    """The loop went on at each earlier day. Where those are few, each number of them is a case of its own."""
    for var, step in _steps(site):
        going = paths.merge(site.body, lambda end: b.TRUE if end.goes_on else b.FALSE)
        tests = b.conjunction([*site.tests[: not site.counter], going or b.TRUE])
        if tests == b.TRUE or b.names(tests) & site.moving != {var.name}:
            continue
        start = site.entry(var)
        days = [_shifted(start, b.number(step * count)) for count in range(_WEEK + 1)]
        cases = [
            b.conjunction([apply(ops.EQUAL, var, day), *(b.bind(tests, {var.name: each}) for each in days[:at])])
            for at, day in enumerate(days)
        ]
        yield from itertools.islice(filter(site.holds, itertools.accumulate(cases, b.either)), 1)
        if var.type == DATE and abs(step) == 1:
            ends = [b.offset(each, step < 0) for each in numbered([start, var][::step])]
            yield b.for_all(*ends, b.bind(tests, {var.name: unchecked(apply(fields.FROM_ORDINAL, b.POSITION))}))
