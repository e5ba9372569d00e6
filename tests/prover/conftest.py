import importlib.util
import sys

import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.search.proofs import search_proof


@pytest.fixture
def search(checker, tmp_path, monkeypatch):
    """Searches for a proof of the last mark in some text, which is on `f`."""

    def run(source, sampler=None):
        path = tmp_path / "reach.py"
        path.write_text(f"from pytest_code2lean import lean_law, lean_verified\n{source}")
        found = importlib.util.spec_from_file_location("reach", path)
        monkeypatch.setitem(sys.modules, "reach", module := importlib.util.module_from_spec(found))
        found.loader.exec_module(module)
        subject = read_subject(MARKS.pop(), "f").subject
        inputs = [seen.args for seen in sampler.observe(subject)] if sampler else []
        return subject.translation.chunks, search_proof(subject.spec, subject.translation, checker, inputs, 120)

    return run
