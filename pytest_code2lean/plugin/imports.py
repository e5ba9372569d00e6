"""Which files a file imports, found without running or even parsing any: every file of a project is asked."""

import contextlib
import functools
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_IMPORT = re.compile(r"(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;#]*)")
_COMMENT = re.compile(r"#[^\n]*")
_CLAUSE = re.compile(r"\s*([\w.]+|\*)(?:\s+as\s+(\w+))?\s*")


@dataclass(frozen=True)
class Binding:
    """After `from shop import compat as c`, `c` stands for the attribute `compat` of `shop/__init__.py`."""

    #: As the importing file spells it: dotted, after `import shop.compat`, and `*` for all names.
    name: str
    file: Path
    #: Empty for the module itself.
    attribute: str


def is_installed(file: str | Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)


class Imports:
    def __init__(self) -> None:
        self._listing = functools.cache(_listing)
        self._roots = functools.cache(self._find_roots)
        self._module = functools.cache(self._find_module)

    def of(self, file: Path, text: str) -> list[Binding]:
        bindings = list(self._bindings(file.parent, text))
        if not is_installed(file):
            return bindings
        # Following an installed library any further would read all of it.
        return [each for each in bindings if file.stem == "__init__" and each.file.parent == file.parent]

    def _bindings(self, folder: Path, text: str) -> Iterator[Binding]:
        for source, clauses in _IMPORT.findall(_COMMENT.sub("", text).replace("\\\n", " ")):
            for clause in filter(None, map(_CLAUSE.fullmatch, clauses.strip("()").split(","))):
                name, alias = clause.groups()
                if source:
                    inner = source + name if source.endswith(".") else f"{source}.{name}"
                    wanted = [(alias or name, source, name), (alias or name, inner, "")]
                elif alias:
                    wanted = [(alias, name, "")]
                else:
                    packages = [name[: dot.start()] for dot in re.finditer(r"\.|$", name)]
                    wanted = [(package, package, "") for package in packages]
                for spelling, module, attribute in wanted:
                    if found := self._module(folder, module):
                        yield Binding(spelling, found, attribute)
                        if not attribute and found.stem == "__init__":
                            yield from self._submodules(folder, text, spelling, module)

    def _submodules(self, folder: Path, text: str, spelling: str, package: str) -> Iterator[Binding]:
        """`import shop` may be all that `shop.compat.proved` needs."""
        for path in set(re.findall(rf"{re.escape(spelling)}((?:\.\w+)+)\.\w", text)):
            if found := self._module(folder, package + path):
                yield Binding(spelling + path, found, "")

    def _find_module(self, folder: Path, module: str) -> Path | None:
        parts = [part for part in module.split(".") if part]
        if level := len(module) - len(module.lstrip(".")):
            starts = [folder, *folder.parents][level - 1 : level]
        elif not parts or (top := parts.pop(0)) == "pytest_code2lean":
            return None
        else:
            starts = self._roots(folder, top)
        for path in (start.joinpath(*parts) for start in starts):
            if "__init__.py" in self._listing(path):
                return path / "__init__.py"
            if f"{path.name}.py" in self._listing(path.parent):
                return path.parent / f"{path.name}.py"
        return None

    def _find_roots(self, folder: Path, top: str) -> list[Path]:
        """Where a top-level name may be. pytest and conftest files add to the import path as they go."""
        bases = [base for above in (folder, *folder.parents) for base in (above, above / "src")]
        near = [
            base / top
            for base in bases
            if "__init__.py" not in (names := self._listing(base)) and (top in names or f"{top}.py" in names)
        ]
        if top not in sys.stdlib_module_names:
            with contextlib.suppress(ImportError, ValueError):
                if spec := importlib.util.find_spec(top):
                    origin = [Path(spec.origin).with_suffix("")] if spec.has_location and spec.origin else []
                    near += map(Path, spec.submodule_search_locations or origin)
        return near


def _listing(folder: Path) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except OSError:
        return frozenset()
