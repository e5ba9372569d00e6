import pytest

from pytest_code2lean.llm.prompts import fenced
from pytest_code2lean.llm.replies import last_fence, proof_text, tactic_block

PLAIN = "intro n\nomega"


@pytest.mark.parametrize(
    "reply",
    [
        PLAIN,
        "by\n  intro n\n  omega",
        "by intro n\n   omega",
        "intro n\n  omega",
        "  intro n\n  omega\n",
        "```lean\nrfl\n```\nNo, rather:\n```lean4\nintro n\nomega\n```\nThat is:\n```python\npass\n```",
        "<think>```lean\nrfl\n```</think>intro n\nomega",
        "```\r\nintro n\r\nomega\r\n```",
        "Here: ```lean\nintro n\nomega",
        "-- Start simply.\nby\n  intro n\n  omega",
        "/-- Main -/ theorem correct : Statement := by\n  intro n\n  omega",
        "```lean\nimport Mathlib\n\ntheorem correct : Statement := by\n    intro n\n    omega\n```",
        "```lean\ntheorem mine : Statement := by intro n\n                               omega```",
    ],
)
def test_format_is_mended(reply):
    assert tactic_block(reply) == PLAIN
    assert proof_text(reply, "") == "theorem correct : Statement := by\n  intro n\n  omega\n"


@pytest.mark.parametrize(
    "block", ["induction n with\n  | zero => rfl", "have h : a = b := by\n  simp\nexact h", "by_cases h : p"]
)
def test_indentation_that_means_something_is_kept(block):
    assert tactic_block(block) == block


def test_lemmas_are_kept_and_a_repeat_of_our_definitions_is_dropped():
    ours = "def fn.ours := 1\n\ndef Statement : Prop :=\n  True\n\n"
    theirs = "def fn.law := 1\n\ntheorem step : 1 = 1 := by\n  rfl\n\ntheorem correct : Statement := by\n  exact step\n"
    assert proof_text(ours + theirs.replace("theorem step", "lemma step"), ours) == theirs


def test_text_cannot_close_its_fence():
    text = "```\n$reason ```` ${x}"
    assert last_fence(fenced(text, "python"), "python") == text
