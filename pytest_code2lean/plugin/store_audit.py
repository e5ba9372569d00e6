"""At the end of a run: what the store holds that no item speaks for."""

import os
from collections.abc import Iterator, Sequence

import pytest

from pytest_code2lean.plugin.nodes import Target
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import list_store


def store_problems(config: pytest.Config, settings: Settings, targets: Sequence[Target], whole: bool) -> Iterator[str]:
    """Lines that fail the run. `whole` says that it has no selection."""
    if not (whole and settings.frozen):
        return
    claimed = {target.entry for target in targets}
    for entry in list_store(settings.store):
        if entry not in claimed:
            yield (
                f"[orphaned] {os.path.relpath(entry.record_path, config.invocation_params.dir)}: no marked function "
                "was collected for it. If the function was moved, renamed or removed, run `code2lean prune`."
            )


def store_warnings(config: pytest.Config, settings: Settings, targets: Sequence[Target]) -> Iterator[str]:
    """Lines that are shown, and do not fail the run."""
    yield from ()
