"""Finding marked functions, and hanging them under the module that did the marking."""

import fnmatch
import functools
import os
from collections.abc import Generator, Iterable
from pathlib import Path

import pytest

from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.plugin.discovery import marking_files, marks_functions
from pytest_code2lean.plugin.nodes import Target, is_name, nodes_for
from pytest_code2lean.source.definitions import name_in_python
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry

real_path = functools.cache(os.path.realpath)


class SourceModule(pytest.Module):
    """A module that marks functions and is not a test module: it is imported, and nothing in it is run as a test."""

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        # A second import, under the name that pytest would choose, would run the module twice.
        if not marks_in(self.path):
            _ = self.obj
        return []


class IgnoredModule(pytest.File):
    """pytest insists on a collector for each of its arguments, even one that we added and a conftest ignores."""

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        return []


class Collection:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self.targets: list[Target] = []
        #: Files that pytest would not have visited but for us.
        self._added: list[Path] = []
        if config.args_source is pytest.Config.ArgsSource.TESTPATHS:
            visited = [(config.rootpath / arg).resolve() for arg in config.args]
            self._added = [
                path for path in marking_files(config) if not any(map(path.resolve().is_relative_to, visited))
            ]
            config.args = [*config.args, *map(str, self._added)]

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        collectors = yield
        if file_path in self._added:
            kind = IgnoredModule if self._ignored(file_path, parent.session) else SourceModule
            return [kind.from_parent(parent, path=file_path)]
        others = [collector for collector in collectors if type(collector) is not pytest.Module]
        # pytest takes any file that is named on the command line for a test module.
        is_test_module = others != collectors and self._named_as_test(file_path)
        if is_test_module or not marks_functions(file_path):
            return collectors
        return [*others, SourceModule.from_parent(parent, path=file_path)]

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if type(collector) in (pytest.Module, SourceModule) and report.passed:
            file = Path(os.path.relpath(collector.path, self._config.rootpath))
            targets = [
                Target(mark, name_of(mark), Entry.of(self._settings.store, file, name_of(mark)))
                for mark in marks_in(collector.path)
            ]
            self.targets += targets
            report.result.extend(nodes_for(collector, targets))
        return report

    def _named_as_test(self, path: Path) -> bool:
        patterns = self._config.getini("python_files")
        return any(fnmatch.fnmatch(str(path), f"*/{p}") if "/" in p else path.match(p) for p in patterns)

    def _ignored(self, file: Path, session: pytest.Session) -> bool:
        return any(
            session.gethookproxy(path.parent).pytest_ignore_collect(collection_path=path, config=self._config)
            for path in (file, *file.parents)
            if self._config.rootpath in path.parents
        )


def covers_the_project(config: pytest.Config) -> bool:
    """Neither paths among the arguments nor the current folder leave a part of it out."""
    return config.args_source is pytest.Config.ArgsSource.TESTPATHS or any(
        config.rootpath.resolve().is_relative_to((config.invocation_params.dir / arg).resolve()) for arg in config.args
    )


def marks_in(file: Path) -> list[Mark]:
    """The marks that the latest import of a file made."""
    wanted = real_path(file)
    marks = [mark for mark in MARKS if real_path(mark.file) == wanted]
    return [mark for mark in marks if mark.namespace is marks[-1].namespace]


def name_of(mark: Mark) -> str:
    """A `name` that is not fit for a path is left for the function's collector to report."""
    return str(mark.name) if is_name(mark.name) else name_in_python(mark.function)
