import linecache
import textwrap

import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS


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
