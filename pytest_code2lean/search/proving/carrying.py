"""The contract, said of what a helper returns: for a law about an encoder, that decoding it gives back the input."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_code2lean import ir
from pytest_code2lean.ir.spec import OUTCOME, FunctionSpec
from pytest_code2lean.search.proving import building as b
from pytest_code2lean.search.proving import paths, promises
from pytest_code2lean.search.proving.closed_forms import closed_form, is_fold
from pytest_code2lean.search.proving.traces import Traces

_MOST_PATHS = 3


def carried(spec: FunctionSpec, helper: ir.Function, traces: Traces) -> list[ir.Expr]:
    """Over the marked function's arguments, and `OUTCOME` for the helper's value."""
    if helper.name == spec.root:
        closed = (b.unguarded(_closed(spec, claim, traces)) for claim in promises.conjuncts(spec))
        return list(filter(is_fold, closed))
    found: list[ir.Expr] = []
    for whole, calls in _calls(spec, helper):
        opened = ir.substitute(whole, {calls[-1]: ir.Var(OUTCOME, helper.returns)})
        found += b.conjuncts(b.unguarded(_closed(spec, opened, traces)))
    return found


def first_run(spec: FunctionSpec, helper: ir.Function, traces: Traces) -> ir.Expr | None:
    """The value of the innermost call, if there are several."""
    innermost = (calls[-1] for _, calls in _calls(spec, helper) if len(calls) > 1 and helper.name != spec.root)
    return next((b.unguarded(_closed(spec, call, traces)) for call in innermost), None)


def _calls(spec: FunctionSpec, helper: ir.Function) -> Iterator[tuple[ir.Expr, list[ir.Call]]]:
    """Each claim that rests on the helper, with the code in place of the result, and its calls of the helper."""
    returned = [end.result for _, end in paths.ends(paths.follow(spec.model.body)) if end.result]
    for result in returned[:_MOST_PATHS]:
        for claim in promises.conjuncts(spec):
            whole = promises.inlined(spec, b.bind(claim, {OUTCOME: result}))
            if calls := [
                term for term in b.subterms(whole) if isinstance(term, ir.Call) and term.callee == helper.name
            ]:
                yield whole, calls


def _closed(spec: FunctionSpec, expr: ir.Expr, traces: Traces) -> ir.Expr:
    expr = ir.rebuild(expr, lambda child: _closed(spec, child, traces))
    if isinstance(expr, ir.Call) and (value := closed_form(spec, function := spec.function(expr.callee), traces)):
        return b.bind(value, {var.name: arg for var, arg in zip(function.parameters, expr.args, strict=True)})
    return expr
