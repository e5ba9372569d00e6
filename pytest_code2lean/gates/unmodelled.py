"""The `contract` gate where a type has no model. `extract` has failed by then, so a pass verifies nothing."""

import inspect
from dataclasses import replace

from pytest_code2lean.gates import wording
from pytest_code2lean.gates.contract import broken, unusable_fixture
from pytest_code2lean.gates.result import Gate, GateResult
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling.fixtures import read_fixtures
from pytest_code2lean.sampling.generated import Generated
from pytest_code2lean.source.callers import called
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.unmodelled import partial_signature
from pytest_code2lean.subject import Subject


def read_loosely(marked: Mark, name: str) -> Subject | None:
    """None unless it is a type that has no model, the function can be called, and there is something to test."""
    found = called(marked)
    mark, function = found.mark, unwrap(found.mark.function)
    if not found.is_testable or inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        return None
    try:
        if (signature := partial_signature(mark)) is None:
            return None
        subject = Subject(mark, name, signature, read_contract(mark, signature))
        fixtures = read_fixtures(mark, signature, as_given=True)
    except (Unsupported, BadContract):
        return None
    return subject if subject.has_claim or subject.contract.raises or subject.contract.claims or fixtures else None


def check_generated(subject: Subject, found: Generated) -> GateResult:
    unusable = (each for each in found.events if each.source == "fixture" and each.kind in ("refused", "set_aside"))
    if event := next(unusable, None):
        call = wording.call_with(subject, event.arguments)
        return unusable_fixture(subject, call, event.detail, is_refused=event.kind == "refused")
    if found.counterexample and found.counterexample.breach:
        call = wording.call_with(subject, found.counterexample.arguments)
        return replace(broken(subject, found.counterexample.breach, call), call=call)
    why = [f"Hypothesis cannot draw {found.undrawable}; add `fixtures`, or `types`"] if found.undrawable else []
    if not found.tried:
        why = why or ["no input that Hypothesis drew met `requires` and ended; add `fixtures`"]
        return GateResult("skipped", notes=(*why, *wording.set_aside(found)), blocked_by=Gate.EXTRACT)
    tested = f"tested on {wording.count(found.tried, 'input')}, and not proved"
    return GateResult("passed", notes=(tested, *why, *wording.set_aside(found)))
