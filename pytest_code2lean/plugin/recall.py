"""Repeating an earlier run's passes for a function of which nothing has changed, without reading the function again."""

import contextlib
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pytest_code2lean.plugin.nodes import GateItem
from pytest_code2lean.report.outcome import Outcome
from pytest_code2lean.source.fingerprint import Fingerprints
from pytest_code2lean.stages.job_context import Tools, implementations
from pytest_code2lean.store import Entry, Stored


@dataclass(frozen=True)
class _Passes:
    #: A digest of the function's files in the store.
    files: str
    outcomes: list[dict[str, Any]]


class Recall:
    def __init__(self, tools: Tools) -> None:
        settings = tools.settings
        self._cache = tools.cache
        self._active = not (settings.frozen or settings.retry or settings.update)
        self._settings = ascii(replace(settings, jobs=None, report=None, transcripts=None, allow_download=True))
        self._fingerprints = Fingerprints()
        self._keys: dict[str, object] = {}

    def passes(self, item: GateItem) -> Mapping[str, Outcome] | None:
        """By gate, for the item's function. To be asked before any test runs."""
        mark = item.target.mark
        # A pending function's contract is tested on every run, and a cost proof has files that `keep` does not check.
        if not self._active or mark.pending or mark.secret != () or not (fingerprint := self._fingerprints.of(mark)):
            return None
        hooks = item.ihook
        asked = (
            hooks.pytest_code2lean_propose_theorems,
            hooks.pytest_code2lean_propose_proofs,
            hooks.pytest_code2lean_propose_models,
            hooks.pytest_code2lean_criticise,
        )
        # Notes show paths from the folder that pytest was started in.
        place = item.function_id, str(item.config.invocation_params.dir)
        try:
            key = self._keys[item.function_id] = place, fingerprint, self._settings, [*map(implementations, asked)]
        except (OSError, TypeError):  # A hook has no source.
            return None

        def decode(data: dict[str, Any]) -> dict[str, Outcome] | None:
            known = _Passes(**data)
            outcomes = {each["gate"]: Outcome.from_json(each) for each in known.outcomes}
            return outcomes if known.files == _files(item.target.entry) else None

        return self._cache.get(key, decode)

    def keep(self, item: GateItem, outcomes: Mapping[str, Outcome], checked: Stored) -> None:
        """`outcomes` are passes of all the function's gates, which hold of what is `checked`."""
        entry, key = item.target.entry, self._keys.get(item.function_id)
        with contextlib.suppress(OSError):
            if key and (files := _files(entry)) and entry.read() == checked:
                kept = [replace(each, cached=True, spending=None).to_json() for each in outcomes.values()]
                self._cache.put(key, _Passes(files, kept))


def _files(entry: Entry) -> str:
    return hashlib.sha256(ascii([path.is_file() and path.read_bytes() for path in entry.paths]).encode()).hexdigest()
