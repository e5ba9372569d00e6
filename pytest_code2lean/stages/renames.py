"""Following a function that was renamed or moved, so that it keeps its proof and its pinned theorem."""

import functools
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_code2lean.gates.extract import with_theorem, with_written_model
from pytest_code2lean.ir.problems import BadContract, Unsupported
from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.stages.mentions import may_mark, may_mark_elsewhere
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, Record, WrittenModel, list_store
from pytest_code2lean.store.outlines import outline
from pytest_code2lean.store.proofs import generated_text
from pytest_code2lean.store.statements import without_names
from pytest_code2lean.subject import Subject


class Orphans:
    """Entries whose functions are gone, ready to be matched with functions that have no files."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._records: dict[Entry, Record] = {}
        self._by_name = defaultdict[str, list[Entry]](list)
        #: By key; by Lean text, which outlasts the renaming of a class or a helper; and after an upgrade, by outline.
        self._by_meaning = defaultdict[str, list[Entry]](list)
        self._taken: set[Entry] = set()
        for entry in entries:
            if (stored := entry.read()).record:
                self._records[entry] = stored.record
                self._by_name[entry.name].append(entry)
                self._by_meaning[stored.record.key].append(entry)
                if stored.proof:
                    self._by_meaning[without_names(stored.proof.above)].append(entry)
                if stored.proof and stored.record.outdated:
                    self._by_meaning[outline(stored.proof.above)].append(entry)
        self._proposals = list(dict.fromkeys((each.theorem, each.model) for each in self._records.values()))

    def origin_of(self, plain: Subject, entry: Entry) -> Entry | None:
        """One with the same code and contract; or else, as a move often comes with an edit, one of that name."""
        records = self._records
        meanings = functools.cache(functools.partial(_meanings, plain))
        namesakes = [
            each for each in self._by_name.get(entry.name, ()) if meanings(records[each].theorem, records[each].model)
        ]

        def same(proposals: Iterable[tuple[Theorem | None, WrittenModel | None]]) -> Iterator[Entry]:
            for proposal in proposals:
                for meaning in meanings(*proposal):
                    found = self._by_meaning.get(meaning, ())
                    yield from (each for each in found if (records[each].theorem, records[each].model) == proposal)

        found = [each for each in same((records[n].theorem, records[n].model) for n in namesakes) if each in namesakes]
        found = found or list(same(self._proposals))
        if not found and len({records[each].theorem for each in namesakes}) == 1:
            found = namesakes
        # Of two functions with one body, each takes over an entry of its own.
        origin = min(found, key=self._taken.__contains__, default=None)
        self._taken.update(filter(None, [origin]))
        return origin


def _meanings(plain: Subject, theorem: Theorem | None, model: WrittenModel | None) -> tuple[str, ...]:
    """The key and the text that an entry would hold if it were this function's. None if its theorem does not fit."""
    try:
        subject = with_theorem(plain, theorem) if theorem and not plain.has_claim else plain
        subject = with_written_model(subject, model.text) if model and not subject.spec else subject
    except (BadContract, Unsupported):
        return ()
    if not (subject.spec and subject.translation):
        return ()
    if subject.translation.sampled:
        # A written model would make the text of any function of that signature.
        return (subject.spec.key,)
    text = generated_text(subject.translation)
    return subject.spec.key, without_names(text), outline(text, subject.spec.declared)


def former_entry(plain: Subject, entry: Entry, settings: Settings) -> Entry | None:
    """Where the files of a function that has none are, if it was renamed or moved."""
    if any(path.exists() for path in entry.paths):
        return None
    return _left(settings.store, settings.root, len(MARKS), *MARKS[-1:]).origin_of(plain, entry)


@functools.lru_cache(maxsize=1)
def _left(store: Path, root: Path, count: int, *last: Mark) -> Orphans:
    """Cached, since each function with no proof asks, in every run. `count` and `last` tell when marks were made."""
    marked: dict[str, set[str]] = {}
    for mark in MARKS[:count]:
        marked.setdefault(os.path.normpath(mark.file), set()).add(str(mark.name or name_in_python(mark.function)))

    def is_left(entry: Entry) -> bool:
        file = root / entry.marking_file(store)
        if names := marked.get(os.path.normpath(file)):
            return entry.name not in names and not may_mark_elsewhere(file, entry.name)
        # A run may collect one file alone, so a file that it did not import is judged by its text.
        return not may_mark(file, entry.name)

    return Orphans(list_store(store, is_left))
