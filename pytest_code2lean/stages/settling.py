"""Settling which theorem a function's gates judge."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.llm import ModelFailure
from pytest_code2lean.stages.choosing import choose_theorem
from pytest_code2lean.stages.corollaries import Prover
from pytest_code2lean.stages.job_context import JobContext
from pytest_code2lean.stages.loading import Loaded
from pytest_code2lean.stages.proving import Proving, no_theorem, unanswered
from pytest_code2lean.store import Entry
from pytest_code2lean.subject import Subject


class Origin(Enum):
    """Where the theorem comes from."""

    CONTRACT = auto()
    PIN = auto()
    PROPOSER = auto()
    NOWHERE = auto()


@dataclass(frozen=True)
class Settled:
    subject: Subject
    origin: Origin
    #: What the proof gates report if there is no theorem, where a proposer failed to give one.
    without_theorem: Proving | None = None
    #: For the `contract` gate to show.
    notes: tuple[str, ...] = ()


def settle_theorem(context: JobContext, loaded: Loaded, entry: Entry, prover: Prover | None) -> Settled:
    """The user's contract; or the pinned theorem; or a proposer's. With none of these, the function as it is."""
    plain, pinned, settings = loaded.plain, loaded.pinned, context.settings
    assert plain
    if plain.has_claim:
        return Settled(replace(plain, weak_by_default=settings.allow_weak), Origin.CONTRACT)
    as_stored = Settled(pinned, Origin.PIN) if pinned else Settled(plain, Origin.NOWHERE)
    if plain.spec is None or settings.frozen or (pinned and not settings.update):
        return as_stored
    if plain.is_sampled and context.difftest(plain).status != "passed":
        return as_stored
    try:
        choice = choose_theorem(context, plain, loaded.stored, prover)
    except ModelFailure as failure:
        return Settled(plain, Origin.NOWHERE, unanswered(plain, failure))
    if pinned and not choice.proved and (choice.theorem is None or context.contract(pinned).status == "passed"):
        return as_stored
    warning = f"check for a bug: the code breaks the theorem that was proposed first, {choice.broken}"
    notes = (warning,) if choice.broken else ()
    without_theorem = no_theorem(context, plain, entry, choice.problem)
    if choice.theorem is None:
        return Settled(plain, Origin.NOWHERE, without_theorem, notes)
    return Settled(with_theorem(plain, choice.theorem), Origin.PROPOSER, without_theorem, notes)
