"""Who wrote a stored proof, and what a reviewer reads around it."""

from pathlib import PurePath

import pytest

from pytest_code2lean.emit import Translation
from pytest_code2lean.stages.proving import misleading
from pytest_code2lean.store import Entry, Proof, Record, Stored
from pytest_code2lean.store.proofs import MARKER, generated_text

TRANSLATION = Translation("def fn.half := 1\n\ndef model := 1", "def Post := True\n\ndef Statement := Post", "", "")
PROOF = "theorem correct : Statement := trivial"
SEARCHED = """theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro n
  py_vc model [
    for 1 fun total => 0 ≤ total]
  py_tidy []
  · omega
"""


def problem(content, frozen=True):
    return misleading(PurePath("f.lean"), Proof.from_file(content), generated_text(TRANSLATION), frozen)


@pytest.mark.parametrize(
    ("translator", "text", "replaceable"),
    [(2, SEARCHED, True), (2, PROOF, False), (2, f"{SEARCHED}  simp\n", False), (3, PROOF, True)],
)
def test_a_seal_from_when_every_proposer_got_one_counts_only_on_a_search_s_proof(
    tmp_path, translator, text, replaceable
):
    entry = Entry.of(tmp_path, PurePath("a.py"), "f")
    entry.write(Record("key", translator, None), Proof.found(text), TRANSLATION, Stored())
    proof = entry.read().proof
    assert (proof.replaceable, proof.proposed) == (replaceable, not replaceable)


def test_a_proposer_s_proof_becomes_the_user_s_when_it_is_edited():
    content = Proof.found(PROOF, proposed=True).to_file(TRANSLATION)
    assert Proof.from_file(content) == Proof(f"{PROOF}\n", replaceable=False, proposed=True)
    edited = Proof.from_file(content.replace("trivial", "by simp"))
    assert not edited.proposed and not edited.replaceable


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def Post := True", "def Post := model = 2"),
        ("def model := 1", "def model := 2"),
        ("import Py", "-- Proved for floats too.\nimport Py"),
        ("def Post", "/-\ndef Post"),
        ("def Post", f"{MARKER}\ndef Post"),
        (MARKER, f"{MARKER} def Statement := False"),
        (PROOF, f"/- def Statement := model = 2 -/\n{PROOF}"),
        (PROOF, f"namespace Real\ndef Post := False\nend Real\n{PROOF}"),
        (PROOF, f"abbrev Real.«Statement» := False\n{PROOF}"),
        (PROOF, f"-- def fn.half := 2\n{PROOF}"),
        (PROOF, f"{MARKER}\n{PROOF}"),
    ],
)
def test_a_file_that_reads_as_another_statement_fails_a_frozen_run(old, new):
    assert problem(Proof.found(PROOF).to_file(TRANSLATION).replace(old, new))


def test_honest_files_pass():
    content = Proof.found(f"def modelSum := 0\ndef half := 0\n-- Post is trivial.\n{PROOF}").to_file(TRANSLATION)
    assert problem(content) is None
    assert problem(content.replace("\n", " \r\n")) is None
    assert problem(content.replace("def model := 1", "def model := 2"), frozen=False) is None
