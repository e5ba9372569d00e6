"""Telling which files mark functions, without importing any."""

import ast
import collections
import functools
import importlib.util
import os
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from pytest_code2lean.plugin.imports import Binding, Imports
from pytest_code2lean.plugin.markers import DECORATORS, Likelihood, Markers, Site

#: Importing one of these may run a program.
_SCRIPTS = ("setup.py", "__main__.py")
_NOT_IMPORTED = (
    "in a script that importing would run. Move the function to a module, or put all that the script does under "
    "`if __name__ == '__main__'`."
)
#: pytest's default `norecursedirs` has these for the output of tools, but they are good names for packages too.
_OUTPUT_FOLDERS = ("build", "dist", "venv", "node_modules", "CVS", "_darcs")


@dataclass
class Reading:
    """What is known of one file."""

    imports: list[Binding]
    names_a_decorator: bool
    #: The further names by which other files can reach a decorator through this one.
    markers: dict[str, Likelihood] = field(default_factory=dict)
    marks: bool = False
    may_be_imported: bool = True
    sites: tuple[Site, ...] = ()


class _Readings:
    """A file is parsed only if it names a decorator, or imports a name that leads to one."""

    def __init__(self) -> None:
        self._imports = Imports()
        self._known: dict[Path, Reading] = {}
        #: The imported names with which each file was last parsed.
        self._given: dict[Path, dict[str, Likelihood]] = {}

    def of(self, file: Path) -> Reading:
        importers: dict[Path, dict[Path, None]] = collections.defaultdict(dict)
        unread, unsettled = [file], collections.OrderedDict[Path, Reading]()
        while unread:
            if (path := unread.pop()) not in self._known:
                text = _text(path)
                reading = Reading(self._imports.of(path, text), any(name in text for name in DECORATORS))
                self._known[path] = unsettled[path] = reading
                unsettled.move_to_end(path, last=False)
                for binding in reading.imports:
                    importers[binding.file][path] = None
                    unread.append(binding.file)
        while unsettled:
            path, reading = unsettled.popitem(last=False)
            before = reading.markers
            self._settle(path, reading)
            if reading.markers != before:
                unsettled.update((importer, self._known[importer]) for importer in importers[path])
        return self._known[file]

    def _settle(self, path: Path, reading: Reading) -> None:
        imported = dict(sorted(self._imported(reading), key=lambda pair: pair[1]))
        if not (imported or reading.names_a_decorator) or imported == self._given.get(path):
            return
        self._given[path] = imported
        is_script = path.name in _SCRIPTS
        try:
            with warnings.catch_warnings(action="ignore"):
                markers = Markers(ast.parse(path.read_bytes()), imported)
            reading.may_be_imported = not is_script or markers.is_safe_to_import()
            reading.sites = tuple(markers.sites("" if reading.may_be_imported else _NOT_IMPORTED))
            reading.marks = bool(reading.sites) or markers.are_used()
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # Importing it gives the user the error.
            reading.marks, reading.may_be_imported = True, not is_script
            reading.sites = (Site("mark", range(1, 2), "the script does not parse."),) if is_script else ()
        else:
            found = {name: each for name, each in markers.names.items() if "." not in name and name not in DECORATORS}
            reading.markers = reading.markers | found

    def _imported(self, reading: Reading) -> Iterator[tuple[str, Likelihood]]:
        for binding in reading.imports:
            for name, likelihood in self._known[binding.file].markers.items():
                if not binding.attribute:
                    yield f"{binding.name}.{name}", likelihood
                elif binding.attribute in ("*", name):
                    yield name if binding.attribute == "*" else binding.name, likelihood


_readings = functools.cache(_Readings)
#: For a new run in the same process.
forget_files = _readings.cache_clear


def read(path: Path) -> Reading:
    return _readings().of(path)


def marks_functions(path: Path) -> bool:
    """Does the code use a decorator of ours, by any name? A mention in a comment or a string does not count."""
    return path.suffix == ".py" and read(path).marks


def marking_files(config: pytest.Config) -> Iterator[Path]:
    """Those under the root folder."""
    return filter(marks_functions, python_files(config, config.rootpath, lambda _: config.hook))


def python_files(config: pytest.Config, top: Path, hooks_at: Callable[[Path], Any]) -> Iterator[Path]:
    """Leaving out the folders that pytest does: `norecursedirs`, environments."""
    real_top, seen = top.resolve(), set()

    def is_new(folder: Path) -> bool:
        if not folder.is_symlink():
            return True
        real = folder.resolve()
        fresh = real not in seen and not real.is_relative_to(real_top) and not real_top.is_relative_to(real)
        seen.add(real)
        return fresh

    for folder, subfolders, files in os.walk(top, followlinks=True):
        paths = (Path(folder, name) for name in sorted(subfolders))
        hook = hooks_at(Path(folder)).pytest_ignore_collect
        subfolders[:] = [path.name for path in paths if not is_ignored(config, hook, path) and is_new(path)]
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(".py"))


def is_ignored(config: pytest.Config, hook: Callable[..., object], path: Path) -> bool:
    """As pytest's `hook` has it, except that a package is not taken for the output of a tool."""
    if path.name not in _OUTPUT_FOLDERS or not _is_package(path):
        return bool(hook(collection_path=path, config=config))
    # The hook does not say why it ignores a folder, so it is asked without that one reason.
    patterns = config.getini("norecursedirs")
    kept, patterns[:] = list(patterns), [pattern for pattern in patterns if pattern != path.name]
    try:
        return bool(hook(collection_path=path, config=config))
    finally:
        patterns[:] = kept


def _is_package(folder: Path) -> bool:
    inside_one = (folder.parent / "__init__.py").is_file() and any(folder.glob("*.py"))
    return inside_one or (folder / "__init__.py").is_file()


def _text(path: Path) -> str:
    try:
        source = path.read_bytes() if path.is_file() else b""
    except OSError:
        return ""
    try:
        return importlib.util.decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        return source.decode(errors="replace")
