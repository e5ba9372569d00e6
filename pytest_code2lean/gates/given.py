"""What the gates say of a law that was a Hypothesis test."""

from __future__ import annotations

from pytest_code2lean.gates import wording
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.sampling.trial import Breach
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.subject import Subject


def falsifying_call(subject: Subject, breach: Breach) -> str:
    return f"{name_in_python(subject.mark.function)}({breach.drawn})"


def report_test(subject: Subject, breach: Breach) -> GateResult:
    """`breach` has what was drawn."""
    assert subject.mark.given
    detail = f"{falsifying_call(subject, breach)} {breach.text}"
    if breach.kind == "undrawn":
        wider = "".join(f" It leaves out `{each}`." for each in subject.mark.given.widened)
        headline = f"the theorem for `{subject.name}` covers more than its strategies draw, and fails there"
        advice = f"The test itself may be right.{wider} Rule this input out with `assume`."
        return wording.failure(subject, Reason.NOT_PROVED, headline, detail, advice=advice, line=breach.line)
    advice = "Fix the code that it calls, or rule this input out with `assume`."
    if breach.limit:
        error = "RecursionError" if breach.limit == "recursion depth" else "ValueError"
        advice = f"This is one of Python's limits. Bound the strategy, or accept it with `may_raise=[{error}]`."
    headline = f"the test `{subject.name}` does not hold"
    return wording.failure(subject, Reason.FALSE, headline, detail, advice=advice, line=breach.line)
