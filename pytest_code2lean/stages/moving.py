"""Following a function that was renamed or moved, so that it keeps its proof and its pinned theorem."""

import os
from collections.abc import Iterable, Iterator

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, Record, list_store


def carry_over(plain: Subject, entry: Entry, settings: Settings) -> Iterator[str]:
    """Yields a note if files were copied. They are checked like any others. Raises `OSError`."""
    left = list_store(settings.store, lambda other: other != entry and _is_left(other, settings))
    if (origin := find_origin(plain, entry, left)) and entry.inherit(origin):
        old = f"{origin.marking_file(settings.store).as_posix()}::{origin.name}"
        yield f"took over what was stored for {old}; `code2lean prune` removes the old files"


def find_origin(plain: Subject, entry: Entry, orphans: Iterable[Entry]) -> Entry | None:
    """One with the same code and contract; or else, as a move often comes with an edit, the only one of that name."""
    records = {orphan: record for orphan in orphans if (record := orphan.read().record)}
    keys = {orphan: key for orphan, record in records.items() if (key := _key(plain, record))}
    namesakes = [orphan for orphan in keys if orphan.name == entry.name]
    same = [orphan for orphan in (*namesakes, *keys) if keys[orphan] == records[orphan].key]
    return same[0] if same else namesakes[0] if len(namesakes) == 1 else None


def _key(plain: Subject, record: Record) -> str | None:
    """What the record would hold if it were this function's. None if its theorem does not fit."""
    try:
        subject = with_theorem(plain, record.theorem) if record.theorem and not plain.has_claim else plain
    except (BadContract, Unsupported):
        return None
    return subject.spec.key if subject.spec else None


def _is_left(entry: Entry, settings: Settings) -> bool:
    """A run may collect one file alone, so a file that it did not import is judged by its text."""
    file, name = settings.root / entry.marking_file(settings.store), entry.name.rpartition(".")[2]
    if not file.is_file():
        return True
    if marks := [mark for mark in MARKS if os.path.normpath(mark.file) == os.path.normpath(file)]:
        names = (mark.name or getattr(unwrap(mark.function), "__name__", "") for mark in marks)
        return name not in (str(each).rpartition(".")[2] for each in names)
    text = file.read_bytes()
    return b"pytest_code2lean" not in text or name.encode() not in text
