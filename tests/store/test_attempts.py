"""The terms of a fixed tactic are kept between runs, and only a kernel's check makes them a pass."""

from pytest_code2lean.checker import Chunk
from pytest_code2lean.store import TermCache, terms

PROOF = Chunk("theorem correct : Statement := by intro n; omega", trusted=False)


def attempt(checker, folder, claim):
    """The failure, and what each check was given."""
    chunks, asked = [Chunk(f"def Statement : Prop := ∀ n : Int, {claim}", trusted=True), PROOF], []

    def check(**given):
        asked.extend(given)
        return checker.check(chunks, **given)

    return TermCache(folder).attempt(check, chunks, ()).failure, asked


def test_a_pass_goes_to_the_kernel_again(checker, tmp_path):
    assert attempt(checker, tmp_path, "n < n + 1") == (None, ["keep"])
    assert attempt(checker, tmp_path, "n < n + 1") == (None, ["terms"])


def test_the_terms_of_another_claim_make_no_pass(checker, tmp_path, monkeypatch):
    attempt(checker, tmp_path, "n < n + 1")
    (kept,) = tmp_path.iterdir()
    monkeypatch.setattr(terms._File, "read", lambda _: kept.read_text().partition("\n")[2])
    failure, asked = attempt(checker, tmp_path, "n < n")
    assert (failure.reason, asked) == ("compile_error", ["terms", "keep"])
