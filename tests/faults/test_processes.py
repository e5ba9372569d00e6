"""The checker, or the user's code, goes wrong in the middle of a run."""

import shutil

import pytest

SABOTAGE = """
import os
import signal

from pytest_code2lean.checker.session import Session

ask = Session.ask


def sabotaged(self, request, timeout):
    with open("pids", "a") as file:
        print(self._process.pid, file=file)
    if b"7001" in request and b'"theoremName": "correct", "statement": "Statement"' in request:
        {fault}
    return ask(self, request, timeout)


Session.ask = sabotaged
"""
UNRULY = """

import sys


@lean_verified(fixtures=[3], equals=lambda n: n)
def loops(n: int) -> int:
    while n == 3:
        pass
    return n


@lean_verified(fixtures=[3], equals=lambda n: n)
def recurses(n: int) -> int:
    return recurses(n) if n == 3 else n


@lean_verified(fixtures=[3], equals=lambda n: n)
def eats_memory(n: int) -> int:
    return len([0] * 10**12) if n == 3 else n


@lean_verified(equals=lambda n: n)
def prints(n: int) -> int:
    print("noise".upper() * 1000)
    return n


@lean_verified(fixtures=[3], equals=lambda n: n)
def exits(n: int) -> int:
    if n == 3:
        sys.exit(0)
    return n
"""


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("os.kill(self._process.pid, signal.SIGKILL)", "It was killed, perhaps for lack of memory"),
        ("os.kill(self._process.pid, signal.SIGSTOP); timeout = 0.5", "Lean did not finish in 0.5 s"),
        ("os.kill(self._process.pid, signal.SIGABRT)", "Lean died with status -6"),
        ("os.kill(self._process.pid, signal.SIGSTOP); self._memory_mb = 1", "Lean needed more than 1 MB of memory"),
    ],
    ids=["killed", "hung", "aborted", "out of memory"],
)
def test_a_lost_checker_fails_one_function(shop, survivors, fault, message):
    store = shop.store()
    shop.write("conftest.py", SABOTAGE.format(fault=fault))
    run = shop.run("--code2lean-frozen", "--code2lean-jobs=1", "-k", "compile")
    assert run.outcomes == {"scaled::compile": "failed", "floored::compile": "passed"}
    assert message in run.output
    assert shop.store() == store
    assert survivors(shop.read("pids").split()) == []


def test_a_lost_checker_costs_no_proof_and_is_not_remembered(shop):
    store = shop.store()
    shutil.rmtree(shop.root / ".pytest_cache")
    shop.write("conftest.py", SABOTAGE.format(fault="os.kill(self._process.pid, signal.SIGKILL)"))
    assert shop.run("--code2lean", "shop.py::scaled::compile").code == 1
    assert shop.store() == store
    shop.write("conftest.py", "")
    assert shop.run("--code2lean", "shop.py::scaled::compile").code == 0


def test_unruly_functions_fail_alone(shop):
    store = shop.store()
    shop.write("shop.py", shop.read("shop.py") + UNRULY)
    run = shop.run("--code2lean", "-s", "-k", "scaled or floored or contract or extract", lean=False)
    assert run.code == 1
    assert {name.partition("::")[0] for name in run.failures} == {"loops", "recurses", "eats_memory", "exits"}
    assert "internal_error" not in run.failures.values()
    assert "2 of 7 verified" in run.output
    for message in ("loops(3)", "limit on recursion depth", "limit on memory", "exits(3) raised SystemExit(0)"):
        assert message in run.output
    assert "NOISE" not in run.output
    assert shop.store() == store
