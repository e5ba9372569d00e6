"""Finding marked functions, and hanging them under the module that did the marking."""

import fnmatch
import os
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

from pytest_code2lean.marking import MARKS, Mark, is_given
from pytest_code2lean.plugin.discovery import forget_files, marks_functions, python_files, read
from pytest_code2lean.plugin.imports import is_installed
from pytest_code2lean.plugin.missed import missed_mark, why_not_collected
from pytest_code2lean.plugin.nodes import GateItem, Target, name_of, nodes_for
from pytest_code2lean.plugin.sources import MARKS_BY_FILE, MarksByFile, SourceFolder, SourceModule
from pytest_code2lean.plugin.sources import real_path as real_path
from pytest_code2lean.source.definitions import unwrap
from pytest_code2lean.source.given.parameters import pytest_marks
from pytest_code2lean.stages.settings import Settings
from pytest_code2lean.store import Entry


class Collection:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._config, self._settings = config, settings
        self.targets: list[Target] = []
        #: The real paths of modules that mark functions, and skipped themselves.
        self.skipped: set[str] = set()
        #: The real paths of the modules that were collected, or failed to be.
        self._visited: set[str] = set()
        #: Each module that was collected, and the file that Python runs for it: itself, or an installed copy.
        self._imported: dict[Path, Path] = {}
        self._with_items: set[tuple[str, int, str]] = set()
        self._marks = config.stash[MARKS_BY_FILE] = MarksByFile()
        forget_files()

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        collectors = yield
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
        if isinstance(collector, SourceFolder) and report.skipped:
            self.skipped.update(map(real_path, collector.files))
        if type(collector) not in (pytest.Module, SourceModule):
            return report
        path = collector.path
        self._visited.add(real_path(path))
        if report.skipped and marks_functions(path):
            self.skipped.add(real_path(path))
        if report.passed:
            self._imported[path] = getattr(collector, "copy", None) or path
            file = Path(os.path.relpath(path, self._config.rootpath))
            marks = self._marks[self._imported[path]]
            targets = [
                Target(mark, name_of(mark), Entry.of(self._settings.store, file, name_of(mark))) for mark in marks
            ]
            self.targets += targets
            self._with_items.update(map(_identity, marks))
            report.result.extend(nodes_for(collector, targets))
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Once pytest has collected all that it would, and before anything is deselected."""
        root = self._config.rootpath
        for path in filter(Path.is_dir, self._searched()):
            if files := self._unvisited(session, path):
                top = root if path.is_relative_to(root) else path
                items.extend(session.genitems(SourceFolder.from_parent(session, path=top, files=files)))
        if not self._config.option.collectonly:
            items.extend(self._missed(session))
        return (yield)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """A test that is skipped is not proved either."""
        if isinstance(item, GateItem) and is_given(test := unwrap(item.target.mark.function)):
            for mark in pytest_marks(test):
                if mark.name in ("skip", "skipif") and not any(isinstance(arg, str) for arg in _conditions(mark)):
                    item.add_marker(getattr(pytest.mark, mark.name).with_args(*mark.args, **mark.kwargs))

    def strays(self) -> list[Mark]:
        """Marks that have been made and have no items, unless the user left them out."""
        searched = [path.resolve() for path in self._searched()]
        # In `addopts`, --ignore is part of the project; on the command line it is a choice for this run.
        ignoring = any(str(arg).startswith("--ignore") for arg in self._config.invocation_params.args)
        whole = covers_the_project(self._config)

        def is_wanted(mark: Mark) -> bool:
            file = real_path(mark.file)
            if mark.pending or file in self.skipped or is_installed(mark.file):
                return False
            if ignoring and self._is_ignored_by_option(Path(mark.file)):
                return False
            return whole or any(map(Path(file).is_relative_to, searched))

        marks = {_identity(mark): mark for mark in MARKS if not mark.keeps or mark in self._marks[Path(mark.file)]}
        return [mark for identity, mark in marks.items() if identity not in self._with_items and is_wanted(mark)]

    def _searched(self) -> list[Path]:
        """The folders and files of which all is asked for."""
        config = self._config
        if config.args_source is pytest.Config.ArgsSource.TESTPATHS:
            return [config.rootpath]
        return [Path(os.path.abspath(config.invocation_params.dir / arg)) for arg in config.args if "::" not in arg]

    def _unvisited(self, session: pytest.Session, folder: Path) -> list[Path]:
        # A link comes after the file that it leads to, which so gives the node id.
        files = sorted(python_files(self._config, folder, session.gethookproxy), key=Path.is_symlink)
        found: dict[str, Path] = {}
        for file in files:
            if real_path(file) not in self._visited and (marks_functions(file) or self._marks[file]):
                found.setdefault(real_path(file), file)
        return list(found.values())

    def _missed(self, session: pytest.Session) -> Iterator[pytest.Item]:
        searched = set(self._searched())
        for mark in self.strays():
            self._with_items.add(_identity(mark))
            yield missed_mark(session, Path(mark.file).absolute(), mark.line, name_of(mark), why_not_collected(mark))
        reached = {(real_path(file), line) for mark in MARKS for file, line in mark.through}
        for path, running in self._imported.items():
            if searched.isdisjoint((path, *path.parents)) and not self._config.option.pyargs:
                continue
            for site in read(path).sites:
                if not any((real_path(running), line) in reached for line in site.within or site.lines):
                    yield missed_mark(session, path, site.lines.start, site.name, site.why)

    def _named_as_test(self, path: Path) -> bool:
        patterns = self._config.getini("python_files")
        return any(fnmatch.fnmatch(str(path), f"*/{p}") if "/" in p else path.match(p) for p in patterns)

    def _is_ignored_by_option(self, file: Path) -> bool:
        option, folder = self._config.option, self._config.invocation_params.dir
        paths = [os.path.abspath(folder / each) for each in option.ignore or ()]
        globs = [os.path.abspath(folder / each) for each in option.ignore_glob or ()]
        return any(
            path in paths or any(fnmatch.fnmatch(path, glob) for glob in globs)
            for path in map(str, (file, *file.parents))
        )


def covers_the_project(config: pytest.Config) -> bool:
    """Neither paths among the arguments nor the current folder leave a part of it out."""
    return config.args_source is pytest.Config.ArgsSource.TESTPATHS or any(
        config.rootpath.resolve().is_relative_to((config.invocation_params.dir / arg).resolve()) for arg in config.args
    )


def _conditions(mark: pytest.Mark) -> tuple[object, ...]:
    """One that is text is evaluated among a test's globals, and a gate has none."""
    return (*mark.args, mark.kwargs.get("condition")) if mark.name == "skipif" else ()


def _identity(mark: Mark) -> tuple[str, int, str]:
    """The same for each import of a file."""
    return real_path(mark.file), mark.line, name_of(mark)
