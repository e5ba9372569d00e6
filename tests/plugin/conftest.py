import shutil

import pytest

PRICES = """
from pytest_code2lean import lean_verified

LIMIT = 100


def cap(amount: int) -> int:
    return LIMIT if amount > LIMIT else amount


@lean_verified(equals=lambda price, fee: min(price + fee, 100))
def charge(price: int, fee: int) -> int:
    total = price + fee
    return cap(total)


@lean_verified(fixtures=[(1, 2)])
def larger(a: int, b: int) -> int:
    if a >= b:
        return a
    return b
"""


@pytest.fixture(scope="session")
def proved_once(tmp_path_factory):
    return tmp_path_factory.mktemp("proved") / "project"


@pytest.fixture
def proved(project, proved_once):
    """`PRICES` after a first run, with its store and its cache."""
    if proved_once.exists():
        shutil.copytree(proved_once, project.root, dirs_exist_ok=True)
    else:
        project.write("prices.py", PRICES)
        first = project.run("--code2lean")
        assert (first.code, len(first.having("passed"))) == (0, 14)
        project.write("first_run.txt", first.output)
        shutil.copytree(project.root, proved_once, ignore=shutil.ignore_patterns("__pycache__", "runpytest-*"))
    return project
