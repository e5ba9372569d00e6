"""Starting the work for the selected items, and turning each gate's result into its item's outcome."""

import gc
import os
import sys
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import pytest

from pytest_code2lean.checker.client import default_jobs
from pytest_code2lean.gates.result import Gate, GateResult
from pytest_code2lean.plugin.garbage import without_garbage_collection
from pytest_code2lean.plugin.job import Job
from pytest_code2lean.plugin.nodes import RUN_ITEM, GateItem
from pytest_code2lean.plugin.progress import Progress
from pytest_code2lean.plugin.recall import Recall
from pytest_code2lean.plugin.tools import open_tools
from pytest_code2lean.report.outcome import Outcome
from pytest_code2lean.report.screen import on_screen
from pytest_code2lean.source.state import loaded_file
from pytest_code2lean.stages.job_context import JobContext, Tools
from pytest_code2lean.stages.settings import Settings

_OUTCOME = pytest.StashKey[Outcome]()


class Runner:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self._progress = Progress(config)
        self._cores = settings.jobs or default_jobs()
        waiting = settings.limits.concurrency if settings.endpoints or settings.critic else 0
        self._executor = ThreadPoolExecutor(self._cores + waiting, "code2lean")
        self._jobs: dict[str, Job] = {}
        #: By function and gate: the passes that an earlier run vouches for, and those of this run.
        self._recalled: dict[str, Mapping[str, Outcome]] = {}
        self._passed: dict[str, dict[str, Outcome]] = {}
        config.stash[RUN_ITEM] = self._run_item

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> object:
        """`loadscope` and `loadfile` keep a function's items together as they are. Other modes are the user's wish."""
        if config.getoption("dist") != "load":
            return None
        from pytest_code2lean.plugin.scheduling import FunctionScheduling

        return FunctionScheduling(config, log)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        option = self._config.option
        aborted = session.testsfailed and not option.continue_on_collection_errors
        items = [item for item in session.items if isinstance(item, GateItem)]
        if not items or aborted or option.collectonly or self._config.getoption("setuponly", False):
            return (yield)
        with ExitStack() as stack:
            # Undone in reverse: the threads are waited for last, when all that they could be waiting on is gone.
            stack.callback(self._executor.shutdown, cancel_futures=True)
            tools = stack.enter_context(open_tools(self._config, self._settings, self._cores, self._progress.announce))
            stack.callback(self._cancel)
            self._start(items, tools, alone=len(items) == len(session.items))
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, GateItem) and (report.when == "call" or not report.passed):
            outcome = item.stash.get(_OUTCOME, None) or Outcome(item.function_id, item.gate.value, "skipped")
            report.__dict__["code2lean"] = outcome.to_json()
            if outcome.blocked_by and isinstance(report.longrepr, tuple):
                report.longrepr = (str(item.path), item.target.mark.line, report.longrepr[2])
        return report

    def _start(self, items: list[GateItem], tools: Tools, alone: bool) -> None:
        """`alone` says that the run has no other items."""
        functions: dict[str, list[GateItem]] = {}
        for item in items:
            functions.setdefault(item.function_id, []).append(item)
        self._recall = Recall(tools)
        with without_garbage_collection():
            while not self._settle(functions, tools):
                pass
            # What is frozen is never collected, which a test could notice.
            if alone:
                gc.freeze()
        if self._jobs:
            self._recall.note_basis()
            tools.sampler.start()
        # An xdist worker collects every item, and learns only later which are its own.
        if not hasattr(self._config, "workerinput"):
            for job in self._jobs.values():
                job.start(self._executor, job.gates)

    def _settle(self, functions: Mapping[str, list[GateItem]], tools: Tools) -> bool:
        """Recall each function's passes, or else read it. False after an import, which may change what was seen."""
        loaded, has_imported = _modules_of_users(), False
        self._jobs, self._recalled = {}, {}
        for name, own in functions.items():
            if passes := self._recall.passes(own[0]):
                self._recalled[name] = passes
            gc.collect(0)
        if loaded != _modules_of_users():
            return False
        for name, own in functions.items():
            if name not in self._recalled:
                gates, before = [item.gate for item in own if not item.skipped_by_mark], set(sys.modules)
                self._jobs[name] = Job(own[0].target, gates, JobContext(tools, own[0].ihook, name))
                has_imported |= self._recall.note_imports(own[0], before)
                gc.collect(0)  # Only what this function left. A fork takes longer with every page that is in use.
        return not has_imported and loaded == _modules_of_users()

    def _cancel(self) -> None:
        for job in self._jobs.values():
            job.cancel()

    def _run_item(self, item: GateItem) -> None:
        if passes := self._recalled.get(item.function_id):
            item.stash[_OUTCOME] = passes[item.gate]
            return
        job = self._jobs[item.function_id]
        result = self._result(job, item.gate)
        if (cause := result.blocked_by) and cause not in job.gates:
            failure = self._result(job, cause)
            heading = f"`{item.gate}` cannot run, because `{cause}` failed, which is not part of this run:"
            result = replace(failure, status="failed", message=f"{heading}\n\n{failure.message}", notes=())
        if result.message or result.notes:
            notes = tuple(map(self._shorten, result.notes))
            result = replace(
                result, message=self._shorten(result.message), advice=self._shorten(result.advice), notes=notes
            )
        outcome = Outcome.of(item.function_id, item.gate, result, job.verification)
        pending = item.target.mark.pending
        gates = tuple(gate.value for gate in item.target.gates)
        item.stash[_OUTCOME] = replace(outcome, gates=gates, pending=pending and str(pending))
        if result.blocked_by:
            pytest.skip(f"`{result.blocked_by}` failed")
        if result.status != "passed":
            mark, is_whole = item.target.mark, self._config.get_verbosity() > 1
            place = self._shorten(f"{mark.file}:{mark.line}")
            pytest.fail(on_screen(result, place, item.target.name, is_whole=is_whole), pytrace=False)
        passed = self._passed.setdefault(item.function_id, {})
        passed[item.gate] = item.stash[_OUTCOME]
        if len(passed) == len(gates) and (checked := job.verification.at_rest):
            self._recall.keep(item, passed, checked)

    def _result(self, job: Job, gate: Gate) -> GateResult:
        future = job.future(self._executor, gate)
        self._progress.wait(future, lambda: f"{job.target.name}: {job.verification.context.activity}")
        return future.result()

    def _shorten(self, text: str) -> str:
        """Paths are shown as pytest shows them: from the folder that it was started in."""
        folder = self._config.invocation_params.dir
        return text.replace(f"{folder}{os.sep}", "") if folder.name else text


def _modules_of_users() -> set[str]:
    """One of them may be named as one of Python's, or have no file."""
    return {
        name
        for name in [*sys.modules]
        if (top := name.partition(".")[0]) != "pytest_code2lean"
        and (top not in sys.stdlib_module_names or loaded_file(name))
    }
