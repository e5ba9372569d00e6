"""Picking a theorem for a function whose contract does not state the result."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.rejection import Rejection
from pytest_code2lean.gates.result import Reason
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.stages.asking import in_turn
from pytest_code2lean.stages.faults import remember_search, watch
from pytest_code2lean.stages.job_context import Bench, implementations
from pytest_code2lean.stages.reviewing import criticise
from pytest_code2lean.store import Stored
from pytest_code2lean.store.record import theorem_from_json
from pytest_code2lean.subject import Subject

#: From each proposer.
MAX_THEOREMS = 20
MAX_SEARCHES = 3
#: Given a theorem and some seconds: why it was not proved, or None if it was.
Prover = Callable[[Subject, float], str | None]


@dataclass(frozen=True)
class Choice:
    """The first sound theorem that is proved; or else the first sound one; or else one for the gates to reject."""

    theorem: Theorem | None
    proved: bool = False
    #: With no theorem: what was wrong with the last proposal.
    problem: str = ""
    #: A language model's first theorem, if the code breaks it. That one came from the docstring.
    broken: str = ""


def choose_theorem(bench: Bench, plain: Subject, stored: Stored, prover: Prover | None) -> Choice:
    """Raises `ModelFailure`."""
    hooks, settings = bench.hooks, bench.settings
    proposers = bench.proposers(hooks.pytest_code2lean_propose_theorems, hooks.pytest_code2lean_propose_proofs)
    critics = implementations(hooks.pytest_code2lean_criticise), settings.critic
    return remember_search(
        bench,
        bench.key("theorem", plain, prover is None, settings.timeout, proposers, critics),
        lambda: _choose(bench, plain, stored, prover),
        lambda data: Choice(theorem_from_json(data["theorem"]), data["proved"], data["problem"], data["broken"]),
        succeeded=lambda choice: choice.proved,
    )


def _choose(bench: Bench, plain: Subject, stored: Stored, prover: Prover | None) -> Choice:
    """No time is spent on proving a theorem that is not sound, and the searches share one limit."""
    settings, rejections = bench.settings, list[Rejection]()
    bench.activity = "looking for a theorem"
    proposals = bench.hooks.pytest_code2lean_propose_theorems(
        subject=plain, observations=bench.tools.sampler.observe(plain), rejections=rejections, desk=bench.desk
    )
    sound, broken = list[Theorem](), ""
    rejected, reviews_left, seconds = None, settings.rounds * len(settings.proposers), settings.timeout
    for theorem in in_turn(proposals, bench.desk, MAX_THEOREMS):
        try:
            subject = with_theorem(plain, theorem)
        except (BadContract, Unsupported) as error:
            rejections.append(Rejection(str(theorem), str(error)))
            continue
        result = bench.contract(subject)
        result = bench.critic(subject) if result.status == "passed" else result
        if result.status == "passed":
            result, reviews_left, rejected = criticise(bench, subject, stored), reviews_left - 1, theorem
        elif settings.endpoints and result.reason in (Reason.FALSE, Reason.WEAK):
            # A language model's theorem comes from the docstring, so the user should see how it fails.
            rejected = theorem
            broken = str(theorem) if result.reason is Reason.FALSE and not rejections else broken
        reason: str | None = result.message
        if result.status == "passed":
            sound.append(theorem)
            started = time.monotonic() - bench.desk.spending.seconds
            lost = watch(bench).checkers
            if prover is None or (reason := prover(subject, max(seconds, settings.timeout / 10))) is None:
                return Choice(theorem, proved=prover is not None, broken=broken)
            if watch(bench).checkers > lost:
                # The next theorem may say less, and would be pinned for good.
                return Choice(theorem, broken=broken)
            seconds -= time.monotonic() - bench.desk.spending.seconds - started
        rejections.append(Rejection(str(theorem), reason or ""))
        searched_enough = len(sound) >= MAX_SEARCHES or seconds < settings.timeout / 10
        if (settings.critic and reviews_left <= 0) or (searched_enough and not settings.endpoints):
            break
    return Choice(
        next(iter(sound), rejected), problem=rejections[-1].reason if settings.endpoints and rejections else ""
    )
