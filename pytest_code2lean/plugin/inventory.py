"""Comparing the proof store with the marked functions, by hashes and without Lean."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from pytest_code2lean.gates.extract import with_written_model
from pytest_code2lean.gates.result import Gate
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.plugin.collection import covers_the_project
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.plugin.survey import Survey
from pytest_code2lean.plugin.unclaimed import Unclaimed
from pytest_code2lean.stages.loading import Loaded, load
from pytest_code2lean.stages.renames import Orphans
from pytest_code2lean.store import Entry
from pytest_code2lean.store.costs import CostFile
from pytest_code2lean.store.proofs import generated_text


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
    #: The one file that is orphaned, of a function that is still marked.
    sidecar: Path | None = None


def take_inventory(project: Survey) -> list[Row]:
    unclaimed = Unclaimed(project.config, project.settings, project.targets)
    doubts = dict(unclaimed.entries())
    orphans = Orphans(entry for entry, doubt in doubts.items() if not doubt)
    rows = [_row(project, target, orphans) for target in project.targets]
    origins = {row.origin for row in rows}
    partial = None if covers_the_project(project.config) else "only a part of the project was collected"
    for entry, doubt in doubts.items():
        if entry not in origins:
            why = doubt or partial or unclaimed.may_have_moved(entry)
            state = State.UNCHECKED if why else State.ORPHANED
            rows.append(Row(state, _label(project, entry), entry, why or "no such function is marked"))
    for target, file in unclaimed.cost_files():
        label = f"{_label(project, target.entry)}::cost"
        rows.append(Row(State.ORPHANED, label, target.entry, "the function has no `secret=`", sidecar=file.path))
    return rows


def _row(project: Survey, target: Target, orphans: Orphans) -> Row:
    entry, label = target.entry, _label(project, target.entry)
    # A frozen run is the one that writes nothing.
    loaded = load(target.mark, target.name, entry, replace(project.settings, frozen=True, update=False))
    empty = not any(path.exists() for path in entry.paths)
    if empty and loaded.plain and (origin := orphans.origin_of(loaded.plain, entry)):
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
    if not (subject.spec and subject.translation and loaded.stored.proof):
        return _first_lines(loaded)
    same_text = loaded.stored.proof.above == generated_text(subject.translation)
    if record.outdated:
        # Keys are comparable only under one translator. A written model's text says nothing of the code.
        same_code = not subject.is_sampled or (record.model and record.model.about == subject.spec.unmodelled)
        return (
            "" if same_text and same_code else "another version of pytest-code2lean wrote it: run `pytest --code2lean`"
        )
    if record.key != subject.spec.key:
        return "the function, something that it uses, or its contract has changed"
    return "" if same_text else "the text above the marker of its file is not the generated one"


def _first_lines(loaded: Loaded) -> str:
    return " ".join(loaded.result.message.splitlines()[:2])


def _label(project: Survey, entry: Entry) -> str:
    return f"{entry.marking_file(project.settings.store).as_posix()}::{entry.name.replace('.', '::')}"
