"""At the end of a run with no selection: was anything left unverified that no item speaks for?"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.plugin.collection import Collection, covers_the_project, name_of, real_path
from pytest_code2lean.plugin.store_audit import store_problems, store_warnings
from pytest_code2lean.stages.settings import Settings

_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_NARROWING = ("keyword", "deselect", "lf", "stepwise", "collectonly")


class Audit:
    def __init__(self, config: pytest.Config, settings: Settings, collection: Collection) -> None:
        self._config, self._settings, self._collection = config, settings, collection
        self._problems: set[str] = set()
        self._warnings: set[str] = set()
        self._collected_here = False
        self._deselected = False

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        self._deselected |= any(item.get_closest_marker("code2lean") for item in items)

    def pytest_collection_finish(self) -> None:
        """The controller of xdist collects nothing, and hears from its workers."""
        self._collected_here = True

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        problems, warnings = getattr(node, "workeroutput", {}).get("code2lean", ((), ()))
        self._problems.update(problems)
        self._warnings.update(warnings)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus not in _FINISHED:
            return
        if self._collected_here and not session.shouldfail:
            whole, run = not self._is_selection(), (self._config, self._settings, self._collection.targets)
            self._problems.update(self._uncollected() if whole else (), store_problems(*run, whole))
            self._warnings.update(store_warnings(*run))
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput["code2lean"] = (sorted(self._problems), sorted(self._warnings))
        elif self._problems:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for warning in sorted(self._warnings):
            terminalreporter.line(warning, yellow=True)
        if self._problems:
            terminalreporter.section("code2lean: the run fails", red=True, bold=True)
            for problem in sorted(self._problems):
                terminalreporter.line(problem)

    def _is_selection(self) -> bool:
        config, started = self._config, self._config.invocation_params
        whole = covers_the_project(config)
        # In `addopts`, --ignore is part of the project; on the command line it is a choice for this run.
        ignoring = any(str(arg).startswith("--ignore") for arg in started.args)
        return not whole or ignoring or self._deselected or any(config.getoption(name, None) for name in _NARROWING)

    def _uncollected(self) -> Iterator[str]:
        collected = {_identity(target.mark) for target in self._collection.targets}
        for mark in MARKS:
            installed = {"site-packages", "dist-packages"} & set(Path(mark.file).parts)
            if not installed and _identity(mark) not in collected:
                yield (
                    f"[not_collected] {self._shown(mark.file)}:{mark.line}: `{name_of(mark)}` is marked, but was not "
                    "collected. Mark it when its module is imported, in a file that pytest does not ignore."
                )

    def _shown(self, path: str | Path) -> str:
        return os.path.relpath(path, self._config.invocation_params.dir)


def _identity(mark: Mark) -> tuple[str, int, str]:
    """The same for each import of a file."""
    return real_path(mark.file), mark.line, name_of(mark)
