"""Stored files that no collected function claims: is the function gone, or only out of sight?"""

import functools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_code2lean.gates.result import Gate
from pytest_code2lean.plugin.collection import real_path
from pytest_code2lean.plugin.discovery import marking_files, marks_functions
from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.stages.mentions import may_mark, may_mark_elsewhere
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry, list_store
from pytest_code2lean.store.costs import CostFile


@dataclass(frozen=True)
class Unclaimed:
    config: pytest.Config
    settings: Settings
    targets: Sequence[Target]

    def entries(self) -> Iterator[tuple[Entry, str | None]]:
        """Each with the reason why its file may still mark the function, if there is one."""
        store = self.settings.store
        claimed = {str(path) for target in self.targets for path in target.entry.paths}
        spellings = {str(target.entry.record_path).casefold(): target.entry.record_path for target in self.targets}
        folders = {os.path.dirname(target.entry.proof_path): target.entry for target in self.targets}
        collected = {entry.marking_file(store) for entry in folders.values()}
        for entry in list_store(store, lambda entry: str(entry.proof_path) not in claimed):
            # On a disk that ignores case, `Fee.json` is the record of `fee`.
            twin = spellings.get(str(entry.record_path).casefold())
            if twin and twin.exists() and entry.record_path.exists() and twin.samefile(entry.record_path):
                continue
            relative = entry.marking_file(store)
            file = self.settings.root / relative
            if relative not in collected and marks_functions(file):
                yield entry, "its file was skipped, ignored or not selected"
            elif relative in collected and may_mark_elsewhere(file, entry.name):
                yield entry, "it is marked under a condition that does not hold here"
            else:
                yield entry, None

    def may_have_moved(self, entry: Entry) -> str | None:
        """A function is not gone if it may be in a file that was not collected, or under a condition."""
        store, root = self.settings.store, self.settings.root
        for file, collected in self._files:
            relative = file.relative_to(root)
            could = may_mark_elsewhere if collected else may_mark
            if could(file, entry.name) and not Entry.of(store, relative, entry.name).own_files():
                where = "under a condition" if collected else "which was not collected"
                return f"it may have moved to {relative}, {where}"
        return None

    def cost_files(self) -> Iterator[tuple[Target, CostFile]]:
        """Of functions that no longer have a `secret`."""
        for target in self.targets:
            if Gate.COST not in target.gates and (file := CostFile.beside(target.entry)).read()[0]:
                yield target, file

    @functools.cached_property
    def _files(self) -> list[tuple[Path, bool]]:
        collected = {real_path(target.mark.file) for target in self.targets}
        return [(file, real_path(file) in collected) for file in marking_files(self.config)]
