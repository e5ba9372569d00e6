import importlib
import linecache
import sys
import textwrap

import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.source.definitions import name_in_python


@pytest.fixture
def read(tmp_path):
    """The extraction of the last function that a module's text marks."""
    count = len(MARKS)

    def read(text):
        path = tmp_path / f"module_{len(MARKS)}.py"
        path.write_text("from pytest_code2lean import lean_verified\n" + textwrap.dedent(text), encoding="utf-8")
        exec(compile("".join(linecache.getlines(str(path))), str(path), "exec"), {"__name__": path.stem})
        return read_subject(MARKS[-1], MARKS[-1].function.__name__)

    yield read
    del MARKS[count:]


@pytest.fixture
def read_project(tmp_path, monkeypatch):
    """The extraction of the last function that importing `main` marks, in a project of these modules."""
    count = len(MARKS)
    monkeypatch.syspath_prepend(tmp_path)

    def read(files):
        for name, text in files.items():
            head = "from pytest_code2lean import lean_verified\n" if name == "main" else ""
            content = text if isinstance(text, bytes) else (head + textwrap.dedent(text)).encode()
            (tmp_path / f"{name}.py").write_bytes(content)
        importlib.invalidate_caches()
        importlib.import_module("main")
        return read_subject(MARKS[-1], name_in_python(MARKS[-1].function))

    yield read
    del MARKS[count:]
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)
