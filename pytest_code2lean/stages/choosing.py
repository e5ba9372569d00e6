"""Picking a theorem for a function whose contract does not state the result."""

import time
from dataclasses import dataclass

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.gates.result import Reason
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.search.theorems import Proposal
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.stages.asking import in_turn
from pytest_code2lean.stages.corollaries import Prover, with_corollaries
from pytest_code2lean.stages.job_context import JobContext, implementations
from pytest_code2lean.stages.reviewing import criticise
from pytest_code2lean.stages.steps import Step
from pytest_code2lean.store import Stored
from pytest_code2lean.store.record import theorem_from_json
from pytest_code2lean.subject import Subject

#: From each proposer.
MAX_THEOREMS = 20
MAX_SEARCHES = 3


@dataclass(frozen=True)
class Choice:
    """The first sound theorem that is proved; or else the first sound one; or else one for the gates to reject."""

    theorem: Theorem | None
    proved: bool = False
    #: With no theorem: what was wrong with the last proposal.
    problem: str = ""
    #: A language model's first theorem, if the code breaks it. That one came from the docstring.
    broken: str = ""


_CHOICE = Step[Choice](
    "choosing a theorem",
    lambda data: Choice(theorem_from_json(data["theorem"]), data["proved"], data["problem"], data["broken"]),
    succeeded=lambda choice: choice.proved,
    lasting=lambda _: True,
)


def choose_theorem(context: JobContext, plain: Subject, stored: Stored, prover: Prover | None) -> Choice:
    """Raises `ModelFailure`."""
    hooks, settings = context.hooks, context.settings
    proposers = context.proposers(hooks.pytest_code2lean_propose_theorems, hooks.pytest_code2lean_propose_proofs)
    critics = implementations(hooks.pytest_code2lean_criticise), settings.critic
    key = context.key(plain, prover is None, settings.timeout, proposers, critics)
    return context.remember(_CHOICE, key, lambda: _choose(context, plain, stored, prover))


def _choose(context: JobContext, plain: Subject, stored: Stored, prover: Prover | None) -> Choice:
    """No time is spent on proving a theorem that is not sound, and the searches share one limit."""
    settings, rejections = context.settings, list[Rejection]()
    context.activity = "looking for a theorem"
    proposals = context.hooks.pytest_code2lean_propose_theorems(
        subject=plain,
        observations=context.tools.sampler.observe(plain),
        rejections=rejections,
        llm_session=context.llm_session,
    )
    sound, broken = list[Theorem](), ""
    rejected, reviews_left, seconds = None, settings.rounds * len(settings.proposers), settings.timeout
    for offered in in_turn(proposals, context.llm_session, MAX_THEOREMS):
        proposal = offered if isinstance(offered, Proposal) else Proposal(offered)
        theorem = proposal.theorem
        try:
            subject = with_theorem(plain, theorem)
        except (BadContract, Unsupported) as error:
            rejections.append(Rejection(str(theorem), str(error)))
            continue
        result = context.contract(subject)
        result = context.critic(subject) if result.status == "passed" else result
        if result.status == "passed":
            result, reviews_left, rejected = criticise(context, subject, stored), reviews_left - 1, theorem
        elif settings.endpoints and result.reason in (Reason.FALSE, Reason.WEAK):
            # A language model's theorem comes from the docstring, so the user should see how it fails.
            rejected = theorem
            broken = str(theorem) if result.reason is Reason.FALSE and not rejections else broken
        reason: str | None = result.message
        if result.status == "passed":
            sound.append(theorem)
            started = time.monotonic() - context.llm_session.spending.seconds
            lost = context.losses.checkers
            if prover is None:
                return Choice(theorem, broken=broken)
            reason = prover(subject, max(seconds, settings.timeout / 10))
            taken = time.monotonic() - context.llm_session.spending.seconds - started
            if reason is None:
                return Choice(with_corollaries(context, plain, stored, proposal, prover, taken), True, broken=broken)
            seconds -= taken
            if context.losses.checkers > lost:
                # The next theorem may say less, and would be pinned for good.
                return Choice(theorem, broken=broken)
        rejections.append(Rejection(str(theorem), reason or ""))
        searched_enough = len(sound) >= MAX_SEARCHES or seconds < settings.timeout / 10
        if (settings.critic and reviews_left <= 0) or (searched_enough and not settings.endpoints):
            break
    return Choice(
        next(iter(sound), rejected), problem=rejections[-1].reason if settings.endpoints and rejections else ""
    )
