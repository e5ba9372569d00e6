"""Following a function that was renamed or moved, so that it keeps its proof and its pinned theorem."""

import ast
import functools
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.source.problems import BadContract, Unsupported
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, Record, list_store


def former_entry(plain: Subject, entry: Entry, settings: Settings) -> Entry | None:
    """Where the files of a function that has none are, if it was renamed or moved."""
    if any(path.exists() for path in entry.paths):
        return None
    return find_origin(plain, entry, _left(settings.store, settings.root, tuple(MARKS)))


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


@functools.lru_cache(maxsize=1)
def _left(store: Path, root: Path, marks: tuple[Mark, ...]) -> list[Entry]:
    """Entries whose functions are gone. Cached, since each function with no proof asks, in every run."""
    marked: dict[str, set[str]] = {}
    for mark in marks:
        marked.setdefault(os.path.normpath(mark.file), set()).add(str(mark.name or name_in_python(mark.function)))

    def is_left(entry: Entry) -> bool:
        file = root / entry.marking_file(store)
        names = marked.get(os.path.normpath(file))
        # A run may collect one file alone, so a file that it did not import is judged by its text.
        return entry.name not in names if names else not may_mark(file, entry.name)

    return list(list_store(store, is_left))


def may_mark(file: Path, name: str) -> bool:
    """Whether importing the file could mark a function of this name. Importing the name is not enough."""
    try:
        text = file.read_bytes()
    except OSError:
        return False
    last = name.rpartition(".")[2]
    if last.encode() not in text or not any(
        word in text for word in (b"pytest_code2lean", b"lean_verified", b"lean_law")
    ):
        return False
    names = _markable(text)
    return names is None or last in names


@functools.lru_cache(maxsize=256)
def _markable(text: bytes) -> set[str] | None:
    """None if the text does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return set(_mentioned(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _mentioned(node: ast.AST) -> Iterator[str]:
    """Decorated functions, and the names in what runs on import."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            children = node.decorator_list
            if children:
                yield node.name
        case ast.Lambda():
            children = ()
        case ast.Name(name) | ast.Attribute(attr=name) | ast.keyword("name", ast.Constant(str(name))):
            yield name.rpartition(".")[2]
    for child in children:
        yield from _mentioned(child)
