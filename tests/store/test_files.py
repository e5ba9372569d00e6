import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath

import pytest

from pytest_code2lean.emit import Translation
from pytest_code2lean.gates.result import GateResult
from pytest_code2lean.source.theorem import Theorem
from pytest_code2lean.store import Damaged, Entry, Proof, Record, Stored, VerdictCache, list_store
from pytest_code2lean.store.proofs import MARKER

TRANSLATION = Translation("def model := 1", "def Statement := model = 1", "", "")
PROOF = Proof.found("theorem correct : Statement :=\n  rfl")
RECORD = Record("key", 1, Theorem("lambda é: é", ("lambda result: True",), (("ValueError", "lambda é: é < 0"),)))


@pytest.fixture
def entry(tmp_path):
    entry = Entry.of(tmp_path, PurePath("shop/prices.py"), "Cart.total")
    entry.write(RECORD, PROOF, TRANSLATION, Stored())
    return entry


def test_what_is_written_is_read_back_and_nothing_else_is_left(entry, tmp_path):
    assert entry.read() == Stored(RECORD, PROOF)
    assert sorted(path.name for path in (tmp_path / "shop/prices").iterdir()) == ["Cart.total.json", "Cart.total.lean"]


@pytest.mark.parametrize(
    "text", ["a \r\n\r\n  b\r", "\n\n  a\u2028b", f"a\n{MARKER}\nb", "-- Found by search: 0\na", ""]
)
def test_the_text_that_was_checked_is_the_text_that_is_read_back(text):
    proof = Proof.found(text)
    assert Proof.from_file(proof.to_file(TRANSLATION)) == proof


def test_an_edited_proof_stays_the_users(entry):
    entry.proof_path.write_bytes(entry.proof_path.read_bytes().replace(b"rfl", b"by decide"))
    edited = entry.read()
    entry.write(RECORD, edited.proof, TRANSLATION, edited)
    assert entry.read().proof == Proof("theorem correct : Statement :=\n  by decide\n", replaceable=False)


@pytest.mark.parametrize(
    "change",
    [
        {"format": 0},
        {"key": None},
        {"theorem": "lambda n: n"},
        {"theorem": {"equals": None, "ensures": [1], "raises": []}},
        {"theorem": {"equals": None, "ensures": [], "raises": [["ValueError"]]}},
        b"",
        b"[]",
        b"\xff\xfe",
        b"[" * 100_000,
    ],
    ids=range(9),
)
def test_a_damaged_record_is_named_and_the_proof_still_read(entry, change):
    if isinstance(change, dict):
        change = json.dumps(json.loads(RECORD.to_text()) | change).encode()
    entry.record_path.write_bytes(change)
    stored = entry.read()
    assert (stored.record, stored.proof) == (None, PROOF)
    assert str(entry.record_path) in str(stored.record_damage)


def test_of_two_writers_with_different_proofs_only_one_succeeds(tmp_path):
    entry = Entry.of(tmp_path, PurePath("a.py"), "f")

    def write(number):
        try:
            entry.write(Record(str(number), 1, None), Proof.found(str(number)), TRANSLATION, Stored())
        except Damaged:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        succeeded = list(pool.map(write, range(16)))
    assert sum(succeeded) == 1
    winner = str(succeeded.index(True))
    assert entry.read() == Stored(Record(winner, 1, None), Proof.found(winner))


@pytest.mark.parametrize(("file", "name"), [("../../a.py", "f"), ("a.py", "../../../f"), ("a.py", "<lambda>")])
def test_entries_stay_inside_the_store(tmp_path, file, name):
    assert Entry.of(tmp_path, PurePath(file), name).proof_path.resolve().is_relative_to(tmp_path.resolve())


def test_only_our_own_files_are_listed(entry, tmp_path):
    (tmp_path / "lake-manifest.json").write_text("{}")
    (tmp_path / "Notes.lean").write_text("-- notes")
    assert list(list_store(tmp_path)) == [entry]


def test_a_verdict_that_cannot_be_read_is_a_miss(tmp_path):
    cache, result = VerdictCache(tmp_path), GateResult("passed", strength="complete", notes=("a",))
    cache.put(("step", 1), result)
    assert cache.get(("step", 1), GateResult.from_json) == result
    assert cache.get(("step", True), GateResult.from_json) is None
    next(tmp_path.iterdir()).write_text("{}")
    assert cache.get(("step", 1), GateResult.from_json) is None


def test_a_cache_that_cannot_be_written_only_says_so(tmp_path):
    (tmp_path / "file").touch()
    cache = VerdictCache(tmp_path / "file")
    cache.put("key", GateResult("passed"))
    assert isinstance(cache.write_error, OSError)


def test_a_record_of_format_1_opens_whole():
    theorem = '{"equals": "lambda n: n", "ensures": [], "raises": [["ValueError", "lambda n: n < 0"]]}'
    record = Record.from_text(f'{{"format": 1, "key": "k", "translator": 1, "theorem": {theorem}}}')
    assert record == Record("k", 1, Theorem("lambda n: n", (), (("ValueError", "lambda n: n < 0"),)))
    assert Record.from_text(record.to_text()) == record
