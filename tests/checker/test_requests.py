import json
import subprocess

import pytest

from pytest_code2lean.checker import FILE_HEADER, Chunk, Tactic
from pytest_code2lean.checker.build import prepare


def test_a_verdict_has_the_axioms_and_the_statement(checker, frames, honest):
    verdict = checker.check([*frames["true"], honest])
    assert verdict.failure is None
    assert verdict.axioms == ("propext",)
    assert verdict.statement == "∀ (n : Int), Pre n → Py.Sat (model n) (Post n) (Errors n)"


def test_a_failed_proof_shows_its_goal_and_still_has_the_statement(checker, frames):
    proof = Chunk("\r\ntheorem correct : Statement := by\r\n  intro n _\r\n  show 2 * n = n + 1\r\n", trusted=False)
    verdict = checker.check([*frames["false"], proof])
    (diagnostic,) = verdict.failure.diagnostics
    assert (verdict.failure.stage, diagnostic.line) == ("compile", 2)
    assert "⊢ 2 * n = n + 1" in diagnostic.text
    assert verdict.statement.startswith("∀ (n : Int)")


def test_an_error_in_trusted_text_is_ours(checker, honest):
    assert checker.check([Chunk("def Statement : Prop := nothing", trusted=True), honest]).failure.stage == "context"


@pytest.mark.parametrize("after", [[], [Chunk("def x := 1", trusted=True)]])
def test_the_statement_must_be_trusted(checker, after):
    own = Chunk("def Statement : Prop := True\ntheorem correct : Statement := trivial", trusted=False)
    assert "no trusted text defines" in checker.check([own, *after]).failure.message


def test_one_request_leaves_nothing_for_the_next(checker, frames, honest):
    assert checker.check([*frames["true"], honest]).failure is None
    assert "there is no theorem" in checker.check(frames["true"]).failure.message
    assert checker.check([*frames["false"], honest]).failure.stage == "compile"


def test_text_that_passed_as_trusted_is_still_sanitized(checker, frames):
    checker.check([*frames["true"], Chunk("axiom bad : False", trusted=True)])
    assert checker.check([*frames["true"], Chunk("axiom bad : False", trusted=False)]).failure.stage == "sanitize"


def test_heartbeats_run_out(checker, frames):
    spin = Chunk("example (a b : Nat) : a + b = 0 := by repeat rw [Nat.add_comm]", trusted=False)
    failure = checker.check([*frames["true"], spin], heartbeats=200).failure
    assert (failure.stage, failure.reason) == ("compile", "timeout")


def test_the_lean_library_is_out_of_reach(checker):
    assert "Lean.Expr" in checker.check([Chunk("def x := Lean.Expr", trusted=True)]).failure.message


def test_plain_lean_accepts_the_header_and_the_chunks(frames, honest, tmp_path):
    installation = prepare(allow_download=True, on_progress=print)
    path = tmp_path / "Proof.lean"
    path.write_text(FILE_HEADER + "\n".join(chunk.text for chunk in [*frames["true"], honest]), encoding="utf-8")
    lean = installation.toolchain.prefix / "bin" / "lean"
    done = subprocess.run([lean, path], env={"LEAN_PATH": str(installation.library)}, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.parametrize(
    ("lean_type", "values"),
    [
        ("Int", [0, -1, 2**64 - 1, 2**64, -(2**64), 7**9000, -(10**5000)]),
        ("Bool × Unit", [[True, []], [False, []]]),
        ("List (Option (Option Int))", [[], [None, [None], [[2**100]]]]),
        ("String", ["", 'é\n"\\\0\u2028😀']),
    ],
    ids=["int", "pair", "option", "string"],
)
def test_values_pass_exactly(checker, lean_type, values):
    evaluation = checker.evaluate([], f"Py.entry fun (x : {lean_type}) => x", values)
    assert evaluation.failure is None
    assert list(evaluation.outputs) == values


def test_large_integers_mean_the_same_in_lean(checker):
    assert checker.evaluate([], "Py.entry fun (n : Int) => n * n - 1", [-(7**3000)]).outputs == (7**6000 - 1,)


@pytest.mark.parametrize("bad", [True, None, [1], "1"])
def test_an_input_of_another_type_is_an_error(checker, bad):
    evaluation = checker.evaluate([], "Py.entry fun (n : Int) => n", [1, bad, 2])
    assert (evaluation.outputs, evaluation.failed_index, evaluation.failure.stage) == ((1,), 1, "context")


def test_a_panic_is_a_failure(checker):
    model = Chunk("def pick (n : Int) : Int := #[7][n.toNat]!", trusted=False)
    evaluation = checker.evaluate([model], "Py.entry pick", [0, 1, 0])
    assert (evaluation.outputs, evaluation.failed_index) == ((7,), 1)
    assert "panicked" in evaluation.failure.message


def test_axioms_are_checked_before_running(checker):
    model = Chunk("def pick (n : Int) : Int := [n][5]'sorry", trusted=True)
    evaluation = checker.evaluate([model], "Py.entry pick", [0])
    assert (evaluation.failure.reason, evaluation.failed_index) == ("bad_axioms", None)


def test_every_kind_of_recursion_runs_and_runs_deep(checker):
    model = """
def structural : Nat → Int | 0 => 0 | n + 1 => structural n + 1
def measured (n : Int) : Int := if n ≤ 0 then 0 else measured (n - 1) + 1
termination_by n.toNat
def unbounded (n : Int) : Option Int := if n = 0 then some 0 else do pure ((← unbounded (n - 1)) + 1)
partial_fixpoint
"""
    entry = "Py.entry fun (n : Int) => (structural n.toNat, measured n, unbounded n)"
    evaluation = checker.evaluate([Chunk(model, trusted=False)], entry, [100_000])
    assert evaluation.outputs == ([100_000, [100_000, [100_000]]],), evaluation


def test_a_constant_is_computed_once_for_all_inputs(checker):
    """Computing it for each input would take some minutes."""
    model = Chunk("@[noinline] def total : Nat := (List.range 300000).foldl (· + ·) 0", trusted=True)
    evaluation = checker.evaluate([model], "Py.entry fun (n : Int) => n + total", list(range(5000)))
    total = sum(range(300_000))
    assert evaluation.outputs == tuple(range(total, total + 5000))


def test_untrusted_code_cannot_run_what_the_logic_does_not_define(checker):
    model = Chunk("def bits (_ : Int) : Int := System.Platform.numBits", trusted=False)
    assert "opaque constant" in checker.evaluate([model], "Py.entry bits", [0]).failure.message


def test_a_definition_is_not_mistaken_for_native_code_of_the_same_name(checker):
    model = Chunk("@[noinline] def Lean.closureMaxArgs : Nat := 5", trusted=True)
    assert checker.evaluate([model], "Py.entry fun (n : Int) => n + Lean.closureMaxArgs", [0]).outputs == (5,)


def test_explore_names_the_tactic_that_closes_each_goal(checker):
    tactics = [Tactic("sorry", 1000), Tactic("repeat rw [Int.add_comm]\ndone", 50), Tactic("omega", 5000)]
    request = ([], "∀ n : Int, n + 1 > n ∧ n < 3 ∧ n = n", "intro n\nrefine ⟨?a, ?b, ?c⟩", tactics)
    assert checker.explore(*request).winners == (2, None, 2)
    assert checker.explore(*request, stop_at_failure=True).winners == (2, None)
    assert checker.explore([], "True", "exact nothing", tactics).failure.stage == "compile"


def test_an_outline_goes_by_the_syntax_and_not_by_the_layout(checker, frames):
    text = """-- theorem correct : Statement := by
def twice (n : Int) := Py.abs n
/-- The proof. -/
theorem correct :
    Statement := by
    intro n; have : n = n := by
      · rfl
    · omega
"""
    twice, correct = checker.outline([*frames["true"], Chunk(text, trusted=False)]).declarations
    assert (twice.signature, twice.value, twice.value_names) == ("def twice (n : Int) ", ":= Py.abs n", {"Py.abs", "n"})
    assert (correct.keyword, correct.name, correct.line) == ("theorem", "correct", 3)
    assert [(step.keyword, step.column) for step in correct.steps] == [("intro", 4), ("have", 13), ("·", 4)]
    assert "".join(step.text for step in correct.steps) == text[text.index("intro") :].rstrip()
    assert checker.outline([Chunk(text.replace("omega", "sorry"), trusted=False)]).failure.reason == "forbidden_token"


def test_kept_terms_stand_for_a_proof_only_if_the_kernel_accepts_them(checker, frames):
    text = "def twice (n : Int) := n + n\ntheorem correct : Statement := by intro n _; show _ = twice n; grind [twice]"
    proof, kept = Chunk(text, trusted=False), []
    verdict = checker.check([*frames["true"], proof], keep=kept.append)
    (terms,) = kept
    # One heartbeat is too little for any tactic.
    again = checker.check([*frames["true"], proof], terms=terms, heartbeats=1)
    assert (verdict.failure, again.failure, again.axioms) == (None, None, verdict.axioms)
    assert "refused the kept terms" in checker.check([*frames["false"], proof], terms=terms).failure.message
    assert "cannot be read" in checker.check([*frames["true"], proof], terms=terms[:-9]).failure.message
    assert checker.check([*frames["true"], Chunk("axiom a : False", False)], terms=terms).failure.stage == "sanitize"


def test_kept_terms_meet_the_axiom_gate(checker, frames, honest):
    tables = {
        "strings": ["correct", "Statement", "sorryAx", "Bool", "false"],
        "names": [[0], [1, 0, 0], [1, 0, 1], [1, 0, 2], [1, 0, 3], [1, 4, 4]],
        "levels": [[0]],
        "exprs": [[3, 2], [3, 3, 0], [0, 1, 0], [3, 5], [0, 2, 3]],
        "declarations": [[0, 0, 1, 0, 4]],
    }
    verdict = checker.check([*frames["false"], honest], terms=json.dumps(tables))
    assert (verdict.failure.reason, verdict.axioms) == ("bad_axioms", ("sorryAx",))


def test_an_assumed_lemma_serves_a_search_and_no_verdict(checker):
    claim = Chunk("def Statement : Prop := (1 : Int) = 2", trusted=True)
    lemma = Chunk("theorem wrong : (1 : Int) = 2 := by omega", trusted=False, assumed=True)
    assert checker.explore([claim, lemma], "Statement", "skip", [Tactic("exact wrong", 100)]).winners == (0,)
    verdict = checker.check([claim, lemma, Chunk("theorem correct : Statement := wrong", trusted=False)])
    assert verdict.failure.reason == "bad_axioms"
