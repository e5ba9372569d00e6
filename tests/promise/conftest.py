import runpy
from dataclasses import dataclass
from pathlib import Path

import pytest

from pytest_code2lean.gates.contract import check_contract
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import MARKS
from pytest_code2lean.sampling import Sampler


@dataclass
class Judged:
    #: The messages of `extract` and `contract`, which are empty for a pass.
    refusal: str
    breach: str
    premises: tuple


@pytest.fixture(scope="module")
def judge(request):
    """Reads and tests a function that is marked in `cases/`, in the file named after the test module."""
    before = len(MARKS)
    runpy.run_path(Path(__file__).parent / "cases" / request.path.name.removeprefix("test_"))
    marks = {mark.function.__name__: mark for mark in MARKS[before:]}

    def judge(name):
        extraction = read_subject(marks[name], name)
        subject = extraction.subject
        result = check_contract(subject, sampler.sample(subject, 60))
        assert result.reason in (None, "false"), result.message
        return Judged(extraction.result.message, result.message, subject.spec.premises if subject.spec else ())

    with Sampler() as sampler:
        yield judge
    del MARKS[before:]
