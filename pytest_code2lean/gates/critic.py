"""The built-in critic: does the theorem say enough to tell the function from a wrong one?"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pytest_code2lean import ir
from pytest_code2lean.checker import Checker
from pytest_code2lean.gates import restatement, returned_argument, wording
from pytest_code2lean.gates.completeness import complete_by_form, complete_in_lean
from pytest_code2lean.gates.invariants import criticise_invariant
from pytest_code2lean.gates.laws import criticise_law
from pytest_code2lean.gates.mutation import mutate
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.shared_helpers import sharing
from pytest_code2lean.sampling import Observation, Sampler, Samples
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.subject import Subject

_RESTATES = "Say what the result is by other means: a simpler reference in `equals`, or properties in `ensures`."
_STRENGTHEN = "Add to `ensures` or use `equals`. If several results are meant to be right, say why in `allow_weak`."


def criticise(
    subject: Subject, samples: Samples, sampler: Sampler, checker: Checker, allow_weak: bool | str
) -> GateResult:
    """With `may_raise` the theorem is silent on which calls return, so it is judged on those that do."""
    contract, spec = subject.contract, subject.spec
    assert spec
    if subject.mark.keeps:
        return criticise_invariant(subject, samples)
    returning = [trial.seen for trial in samples.trials if not trial.seen.error]
    if spec.may_raise and samples.trials and not samples.suffice(len(returning)):
        return _hardly_returns(subject, len(returning), len(samples.trials))
    judged = [trial.seen for trial in samples.trials if not (trial.breach or contract.tolerates(trial.seen.error))]
    if not subject.mark.law:
        result = _criticise_contract(subject, samples, judged, sampler, checker, allow_weak)
    elif samples.trials:
        result = criticise_law(subject, judged, sampler)
    else:
        result = wording.too_few(subject, samples, 0)
    if result.status == "passed" and contract.checks and not any(spec.outcome in ir.free(c.expr) for c in spec.ensures):
        result = replace(result, strength="partial")  # Even if the type has one value, the contract says nothing of it.
    if result.status != "passed" or not spec.may_raise:
        return result
    note = f"the theorem does not say which calls return: {len(returning)} of the {len(samples.trials)} tried did"
    return replace(result, strength="partial", notes=(*result.notes, note))


def _hardly_returns(subject: Subject, returned: int, tried: int) -> GateResult:
    headline = f"`{subject.name}` returned on {returned} of {wording.count(tried, 'input')}, and raised on the rest"
    detail = "`may_raise` would let a function that always raises pass"
    advice = "Add fixtures on which it returns, narrow `requires`, or say when it raises with `raises`."
    return wording.failure(subject, Reason.TOO_FEW_INPUTS if returned else Reason.WEAK, headline, detail, advice=advice)


def _criticise_contract(
    subject: Subject,
    samples: Samples,
    judged: list[Observation],
    sampler: Sampler,
    checker: Checker,
    allow_weak: bool | str,
) -> GateResult:
    shared = sharing(subject)
    repeated = shared.repeated
    if repeated and not (shared.says_more or allow_weak):
        headline = f"the contract of `{subject.name}` only repeats its call of {_listed(repeated)}"
        detail = f"it would hold with any bug in {_listed(repeated)}"
        advice = f"{_RESTATES} Or mark {_listed(repeated)} with a contract of its own."
        return wording.failure(subject, Reason.WEAK, headline, str(subject.contract), detail, advice=advice)
    result = _judge_strength(subject, samples, judged, sampler, checker, allow_weak)
    if result.status != "passed" or not shared.helpers:
        return result
    reason = (allow_weak,) if repeated and isinstance(allow_weak, str) else ()
    note = f"the theorem takes {_listed(shared.helpers)} as given: the function and its contract share that code"
    notes = tuple(dict.fromkeys((*reason, *result.notes, note)))
    return replace(result, strength="partial" if repeated else result.strength, notes=notes)


def _listed(functions: Iterable[Any]) -> str:
    return " and ".join(f"`{name_in_python(function)}`" for function in functions)


def _judge_strength(
    subject: Subject,
    samples: Samples,
    judged: list[Observation],
    sampler: Sampler,
    checker: Checker,
    allow_weak: bool | str,
) -> GateResult:
    spec = subject.spec
    assert spec

    def weak(problem: str, *details: str, advice: str) -> GateResult:
        headline = f"the contract of `{subject.name}` {problem}"
        return wording.failure(subject, Reason.WEAK, headline, str(subject.contract), *details, advice=advice)

    if restatement.calls_itself(spec):
        return weak("calls it on the same arguments, so any function would pass", advice=_RESTATES)
    copy = next(restatement.copies(spec), None)
    if copy and not restatement.is_one_expression(subject):
        where = f"the copy is at {copy.file}:{copy.line}"
        return weak("compares it with a copy of its body, which would share any bug", where, advice=_RESTATES)
    described = "definitional" if copy or restatement.quotes_body(spec) else None

    if not samples.trials:
        return wording.too_few(subject, samples, 0)
    circular = restatement.mentions_itself(spec)
    if not circular and complete_by_form(spec):
        return GateResult("passed", strength=described or "complete")

    # Mutation comes before the proof of completeness, which it refutes far more cheaply than Lean fails to find it.
    with sampler.worker(subject) as worker:
        mutation = mutate(subject, judged, worker, circular)
    if not (mutation.survivor or circular) and complete_in_lean(subject, checker):
        return GateResult("passed", strength=described or "complete")
    if mutation.killed and not mutation.survivor:
        note = f"{wording.count(mutation.killed, 'mutant')} killed"
        notes = (note, *returned_argument.notes(subject, returned_argument.returned_argument(subject, judged)))
        return GateResult("passed", strength=described or "mutation-tested", notes=notes)
    if allow_weak:
        reason = (allow_weak,) if isinstance(allow_weak, str) else ()
        return GateResult("passed", strength="partial", notes=(*reason, *mutation.survivor[:1]))
    if mutation.survivor:
        return weak("allows a wrong result", *mutation.survivor, advice=_STRENGTHEN)
    return weak("could not be tried on any wrong result", advice=_STRENGTHEN)
