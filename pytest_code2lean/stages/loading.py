"""Reading all that one function's gates start from: its code, its contract, and what the store has for it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pytest_code2lean.emit.cost_statement import CostModel
from pytest_code2lean.gates.extract import read_subject, with_theorem
from pytest_code2lean.gates.result import GateResult, Reason, failed
from pytest_code2lean.gates.unmodelled import read_loosely
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.marking import Mark
from pytest_code2lean.stages.renames import former_entry
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, Record, Stored, TooNew
from pytest_code2lean.subject import Subject


@dataclass(frozen=True)
class Loaded:
    #: That of the `extract` gate.
    result: GateResult
    #: With the user's contract alone. None if no other gate can run.
    plain: Subject | None = None
    #: With the pinned theorem, if there is one and the contract does not state the result.
    pinned: Subject | None = None
    stored: Stored = field(default_factory=Stored)
    #: For a function that was renamed or moved: where `stored` was read.
    origin: Entry | None = None
    #: Its files, as they were then: another function may take them over first.
    inherited: tuple[str | None, ...] = ()
    #: If there is no `plain` because a type has no model: what `contract` can test all the same.
    loose: Subject | None = None
    #: By `Subject.variant`, if `cost` is to be run.
    cost_models: Mapping[object, CostModel] = field(default_factory=dict)


def load(mark: Mark, name: str, entry: Entry, settings: Settings) -> Loaded:
    extraction = read_subject(mark, name)
    result, plain, stored = extraction.result, extraction.subject, entry.read()
    if plain is None:
        return Loaded(result, loose=read_loosely(mark, name) if result.reason is Reason.NOT_SUPPORTED else None)
    origin = None if stored.proof or settings.frozen else former_entry(plain, entry, settings)
    stored = origin.read() if origin else stored
    moved = origin, origin.texts() if origin else ()
    inferred = not plain.has_claim
    update = "pass --code2lean-update to have a theorem proposed anew"

    if damage := stored.record_damage:
        if isinstance(damage, TooNew):
            return _refuse(plain, str(damage), "Upgrade pytest-code2lean, and run again.")
        if inferred and not settings.update:
            return _refuse(plain, str(damage), f"It holds the pinned theorem. Restore it, or {update}.")
        if settings.frozen:
            return _refuse(plain, str(damage), "Restore it, or run `pytest --code2lean` to have it written again.")
        result = replace(result, notes=(f"{damage}; it is written again once the proof is checked",))

    if inferred and stored.record and stored.record.theorem:
        try:
            return Loaded(result, plain, with_theorem(plain, stored.record.theorem), stored, *moved)
        except (BadContract, Unsupported) as error:
            if not settings.update:
                problem = f"The theorem pinned in {entry.record_path} does not fit `{name}`: {error}"
                problem += f"\nThe theorem: {stored.record.theorem}"
                return _refuse(plain, problem, f"If the function was meant to change, {update}.")
    if stored.record and not settings.update:
        result = replace(result, notes=(*result.notes, *_unused(plain, stored.record)))
    return Loaded(result, plain, None, stored, *moved)


def _unused(plain: Subject, record: Record) -> Iterator[str]:
    advice = "--code2lean-update removes it"
    if record.theorem and not states_the_pin(plain, record):
        yield f"the contract takes the place of a pinned theorem, which is kept; {advice}: {record.theorem}"
    if record.model and plain.spec:
        yield f"the model that a proposer wrote is no longer needed, and is kept; {advice}"


def states_the_pin(plain: Subject, record: Record) -> bool:
    """The user has pasted the pinned theorem into the decorator, so the record need not keep it."""
    if not (record.theorem and plain.has_claim):
        return False
    blank = replace(plain.contract, equals=None, ensures=(), raises=())
    try:
        return str(record.theorem.added_to(blank, plain.signature)) == str(plain.contract)
    except BadContract:
        return False


def carry_over(loaded: Loaded, entry: Entry, settings: Settings) -> Loaded:
    """Move a moved function's files. Every worker of xdist loads every function, so this waits for its own turn."""
    if not (loaded.origin and loaded.plain):
        return loaded
    old = f"{loaded.origin.marking_file(settings.store).as_posix()}::{loaded.origin.name.replace('.', '::')}"
    try:
        entry.take_over(loaded.origin, loaded.inherited, settings.store)
    except OSError as error:
        problem = f"the proof of `{loaded.plain.name}` could not be carried over from {old}: {error}"
        return _refuse(loaded.plain, problem, "Run again once that is mended.")
    note = f"took over what was stored for {old}"
    return replace(loaded, result=replace(loaded.result, notes=(*loaded.result.notes, note)))


def _refuse(subject: Subject, problem: str, advice: str) -> Loaded:
    return Loaded(failed(Reason.BAD_STORE, f"{subject.place}: {problem}", advice))
