"""What a gate reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, Self


class Gate(StrEnum):
    """The items of one function, in the order in which they run."""

    EXTRACT = "extract"
    CONTRACT = "contract"
    SANITIZE = "sanitize"
    COMPILE = "compile"
    AXIOMS = "axioms"
    DIFFTEST = "difftest"
    CRITIC = "critic"
    COST = "cost"


#: Those that every marked function has. `cost` comes with `secret=`.
COMMON_GATES = tuple(gate for gate in Gate if gate is not Gate.COST)


class Reason(StrEnum):
    """Why a gate did not pass."""

    NOT_SUPPORTED = "not_supported"
    BAD_CONTRACT = "bad_contract"
    BAD_FIXTURE = "bad_fixture"
    FALSE = "false"
    TOO_FEW_INPUTS = "too_few_inputs"
    MODEL_DIFFERS = "model_differs"
    WEAK = "weak"
    LEAK = "leak"
    WRONG_THEOREM = "wrong_theorem"
    NOT_PROVED = "not_proved"
    FORBIDDEN_SYNTAX = "forbidden_syntax"
    BAD_AXIOMS = "bad_axioms"
    MISSING_PROOF = "missing_proof"
    MISSING_REVIEW = "missing_review"
    BAD_STORE = "bad_store"
    LEAN_UNAVAILABLE = "lean_unavailable"
    LLM_UNAVAILABLE = "llm_unavailable"
    BAD_REPLY = "bad_reply"
    SPENDING_CAP = "spending_cap"
    INTERNAL_ERROR = "internal_error"


#: A frozen run searches for no proof, so there "not proved" shows as a missing one.
EXCUSED_IF_PENDING = (Reason.NOT_PROVED, Reason.NOT_SUPPORTED, Reason.MISSING_PROOF)


@dataclass(frozen=True)
class GateResult:
    """Plain data, so that it can be cached and can ride on a pytest report."""

    status: Literal["passed", "failed", "skipped"]
    reason: Reason | None = None
    #: For a failure: the user's line, the call that goes wrong, and what to do next.
    message: str = ""
    #: The critic's label: `complete`, `definitional`, `partial`, or `mutation-tested`.
    strength: str | None = None
    #: Remarks for the summary, such as inputs set aside.
    notes: tuple[str, ...] = ()
    #: For a skipped gate: the gate whose failure is the cause.
    blocked_by: Gate | None = None
    #: For a counterexample: the call, in full, after the lines that make its arguments.
    call: str | None = None
    #: The part of `message` that says what to try next, and is shown last. With none, the reason gives one.
    advice: str = ""
    #: The lines of `message` that have a value cut short, as they were.
    in_full: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        reason, blocked_by = data["reason"] and Reason(data["reason"]), data["blocked_by"] and Gate(data["blocked_by"])
        tuples: dict[str, Any] = {name: tuple(data[name]) for name in ("notes", "in_full")}
        return cls(**{**data, **tuples, "reason": reason, "blocked_by": blocked_by})


def failed(reason: Reason, problem: str, advice: str) -> GateResult:
    return GateResult("failed", reason, f"{problem}\n{advice}", advice=advice)


def blocked(by: Gate) -> GateResult:
    return GateResult("skipped", blocked_by=by)
