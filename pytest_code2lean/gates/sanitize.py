"""`sanitize`: the candidate holds only allowed syntax. One verdict decides this gate and the next two."""

from pytest_code2lean.checker import Verdict
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked


def check_sanitize(verdict: Verdict, heading: str) -> GateResult:
    """`heading` says which proof this is, and what to do if it fails."""
    failure = verdict.failure
    if failure and failure.stage == "context":
        return blocked(Gate.COMPILE)
    if failure and failure.stage == "sanitize":
        reason = Reason.FORBIDDEN_SYNTAX if failure.reason == "forbidden_token" else Reason.NOT_PROVED
        return GateResult("failed", reason, f"{heading}\n\nIts text is not allowed: {failure.message}")
    return GateResult("passed")
