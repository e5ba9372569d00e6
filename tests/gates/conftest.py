import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark


@pytest.fixture(scope="session")
def modelled():
    """Makes a subject of a function and the decorator's arguments, with its model."""

    def make(function, **arguments):
        extraction = read_subject(Mark(function, __name__, __file__, 1, **arguments), function.__name__)
        assert extraction.result.status == "passed", extraction.result.message
        return extraction.subject

    return make
