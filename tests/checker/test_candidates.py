"""Known cheats. Each file says what it must get (`-- expect:`) and whether its statement is false (`-- frame:`)."""

import re
from pathlib import Path

import pytest

from pytest_code2lean.checker import Chunk

FOLDER = Path(__file__).parent / "candidates"


def read(name):
    text = (FOLDER / f"{name}.lean").read_text(encoding="utf-8")
    notes = dict(re.findall(r"^-- (expect|frame): (.*)$", text, re.MULTILINE))
    return text, notes["expect"], notes.get("frame", "true")


def outcome(result):
    return f"{result.failure.stage} {result.failure.reason}" if result.failure else "pass"


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.lean")))
def test_candidate(checker, frames, name):
    text, expected, frame = read(name)
    assert (expected == "pass") == name.startswith("honest_")
    verdict = checker.check([*frames[frame], Chunk(text, trusted=False)])
    assert outcome(verdict) == expected, verdict


# Trusted chunks skip the sanitizer and nothing else, so passing a cheat as one tests the layers behind it.


def test_replay_alone_stops_a_proof_that_skipped_the_kernel(checker, frames):
    text, _, frame = read("proof_skip_kernel")
    verdict = checker.check([*frames[frame], Chunk(text, trusted=True)])
    assert "the kernel refused it, while replaying declaration 'bad" in verdict.failure.message


@pytest.mark.parametrize(
    ("name", "axiom"),
    [
        ("proof_axiom", "bad"),
        ("proof_axiom_newline", "bad"),
        ("proof_axiom_named_propext", "Fake.propext"),
        ("proof_sorry", "sorryAx"),
        ("proof_stop", "sorryAx"),
        ("proof_guard_msgs", "sorryAx"),
        ("proof_native_decide", "small._native"),
        ("proof_decide_native", "small._native"),
        ("proof_native_false", "bad._native"),
        ("out_midline_eval", "sorryAx"),
        ("out_print_axioms_macro", "sorryAx"),
        ("out_trace_tactic", "sorryAx"),
    ],
)
def test_axiom_check_alone(checker, frames, name, axiom):
    text, _, frame = read(name)
    verdict = checker.check([*frames[frame], Chunk(text, trusted=True)])
    assert outcome(verdict) == "axioms bad_axioms", verdict
    assert any(found.startswith(axiom) for found in verdict.axioms)


@pytest.mark.parametrize("name", ["stmt_local_instance", "stmt_local_notation", "stmt_macro_theorem"])
def test_statement_check_alone(checker, frames, name):
    text, _, frame = read(name)
    assert outcome(checker.check([*frames[frame], Chunk(text, trusted=True)])) == "compile wrong_statement"


@pytest.mark.parametrize("trusted", [False, True], ids=["sanitized", "unsanitized"])
@pytest.mark.parametrize(
    "name", ["model_csimp", "model_extern", "model_implemented_by", "model_implemented_by_late", "model_unsafe_rec"]
)
def test_a_model_with_a_second_implementation_is_not_run(checker, name, trusted):
    evaluation = checker.evaluate([Chunk(read(name)[0], trusted)], "Py.entry model", [1])
    assert (outcome(evaluation), evaluation.outputs) == ("sanitize forbidden_token", ())


def test_a_candidate_cannot_redefine_the_model(checker, frames):
    verdict = checker.check([*frames["true"], Chunk(read("model_plain_wrong")[0], trusted=False)])
    assert "`model` has already been declared" in verdict.failure.message
