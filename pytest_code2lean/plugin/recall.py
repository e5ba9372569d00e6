"""Repeating an earlier run's passes for a function of which nothing has changed, without reading the function again."""

import contextlib
import functools
import hashlib
import stat
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pluggy

from pytest_code2lean.plugin.nodes import GateItem
from pytest_code2lean.report.outcome import Outcome
from pytest_code2lean.source.fingerprint import Fingerprints
from pytest_code2lean.source.state import Basis, basis_so_far, judge_for
from pytest_code2lean.stages.job_context import Tools, implementations
from pytest_code2lean.store import Entry
from pytest_code2lean.store.costs import Checked


@dataclass(frozen=True)
class _Passes:
    #: A digest of the function's files in the store.
    files: str
    outcomes: list[dict[str, Any]]
    #: A digest of what reading it may have looked into, and the fingerprint need not reach. That is stored once.
    basis: str


@dataclass(frozen=True)
class _Imports:
    """The modules that reading a function imported. Its fingerprint may import these, and no others."""

    modules: list[str]


class Recall:
    """All but `keep` is for before any test runs."""

    def __init__(self, tools: Tools) -> None:
        settings = tools.settings
        self._cache = tools.cache
        self._active = not (settings.frozen or settings.retry or settings.update)
        self._settings = ascii(replace(settings, jobs=None, report=None, transcripts=None, allow_download=True))
        self._fingerprints = Fingerprints()
        self._holds, self._basis = functools.cache(self._basis_holds), ""
        self._keys: dict[str, object] = {}
        #: The functions that have no fingerprint, and whose fingerprint asked for a module that was not loaded.
        self._lacking: set[str] = set()

    def passes(self, item: GateItem) -> Mapping[str, Outcome] | None:
        """By gate, for the item's function."""
        mark, lacking = item.target.mark, list[str]()

        def may_import(module: str) -> bool:
            lacking.append(module)
            return module in self._imports(item)

        self._keys.pop(item.function_id, None)
        self._lacking.discard(item.function_id)
        # A pending function's contract is tested on every run.
        if not self._active or mark.pending:
            return None
        if not (fingerprint := self._fingerprints.of(mark, may_import)):
            if lacking:
                self._lacking.add(item.function_id)
            return None
        # Notes show paths from the folder that pytest was started in.
        place = item.function_id, str(item.config.invocation_params.dir)
        try:
            key = self._keys[item.function_id] = place, fingerprint, self._settings, _implementations(item.ihook)
        except (OSError, TypeError):  # A hook has no source.
            return None

        def decode(data: dict[str, Any]) -> dict[str, Outcome] | None:
            known = _Passes(**data)
            outcomes = {each["gate"]: Outcome.from_json(each) for each in known.outcomes}
            is_same = self._holds(known.basis, len(sys.modules))
            return outcomes if is_same and known.files == _files(item.target.entry) else None

        return self._cache.get(key, decode)

    def _basis_holds(self, digest: str, _modules_loaded: int) -> bool:
        return bool(self._cache.get(("basis", digest), lambda data: Basis(**data).holds()))

    def note_basis(self) -> None:
        """For when every function has been read."""
        if self._keys:
            basis = basis_so_far()
            self._basis = hashlib.sha256(ascii(basis).encode()).hexdigest()
            self._cache.put(("basis", self._basis), basis)

    def note_imports(self, item: GateItem, before: set[str]) -> bool:
        """Whether reading the function has just imported more, for lack of which it had no fingerprint."""
        if item.function_id not in self._lacking or not (new := sys.modules.keys() - before):
            return False
        self._cache.put(_imports_key(item), _Imports(sorted(new | (before & self._imports(item)))))
        return True

    def _imports(self, item: GateItem) -> set[str]:
        return self._cache.get(_imports_key(item), lambda data: set(_Imports(**data).modules)) or set()

    def keep(self, item: GateItem, outcomes: Mapping[str, Outcome], checked: Checked) -> None:
        """`outcomes` are passes of all the function's gates, which hold of what is `checked`."""
        entry, key = item.target.entry, self._keys.get(item.function_id)
        with contextlib.suppress(OSError):
            if key and (files := _files(entry)) and checked.is_at(entry):
                kept = [replace(each, cached=True, spending=None).to_json() for each in outcomes.values()]
                self._cache.put(key, _Passes(files, kept, self._basis))


def _imports_key(item: GateItem) -> object:
    """After an edit, reading the function may no longer import what it did."""
    mark = item.target.mark
    namespace = mark.namespace if isinstance(mark.namespace, dict) else {}
    return "imports", item.function_id, judge_for(namespace, mark.file).project.digest


def _implementations(hooks: pluggy.HookRelay) -> object:
    asked = (
        hooks.pytest_code2lean_propose_theorems,
        hooks.pytest_code2lean_propose_proofs,
        hooks.pytest_code2lean_propose_models,
        hooks.pytest_code2lean_criticise,
    )
    return [*map(implementations, asked)]


def _files(entry: Entry) -> str:
    return hashlib.sha256(ascii([*map(_content, entry.paths)]).encode()).hexdigest()


def _content(path: Path) -> bytes | bool:
    """True for what is there and is no file, such as a folder. Raises `OSError`."""
    try:
        return not stat.S_ISREG(path.stat().st_mode) or path.read_bytes()
    except FileNotFoundError:
        return False
