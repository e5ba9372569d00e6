"""Corollaries go through the same gates as the theorem, and one that fails them costs nothing but itself."""

import json

PROPOSER = """
from pytest_code2lean.search.theorems import Proposal
from pytest_code2lean.source.theorem import Theorem

# False on a sample; not closed; false on one input, which only the proof can notice; and true.
CLAIMS = [
    "lambda result: result >= 1",
    "lambda result: result >= secret",
    "lambda n: n != 48611 * 977",
    "lambda result: result <= 70",
]


def pytest_code2lean_propose_theorems(subject):
    if subject.name == "capped":
        yield Proposal(Theorem("lambda n: min(abs(n), 70)"), lambda: [Theorem(ensures=(each,)) for each in CLAIMS])
"""
RULES = """
from dataclasses import dataclass

from pytest_code2lean import lean_verified


@dataclass(frozen=True)
class Split:
    ours: int
    theirs: int


@lean_verified
def capped(n: int) -> int:
    n = abs(n)
    return 70 if n > 70 else n


@lean_verified(fixtures=[100])
def split(cents: int) -> Split:
    fee = cents // 7
    return Split(fee, cents - fee)
"""


def test_those_that_are_proved_are_pinned_and_the_rest_are_dropped(project):
    project.write("conftest.py", PROPOSER)
    project.write("rules.py", RULES)
    run = project.run("--code2lean", "--code2lean-timeout=15", "--code2lean-jobs=1")
    assert run.code == 0
    capped, split = (json.loads(project.read(f"lean_proofs/rules/{name}.json")) for name in ("capped", "split"))
    assert capped["theorem"]["ensures"] == ["lambda result: result <= 70"]
    assert "lambda cents, result: result.ours + result.theirs == cents" in split["theorem"]["ensures"]
    assert project.run("--code2lean-frozen").code == 0
