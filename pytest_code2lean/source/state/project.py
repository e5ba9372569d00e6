"""The files of a project, indexed by their words, so that only those that may matter to a name are parsed."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import hashlib
import linecache
import os
import re
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pytest_code2lean.source.files import is_test, python_files
from pytest_code2lean.source.state.syntax import Source

_MARKERS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "pytest.toml", "tox.ini")
_LIBRARY = Path(sysconfig.get_path("stdlib"))
_INSTALLED = ("site-packages", "dist-packages")
_SPACED = bytes(byte if byte > 127 or chr(byte).isalnum() or byte == ord("_") else ord(" ") for byte in range(256))
#: What follows a target on its line, in an assignment or in a list of targets that goes on; and what comes before one.
_AFTER_TARGET = re.compile(rb"[^\n]*?(?<![=!])=(?!=)|[,)\]]*[ \t\\]*\r?$", re.MULTILINE)
_ONLY_NAMES = re.compile(rb"[ \t(\[]*[\w.]+")
_BEFORE_TARGET = re.compile(rb"\b(?:as|del|for)\b")
_REFLECTS = re.compile(rb"setattr|delattr|__dict__|\bvars\(")


@dataclasses.dataclass(frozen=True)
class _Consulted:
    """All that any project has read in this process. It outlives them, as the answers that they gave do."""

    #: By root, and by path for a file that is not a member: the digest of the text.
    projects: set[tuple[str, str]] = dataclasses.field(default_factory=set)
    files: set[tuple[str, str]] = dataclasses.field(default_factory=set)
    #: The names that were looked for among the loaded modules.
    modules: set[str] = dataclasses.field(default_factory=set)


CONSULTED = _Consulted()


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._sources: dict[Path, Source] = {}
        self._by_name: dict[str, list[Source]] = defaultdict(list)
        #: The project's own files. Tests are not among them: they undo what they patch.
        self.members: dict[Source, None] = {}
        #: Those that have been imported, in the order in which they were met.
        self.loaded: list[Source] = []
        self._noted: set[Source] = set()
        #: What has been seen of `sys.modules`, and by file the globals of each.
        self._modules: dict[str, object] = {}
        self._namespaces: dict[Path, Any] = {}
        for path in python_files(root):
            with contextlib.suppress(OSError):
                source = self._sources[real_path(str(path))] = Source(path, path.read_bytes())
                self._by_name[source.name].append(source)
                if not is_test(path, root):
                    self.members[source] = None
        whole = hashlib.sha256()
        for source in self.members:
            whole.update(os.fsencode(source.path) + hashlib.sha256(source.text).digest())
        self.digest = whole.hexdigest()
        self.catch_up()

    def catch_up(self) -> bool:
        """Take in the modules that have been loaded since. True if an import that was followed now leads further."""
        if len(self._modules) == len(sys.modules):
            return False
        before, self._modules, leads_further = self._modules, dict(sys.modules), False
        for name, module in self._modules.items():
            if before.get(name) is not module:
                namespace, source = namespace_of(module), None
                if isinstance(file := namespace.get("__file__"), str):
                    self._namespaces.setdefault(real_path(file), namespace)
                    if source := self._sources.get(real_path(file)):
                        self.attach(source, namespace)
                leads_further |= name in CONSULTED.modules and source not in self.members
        return leads_further

    @functools.cached_property
    def _words(self) -> dict[bytes, list[Source]]:
        found = defaultdict(list)
        for source in self.members:
            for word in set(source.spelling.translate(_SPACED).split()):
                found[word].append(source)
        return found

    def knows(self, path: Path) -> bool:
        return path in self._sources

    def has(self, path: Path, namespace: object) -> bool:
        """Whether the file that was read may be the one from which these globals came."""
        return self.knows(path) and any(self._sources[path].namespace is each for each in (None, namespace))

    def source(self, path: Path) -> Source:
        """Of any file, inside the project or not."""
        if path not in self._sources:
            text = path.read_bytes() if path.is_file() else "".join(linecache.getlines(str(path))).encode()
            self._sources[path] = Source(path, text)
            if path in self._namespaces:
                self.attach(self._sources[path], self._namespaces[path])
        return self._note(self._sources[path])

    def _note(self, source: Source) -> Source:
        if source not in self.members and source not in self._noted:
            self._noted.add(source)
            CONSULTED.files.add((str(source.path), hashlib.sha256(source.text).hexdigest()))
        return source

    def attach(self, source: Source, namespace: Any, *, again: bool = False) -> None:
        if source.namespace is None or (again and source.namespace is not namespace):
            source.namespace = namespace
            self.loaded.append(source)

    def mentioning(self, word: str) -> list[Source]:
        return self._words.get(word.encode(), [])

    def assigning(self, attribute: str) -> list[Source]:
        """At least those that assign to an attribute of this name."""
        pattern = re.compile(rb"\.[ \t]*" + re.escape(attribute.encode()) + rb"(?![\w(.\[])")
        return [each for each in self.mentioning(attribute) if _may_assign(each.spelling, pattern)]

    def storing(self, attribute: str) -> list[Source]:
        """As `assigning`, with those that may set it by its name in quotes, or change what it holds."""
        name, mentioning = re.escape(attribute.encode()), self.mentioning(attribute)
        changed, quoted = re.compile(rb"\.%b(?:\[|\.\w+\()" % name), re.compile(rb"""["']%b["']""" % name)
        reflecting = (each for each in mentioning if _REFLECTS.search(each.spelling) and quoted.search(each.spelling))
        return [*self.assigning(attribute), *(e for e in mentioning if changed.search(e.spelling)), *reflecting]

    def modules(self, dotted: str, importer: Source, level: int = 0) -> list[Source]:
        """What an import may mean. Nothing, for Python's own modules."""
        parts = dotted.split(".") if dotted else []
        if level:
            return list(self._at(importer.path.joinpath(*[".."] * level, *parts)))
        CONSULTED.modules.add(dotted)
        if file := loaded_file(dotted):
            return [self.source(Path(file))] if file.endswith(".py") else []
        if not parts or parts[0] in sys.stdlib_module_names:
            return []
        named = self._by_name.get(parts[-1], ())
        return [self._note(each) for each in named if list(_stem(each.path).parts[-len(parts) :]) == parts]

    def _at(self, stem: Path) -> Iterator[Source]:
        stem = Path(os.path.normpath(stem))
        files = (stem / "__init__.py", Path(f"{stem}.py"))
        for file in files:
            if self.knows(file) or file.is_file():
                yield self.source(file)
                return
            CONSULTED.files.add((str(file), hashlib.sha256().hexdigest()))
        if stem.is_dir():
            yield self.source(files[0])  # A package without that file is as one in which it is empty.


def _may_assign(text: bytes, attribute: re.Pattern[bytes]) -> bool:
    for found in attribute.finditer(text):
        before = text[text.rfind(b"\n", 0, found.start()) + 1 : found.start()]
        after = _AFTER_TARGET.match(text, found.end())
        if _BEFORE_TARGET.search(before) or (after and (b"=" in after[0] or _ONLY_NAMES.fullmatch(before))):
            return True
    return False


def namespace_of(module: object) -> Any:
    """Without waking a module that loads lazily."""
    return object.__getattribute__(module, "__dict__") if issubclass(type(module), type(sys)) else {}


def loaded_file(module: str) -> str:
    """Empty for a module that is not loaded, has no file, or is Python's own."""
    file = namespace_of(sys.modules.get(module)).get("__file__")
    return str(real_path(file)) if isinstance(file, str) and not is_standard(real_path(file)) else ""


def _stem(path: Path) -> Path:
    return path.parent if path.stem == "__init__" else path.with_suffix("")


@functools.lru_cache(maxsize=65536)
def real_path(file: str) -> Path:
    return Path(file) if file.startswith("<") else Path(os.path.realpath(file))


@functools.lru_cache(maxsize=65536)
def is_standard(path: Path) -> bool:
    return path.is_relative_to(real_path(str(_LIBRARY))) and not set(_INSTALLED) & set(path.parts)


@functools.lru_cache(maxsize=65536)
def root_of(path: Path, module: str, cwd: Path) -> Path:
    """The folder of the project that a module belongs to. Of an installed package, it is the package."""
    if not path.is_absolute() or is_standard(path):
        return path
    for inner in (path, *path.parents):
        if inner.parent.name in _INSTALLED:
            return inner
    folders = list(path.parents)[:-1]
    above = (folder for folder in folders[module.count(".") :] if not (folder / "__init__.py").is_file())
    imported_from = next(above, path.parent)
    marked = [folder for folder in folders if _is_marked(folder)]
    if cwd in marked or (not marked and cwd in imported_from.parents[:-1] and cwd != Path.home()):
        return cwd
    return marked[0] if marked else imported_from


def _is_marked(folder: Path) -> bool:
    """A repository in the home folder holds settings, and is no project."""
    is_repository = os.path.exists(folder / ".git") and folder != Path.home()
    return is_repository or any(os.path.exists(folder / name) for name in _MARKERS)
