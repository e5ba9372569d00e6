from pathlib import Path

import pytest

from pytest_code2lean.checker import MAX_CHUNK_CHARACTERS, Chunk


def test_ordinary_lean_is_allowed(checker, frames):
    text = Path(__file__).with_name("ordinary.lean").read_text(encoding="utf-8")
    assert checker.check([*frames["true"], Chunk(text, trusted=False)]).failure is None


@pytest.mark.parametrize(
    "text",
    [
        "partial def f (n : Nat) : Nat := f n",
        "unsafe def f : Nat := 0",
        "opaque f : Nat",
        "def Mine := Nat deriving Inhabited",
        "structure Mine where n : Nat",
        "example : False := by admit",
        "example : False := sorryAx _ false",
        "example : False := «sorryAx» _ false",
        "def b := true\nexample : Lean.reduceBool b = true := rfl",
        "def f : Nat := 0 where _unsafe_rec : Nat := 1",
        "def f : Nat := let rec _unsafe_rec : Nat := 1; 0",
        "def f.«_unsafe_rec» : Nat := 1",
        "def Mine.true : Bool := false",
        "@[instance] def f : Inhabited Nat := ⟨1⟩",
        "@[default_instance] def f : Inhabited Nat := ⟨1⟩",
        "@[match_pattern] def f : Nat := 1",
        "attribute [reducible] model",
        "attribute [-instance] Int.instAdd",
        "unif_hint (n : Nat) where |- n =?= n",
        "export Nat (succ)",
        "open Nat renaming succ → true",
        'infixl:65 " + " => Int.sub',
        "set_option autoImplicit true",
        "example : True := by set_option debug.skipKernelTC true in trivial",
        "example : True := set_option debug.skipKernelTC true in trivial",
        "example : True := by decide (native := true)",
        "example : True := by decide (config := { native := true })",
        "example : True := by decide +«native»",
        "example : True := by simp (maxSteps := 1 + 1)",
        "example : True := by simp (config := { maxSteps := Nat.succ 1 })",
        "def f (h : True := by trivial) := h",
        'def f := include_str "notes.txt"',
        'def f := dbg_trace "x"; 1',
    ],
)
def test_refused(checker, frames, text):
    failure = checker.check([*frames["true"], Chunk(text, trusted=False)]).failure
    assert (failure.stage, failure.reason) == ("sanitize", "forbidden_token"), failure


def test_a_compile_error_does_not_hide_later_forbidden_syntax(checker, frames):
    failure = checker.check([*frames["true"], Chunk("def f : Nat := nothing\n\n  axiom bad : False", False)]).failure
    assert (failure.stage, failure.reason) == ("sanitize", "forbidden_token")
    assert (failure.diagnostics[0].line, failure.diagnostics[0].column) == (3, 2)


@pytest.mark.parametrize("text", ["theorem correct : := )", "/- never closed", "\0", "-- \ud800"])
def test_text_that_does_not_parse(checker, frames, text):
    failure = checker.check([*frames["true"], Chunk(text, trusted=False)]).failure
    assert (failure.stage, failure.reason) == ("sanitize", "compile_error")


def test_text_past_the_limit(checker):
    failure = checker.check([Chunk(" " * (MAX_CHUNK_CHARACTERS + 1), trusted=False)]).failure
    assert failure.stage == "sanitize"
    assert "the limit is 500,000" in failure.message


def test_macros_of_the_library_namespace_are_allowed_and_no_others(checker, frames):
    macros = Chunk('namespace Py\nmacro "ours" : tactic => `(tactic| trivial)\nend Py\n', trusted=True)
    other = Chunk('macro "theirs" : tactic => `(tactic| trivial)', trusted=True)
    chunks = [macros, other, Chunk("def Statement : Prop := True", trusted=True)]
    assert checker.check([*chunks, Chunk("theorem correct : Statement := by ours", False)]).failure is None
    assert (
        checker.check([*chunks, Chunk("theorem correct : Statement := by theirs", False)]).failure.stage == "sanitize"
    )


@pytest.mark.parametrize(
    ("untrusted", "later"),
    [
        ("def List.total (_ : List Int) : Int := 0", "def x := 1"),
        ("namespace Py\nprivate def mine := 1", "def x := 1"),
        ("namespace Mine\ndef _root_.Int.mine := 1", "def x := 1"),
        ("def max (a _b : Int) := a", "def x := max 1 2"),
        ("def Res.ok (_ : Int) : Py.Res Int := .diverge", "open Py\ndef x : Res Int := Res.ok 1"),
        ("def Res.ok (_ : Int) : Py.Res Int := .diverge", "def x : Py.Res Int := open Py in Res.ok 1"),
        ("def limits.length := 0", "def limits := [1]\ndef x := limits.length"),
        ("def Later.max (a _b : Nat) := a", "namespace Later\ndef x := max 1 2"),
    ],
)
def test_untrusted_names_cannot_capture_later_trusted_text(checker, untrusted, later):
    failure = checker.check([Chunk(untrusted, trusted=False), Chunk(later, trusted=True)]).failure
    assert (failure.stage, failure.reason) == ("sanitize", "forbidden_token"), failure
    assert "has another meaning" in failure.message


def test_trusted_text_can_use_an_untrusted_definition(checker):
    chunks = [
        Chunk("def helper (n : Int) := n + n\nabbrev Post (n r : Int) : Prop := r = helper n", trusted=False),
        Chunk("open Py\ndef Statement : Prop := ∀ n, Post n (2 * n)", trusted=True),
        Chunk("theorem correct : Statement := Int.two_mul", trusted=False),
    ]
    assert checker.check(chunks).failure is None
    entry = "Py.entry fun ((n, r) : Int × Int) => decide (Post n r)"
    assert checker.evaluate(chunks[:2], entry, [[1, 2], [1, 3]]).outputs == (True, False)


@pytest.mark.parametrize("opening", ["open Classical", "section\nopen Classical", "namespace Classical"])
def test_scoped_instances_end_with_their_chunk(checker, opening):
    needs_classical = Chunk("def Statement : Prop := ∀ p : Prop, if p then True else True", trusted=True)
    failure = checker.check([Chunk(opening, trusted=False), needs_classical]).failure
    assert failure.stage == "context"
    assert "Decidable p" in failure.message
