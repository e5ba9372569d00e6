"""`axioms`: the theorem rests on nothing beyond `propext`, `Quot.sound` and `Classical.choice`."""

from pytest_code2lean.checker import Verdict
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked


def check_axioms(verdict: Verdict, heading: str) -> GateResult:
    failure = verdict.failure
    if failure is None:
        return GateResult("passed")
    if failure.stage == "axioms":
        return GateResult("failed", Reason.BAD_AXIOMS, f"{heading}\n\nIt is not a proof: {failure.message}")
    return blocked(Gate.SANITIZE if failure.stage == "sanitize" else Gate.COMPILE)
