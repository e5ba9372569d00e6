"""The contract, said of what a helper returns: for a law about an encoder, that decoding it gives back the input."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, promises, summaries
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.traces import Traces

_MOST_PATHS, _CALLS = 3, 200


def carried(spec: FunctionSpec, helper: ir.Function, traces: Traces) -> list[ir.Expr]:
    """Over the marked function's arguments, and `OUTCOME` for the helper's value."""
    found: list[ir.Expr] = []
    returned = [end.result for _, end in paths.ends(paths.follow(spec.model.body)) if end.result]
    for result in returned[:_MOST_PATHS] if helper.name != spec.root else ():
        for claim in promises.conjuncts(spec):
            whole = promises.inlined(spec, b.bind(claim, {OUTCOME: result}))
            calls = [term for term in b.subterms(whole) if isinstance(term, ir.Call) and term.callee == helper.name]
            if calls:
                opened = ir.substitute(whole, {calls[-1]: ir.Var(OUTCOME, helper.returns)})
                found += b.conjuncts(b.unguarded(_closed(spec, opened, traces)))
    return found


def _closed(spec: FunctionSpec, expr: ir.Expr, traces: Traces) -> ir.Expr:
    expr = ir.rebuild(expr, lambda child: _closed(spec, child, traces))
    if isinstance(expr, ir.Call) and (value := closed_form(spec, function := spec.function(expr.callee), traces)):
        return b.bind(value, {var.name: arg for var, arg in zip(function.parameters, expr.args, strict=True)})
    return expr


def closed_form(spec: FunctionSpec, function: ir.Function, traces: Traces) -> ir.Expr | None:
    """What it returns, if that is what its one loop gathers, or says whether the loop was left early."""
    loops = [node for node in ir.walk(function) if isinstance(node, ir.Loop)]
    if len(loops) != 1 or not (site := Site(spec, function, loops[0], traces)).heads or not site.clock:
        return None
    calls = traces.machine.returned[function.name][:_CALLS]
    at = next((at for at, statement in enumerate(function.body) if statement is site.loop), None)
    for value in _after_loop(site) if at is not None else ():
        whole = paths.merge(paths.follow(function.body[:at]), lambda end: end.result or b.bind(value, end.values))  # noqa: B023
        if whole and ir.free(whole) <= set(function.parameters) and whole.type == function.returns:
            run = traces.machine.value(whole)
            if all(run(given) == result for given, result in calls):
                return whole
    return None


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
    for var in (var for var in site.state if var in ir.free(last)):
        folds = (fold for fold in summaries.folds(site, var) if fold.type == var.type)
        yield from (b.bind(last, {var.name: finished(fold)}) for fold in folds)
