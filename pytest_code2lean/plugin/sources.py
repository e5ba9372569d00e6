"""Collectors for the files that mark functions and are not test modules."""

import filecmp
import functools
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest
from _pytest.pathlib import CouldNotResolvePathError, resolve_pkg_root_and_module_name

from pytest_code2lean.marking import MARKS, Mark
from pytest_code2lean.plugin.discovery import is_ignored, read
from pytest_code2lean.source.invariants import in_effect

real_path = functools.cache(os.path.realpath)


class MarksByFile:
    """Keeps up with `MARKS`, so that no question goes through them all."""

    def __init__(self) -> None:
        self._marks: dict[str, list[Mark]] = {}
        self._count = 0

    def __getitem__(self, file: Path) -> list[Mark]:
        """Those that the latest import of the file made."""
        for mark in MARKS[self._count :]:
            self._marks.setdefault(real_path(mark.file), []).append(mark)
        self._count = len(MARKS)
        marks = self._marks.get(real_path(file), [])
        return in_effect([mark for mark in marks if mark.namespace is marks[-1].namespace])


MARKS_BY_FILE = pytest.StashKey[MarksByFile]()


class SourceModule(pytest.Module):
    """It is imported, and nothing in it is run as a test."""

    #: Where Python imports it from, if that is an installed copy.
    copy: Path | None = None

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        if self._is_imported() or not read(self.path).may_be_imported:
            return []
        if self.path.name == "__main__.py" and not self.path.with_name("__init__.py").exists():
            self._import_as_a_module()
        elif copied := self._copy():
            name, self.copy = copied
            importlib.import_module(name)
        else:
            _ = self.obj
        return []

    def _is_imported(self) -> bool:
        """A second import, under the name that pytest would choose, would run the module twice."""
        marks = self.config.stash[MARKS_BY_FILE][self.path]
        # An import that failed half-way leaves some of its marks, and no module. pytest drops a conftest on purpose.
        return bool(marks) and (self.path.name == "conftest.py" or marks[-1].module in sys.modules)

    def _import_as_a_module(self) -> None:
        """The name `__main__` is taken, and would run the script."""
        name = self.nodeid.removesuffix(".py").replace("/", "_") + "_script"
        spec = importlib.util.spec_from_file_location(name, self.path)
        assert spec and spec.loader
        sys.path.append(str(self.path.parent))
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])

    def _copy(self) -> tuple[str, Path] | None:
        """The module's name and its other file, if its package has already been imported from another folder."""
        try:
            namespaces = self.config.getini("consider_namespace_packages")
            root, name = resolve_pkg_root_and_module_name(self.path, consider_namespace_packages=namespaces)
        except CouldNotResolvePathError:
            return None
        top = name.partition(".")[0]
        loaded = getattr(sys.modules.get(top), "__file__", None)
        if not loaded or Path(loaded).name != "__init__.py" or real_path(Path(loaded).parent) == real_path(root / top):
            return None
        ours, theirs = root / top, Path(loaded).parent
        if differing := _first_difference(ours, theirs):
            raise self.CollectError(
                f"`{top}` was imported from {theirs}, where {differing} is not as it is in {ours}, so the marks in "
                f"{self.path.name} cannot be checked.\nInstall the package again, or with `pip install -e`."
            )
        if not (copy := theirs / self.path.relative_to(ours)).is_file():
            raise self.CollectError(f"`{top}` was imported from {theirs}, which lacks {self.path}. Install it again.")
        return name, copy


@functools.cache
def _first_difference(ours: Path, theirs: Path) -> Path | None:
    shared = (path.relative_to(ours) for path in sorted(ours.rglob("*.py")))
    return next(
        (name for name in shared if (theirs / name).is_file() and not filecmp.cmp(ours / name, theirs / name, False)),
        None,
    )


class SourceFolder(pytest.Directory):
    """Leads to files that pytest did not visit. On the way, conftest files are loaded and may ignore them."""

    def __init__(self, *, files: Sequence[Path], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.files = files

    def collect(self) -> Iterator[pytest.Collector]:
        children: dict[Path, list[Path]] = {}
        for file in self.files:
            children.setdefault(self.path / file.relative_to(self.path).parts[0], []).append(file)
        for path, files in children.items():
            named = self.session.isinitpath(path, with_parents=True)
            if not named and is_ignored(self.config, self.ihook.pytest_ignore_collect, path):
                continue
            if files == [path]:
                yield SourceModule.from_parent(self, path=path)
            else:
                yield SourceFolder.from_parent(self, path=path, files=files)
