"""Trying hints on small inputs, to show the state that breaks a wrong one before any time goes on a proof."""

from __future__ import annotations

import itertools
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.ir.interpreter import FAILED, Machine, Raised, Values
from pytest_code2lean.ir.printing import to_python
from pytest_code2lean.ir.spec import FunctionSpec
from pytest_code2lean.search.proving.inputs import choose
from pytest_code2lean.search.proving.sites import Site
from pytest_code2lean.search.proving.states import as_python, false_hint, place, state
from pytest_code2lean.search.proving.traces import Traces


def refutation(spec: FunctionSpec, inputs: Sequence[Sequence[Any]]) -> str | None:
    """Of a lemma that it uses, an invariant or a measure. `inputs` satisfy `requires`."""
    for lemma in (callee for callee in spec.callees if callee.lemma):
        name = lemma.lemma.partition("_")[2]
        if wrong := _false_lemma(lemma):
            return f"Your lemma `{name}` {wrong}"
        if wrong := _wrong_hint(lemma, ()):
            return f"In the calls that the lemma `{name}` covers:\n{wrong}"
    return _wrong_hint(spec, inputs)


def _false_lemma(lemma: FunctionSpec) -> str | None:
    machine = Machine(lemma)
    run = machine.outcome(ir.Call(lemma.root, lemma.model.parameters, lemma.model.returns))
    for values in sorted(choose(lemma, machine, ()), key=lambda values: len(repr(values))):
        outcome = run(values)
        if isinstance(outcome, Raised):
            if not issubclass(outcome.error, (*lemma.may_raise, *dict(lemma.raises))):
                return f"raises {outcome.error.__name__} at:\n    {_shown(values)}"
        elif outcome is not FAILED:
            judged = {**values, lemma.outcome.name: outcome}
            if any(machine.value(clause.expr)(judged) is False for clause in lemma.ensures):
                return f"is false at:\n    {_shown(values if lemma.is_law else {**values, 'result': outcome})}"
    return None


def _wrong_hint(spec: FunctionSpec, inputs: Sequence[Sequence[Any]]) -> str | None:
    if not spec.hints:
        return None
    traces = Traces(spec, inputs)
    return false_hint(spec, traces) or next(_wrong_measures(spec, traces), None)


def _wrong_measures(spec: FunctionSpec, traces: Traces) -> Iterator[str]:
    machine = traces.machine
    for function in spec.code:
        for loop in (node for node in ir.walk(function) if isinstance(node, ir.Loop)):
            if measure := _measure(spec, function, loop.number):
                site = Site(spec, function, loop, traces)
                steps = (step for run in site.runs for step in itertools.pairwise(run))
                for values, change in _not_falling(machine.value(measure), steps):
                    where, at = place(function, loop), state(site, values, ir.free(measure))
                    yield f"Your measure `{as_python(site, measure)}` {change} in {where}, at:\n    {at}"
        if measure := _measure(spec, function, 0):
            for values, change in _not_falling(machine.value(measure), machine.descents[function.name]):
                where, at = place(function, None), _shown(values)
                yield f"Your measure `{to_python(measure)}` {change} in {where}, at:\n    {at}"


def _measure(spec: FunctionSpec, function: ir.Function, loop: int) -> ir.Expr | None:
    return next((hint.measure for hint in spec.hints_for(function.name, loop) if hint.measure), None)


def _not_falling(measure: Callable[[Values], Any], steps: Iterable[tuple[Values, Values]]) -> list[tuple[Values, str]]:
    """The smallest state, if any, from which it fails to fall, or is negative with a step still to come."""
    measured = ((values, measure(values), measure(following)) for values, following in steps)
    wrong = [
        (values, f"is negative ({before})" if after < before else f"goes from {before} to {after}")
        for values, before, after in measured
        if before is not FAILED and after is not FAILED and (before < 0 or after >= before)
    ]
    return sorted(wrong, key=lambda each: (len(repr(each[0])), repr(each[0])))[:1]


def _shown(values: Values) -> str:
    return ", ".join(f"{name} = {reprlib.repr(value)}" for name, value in values.items())
