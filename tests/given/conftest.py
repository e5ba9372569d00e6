import pytest

from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.marking import Mark


@pytest.fixture(scope="session")
def read():
    """Reads a Hypothesis test as `lean_law` would have it read, without leaving a mark."""

    def extraction(test, **arguments):
        scope = test.hypothesis.inner_test.__globals__
        mark = Mark(test, scope["__name__"], scope["__file__"], 1, namespace=scope, law=True, **arguments)
        return read_subject(mark, test.__name__)

    return extraction
