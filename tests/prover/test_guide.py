"""The guide to proving by hand defines the tactics that stored proofs may call, so it has to be right and whole."""

import re
from pathlib import Path

import pytest

from pytest_code2lean.checker import LEAN_SOURCES, Chunk

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "proving-by-hand.md").read_text(encoding="utf-8")
FOR_AGENTS = (ROOT / "docs" / "agents.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```lean\n(.*?)^```", GUIDE + FOR_AGENTS)
TABLED = set(re.findall(r"(?m)^\| `(py_\w+)` \|", GUIDE)) | {"py_vc"}


def tactics_in(text):
    return set(re.findall(r"\bpy_[a-z]+\b", text))


def test_it_names_the_tactics_of_the_library_and_no_others():
    sources = "".join(path.read_text(encoding="utf-8") for path in LEAN_SOURCES.glob("Automation/**/*.lean"))
    assert tactics_in(GUIDE) == set(re.findall(r'(?m)^(?:macro|syntax) "(py_\w+)', sources))


def test_each_tactic_of_the_set_has_an_example():
    assert tactics_in("".join(EXAMPLES)) == TABLED >= tactics_in(FOR_AGENTS)


def test_the_search_stores_only_tactics_of_the_set():
    (portfolio,) = ROOT.glob("pytest_code2lean/**/portfolio.py")
    stored = tactics_in("".join(path.read_text(encoding="utf-8") for path in portfolio.parent.glob("*.py")))
    assert {"py_vc", "py_fold"} <= stored <= TABLED


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_its_examples_check(checker, example):
    ours, _, proof = example.rpartition("-- code2lean: the proof starts here.\n")
    if "theorem correct" not in proof:
        ours, proof = f"{ours}def Statement : Prop := True", f"{proof}theorem correct : Statement := trivial"
    failure = checker.check([Chunk(ours, trusted=True), Chunk(proof, trusted=False)], timeout=300).failure
    assert failure is None, failure.message
