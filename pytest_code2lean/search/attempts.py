"""What a proof search comes to. The search is in `proofs.py`, which only a run that has to search imports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attempt:
    """`proof` is Lean text that ends in `theorem correct : Statement`. If there is none, `explanation` says why."""

    proof: str | None
    explanation: str = ""
    #: With no proof: as much of one as was found, with `done` for each goal that is open.
    draft: str = ""
    #: The built-in search found `proof`, and could find it again.
    searched: bool = False
