import contextlib
import shutil
import time

import psutil
import pytest

SHOP = """
from pytest_code2lean import lean_verified


@lean_verified(equals=lambda n: n * 7001)
def scaled(n: int) -> int:
    total = 7001 * n
    return total


@lean_verified(equals=lambda n: max(n, 0))
def floored(n: int) -> int:
    if n < 0:
        return 0
    return n
"""


@pytest.fixture(scope="session")
def shop_once(tmp_path_factory):
    return tmp_path_factory.mktemp("shop") / "project"


@pytest.fixture
def shop(project, shop_once):
    """`SHOP` after a first run, with its store and its cache."""
    if shop_once.exists():
        shutil.copytree(shop_once, project.root, dirs_exist_ok=True)
    else:
        project.write("shop.py", SHOP)
        project.configure("code2lean_examples = 30")
        assert project.run("--code2lean").code == 0
        shutil.copytree(project.root, shop_once, ignore=shutil.ignore_patterns("__pycache__", "runpytest-*"))
    return project


@pytest.fixture
def survivors():
    """Of some process ids, those that still run after a generous wait."""

    def runs(pid):
        with contextlib.suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        return False

    def wait_for(pids):
        pids, deadline = [*map(int, pids)], time.monotonic() + 30
        assert pids
        while any(map(runs, pids)) and time.monotonic() < deadline:
            time.sleep(0.05)
        return [*filter(runs, pids)]

    return wait_for
