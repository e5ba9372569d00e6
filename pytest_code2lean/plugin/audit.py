"""At the end of a run: was anything left unverified that no item speaks for?"""

from collections.abc import Generator, Iterator
from typing import Any

import pytest

from pytest_code2lean.plugin.collection import Collection, covers_the_project
from pytest_code2lean.plugin.missed import shown, why_not_collected
from pytest_code2lean.plugin.store_audit import store_problems, store_warnings
from pytest_code2lean.plugin.summary import Summary
from pytest_code2lean.stages.settings import Settings

_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_NARROWING = ("keyword", "deselect", "lf", "stepwise", "collectonly")
_NOTHING = "nothing was verified, as no marked function was checked in this run"


class Audit:
    def __init__(self, config: pytest.Config, settings: Settings, collection: Collection, summary: Summary) -> None:
        self._config, self._settings, self._collection, self._summary = config, settings, collection, summary
        self._problems: set[str] = set()
        self._warnings: set[str] = set()
        self._collected_here = False
        self._deselected = False
        self._ran = False
        self._skipped_marks = False

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        self._deselected |= any(item.get_closest_marker("code2lean") for item in items)

    def pytest_collection_finish(self) -> None:
        """The controller of xdist collects nothing, and hears from its workers."""
        self._collected_here = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        self._ran = not (self._config.option.collectonly or self._config.getoption("setuponly", False))
        return (yield)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        problems, warnings, skipped_marks = getattr(node, "workeroutput", {}).get("code2lean", ((), (), False))
        self._problems.update(problems)
        self._warnings.update(warnings)
        self._skipped_marks |= skipped_marks

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus not in _FINISHED:
            return
        if self._collected_here and not session.shouldfail:
            whole, run = not self._is_selection(), (self._config, self._settings, self._collection.targets)
            self._problems.update(self._uncollected(), store_problems(*run, whole))
            self._warnings.update(store_warnings(*run))
            self._skipped_marks = bool(self._collection.skipped)
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput["code2lean"] = sorted(self._problems), sorted(self._warnings), self._skipped_marks
            return
        if self._problems:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        outcomes = (outcome for finding in self._summary.findings for outcome in finding.outcomes)
        if self._ran and all(outcome.status == "skipped" for outcome in outcomes):
            if session.exitstatus != pytest.ExitCode.OK or self._skipped_marks or self._is_aside():
                self._warnings.add(f"code2lean: {_NOTHING}")
            else:
                advice = "Select the files that mark functions, or leave out the --code2lean options."
                self._problems.add(f"[nothing_verified] {_NOTHING}. {advice}")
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

    def _is_aside(self) -> bool:
        """The plugin is always on in this project, and someone is running a few of its ordinary tests."""
        config, started = self._config, self._config.invocation_params
        asked = self._settings.frozen or not {"--code2lean", "--code2lean-retry", "--code2lean-update"}.isdisjoint(
            started.args
        )
        files = config.args_source is pytest.Config.ArgsSource.ARGS and not any(
            (started.dir / arg).is_dir() for arg in config.args
        )
        return not asked and (files or any(config.getoption(name, None) for name in _NARROWING))

    def _uncollected(self) -> Iterator[str]:
        """Marks that were made while the tests ran. Earlier ones have items."""
        if self._ran and not self._deselected:
            for mark in self._collection.strays():
                yield f"[not_collected] {shown(self._config, mark.file)}:{mark.line}: {why_not_collected(mark)}"
