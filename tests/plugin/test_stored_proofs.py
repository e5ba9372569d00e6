import shutil

import pytest

from pytest_code2lean.emit import TRANSLATOR_VERSION, Translation
from pytest_code2lean.store.proofs import MARKER, Proof

PROOF, RECORD, PIN = (f"lean_proofs/prices/{name}" for name in ("charge.lean", "charge.json", "larger.json"))


def replace_proof(project, text):
    project.write(PROOF, f"{project.read(PROOF).partition(MARKER)[0]}{MARKER}\n{text}\n")


def test_a_second_run_starts_no_lean(proved):
    run = proved.run("--code2lean", lean=False)
    assert (run.code, len(run.having("passed"))) == (0, 14)
    assert "verified prices.py::charge (complete, cached)" in run.output


def test_comments_and_formatting_change_no_stored_file(proved):
    before = proved.store()
    assert sorted(before) == [RECORD, PROOF, PIN, "lean_proofs/prices/larger.lean"]
    proved.edit("prices.py", "LIMIT = 100", "# In cents.\n\n\nLIMIT = 1_00")
    proved.edit("prices.py", "total = price + fee", "total = (\n        price  # net\n        + fee\n    )")
    assert proved.run("--code2lean", lean=False).code == 0
    assert proved.store() == before


def test_a_fresh_search_writes_the_same_bytes(proved):
    before = proved.store()
    shutil.rmtree(proved.root / "lean_proofs")
    proved.edit("prices.py", "LIMIT = 100", "# In cents.\nLIMIT = 100")
    assert proved.run("--code2lean", "-p", "no:cacheprovider").code == 0
    assert proved.store() == before


@pytest.mark.parametrize(("old", "new"), [("LIMIT = 100", "LIMIT = 101"), ("amount > LIMIT", "amount < LIMIT")])
def test_breaking_a_constant_or_a_helper_fails_its_caller_alone(proved, old, new):
    proved.edit("prices.py", old, new)
    run = proved.run("--code2lean", "-k", "not difftest and not critic", lean=False)
    assert run.failures == {"charge::contract": "false"}


def test_a_harmless_edit_to_a_helper_has_the_proof_checked_again(proved):
    before = proved.store()
    proved.edit("prices.py", "amount > LIMIT", "amount >= LIMIT")
    assert proved.run("--code2lean", "-k", "compile", lean=False).failures == {"charge::compile": "lean_unavailable"}
    assert proved.run("--code2lean").code == 0
    assert {name for name, content in proved.store().items() if content != before[name]} == {PROOF, RECORD}


def test_a_pinned_theorem_holds_until_it_is_updated(proved):
    before = proved.store()
    proved.edit("prices.py", "a >= b", "a <= b")
    run = proved.run("--code2lean-retry", "prices.py::larger")
    assert run.failures["larger::contract"] == "false"
    assert "larger(0, 1)" in run.output or "larger(1, 0)" in run.output
    assert f"pinned in {PIN}" in run.output
    assert proved.store() == before

    run = proved.run("--code2lean-update", "prices.py::larger")
    assert run.code == 0
    assert "old theorem: equals=lambda a, b: max(a, b)\n    new theorem: equals=lambda a, b: min(a, b)" in run.output
    assert "min(a, b)" in proved.read(PIN)


def test_a_pin_that_no_longer_fits_fails(proved):
    proved.edit("prices.py", "(a: int, b: int) -> int:\n", "(c: int, b: int, d: int = 0) -> int:\n    a = c\n")
    run = proved.run("--code2lean", lean=False)
    assert run.failures == {"larger::extract": "bad_store"}
    assert f"{PIN} does not fit" in run.output


def test_a_theorem_is_not_pinned_by_a_partial_run(proved):
    shutil.rmtree(proved.root / "lean_proofs")
    assert proved.run("--code2lean", "-k", "not difftest").code == 0
    assert sorted(proved.store()) == [RECORD, PROOF]


@pytest.mark.parametrize(
    ("text", "gate"),
    [
        ("axiom cheat : Statement\ntheorem correct : Statement := cheat", "sanitize"),
        ("theorem correct : True := trivial", "compile"),
    ],
)
def test_a_tampered_proof_fails_and_is_left_as_it_is(proved, text, gate):
    replace_proof(proved, text)
    before = proved.store()
    run = proved.run("--code2lean-retry")
    assert set(run.failures) == {f"charge::{gate}"}
    assert PROOF in run.output
    assert proved.store() == before


def test_an_edited_proof_that_holds_is_kept_and_the_text_above_it_is_ours(proved):
    proved.write(PROOF, proved.read(PROOF) + "-- Reviewed.\n")
    proved.edit(PROOF, "def Statement", "def Statement := True\ndef Ignored")
    assert proved.run("--code2lean").code == 0
    assert proved.read(PROOF).endswith("-- Reviewed.\n")
    assert "Ignored" not in proved.read(PROOF)


def test_damaged_records_are_named_and_cost_no_proof(proved):
    before = proved.store()
    for record in (RECORD, PIN):
        proved.write(record, "<<<<<<< HEAD\n" + proved.read(record))
    frozen = proved.run("--code2lean-frozen", lean=False)
    assert frozen.failures == {"charge::extract": "bad_store", "larger::extract": "bad_store"}

    run = proved.run("--code2lean", lean=False)
    assert run.failures == {"larger::extract": "bad_store"}
    assert f"{RECORD} cannot be read" in run.output
    assert f"{PIN} cannot be read" in run.output
    assert proved.run("--code2lean-update").code == 0
    assert proved.store() == before


def test_a_lost_pin_is_not_quietly_replaced_nor_a_newer_record_overwritten(proved):
    (proved.root / PIN).unlink()
    proved.edit(RECORD, '"format": 2', '"format": 3')
    before = proved.store()
    run = proved.run("--code2lean", lean=False)
    assert run.failures == {"charge::extract": "bad_store", "larger::extract": "bad_store"}
    assert "from a newer pytest-code2lean" in run.output
    assert proved.store() == before


def test_a_proof_that_cannot_be_stored_fails(proved):
    run = proved.run("--code2lean", "--code2lean-dir=prices.py", "prices.py::charge")
    assert run.failures == {"charge::compile": "bad_store"}


def test_frozen_checks_the_store_and_trusts_no_cache(proved):
    proved.write("conftest.py", "def pytest_code2lean_propose_proofs(): raise SystemExit")
    for name, content in proved.store().items():
        (proved.root / name).write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    before = proved.store()
    assert proved.run("--code2lean-frozen").code == 0
    assert proved.store() == before
    assert set(proved.run("--code2lean-frozen", lean=False).failures.values()) == {"lean_unavailable"}


def test_frozen_fails_on_missing_proofs_and_orphans(proved):
    proved.edit("prices.py", "def larger", "def greater")
    (proved.root / PROOF).unlink()
    before = proved.store()
    run = proved.run("--code2lean-frozen")
    assert run.failures == {"charge::compile": "missing_proof", "greater::compile": "missing_proof"}
    assert f"[orphaned] {PIN}" in run.output
    assert proved.store() == before
    assert proved.run("--code2lean-frozen", "-k", "extract", lean=False).code == 0


def test_a_proof_from_another_translator_fails_when_frozen_and_is_otherwise_found_again(proved):
    before = proved.store()
    proved.write(PROOF, Proof.found("theorem correct : Statement := old_lemma").to_file(Translation("", "", "", "")))
    proved.edit(RECORD, f'"translator": {TRANSLATOR_VERSION}', '"translator": 0')
    run = proved.run("--code2lean-frozen", "-k", "charge and compile")
    assert run.failures == {"charge::compile": "not_proved"}
    assert "the upgrade" in run.output
    assert proved.run("--code2lean").code == 0
    assert proved.store() == before
