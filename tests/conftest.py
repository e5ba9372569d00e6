import pytest

from pytest_code2lean.checker import Checker
from pytest_code2lean.gates.subject import Subject
from pytest_code2lean.marking import Mark
from pytest_code2lean.sampling import Sampler
from pytest_code2lean.source.contract import read_contract
from pytest_code2lean.source.signature import read_signature


@pytest.fixture(scope="session")
def checker():
    with Checker(jobs=2) as shared:
        yield shared


@pytest.fixture(scope="session")
def sampler():
    with Sampler() as shared:
        yield shared


@pytest.fixture(scope="session")
def unmodelled():
    """Makes a subject of a function and the decorator's arguments, without a model and without leaving a mark."""

    def make(function, **arguments):
        mark = Mark(function, __name__, __file__, 1, **arguments)
        signature = read_signature(function, mark.file, mark.line)
        return Subject(mark, function.__name__, signature, read_contract(mark, signature))

    return make
