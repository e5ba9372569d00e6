"""What says the theorem sees the semantics alone. A proof sees the whole library."""

import re
import subprocess
from dataclasses import replace

import pytest

from pytest_code2lean.checker import LEAN_SOURCES, Checker, Chunk, pool
from pytest_code2lean.checker.build import prepare

PLANTED = """
instance (priority := high) : Py.Less Int := ⟨fun _ _ => true⟩
namespace Py
scoped instance (priority := high) : Less Bool := ⟨fun _ _ => true⟩
macro (priority := high) "(" _a:num " ≠ " _b:num ")" : term => `(True)
end Py
macro_rules | `($a - $_) => `($a)
@[default_instance high] instance planted : OfNat Int 77 := ⟨0⟩
def Planted.secret : Int := 0
export Planted (secret)
"""
#: Each is false, and is true with what was planted in scope.
CLAIMS = {
    "instance": "Py.less (2 : Int) 1 = true",
    "scoped instance": "open Py in less true false = true",
    "macro": "(3 : Int) - 1 = 3",
    "notation": "(1 ≠ 1)",
    "default instance": "77 = 0",
}
PROOF = Chunk("theorem correct : Statement := by unfold Statement; decide", trusted=False)


@pytest.fixture(scope="module")
def misled(tmp_path_factory):
    """A checker whose `Automation` ends with `PLANTED`."""
    real, folder = prepare(allow_download=True, on_progress=print), tmp_path_factory.mktemp("library")
    for built in real.library.iterdir():
        if built.name != "Automation.olean":
            (folder / built.name).symlink_to(built)
    source = (LEAN_SOURCES / "Automation.lean").read_text(encoding="utf-8") + PLANTED
    (folder / "Automation.lean").write_text(source, encoding="utf-8")
    command = [real.toolchain.prefix / "bin" / "lean", "Automation.lean", "-o", "Automation.olean"]
    subprocess.run(command, cwd=folder, env={"LEAN_PATH": str(folder)}, check=True)
    with pytest.MonkeyPatch.context() as patch, Checker(jobs=1) as checker:
        patch.setattr(pool, "prepare", lambda *_: replace(real, library=folder))
        checker.check([])
        patch.undo()
        yield checker


@pytest.mark.parametrize("claim", CLAIMS.values(), ids=CLAIMS)
def test_automation_cannot_change_a_statement(misled, claim):
    believed = Chunk(f"example : {claim} := by decide\ntheorem correct : Statement := trivial", trusted=False)
    assert misled.check([Chunk("def Statement : Prop := True", trusted=True), believed]).failure is None
    failure = misled.check([Chunk(f"def Statement : Prop := {claim}", trusted=True), PROOF]).failure
    assert (failure.stage, failure.reason) == ("compile", "compile_error")
    assert "is false" in failure.message


@pytest.mark.parametrize("trusted", [True, False], ids=["ours", "a proposer's"])
def test_automation_cannot_change_a_model(misled, trusted):
    model = Chunk("def model (n : Int) := (n - 1, Py.less n n)", trusted)
    assert misled.evaluate([model], "Py.entry model", [3]).outputs == ([2, False],)
    assert misled.check([model, Chunk("def Statement : Prop := (model 3).1 = 2", True), PROOF]).failure is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("secret = 0", "Unknown identifier `secret`"),
        ("Planted.secret = 0", "uses `Planted.secret`, which is not part of the semantics"),
        ("Py.Ascending []", "uses `Py.Ascending`, which is not part of the semantics"),
        ("(⟨1, by py_plain⟩ : Fin 2) = 1", "unknown tactic"),
    ],
)
def test_a_statement_cannot_name_what_automation_declares(misled, text, said):
    failure = misled.check([Chunk(f"def Statement : Prop := {text}", trusted=True), PROOF]).failure
    assert failure.stage == "context"
    assert said in failure.message


def test_text_that_was_a_proof_is_elaborated_anew_as_a_model(misled):
    start, model = Chunk("", trusted=True), Chunk("def model (n : Int) := n - 1", trusted=False)
    assert misled.explore([start, model], "model 3 = 3", "rfl", []).failure is None
    assert misled.evaluate([start, model], "Py.entry model", [3]).outputs == (2,)


def test_a_proof_has_the_hints_of_trusted_text_beside_the_librarys(checker):
    ours = """
def twice (n : Int) := n + n
@[simp] theorem twice_eq (n : Int) : twice n = 2 * n := by unfold twice; omega
def Statement : Prop := ∀ xs : List Int, twice (Py.len xs) = 2 * xs.length
"""
    proof = Chunk("theorem correct : Statement := by unfold Statement; simp", trusted=False)
    assert checker.check([Chunk(ours, trusted=True), proof]).failure is None


def test_the_semantics_holds_no_tactic_and_imports_no_automation():
    files = [*LEAN_SOURCES.glob("Semantics/*.lean"), LEAN_SOURCES / "Semantics.lean"]
    assert len(files) > 1
    for path in files:
        text = path.read_text(encoding="utf-8")
        assert not re.findall(r"(?m)^import (?:Automation|Py)\b|^(?:macro|syntax|elab)", text), path
