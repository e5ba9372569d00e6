"""Making marks from the very text that would be written, so that what is tried is what pytest will later run."""

import contextlib
import importlib.util
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_code2lean.autoprove.module_text import Marking, render
from pytest_code2lean.marking import MARKS, Mark


@contextlib.contextmanager
def marks_from(markings: Sequence[Marking]) -> Iterator[list[Mark]]:
    """They are forgotten afterwards. The modules that they name must have been loaded."""
    folder = Path(tempfile.mkdtemp(prefix="marks_"))
    file = folder / "test_marks.py"
    file.write_text(render(markings, file), encoding="utf-8")
    spec = importlib.util.spec_from_file_location(folder.name, file)
    assert spec and spec.loader
    module = sys.modules[folder.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        yield [mark for mark in MARKS if mark.namespace is vars(module)]
    finally:
        MARKS[:] = [mark for mark in MARKS if mark.namespace is not vars(module)]
