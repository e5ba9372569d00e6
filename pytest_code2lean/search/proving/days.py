"""Loops that walk through dates or times. Claims are made of the numbers that Lean holds those as."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.ir.types import INT, list_of
from pytest_code2lean.library import apply
from pytest_code2lean.library.dates import fields
from pytest_code2lean.library.dates.arithmetic import IN_MICROSECONDS, OF_UNIT
from pytest_code2lean.library.dates.values import DATE, DATETIME, DAY, TIMEDELTA, counted
from pytest_code2lean.library.matching import iterate, unchecked
from pytest_code2lean.library.table import unlisted
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths
from pytest_code2lean.search.proving.sites import Site

DAYS = ops.attribute("days")
_WEEK = 7
#: The most days in a day, a week, a month, a quarter and a year.
_PERIODS = (1, _WEEK, 31, 92, 366)
_SINCE = ops.declare(
    "since the first day", "(({0} - datetime.datetime.min) // datetime.timedelta.resolution)", module="datetime"
)
_NUMBERS = {
    DATE: unlisted(fields.ORDINAL, [DATE], INT, "{0}"),
    TIMEDELTA: unlisted(IN_MICROSECONDS, [TIMEDELTA], INT, "{0}"),
    DATETIME: unlisted(_SINCE, [DATETIME], INT, f"{{0}} - {DAY}"),
}


def _number(value: ir.Expr) -> ir.Expr:
    """A sum is taken apart, since near the ends of the calendar Python has no date for it."""
    if value.type == DATE and b.applies(value, ops.ADD, ops.SUBTRACT) and value.args[0].type == DATE:
        start, span = value.args
        days = span.args[0] if b.applies(span, OF_UNIT["days"]) else apply(DAYS, span)
        return apply(value.op, _number(start), days)
    return ir.Prim(_NUMBERS[value.type], (value,), INT) if value.type in _NUMBERS else value


def numbered(values: Iterable[ir.Expr]) -> list[ir.Expr]:
    """With a number in place of each that has one."""
    return [*map(_number, values)]


def _times(factor: int, value: ir.Expr) -> ir.Expr:
    return value if factor == 1 else apply(ops.MULTIPLY, b.number(factor), value)


def _until(day: ir.Expr, weekday: ir.Expr, sign: int) -> ir.Expr:
    """The days to a day of the week: forwards, or with -1 backwards. Ordinals count Sunday as 0."""
    return apply(ops.MODULO, apply(ops.SUBTRACT, *(weekday, _number(day))[::sign]), b.number(_WEEK))


def _asked(tests: Sequence[ir.Expr]) -> dict[ir.Expr, list[ir.Expr]]:
    """Each date whose day of the week is tested, and the days that it may be waiting for."""
    found: dict[ir.Expr, list[ir.Expr]] = {}
    terms = b.subterms(*tests)
    pairs = [pair for term in terms if b.applies(term, *ops.COMPARISONS) for pair in itertools.permutations(term.args)]
    for term in terms:
        if b.applies(term, fields.WEEKDAY, fields.ISO_WEEKDAY):
            others = (other for one, other in pairs if one == term and other.type == INT and ir.free(other))
            named = [b.offset(other, term.op is fields.WEEKDAY) for other in others]
            found[term.args[0]] = [*named, *map(b.number, range(_WEEK))]
    return found


def measures(tests: Sequence[ir.Expr], moving: Sequence[ir.Var], simple: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """The way to a day of the week, and to the end of the calendar, where the loop ends by raising."""
    waits = [_until(day, each, sign) for sign in (1, -1) for day, ends in _asked(tests).items() for each in ends]
    yield from waits
    yield from (apply(ops.ADD, _times(_WEEK, major), minor) for major, minor in itertools.product(simple, waits))
    for var in (var for var in moving if var.type in (DATE, DATETIME)):
        yield apply(ops.SUBTRACT, b.number(counted(var.type).numbers[-1]), _number(var))


def _steps(site: Site) -> Iterator[tuple[ir.Var, int]]:
    """Each date or time that moves by a literal, and by how much its number does."""
    for var in (var for var in site.state if var.type in (DATE, DATETIME)):
        values = (end.values.get(var.name) for _, end in paths.ends(site.body) if end.goes_on)
        for value in dict.fromkeys(values):
            if b.is_step(value, var) and isinstance(value, ir.Prim) and isinstance(span := value.args[1], ir.Const):
                size = span.value.days if var.type == DATE else counted(TIMEDELTA).encode(span.value)
                yield from [(var, size if value.op is ops.ADD else -size)] * bool(size)


def _moved(site: Site, var: ir.Var, step: int) -> ir.Expr:
    return apply(ops.SUBTRACT, *numbered([var, site.entry(var)])[:: 1 if step > 0 else -1])


def cursors(site: Site) -> list[ir.Expr]:
    """How many days a walk from one to the next has taken."""
    return [_moved(site, var, step) for var, step in _steps(site) if var.type == DATE and abs(step) == 1]


def claims(site: Site) -> Iterator[tuple[Iterable[ir.Expr | None], float]]:
    """Each kind with its price."""
    yield from ((_in_range(site), 0.9), (_periods(site), 1), (_progress(site), 1), (_passed(site), 1.1))
    # These slow the solver down, so they are only for a contract that counts in weeks.
    divisions = (term for term in b.subterms(*site.claims) if b.applies(term, ops.FLOOR_DIVIDE, ops.MODULO, ops.DIVMOD))
    if any(term.args[1] == b.number(_WEEK) for term in divisions):
        yield _weekly_counts(site), 0.3


def _in_range(site: Site) -> Iterator[ir.Expr]:
    """Python's values always are. Lean has to be told so."""
    for var in (var for var in site.state if var.type in _NUMBERS):
        values = counted(var.type)
        first, last = (ir.Const(values.decode(values.numbers[at]), var.type) for at in (0, -1))
        yield ir.Logic(True, apply(ops.AT_MOST, first, var), apply(ops.AT_MOST, var, last))


def _periods(site: Site) -> Iterator[ir.Expr | None]:
    """A date moves by at most so much in an iteration, which keeps it from the ends of the calendar."""
    if not site.counter:
        return
    done = apply(ops.SUBTRACT, site.counter.index, b.unguarded(site.counter.start))
    for var, sign in itertools.product((var for var in site.state if var.type == DATE), (1, -1)):
        moved = _moved(site, var, sign)
        if site.holds(onwards := apply(ops.AT_MOST, b.ZERO, moved)):
            bounds = (apply(ops.AT_MOST, moved, _times(days, done)) for days in _PERIODS)
            yield from (onwards, next(filter(site.holds, bounds), None))


def _counts(site: Site) -> Iterator[tuple[ir.Expr, ir.Expr]]:
    """The integers and lengths that change, each with its value before the loop."""
    for count in filter(None, (each if each.type == INT else b.length(each) for each in site.state)):
        yield count, b.bind(count, {each.name: site.initial(each) for each in site.state})


def _progress(site: Site) -> Iterator[ir.Expr | None]:
    """How far it has moved: against each count, the days that were gathered, and the day that it waits for."""
    for var, step in _steps(site):
        moved, sign = _moved(site, var, step), 1 if step > 0 else -1
        yield apply(ops.AT_MOST, b.ZERO, moved)
        if abs(step) > 1:
            yield apply(ops.EQUAL, apply(ops.MODULO, moved, b.number(abs(step))), b.ZERO)
        for pair in _counts(site):
            for gained in (apply(ops.SUBTRACT, *pair), apply(ops.SUBTRACT, *pair[::-1])):
                if site.holds(apply(ops.AT_MOST, b.ZERO, gained)):
                    yield apply(ops.AT_MOST, _times(abs(step), gained), moved)
                    allowed = _allowances(var, gained, sign) if var.type == DATE and _asked(site.tests) else ()
                    yield next(filter(site.holds, (apply(ops.AT_MOST, moved, each) for each in allowed)), None)
        for days in (each for each in site.state if each.type == list_of(var.type)):
            day = ir.Var("day'gathered", var.type)
            for op in (ops.LESS, ops.AT_MOST):
                yield ir.Quantify(True, day, iterate(days), apply(op, *(day, var)[::sign]))
        waits = (_until(site.entry(var), each, sign) for each in _asked(site.tests).get(var, ()))
        yield from (apply(ops.AT_MOST, moved, wait) for wait in waits)


def _allowances(day: ir.Var, gained: ir.Expr, sign: int) -> Iterator[ir.Expr]:
    """At most so many days for each that was counted, and those of a gap in the week that it is now in."""
    for most, weekday in itertools.product(range(2, _WEEK + 1), map(b.number, range(_WEEK))):
        gap = apply(ops.MAX, b.offset(_until(day, weekday, -sign), most - _WEEK), b.ZERO)
        yield apply(ops.ADD, _times(most, gained), gap)


def _passed(site: Site) -> Iterator[ir.Expr]:
    """The loop went on at each earlier day. Where those are few, each number of them is a case of its own."""
    for var, step in _steps(site):
        going = paths.merge(site.body, lambda end: b.TRUE if end.goes_on else b.FALSE)
        tests = b.conjunction([*site.tests[: not site.counter], going or b.TRUE])
        if tests == b.TRUE or b.names(tests) & site.moving != {var.name}:
            continue
        start, unit = site.entry(var), OF_UNIT["days" if var.type == DATE else "microseconds"]
        spans = (unchecked(apply(unit, b.number(step * count))) for count in range(_WEEK + 1))
        days = [unchecked(apply(ops.ADD, start, span)) for span in spans]
        cases = [
            b.conjunction([apply(ops.EQUAL, var, day), *(b.bind(tests, {var.name: each}) for each in days[:at])])
            for at, day in enumerate(days)
        ]
        yield from itertools.islice(filter(site.holds, itertools.accumulate(cases, b.either)), 1)
        if var.type == DATE and abs(step) == 1:
            low, high = (b.offset(each, step < 0) for each in numbered([start, var][::step]))
            yield b.for_all(low, high, b.bind(tests, {var.name: unchecked(apply(fields.FROM_ORDINAL, b.POSITION))}))


def _weekly_counts(site: Site) -> Iterator[ir.Expr]:
    """A count that the day of the week decides keeps pace with the days, up to a lead that repeats every week.

    For Monday to Friday:  7 * count - 5 * day - lead[day % 7]  never changes.
    """
    first = {each.name: site.initial(each) for each in site.state}
    first |= {site.counter.index.name: b.unguarded(site.counter.start)} if site.counter else {}
    for day, (count, _) in itertools.product(numbered(_asked(site.tests)), _counts(site)):
        both = site.machine.value(day), site.machine.value(count)
        runs = ([[each(head) for each in both] for head in run[: 2 * _WEEK]] for run in site.runs)
        pairs = (pair for run in runs for pair in itertools.pairwise(run) if FAILED not in (*pair[0], *pair[1]))
        seen = {(later - now, now % _WEEK, after - before) for (now, before), (later, after) in pairs}
        gains, steps = {at: gain for _, at, gain in seen}, {step for step, _, _ in seen}
        if len(seen) != _WEEK or len(gains) != _WEEK or steps not in ({1}, {-1}):
            continue
        step, total = steps.pop(), sum(gains.values())
        order = [step * turn % _WEEK for turn in range(_WEEK)]
        leads = zip(order, itertools.accumulate((_WEEK * gains[at] - total for at in order), initial=0), strict=False)
        weekday = apply(ops.MODULO, day, b.number(_WEEK))
        lead: ir.Expr = b.ZERO
        for at, size in list(leads)[1:]:
            lead = ir.Cond(apply(ops.EQUAL, weekday, b.number(at)), b.number(size), lead, INT)
        kept = apply(ops.SUBTRACT, _times(_WEEK, count), apply(ops.ADD, _times(step * total, day), lead))
        yield apply(ops.EQUAL, kept, b.bind(kept, first))
