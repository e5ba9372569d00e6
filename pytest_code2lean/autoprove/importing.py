"""Importing a file by a name that will lead to it again when pytest imports the written module."""

import builtins
import contextlib
import filecmp
import functools
import importlib
import importlib.util
import itertools
import keyword
import re
import sys
import traceback
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from pytest_code2lean.autoprove.candidates import module_stem
from pytest_code2lean.autoprove.module_text import quoted
from pytest_code2lean.autoprove.workers import Lost

#: The written module and its theorems use these names.
_TAKEN = {*vars(builtins), "Fraction", "Path", "import_module", "lean_invariant", "lean_law", "lean_verified"}


@dataclass(frozen=True)
class Import:
    statement: str
    #: What stands for the module after it.
    expression: str


def import_of(module: ModuleType) -> Import:
    """A plain `import` will not do for `01_intro.py`, nor for `text.wrap` if `text` has put a function in its place."""
    name = module.__name__
    top, *inner = parts = name.split(".")
    is_plain = all(part == identifier(part) for part in parts) and top not in _TAKEN
    if is_plain and reached(sys.modules.get(top), inner) is module:
        return Import(f"import {name}", name)
    alias = identifier(f"{name}_module")
    return Import(f"{alias} = import_module({quoted(name)})", alias)


def reached(start: object, attributes: Iterable[str]) -> object:
    return functools.reduce(lambda outer, name: getattr(outer, name, None), attributes, start)


def identifier(text: str) -> str:
    name = "".join(each if f"_{each}".isidentifier() else "_" for each in unicodedata.normalize("NFKC", text))
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"_{name}"


def home_of(file: Path) -> Path:
    """The folder above its package, or its own if it is in none."""
    return next(folder for folder in file.parents if not (folder / "__init__.py").is_file())


class Importer:
    def __init__(self, root: Path, files: Collection[Path]) -> None:
        self._root = root.resolve()
        self._path = {Path(each).resolve() for each in sys.path}
        self._modules: dict[Path, ModuleType] = {}
        #: By top-level name, the folders that have such a module.
        self._homes = defaultdict[str, set[Path]](set)
        for file in files:
            self._homes[_parts(file, home := home_of(file))[0]].add(home)
        #: The folders that had to be put on the import path.
        self.added: list[Path] = []

    def load(self, file: Path) -> ModuleType:
        """Raises `Lost`."""
        if file not in self._modules:
            self._modules[file] = self._load(file)
        return self._modules[file]

    def _load(self, file: Path) -> ModuleType:
        problem = "has no name by which it can be imported"
        kept = len(self.added)
        for folder in self._folders(file):
            while self.added[kept:]:  # They were for a name that did not work.
                sys.path.remove(str(self.added.pop()))
            top, *inner = parts = _parts(file, folder)
            if any("." in part for part in parts):
                continue
            if not _places(top):
                self._add(folder)
            found = [place.joinpath(*inner) for place in _places(top)]
            files = [each / file.name if file.name == "__init__.py" else Path(f"{each}.py") for each in found]
            # An installed copy will do, since that is what the project's tests import.
            if not any(each.is_file() and filecmp.cmp(each, file, shallow=False) for each in files):
                where = next(iter(_places(top)), "nowhere")
                problem = f"is not the `{'.'.join(parts)}` that Python finds, in {where}"
                continue
            try:
                return self._import(".".join(parts), (home_of(file), self._root, self._root / "src"))
            except BaseException as error:
                problem = f"raised {_summary(error)}"
                if not isinstance(error, ImportError):
                    break
        raise Lost(problem)

    def _folders(self, file: Path) -> Iterator[Path]:
        """From which it may be imported. One above its home makes that a namespace package, which `src` never is."""
        home = home_of(file)
        above = [inner.parent for inner in itertools.takewhile(lambda each: each.name != "src", (home, *home.parents))]
        yield from (folder for folder in (home, *above) if folder in self._path)
        if home not in self._path and len(self._homes[_parts(file, home)[0]]) < 2:
            yield home
        yield from (each for each in above if each not in self._path and (each == self._root or each.name == "src"))

    def _import(self, name: str, nearby: Collection[Path]) -> ModuleType:
        while True:
            try:
                return importlib.import_module(name)
            except ModuleNotFoundError as error:
                top = (error.name or "").partition(".")[0]
                fresh = (folder for folder in nearby if folder not in (*self._path, *self.added))
                if not top or not (folder := next((f for f in fresh if PathFinder.find_spec(top, [str(f)])), None)):
                    raise
                self._add(folder)

    def _add(self, folder: Path) -> None:
        """At the end, where it hides nothing that could be imported before."""
        self.added.append(folder)
        sys.path.append(str(folder))


def _parts(file: Path, folder: Path) -> tuple[str, ...]:
    return module_stem(file).relative_to(folder).parts


def _places(top: str) -> list[Path]:
    """Where a top-level name leads now, without any suffix."""
    with contextlib.suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(top):
            return [*map(Path, spec.submodule_search_locations or [re.sub(r"\.py$", "", spec.origin or "")])]
    return []


def _summary(error: BaseException) -> str:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.name == "<module>"]
    said = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
    return said + "".join(f", at {each.filename}:{each.lineno}" for each in frames[-1:])
