"""The critic of a law: would it notice if a function that it calls were wrong?"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from pytest_code2lean.gates import wording
from pytest_code2lean.gates.mutants import ignoring_arguments, mutants_of, with_body
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.wrong_outcomes import simplest_first
from pytest_code2lean.ir.types import Type
from pytest_code2lean.library import family
from pytest_code2lean.sampling import Observation, Sampler
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.runner import Request
from pytest_code2lean.sampling.trial import Trial
from pytest_code2lean.sampling.values import has_literals, simplest
from pytest_code2lean.source.definitions import REWRITTEN, define, name_in_python
from pytest_code2lean.source.extraction import called_by
from pytest_code2lean.subject import Subject

#: A mutant often loops for ever, and each such call costs a whole budget.
_PATIENCE = 3
_ADVICE = "Relate a result to the arguments, or to the result of a different call."


def criticise_law(subject: Subject, holding: Sequence[Observation], sampler: Sampler) -> GateResult:
    """`holding` are calls on which the law is true."""

    def weak(problem: str, *details: str, advice: str) -> GateResult:
        headline = f"the law `{subject.name}` {problem}"
        return wording.failure(subject, Reason.WEAK, headline, str(subject.contract), *details, advice=advice)

    if not holding:
        headline = f"the law `{subject.name}` is true on none of the inputs tried, so its strength cannot be judged"
        return wording.failure(subject, Reason.FALSE, headline, advice="The `contract` gate shows such an input.")
    given, reached = subject.mark.given, called_by(subject.mark.function, subject.signature)
    called = {function: returns for function, returns in reached.items() if function not in REWRITTEN}
    if not called:
        advice = "Call the code that the law is about, which must be written in Python and defined outside the law."
        return weak("calls no function that could be wrong", advice=advice)
    chosen = simplest_first(holding)
    with sampler.worker(subject) as worker:
        noticed = [
            function for function, returns in called.items() if _notices(subject, function, returns, chosen, worker)
        ]
    unnoticed = [function for function in called if function not in noticed]
    if not noticed:
        detail = f"it stayed true with every wrong version of {_listed(unnoticed)} that was tried"
        return weak("says nothing of the functions that it calls", detail, advice=_ADVICE)
    notes = [f"a wrong version of {_listed(noticed)} breaks it"]
    notes += [f"no wrong version of {_listed(unnoticed)} that was tried does"] if unnoticed else []
    wider = (
        [f"the theorem covers more than is drawn: it leaves out `{each}`" for each in given.widened] if given else []
    )
    return GateResult("passed", strength="partial", notes=("; ".join(notes), *wider))


def _notices(subject: Subject, function: Any, returns: Type, inputs: Sequence[Observation], worker: Worker) -> bool:
    """Only False or a failed `assert` counts: a mutant that raises or never ends would break even `f(x) == f(x)`."""
    plain, given = has_literals(returns), subject.mark.given
    asserts = subject.signature.asserts or given is not None
    definition, spoilers = define(function), () if returns.is_view else family(returns).spoilers
    changed = mutants_of(definition, [simplest(returns)] if plain else [], spoilers)
    if given and not given.asserts:
        # All that this test claims is that nothing is raised.
        changed = [with_body(definition, "raise AssertionError")]
    elif given:
        changed.append(with_body(definition, "return None"))
    for mutant in itertools.chain(changed, ignoring_arguments(definition)):
        requests = [Request(seen.args, mutant=mutant.code, mutated=id(function)) for seen in inputs]
        seen = (each.seen for each in worker.run(requests, _PATIENCE) if isinstance(each, Trial))
        if any(each.value is False or (asserts and each.error is AssertionError) for each in seen):
            return True
    return False


def _listed(functions: Sequence[Any]) -> str:
    return " or ".join(f"`{name_in_python(function)}`" for function in functions)
