"""Adding to a theorem that is proved as many of its proposer's corollaries as can be proved too."""

import functools
import time
from collections.abc import Callable

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.search.theorems import Proposal
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.reviewing import criticise
from pytest_code2lean.store import Stored
from pytest_code2lean.subject import Subject

#: Given a theorem and some seconds: why it was not proved, or None if it was.
Prover = Callable[[Subject, float], str | None]

#: Of the time limit, what one search gets.
_SHARE = 1 / 4


def with_corollaries(
    context: JobContext, plain: Subject, stored: Stored, proposal: Proposal, prover: Prover, taken: float
) -> Theorem:
    """All at once if possible, and otherwise one at a time. The searches share a time limit of their own.

    Each has to prove the theorem again, which has `taken` some seconds, so it gets longer than that or is not begun.
    """
    seconds = timeout = context.settings.timeout
    each = max(timeout * _SHARE, taken * 1.5)

    def holding(theorem: Theorem) -> Subject | None:
        try:
            subject = with_theorem(plain, theorem)
        except (BadContract, Unsupported):
            return None
        return subject if context.contract(subject).status == "passed" else None

    def is_proved(theorem: Theorem) -> bool:
        nonlocal seconds
        if seconds <= taken or not (subject := holding(theorem)):
            return False
        started = time.monotonic()
        problem = prover(subject, min(seconds, each))
        seconds -= time.monotonic() - started
        return problem is None and criticise(context, subject, stored).status == "passed"

    best, corollaries = proposal.theorem, list(proposal.corollaries())
    if len(corollaries) > 1 and is_proved(whole := functools.reduce(_joined, corollaries, best)):
        return whole
    for corollary in corollaries:
        if is_proved(stronger := _joined(best, corollary)):
            best = stronger
    return best


def _joined(theorem: Theorem, corollary: Theorem) -> Theorem:
    return Theorem(
        corollary.equals or theorem.equals,
        theorem.ensures + corollary.ensures,
        theorem.raises,
        tuple(dict.fromkeys(theorem.definitions + corollary.definitions)),
    )
