"""Telling which files mark functions, without importing any."""

import ast
import functools
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import pytest

_DECORATORS = ("lean_verified", "lean_law")
#: Importing one of these runs a program.
_SCRIPTS = ("setup.py", "__main__.py")


def marks_functions(path: Path) -> bool:
    """Does the code use a decorator of ours? A mention in a comment or a string does not count."""
    if path.suffix != ".py" or path.name in _SCRIPTS or not (path.is_file() and os.access(path, os.R_OK)):
        return False
    source = path.read_bytes()
    return any(name.encode() in source for name in _DECORATORS) and _uses_a_decorator(source)


@functools.cache
def _uses_a_decorator(source: bytes) -> bool:
    """Cached, because pytest goes through a whole folder again for each file in it that is an argument."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True  # Importing it gives the user the error.
    names = {*_DECORATORS, *(node.asname for node in nodes if isinstance(node, ast.alias) and node.name in _DECORATORS)}
    return any(
        (isinstance(node, ast.Name) and node.id in names) or (isinstance(node, ast.Attribute) and node.attr in names)
        for node in nodes
    )


def marking_files(config: pytest.Config) -> Iterator[Path]:
    """Those under the root folder, leaving out the folders that pytest does: `norecursedirs`, environments."""
    for folder, subfolders, files in os.walk(config.rootpath):
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not config.hook.pytest_ignore_collect(collection_path=Path(folder, name), config=config)
        )
        yield from filter(marks_functions, (Path(folder, name) for name in sorted(files)))
