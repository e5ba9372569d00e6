"""The outcome of a fixed tactic is kept between runs, and only a kernel's check makes it a pass."""

from pytest_code2lean.checker import Chunk
from pytest_code2lean.store import TermCache

PROOF = Chunk("theorem correct : Statement := by intro n; omega", trusted=False)


def attempt(checker, folder, claim):
    """The failure, and what each check was given."""
    chunks, asked = [Chunk(f"def Statement : Prop := ∀ n : Int, {claim}", trusted=True), PROOF], []

    def check(**given):
        asked.extend(given)
        return checker.check(chunks, **given)

    return TermCache(folder).attempt(check, chunks, ()), asked


def test_a_pass_goes_to_the_kernel_again(checker, tmp_path):
    assert attempt(checker, tmp_path, "n < n + 1") == (None, ["keep"])
    assert attempt(checker, tmp_path, "n < n + 1") == (None, ["terms"])


def test_a_failure_is_not_tried_again(checker, tmp_path):
    assert [(bool(failure), asked) for failure, asked in (attempt(checker, tmp_path, "n < n") for _ in "12")] == [
        (True, ["keep"]),
        (True, []),
    ]


def test_the_terms_of_another_claim_make_no_pass(checker, tmp_path):
    attempt(checker, tmp_path, "n < n + 1")
    (true,) = tmp_path.iterdir()
    attempt(checker, tmp_path, "n < n")
    (false,) = set(tmp_path.iterdir()) - {true}
    false.write_text(false.read_text().partition("\n")[0] + "\n" + true.read_text().partition("\n")[2])
    failure, asked = attempt(checker, tmp_path, "n < n")
    assert (failure.reason, asked) == ("compile_error", ["terms", "keep"])
