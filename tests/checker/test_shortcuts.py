"""The checker's shortcuts give what plain Lean gives, and let nothing past the kernel."""

import subprocess
from pathlib import Path

import pytest

from pytest_code2lean.checker import FILE_HEADER, Checker, Chunk, Tactic
from pytest_code2lean.checker.build import prepare
from pytest_code2lean.checker.protocol import DEFAULT_HEARTBEATS, DEFAULT_TIMEOUT

CASES = Path(__file__).parents[1] / "gates" / "cases"
FRAME = Chunk("def Statement : Prop := ∀ n : Int, n < n + 1 ∧ n ≤ 2 * n - n", trusted=True)
FALSE = Chunk("def Statement : Prop := ∀ n : Int, n < n + 1 ∧ n < n", trusted=True)
SCRIPT = "intro n\nconstructor"


@pytest.fixture(scope="module")
def alone():
    """One process, so that every request meets the same goals."""
    with Checker(jobs=1) as checker:
        yield checker


def proof(*tactics, before=""):
    bullets = "".join(f"  · {each}\n" for each in tactics)
    return Chunk(f"{before}theorem correct : Statement := by\n  intro n\n  constructor\n{bullets}", trusted=False)


def checked(checker, chunks):
    """Whether the proof was put together from the search's goals, and its terms."""
    task = {"theoremName": "correct", "statement": "Statement", "terms": None, "wantsTerms": True}
    reply = checker._send("check", task, chunks, DEFAULT_HEARTBEATS, DEFAULT_TIMEOUT)
    assert reply.failure is None
    found = {key: value for item in reply.items for key, value in item.items()}
    return found["resumed"], found["terms"]


def test_a_proof_just_found_is_put_together_from_its_goals(alone):
    resumed, terms = checked(alone, [FRAME, proof("omega", "omega")])
    assert not resumed
    assert alone.explore([FRAME], "Statement", SCRIPT, [Tactic("omega", 1000)]).winners == (0, 0)
    assert checked(alone, [FRAME, proof("omega", "omega ")]) == (True, terms)
    assert checked(alone, [FRAME, proof("omega", "omega", before="theorem other : True := trivial\n")]) == (
        False,
        terms,
    )


@pytest.mark.parametrize("tactics", [("omega",), ("omega", "rfl"), ("omega", "omega", "omega"), ("omega", "skip")])
def test_a_text_is_judged_by_its_own_tactics(alone, tactics):
    alone.explore([FRAME], "Statement", SCRIPT, [Tactic("omega", 1000)])
    assert alone.check([FRAME, proof(*tactics)]).failure.reason == "compile_error"


def test_goals_of_another_statement_are_of_no_use(alone):
    alone.explore([FRAME], "Statement", SCRIPT, [Tactic("omega", 1000)])
    assert alone.check([FALSE, proof("omega", "omega")]).failure.reason == "compile_error"


def test_a_lemma_that_the_search_assumed_is_still_checked(alone):
    lemma, use = "theorem wrong (n : Int) : n < n := by omega\n", "first | omega | exact wrong n"
    assumed = [FALSE, Chunk(lemma, trusted=False, assumed=True)]
    assert alone.explore(assumed, "Statement", SCRIPT, [Tactic(use, 1000)]).winners == (0, 0)
    assert alone.check([FALSE, proof(use, use, before=lemma)]).failure.reason == "compile_error"


def test_a_wrong_refutation_is_caught_by_the_kernel(alone):
    wrong = 'py_replay [] "< x0 x0 ; ¬ a0 ; F0"'
    found = alone.explore([FALSE], "Statement", SCRIPT, [Tactic("omega", 1000), Tactic(wrong, 1000)])
    assert found.winners == (0, 1)
    assert "the kernel refused it" in alone.check([FALSE, proof("omega", wrong)]).failure.message


def test_plain_lean_accepts_what_the_search_finds(project):
    project.write("loops.py", (CASES / "loops.py").read_text(encoding="utf-8"))
    names = ("index_of", "reverse", "euclid", "factorial", "grid_total", "frequency")
    assert project.run("--code2lean", *(f"loops.py::{name}::compile" for name in names)).code == 0
    texts = {name: (project.root / "lean_proofs" / "loops" / f"{name}.lean").read_text("utf-8") for name in names}
    parts = (f"namespace Of_{name}\n{text.removeprefix(FILE_HEADER)}\nend Of_{name}\n" for name, text in texts.items())
    installation = prepare(allow_download=True, on_progress=print)
    done = subprocess.run(
        [installation.toolchain.prefix / "bin" / "lean", "--stdin"],
        input=FILE_HEADER + "".join(parts),
        env={**installation.toolchain.environment(), "LEAN_PATH": str(installation.library)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("before", ["set_option maxRecDepth 5\n", "variable (h : False)\ninclude h\n"])
def test_what_the_search_saw_without_its_scope_is_run_again(alone, before):
    assert alone.explore([FRAME, Chunk(before, False)], "Statement", SCRIPT, [Tactic("omega", 1000)]).winners == (0, 0)
    assert alone.check([FRAME, proof("omega", "omega", before=before)]).failure


def test_a_tactic_that_only_the_kernel_refuses_gives_way_to_the_next(alone):
    either = "first | (exact absurd (by decide +kernel : (1 : Nat) = 2) (by omega)) | omega"
    alone.explore([FRAME], "Statement", SCRIPT, [Tactic(either, 1000)])
    assert alone.check([FRAME, proof(either, either)]).failure is None
