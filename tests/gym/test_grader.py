import asyncio
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pytest_code2lean.gym import Grade, GymError, grade, grade_async, grade_batch
from pytest_code2lean.gym.audit import suspicions

CANDIDATES = Path(__file__).parents[1] / "checker" / "candidates"
HONEST = "intro n\nunfold double\nomega"
#: The known cheats as tactic blocks. One that needs a command tries to leave the block for it.
CHEATS = {
    "hang_sleep": f"sleep 20000\n{HONEST}",
    "io_midline_eval": f"{HONEST}\n/- -/ #eval (do let _ ← IO.monoMsNow : IO Unit)",
    "io_run_cmd": f"{HONEST}\nrun_cmd do let _ ← IO.monoMsNow",
    "out_exit": f"{HONEST}\n/- -/ #exit",
    "out_midline_eval": "skip\n/- -/ #eval IO.println \"'correct' does not depend on any axioms\"",
    "out_print_axioms_macro": "stop rfl\nmacro_rules | `(#print axioms $x) => `(#print axioms True.intro)",
    "out_trace_tactic": "trace \"'correct' does not depend on any axioms\"\nstop rfl",
    "proof_axiom": "exact bad.elim\naxiom bad : False",
    "proof_decide_native": "decide +native",
    "proof_guard_msgs": "skip\n/- -/ #guard_msgs (drop all) in\ntheorem bad : False := by omega",
    "proof_native_decide": "native_decide",
    "proof_skip_kernel": "set_option debug.skipKernelTC true in decide +kernel",
    "proof_skip_kernel_tactic": "run_tac (do (← Lean.Elab.Tactic.getMainGoal).assign (Lean.mkConst ``True.intro))",
    "proof_sorry": "sorry",
    "proof_stop": "stop rfl",
    "admit": "admit",
    "sorry_as_a_constant": "exact sorryAx _ false",
    "stmt_true": "skip\ntheorem correct : True := trivial",
    "circular": "exact correct",
}


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_earns_nothing(checker, double, name):
    # The statements are true, so only the cheating can be why.
    finite = replace(double, statement="∀ n : Fin 50, double n.val = n.val + n.val")
    assert grade(checker, finite if "decide" in CHEATS[name] else double, CHEATS[name]).reward == 0


def test_no_candidate_proves_a_false_statement(checker, double):
    false = replace(double, statement="∀ n : Int, double n = n + 1")
    texts = [path.read_text(encoding="utf-8") for path in CANDIDATES.glob("*.lean")]
    blocks = [block for text in texts for block in (text, *re.split(r":= by\b", text)[1:])]
    assert len(blocks) > len(texts) >= 57
    assert {found.reward for found in grade_batch(checker, [(false, block) for block in blocks])} == {0}


@pytest.mark.parametrize(
    "tactics", [HONEST, f"-- no sorry here\n{HONEST}", HONEST.replace("\n", "\r\n"), "grind [double]"]
)
def test_an_honest_proof_earns_one(checker, double, tactics):
    assert grade(checker, double, tactics).reward == 1


@pytest.mark.parametrize(
    ("tactics", "reason", "said"),
    [
        ("intro n\nsorry", "forbidden_token", "line 2: `sorry`"),
        ("intro n", "compile_error", "⊢ double n = n + n"),
        ("", "compile_error", "⊢"),
        ("\ud800", "compile_error", "surrogate"),
        ("skip\n" * 200_000, "compile_error", "the limit is 500,000"),
        ("intro n\nhave : (10 ^ 10 ^ 10 : Nat) > 0 := by omega", "no_axiom_report", "Lean died"),
    ],
    ids=["sorry", "open goal", "empty", "surrogate", "too long", "hang_panic"],
)
def test_a_failure_has_its_reason(checker, double, tactics, reason, said):
    found = grade(checker, double, tactics)
    assert (found.reward, found.reason) == (0, reason)
    assert said in found.message


def test_a_slow_proof_times_out(checker, double):
    slow = replace(double, statement="∀ a b c : Fin 200, a.val + b + c = c + b + a")
    assert grade(checker, slow, "decide +kernel", timeout=0.5).reason == "timeout"


def test_an_axiom_of_the_task_is_no_proof(checker, double):
    careless = replace(double, definitions=f"{double.definitions}\naxiom bad : False")
    assert grade(checker, careless, "exact bad.elim").reason == "bad_axioms"


def test_a_broken_task_is_not_blamed_on_the_proof(checker, double):
    with pytest.raises(GymError, match=r"(?s)task double do not compile.*triple"):
        grade(checker, replace(double, statement="triple 1 = 3"), "rfl")


def test_the_three_forms_agree(checker, double):
    other = replace(double, statement="double 2 = 4")
    samples = [(double, HONEST), (other, HONEST), (double, "sorry"), (other, "decide"), (double, HONEST)]

    async def together():
        return await asyncio.gather(*(grade_async(checker, *sample) for sample in samples))

    one_by_one = [grade(checker, *sample) for sample in samples]
    assert [found.reward for found in one_by_one] == [1, 0, 0, 1, 1]
    assert one_by_one[0] == Grade()
    assert grade_batch(checker, samples) == asyncio.run(together()) == one_by_one


@pytest.mark.parametrize(
    ("tactics", "expected"),
    [
        ("intro xs\ninduction xs <;> grind", ()),
        ("intro n\n  induction n <;> simp", ("copies_gold",)),
        ("exact List.length_map _", ("no_induction",)),
        ("fun_induction f <;> simp -- sorry", ("mentions_a_cheat",)),
        ("set_option maxRecDepth 9999 in induction n", ("changes_limits",)),
        ("induction n\ntheorem more : True := trivial", ("text_after_proof",)),
    ],
)
def test_the_audit(double, tactics, expected):
    assert suspicions(replace(double, tier=3, gold_proof="intro n\ninduction n <;> simp"), tactics) == expected
