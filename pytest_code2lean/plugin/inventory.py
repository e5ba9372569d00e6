"""Comparing the proof store with the marked functions, by hashes and without Lean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from pytest_code2lean.gates.extract import with_written_model
from pytest_code2lean.plugin.discovery import marks_functions
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.plugin.survey import Survey
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.stages.loading import Loaded, load
from pytest_code2lean.stages.moving import find_origin
from pytest_code2lean.store import Entry, list_store
from pytest_code2lean.translate import TRANSLATOR_VERSION


class State(StrEnum):
    FRESH = "fresh"
    STALE = "stale"
    MISSING = "missing"
    PENDING = "pending"
    MOVED = "moved"
    ORPHANED = "orphaned"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Row:
    state: State
    label: str
    entry: Entry
    why: str = ""
    #: For a function that moved: where its files still are.
    origin: Entry | None = None


def take_inventory(project: Survey) -> list[Row]:
    unclaimed = list(_unclaimed(project))
    orphans = [row.entry for row in unclaimed if row.state is State.ORPHANED]
    rows = [_row(project, target, orphans) for target in project.targets]
    origins = {row.origin for row in rows}
    return [*rows, *(row for row in unclaimed if row.entry not in origins)]


def _unclaimed(project: Survey) -> Iterator[Row]:
    store = project.settings.store
    claimed = {path for target in project.targets for path in target.entry.paths}
    collected = {target.entry.marking_file(store) for target in project.targets}
    for entry in list_store(store, lambda entry: entry.proof_path not in claimed):
        file, label = entry.marking_file(store), _label(project, entry)
        if file in collected or not marks_functions(project.settings.root / file):
            yield Row(State.ORPHANED, label, entry, "no such function is marked")
        else:
            yield Row(State.UNCHECKED, label, entry, "its file was skipped, ignored or not selected")


def _row(project: Survey, target: Target, orphans: list[Entry]) -> Row:
    entry, label = target.entry, _label(project, target.entry)
    # A frozen run is the one that writes nothing.
    loaded = load(target.mark, target.name, entry, replace(project.settings, frozen=True, update=False))
    empty = not any(path.exists() for path in entry.paths)
    if empty and loaded.plain and (origin := find_origin(loaded.plain, entry, orphans)):
        return Row(State.MOVED, label, entry, f"from {_label(project, origin)}", origin)
    if empty and target.mark.pending:
        return Row(State.PENDING, label, entry, str(target.mark.pending))
    if not entry.proof_path.exists():
        return Row(State.MISSING, label, entry, _first_lines(loaded))
    why = _why_stale(loaded)
    return Row(State.STALE if why else State.FRESH, label, entry, why)


def _why_stale(loaded: Loaded) -> str:
    subject, record = loaded.pinned or loaded.plain, loaded.stored.record
    if subject is None or record is None:
        return _first_lines(loaded) or "its record is gone"
    if loaded.stored.proof_damage:
        return str(loaded.stored.proof_damage)
    if subject.spec is None and record.model:
        try:
            subject = with_written_model(subject, record.model.text)
        except (BadContract, Unsupported) as error:
            return str(error).partition("\n")[0]
    if subject.spec is None:
        return _first_lines(loaded)
    if record.translator != TRANSLATOR_VERSION:
        return "another version of pytest-code2lean wrote it"
    return "" if record.key == subject.spec.key else "the function, something that it uses, or its contract has changed"


def _first_lines(loaded: Loaded) -> str:
    return " ".join(loaded.result.message.splitlines()[:2])


def _label(project: Survey, entry: Entry) -> str:
    return f"{entry.marking_file(project.settings.store).as_posix()}::{entry.name.replace('.', '::')}"
