"""`business.txt` holds what is guessed for the tuning sets of `benchmarks/business/`, with corollaries after a `+`."""

import runpy
import shutil
from pathlib import Path

import pytest

from pytest_code2lean.gates.extract import with_theorem
from pytest_code2lean.marking import MARKS
from pytest_code2lean.search.theorems import guess_theorems
from pytest_code2lean.source.extraction import extract

EXPECTED = Path(__file__).with_name("business.txt")
SETS = sorted((Path(__file__).parents[2] / "benchmarks" / "business").glob("tuning*.py"))


@pytest.fixture(scope="module")
def subjects(subject_of, tmp_path_factory):
    before, apart = len(MARKS), tmp_path_factory.mktemp("business")
    for file in SETS:
        runpy.run_path(str(shutil.copy(file, apart)))
    marks, MARKS[before:] = MARKS[before:], []
    return [subject_of(mark.function, fixtures=mark.fixtures, requires=mark.requires) for mark in marks]


def test_the_best_guesses_are_as_listed_and_have_models(subjects, observe, request):
    lines = []
    for subject in subjects:
        proposal = next(guess_theorems(subject, observe(subject)), None)
        lines.append(f"{subject.name}: {proposal.theorem if proposal else 'nothing'}".replace("\n", "\n    "))
        if proposal:
            lines += [f"    + {each.ensures[0].partition(': ')[2]}" for each in proposal.corollaries()]
            contract = with_theorem(subject, proposal.theorem).contract
            assert extract(subject.mark.function, subject.signature, contract).ensures
    if request.config.getoption("--update-data"):
        EXPECTED.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert "\n".join(lines) + "\n" == EXPECTED.read_text(encoding="utf-8")
