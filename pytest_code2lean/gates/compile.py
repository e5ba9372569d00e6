"""`compile`: Lean accepts the candidate, the kernel replays it, and it proves the statement that we own."""

from pytest_code2lean.checker import Verdict
from pytest_code2lean.gates.result import Gate, GateResult, Reason, blocked


def check_compile(verdict: Verdict, heading: str) -> GateResult:
    failure = verdict.failure
    if failure is None or failure.stage == "axioms":
        return GateResult("passed")
    if failure.stage == "sanitize":
        return blocked(Gate.SANITIZE)
    whose = "the model or the statement, before it came to the proof" if failure.stage == "context" else "it"
    return GateResult("failed", Reason.NOT_PROVED, f"{heading}\n\nLean rejected {whose}: {failure.message}")
