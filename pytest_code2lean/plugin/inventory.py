"""Comparing the proof store with the marked functions, by hashes and without Lean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from pytest_code2lean.gates.extract import with_written_model
from pytest_code2lean.gates.result import Gate
from pytest_code2lean.plugin.collection import covers_the_project, real_path
from pytest_code2lean.plugin.discovery import marking_files, marks_functions
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.plugin.survey import Survey
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.stages.loading import Loaded, load
from pytest_code2lean.stages.moving import find_origin, may_mark
from pytest_code2lean.store import Entry, list_store
from pytest_code2lean.store.costs import CostFile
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
    rest = [row for row in unclaimed if row.entry not in origins]
    unseen = _unseen_files(project) if rest else []
    return [*rows, *(_unless_out_of_sight(project, row, unseen) for row in rest)]


def _unseen_files(project: Survey) -> list[Path]:
    collected = {real_path(target.mark.file) for target in project.targets}
    return [file for file in marking_files(project.config) if real_path(file) not in collected]


def _unless_out_of_sight(project: Survey, row: Row, unseen: list[Path]) -> Row:
    """A function is not gone if it may have moved to a file that was not collected."""
    if row.state is not State.ORPHANED:
        return row
    if not covers_the_project(project.config):
        return replace(row, state=State.UNCHECKED, why="only a part of the project was collected")
    settings, name = project.settings, row.entry.name
    for file in unseen:
        relative = file.relative_to(settings.root)
        if may_mark(file, name) and not Entry.of(settings.store, relative, name).own_files():
            return replace(row, state=State.UNCHECKED, why=f"it may have moved to {relative}, which was not collected")
    return row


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
    state, why = _compare(target, loaded)
    # No run can refresh the proof of a function that has stopped being provable.
    if state is not State.FRESH and target.mark.pending and not _is_damaged(entry):
        state, why = State.PENDING, str(target.mark.pending)
    return Row(state, label, entry, why)


def _compare(target: Target, loaded: Loaded) -> tuple[State, str]:
    if not target.entry.proof_path.exists():
        return State.MISSING, _first_lines(loaded)
    if why := _why_stale(loaded):
        return State.STALE, why
    if Gate.COST in target.gates:
        proof, damage = CostFile.beside(target.entry).read()
        if not proof:
            return (State.STALE, str(damage)) if damage else (State.MISSING, "it has no cost proof")
    return State.FRESH, ""


def _is_damaged(entry: Entry) -> bool:
    stored = entry.read()
    return bool(stored.record_damage or stored.proof_damage or CostFile.beside(entry).read()[1])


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
