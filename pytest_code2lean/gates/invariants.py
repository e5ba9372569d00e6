"""The critic of a class's invariant: does it say anything?"""

from __future__ import annotations

from pytest_code2lean import ir
from pytest_code2lean.gates import wording
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.sampling import Samples
from pytest_code2lean.subject import Subject


def criticise_invariant(subject: Subject, samples: Samples) -> GateResult:
    """It says nothing of results, so it is `partial` at best. A limit may be too large for any input to pass it."""
    assert subject.spec
    if not samples.trials:
        return wording.too_few(subject, samples, 0)
    texts = {claim.text for claim in subject.contract.kept}
    if any(ir.free(clause.expr) for clause in subject.spec.ensures if clause.text in texts):
        return GateResult("passed", strength="partial")
    headline = f"the invariant that `{subject.name}` keeps does not depend on the instance"
    return wording.failure(
        subject, Reason.WEAK, headline, str(subject.contract), advice="Say what holds of its fields."
    )
