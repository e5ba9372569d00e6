import pytest

from pytest_code2lean.checker import Checker


@pytest.fixture(scope="session")
def checker():
    with Checker(jobs=2) as shared:
        yield shared
