"""`py_replay` takes a refutation from the search, so it has to reject each wrong one."""

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.search.solving import terms as t
from pytest_code2lean.search.solving.axioms import Fact
from pytest_code2lean.search.solving.replay.writing import replay

A, B = (t.make(t.VARIABLE + name, (), t.INT) for name in "ab")
TWICE = t.integer("*", t.number(2), A)
ODD = t.integer("+", t.integer("*", t.number(2), B), t.number(1))
#: The hypothesis and the target as terms, then as Lean, and then a target that does not follow.
CASES = {
    "bounds": (t.claim("<", A, B), t.claim("≤", t.integer("+", A, t.number(1)), B), "a < b", "a + 1 ≤ b", "a + 2 ≤ b"),
    "rounding": (t.claim("≤", TWICE, ODD), t.claim("≤", A, B), "2 * a ≤ 2 * b + 1", "a ≤ b", "b ≤ a"),
    "equation": (t.claim("=", A, B), t.claim("=", B, A), "a = b", "b = a", "b = b + 1"),
}


def failure(checker, known, target, text):
    ours = f"def Statement : Prop := ∀ a b : Int, {known} → {target}"
    proof = f'theorem correct : Statement := by\n  intro a b h\n  py_replay [h] "{text}"'
    return checker.check([Chunk(ours, trusted=True), Chunk(proof, trusted=False)], timeout=60).failure


@pytest.mark.parametrize("case", CASES)
def test_a_refutation_proves_its_own_goal_and_no_other(checker, case):
    hypothesis, goal, known, target, wrong = CASES[case]
    _, text = replay([Fact(hypothesis, t.claim("h"))], goal)
    assert failure(checker, known, target, text) is None
    assert failure(checker, known, wrong, text)


def test_a_sum_of_bounds_that_is_not_negative_refutes_nothing(checker):
    steps = "S0 F0 S1 N b1,0,1 b1,1,0 . F1"
    assert failure(checker, "a < b", "a + 1 ≤ b", f"≤ + x0 1 x1 < x0 x1 ; ¬ a0 a1 ; {steps}") is None
    assert failure(checker, "a < b", "a + 2 ≤ b", f"≤ + x0 2 x1 < x0 x1 ; ¬ a0 a1 ; {steps}")


def test_none_is_written_for_a_false_goal():
    assert replay([Fact(t.claim("≤", A, B), t.claim("h"))], t.claim("<", A, B)) is None


def test_a_refutation_grows_slowly_with_the_values_that_are_ruled_out():
    ruled_out = [t.claim("¬", t.claim("=", A, t.number(7 * value % 40))) for value in range(40)]
    facts = [Fact(each, t.claim("h")) for each in (t.claim("≤", t.number(0), A), *ruled_out)]
    _, text = replay(facts, t.claim("≤", t.number(40), A))
    assert len(text) < 20_000
