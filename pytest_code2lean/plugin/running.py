"""Starting the work for the selected items, and turning each gate's result into its item's outcome."""

import os
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.gates.result import Gate, GateResult
from pytest_code2lean.plugin.job import Job
from pytest_code2lean.plugin.nodes import RUN_ITEM, GateItem
from pytest_code2lean.plugin.progress import Progress
from pytest_code2lean.plugin.summary import Outcome
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.stages.bench import Settings, Tools
from pytest_code2lean.store import VerdictCache

_OUTCOME = pytest.StashKey[Outcome]()
_MAX_THREADS = 8


class Runner:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self._progress = Progress(config)
        self._threads = min(os.cpu_count() or 1, _MAX_THREADS)
        self._executor = ThreadPoolExecutor(self._threads, "code2lean")
        self._jobs: dict[str, Job] = {}
        config.stash[RUN_ITEM] = self._run_item

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        option = self._config.option
        aborted = session.testsfailed and not option.continue_on_collection_errors
        items = [item for item in session.items if isinstance(item, GateItem)]
        if not items or aborted or option.collectonly or self._config.getoption("setuponly", False):
            return (yield)
        cache = VerdictCache(self._cache_folder())
        checker = Checker(
            jobs=self._threads, allow_download=self._settings.allow_download, on_progress=self._progress.announce
        )
        with ExitStack() as stack:
            # Undone in reverse: the threads are waited for last, when all that they could be waiting on is gone.
            stack.callback(self._executor.shutdown, cancel_futures=True)
            tools = Tools(self._settings, stack.enter_context(checker), stack.enter_context(Sampler()), cache)
            stack.callback(self._stop, cache)
            self._start(items, tools)
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, GateItem) and (report.when == "call" or not report.passed):
            outcome = item.stash.get(_OUTCOME, Outcome(item.function_id, item.gate.value, "skipped"))
            report.__dict__["code2lean"] = outcome.to_json()
            if outcome.blocked_by and isinstance(report.longrepr, tuple):
                report.longrepr = (str(item.path), item.target.mark.line, report.longrepr[2])
        return report

    def _start(self, items: list[GateItem], tools: Tools) -> None:
        functions: dict[str, list[GateItem]] = {}
        for item in items:
            functions.setdefault(item.function_id, []).append(item)
        for function_id, own in functions.items():
            gates = [item.gate for item in own if not item.skipped_by_mark]
            self._jobs[function_id] = Job(own[0].target, gates, tools, own[0].ihook)
        # An xdist worker collects every item, and learns only later which are its own.
        if not hasattr(self._config, "workerinput"):
            for job in self._jobs.values():
                job.start(self._executor, job.gates)

    def _stop(self, cache: VerdictCache) -> None:
        cache.close()
        for job in self._jobs.values():
            job.cancel()
        if cache.write_error:
            self._warn_of_cache(cache.write_error)

    def _cache_folder(self) -> Path | None:
        if self._settings.frozen or not hasattr(self._config, "cache"):
            return None
        try:
            return self._config.cache.mkdir("code2lean")
        except OSError as error:
            self._warn_of_cache(error)
            return None

    def _warn_of_cache(self, error: OSError) -> None:
        warning = pytest.PytestCacheWarning(f"code2lean could not cache its verdicts: {error}")
        self._config.issue_config_time_warning(warning, stacklevel=2)

    def _run_item(self, item: GateItem) -> None:
        job = self._jobs[item.function_id]
        result = self._result(job, item.gate)
        if (cause := result.blocked_by) and cause not in job.gates:
            failure = self._result(job, cause)
            heading = f"`{item.gate}` cannot run, because `{cause}` failed, which is not part of this run:"
            result = GateResult("failed", failure.reason, f"{heading}\n\n{failure.message}")
        result = replace(result, message=self._shorten(result.message), notes=tuple(map(self._shorten, result.notes)))
        item.stash[_OUTCOME] = Outcome.of(item.function_id, item.gate, result, job.verification)
        if result.blocked_by:
            pytest.skip(f"`{result.blocked_by}` failed")
        if result.status != "passed":
            pytest.fail(f"[{result.reason}] {result.message}", pytrace=False)

    def _result(self, job: Job, gate: Gate) -> GateResult:
        future = job.start(self._executor, [*job.gates, gate])[-1]
        self._progress.wait(future, lambda: f"{job.target.name}: {job.verification.bench.activity}")
        return future.result()

    def _shorten(self, text: str) -> str:
        """Paths are shown as pytest shows them: from the folder that it was started in."""
        folder = self._config.invocation_params.dir
        return text.replace(f"{folder}{os.sep}", "") if folder.name else text
