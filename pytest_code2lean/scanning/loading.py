"""Loading the declarations of a file, and of the project's files that it imports."""

import ast
import builtins
import contextlib
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from pytest_code2lean.scanning.declaring import CONTRACTS, Declaring, without_checks
from pytest_code2lean.scanning.rewriting import SCAN, declarations

#: Imported for real, beside the standard library: annotations and marks are made of them.
_TRUSTED = ("annotated_types", "pytest_code2lean", "typing_extensions")
#: Importing one of these parts of the standard library prints, opens a window or runs a program.
_ACTIVE = {"__hello__", "__main__", "__phello__", "antigravity", "idlelib", "test", "this", "turtledemo"}
UNREADABLE = (OSError, SyntaxError, ValueError, RecursionError, MemoryError)


class Loader:
    def __init__(self) -> None:
        self.declaring = Declaring()
        self._modules: dict[Path, ModuleType] = {}

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """The translator too imports from the standard library, for an `import` inside a function."""
        sys.meta_path.insert(0, self)
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        finally:
            sys.meta_path.remove(self)
            for module in self._modules.values():
                if sys.modules.get(module.__name__) is module:
                    del sys.modules[module.__name__]

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.partition(".")[0] in _ACTIVE or name.endswith(".__main__"):
            raise ImportError(f"importing `{name}` runs a program")

    def load(self, path: Path) -> ModuleType:
        """`path` is an absolute one, of a file or of a folder with no `__init__.py`. Raises one of `UNREADABLE`."""
        if path in self._modules:
            return self._modules[path]
        source = b"" if path.is_dir() else path.read_bytes()
        code = compile(declarations(ast.parse(source, path)), path, "exec", dont_inherit=True)
        module = self._modules[path] = self._blank(path)
        outer = sys.getprofile()
        self.declaring.watch()
        try:
            exec(code, vars(module))
        finally:
            sys.setprofile(outer)
        return module

    def _blank(self, path: Path) -> ModuleType:
        stem = path.parent if path.name == "__init__.py" else path.with_suffix("")
        parts = stem.relative_to(_root(stem)).parts
        module = ModuleType(".".join(parts) or "root")
        if module.__name__.partition(".")[0] not in sys.stdlib_module_names:
            # Dataclasses and annotations find a class's module by its name, which may be taken.
            if module.__name__ in sys.modules or module.__name__.partition(".")[0] in _TRUSTED:
                module.__name__ = f"scanned{len(self._modules)}.{module.__name__}"
            sys.modules[module.__name__] = module
        package = module.__name__
        vars(module).update(
            {SCAN: self.declaring},
            __file__=str(path),
            __package__=package if stem in (path, path.parent) else package.rpartition(".")[0],
            __builtins__={**vars(builtins), "__import__": self._import},
        )
        return module

    def _import(
        self, name: str, scope: Mapping[str, Any], local: object, names: Sequence[str] | None, level: int = 0
    ) -> ModuleType:
        parts = name.split(".") if name else []
        file = Path(scope["__file__"])
        if not level and (parts[0] in sys.stdlib_module_names or parts[0] in _TRUSTED):
            outer = sys.getprofile()
            sys.setprofile(None)
            try:
                return __import__(name, fromlist=names or ())
            finally:
                sys.setprofile(outer)
        if not level and name in CONTRACTS and not _find(_root(file) / name):
            return without_checks(name)
        if level:
            place = file.parents[level - 1]
        else:
            roots = (_root(file), Path.cwd(), Path.cwd() / "src")
            place = next((root / parts[0] for root in roots if _find(root / parts[0])), None) or _missing(name)
            del parts[0]
        first = last = self.load(_find(place) or _missing(name))
        for part in parts:
            place /= part
            last = self._child(last, place) or _missing(name)
        for part in names or ():
            if part not in vars(last):
                self._child(last, place / part)
        return last if names else first

    def _child(self, package: ModuleType, place: Path) -> ModuleType | None:
        if (path := _find(place)) is None:
            return None
        child = self.load(path)
        vars(package).setdefault(place.name, child)
        return child


def _root(path: Path) -> Path:
    """The folder from which it would be imported."""
    return next((folder for folder in path.parents if not (folder / "__init__.py").is_file()), path)


def _find(place: Path) -> Path | None:
    files = (place / "__init__.py", place.with_name(f"{place.name}.py"))
    return next((file for file in files if file.is_file()), place if place.is_dir() else None)


def _missing(name: str) -> Any:
    raise ImportError(f"`{name}` is not part of the project")
