"""Reading all that one function's gates start from: its code, its contract, and what the store has for it."""

from dataclasses import dataclass, field, replace

from pytest_code2lean.gates.extract import read_subject, with_theorem
from pytest_code2lean.gates.result import GateResult, Reason
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.stages.moving import carry_over
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, Stored, TooNew


@dataclass(frozen=True)
class Loaded:
    #: That of the `extract` gate.
    result: GateResult
    #: With the user's contract alone. None if no other gate can run.
    plain: Subject | None = None
    #: With the pinned theorem, if there is one and the contract does not state the result.
    pinned: Subject | None = None
    stored: Stored = field(default_factory=Stored)


def load(mark: Mark, name: str, entry: Entry, settings: Settings) -> Loaded:
    extraction = read_subject(mark, name)
    result, plain, stored = extraction.result, extraction.subject, entry.read()
    if plain is None:
        return Loaded(result)
    if not (stored.proof or settings.frozen):
        try:
            result = replace(result, notes=(*result.notes, *carry_over(plain, entry, settings)))
        except OSError as error:
            return _refuse(plain, f"the proof of `{name}` could not be carried over from its old name: {error}")
        stored = entry.read()
    inferred = not plain.has_claim
    update = "pass --code2lean-update to have a theorem proposed anew"

    if damage := stored.record_damage:
        if isinstance(damage, TooNew):
            return _refuse(plain, str(damage))
        if inferred and not settings.update:
            return _refuse(plain, f"{damage}\nIt holds the pinned theorem. Restore it, or {update}.")
        if settings.frozen:
            return _refuse(plain, f"{damage}\nRestore it, or run `pytest --code2lean` to have it written again.")
        result = replace(result, notes=(f"{damage}; it is written again once the proof is checked",))

    if inferred and stored.record and stored.record.theorem:
        try:
            return Loaded(result, plain, with_theorem(plain, stored.record.theorem), stored)
        except (BadContract, Unsupported) as error:
            if not settings.update:
                problem = f"The theorem pinned in {entry.record_path} does not fit `{name}`: {error}"
                return _refuse(plain, f"{problem}\nIf the function was meant to change, {update}.")
    return Loaded(result, plain, None, stored)


def _refuse(subject: Subject, message: str) -> Loaded:
    return Loaded(GateResult("failed", Reason.BAD_STORE, f"{subject.place}: {message}"))
