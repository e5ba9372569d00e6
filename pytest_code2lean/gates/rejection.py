"""What proposers are told of the proposals before theirs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rejection:
    #: The proposal, or as much of a proof as was found. It may be empty.
    text: str
    #: Lean's errors and open goals, the input that goes wrong, or a critic's objection.
    reason: str
