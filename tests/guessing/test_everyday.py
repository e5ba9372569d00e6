"""`everyday.txt` holds the first theorem that is guessed for each function of `everyday.py`."""

import runpy
from pathlib import Path

import pytest

from pytest_code2lean.marking import MARKS
from pytest_code2lean.search.theorems import guess_theorems
from pytest_code2lean.source.extraction import extract

HERE = Path(__file__).parent
EXPECTED = dict(line.split(": ", 1) for line in (HERE / "everyday.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def subjects(subject_of):
    before = len(MARKS)
    runpy.run_path(str(HERE / "everyday.py"))
    marks, MARKS[before:] = MARKS[before:], []
    return {mark.function.__name__: subject_of(mark.function, fixtures=mark.fixtures) for mark in marks}


def test_every_function_is_listed(subjects):
    assert list(subjects) == list(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_best_guess_is_as_listed_and_every_guess_has_a_model_and_holds_on_fresh_inputs(subjects, observe, name):
    subject = subjects[name]
    theorems = [proposal.theorem for proposal in guess_theorems(subject, observe(subject))]
    assert str(theorems[0] if theorems else "nothing") == EXPECTED[name]
    for theorem in theorems:
        contract = theorem.added_to(subject.contract, subject.signature)
        assert extract(subject.mark.function, subject.signature, contract).ensures
        for seen in observe(subject, seed=2):
            values = dict(zip(subject.signature.names, seen.args, strict=True), result=seen.value)
            predicted = [error for error, when in contract.raises if when(values)]
            if seen.error:
                assert [issubclass(seen.error, error) for error in predicted] == [True], (theorem, seen)
            else:
                assert not predicted, (theorem, seen)
                assert not contract.equals or contract.equals(values) == seen.value, (theorem, seen)
                assert all(holds(values) for holds in contract.ensures), (theorem, seen)
