"""An expression for what a helper with a loop or a recursion returns. The traces bear it out, and a lemma proves it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir import types
from pytest_code2lean.ir.interpreter import FAILED
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.ir.types import BOOL, INT, NeverType, UnboundType
from pytest_code2lean.library import apply, widen
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, promises, summaries
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces

_CALLS, _MOST_READINGS, _MOST_ROUNDS = 200, 24, 8


def promised(spec: FunctionSpec, helper: ir.Function, traces: Traces) -> ir.Expr | None:
    """A part of the contract, said of the helper's arguments."""

    def readings(piece: ir.Expr) -> Iterator[ir.Expr]:
        used = sorted(ir.free(piece), key=lambda var: var.name)
        for given in itertools.islice(itertools.permutations(helper.parameters, len(used)), _MOST_READINGS):
            if [var.type for var in used] == [var.type for var in given]:
                yield (read := b.bind(piece, {var.name: new for var, new in zip(used, given, strict=True)}))
                yield from [b.negation(read)] if read.type == BOOL else ()

    pieces = (each for each in b.subterms(*promises.conjuncts(spec)) if each.type == helper.returns and ir.free(each))
    usable = (each for each in pieces if OUTCOME not in b.names(each) and helper.name not in spec.reached(each))
    varies = len({repr(result) for _, result in traces.machine.returned[helper.name]}) > 1
    return _borne_out(helper, traces, (each for piece in usable for each in readings(piece))) if varies else None


def closed_form(spec: FunctionSpec, function: ir.Function, traces: Traces) -> ir.Expr | None:
    """What its one loop gathers, or whether that was left early; or else the fold of the loop's whole state."""
    if function.name not in traces.closed_forms:
        traces.closed_forms[function.name] = _borne_out(function, traces, _closed_forms(spec, function, traces))
    return traces.closed_forms[function.name]


def is_fold(value: ir.Expr) -> bool:
    return any(isinstance(term, ir.Fold) for term in ir.walk(value))


def _borne_out(function: ir.Function, traces: Traces, values: Iterable[ir.Expr | None]) -> ir.Expr | None:
    calls = traces.machine.returned[function.name][:_CALLS]
    for value in values:
        if value and ir.free(value) <= set(function.parameters) and value.type == function.returns:
            run = traces.machine.value(value)
            if all(run(given) == result for given, result in calls):
                return value
    return None


def _closed_forms(spec: FunctionSpec, function: ir.Function, traces: Traces) -> Iterator[ir.Expr | None]:
    loops = [node for node in ir.walk(function) if isinstance(node, ir.Loop)]
    if len(loops) != 1 or not (site := Site(spec, function, loops[0], traces)).heads or not site.clock:
        return
    at = next((at for at, statement in enumerate(function.body) if statement is site.loop), None)
    before = paths.follow(function.body[:at])
    if at is not None and (rounds := _few_rounds(site)):
        yield paths.merge(before, lambda end: end.result or _unrolled(site, rounds, end.values))
    for value in _after_loop(site) if at is not None else ():
        yield paths.merge(before, lambda end: end.result or _started(value, end))  # noqa: B023


def _few_rounds(site: Site) -> range | None:
    """Of a search through a short table."""
    start, stop = [end({}) for end in site.ends] or [FAILED, FAILED]
    is_short = FAILED not in (start, stop) and 0 < stop - start <= _MOST_ROUNDS
    goes_on = sum(end.goes_on for _, end in paths.ends(site.body))
    return range(start, stop) if is_short and site.can_leave and goes_on == 1 else None


def _unrolled(site: Site, rounds: range, values: Mapping[str, ir.Expr]) -> ir.Expr | None:
    assert site.counter
    rest = paths.after(site.function.body, site.loop) or ()

    def result(block: ir.Block, start: Mapping[str, ir.Expr]) -> ir.Expr | None:
        return paths.merge(paths.follow(block, start), lambda end: end.result)

    def onward(end: paths.End) -> ir.Expr | None:
        if isinstance(end.how, ir.Break):
            return result(rest[len(site.loop.otherwise) :], end.values)
        return _unrolled(site, rounds[1:], end.values) if end.goes_on else end.result

    if not rounds:
        return result(rest, values)
    value = paths.merge(paths.follow(site.loop.body, {**values, site.counter.index.name: b.number(rounds[0])}), onward)
    return value and _picked(value)


def _picked(expr: ir.Expr) -> ir.Expr:
    """With the items that it reads from a display in place of those reads."""
    match expr := ir.rebuild(expr, _picked):
        case ir.Prim(ops.SHARED, (table,)):
            return table
        case ir.Prim(ops.ITEM, (table, ir.Const(at))) if isinstance(items := ir.bare(table), ir.Display):
            return items.items[at] if at in range(len(items.items)) and items.items[at].type == expr.type else expr
        case ir.Field(ir.Display(parts), at):
            return parts[at]
    return expr


def _started(value: ir.Expr, end: paths.End) -> ir.Expr:
    """An empty list, say, has a narrower type before the loop than in it."""
    known = (var for var in ir.free(value) if var.name in end.values)
    return b.bind(value, {var.name: widen(end.values[var.name], var.type) for var in known})


def _after_loop(site: Site) -> Iterator[ir.Expr]:
    assert site.clock
    clock, test = site.clock[0], None if site.counter else site.tests[0]
    stop = b.unguarded(site.counter.stop) if site.counter else None
    if b.applies(test, ops.LESS, ops.AT_MOST) and test.args[0] == clock:
        stop = b.offset(test.args[1], test.op is ops.AT_MOST)
    last = paths.merge(paths.follow(paths.after(site.function.body, site.loop) or ()), lambda end: end.result)
    if not (stop and last):
        return

    def finished(expr: ir.Expr) -> ir.Expr:
        parts = (term for term in b.subterms(expr) if b.applies(term, ops.PREFIX) and term.args[1] == clock)
        wholes: dict[ir.Expr, ir.Expr] = {part: part.args[0] for part in parts if stop == b.length(part.args[0])}
        return ir.substitute(expr, {clock: stop, **wholes})

    early = dict.fromkeys(end.result for _, end in paths.ends(site.body) if isinstance(end.result, ir.Const))
    for never, result in itertools.product(summaries.not_left(site), early):
        yield b.choice(finished(never), last, result)
    yield from (finished(first) for first in summaries.first_found(site, last))
    for var in (var for var in site.state if var in ir.free(last)):
        folds = (fold for fold in summaries.folds(site, var) if fold.type == var.type)
        yield from (b.bind(last, {var.name: finished(fold)}) for fold in folds)
    if state := _folded(site, stop):
        yield b.bind(last, state)


def _folded(site: Site, stop: ir.Expr) -> dict[str, ir.Expr]:
    """Each variable of the state after the loop, as a part of one fold over the loop's positions."""
    assert site.clock
    (clock, start, way), held = site.clock, [var for var in site.state if var != site.clock[0]]
    steps = [value for var in held if (value := site.next_value(var)) and types.fits(value.type, var.type)]
    is_whole = all(end.goes_on for _, end in paths.ends(site.body)) and len(steps) == len(held) > 0
    if way < 0 or not is_whole or any(var.type.contains(NeverType, UnboundType) for var in held):
        return {}
    type_ = types.tuple_of(*(var.type for var in held)) if len(held) > 1 else held[0].type

    def together(parts: Iterable[ir.Expr]) -> ir.Expr:
        fitted = tuple(widen(part, var.type) for part, var in zip(parts, held, strict=True))
        return ir.Display(fitted, type_) if len(held) > 1 else fitted[0]

    def apart(whole: ir.Expr) -> dict[str, ir.Expr]:
        return {var.name: ir.Field(whole, at, var.type) if len(held) > 1 else whole for at, var in enumerate(held)}

    pair = ir.Var("pair'fold", types.tuple_of(type_, INT))
    step = b.bind(together(steps), {**apart(ir.Field(pair, 0, type_)), clock.name: ir.Field(pair, 1, INT)})
    first = clock if site.counter is None else start
    return apart(ir.Fold(pair, apply(ops.RANGE, first, stop), together(held), step, type_))
