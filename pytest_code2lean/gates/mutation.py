"""Looking for something wrong that a contract accepts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pytest_code2lean.gates import wording
from pytest_code2lean.gates.mutants import Mutant, mutants_of
from pytest_code2lean.gates.returned_argument import returned_argument, tied
from pytest_code2lean.gates.wrong_outcomes import simplest_first, spread, wrong_outcomes
from pytest_code2lean.sampling import Observation
from pytest_code2lean.sampling.objects import shown
from pytest_code2lean.sampling.processes import Worker
from pytest_code2lean.sampling.runner import Request, describe
from pytest_code2lean.sampling.trial import Trial
from pytest_code2lean.sampling.values import frozen, has_literals
from pytest_code2lean.source.definitions import define
from pytest_code2lean.subject import Subject

_INPUTS = 60
_PATIENCE = 40
#: A mutant often loops for ever, and each such call costs a whole budget.
_PATIENCE_WITH_MUTANT = 3


@dataclass(frozen=True)
class Mutation:
    #: Wrong results and mutants that the contract rejected.
    killed: int = 0
    #: What it accepted, as lines for the user.
    survivor: tuple[str, ...] = ()


def mutate(subject: Subject, observations: Sequence[Observation], worker: Worker, mentions_itself: bool) -> Mutation:
    """`observations` are calls that satisfy the contract."""
    ordered = simplest_first(observations)
    chosen, returned = spread(ordered, _INPUTS), returned_argument(subject, observations)
    # Every input gets the nearest wrong outcomes, since a contract may be silent on one rare branch alone.
    pairs = [
        (seen, tied(wrong, returned))
        for seen in ordered
        for wrong in wrong_outcomes(subject, seen, chosen[::12])[: None if seen in chosen else 3]
        if _meaning(tied(wrong, returned)) != _meaning(seen) or seen.error
    ]
    attempts = worker.run([Request(seen.args, pretend=wrong) for seen, wrong in pairs], _PATIENCE)
    for (seen, wrong), attempt in zip(pairs, attempts, strict=False):
        if isinstance(attempt, Trial) and not attempt.breach:
            return Mutation(survivor=(_contrast(subject, seen, wrong),))
    killed = sum(isinstance(attempt, Trial) for attempt in attempts)
    plain = has_literals(subject.signature.returns)
    constants = {frozen(seen.value): seen.value for seen in ordered[:10] if not seen.error and plain}
    for mutant in mutants_of(define(subject.mark.function), list(constants.values())[:3]):
        rejected, accepted = _try(subject, mutant, chosen, worker, returned)
        # A contract that calls the function sees the mutant there too, so one accepted result alone proves nothing.
        if accepted and not (rejected and mentions_itself):
            return Mutation(survivor=(_contrast(subject, *accepted), f"as from a version {mutant.change}"))
        killed += rejected
    return Mutation(killed)


def _try(
    subject: Subject, mutant: Mutant, originals: Sequence[Observation], worker: Worker, returned: int | None
) -> tuple[bool, tuple[Observation, Observation] | None]:
    """Whether the contract ever rejects the mutant, and the first true and wrong outcomes that it accepts alike."""
    attempts = worker.run([Request(seen.args, mutant=mutant.code) for seen in originals], _PATIENCE_WITH_MUTANT)
    accepted = (
        (seen, attempt.seen)
        for seen, attempt in zip(originals, attempts, strict=False)
        if isinstance(attempt, Trial)
        and not attempt.breach
        and _meaning(tied(attempt.seen, returned)) != _meaning(seen)
        if not subject.contract.tolerates(attempt.seen.error)
    )
    return any(attempt.breach for attempt in attempts), next(accepted, None)


def _meaning(seen: Observation) -> object:
    """A contract does not speak of the arguments' values after an exception."""
    return None if seen.error else (seen.value, seen.after or seen.args)


def _contrast(subject: Subject, true: Observation, wrong: Observation) -> str:
    call = wording.call(subject, true.args)
    finals = zip(subject.signature.parameters, true.after or true.args, wrong.after or wrong.args, strict=True)
    for parameter, final, other in finals:
        if final != other and true.value == wrong.value:
            left, accepted = (shown(each, parameter.type) for each in (final, other))
            return f"{call} left `{parameter.name}` as {left}, but the contract would also accept {accepted}"
    instead = wrong.error.__qualname__ if wrong.error else shown(wrong.value, subject.signature.returns)
    return f"{call} {describe(true, subject.signature.returns)}, but the contract would also accept {instead}"
