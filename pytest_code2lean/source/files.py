"""Which files are a project's own, and which of them are tests."""

import os
from collections.abc import Iterator
from pathlib import Path

_LEFT_OUT = {"__pycache__", "build", "dist", "dist-packages", "node_modules", "site-packages", "venv"}
_TEST_FOLDERS = {"test", "tests"}


def python_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, files in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _is_left_out(Path(folder, name)))
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(".py") and not name.startswith("."))


def is_test(file: Path, under: Path) -> bool:
    """What is named on the command line is never taken for a test."""
    named_so = file.name == "conftest.py" or file.match("test_*.py") or file.match("*_test.py")
    return file != under and (named_so or not _TEST_FOLDERS.isdisjoint(file.relative_to(under).parts))


def _is_left_out(folder: Path) -> bool:
    is_environment = os.path.exists(folder / "pyvenv.cfg") or os.path.exists(folder / "conda-meta")
    is_package = os.path.exists(folder / "__init__.py")
    return folder.name.startswith(".") or is_environment or (folder.name in _LEFT_OUT and not is_package)
