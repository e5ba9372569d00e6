"""The goal at each of Lean's errors is found, and is put in Python's terms."""

import pytest

from pytest_code2lean.checker import Chunk
from pytest_code2lean.report.briefing.lemmas import useful
from pytest_code2lean.report.briefing.places import Places
from pytest_code2lean.report.briefing.pythonic import as_python, assumptions

CONTEXT = [Chunk("def Statement : Prop := ∀ a : Int, a < 1 ∧ a < 2 ∧ a < 3", trusted=True)]
START = "theorem correct : Statement := by\n  intro a\n  refine ⟨?_, ?_, ?_⟩\n"
PROOFS = {
    "bullets": (f"{START}  · done\n  · omega -- no\n  · skip\n", ["a < 1", "a < 2", "a < 3"]),
    "left over": (START, ["a < 1", "a < 2", "a < 3"]),
    "all at once": (f"{START}  all_goals omega\n", ["a < 1", "a < 2", "a < 3"]),
    "nested": (f"{START}  · have h : a < 0 := by\n      intros\n    omega\n  all_goals done\n", ["a < 0"]),
    "a lemma": (f"/-- Why. -/\ntheorem l (b : Int)\n    (h : 0 < b) : b = 7 := by\n  omega\n{START}", ["b == 7"]),
    "an arm": ("theorem l (n : Nat) : n = 7 := by\n  induction n with\n  | zero => omega\n  | succ k => omega\n", []),
}


@pytest.mark.parametrize("name", PROOFS)
def test_the_goals_at_the_errors(checker, name):
    proof, expected = PROOFS[name]
    errors = checker.check([*CONTEXT, Chunk(proof, trusted=False)]).failure.diagnostics
    places = Places(checker, CONTEXT, proof)
    found = {as_python(goal.target) for error in errors for goal in places.goals_at(error)}
    assert sorted(found)[: len(expected) or None] == expected


TERMS = {
    "Py.sum (Py.take xs (i + 1)) = Py.get xs i * (2 - i)": "sum(xs[:i + 1]) == xs[i] * (2 - i)",
    "∀ x ∈ xs, 0 < x → ¬x = Py.div i 2": "all(not 0 < x or x != i // 2 for x in xs)",
    "Py.AnyIn 0 xs.length fun k => k ∈ xs.reverse": "any(k in xs[::-1] for k in range(0, len(xs)))",
    "xs.filter (fun x => x < i) = i :: xs.map fun x => -x": "[x for x in xs if x < i] == [i] + [-x for x in xs]",
    "Py.zfill xs i = []": "Py.zfill(xs, i) == []",
}


def test_terms_in_python(checker):
    claim = f"∀ (xs : List Int) (i : Int), {' → '.join(f'({term})' for term in TERMS)} → False"
    (goal,) = checker.goals([], claim, "intro xs i; intros").goals
    assert assumptions(goal) == list(TERMS.values())


def test_the_lemmas_are_about_the_goal_and_have_their_arguments(checker):
    goals = checker.goals([], "∀ n, 0 < Py.pow 3 n", "intro n").goals
    stated = {each.name: each.statement for each in useful(checker, goals)}
    assert stated["Py.Fact.pow_step"].startswith("∀ (b m n : Int), 0 ≤ n → ")
    assert all("Py.pow" in statement for statement in stated.values())
