"""What a gate reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Reason(StrEnum):
    """Why a gate did not pass."""

    NOT_SUPPORTED = "not_supported"
    BAD_CONTRACT = "bad_contract"
    BAD_FIXTURE = "bad_fixture"
    FALSE = "false"
    TOO_FEW_INPUTS = "too_few_inputs"
    MODEL_DIFFERS = "model_differs"
    WEAK = "weak"
    NOT_PROVED = "not_proved"


@dataclass(frozen=True)
class GateResult:
    """Plain data, so that it can be cached and can ride on a pytest report."""

    status: Literal["passed", "failed", "skipped"]
    reason: Reason | None = None
    #: For a failure: the user's line, the call that goes wrong, and what to do next.
    message: str = ""
    #: The critic's label: `complete`, `definitional`, `partial`, or `mutation-tested`.
    strength: str | None = None
    #: Remarks for the summary, such as inputs set aside and branches never reached.
    notes: tuple[str, ...] = ()
